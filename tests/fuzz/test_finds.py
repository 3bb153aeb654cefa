"""What fuzzing has found, and a short seeded run of it."""

import random

import pytest

from fuzz.mutations import mutate
from fuzz.target import HERE, examine, play

TOWN = (HERE / "town.yaml").read_text(encoding="utf-8")

# A part of town.yaml, what takes its place, and the code of the only error.
FINDS = [
    ("players: {min: 2, max: 3}\n", "", "missing-key"),
    ("annex: {per: thing, in: yard}", "annex: {per: thing, in: annex}", "wrong-value"),
    ("effect: effect\n", 'effect: " "\n', "bad-signature"),
]


@pytest.mark.parametrize(("old", "new", "code"), FINDS)
def test_a_find_stays_fixed(old, new, code):
    assert old in TOWN
    assert [finding.code for finding in examine(TOWN.replace(old, new)).findings] == [code]


def test_mutated_files_are_accepted_or_refused_with_a_reason():
    rng = random.Random(1)
    accepted = [bool(examine(mutate(TOWN, rng)).analysis.program) for _ in range(150)]
    assert 0 < sum(accepted) < len(accepted)


def test_mutated_files_that_are_accepted_play():
    rng = random.Random(2)
    accepted = [text for text in [TOWN, *(mutate(TOWN, rng) for _ in range(80))] if examine(text).analysis.program]
    assert len(accepted) > 3
    for seed, text in enumerate(accepted):
        play(text, seed)
