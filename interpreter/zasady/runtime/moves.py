"""Moves: each is made once, when first offered, and shared by all states."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from zasady.model import types as t
from zasady.model.rules import LANGUAGES, Counter, Zone
from zasady.model.types import Type
from zasady.runtime.layout import Layout
from zasady.runtime.lazy import Lazy
from zasady.runtime.lists import Items
from zasady.runtime.names import Names
from zasady.runtime.slots import FACE_SHIFT, THING_BITS, Slots
from zasady.runtime.things import Things

Getter = Callable[[Slots], tuple[Any, ...]]

_MOST_KEPT = 50_000
"""Of one label: a game may offer ever new numbers."""


class Move(str):
    """A move is equal to its key, so `state.apply` takes either. `str(move)` is English text."""

    __slots__ = ("_item", "_label", "_nth", "_text", "_type")
    _label: str
    _type: Type | None
    """Of what it names; `LOOK` for a thing or face."""
    _item: Any
    _nth: int
    """Which of several things with one look, from 1."""
    _text: Callable[[str], str]

    @property
    def key(self) -> str:
        """Short text that is the same in every language."""
        return str.__str__(self)

    def text(self, lang: str = "en") -> str:
        return self._text(lang)

    def __str__(self) -> str:
        return self._text("en")

    def __repr__(self) -> str:
        return f"<Move {self.key}>"

    def __reduce__(self) -> tuple[Any, ...]:
        texts = {lang: self._text(lang) for lang in LANGUAGES}
        return _move, (self.key, self._label, self._type, self._item, self._nth, texts.__getitem__)


def _move(key: str, label: str, type_: Type | None, item: Any, nth: int, text: Callable[[str], str]) -> Move:
    move = Move(key)
    move._label, move._type, move._item, move._nth, move._text = label, type_, item, nth, text
    return move


class Moves:
    def __init__(self, layout: Layout, names: Names, things: Things) -> None:
        self._layout, self._names, self._things = layout, names, things
        self._tables: dict[tuple[str, Type, int], Lazy[int, Move]] = {}
        self._later: Lazy[tuple[str, int], Lazy[int, Move]] = Lazy(lambda key: self.naming(key[0], t.LOOK, key[1]))
        self._bare: Lazy[str, Move] = Lazy(lambda label: self._make(label, None, None))
        self._own_counters: Lazy[int, Getter] = Lazy(lambda thing: self._getter(thing, Counter))
        self._own_zones: Lazy[int, Getter] = Lazy(lambda thing: self._getter(thing, Zone))
        self._carries = any(isinstance(store, Zone) for store in layout.thing_stores)
        self._pointers = [
            slot
            for counter in layout.rules.counters
            if (counter.type.item or counter.type) == t.THING
            for slot in layout.slots[counter]
        ]
        self._closed = [bool(store and store.seen_by != "all") for store in layout.store_at]
        self._in_a_row = {
            slot
            for zone in layout.rules.zones.values()
            if zone.stack and zone.seen_by == "all"
            for slot in layout.slots[zone]
        }

    def _getter(self, thing: int, sort: type) -> Getter:
        """Gives a thing's look twice, and then its counters or its zones; with fewer it would not give a tuple."""
        stores = [store for store in self._layout.thing_stores if isinstance(store, sort)]
        return itemgetter(thing, thing, *(slot for store in stores for slot in self._layout.owned_by(store, thing)))

    def _make(self, label: str, type_: Type | None, item: Any, nth: int = 1) -> Move:
        names = self._names

        def text(lang: str) -> str:
            if type_ is None:
                return names.label(label, lang)
            return names.label(label, lang, names.title(type_, item, lang) + (f" #{nth}" if nth > 1 else ""))

        key = f"{label} {names.key(type_, item)}" if type_ else label
        return _move(f"{key}@{nth}" if nth > 1 else key, label, type_, item, nth, text)

    def bare(self, label: str) -> Move:
        return self._bare[label]

    def naming(self, label: str, type_: Type, nth: int = 1) -> Lazy[int, Move]:
        """The move for each item of a type."""
        if (label, type_, nth) not in self._tables:

            def make(item: int) -> Move:
                if len(table) > _MOST_KEPT:
                    table.clear()
                return self._make(label, type_, item, nth)

            table = self._tables[label, type_, nth] = Lazy(make)
        return self._tables[label, type_, nth]

    def of_several(self, label: str, type_: Type, items: Items) -> Move:
        return self._make(label, t.list_of(type_), items)

    def tell_apart_by_look(self, zone: Zone) -> bool:
        """Whether two things with one look in this zone never differ in anything."""
        layout = self._layout
        stateful = any(store.within in (None, zone, zone.within) for store in layout.thing_stores)
        owned = any(owner is not None for owner in layout.owner)
        return not (stateful or owned or zone.stack or self._pointers)

    def _likeness(self, slots: Slots, thing: int) -> tuple[object, ...]:
        """All that can make a thing differ from another that lies in the same zone."""
        likeness: tuple[object, ...] = self._layout.owner[thing], self._own_counters[thing](slots)
        if self._carries:
            zones = self._own_zones[thing](slots)[2:]
            if any(zones):
                likeness += tuple([zone and tuple([self._likeness(slots, rider) for rider in zone]) for zone in zones])
        return (likeness, self._pointing(slots, thing)) if self._pointers else likeness

    def _pointing(self, slots: Slots, thing: int) -> Items:
        """The counters that name a thing."""
        values = ((slot, slots[slot]) for slot in self._pointers)
        return tuple(slot for slot, value in values if thing == value or (isinstance(value, tuple) and thing in value))

    def alike(self, slots: Slots, label: str, type_: Type, items: Items, *, anywhere: bool = False) -> list[Move]:
        """The move for each thing or face; those that differ in nothing share one. `anywhere` ignores their order."""
        return self._alike(slots, label, self.naming(label, t.LOOK), type_ == t.FACE, items, anywhere)

    def _alike(
        self, slots: Slots, label: str, firsts: Lazy[int, Move], faces: bool, items: Items, anywhere: bool = False
    ) -> list[Move]:
        place, likeness_of = self._layout.place, self._likeness
        in_a_row = () if anywhere else self._in_a_row
        earlier: dict[int, int] = {}
        counts: dict[int, int] = {}
        by_likeness: dict[tuple[object, ...], Move] = {}
        found = []
        for item in items:
            look = item >> FACE_SHIFT if faces else slots[item]
            if look not in earlier:
                earlier[look] = item
                found.append(firsts[look])
                continue
            # Only a look that comes twice is worth comparing. In an open stack, each place is different.
            nth = counts[look] = counts.get(look, 1) + 1
            if nth == 2:
                thing = earlier[look] & THING_BITS
                zone = slots[thing + place]
                by_likeness[look, thing if zone in in_a_row else zone, likeness_of(slots, thing)] = firsts[look]
            thing = item & THING_BITS
            zone = slots[thing + place]
            likeness = look, thing if zone in in_a_row else zone, likeness_of(slots, thing)
            move = by_likeness.get(likeness)
            if move is None:
                move = by_likeness[likeness] = self._later[label, nth][look]
            found.append(move)
        return found

    def offering(self, label: str, type_: Type, branch: int | None) -> Callable[[Slots, Any, Items, int], None]:
        """A function that adds things or faces to a question, and shows the player those that they could not see."""
        firsts, faces, alike = self.naming(label, t.LOOK), type_ == t.FACE, self._alike
        layout, place, closed = self._layout, self._layout.place, self._closed

        def offer(slots: Slots, question: dict[Move, Any], items: Items, seat: int) -> None:
            unseen: Items = ()
            moves = alike(slots, label, firsts, faces, items) if len(items) > 1 else None
            for index, item in enumerate(items):
                move = moves[index] if moves else firsts[item >> FACE_SHIFT if faces else slots[item]]
                if move not in question:
                    question[move] = item if branch is None else (branch, item)
                zone = slots[(item & THING_BITS) + place]
                if closed[zone] and not layout.sees(seat, zone):
                    unseen += (item & THING_BITS,)
            if unseen:
                self._things.show(slots, unseen, (seat,))

        return offer
