"""Every built-in bot makes the same moves in both engines: python tests/fuzz/bots.py [GAME...]"""

import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import zasady
from zasady.bots import decide, make_bots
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


if __name__ == "__main__":
    folders = ("games", "examples", "benchmarks/games", "tests/bots/secrets")
    for path in sys.argv[1:] or [it for folder in folders for it in sorted((ROOT / folder).glob("*.yaml"))]:
        print(path, flush=True)
        check(zasady.load(path), range(2), 120)
