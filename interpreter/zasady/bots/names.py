"""From a bot's name to its player. A new built-in bot is a `Player` and a row of `_PLAIN`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from zasady.bots.greedy import Greedy
from zasady.bots.judge import Yardstick
from zasady.bots.learning.novice import Learned, Novice
from zasady.bots.learning.request import LEARNER, is_learner, request_in
from zasady.bots.mcts import ITERATIONS, Mcts
from zasady.bots.player import Player
from zasady.errors import UsageError, nearest, printable
from zasady.loading.loaded import Loaded

_PLAIN: dict[str, Callable[[int], Player]] = {
    "random": Player,
    "greedy": lambda seed: Greedy(seed, Yardstick()),
}
"""Those that take no budget, made from a seed."""
BUILT_IN = (*_PLAIN, "mcts", LEARNER)
_MOST_ITERATIONS = 1_000_000


def is_built_in(name: str) -> bool:
    """Making this bot imports nobody's code."""
    return name.partition(":")[0] in (*_PLAIN, "mcts") or is_learner(name)


def players_for(names: Sequence[str], loaded: Loaded, learned: Learned | None = None) -> list[Player]:
    """For a table of built-in bots: the models from which each game's players are made."""
    return [player.for_game(loaded, len(names)) for name in names if (player := player_named(name, 0, learned))]


def player_named(name: str, seed: int = 0, learned: Learned | None = None) -> Player | None:
    """None for a user's own bot. A learner plays by the weights that `learned` has for its name, if any."""
    if is_learner(name):
        return Novice(seed, request_in(name), (learned or {}).get(name))
    kind, colon, budget = name.partition(":")
    if kind == "mcts":
        if colon and not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= _MOST_ITERATIONS):
            wanted = f"a number of iterations from 1 to {_MOST_ITERATIONS:,}, as in mcts:500"
            raise UsageError(printable(f"The budget of mcts is {wanted}, not {budget!r:.40}."))
        return Mcts(seed, Yardstick(), int(budget) if colon else ITERATIONS)
    if kind in _PLAIN:
        if colon:
            raise UsageError(f"The bot {kind} takes no budget. Only mcts and learner do, as in mcts:500.")
        return _PLAIN[kind](seed)
    if kind and name.rpartition(":")[2].isidentifier() and colon:
        return None
    guess = nearest(kind, BUILT_IN)
    hint = f" Did you mean '{guess}'?" if guess else ""
    known = f"{', '.join(BUILT_IN)}, mcts:500, and your own as my_module:MyBot or path/to/bot.py:MyBot"
    raise UsageError(printable(f"There is no bot {name!r:.100}.{hint} The bots are: {known}."))
