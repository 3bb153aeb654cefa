"""Asks a zone's own `accepts` whether it takes the things that a position puts there."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from zasady.engine.arrangement import Arrangement
from zasady.errors import PlayError

_MOST_TRIES = 2_000
_MOST_REORDERED = 200


class Judge:
    """For one zone of a table that is all set."""

    def __init__(self, table: Arrangement, zone: int, things: Sequence[int]) -> None:
        self._table, self._things, self.takes = table, things, partial(table.accepts, zone)

    def could_take(self, thing: int, look: int) -> bool:
        """As the first to come, or as the last."""
        others = [other for other in self._things if other != thing]
        return self.takes(thing, look, ()) or bool(others and self.takes(thing, look, others))

    def might_be(self, thing: int, look: int) -> bool:
        """For a thing that was not named: it is not one that lacks a field which the zone asks about."""
        try:
            return self.could_take(thing, look)
        except PlayError as error:
            if error.findings[0].code != "missing-field":
                raise
            return False

    def refused(self) -> list[int]:
        """Empty if they can come in some order; otherwise those that the best order leaves over."""
        there: list[int] = []
        left_over: list[int] = []
        for thing in self._things:
            (there if self.takes(thing, self._table.look(thing), there) else left_over).append(thing)
        return self._reordered(left_over) if 1 < len(self._things) <= _MOST_REORDERED else left_over

    def _reordered(self, best: list[int]) -> list[int]:
        look, tries = self._table.look, 0
        orders: list[tuple[list[int], list[int], int]] = [([], list(self._things), 0)]
        while orders and best and tries < _MOST_TRIES:
            there, left, index = orders.pop()
            if index == len(left):
                continue
            orders.append((there, left, index + 1))
            thing = left[index]
            if any(look(other) == look(thing) for other in left[:index]):
                continue
            tries += 1
            if self.takes(thing, look(thing), there):
                rest = [*left[:index], *left[index + 1 :]]
                orders.append(([*there, thing], rest, 0))
                best = min(best, rest, key=len)
        return best
