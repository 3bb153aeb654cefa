"""Whether some games are done sooner in Python than their native code would be compiled."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress

from zasady import PlayError
from zasady.bots import bots_knowing, decide
from zasady.bots.engines import COMPILING_SECONDS
from zasady.bots.learning.novice import Learned
from zasady.bots.names import players_for
from zasady.loading.loaded import Loaded

_QUICKEST_GAME = 1e-4


def is_worth_compiling(loaded: Loaded, names: Sequence[str], games: int, learned: Learned) -> bool:
    """Python plays one game between these built-in bots, for no longer than that game's share of the compiling."""
    players = players_for(names, loaded, learned)
    if any(player.is_slow() for player in players):
        return True
    allowed = COMPILING_SECONDS / games / (1 if any(player.searches for player in players) else 2)
    with suppress(PlayError):
        state, bots = loaded.new(len(names), 0), bots_knowing(names, 0, "python", learned)
        deadline = time.thread_time() + allowed
        while not state.over:
            state.apply(decide(bots[state.player], state))
            if time.thread_time() > deadline:
                return True
    # A game that is quicker than the clock, or that fails early, still costs something.
    return allowed < _QUICKEST_GAME
