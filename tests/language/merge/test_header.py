import pytest

HEADER = "format: 1\nexpansion: one\nextends: town\n"


@pytest.mark.parametrize(
    ("text", "code", "line", "advice"),
    [
        (HEADER + "pacth: {setup: stop}", "unknown-key", 4, "Did you mean 'patch'?"),
        (HEADER + "verbs: {sell: stop}", "misplaced-key", 4, "under 'add:'"),
        (HEADER + "cards: {inn: {cost: 1}}", "misplaced-key", 4, "under 'add:'"),
        (HEADER + "recipes: {inn: {cost: 1}}", "misplaced-key", 4, "under 'add:'"),
        (HEADER + "with: {two: {verbs: {sell: stop}}}", "misplaced-key", 4, "under 'add:'"),
        (HEADER + "with: {two: {requires: [three]}}", "misplaced-key", 4, "top of the file"),
        (HEADER + "with: {patch: {setup: stop}}", "misplaced-key", 4, "other expansion's id"),
        (HEADER + "with: [two]", "wrong-value", 4, "'requires:'"),
        (HEADER + "requires: {two: yes}", "wrong-value", 4, "list of expansions"),
        (HEADER + f"requires: {list(range(51))}", "too-many-expansions", 4, "at most 50"),
        (HEADER + "name: [One]", "wrong-value", 4, "takes a text"),
        (HEADER.replace("extends", "extend"), "unknown-key", 3, "Did you mean 'extends'?"),
        (HEADER.replace("extends", "game"), "misplaced-key", 3, "'extends:'"),
        (HEADER.replace("format: 1\n", ""), "missing-key", 1, "'format: 1'"),
        (HEADER.replace("format: 1", "format: 2"), "unknown-format", 1, "format 1"),
        (HEADER.replace("one", "my cards"), "bad-id", 2, "my_cards"),
        (HEADER.replace("town", ""), "wrong-value", 3, "'extends: GAME'"),
        (HEADER.replace("town", "city"), "wrong-game", 3, "the game is town"),
        ("- format: 1", "wrong-value", 1, "'format: 1'"),
    ],
)
def test_a_slip_in_the_header_gives_one_finding(carry, text, code, line, advice):
    merged = carry(one=text)
    assert [(found.code, found.line) for found in merged.findings] == [(code, line)]
    assert advice in merged.findings[0].message
    assert merged.tree is None


def test_operations_with_nothing_under_them_are_allowed(carry):
    merged = carry(one=HEADER + "name: {en: One}\nabout: Nothing yet.\nrequires:\nadd:\npatch:\nremove:\nwith:\n")
    assert (merged.findings, merged.data) == ([], carry().data)


def test_two_files_cannot_share_an_id(carry):
    assert carry(one=HEADER, copy=HEADER).codes == ["duplicate-expansion"]
