from itertools import permutations

import pytest


def cost(n):
    return f"patch: {{cards: {{well: {{cost: {n}}}}}}}"


REMOVE_WELL = "remove: {cards: [well]}"


@pytest.fixture
def any_order(stack):
    def run(**bodies):
        first, *others = (stack(**dict(order)) for order in permutations(bodies.items()))
        for other in others:
            assert repr(other.data) == repr(first.data)
            assert list(map(str, other.findings)) == list(map(str, first.findings))
        return first

    return run


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (cost(3), cost(4)),
        (cost(3), REMOVE_WELL),
        (REMOVE_WELL, cost(3)),
        (cost(3), "remove: {cards: {well: [cost]}}"),
        (cost(3), "replace: {cards: {well: {cost: 4}}}"),
        ("add: {cards: {well: {tags: [small]}}}", REMOVE_WELL),
        ("add: {cards: {inn: {cost: 1, name: Inn}}}", "add: {cards: {inn: {cost: 2, name: Pub}}}"),
        ("add: {verbs: {sell (n): stop}}", "add: {verbs: {sell (k): stop}}"),
        ("add: {cards: {mill: {tags: [large]}}}", "patch: {cards: {mill: {tags: [small]}}}"),
        ("patch: {values: {removed: 1}}", "patch: {values: {removed: {is: 2}}}"),
        ("patch: {phases: {turn: {phases: [build, rest]}}}", "patch: {phases: {turn: {phases: [rest, build]}}}"),
    ],
)
def test_a_disagreement_is_one_error_with_both_places(any_order, a, b):
    (finding,) = any_order(a=a, b=b).findings
    assert finding.code == "conflict"
    assert "a.yaml:4:" in str(finding)
    assert "b.yaml:4:" in str(finding)


@pytest.mark.parametrize(
    ("a", "b", "told"),
    [
        (cost(3), cost(4), ["cost to '3'", "cost to '4'"]),
        (cost(3), "replace: {cards: {well: {cost: 4}}}", ["cost to '3'", "cost to '4'"]),
        (cost(3), "replace: {cards: {well: {name: Well}}}", ["cost to '3'", "without 'cost'"]),
        (cost(3), REMOVE_WELL, ["cost to '3'", "removes cards.well"]),
        ("add: {verbs: {sell (n): stop}}", "add: {verbs: {sell (k): stop}}", ["'sell (n)'", "'sell (k)'"]),
        ("add: {cards: {mill: {tags: [large]}}}", "patch: {cards: {mill: {tags: [small]}}}", ["puts 'large'"]),
    ],
)
def test_a_disagreement_gives_both_values(any_order, a, b, told):
    (finding,) = any_order(a=a, b=b).findings
    assert [words for words in told if words not in finding.message] == []


def rule(name, section, key, body):
    return f"add: {{rules: {{{name}: {{{section}: {{{key}: {body}}}}}}}}}"


def on_mill(key, body):
    return f"add: {{cards: {{mill: {{changes: {{{key}: {body}}}}}}}}}"


def phase(name):
    return f"add: {{phases: {{{name}: {{do: stop}}, turn: {{phases: [{name}]}}}}}}"


def catalogue(name):
    kind = "{one: {when: {built: draw 1}}}"
    return f"add: {{catalogues: {{{name}: {{abilities: {{live: hand}}}}}}, {name}: {kind}}}"


DOUBLE, PLUS = rule("p", "changes", "removed", "value * 2"), rule("q", "changes", "removed", "value + 1")


@pytest.mark.parametrize(
    ("a", "b", "code"),
    [
        (DOUBLE, PLUS, "ability-order"),
        (rule("p", "instead", "draw", "stop"), rule("q", "instead", "anyone draw if n > 1", "stop"), "ability-order"),
        (rule("p", "when", "built", "stop"), rule("q", "when", "built large", "draw 1"), "ability-order"),
        (on_mill("removed", "value * 2"), on_mill("removed if cost > 1", "0"), "ability-order"),
        (catalogue("ships"), catalogue("carts"), "ability-order"),
        (phase("dawn"), phase("dusk"), "phase-order"),
    ],
)
def test_an_order_that_only_ids_decide_is_a_warning_with_both_places(any_order, a, b, code):
    (finding,) = any_order(a=a, b=b).findings
    assert (finding.code, finding.severity) == (code, "warning")
    assert ("a.yaml:4:" in str(finding), "b.yaml:4:" in str(finding), "a goes first" in str(finding)) == (True,) * 3


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (rule("p", "changes", "removed", "value - 2 if stock > 1"), PLUS),
        (rule("p", "changes", "tally", "value * 2"), PLUS),
        (f"requires: b\n{DOUBLE}", PLUS),
        (DOUBLE + "\nwith: {b: {patch: {rules: {p: {changes: {removed: value * 2 + 1}}}}}}", PLUS),
        (on_mill("removed", "value * 2"), PLUS),
        (on_mill("removed", "value * 2"), on_mill("removed", "0").replace("mill", "well")),
        (phase("dawn") + "\nwith: {b: {patch: {phases: {turn: {phases: [dusk, build, rest, dawn]}}}}}", phase("dusk")),
    ],
)
def test_an_order_that_is_harmless_or_stated_is_no_warning(any_order, a, b):
    assert any_order(a=a, b=b).findings == []


