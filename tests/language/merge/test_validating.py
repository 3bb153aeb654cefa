"""What `validate` makes of expansions that meet."""

import pytest

from zasady.authoring.validation import validate
from zasady.files import bundled

EAGLE = "patch: {species: {golden_eagle: {score: 2 per %s in forest}}}"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / f"{name}.yaml"
        path.write_text(f"format: 1\nexpansion: {name}\nextends: lesne\n{text}\n", encoding="utf-8")
        return path

    return write


def found_in(path, *others):
    return [(it.code, it.span.text) for it in validate(path, others, compiling=False).findings]


@pytest.mark.parametrize(
    ("part", "found"),
    [
        (EAGLE % "bird", []),
        (EAGLE % "brid", [("unknown-name", "brid")]),
        ("patch: {species: {golden_egle: {cost: 1}}}", [("no-target", "golden_egle")]),
    ],
)
def test_a_with_part_is_checked_beside_its_bundled_expansion(write, part, found):
    path = write("mine", f"with: {{alpine: {{{part}}}}}")
    assert found_in(path) == found_in(path, "alpine") == found


def test_a_with_part_is_checked_beside_files_of_its_folder(write):
    write("other", "add: {counters: {acorns: {per: player}}}")
    path = write("mine", "with: {other and alpine: {add: {score: {nuts: acrons}}}}")
    assert found_in(path) == [("unknown-name", "acrons")]


def test_a_mistake_outside_the_part_is_listed_once(write):
    path = write("mine", f"add: {{score: {{nuts: acorns}}}}\nwith: {{alpine: {{{EAGLE % 'brid'}}}}}")
    assert found_in(path) == [("unknown-name", "acorns"), ("unknown-name", "brid")]


def test_what_only_a_with_part_uses_is_used(write):
    assert found_in(write("mine", "add: {values: {prize: 2}}\nwith: {alpine: {add: {score: {gift: prize}}}}")) == []


@pytest.mark.parametrize("other", [None, "add: {score: {nuts: acorns}}", "excludes: mine"])
def test_a_part_that_cannot_be_checked_says_so(write, other):
    if other:
        write("other", other)
    assert found_in(write("mine", "with: {other: {add: {score: {gift: 1}}}}")) == [("unknown-expansion", "other")]


def test_a_removal_names_every_line_that_still_needs_it(write):
    lines = bundled.game_path("lesne").read_text(encoding="utf-8").splitlines()
    cards = [str(number) for number, line in enumerate(lines, 1) if " lynx " in line and " / " in line]
    [error] = validate(write("mine", "remove: {species: [lynx]}")).findings
    assert len(cards) == 6
    assert f"lesne.yaml:{', '.join(cards)}. " in error.message
