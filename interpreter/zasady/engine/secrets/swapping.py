"""Puts things in one another's places, in a table and in all that names them."""

from __future__ import annotations

from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.secrets.origins import names_things
from zasady.engine.tables.slots import FACE_SHIFT, THING_BITS, UNDECIDED, Frames, Slots
from zasady.model import types as t
from zasady.model.rules import Zone
from zasady.model.types import Type

Swaps = dict[int, int]
"""For a thing, the one that takes its place."""


class Swapping:
    """For any exchange among some things of one table."""

    def __init__(self, engine: Engine, slots: Slots, things: list[int]) -> None:
        self._points, self._layout = engine.code.points, engine.layout
        layout = self._layout
        zones = {slots[thing + layout.place] for thing in things}
        roots = {layout.root(slots, zone) for zone in zones}
        self._turned = [thing for thing in things if slots[thing] != layout.own_look[thing]]
        # For each zone or counter that things have, those things whose own it may be in use.
        self._stores = {
            store: [
                thing
                for thing in things
                if store.within in (None, layout.store_at[layout.root(slots, slots[thing + layout.place])])
            ]
            for store in layout.thing_stores
            if store.within is None or any(layout.store_at[root] is store.within for root in roots)
        }
        for store, owners in self._stores.items():
            if isinstance(store, Zone):
                zones.update(zone for thing in owners for zone in layout.owned_by(store, thing) if slots[zone])
        self._zones = zones | roots
        self._pointers = [counter for counter in layout.rules.counters if names_things(counter.type)]
        self._blank = engine.blank

    def rewrite(self, slots: Slots, fresh: Slots, frames: Frames, swaps: Swaps) -> Frames:
        """Change `fresh`, a copy of `slots`, and give its frames."""
        if not swaps:
            return frames
        layout, place = self._layout, self._layout.place
        for old, new in swaps.items():
            fresh[new + place] = slots[old + place]
        for old in self._turned:
            fresh[old] = layout.own_look[old]
        for old in self._turned:
            fresh[swaps[old]] = self._look(slots[old], swaps[old])
        for store, owners in self._stores.items():
            runs = [(layout.owned_by(store, old), layout.owned_by(store, swaps[old])) for old in owners]
            for source, _ in runs:
                fresh[source.start : source.stop] = self._blank[source.start : source.stop]
            for source, target in runs:
                fresh[target.start : target.stop] = slots[source.start : source.stop]
        for zone in self._zones:
            moved, things = self.slot(zone, swaps), slots[zone]
            fresh[moved] = tuple(map(swaps.get, things, things))
            for thing in fresh[moved] if moved != zone else ():
                fresh[thing + place] = moved
        for counter in self._pointers:
            for slot in layout.slots[counter]:
                fresh[slot] = self._value(counter.type, fresh[slot], swaps)
        fresh[UNDECIDED] = frozenset([swaps.get(thing, thing) for thing in slots[UNDECIDED]])
        return tuple([self._frame(frame, swaps) for frame in frames])

    def slot(self, slot: int, swaps: Swaps) -> int:
        """Where a zone or counter goes, if a thing has it."""
        layout = self._layout
        carrier = layout.carrier_at[slot]
        if carrier is None or carrier not in swaps:
            return slot
        store, owners = layout.describe(slot)
        if store.per[0] != t.THING:
            return slot
        return layout.address(store, swaps[carrier], *owners[1:])

    def _look(self, look: int, thing: int) -> int:
        """How a thing looks in the place of one with this look."""
        looks, own = self._layout.looks, self._layout.own_look[thing]
        if looks.all[look].face_down:
            return look
        return own if looks.whole[look] == look else looks.faces[own][0]

    def _frame(self, frame: tuple[Any, ...], swaps: Swaps) -> tuple[Any, ...]:
        pairs = zip(self._points[frame[0]].locals, frame[1:], strict=True)
        return (frame[0], *[self._value(local.type, value, swaps) for local, value in pairs])

    def _value(self, type_: Type, value: Any, swaps: Swaps) -> Any:
        if value is None or not names_things(type_):
            return value
        if type_.item:
            return tuple([self._value(type_.item, item, swaps) for item in value])
        if type_.base == "thing":
            return swaps.get(value, value)
        if type_.base == "zone":
            return self.slot(value, swaps)
        looks, thing = self._layout.looks, value & THING_BITS
        if thing not in swaps or looks.all[value >> FACE_SHIFT].face_down:
            return value - thing + swaps.get(thing, thing)
        return looks.faces[self._layout.own_look[swaps[thing]]][0] << FACE_SHIFT | swaps[thing]