@pytest.mark.parametrize(
    ("a", "b", "path", "expected"),
    [
        (cost(3), cost("'3'"), "cards.well.cost", "3"),
        (cost(3), "patch: {cards: {well: {age: 1}}}", "cards.well", "{name: Well, cost: 3, age: 1}"),
        (cost(3), "replace: {cards: {well: {cost: 3}}}", "cards.well", "{cost: 3}"),
        (REMOVE_WELL, REMOVE_WELL, "cards.well", ""),
        (REMOVE_WELL, "remove: {cards: {well: [cost]}}", "cards.well", ""),
        ("add: {tags: [old]}", "add: {tags: {old: }}", "tags", "{small: '', large: '', old: ''}"),
        ("add: {cards: {hut: {tags: [y]}}}", "add: {cards: {hut: {tags: [x]}}}", "cards.hut.tags", "[y, x]"),
        ("add: {rules: {p: {about: P}}}", "add: {rules: {q: {about: Q}}}", "rules", "{p: {about: P}, q: {about: Q}}"),
        ("add: {cards: {mill: {tags: [x]}}}", "remove: {cards: {mill: {tags: [small]}}}", "cards.mill.tags", "[x]"),
    ],
)
def test_changes_that_fit_together_both_apply(any_order, a, b, path, expected):
    assert any_order(a=a, b=b).holds(path, expected)


def test_an_expansion_overrules_what_it_requires_even_indirectly(any_order):
    merged = any_order(a=f"requires: [b]\n{cost(3)}", b="requires: c", c=cost(5))
    assert merged.at("cards.well.cost") == "3"


def test_an_expansion_sees_only_what_it_requires(any_order):
    inn, dearer = "add: {cards: {inn: {cost: 1}}}", "patch: {cards: {inn: {cost: 2}}}"
    assert any_order(a=inn, b=dearer).codes == any_order(a=dearer, b=inn).codes == ["no-target"]
    assert any_order(a=f"requires: [b]\n{dearer}", b=inn).at("cards.inn.cost") == "2"


def test_a_with_part_gives_the_figure_for_two_expansions_together(any_order):
    alone = "patch: {values: {removed: 55}}"
    a = alone + "\nwith: {b: {patch: {values: {removed: 90}}}}"
    assert any_order(a=a).at("values.removed.is") == any_order(b=alone).at("values.removed.is") == "55"
    assert any_order(a=a, b=alone).at("values.removed.is") == "90"


@pytest.mark.parametrize(
    ("a", "b", "both", "well"),
    [
        (cost(3), cost(4), cost(7), "{name: Well, cost: 7}"),
        (cost(3), cost(4), REMOVE_WELL, ""),
        (cost(3), REMOVE_WELL, REMOVE_WELL, ""),
        (REMOVE_WELL, cost(3), cost(7), "{name: Well, cost: 7}"),
        (cost(3), "replace: {cards: {well: {cost: 4}}}", cost(7), "{cost: 7}"),
        ("replace: {cards: {well: {cost: 4}}}", cost(3), cost(7), "{cost: 7}"),
    ],
)
def test_a_with_part_settles_a_disagreement(any_order, a, b, both, well):
    assert any_order(a=f"{a}\nwith: {{b: {{{both}}}}}", b=b).holds("cards.well", well)


def test_a_with_part_settles_only_what_it_writes(any_order):
    merged = any_order(a=cost(3) + "\nwith: {b: {patch: {cards: {well: {name: Spring}}}}}", b=cost(4))
    assert merged.codes == ["conflict"]


def test_a_with_part_settles_only_between_its_own_expansions(any_order):
    a = f"{cost(3)}\nwith:\n  b: {{{cost(7)}}}"
    assert any_order(a=a, b=cost(4), c=cost(5)).codes == ["conflict"]
    assert any_order(a=f"{a}\n  b and c: {{{cost(9)}}}", b=cost(4), c=cost(5)).at("cards.well.cost") == "9"


def test_two_with_parts_can_disagree(any_order):
    assert any_order(a=f"with: {{b: {{{cost(7)}}}}}", b=f"with: {{a: {{{cost(8)}}}}}").codes == ["conflict"]


def test_a_removal_holds_once_the_change_against_it_is_taken_back(any_order):
    merged = any_order(a=REMOVE_WELL, b=cost(3), c="requires: [b]\nremove: {cards: {well: [cost]}}")
    assert merged.at("cards.well") is None


def test_an_expansion_cannot_contradict_itself(stack):
    assert stack(a=f"{cost(3)}\n{REMOVE_WELL}").codes == ["conflict"]


@pytest.mark.parametrize(
    ("bodies", "code"),
    [
        ({"a": "excludes: [b]", "b": ""}, "excluded-expansion"),
        ({"a": "requires: [b]"}, "missing-expansion"),
        ({"a": "requires: [a]"}, "cycle"),
        ({"a": "requires: [b]", "b": "requires: [c]", "c": "requires: [a]"}, "cycle"),
    ],
)
def test_expansions_that_cannot_be_played_together_give_no_game(any_order, bodies, code):
    merged = any_order(**bodies)
    assert (merged.codes, merged.tree) == ([code], None)
