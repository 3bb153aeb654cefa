"""Puts things in one another's places, in a table and in all that names them."""

from __future__ import annotations

from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.secrets.tables import THING, ZONE, Tables
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.slots import FACE_SHIFT, FIRST_THING, THING_BITS, UNDECIDED, Frame, Frames, Items, Slots
from zasady.wasm import NATIVE, freeze

Swaps = list[int]
"""By thing, the one that takes its place; 0 if it takes no part."""


class Swapping:
    """For any exchange among some things of one table."""

    def __init__(self, engine: Engine, slots: Slots, things: list[int]) -> None:
        self._tables: Tables = engine.secrets
        self._layout: Layout = engine.layout
        self._blank: Slots = engine.blank
        self._things, layout = things, engine.layout
        zones = {slots[thing + layout.place] for thing in things}
        roots = {layout.root(slots, zone) for zone in sorted(zones)}
        self.roots: list[int] = sorted(roots)
        """The zones in which the things lie, or their carriers."""
        self._turned: list[int] = [thing for thing in things if slots[thing] != layout.own_look[thing]]
        self._in_use: list[tuple[int, int]] = []
        """Each thing with the number of a zone or counter of its own that is not as it began.

        The others stay, since the value that a counter starts with may tell what its thing is."""
        belongings = self._tables.belongings
        for index, first in enumerate(belongings[FIRST_THING] if things else []):
            place = self._tables.stores[first]
            for thing in things if not place.within or not roots.isdisjoint(place.within) else []:
                slot = belongings[thing][index]
                if slots[slot] != self._blank[slot]:
                    self._in_use.append((thing, index))
                    zones.update([slot] * place.is_zone)
        self._zones: list[int] = sorted(zones | roots)

    def rewrite(self, slots: Slots, fresh: Slots, frames: Frames, swaps: Swaps) -> Frames:
        """Change `fresh`, a copy of `slots`, and give its frames."""
        layout, place, belongings = self._layout, self._layout.place, self._tables.belongings
        for slot in self._tables.chains:
            fresh[slot] = None
        if not self._things:
            return frames
        for old in self._things:
            fresh[swaps[old] + place] = slots[old + place]
        for old in self._turned:
            fresh[old] = layout.own_look[old]
        for old in self._turned:
            fresh[swaps[old]] = self._look(slots[old], swaps[old])
        for old, index in self._in_use:
            fresh[belongings[old][index]] = self._blank[belongings[old][index]]
        for old, index in self._in_use:
            fresh[belongings[swaps[old]][index]] = slots[belongings[old][index]]
        for zone in self._zones:
            moved = self.slot(zone, swaps)
            things: Items = slots[zone]
            fresh[moved] = freeze([swaps[thing] or thing for thing in things])
            for thing in fresh[moved] if moved != zone else ():
                fresh[thing + place] = moved
        for slot in self._tables.pointers:
            fresh[slot] = self._value(self._tables.stores[slot].shape.item, fresh[slot], swaps)
        if not NATIVE:
            fresh[UNDECIDED] = frozenset([swaps[thing] or thing for thing in slots[UNDECIDED]])
        return tuple([self._frame(frame, swaps) for frame in frames])

    def slot(self, slot: int, swaps: Swaps) -> int:
        """Where a zone or counter goes, if a thing has it."""
        carrier = self._layout.carrier_at[slot]
        if carrier is None or not swaps[carrier]:
            return slot
        return slot + (swaps[carrier] - carrier) * self._tables.stores[slot].width

    def _look(self, look: int, thing: int) -> int:
        """How a thing looks in the place of one with this look."""
        looks, own = self._layout.looks, self._layout.own_look[thing]
        if looks.all[look].face_down:
            return look
        return own if looks.whole[look] == look else looks.faces[own][0]

    def _frame(self, frame: Frame, swaps: Swaps) -> Frame:
        for index, item in self._tables.naming_things[frame[0]]:
            frame = (*frame[:index], self._value(item, frame[index], swaps), *frame[index + 1 :])
        return frame

    def _value(self, item: int, value: Any, swaps: Swaps) -> Any:
        if value is None:
            return None
        if isinstance(value, tuple):
            return tuple([self._value(item, each, swaps) for each in value])
        if item == THING:
            return swaps[value] or value
        if item == ZONE:
            return self.slot(value, swaps)
        looks, thing = self._layout.looks, value & THING_BITS
        if not swaps[thing] or looks.all[value >> FACE_SHIFT].face_down:
            return value - thing + (swaps[thing] or thing)
        return looks.faces[self._layout.own_look[swaps[thing]]][0] << FACE_SHIFT | swaps[thing]
