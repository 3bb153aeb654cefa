"""What one seat knows, worked out from the journal and from who sees each zone.

For each thing on the table it keeps the things that this one may really be, as bits. Seeing a thing pins it to its
own bit; losing track of several gives each the bits of all.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from zasady.engine.kernel import journal
from zasady.engine.kernel.journal import Entry
from zasady.engine.tables.slots import JOURNAL, KNOWLEDGE, Items, Slots
from zasady.wasm import Bits, members

if TYPE_CHECKING:
    from zasady.engine.engine import Engine
    from zasady.engine.tables.layout import Layout


class Knowledge:
    def __init__(
        self, engine: Engine, seat: int | None, may_be: list[Bits], face_down: set[int], unsure: set[int]
    ) -> None:
        self._engine = engine
        self._layout: Layout = engine.layout
        self._own: list[Bits] = engine.secrets.own
        self.seat = seat
        """None for an onlooker."""
        self.may_be = may_be
        self.face_down = face_down
        self.unsure = unsure
        """The slots of hidden counters whose values the seat cannot tell."""
        self.last: Entry | None = None
        """The entry that it learnt from last."""
        self._masks: list[Bits] = []
        """The different masks, and perhaps some of things pinned since. Emptied by any other change."""
        self.dealer: Any = None
        """What `sample` has worked out for the state that this is known of."""

    @classmethod
    def of_everything(cls, engine: Engine, seat: int | None) -> Knowledge:
        """Before set-up, everybody knows where everything is."""
        layout = engine.layout
        unsure = {slot for slot in sorted(engine.secrets.veiled) if not layout.sees(seat, slot)}
        return cls(engine, seat, engine.secrets.own[:], set(), unsure)

    @classmethod
    def at_a_glance(cls, engine: Engine, slots: Slots, seat: int | None) -> Knowledge:
        """What a seat knows of a position whose past nobody saw."""
        layout, known = engine.layout, cls.of_everything(engine, seat)
        known.face_down = face_down_things(engine, slots)
        zones = {thing: slots[thing + layout.place] for thing in layout.things}
        unseen = [thing for thing, zone in zones.items() if thing in known.face_down or not layout.sees(seat, zone)]
        unseen = [thing for thing in unseen if zones[thing] != layout.reserve]
        known.mix(unseen)
        for thing in unseen:
            known.admit(thing, zones[thing])
        known.unsure = {slot for slot in engine.secrets.hidden if not layout.sees(seat, slot)}
        return known

    def copy(self) -> Knowledge:
        return Knowledge(self._engine, self.seat, self.may_be[:], self.face_down.copy(), self.unsure.copy())

    def is_pinned(self, thing: int) -> bool:
        return self.may_be[thing] == self._own[thing]

    def loose(self) -> list[int]:
        """The things that are not pinned."""
        may_be, own = self.may_be, self._own
        return [thing for thing in self._layout.things if may_be[thing] != own[thing]]

    def recognises(self, thing: int) -> bool:
        """The seat can name the thing, if not which copy it is."""
        return not self.may_be[thing] & ~self._layout.twins[thing]

    def learn(self, entry: Entry) -> None:
        tag = entry[1]
        if tag == journal.MOVED:
            self._moved(entry[2], entry[3], entry[4], entry[5])
        elif tag == journal.TURNED:
            self._turned(entry[2], entry[3], entry[4])
        elif tag == journal.SHUFFLED:
            if not self._layout.sees(self.seat, entry[2]):
                self.mix(entry[3])
        elif tag == journal.SHOWN:
            if self.seat in entry[3] or len(entry[3]) == self._layout.players:
                zones: list[tuple[int, Items]] = entry[4]
                for thing, (zone, beside) in zip(entry[2], zones, strict=True):
                    self._see(thing, zone, beside, entry[2])
        elif tag == journal.SET:
            if not self._layout.sees(self.seat, entry[2]):
                self._set(entry[2], entry[3])
        elif tag == journal.TOLD:
            if self.seat in entry[4] or len(entry[4]) == self._layout.players:
                self.unsure.discard(entry[2])
        elif tag == journal.RESET:
            self._reset(entry[2])
        elif tag == journal.SWAPPED:
            self._swapped(entry[2], entry[3])

    def _set(self, slot: int, value: object) -> None:
        if value is None and slot not in self._engine.secrets.may_hide_none:
            self.unsure.discard(slot)
        else:
            self.unsure.add(slot)

    def _reset(self, first_slot: int) -> None:
        tables = self._engine.secrets
        stop = tables.stores[first_slot].stop
        self.unsure = {slot for slot in sorted(self.unsure) if not first_slot <= slot < stop}
        if first_slot in tables.veiled:
            self.unsure.update([slot for slot in range(first_slot, stop) if not self._layout.sees(self.seat, slot)])

    def _swapped(self, one: int, other: int) -> None:
        self._exchange(one, other)
        belongings = self._engine.secrets.belongings
        _exchange_in(self.face_down, one, other)
        for own, others in zip(belongings[one], belongings[other], strict=True):
            _exchange_in(self.unsure, own, others)

    def is_jumbled(self, zone: int) -> bool:
        """The seat sees neither the things in the zone nor which of them is taken."""
        layout = self._layout
        return not layout.sees(self.seat, zone) and not layout.zone_at(zone).stack and zone != layout.reserve

    def _moved(self, things: Items, source: int, target: int, before: Items) -> None:
        is_open = self._layout.sees(self.seat, target)
        unseen = tuple([thing for thing in things if thing in self.face_down]) if is_open else things
        for thing in things if is_open else ():
            if thing not in self.face_down:
                self._see(thing, source, before, things)
        if unseen and self.is_jumbled(source):
            if len(things) < len(before):
                seen = set(things) - set(unseen)
                self.mix([thing for thing in before if thing not in seen])
            elif is_open or self._layout.zone_at(target).stack:
                self.mix(unseen)
        for thing in unseen:
            self.admit(thing, target)

    def _turned(self, thing: int, look: int, zone: int | None) -> None:
        if self._layout.looks.all[look].face_down:
            self.face_down.add(thing)
            return
        self.face_down.discard(thing)
        if zone is not None and self._layout.sees(self.seat, zone):
            self._blur_copies(thing)
            self.may_be[thing] = self._own[thing]

    def admit(self, thing: int, zone: int) -> None:
        """What a zone never holds is not what lies there."""
        barred = self._engine.things.barred_bits[self._layout.zone_at(zone)]
        if barred and thing not in self.face_down and not barred >> thing & 1:
            self.may_be[thing] &= ~barred
            self._masks = []

    def _see(self, thing: int, zone: int, beside: Items, together: Items) -> None:
        if self.is_pinned(thing):
            return
        if self.is_jumbled(zone):
            self.mix([other for other in beside if not self.is_pinned(other)])
            twins = self._layout.twins[thing]
            for other in beside:
                if twins >> other & 1 and self.is_pinned(other) and other not in together:
                    # Nobody can tell this copy from the one known to be there, so it counts as that one.
                    self._exchange(thing, other)
                    break
        self._blur_copies(thing)
        self.may_be[thing] = self._own[thing]

    def _blur_copies(self, thing: int) -> None:
        """A thing that comes into sight counts as the copy of which most was known. That one may then be elsewhere."""
        may_be, own = self.may_be, self._own[thing]
        alike = may_be[thing] & self._layout.twins[thing]
        if alike == own or self._are_known_as_little(alike, thing):
            return
        copies = [it for it in members(alike & ~own) if not self.is_pinned(it)]
        if not copies:
            return
        masks = [mask for mask in self._different_masks() if mask.bit_count() > 1]
        surest = min([thing, *copies], key=lambda copy: sum([mask >> copy & 1 for mask in masks]))
        if surest != thing:
            self._replace({mask: mask | self._own[surest] for mask in masks if mask >> thing & 1})

    def _are_known_as_little(self, copies: Bits, thing: int) -> bool:
        """They may be wherever the thing may, as in a shuffled deck. Dealing it then needs no look at every card."""
        if not self._masks:
            self._masks = self._different_masks()
        return all(mask & copies == copies for mask in self._masks if mask >> thing & 1)

    def _different_masks(self) -> list[Bits]:
        """Of the things that are not pinned. Those that were mixed share one object, which is quicker to compare."""
        found: dict[Bits, None] = {}
        last: Bits = 0
        for mask, own in zip(self.may_be, self._own, strict=True):
            if mask is not own and mask is not last:
                last, found[mask] = mask, None
        return list(found)

    def _replace(self, masks: dict[Bits, Bits]) -> None:
        may_be, self._masks = self.may_be, []
        old: Bits = 0
        new: Bits = 0
        for thing in self._layout.things:
            if may_be[thing] is not self._own[thing]:
                if may_be[thing] is not old:
                    old = may_be[thing]
                    new = masks.get(old, old)
                may_be[thing] = new

    def _exchange(self, one: int, other: int) -> None:
        may_be, both = self.may_be, self._own[one] | self._own[other]
        self._masks = []
        may_be[one], may_be[other] = may_be[other], may_be[one]
        for thing in self._layout.things:
            if may_be[thing] >> one & 1 != may_be[thing] >> other & 1:
                may_be[thing] ^= both

    def mix(self, things: Sequence[int]) -> None:
        if len(things) < 2:
            return
        may_be, self._masks = self.may_be, []
        union: Bits = 0
        pinned: Bits = 0
        last: Bits = 0
        for thing in things:
            if self.is_pinned(thing):
                pinned |= may_be[thing]
            elif may_be[thing] is not last:
                last = may_be[thing]
                union = union | last if union and union != last else last
        if pinned:
            # These are known to be somewhere among the mixed things, and so nowhere else.
            self._replace({mask: mask & ~pinned for mask in self._different_masks() if mask & pinned})
            union |= pinned
        for thing in things:
            may_be[thing] = union


def _exchange_in(among: set[int], one: int, other: int) -> None:
    if (one in among) != (other in among):
        gone = one if one in among else other
        among.remove(gone)
        among.add(one + other - gone)


def face_down_things(engine: Engine, slots: Slots) -> set[int]:
    looks = engine.layout.looks.all
    return {thing for thing in engine.layout.things if looks[slots[thing]].face_down}


class Outset:
    """What the seats know at the root of a journal. This one is for a game before its set-up."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def knowledge(self, seat: int | None) -> Knowledge:
        return Knowledge.of_everything(self._engine, seat)


class Glance(Outset):
    """For a position."""

    def __init__(self, engine: Engine, table: Slots) -> None:
        self._engine, self._table = engine, table

    def knowledge(self, seat: int | None) -> Knowledge:
        return Knowledge.at_a_glance(self._engine, self._table, seat)


class Recollection(Outset):
    """For a save."""

    def __init__(self, known: dict[int | None, Knowledge]) -> None:
        self._known = known

    def knowledge(self, seat: int | None) -> Knowledge:
        return self._known[seat]


def knowledge_of(slots: Slots, seat: int | None) -> Knowledge:
    """Shared with clones, so not to be changed."""
    cache: dict[int | None, Knowledge] = {} if slots[KNOWLEDGE] is None else slots[KNOWLEDGE]
    known = cache.get(seat)
    if known is not None and known.last is slots[JOURNAL]:
        return known
    entries = journal.since(slots[JOURNAL], None if known is None else known.last)
    if known is None:
        outset: Outset = entries[0][3]
        known = outset.knowledge(seat)
    known = known.copy()
    for entry in entries:
        known.learn(entry)
    known.last, cache = slots[JOURNAL], cache.copy()
    cache[seat], slots[KNOWLEDGE] = known, cache
    return known
