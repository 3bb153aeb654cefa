"""All that a seat sees happen in one stride, as a list that can be compared with another's."""

from __future__ import annotations

from typing import Any

from zasady.engine.kernel import journal
from zasady.engine.kernel.journal import Entry
from zasady.engine.machine import Machine
from zasady.engine.secrets.knowledge import Knowledge, knowledge_of
from zasady.engine.secrets.past import Stride
from zasady.engine.secrets.tables import FACE, PLAIN, THING, ZONE, Place, Tables
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.moves import Move, label_of
from zasady.engine.tables.slots import ASK, CHANCE, FACE_SHIFT, THING_BITS, Frame, Items, Slots, thing_meant
from zasady.model.types import Type


def move_seen(asking: Machine, table: Slots, seat: int, player: int, move: Move, meaning: Any, frame: Frame) -> Any:
    """The move; or only its label, if it names what the seat does not see; or None for a secret one."""
    question, layout = asking.engine.questions[frame[0]], asking.engine.layout
    if player == seat:
        return move
    if question.is_secret:
        return None
    if bases := question.several(meaning):
        return _items_seen(layout, table, seat, move, meaning, bases)
    about = frame[1 + question.about] if question.about >= 0 else None
    thing = thing_meant(meaning) if question.named(move, meaning) == "look" else about
    return move if thing is None or layout.sees(seat, table[thing + layout.place]) else (label_of(move),)


def _items_seen(layout: Layout, table: Slots, seat: int, move: Move, meaning: Any, bases: tuple[str, ...]) -> Any:
    """Of a move that names several items: the move, or else its label and those that the seat sees."""
    seen: list[Any] = [label_of(move)]
    for place, base in enumerate(bases):
        item: int = meaning[place + 1]
        if base != "look":
            seen.append(item)
        elif layout.sees(seat, table[(item & THING_BITS) + layout.place]):
            seen.append((item >> FACE_SHIFT, table[item & THING_BITS]))
    return move if len(seen) > len(bases) else tuple(seen)


def can_be_forced(entry: Entry) -> bool:
    return bool(entry[1] == journal.ROLLED) and _rolled(entry) in ("number", "kind")


def _rolled(entry: Entry) -> str:
    type_: Type = entry[4]
    return type_.base


