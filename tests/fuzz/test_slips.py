"""Makes one small slip at a time in the shipped files."""

import random
from collections import defaultdict

import pytest

from fuzz.slips import slips
from fuzz.target import rule_files
from zasady.authoring.validation import validate

FOR_EACH_SORT = 70


@pytest.fixture(scope="module")
def outcomes():
    """For each slip: the slip, the slipped line with its place, its number, and the errors."""
    rng, files, by_sort = random.Random(1), rule_files(), defaultdict(lambda: defaultdict(list))
    texts = {path: path.read_text(encoding="utf-8") for path in files}
    for path, text in texts.items():
        for slip in slips(text, rng):
            by_sort[slip.sort][path].append(slip)
    found = []
    for by_file in by_sort.values():
        for path in rng.choices(list(by_file), k=FOR_EACH_SORT):
            slip = rng.choice(by_file[path])
            text, line = slip.made_in(texts[path]), texts[path].count("\n", 0, slip.start) + 1
            errors = [
                it for it in validate(path, texts={str(path): text}, compiling=False).findings if it.severity == "error"
            ]
            found.append((slip, f"{path.name}:{line}: {text.splitlines()[line - 1]}", line, errors))
    return found


def test_every_misspelt_key_or_reference_is_caught(outcomes):
    assert sum(slip.is_mistake for slip, *_ in outcomes) == 2 * FOR_EACH_SORT
    assert [shown for slip, shown, _, errors in outcomes if slip.is_mistake and not errors] == []


def test_errors_land_on_the_line_of_the_slip(outcomes):
    # A declaration spelt anew is sound in itself, and with a single use nothing tells which of the two slipped.
    errors = [
        (shown, it.line == line) for slip, shown, line, found in outcomes if slip.sort != "own name" for it in found
    ]
    elsewhere = [shown for shown, on_the_line in errors if not on_the_line]
    assert len(elsewhere) <= 0.05 * len(errors), elsewhere


def test_one_slip_gives_one_error(outcomes):
    caught = [(shown, len(errors)) for _, shown, _, errors in outcomes if errors]
    cascades = [shown for shown, count in caught if count > 1]
    assert len(cascades) <= 0.05 * len(caught), cascades
