import os
import random
import subprocess
import sys

import pytest

import zasady
from adapters.bundled_cases import CASES
from zasady.engine.queries.numbering import Numbering
from zasady.game import loaded_of


def numbering(game, players=None, **more):
    return Numbering(loaded_of(game).engine(players or game.players[0]), **more)


def keys(game, **more):
    return [move.key for move in numbering(zasady.load(game), **more).moves]


@pytest.mark.parametrize(
    ("game", "moves"),
    [("tic_tac_toe", 9), ("connect_four", 7), ("kuhn_poker", 2), ("pig", 2), ("hearts", 52), ("picnic", 5)],
)
def test_small_games_have_no_number_to_spare(game, moves):
    assert len(keys(game)) == moves


@pytest.mark.parametrize("case", CASES)
def test_every_move_and_outcome_in_play_is_within_the_bounds(case):
    game = zasady.load(case["game"], case["expansions"], {"round_limit": 40} if case["game"] == "pingwiny" else {})
    numbers, luck = numbering(game, case["players"]), random.Random(1)
    most_outcomes = numbers.most_outcomes()
    for _ in range(3):
        state = game.new(case["players"], chance="explicit")
        while not state.over:
            legal = state.legal()
            if state.player == zasady.CHANCE:
                assert len(legal) <= most_outcomes
            else:
                assert [numbers.moves[numbers.number(move)] for move in legal] == legal
            state.apply(luck.choice(legal))


def test_another_process_gives_the_same_numbers():
    script = (
        "import zasady; from zasady.game import loaded_of; from zasady.engine.queries.numbering import Numbering;"
        "print([move.key for move in Numbering(loaded_of(zasady.load('lesne')).engine(2, explicit=True)).moves])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    printed = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True).stdout
    assert printed.strip() == str(keys("lesne"))


BIDS = """
    counters:
      bounded: {{min: 0, max: 4, start: 4}}
      free: {{start: 150}}
    values:
      up_to (n): 1..n
    phases:
      turn:
        each: player
        actions:
          bid: {{for: "n from {source}"}}
"""


@pytest.mark.parametrize(
    ("source", "numbers"),
    [
        ("[5, 10, 500]", [5, 10, 500]),
        ("-2..2 where n > bounded - 4", range(-2, 3)),
        ("1..bounded + 2", range(1, 7)),
        ("2 - bounded..3", range(-2, 4)),
        ("up_to(3)", range(1, 4)),
        ("(1..2 if free > 3 else 8..9)", [1, 2, 8, 9]),
        ("3..free", range(3, 101)),
        ("[free]", range(101)),
    ],
)
def test_numbers_come_from_the_rules_or_else_from_the_window(write, source, numbers):
    assert keys(write(BIDS.format(source=source))) == [f"bid {number}" for number in numbers]


def test_a_number_outside_the_window_is_refused_with_the_cure(write):
    game = zasady.load(write(BIDS.format(source="0..free")))
    highest = game.new().legal()[-1]
    with pytest.raises(zasady.UsageError, match=r"'bid 150' has no number.*from 0 to 100.*numbers="):
        numbering(game).number(highest)
    assert numbering(game, window=range(200)).number(highest) == 150


def test_things_that_look_alike_but_differ_get_numbers_of_their_own(write):
    path = write("""
        catalogues: {pieces: {one: piece, home: yard}}
        pieces: {pawn: {copies: 3}, crown: {}}
        zones: [yard]
        counters: {steps: {per: thing}}
        phases:
          turn:
            each: player
            repeat: 4
            actions:
              push: {for: runner from yard, do: runner.steps += seat}
              promote: {for: runner from yard, do: turn runner into crown}
    """)
    expected = {
        f"{label} {kind}{nth}"
        for label in ("push", "promote")
        for kind in ("pawn", "crown")
        for nth in ("", "@2", "@3")
    }
    game, luck, offered = zasady.load(path), random.Random(1), set()
    for _ in range(50):
        state = game.new()
        while not state.over:
            offered.update(move.key for move in state.legal())
            state.apply(luck.choice(state.legal()))
    assert set(keys(path)) == offered
    assert {key.replace(" face_down", "") for key in offered} == expected
