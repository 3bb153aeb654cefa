"""Offers things and faces as moves. Those that differ in nothing share one move."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from operator import itemgetter
from typing import Any

from zasady.engine.kernel.things import Things
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.lazy import Lazy
from zasady.engine.tables.moves import Move, Moves, Naming
from zasady.engine.tables.slots import CHANCE, FACE_SHIFT, FIRST_THING, THING_BITS, Items, Slots
from zasady.model import types as t
from zasady.model.rules import Counter, Zone
from zasady.model.types import Type
from zasady.wasm import NATIVE

Getter = Callable[[Slots], tuple[Any, ...]]


class Offers:
    def __init__(self, layout: Layout, moves: Moves, things: Things) -> None:
        self.layout, self.moves, self.things = layout, moves, things
        zones, counters = layout.rules.zones.values(), layout.rules.counters
        pointing = [counter for counter in counters if (counter.type.item or counter.type) == t.THING]
        self._pointers: list[int] = [slot for counter in pointing for slot in layout.slots[counter]]
        self._rows: set[int] = {
            slot for zone in zones if zone.stack and zone.seen_by != "nobody" for slot in layout.slots[zone]
        }
        self.hidden: Lazy[int, frozenset[int]] = Lazy(self._hidden_from, range(layout.players))
        self._own_slots: Lazy[int, Items] = Lazy(
            lambda thing: (*self._owned(thing, Counter), *self._owned(thing, Zone)),
            range(FIRST_THING, layout.things.stop),
        )
        """A thing's traits are its look, its place (or its look again, if it is carried), and these."""
        self._traits: Lazy[int, Getter] = Lazy(lambda it: itemgetter(it, it + layout.place, *self._own_slots[it]))
        self._rider_traits: Lazy[int, Getter] = Lazy(lambda it: itemgetter(it, it, *self._own_slots[it]))
        self._unladen: tuple[Items, ...] = ((),) * (len(self._owned(FIRST_THING, Zone)) if layout.things else 0)
        self._first_zone: int = 2 + (len(self._owned(FIRST_THING, Counter)) if layout.things else 0)
        self._is_simple: bool = not (self._unladen or self._pointers or self._rows)
        self._has_secrets: Lazy[int, bool] = Lazy(self._find_secrets, range(layout.size))
        """For a zone's slot: things there have a zone or counter, or may be named by one, that not everybody sees."""

    def _find_secrets(self, slot: int) -> bool:
        layout, zone = self.layout, self.layout.store_at[slot]
        if not isinstance(zone, Zone):
            return False
        stores = [*layout.thing_stores, *[layout.store_at[pointer] for pointer in self._pointers]]
        return any(it and it.seen_by != "all" and it.within in (None, zone, zone.within) for it in stores)

    @cached_property
    def _may_keep_secrets(self) -> bool:
        zones = self.layout.rules.zones.values()
        firsts = [slot for zone in zones for slot in self.layout.slots[zone][:1]]
        return self.things.starts_differ or any(self._has_secrets[slot] for slot in firsts)

    def _may_differ_unseen(self, slots: Slots, thing: int) -> bool:
        """If such things shared a move only when they are alike, the moves would tell whether they are."""
        layout = self.layout
        if self._has_secrets[slots[thing + layout.place]]:
            return True
        return layout.looks.all[slots[thing]].face_down and self.things.starts_differ

    def _hidden_from(self, seat: int) -> frozenset[int]:
        layout = self.layout
        closed = [zone for zone in layout.rules.zones.values() if zone.seen_by != "all" and seat != CHANCE]
        return frozenset(slot for zone in closed for slot in layout.slots[zone] if not layout.sees(seat, slot))

    def _owned(self, thing: int, sort: type) -> list[int]:
        stores = [store for store in self.layout.thing_stores if isinstance(store, sort)]
        return [slot for store in stores for slot in self.layout.owned_by(store, thing)]

    def _read_traits(self, slots: Slots, thing: int, second: int) -> tuple[Any, ...]:
        """What Python reads more quickly with `itemgetter`."""
        own = self._own_slots[thing]
        return (slots[thing], slots[second], *[slots[it] for it in own]) if own else (slots[thing], slots[second])

    def tell_apart_by_look(self, zone: Zone) -> bool:
        """Whether two things with one look in this zone never differ in anything."""
        layout = self.layout
        stateful = any(store.within in (None, zone, zone.within) for store in layout.thing_stores)
        owned = any(owner is not None for owner in layout.owner)
        return not (stateful or owned or zone.stack or self._pointers)

    def likeness(self, slots: Slots, thing: int, is_carried: bool = False) -> tuple[object, ...]:
        """All that can make a thing differ from another: also what it carries, and the counters that name it."""
        if NATIVE:
            traits = self._read_traits(slots, thing, thing if is_carried else thing + self.layout.place)
        else:
            traits = (self._rider_traits if is_carried else self._traits)[thing](slots)
        if self._rows and not is_carried and traits[1] in self._rows:
            return (thing,)
        zones = traits[self._first_zone :]
        if zones != self._unladen:
            traits = traits[: self._first_zone]
            for zone in zones:
                traits += (None,)
                for rider in zone:
                    traits += (self.likeness(slots, rider, True),)
        for slot in self._pointers:
            value = slots[slot]
            traits += (thing in value if isinstance(value, tuple) else thing == value,)
        return self.layout.owner[thing], traits

    def offering(self, label: str, type_: Type, branch: int | None, *, may_be_hidden: bool = True) -> Offering:
        return Offering(self, label, type_ == t.FACE, branch, may_be_hidden)

    def unlike(self, slots: Slots, twins: list[int], seat: int) -> list[int]:
        """Of things or faces with one look: the places in the list of the first of each likeness."""
        owner = self.layout.owner
        seen: set[object] = set()
        found: list[int] = []
        for place, item in enumerate(twins):
            thing = item & THING_BITS
            if not NATIVE and self._is_simple:
                likeness: tuple[object, ...] = (owner[thing], self._traits[thing](slots))
            else:
                likeness = self.likeness(slots, thing)
            if likeness not in seen or (
                self._may_keep_secrets and seat != CHANCE and self._may_differ_unseen(slots, thing)
            ):
                seen.add(likeness)
                found.append(place)
        return found


