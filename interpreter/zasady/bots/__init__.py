"""Players that know no game. docs/bots.md tells how they work, and how to write one."""

from __future__ import annotations

from collections.abc import Sequence

from zasady import Move, PlayError, State, UsageError
from zasady.bots.greedy import GreedyBot
from zasady.bots.guest import Guest
from zasady.bots.luck import Luck
from zasady.bots.mcts import MctsBot
from zasady.bots.protocol import Bot, Decision
from zasady.bots.searcher import Searcher
from zasady.bots.seeds import seat_seed
from zasady.engine.queries.endless import check_ending
from zasady.engine.state import machine_of
from zasady.errors import nearest, printable

__all__ = ["Bot", "Decision", "decide", "make_bots", "play_out"]

BUILT_IN = ("random", "greedy", "mcts")
_MOST_ITERATIONS = 1_000_000


class RandomBot:
    def __init__(self, seed: int) -> None:
        self._pick = Luck(seed).pick

    def choose(self, decision: Decision) -> Move:
        return self._pick(decision.legal())


def make_bots(names: Sequence[str], seed: int) -> list[Bot]:
    """A bot for each seat, each with luck of its own. A name may import Python, so it must come from the user."""
    return [_make(name, seat_seed(seed, seat)) for seat, name in enumerate(names)]


def is_built_in(name: str) -> bool:
    """Making this bot imports nobody's code."""
    return name.partition(":")[0] in BUILT_IN


def _make(name: str, seed: int) -> Bot:
    kind, colon, budget = name.partition(":")
    if kind == "mcts":
        if colon and not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= _MOST_ITERATIONS):
            wanted = f"a number of iterations from 1 to {_MOST_ITERATIONS:,}, as in mcts:500"
            raise UsageError(printable(f"The budget of mcts is {wanted}, not {budget!r:.40}."))
        return MctsBot(seed, int(budget)) if colon else MctsBot(seed)
    if kind in BUILT_IN:
        if colon:
            raise UsageError(f"The bot {kind} takes no budget. Only mcts does, as in mcts:500.")
        return GreedyBot(seed) if kind == "greedy" else RandomBot(seed)
    if kind and name.rpartition(":")[2].isidentifier() and colon:
        return Guest(name, seed)
    guess = nearest(kind, BUILT_IN)
    hint = f" Did you mean '{guess}'?" if guess else ""
    known = "random, greedy, mcts, mcts:500, and your own as my_module:MyBot or path/to/bot.py:MyBot"
    raise UsageError(printable(f"There is no bot {name!r:.100}.{hint} The bots are: {known}."))


def decide(bot: Bot, state: State) -> Move:
    """The bot's move for the seat that decides now. The bot is told only what that seat may know."""
    if state.player < 0:
        raise UsageError("No seat decides now: " + ("the game is over." if state.over else "chance does."))
    try:
        move = bot.choose(Decision(state))
    except PlayError:
        # A bot has only imagined states to try moves on, so the real game is sound.
        move = Luck(len(state.log(state.player))).pick(state.legal())
    if isinstance(bot, Searcher) and bot.met_fault:
        # A formula that fails on the real table is the author's to mend.
        bot.met_fault = False
        for seat in range(state.players):
            state.evaluate(seat)
    if isinstance(move, Move):
        return move
    for legal in state.legal():
        if legal == move:
            return legal
    raise machine_of(state).refusal(move)


def play_out(state: State, bots: Sequence[Bot], moves: list[Move]) -> None:
    """Play to the end, adding each move to `moves` before it is made."""
    while not state.over:
        check_ending(state, len(moves))
        moves.append(decide(bots[state.player], state))
        state.apply(moves[-1])
