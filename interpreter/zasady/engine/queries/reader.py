"""The log of a game that goes on."""

from __future__ import annotations

from zasady.engine.queries.log import Logger, LogLine
from zasady.engine.state import State, machine_of


class Reader:
    """As `State.log`, but only what is new since the last call is put into words."""

    def __init__(self, state: State, seat: int | None, lang: str) -> None:
        self._logger = Logger(machine_of(state).engine, seat, lang, secrets=False)

    def lines(self, state: State) -> list[LogLine]:
        """Of the state that it last read, or a later one. The list is the same each time."""
        return self._logger.lines(machine_of(state).slots)
