"""Deals afresh the things that a seat cannot place, and draws the values that it cannot tell one by one."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal, luck
from zasady.engine.machine import Machine
from zasady.engine.secrets.knowledge import Knowledge, Outset, face_down_things, knowledge_of
from zasady.engine.secrets.paused import Paused
from zasady.engine.secrets.swapping import Swapping, Swaps
from zasady.engine.secrets.tables import THING
from zasady.engine.tables.slots import (
    ANSWER,
    ASK,
    FIRST_THING,
    FORCED,
    JOURNAL,
    KNOWLEDGE,
    LUCK,
    RESULT,
    Frames,
    Slots,
    things_in,
)
from zasady.errors import PlayError
from zasady.wasm import Bits, Word, bits_of, members

_TRIES = 100


def guess(machine: Machine, seat: int, seed: Word, given: dict[int, Any]) -> Machine:
    """A state that asks the same player, and the seat the same question. `given` has values for hidden counters.

    Here a seed is a state of the generator, as `luck.spread` gives.
    """
    engine, slots, frames = machine.engine, machine.slots, machine.frames
    dealer = dealer_of(engine, slots, frames, seat)
    passable: Machine | None = None
    for attempt in range(_TRIES + 2):
        if attempt >= _TRIES:
            if passable:
                return passable
            # As a last resort, the player keeps what they know; and then the hidden values stay as well.
            kept = knowledge_of(slots, machine.player if machine.player >= 0 else seat)
            dealer = Dealer(engine, slots, frames, dealer.known, kept, keeps_values=attempt > _TRIES)
        twin = dealer.deal(slots, luck.spread(seed ^ attempt) if attempt else seed, given if attempt < _TRIES else {})
        twin.over = machine.over
        if machine.over:
            return twin
        if _asks_alike(twin, machine, seat):
            # Only an action is asked when it is the only one.
            if len(twin.slots[ASK]) > 1 or twin.player < 0 or engine.questions[frames[0][0]].is_always_asked:
                return twin
            passable = passable or twin
    twin = passable or machine.clone()
    twin.slots[LUCK], twin.slots[FORCED] = seed, ()
    return twin


def _asks_alike(twin: Machine, machine: Machine, seat: int) -> bool:
    try:
        if not twin.ask_again() or twin.player != machine.player:
            return False
    except PlayError:
        return False
    return twin.player != seat or list(twin.slots[ASK]) == list(machine.slots[ASK])


def redraw(engine: Engine, slots: Slots, seat: int | None, seed: Word) -> Slots:
    """Only the table."""
    return dealer_of(engine, slots, (), seat).deal(slots, seed, {}).slots


def dealer_of(engine: Engine, slots: Slots, frames: Frames, seat: int | None) -> Dealer:
    # Search draws many samples of one state. The knowledge is replaced whenever play goes on.
    known = knowledge_of(slots, seat)
    dealer: Dealer | None = known.dealer
    if dealer is None or dealer.frames is not frames:
        dealer = known.dealer = Dealer(engine, slots, frames, known, None)
    return dealer


@frozen(eq=False)
class _Group:
    """Places that may hold the same things."""

    places: list[int]
    things: list[int]
    later: Bits
    """The things that fit the places of a later group."""
    has_own: bool
    """Some of its things fit no later group, though there is one."""


class Dealer:
    """All that the samples of one state have in common."""

    def __init__(
        self,
        engine: Engine,
        slots: Slots,
        frames: Frames,
        known: Knowledge,
        kept: Knowledge | None,
        *,
        keeps_values: bool = False,
    ) -> None:
        """What the seat of `kept` knows is left as it is."""
        self._engine, self.frames = engine, frames
        layout = engine.layout
        self.known: Knowledge = known.copy()
        self._table = slots
        self._past: Slots = slots[:FIRST_THING]
        self.paused: Paused = Paused(engine, slots, () if kept else frames, known.seat)
        self.is_surveyed = False
        self.replay: Any = None
        """These two are for `sample`."""
        self._unsure: list[int] = [] if keeps_values else sorted(known.unsure & kept.unsure if kept else known.unsure)
        self._jumbled: list[int] = [slot for slot in engine.secrets.jumbled if not layout.sees(known.seat, slot)]
        self._things: list[int] = [it for it in known.loose() if not kept.is_pinned(it)] if kept else known.loose()
        self._everything: Bits = bits_of(self._things)
        self._may_be: list[Bits] = self._as_marked(slots)
        self.swapping: Swapping = Swapping(engine, slots, self._things)
        self._groups: list[_Group] = []
        later: Bits = 0
        narrowest_first = sorted(self._places(slots).items(), key=lambda group: group[0].bit_count())
        for mask, places in reversed(narrowest_first):
            self._groups.append(_Group(places, members(mask), later, bool(later and mask & ~later)))
            later |= mask
        self._groups.reverse()

    def _as_marked(self, slots: Slots) -> list[Bits]:
        """What each thing may be, given what its marks say. A position may have marks that are not true."""
        marks, blank = self._engine.secrets.mark_tables, self._engine.blank
        may_be = self.known.may_be[:] if marks else self.known.may_be
        for mark in marks:
            for thing in self._things if mark.fitting else []:
                if slots[thing + mark.offset] != blank[thing + mark.offset]:
                    value: int | None = slots[thing + mark.offset]
                    if value is not None and value in mark.fitting and mark.fitting[value] >> thing & 1:
                        may_be[thing] &= mark.fitting[value]
        return may_be

    def _places(self, slots: Slots) -> dict[Bits, list[int]]:
        """By what each may be. They are taken in an order that gives nothing away."""
        engine, may_be, everything = self._engine, self._may_be, self._everything
        groups: dict[Bits, list[int]] = {}
        group: list[int] = []
        last: Bits = 0
        for zone in self.swapping.roots:
            things: list[int] = [thing for thing in slots[zone] if everything >> thing & 1]
            if zone in self._jumbled:
                marks = (
                    self._marks(slots, zone, things) if engine.layout.thing_stores or engine.secrets.pointers else {}
                )
                things.sort(key=lambda thing: (may_be[thing] & everything, marks.get(thing, 0), thing))
            for thing in things:
                if may_be[thing] is not last:
                    last = may_be[thing]
                    group = groups.setdefault(last & everything, [])
                group.append(thing)
        return groups

    def _marks(self, slots: Slots, zone: int, things: list[int]) -> dict[int, int]:
        """For each thing, as bits: the counters that it has in use, and those that are known to name it."""
        tables, unsure = self._engine.secrets, self.known.unsure
        marks: dict[int, int] = {}
        for index, slot in enumerate(tables.pointers):
            is_told = tables.stores[slot].shape.item == THING and slot not in unsure
            for thing in sorted(things_in(slots[slot])) if is_told else []:
                marks[thing] = marks.get(thing, 0) ^ 1 << index % 30
        for index, first in enumerate(tables.belongings[things[0]] if things else []):
            within = tables.stores[first].within
            for thing in things if not within or zone in within else []:
                slot = tables.belongings[thing][index]
                if slot in unsure or slots[slot] != self._engine.blank[slot]:
                    marks[thing] = marks.get(thing, 0) ^ 1 << 30 + index % 30
        return marks

    def deal(self, slots: Slots, seed: Word, given: dict[int, Any]) -> Machine:
        """The question that is open must be asked again."""
        engine, fresh = self._engine, slots[:]
        fresh[LUCK], fresh[FORCED] = seed, ()
        fresh[KNOWLEDGE] = fresh[ANSWER] = fresh[RESULT] = fresh[JOURNAL] = None
        swaps = self._swaps(fresh)
        frames = self.swapping.rewrite(slots, fresh, self.frames, swaps)
        for zone in self._jumbled:
            fresh[zone] = tuple(sorted(fresh[zone]))
        for slot in sorted([self.swapping.slot(slot, swaps) for slot in self._unsure]):
            fresh[slot] = given[slot] if slot in given else _any_value(engine, fresh, slot)
        frames = self.paused.redraw(fresh, frames)
        table, start = fresh[:], journal.Start(journal.PAUSED, frames, fresh[LUCK])
        fresh[JOURNAL] = (None, journal.ROOT, table, _Dealt(engine, self, table, swaps), start)
        return Machine(engine, fresh, frames)

    def _swaps(self, fresh: Slots) -> Swaps:
        """Give each place a thing that it may be, the places with the fewest possibilities first."""
        count = len(self.known.may_be)
        swaps, holders = [0] * count, [0] * count
        for group in self._groups:
            options, places, later = [thing for thing in group.things if not holders[thing]], group.places, group.later
            luck.scramble(fresh, options)
            if group.has_own:
                # What fits no later place must be dealt now.
                last_chance = [thing for thing in options if not later >> thing & 1]
                options = (last_chance + [thing for thing in options if later >> thing & 1])[: len(places)]
                luck.scramble(fresh, options)
            for place, thing in zip(places, options, strict=False):
                swaps[place], holders[thing] = thing, place
            for place in places[len(options) :]:
                _make_room(swaps, holders, place, self._may_be, self._everything)
        return swaps

    def public(self) -> Knowledge:
        """What an onlooker knew. Bots never ask; for those who do, the game's own slots keep it for next time."""
        return knowledge_of(self._table if self._table[JOURNAL] is self._past[JOURNAL] else self._past, None)


