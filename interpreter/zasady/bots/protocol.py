"""What a bot is, and what it is told."""

from __future__ import annotations

from typing import Any, Protocol

from zasady import LogLine, Move, State


class Decision:
    """A decision as the seat that makes it may know it."""

    __slots__ = ("_state", "players", "seat")

    def __init__(self, state: State) -> None:
        self._state = state
        self.seat = state.player
        self.players = state.players

    def legal(self) -> list[Move]:
        return self._state.legal()

    def view(self) -> dict[str, Any]:
        return self._state.view(self.seat)

    def log(self, lang: str = "en") -> list[LogLine]:
        return self._state.log(self.seat, lang)

    def sample(self, seed: int) -> State:
        """A state to try moves on, in which all that the seat does not know is drawn afresh."""
        return self._state.sample(self.seat, seed)


class Bot(Protocol):
    def choose(self, decision: Decision) -> Move | str:
        """One of the legal moves, or its key."""
