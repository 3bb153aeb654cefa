"""What a bot is, and what it is told."""

from __future__ import annotations

from typing import Any, Protocol

from zasady import LogLine, Move, State


class Decision:
    """A decision as the seat that makes it may know it."""

    __slots__ = ("__wrapped__", "players", "seat")

    def __init__(self, state: State) -> None:
        self.__wrapped__ = state
        self.seat = state.player
        self.players = state.players

    def legal(self) -> list[Move]:
        return self.__wrapped__.legal()

    def view(self) -> dict[str, Any]:
        return self.__wrapped__.view(self.seat)

    def log(self, lang: str = "en") -> list[LogLine]:
        return self.__wrapped__.log(self.seat, lang)

    def sample(self, seed: int) -> State:
        """A state to try moves on, in which all that the seat does not know is drawn afresh."""
        return self.__wrapped__.sample(self.seat, seed)


class Bot(Protocol):
    def choose(self, decision: Decision) -> Move | str:
        """One of the legal moves, or its key."""
