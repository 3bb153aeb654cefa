"""Another state that a seat cannot tell from this one.

Every step depends only on what the seat knows and on the seed, so two states that look alike give the same sample.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from zasady.model import types as t
from zasady.model.rules import Counter, Zone
from zasady.model.types import Type
from zasady.runtime import journal, luck
from zasady.runtime.engine import Engine
from zasady.runtime.knowledge import Knowledge, face_down_things, knowledge_of
from zasady.runtime.looks import bits
from zasady.runtime.slots import FACE_SHIFT, FORCED, JOURNAL, KNOWLEDGE, LUCK, THING_BITS, UNDECIDED, Frames, Slots

Swaps = dict[int, int]
"""For a thing, the one that takes its place."""


def redraw(
    engine: Engine, slots: Slots, frames: Frames, seat: int, seed: int, keep: int | None
) -> tuple[Slots, Frames]:
    """The question that is open must be asked again. What the seat `keep` sees is left as it is."""
    known, public = knowledge_of(slots, seat), knowledge_of(slots, None)
    fresh = slots[:]
    fresh[LUCK], fresh[FORCED], fresh[KNOWLEDGE] = luck.spread(seed), (), None
    kept = None if keep is None else knowledge_of(slots, keep)
    swaps = _deal(fresh, known, _unknown_places(engine, slots, known, kept))
    swapping = _Swapping(engine, slots, swaps)
    swapping.rewrite(fresh)
    _redraw_counters(engine, fresh, sorted(known.unsure & kept.unsure if kept else known.unsure))
    for zone in engine.rules.zones.values():
        if zone.seen_by != "all" and not zone.stack:
            for slot in engine.layout.slots[zone]:
                if not engine.layout.sees(seat, slot):
                    fresh[slot] = tuple(sorted(fresh[slot]))
    table = fresh[:]
    table[JOURNAL] = None
    fresh[JOURNAL] = (None, journal.ROOT, table, _knowing(engine, table, swaps, known, public))
    return fresh, tuple(map(swapping.frame, frames))


def _unknown_places(engine: Engine, slots: Slots, known: Knowledge, kept: Knowledge | None) -> list[int]:
    """The things that the seat cannot pin down, in an order that gives nothing away."""
    layout, may_be = engine.layout, known.may_be
    loose = {thing for thing in layout.things if may_be[thing] != 1 << thing and not (kept and kept.is_pinned(thing))}
    ordered: list[int] = []
    for zone in sorted({layout.root(slots, slots[thing + layout.place]) for thing in loose}):
        things = [thing for thing in slots[zone] if thing in loose]
        is_jumbled = not layout.zone_at(zone).stack and not layout.sees(known.seat, zone)
        ordered += sorted(things, key=may_be.__getitem__) if is_jumbled else things
    return ordered


def _deal(fresh: Slots, known: Knowledge, places: list[int]) -> Swaps:
    """Give each place a thing that it may be, the places with the fewest possibilities first."""
    everything = sum(1 << thing for thing in places)
    groups: dict[int, list[int]] = {}
    for place in places:
        groups.setdefault(known.may_be[place] & everything, []).append(place)
    swaps: Swaps = {}
    free = sorted(places)
    for mask in sorted(groups, key=int.bit_count):
        options = [thing for thing in free if mask >> thing & 1]
        luck.scramble(fresh, options)
        swaps.update(zip(groups[mask], options, strict=False))
        for place in groups[mask][len(options) :]:
            _make_room(swaps, place, lambda other: known.may_be[other] & everything)
        taken = set(swaps.values())
        free = [thing for thing in free if thing not in taken]
    return swaps


def _make_room(swaps: Swaps, place: int, may_be: Callable[[int], int]) -> None:
    """Find a thing for a place by passing others along. One exists, since the true state is a solution."""
    holder = {thing: other for other, thing in swaps.items()}
    wanted_by: dict[int, int] = {}
    pending, seen = [place], 0
    for asking in pending:
        for thing in bits(may_be(asking) & ~seen):
            seen |= 1 << thing
            wanted_by[thing] = asking
            if thing in holder:
                pending.append(holder[thing])
                continue
            passed: int | None = thing
            while passed is not None:
                taker = wanted_by[passed]
                given_up = swaps.get(taker)
                swaps[taker], passed = passed, given_up
            return
    raise AssertionError("knowledge has lost the true state")


class _Swapping:
    def __init__(self, engine: Engine, slots: Slots, swaps: Swaps) -> None:
        self._engine, self._layout, self._slots, self._swaps = engine, engine.layout, slots, swaps

    def rewrite(self, fresh: Slots) -> None:
        layout, slots, swaps = self._layout, self._slots, self._swaps
        looks, place = layout.looks, layout.place
        zones = {slots[thing + place] for thing in swaps}
        roots = {layout.root(slots, zone) for zone in zones}
        for old, new in swaps.items():
            fresh[new + place] = slots[old + place]
            if looks.all[slots[old]].face_down:
                fresh[new] = slots[old]
            else:
                fresh[new] = layout.own_look[new] if looks.all[slots[new]].face_down else looks.whole[slots[new]]
        for store in layout.thing_stores:
            # Such a zone or counter has its first value wherever its thing lies outside `within`.
            if store.within is None or any(layout.store_at[root] is store.within for root in roots):
                for old, new in swaps.items():
                    source, target = layout.owned_by(store, old), layout.owned_by(store, new)
                    fresh[target.start : target.stop] = slots[source.start : source.stop]
                    for zone in source if isinstance(store, Zone) else ():
                        if slots[zone]:
                            zones.add(zone)
        for zone in zones | roots:
            moved = self._value(t.ZONE, zone)
            fresh[moved] = tuple([swaps.get(thing, thing) for thing in slots[zone]])
            for thing in fresh[moved] if moved != zone else ():
                fresh[thing + place] = moved
        for counter in layout.rules.counters:
            if _may_name_things(counter.type):
                for slot in layout.slots[counter]:
                    fresh[slot] = self._value(counter.type, fresh[slot])
        fresh[UNDECIDED] = frozenset(swaps.get(thing, thing) for thing in slots[UNDECIDED])

    def frame(self, frame: tuple[Any, ...]) -> tuple[Any, ...]:
        locals_ = self._engine.code.points[frame[0]].locals
        return (frame[0], *(self._value(local.type, value) for local, value in zip(locals_, frame[1:], strict=True)))

    def _value(self, type_: Type, value: Any) -> Any:
        layout, swaps = self._layout, self._swaps
        if value is None or not _may_name_things(type_):
            return value
        if type_.item:
            return tuple(self._value(type_.item, item) for item in value)
        if type_ == t.THING:
            return swaps.get(value, value)
        if type_ == t.ZONE:
            carrier = layout.carrier_at[value]
            if carrier is None or carrier not in swaps:
                return value
            store, owners = layout.describe(value)
            return layout.address(store, swaps[carrier], *owners[1:])
        look, thing = layout.looks.all[value >> FACE_SHIFT], value & THING_BITS
        if thing not in swaps or look.face_down:
            return value - thing + swaps.get(thing, thing)
        faces = layout.looks.faces[layout.own_look[swaps[thing]]]
        return faces[0] << FACE_SHIFT | swaps[thing]


def _may_name_things(type_: Type) -> bool:
    return (type_.item or type_).base in ("thing", "face", "zone")


def _redraw_counters(engine: Engine, fresh: Slots, unsure: list[int]) -> None:
    for slot in unsure:
        counter = engine.layout.store_at[slot]
        assert isinstance(counter, Counter)
        item = counter.type.item or counter.type
        if item == t.FLAG:
            options: Any = (False, True)
        elif counter.least is not None and counter.most is not None:
            options = range(counter.least, counter.most + 1)
        else:
            options = engine.layout.members(item)
        if counter.type.is_list:
            fresh[slot] = tuple(sorted(options[luck.below(fresh, len(options))] for _ in fresh[slot]))
        elif fresh[slot] is not None:
            fresh[slot] = options[luck.below(fresh, len(options))]


def _knowing(
    engine: Engine, table: Slots, swaps: Swaps, known: Knowledge, public: Knowledge
) -> Callable[[int | None], Knowledge]:
    """In the sample the seat knows what it knew; the others know what is public, and what they see now."""

    def knowing(seat: int | None) -> Knowledge:
        layout, source = engine.layout, known if seat == known.seat else public
        may_be, face_down = source.may_be[:], face_down_things(engine, table)
        for old, new in swaps.items():
            may_be[new] = source.may_be[old] | 1 << new
        for thing in layout.things:
            if thing not in face_down and layout.sees(seat, table[thing + layout.place]):
                may_be[thing] = 1 << thing
        return Knowledge(engine, seat, may_be, face_down, [it for it in source.unsure if not layout.sees(seat, it)])

    return knowing
