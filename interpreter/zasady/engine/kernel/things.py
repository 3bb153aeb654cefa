"""The built-ins that move things, turn them, show them and ask where they are."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from attrs import frozen

from zasady.engine.kernel.budget import charge
from zasady.engine.kernel.faults import Fault, none_used
from zasady.engine.kernel.journal import MOVED, SHOWN, TURNED
from zasady.engine.kernel.lists import different, without
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.lazy import Lazy
from zasady.engine.tables.looks import Looks
from zasady.engine.tables.slots import FACE_SHIFT, FIRST_THING, JOURNAL, THING_BITS, UNDECIDED, Items, Slots
from zasady.model.rules import Counter, Store, Zone
from zasady.wasm import Bits

Mover = Callable[[Slots, int | None, int | None], None]


@frozen(eq=False)
class _Ways:
    """What a zone does with the things that come and go."""

    zone: Zone
    holds: Bits
    barred: frozenset[int]
    carries: bool
    counters: Lazy[int, Items] | None


class Things:
    def __init__(self, layout: Layout, start: Slots, shuffled_lazily: frozenset[Zone]) -> None:
        self._layout, self._start = layout, start
        self._looks: Looks = layout.looks
        self._place: int = layout.place
        zones = layout.rules.zones.values()
        self._carried_zones: Lazy[int, Items] = self._slots_by_thing([zone for zone in zones if zone.carried])
        self._belongings: Lazy[int, Items] = self._slots_by_thing(layout.thing_stores)
        carrying = {zone.within for zone in zones if zone.within}
        self._any_carry: bool = bool(carrying)
        self.barred: dict[Zone, frozenset[int]] = {zone: self._barred(zone) for zone in zones}
        """The things that a zone's `holds` rules out."""
        self.barred_bits: dict[Zone, Bits] = {
            zone: sum(1 << thing for thing in things) for zone, things in self.barred.items()
        }
        self.own_faces: list[Items] = [self.faces_of(thing, look) for thing, look in enumerate(layout.own_look)]
        self._ways: list[_Ways] = [None] * layout.size  # type: ignore[list-item]
        # Most moves only change two tuples. These tables send the others the long way.
        self._tidies: list[bool] = [False] * layout.size
        self._checks: list[frozenset[int]] = [frozenset()] * layout.size
        self._resets: list[Lazy[int, Items] | None] = [None] * layout.size
        for zone in zones:
            ways = _Ways(zone, zone.holds, self.barred[zone], zone in carrying, self._counters_of(zone))
            for slot in layout.slots[zone]:
                self._tidies[slot] = zone.carried or zone.one_face or ways.carries or zone in shuffled_lazily
                self._ways[slot], self._checks[slot], self._resets[slot] = ways, ways.barred, ways.counters
        is_simple = not (any(self._tidies) or any(self._checks) or any(it is not None for it in self._resets))
        self.move: Mover = self._simple_move() if is_simple else self._quick_move()

    @cached_property
    def starts_differ(self) -> bool:
        """Some counter starts at different values for different things."""
        layout = self._layout
        runs = [layout.slots[store] for store in layout.thing_stores if isinstance(store, Counter)]
        return any(len(set(self._start[run.start : run.stop])) > 1 for run in runs)

    def _counters_of(self, zone: Zone) -> Lazy[int, Items] | None:
        """For each thing, the slots of the counters that it has only in this zone."""
        layout = self._layout
        counters = [store for store in layout.thing_stores if store.within is zone and isinstance(store, Counter)]
        return self._slots_by_thing(counters) if counters else None

    def _slots_by_thing(self, stores: Sequence[Store]) -> Lazy[int, Items]:
        layout = self._layout
        return Lazy(
            lambda thing: tuple(slot for store in stores for slot in layout.owned_by(store, thing)),
            range(FIRST_THING, layout.things.stop),
        )

    def _barred(self, zone: Zone) -> frozenset[int]:
        kinds, own_look = self._looks.kinds, self._layout.own_look
        return frozenset(thing for thing in self._layout.things if not kinds[own_look[thing]] & zone.holds)

    def faces_of(self, thing: int, look: int) -> Items:
        return tuple([face << FACE_SHIFT | thing for face in self._looks.faces[look]]) if thing >= FIRST_THING else ()

    def _simple_move(self) -> Mover:
        """For a game in which no zone does anything to the things that come and go."""
        place = self._place

        def move(slots: Slots, thing: int | None, zone: int | None) -> None:
            if thing is not None:
                if zone is None:
                    none_used()
                where = thing + place
                source: int = slots[where]
                before: Items = slots[source]
                moved = (thing,)
                if before[-1] == thing:
                    slots[source] = before[:-1]
                else:
                    index = before.index(thing)
                    slots[source] = before[:index] + before[index + 1 :]
                slots[zone] += moved
                slots[where] = zone
                slots[JOURNAL] = (slots[JOURNAL], MOVED, moved, source, zone, before)

        return move

    def _quick_move(self) -> Mover:
        place, tidies, checks, resets, start = self._place, self._tidies, self._checks, self._resets, self._start
        carrier_at, relocate, root_for = self._layout.carrier_at, self._relocate, self._root_for

        def move(slots: Slots, thing: int | None, zone: int | None) -> None:
            if thing is None:
                return
            if zone is None:
                none_used()
            source: int = slots[thing + place]
            before: Items = slots[source]
            moved = (thing,)
            if tidies[source] or thing in checks[zone]:
                relocate(slots, thing, zone)
            else:
                if carrier_at[zone] is not None:
                    slots[root_for(slots, thing, zone)] += moved
                if before[-1] == thing:
                    slots[source] = before[:-1]
                else:
                    index = before.index(thing)
                    slots[source] = before[:index] + before[index + 1 :]
                slots[zone] += moved
                slots[thing + place] = zone
                counters: Lazy[int, Items] | None = resets[source]
                if counters is not None and counters is not resets[zone]:
                    for slot in counters[thing]:
                        slots[slot] = start[slot]
            slots[JOURNAL] = (slots[JOURNAL], MOVED, moved, source, zone, before)

        return move

    def _relocate(self, slots: Slots, thing: int, zone: int, *, keeps_look: bool = False) -> None:
        """Move a thing with all that this entails, but leave the journal's entry to the caller."""
        layout, moved = self._layout, (thing,)
        source = slots[thing + self._place]
        old_root, new_root = layout.root(slots, source), self._root_for(slots, thing, zone)
        old, target = self._ways[old_root], self._ways[zone]
        if self._ways[source].zone.one_face and not (target.zone.one_face or keeps_look):
            self._turn(slots, thing, self._whole(slots, thing), None)
        if thing in target.barred and not self._looks.kinds[slots[thing]] & target.holds:
            raise Fault(
                "wrong-place",
                f"'{layout.rules.kinds[self._looks.kind[slots[thing]]].id}' is moved to '{target.zone.id}', "
                "whose 'holds' leaves it out.",
            )
        stays = old is self._ways[new_root]
        if old.carries and not stays:
            for rider in self.carried(slots, thing):
                self.move(slots, rider, new_root)
        elif old.carries and old_root != new_root:
            riders = self._all_carried(slots, thing)
            slots[old_root] = without(slots[old_root], riders)
            slots[new_root] += riders
        if not stays and old.counters is not None:
            for slot in old.counters[thing]:
                slots[slot] = self._start[slot]
        slots[source] = without(slots[source], moved)
        if old_root != source:
            slots[old_root] = without(slots[old_root], moved)
        slots[zone] += moved
        if new_root != zone:
            slots[new_root] += moved
        slots[thing + self._place] = zone
        undecided: frozenset[int] = slots[UNDECIDED]
        if thing in undecided:
            slots[UNDECIDED] = undecided - {thing}

    def _root_for(self, slots: Slots, thing: int, zone: int) -> int:
        layout, root = self._layout, zone
        while (carrier := layout.carrier_at[root]) is not None:
            if carrier == thing:
                raise Fault("wrong-place", "A thing cannot be put onto itself, or onto what it carries.")
            root = slots[carrier + self._place]
        target = self._ways[zone].zone
        if target.within and target.within is not layout.store_at[root]:
            message = f"Only things in '{target.within.id}' have a '{target.id}', and this one lies elsewhere."
            raise Fault("wrong-place", message)
        return root

    def _all_carried(self, slots: Slots, thing: int) -> Items:
        found = list(self.carried(slots, thing))
        for rider in found:
            found += self.carried(slots, rider)
        return tuple(found)

    def _outermost(self, slots: Slots, things: Items) -> Items:
        """Each thing once, without those that go along with their carrier."""
        carrier_at, listed = self._layout.carrier_at, set(things)
        return tuple([thing for thing in different(things) if carrier_at[slots[thing + self._place]] not in listed])

    def move_all(self, slots: Slots, things: Items, zone: int | None) -> None:
        if len(things) < 2 or zone is None:
            self.move(slots, things[0] if things else None, zone)
            return
        source = slots[things[0] + self._place]
        is_plain = not self._tidies[source] and (
            self._resets[source] is None or self._resets[source] is self._resets[zone]
        )
        if things == slots[source] and is_plain and self._takes_plainly(zone, things):
            slots[source] = ()
            self._arrive(slots, things, source, zone, things)
        else:
            for thing in self._outermost(slots, things) if self._any_carry else things:
                self.move(slots, thing, zone)

    def deal(self, slots: Slots, count: int, source: int | None, zone: int | None) -> None:
        if source is None:
            none_used()
        before: Items = slots[source]
        if count == 1 and before:
            self.move(slots, before[-1], zone)
            return
        things = before[: -min(count, len(before)) - 1 : -1] if count > 0 else ()
        is_plain = len(things) > 1 and not self._tidies[source] and self._resets[source] is None and source != zone
        if len(things) > 1:
            charge(slots, (5 if is_plain else 500) * len(things))
        if is_plain and zone is not None and self._takes_plainly(zone, things):
            slots[source] = before[: -len(things)]
            self._arrive(slots, things, source, zone, before)
            return
        for _ in things:
            self.move(slots, slots[source][-1] if slots[source] else None, zone)

    def _arrive(self, slots: Slots, things: Items, source: int, zone: int, before: Items) -> None:
        slots[zone] += things
        place = self._place
        for thing in things:
            slots[thing + place] = zone
        slots[JOURNAL] = (slots[JOURNAL], MOVED, things, source, zone, before)

    def _takes_plainly(self, zone: int, things: Items) -> bool:
        return self._layout.carrier_at[zone] is None and self._checks[zone].isdisjoint(things)

    def move_under(self, slots: Slots, things: Items, zone: int | None) -> None:
        if zone is None:
            none_used()
        self.move_all(slots, things, zone)
        charge(slots, 15 * len(slots[zone]))
        moved = set(things)
        slots[zone] = tuple(sorted(slots[zone], key=lambda thing: thing not in moved))

    def move_together(self, slots: Slots, parcels: tuple[tuple[Items, int | None], ...]) -> None:
        # Each entry tells of the zones as they were, so that nobody seems to pass on what they only just received.
        entries: list[tuple[Items, int, int, Items]] = []
        for things, zone in parcels:
            if not things:
                continue
            if zone is None:
                none_used()
            charge(slots, 500 * len(things))
            by_source: dict[int, list[int]] = {}
            for thing in self._outermost(slots, things):
                by_source.setdefault(slots[thing + self._place], []).append(thing)
            entries += [(tuple(moved), source, zone, slots[source]) for source, moved in by_source.items()]
        for entry in entries:
            for thing in entry[0]:
                self._relocate(slots, thing, entry[2])
            slots[JOURNAL] = (slots[JOURNAL], MOVED, *entry)

    def move_face(self, slots: Slots, face: int | None, zone: int | None) -> None:
        if face is not None and zone is not None and self._ways[zone].zone.one_face:
            self._turn(slots, face & THING_BITS, face >> FACE_SHIFT, None)
        self.move(slots, None if face is None else face & THING_BITS, zone)

    def move_disguised(self, slots: Slots, thing: int | None, zone: int | None, kind: int | None) -> None:
        if thing is not None:
            if zone is None or kind is None:
                none_used()
            source = slots[thing + self._place]
            before = slots[source]
            self._turn(slots, thing, self._looks.disguise(kind), None)
            self._relocate(slots, thing, zone, keeps_look=True)
            slots[JOURNAL] = (slots[JOURNAL], MOVED, (thing,), source, zone, before)

    def _whole(self, slots: Slots, thing: int) -> int:
        look: int = slots[thing]
        return self._layout.own_look[thing] if self._looks.all[look].face_down else self._looks.whole[look]

    def _turn(self, slots: Slots, thing: int, look: int, zone: int | None) -> None:
        if slots[thing] != look:
            slots[thing] = look
            slots[JOURNAL] = (slots[JOURNAL], TURNED, thing, look, zone)

    def turn_into(self, slots: Slots, thing: int | None, kind: int | None) -> None:
        if thing is not None:
            if kind is None:
                none_used()
            self._turn(slots, thing, self._looks.disguise(kind), slots[thing + self._place])

    def turn_up(self, slots: Slots, thing: int | None) -> None:
        if thing is not None:
            self._turn(slots, thing, self._whole(slots, thing), slots[thing + self._place])

    def renew(self, slots: Slots, thing: int) -> None:
        """For a spare, which may have been in the game before."""
        self.turn_up(slots, thing)
        charge(slots, 5 * len(self._belongings[thing]))
        for slot in self._belongings[thing]:
            slots[slot] = self._start[slot]

    def turn_to(self, slots: Slots, face: int | None) -> None:
        if face is not None:
            thing = face & THING_BITS
            self._turn(slots, thing, face >> FACE_SHIFT, slots[thing + self._place])

    def show(self, slots: Slots, things: Items, seats: Items) -> None:
        zones: list[tuple[int, Items]] = []
        for thing in things:
            zone = slots[thing + self._place]
            zones.append((zone, slots[zone]))
        if zones:
            slots[JOURNAL] = (slots[JOURNAL], SHOWN, things, seats, zones)

    def all_things(self, slots: Slots) -> Items:
        """By where they lie: the order of their numbers would give away what hidden things are."""
        layout = self._layout
        zones = sorted({layout.root(slots, slots[thing + self._place]) for thing in layout.things})
        return tuple([thing for zone in zones if zone != layout.reserve for thing in slots[zone]])

    def carried(self, slots: Slots, thing: int) -> Items:
        found: Items = ()
        for zone in self._carried_zones[thing]:
            found += slots[zone]
        return found

    def zone_owner(self, slots: Slots, zone: int) -> int | None:
        layout = self._layout
        owner = layout.player_at[zone]
        return layout.player_at[layout.root(slots, zone)] if owner is None else owner

    def owner(self, slots: Slots, thing: int) -> int | None:
        owner = self._layout.owner[thing]
        return self.zone_owner(slots, slots[thing + self._place]) if owner is None else owner

    def space_of(self, slots: Slots, thing: int) -> int | None:
        return self._layout.space_at[self._layout.root(slots, slots[thing + self._place])]

    def one_of_each(self, slots: Slots, things: Items) -> Items:
        kind = self._looks.kind
        firsts: dict[int, int] = {}
        for thing in things:
            firsts.setdefault(kind[slots[thing]], thing)
        return tuple(firsts.values())