class Offering:
    """Adds things or faces to a question, and shows the player those that they could not see."""

    def __init__(self, offers: Offers, label: str, are_faces: bool, branch: int | None, may_be_hidden: bool) -> None:
        self._offers, self._label, self._are_faces = offers, label, are_faces
        self._branch, self._may_be_hidden = branch, may_be_hidden
        self._firsts: Naming = offers.moves.naming(label, t.LOOK)
        self._made = offers.moves.made(label)

    def add(self, slots: Slots, question: dict[Move, Any], items: Items, seat: int) -> None:
        size, are_faces, branch = len(question), self._are_faces, self._branch
        for item in items:
            look = item >> FACE_SHIFT if are_faces else slots[item]
            move = self._firsts.number(look) if NATIVE else self._made[look] or self._firsts[look]
            question[move] = item if branch is None else (branch, item)
        if len(question) - size < len(items):
            self._add_twins(slots, question, items, seat)
        if self._may_be_hidden and (hidden := self._offers.hidden[seat]):
            place = self._offers.layout.place
            for item in items:
                if slots[(item & THING_BITS) + place] in hidden:
                    things = [each & THING_BITS for each in items]
                    self._offers.things.show(
                        slots, tuple([it for it in things if slots[it + place] in hidden]), (seat,)
                    )
                    break

    def _add_twins(self, slots: Slots, question: dict[Move, Any], items: Items, seat: int) -> None:
        """Of things with one look, offer the first of each likeness, under its number among them."""
        offers, are_faces, branch = self._offers, self._are_faces, self._branch
        by_look: dict[int, list[int]] = {}
        for item in items:
            by_look.setdefault(item >> FACE_SHIFT if are_faces else slots[item], []).append(item)
        for look, twins in by_look.items():
            if len(twins) > 1:
                for place in offers.unlike(slots, twins, seat):
                    nth = place + 1
                    move = self._firsts.number(look, nth) if NATIVE else offers.moves.numbered[self._label, nth][look]
                    question[move] = twins[place] if branch is None else (branch, twins[place])
