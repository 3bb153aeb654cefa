"""Offers things and faces as moves. Those that differ in nothing share one move."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from zasady.engine.kernel.things import Things
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.lazy import Lazy
from zasady.engine.tables.moves import Move, Moves
from zasady.engine.tables.slots import CHANCE, FACE_SHIFT, FIRST_THING, THING_BITS, Items, Slots
from zasady.model import types as t
from zasady.model.rules import Counter, Zone
from zasady.model.types import Type

Getter = Callable[[Slots], tuple[Any, ...]]
Offer = Callable[[Slots, dict[Move, Any], Items, int], None]


class Offers:
    def __init__(self, layout: Layout, moves: Moves, things: Things) -> None:
        self._layout, self._moves, self._things = layout, moves, things
        zones, counters = layout.rules.zones.values(), layout.rules.counters
        pointing = [counter for counter in counters if (counter.type.item or counter.type) == t.THING]
        self._pointers = [slot for counter in pointing for slot in layout.slots[counter]]
        self._rows = {slot for zone in zones if zone.stack and zone.seen_by != "nobody" for slot in layout.slots[zone]}
        self._hidden: Lazy[int, frozenset[int]] = Lazy(self._hidden_from)
        self._traits: Lazy[int, Getter] = Lazy(lambda thing: self._getter(thing, thing + layout.place))
        self._rider_traits: Lazy[int, Getter] = Lazy(lambda thing: self._getter(thing, thing))
        self._unladen = ((),) * (len(self._owned(FIRST_THING, Zone)) if layout.things else 0)
        self._first_zone = 2 + (len(self._owned(FIRST_THING, Counter)) if layout.things else 0)
        self._is_simple = not (self._unladen or self._pointers or self._rows)
        self._has_secrets: Lazy[int, bool] = Lazy(self._find_secrets)
        """For a zone's slot: things there have a zone or counter, or may be named by one, that not everybody sees."""

    def _find_secrets(self, slot: int) -> bool:
        layout, zone = self._layout, self._layout.zone_at(slot)
        stores = [*layout.thing_stores, *[layout.store_at[pointer] for pointer in self._pointers]]
        return any(it and it.seen_by != "all" and it.within in (None, zone, zone.within) for it in stores)

    def _may_differ_unseen(self, slots: Slots, thing: int) -> bool:
        """If such things shared a move only when they are alike, the moves would tell whether they are."""
        layout = self._layout
        if self._has_secrets[slots[thing + layout.place]]:
            return True
        return layout.looks.all[slots[thing]].face_down and self._things.starts_differ

    def _hidden_from(self, seat: int) -> frozenset[int]:
        layout = self._layout
        closed = [zone for zone in layout.rules.zones.values() if zone.seen_by != "all" and seat != CHANCE]
        return frozenset(slot for zone in closed for slot in layout.slots[zone] if not layout.sees(seat, slot))

    def _owned(self, thing: int, sort: type) -> list[int]:
        stores = [store for store in self._layout.thing_stores if isinstance(store, sort)]
        return [slot for store in stores for slot in self._layout.owned_by(store, thing)]

    def _getter(self, thing: int, second: int) -> Getter:
        """Reads a thing's look, one more slot, its counters and then its zones."""
        return itemgetter(thing, second, *(self._owned(thing, Counter) + self._owned(thing, Zone)))

    def tell_apart_by_look(self, zone: Zone) -> bool:
        """Whether two things with one look in this zone never differ in anything."""
        layout = self._layout
        stateful = any(store.within in (None, zone, zone.within) for store in layout.thing_stores)
        owned = any(owner is not None for owner in layout.owner)
        return not (stateful or owned or zone.stack or self._pointers)

    def likeness(self, slots: Slots, thing: int, is_carried: bool = False) -> tuple[object, ...]:
        """All that can make a thing differ from another: also what it carries, and the counters that name it."""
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
        return self._layout.owner[thing], traits

    def offering(self, label: str, type_: Type, branch: int | None, *, may_be_hidden: bool = True) -> Offer:
        """A function that adds things or faces to a question, and shows the player those that they could not see."""
        firsts, are_faces, place = self._moves.naming(label, t.LOOK), type_ == t.FACE, self._layout.place
        made, hidden_from, show = self._moves.made(label), self._hidden, self._things.show

        def offer(slots: Slots, question: dict[Move, Any], items: Items, seat: int) -> None:
            size = len(question)
            for item in items:
                look = item >> FACE_SHIFT if are_faces else slots[item]
                question[made[look] or firsts[look]] = item if branch is None else (branch, item)
            if len(question) - size < len(items):
                self._offer_twins(slots, question, items, label, are_faces, branch, seat)
            if may_be_hidden and (hidden := hidden_from[seat]):
                for item in items:
                    if slots[(item & THING_BITS) + place] in hidden:
                        things = [each & THING_BITS for each in items]
                        show(slots, tuple([it for it in things if slots[it + place] in hidden]), (seat,))
                        break

        return offer

    def _offer_twins(
        self,
        slots: Slots,
        question: dict[Move, Any],
        items: Items,
        label: str,
        are_faces: bool,
        branch: int | None,
        seat: int,
    ) -> None:
        """Of things with one look, offer the first of each likeness, under its number among them."""
        by_look: dict[int, list[int]] = {}
        for item in items:
            by_look.setdefault(item >> FACE_SHIFT if are_faces else slots[item], []).append(item)
        owner, traits, numbered = self._layout.owner, self._traits, self._moves.numbered
        for look, twins in by_look.items():
            seen, nth = set(), 0
            for item in twins if len(twins) > 1 else ():
                thing, nth = item & THING_BITS, nth + 1
                likeness = (owner[thing], traits[thing](slots)) if self._is_simple else self.likeness(slots, thing)
                if likeness not in seen or (seat != CHANCE and self._may_differ_unseen(slots, thing)):
                    seen.add(likeness)
                    question[numbered[label, nth][look]] = item if branch is None else (branch, item)
