"""Players that know no game."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Protocol

from zasady import Error, Move, State, UsageError
from zasady.model import limits


class Bot(Protocol):
    def choose(self, state: State) -> Move: ...


class RandomBot:
    def __init__(self, seed: int) -> None:
        self._luck = random.Random(seed)

    def choose(self, state: State) -> Move:
        moves = state.legal()
        return moves[int(self._luck.random() * len(moves))]


def make_bots(names: Sequence[str], seed: int) -> list[Bot]:
    """A bot for each seat, each with luck of its own."""
    if set(names) != {"random"}:
        raise UsageError("The only bot is: random.")
    return [RandomBot(seed * limits.PLAYERS + seat) for seat in range(len(names))]


def decide(bot: Bot, state: State) -> Move:
    """The bot's move for the seat that decides now."""
    return bot.choose(state)


def play_out(state: State, bots: Sequence[Bot], moves: list[Move]) -> None:
    """Play to the end, adding each move to `moves` before it is made."""
    while not state.over:
        if len(moves) >= limits.DECISIONS:
            raise Error(f"The game has not ended after {limits.DECISIONS:,} decisions.")
        moves.append(decide(bots[state.player], state))
        state.apply(moves[-1])
