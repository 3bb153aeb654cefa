"""One side of benchmarks/native.py. It runs with either release of Zasady, and times what it is asked to.

A request is a line of JSON: a work's name and arguments, the slice's number, and how often to do that slice.
The answer has the processor time for one unit of the work, and something that tells what came of it.
"""

from __future__ import annotations

import contextlib
import functools
import io
import itertools
import json
import random
import sys
from time import process_time

import zasady
from zasady.bots import decide, make_bots
from zasady.cli import main
from zasady.lab.study import Study, Version

load = functools.cache(zasady.load)


@functools.cache
def _study(path: str, bot: str, players: int) -> Study:
    study = Study((Version("", load(path)),), (bot,) * players, 10**6, 1)
    study.play(range(1))
    return study


def simulate(path: str, bot: str, players: int, games: int, number: int, times: int) -> tuple[float, object]:
    """What one job of `zasady simulate` does with a batch: it plays, reads the games and adds them up."""
    study, numbers = _study(path, bot, players), [*range(number * games, (number + 1) * games)] * times
    start = process_time()
    totals = study.play(numbers).tally.versions[0]
    seconds = process_time() - start
    return seconds / len(numbers), [totals.count(measure) / times for measure in ("score", "decisions")]


def _random_states(path: str, players: int, seed: int):
    state, luck = load(path).new(players, seed), random.Random(seed)
    while not state.over:
        yield state.clone()
        state.apply(luck.choice(state.legal()))


def mcts(path: str, decisions: int, number: int, times: int) -> tuple[float, object]:
    """With the default 400 iterations, at every 20th choice of a random game."""
    choices = (state for state in _random_states(path, 2, number) if len(state.legal()) > 2)
    states = list(itertools.islice(choices, 10, 20 * decisions, 20))
    start = process_time()
    for seed in range(times):
        bots = make_bots(["mcts"] * 2, seed)
        for state in states:
            decide(bots[state.player], state)
    return (process_time() - start) / times / len(states), None


def moves(path: str, games: int, number: int, times: int) -> tuple[float, object]:
    """`legal()` and `apply()` in random games of four."""
    game, luck, made = load(path), random.Random(number).random, 0
    start = process_time()
    for seed in range(number * games, (number + times) * games):
        state = game.new(4, seed)
        while not state.over:
            legal = state.legal()
            state.apply(legal[int(luck() * len(legal))])
            made += 1
    return (process_time() - start) / made, made


def loading(path: str, number: int, times: int) -> tuple[float, object]:
    """Up to the first decision."""
    start = process_time()
    zasady.load(path).new(2, number)
    return process_time() - start, None


def validate(path: str, number: int, times: int) -> tuple[float, object]:
    start = process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        status = main(["validate", path])
    return process_time() - start, status


def compiling(path: str, expansions: list[str], bot: str) -> tuple[float, object]:
    """What a first game in native code takes beyond a second. Only for a process that has compiled nothing."""
    game = zasady.load(path, expansions)
    game.new(2, 0)
    seconds = []
    for _ in range(2):
        start = process_time()
        game.playouts(1, players=2, bots=bot)
        seconds.append(process_time() - start)
    return seconds[0] - seconds[1], None


if __name__ == "__main__":
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(globals()[name](*arguments)), flush=True)
