"""Two ways to pick moves at random. Uniform play hardly ever conquers, so the other one goes to war."""

import functools
import random

import zasady

STEPS_FROM_BASE = {
    "base": 0,
    **dict.fromkeys(["laboratory", "bank", "north_wind_base"], 1),
    **dict.fromkeys(["aluminium_works", "factory", "cement_works"], 2),
}


@functools.cache
def load(*expansions, **options):
    return zasady.load("pingwiny", expansions, options)


class Uniform:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def choose(self, state):
        return self.random.choice(state.legal())


class Warlike(Uniform):
    """Mostly moves whole groups: inland at a rival's, and towards the shore everywhere else."""

    def __init__(self, seed):
        super().__init__(seed)
        self.seat, self.rival_islands = None, []

    def choose(self, state):
        if state.player != self.seat:
            self.seat = state.player
            rulers = [island["ruler"] for island in state.view(None)["regions"]]
            self.rival_islands = [str(n) for n, ruler in enumerate(rulers, 1) if ruler not in (None, self.seat)]
        if self.random.random() < 0.1:
            return super().choose(state)
        return max(state.legal(), key=lambda move: (self.appeal(move.key), self.random.random()))

    def appeal(self, key):
        label, _, space = key.partition(" ")
        field, _, island = space.partition("@")
        if label in ("done", "skip"):
            return -1
        if label not in ("from", "go", "place"):
            return 0
        steps = STEPS_FROM_BASE.get(field, 3)
        return 10 - steps if island in self.rival_islands else steps + (field in ("airport", "floe"))


def play(state, chooser):
    """Yields each move just before it is made."""
    while not state.over:
        move = chooser.choose(state)
        yield move
        state.apply(move)
