"""What holds in every game of Pingwiny, tried on seeded random ones."""

import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from games.pingwiny.pingwiny_choosers import Uniform, Warlike, load, play
from games.pingwiny.pingwiny_referee import Referee

BOX = {"clone": 22, "agent": 4}
HOUSE_RULES = {
    "board": "four_islands",
    "seating": "opposite",
    "survivors": "uncapped",
    "total_floor": "zero",
    "base_tie": "falls",
    "clone_purchases": "one_per_turn",
}

at_every_count = pytest.mark.parametrize("players", [2, 3, 4])
with_and_without_walruses = pytest.mark.parametrize("expansions", [(), ("walruses",)], ids=["base", "walruses"])


def check_table(view, box):
    owned = [Counter(pawn["kind"] for pawn in player["pool"]) for player in view["players"]]
    for name, space in view["spaces"].items():
        owners = {pawn["owner"] for pawn in space["pawns"]}
        assert len(space["pawns"]) <= 4 and len(owners) <= 1, name
        assert {*owners, space["builder"]}.isdisjoint(view["out"]), name
        for pawn in space["pawns"]:
            owned[pawn["owner"]][pawn["kind"]] += 1
    for number, island in enumerate(view["regions"], 1):
        assert island["ruler"] is None or not view["spaces"][f"base@{number}"]["pawns"]
    for seat, player in enumerate(view["players"]):
        assert owned[seat] == box
        assert all(pawn["owner"] == seat for pawn in player["pool"])
        assert all(0 <= amount <= (0 if seat in view["out"] else 6) for amount in player["store"].values())
    assert all(link["owner"] not in view["out"] for link in view["links"])


def start(game, players, seed, rounds_left):
    """An empty board some rounds before the limit. Setting the option would compile the game anew for each test."""
    return game.position({"players": players, "passes": {"round": 201 - rounds_left}}, seed=seed)


def play_checked(game, players, chooser, seed, rounds_left=None):
    """The last view of a whole game, whose table was checked as each turn began and after each group's move."""
    state = start(game, players, seed, rounds_left) if rounds_left else game.new(players, seed)
    last, seat = "", None
    box = BOX | ({"walrus": 2} if game.expansions else {})
    for count, move in enumerate(play(state, chooser(seed))):
        assert state.legal() and count < 20_000
        if state.player != seat or (last.startswith(("go", "send")) and not move.startswith("send")):
            check_table(state.view(None), box)
        last, seat = move.key, state.player
    return state, state.view(None)


@with_and_without_walruses
@pytest.mark.parametrize("end_mode", ["first_conquest", "last_standing"])
@at_every_count
def test_uniform_play_runs_into_the_round_limit(players, end_mode, expansions):
    game = load(*expansions, end_mode=end_mode)
    state, end = play_checked(game, players, Uniform, seed=players + len(end_mode), rounds_left=15)
    assert end["passes"]["round"] == 200
    assert state.winners == list(range(players))
    assert state.scores() == [0] * players


@with_and_without_walruses
@pytest.mark.parametrize("end_mode", ["first_conquest", "last_standing"])
@at_every_count
def test_warlike_play_ends_in_conquest(players, end_mode, expansions):
    state, end = play_checked(load(*expansions, end_mode=end_mode), players, Warlike, seed=players + len(end_mode))
    assert len(end["out"]) == (1 if end_mode == "first_conquest" else players - 1)
    assert state.winners == [end["turn"]]
    assert state.scores() == [int(seat == end["turn"]) for seat in range(players)]


@pytest.mark.parametrize("players", [2, 3])
def test_house_rules_keep_the_limits(players):
    _, end = play_checked(load(end_mode="last_standing", **HOUSE_RULES), players, Warlike, seed=1)
    assert len(end["out"]) == players - 1


def test_the_legal_moves_are_those_that_a_referee_finds():
    offered, built_abroad = set(), False
    for players, chooser in [(2, Uniform), (3, Warlike), (4, Warlike)]:
        state, last = start(load(end_mode="last_standing"), players, 5, rounds_left=70), ""
        for move in play(state, chooser(5)):
            expected = Referee(state.view(state.player)).legal(last)
            if expected is not None:
                assert set(state.legal()) == expected
                offered |= {key.split()[0] for key in expected}
            last = move.key
            built_abroad |= last.startswith("build") and not last.endswith(f"@{state.player + 1}")
    assert offered == {"place", "build", "bridge", "buy_clone", "from", "go", "done"}
    assert built_abroad


@with_and_without_walruses
@at_every_count
def test_a_clone_and_a_restored_save_have_the_originals_future(players, expansions):
    game = load(*expansions, end_mode="last_standing")
    state, moves, copies, seen = start(game, players, 3, rounds_left=30), [], [], Counter()
    for move in play(state, Warlike(3)):
        # Copies are taken at each sort of question, most of which come in the middle of an effect.
        label = move.key.split()[0]
        seen[label] += 1
        if seen[label] == 5:
            copies += [(len(moves), state.clone()), (len(moves), game.restore(state.save()))]
        moves.append(move.key)
    assert min(seen["gain"], seen["place"], seen["go"], seen["send"]) >= 5
    for made, copy in copies:
        for move in moves[made:]:
            copy.apply(move)
        assert copy.over and copy.view(None) == state.view(None)


PLAY_ELSEWHERE = """
import json, sys
from games.pingwiny.pingwiny_choosers import Warlike, load, play
games = []
for expansions, players in json.load(sys.stdin):
    state = load(*expansions, end_mode="last_standing").new(players, 11)
    games.append([[move.key for move in play(state, Warlike(11))], state.view(None)])
json.dump(games, sys.stdout)
"""


def test_one_seed_gives_one_game_in_any_process(pytestconfig):
    tables, here = [((), 4), (("walruses",), 2)], []
    for expansions, players in tables:
        state = load(*expansions, end_mode="last_standing").new(players, 11)
        here.append([[move.key for move in play(state, Warlike(11))], state.view(None)])
    for hash_seed in ("1", "2"):
        elsewhere = subprocess.run(
            [sys.executable, "-c", PLAY_ELSEWHERE],
            input=json.dumps(tables),
            cwd=pytestconfig.rootpath / "tests",
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            text=True,
            check=True,
        )
        assert json.loads(elsewhere.stdout) == here
