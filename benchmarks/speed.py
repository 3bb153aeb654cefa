"""Random play, ours beside the peers', in interleaved slices of processor time.

    pip install ".[bench]"
    python benchmarks/speed.py [--slices 7] [--seconds 0.3] [--only NAME]

Every engine is driven by the loop in `play`: list the legal moves, pick one uniformly, make it.
"""

from __future__ import annotations

import argparse
import itertools
import platform
import random
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from time import process_time

import pyspiel
from catanatron import Color, RandomPlayer
from catanatron import Game as Catan
from open_spiel.python.games import kuhn_poker, tic_tac_toe  # noqa: F401 (importing registers them)

import zasady

CATAN_TURNS = 1000
"""Catanatron's own limit for a game."""

Work = Callable[[], int]
"""Does a little work, and says how many units that was."""


def play(is_over, legal, apply, luck) -> tuple[int, int]:
    """The number of all decisions in a game, and of those that had two or more options."""
    decisions = choices = 0
    while not is_over():
        moves = legal()
        count = len(moves)
        decisions += 1
        choices += count > 1
        apply(moves[int(luck() * count)])
    return decisions, choices


def ours(game_id: str, players: int, unit: str) -> Work:
    game, seeds, luck = zasady.load(game_id), itertools.count(), random.Random(1).random

    def work() -> int:
        state = game.new(players, next(seeds))
        _, choices = play(lambda: state.over, state.legal, state.apply, luck)
        return choices if unit == "decisions" else 1

    return work


def new_catan(seed: int) -> Catan:
    return Catan([RandomPlayer(color) for color in Color], seed=seed)


def catan_moves(game: Catan) -> list:
    return game.state.playable_actions if hasattr(game.state, "playable_actions") else game.playable_actions


def catanatron() -> Work:
    seeds, luck = itertools.count(1), random.Random(1).random

    def work() -> int:
        game = new_catan(next(seeds))

        def is_over() -> bool:
            return game.winning_color() is not None or game.state.num_turns >= CATAN_TURNS

        return play(is_over, lambda: catan_moves(game), game.execute, luck)[0]

    return work


def open_spiel(name: str) -> Work:
    game, luck = pyspiel.load_game(name), random.Random(1).random

    def work() -> int:
        state = game.new_initial_state()
        # The deals of these games are uniform, so a chance step is picked like any other.
        play(state.is_terminal, state.legal_actions, state.apply_action, luck)
        return 1

    return work


def copying(copy: Callable[[], object]) -> Work:
    def work() -> int:
        for _ in range(100):
            copy()
        return 100

    return work


def our_clone() -> Work:
    state, luck = zasady.load("lesne").new(4, 1), random.Random(1)
    for _ in range(150):
        state.apply(luck.choice(state.legal()))
    return copying(state.clone)


def catan_copy() -> Work:
    game, luck = new_catan(1), random.Random(1)
    for _ in range(400):
        game.execute(luck.choice(catan_moves(game)))
    return copying(game.copy)


@dataclass
class Row:
    name: str
    unit: str
    ours: Callable[[], Work]
    peer_name: str
    peer: Callable[[], Work]
    floor: float


def versus_catan(game_id: str) -> Row:
    return Row(game_id, "decisions", lambda: ours(game_id, 4, "decisions"), "Catanatron", catanatron, 5)


def versus_open_spiel(game_id: str, players: int, peer: str, floor: float) -> Row:
    return Row(game_id, "games", lambda: ours(game_id, players, "games"), peer, lambda: open_spiel(peer), floor)


ROWS = [
    versus_catan("lesne"),
    versus_catan("pingwiny"),
    Row("clone", "copies", our_clone, "Catanatron's copy", catan_copy, 5),
    versus_open_spiel("tic_tac_toe", 2, "python_tic_tac_toe", 5),
    versus_open_spiel("kuhn_poker", 2, "python_kuhn_poker", 2),
    versus_open_spiel("connect_four", 2, "connect_four", 0.25),
    versus_open_spiel("hearts", 4, "hearts(pass_cards=false)", 0.25),
]


def rate(work: Work, seconds: float) -> float:
    units, calls, start = 0, 0, process_time()
    while (spent := process_time() - start) < seconds:
        # Reading the clock costs a good part of a short game, so it is read ever more rarely.
        for _ in range(1 + calls // 10):
            units += work()
            calls += 1
    return units / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slices", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.3)
    parser.add_argument("--only", action="append", choices=[row.name for row in ROWS])
    args = parser.parse_args()
    print(f"Python {platform.python_version()}, medians of {args.slices} slices of {args.seconds} s")
    for row in ROWS:
        if args.only and row.name not in args.only:
            continue
        works = row.ours(), row.peer()
        for work in works:
            work()
        slices = [[rate(work, args.seconds) for work in works] for _ in range(args.slices)]
        mine, theirs = (statistics.median(column) for column in zip(*slices, strict=True))
        verdict = "met" if mine / theirs >= row.floor else "MISSED"
        print(
            f"{row.name:<13}{mine:>10,.0f} {row.unit + '/s':<12}{row.peer_name:<25}{theirs:>8,.0f}"
            f"{mine / theirs:>7.2f}x  floor {row.floor}x {verdict}"
        )


if __name__ == "__main__":
    main()
