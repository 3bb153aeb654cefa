"""Small games and shortcuts for the tests of the front ends."""

import functools
import random
from pathlib import Path

import zasady

SPIES = Path(__file__).with_name("spies.yaml")

load = functools.cache(zasady.load)


def play(state, *keys):
    """Each key may be just the start of a legal move's."""
    for key in keys:
        state.apply(next(move for move in state.legal() if move.key.startswith(key)))
    return state


def random_moments(game_id, seed, most=400):
    """One state, at each decision of a random game and at its end."""
    state, luck = load(game_id).new(seed=seed), random.Random(seed)
    for _ in range(most):
        yield state
        if state.over:
            return
        state.apply(luck.choice(state.legal()))


def forest_game(hand, forest=(), **shared):
    return load("lesne").position({"players": [{"hand": list(hand), "forest": list(forest)}, {}], "shared": shared})
