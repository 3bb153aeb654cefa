"""The built-in bots make the same moves in both engines, and studies give the same tallies.

PYTHONPATH=tests python -m fuzz.bots [GAME...]    for these games, or all that come with Zasady
PYTHONPATH=tests python -m fuzz.bots SECONDS      for mutated rule files
"""

import random
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import zasady
from fuzz.mutations import mutate
from fuzz.target import rule_files
from zasady.bots import decide, make_bots
from zasady.game import load_carried
from zasady.lab.study import Study, Version
from zasady.model import limits
from zasady.wasm.native import Native

ROOT = Path(__file__).parents[2]


@contextmanager
def native_calls():
    """A list with None for each native call that came back, and the error for one that did not."""
    outcomes, call = [], Native.call

    def watched(*arguments):
        try:
            result = call(*arguments)
        except Exception as error:
            outcomes.append(error)
            raise
        outcomes.append(None)
        return result

    with mock.patch.object(Native, "call", watched):
        yield outcomes


def moves_of(game, names, seed, engine, most=10**6):
    state, bots, moves = game.new(len(names), seed), make_bots(names, seed, engine), []
    while not state.over and len(moves) < most:
        moves.append(decide(bots[state.player], state))
        state.apply(moves[-1])
    return moves


def check(game, seeds, most):
    """Python would hide a failure of native code by taking over, so that is looked for too."""
    names = ["mcts:12", *["greedy"] * (max(game.players.start, min(2, game.players[-1])) - 1)]
    for seed in seeds:
        with native_calls() as outcomes:
            moves = moves_of(game, names, seed, "native", most)
        assert outcomes and not any(outcomes), [it for it in outcomes if it]
        assert moves == moves_of(game, names, seed, "python", most)


def check_study(game, bots, games):
    bots = (bots * 16)[: max(game.players.start, min(2, game.players[-1]))]
    native, python = (Study((Version("", game),), bots, games, 1, engine=it) for it in ("native", "python"))
    native.check()
    with native_calls() as outcomes:
        tally = native.play(range(games)).tally
    assert outcomes == [None], outcomes
    assert tally == python.play(range(games)).tally
    return "same fault" if tally.faulted else "same games"


def fuzz(seconds):
    texts = [path.read_text(encoding="utf-8") for path in [*rule_files(), *ROOT.glob("tests/bots/secrets/*.yaml")]]
    texts = [text for text in texts if len(text) < 5000]
    rng, counts, end = random.Random(), Counter(), time.monotonic() + seconds
    while time.monotonic() < end:
        text = mutate(rng.choice(texts), rng, [rng.choice(texts)])
        try:
            with mock.patch.object(limits, "DECISIONS", 150), mock.patch.object(limits, "WORK", 1_000_000):
                counts[check_study(load_carried([("fuzzed.yaml", text)], {}), ("greedy", "mcts:4"), 2)] += 1
        except (zasady.RulesError, zasady.UsageError):
            counts["refused"] += 1
        except AssertionError as error:
            counts["different"] += 1
            print(f"{text}\n# {str(error)[:1000]!r}", flush=True)
    print(dict(counts))


def main(words):
    if words and words[0].isdecimal():
        fuzz(int(words[0]))
        return
    folders = ("games", "examples", "benchmarks/games", "tests/bots/secrets")
    for path in words or [it for folder in folders for it in sorted((ROOT / folder).glob("*.yaml"))]:
        print(path, flush=True)
        check(zasady.load(path), range(1), 60)
        check_study(zasady.load(path), ("random",), 5)


if __name__ == "__main__":
    main(sys.argv[1:])
