"""Taking a move back, when the other humans have to agree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

_MOST_TRIES = 3
"""Between two moves, so that nobody can hold the table up by asking."""


class Consent:
    """Lasts until a human plays on."""

    def __init__(self) -> None:
        self.asker: int | None = None
        self._awaited: list[int] = []
        self._refused: dict[int, int] = {}
        """Who said no to each asker."""
        self._tries = Counter[int]()

    def may_ask(self, seat: int) -> bool:
        return self.asker is None and self._tries[seat] < _MOST_TRIES

    def ask(self, seat: int, humans: Sequence[int]) -> None:
        self.asker, self._awaited = seat, [it for it in humans if it != seat]
        self._tries[seat] += 1
        self._refused.pop(seat, None)

    @property
    def is_given(self) -> bool:
        return self.asker is not None and not self._awaited

    def may_answer(self, seat: int, agrees: bool) -> bool:
        """The asker can only withdraw."""
        return seat in self._awaited or (seat == self.asker and not agrees)

    def answer(self, seat: int, agrees: bool) -> None:
        assert self.asker is not None
        if agrees:
            self._awaited.remove(seat)
            return
        if seat != self.asker:
            self._refused[self.asker] = seat
        self.asker, self._awaited = None, []

    def seen_by(self, seat: int | None) -> dict[str, Any] | None:
        if seat in self._awaited:
            # Not who else has yet to answer: the page would change under this player's finger.
            return {"asker": self.asker}
        if self.asker is not None:
            return {"asker": self.asker, "awaited": list(self._awaited)}
        return {"refused_by": self._refused[seat]} if seat in self._refused else None
