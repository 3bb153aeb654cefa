"""Asks a zone's own `accepts` whether it takes the things that a position puts there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from zasady.engine.engine import Engine
from zasady.engine.tables.slots import FACE_SHIFT, Slots
from zasady.errors import PlayError

_MOST_TRIES = 2_000
_MOST_REORDERED = 200


@contextmanager
def judging(engine: Engine, slots: Slots, zone: int, things: Sequence[int]) -> Iterator[Judge]:
    """For one zone of a table that is all set. The judge empties and refills it, and this puts it back."""
    kept = {slot: slots[slot] for slot in (zone, engine.layout.root(slots, zone))}
    try:
        yield Judge(engine, slots, zone, things)
    finally:
        for slot, value in kept.items():
            slots[slot] = value


class Judge:
    def __init__(self, engine: Engine, slots: Slots, zone: int, things: Sequence[int]) -> None:
        layout = engine.layout
        self._engine, self._slots, self._zone, self._things = engine, slots, zone, things
        self._formula = engine.program.accepts[layout.zone_at(zone)]
        self._root, self._you = layout.root(slots, zone), engine.things.zone_owner(slots, zone)
        inside = set(things)
        self._around = tuple(it for it in slots[self._root] if it not in inside) if self._root != zone else ()

    def takes(self, thing: int, look: int, there: Sequence[int]) -> bool:
        """Whether the thing is accepted when the zone holds just those that are `there`."""
        slots, layout = self._slots, self._engine.layout
        slots[self._zone] = tuple(there)
        slots[self._root] = (*self._around, *there)
        you = self._you if self._you is not None else layout.owner[thing] or 0
        shown, slots[thing] = slots[thing], look
        try:
            return bool(self._engine.work_out(self._formula, slots, you, self._zone, look << FACE_SHIFT | thing))
        finally:
            slots[thing] = shown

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
            (there if self.takes(thing, self._slots[thing], there) else left_over).append(thing)
        return self._reordered(left_over) if 1 < len(self._things) <= _MOST_REORDERED else left_over

    def _reordered(self, best: list[int]) -> list[int]:
        slots, tries = self._slots, 0
        orders: list[tuple[list[int], list[int], int]] = [([], list(self._things), 0)]
        while orders and best and tries < _MOST_TRIES:
            there, left, index = orders.pop()
            if index == len(left):
                continue
            orders.append((there, left, index + 1))
            thing = left[index]
            if any(slots[other] == slots[thing] for other in left[:index]):
                continue
            tries += 1
            if self.takes(thing, slots[thing], there):
                rest = [*left[:index], *left[index + 1 :]]
                orders.append(([*there, thing], rest, 0))
                best = min(best, rest, key=len)
        return best