class Sights:
    def __init__(self, stride: Stride, seat: int, *, with_table: bool) -> None:
        self._seat, self.with_table = seat, with_table
        self._after: Machine = stride.after
        self._layout: Layout = stride.after.engine.layout
        self._tables: Tables = stride.after.engine.secrets
        self._table: Slots = stride.before.slots[:]
        """The looks and places of things at the entry being read."""
        self.items: list[Any] = []
        self.things: dict[int, int] = {}
        """By its place among the items: each thing that was seen. The item tells all but which copy it is."""
        self.dice: set[int] = set()
        """The items that are the faces of a roll that can be forced."""
        self.ends: list[int] = []
        """For each entry: how many items there are up to its end."""
        self._looks_before: dict[int, int] = {}
        for entry in stride.entries:
            self._read(entry)
            self.ends.append(len(self.items))
        slots = stride.after.slots
        self.items.append((stride.after.player, list(slots[ASK]) if stride.after.player == seat else None))
        self.items.append([slots[slot] for slot in self._tables.quiet[seat]])
        if with_table:
            self._table = slots
            self._survey(knowledge_of(slots, seat))

    def _read(self, entry: Entry) -> None:
        tag, layout, seat, items = entry[1], self._layout, self._seat, self.items
        if tag == journal.SET:
            place: Place = self._tables.stores[entry[2]]
            if entry[3] != entry[4] and not place.is_quiet and layout.sees(seat, entry[2]):
                self._store(entry[2])
                self._value(place.shape.item, entry[3])
        elif tag in (journal.CHOSE, journal.ONLY):
            if entry[2] != CHANCE:
                items.append(
                    (entry[2], move_seen(self._after, self._table, seat, entry[2], entry[3], entry[4], entry[6]))
                )
        elif tag == journal.MOVED:
            self._moved(entry[2], entry[3], entry[4])
        elif tag == journal.TURNED:
            if entry[4] is None:
                self._looks_before.setdefault(entry[2], self._table[entry[2]])
            self._table[entry[2]] = entry[3]
            if entry[4] is not None and layout.sees(seat, entry[4]):
                self._thing(entry[2], entry[3])
        elif tag == journal.SHUFFLED:
            self._store(entry[2])
            for thing in entry[3] if layout.sees(seat, entry[2]) else ():
                self._thing(thing, self._table[thing])
        elif tag == journal.SHOWN:
            for thing in entry[2] if seat in entry[3] else ():
                self._thing(thing, self._table[thing])
        elif tag == journal.TOLD:
            if seat in entry[4]:
                self._store(entry[2])
                self._value(self._tables.stores[entry[2]].shape.item, entry[3])
        elif tag == journal.ROLLED:
            items.append((tag, entry[2]))
            if entry[2] == seat or not entry[5]:
                self.dice.update([len(items)] * can_be_forced(entry))
                base = _rolled(entry)
                self._value(
                    THING if base == "thing" else FACE if base == "face" else ZONE if base == "zone" else PLAIN,
                    entry[3],
                )
        elif tag == journal.ANNOUNCED:
            for index, item in self._tables.blanks[entry[2]]:
                self._value(item, entry[3][index])
            items.append((tag, entry[2]))
        elif tag not in (journal.RESET, journal.SWAPPED):
            items.append(entry[1:])

    def _moved(self, things: Items, source: int, target: int) -> None:
        layout, table = self._layout, self._table
        for thing in things:
            before = self._looks_before.pop(thing, table[thing])
            if layout.sees(self._seat, source):
                self._thing(thing, before)
            if layout.sees(self._seat, target):
                self._thing(thing, table[thing])
            table[thing + layout.place] = target
        self._store(source)
        self._store(target)
        self.items.append(len(things))

    def _thing(self, thing: int, look: int) -> None:
        is_face_down = self._layout.looks.all[look].face_down
        if not is_face_down:
            self.things[len(self.items)] = thing
        self.items.append((look, 0 if is_face_down else self._tables.first_copy[thing]))

    def _store(self, slot: int) -> None:
        place: Place = self._tables.stores[slot]
        carrier = self._layout.carrier_at[slot]
        self.items.append(place.start + (slot - place.start) % place.width if place.width else slot)
        if carrier is not None:
            self._value(FACE, self._table[carrier] << FACE_SHIFT | carrier)

    def _value(self, item: int, value: Any) -> None:
        if item == PLAIN or value is None:
            self.items.append(value)
        elif isinstance(value, tuple):
            for each in value:
                self._value(item, each)
            self.items.append(len(value))
        elif item == ZONE:
            self._store(value)
        elif self._layout.sees(self._seat, self._table[(value & THING_BITS) + self._layout.place]):
            self.items.append(value >> FACE_SHIFT if item == FACE else self._table[value])

    def _survey(self, known: Knowledge) -> None:
        """What the seat's view would show."""
        layout, slots = self._layout, self._table
        for slot in self._tables.shared:
            self._look_at(slot, known)
        for zone in sorted({slots[thing + layout.place] for thing in layout.things}):
            if layout.carrier_at[zone] is None:
                self._look_at(zone, known)

    def _look_at(self, slot: int, known: Knowledge) -> None:
        place: Place = self._tables.stores[slot]
        value, layout = self._table[slot], self._layout
        if not place.is_zone:
            if slot not in known.unsure:
                self._value(place.shape.item, value)
            self.items.append((slot in known.unsure, len(value) if place.shape.is_list else 0))
            return
        is_seen = layout.sees(self._seat, slot)
        things = [it for it in value if self._table[it + layout.place] == slot and (is_seen or known.recognises(it))]
        if not is_seen and not layout.zone_at(slot).stack:
            things.sort(key=lambda thing: self._tables.first_copy[thing])
        self.items.append((len(value), len(things)))
        for mark in self._tables.mark_tables if not is_seen else []:
            blank = self._after.engine.blank
            if layout.zone_at(slot).stack:
                self.items.append([self._table[it + mark.offset] for it in value])
            else:
                self.items.append(len([it for it in value if self._table[it + mark.offset] != blank[it + mark.offset]]))
        for thing in things:
            self.items.append((self._table[thing], self._tables.first_copy[thing] if known.recognises(thing) else 0))
            for own in self._tables.belongings[thing]:
                if own in known.unsure or self._table[own] != self._after.engine.blank[own]:
                    self._look_at(own, known)
                self.items.append(None)