class _Dealt(Outset):
    """In a sample the seat knows what it knew; the others know what is public, and what they see now."""

    def __init__(self, engine: Engine, dealer: Dealer, table: Slots, swaps: Swaps) -> None:
        self._engine, self._dealer, self._table, self._swaps = engine, dealer, table, swaps

    def knowledge(self, seat: int | None) -> Knowledge:
        engine, dealer, table = self._engine, self._dealer, self._table
        layout, own = engine.layout, engine.secrets.own
        source = dealer.known if seat == dealer.known.seat else dealer.public()
        may_be, face_down = source.may_be[:], face_down_things(engine, table)
        for old, new in enumerate(self._swaps):
            if new:
                may_be[new] = source.may_be[old] if source.may_be[old] >> new & 1 else source.may_be[old] | own[new]
        for thing in layout.things:
            if thing not in face_down and layout.sees(seat, table[thing + layout.place]):
                may_be[thing] = own[thing]
        unsure = {dealer.swapping.slot(it, self._swaps) for it in sorted(source.unsure) if not layout.sees(seat, it)}
        return Knowledge(engine, seat, may_be, face_down, unsure)


def _make_room(swaps: Swaps, holders: list[int], place: int, may_be: list[Bits], loose: Bits) -> None:
    """Find a thing for a place by passing others along. One exists, since the true state is a solution."""
    wanted_by: dict[int, int] = {}
    pending, done = [place], 0
    while done < len(pending):
        asking, done = pending[done], done + 1
        for thing in members(may_be[asking] & loose):
            if thing in wanted_by:
                continue
            wanted_by[thing] = asking
            if holders[thing]:
                pending.append(holders[thing])
                continue
            passed = thing
            while passed:
                taker = holders[passed] = wanted_by[passed]
                swaps[taker], passed = passed, swaps[taker]
            return
    raise AssertionError("knowledge has lost the true state")


def _any_value(engine: Engine, fresh: Slots, slot: int) -> Any:
    shape = engine.secrets.stores[slot].shape
    if shape.is_list:
        return tuple([shape.option(index) for index in sorted([luck.below(fresh, shape.count) for _ in fresh[slot]])])
    index = luck.below(fresh, shape.count + (shape.blank is None and slot in engine.secrets.may_hide_none))
    return shape.option(index) if index < shape.count else None
