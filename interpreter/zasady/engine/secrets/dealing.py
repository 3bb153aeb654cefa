"""Deals afresh the things that a seat cannot place, and draws the values that it cannot tell one by one."""

from __future__ import annotations

import functools
from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal, luck
from zasady.engine.machine import Machine
from zasady.engine.secrets.knowledge import Knowledge, face_down_things, knowledge_of
from zasady.engine.secrets.paused import Paused
from zasady.engine.secrets.swapping import Swapping, Swaps
from zasady.engine.secrets.tables import THING, Place
from zasady.engine.tables.looks import bits
from zasady.engine.tables.slots import ANSWER, ASK, FORCED, JOURNAL, KNOWLEDGE, LUCK, RESULT, Frames, Slots, things_in
from zasady.errors import PlayError

_TRIES = 100


def guess(machine: Machine, seat: int, seed: int, given: dict[int, Any]) -> Machine:
    """A state that asks the same player, and the seat the same question. `given` has values for hidden counters."""
    engine, slots, frames = machine.engine, machine.slots, machine.frames
    dealer, passable = dealer_of(engine, slots, frames, seat), None
    for attempt in range(_TRIES + 2):
        if attempt >= _TRIES:
            if passable:
                return passable
            # As a last resort, the player keeps what they know; and then the hidden values stay as well.
            kept = knowledge_of(slots, machine.player if machine.player >= 0 else seat)
            dealer = Dealer(engine, slots, frames, dealer.known, kept, keeps_values=attempt > _TRIES)
        twin = Machine(engine, *dealer.deal(slots, seed + (attempt << 64), given if attempt < _TRIES else {}))
        twin.over = machine.over
        if machine.over:
            return twin
        if _asks_alike(twin, machine, seat):
            # Only an action is asked when it is the only one.
            if len(twin.slots[ASK]) > 1 or twin.player < 0 or engine.secrets.question(frames[0][0]).is_always_asked:
                return twin
            passable = passable or twin
    twin = passable or machine.clone()
    twin.slots[LUCK], twin.slots[FORCED] = luck.spread(seed), ()
    return twin


def _asks_alike(twin: Machine, machine: Machine, seat: int) -> bool:
    try:
        if not twin.ask_again() or twin.player != machine.player:
            return False
    except PlayError:
        return False
    return twin.player != seat or list(twin.slots[ASK]) == list(machine.slots[ASK])


def redraw(engine: Engine, slots: Slots, seat: int | None, seed: int) -> Slots:
    """Only the table."""
    return dealer_of(engine, slots, (), seat).deal(slots, seed, {})[0]


def dealer_of(engine: Engine, slots: Slots, frames: Frames, seat: int | None) -> Dealer:
    # Search draws many samples of one state. The knowledge is replaced whenever play goes on.
    known = knowledge_of(slots, seat)
    if not isinstance(known.dealer, Dealer) or known.dealer.frames is not frames:
        known.dealer = Dealer(engine, slots, frames, known, None)
    return known.dealer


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
        self._engine, self.frames, layout = engine, frames, engine.layout
        self.known, self._public = known.copy(), knowledge_of(slots, None)
        self.paused = Paused(engine, slots, () if kept else frames, known.seat)
        self.is_surveyed = False
        self.replay: object = None
        """These two are for `sample`."""
        self._unsure = [] if keeps_values else sorted(known.unsure & kept.unsure if kept else known.unsure)
        self._jumbled = [slot for slot in engine.secrets.jumbled if not layout.sees(known.seat, slot)]
        loose = known.loose() & kept.loose() if kept else known.loose()
        self._things = sorted(loose)
        self._everything = everything = sum([1 << thing for thing in loose])
        # Places are taken in an order that gives nothing away.
        zones = {slots[thing + layout.place] for thing in loose}
        groups: dict[int, list[int]] = {}
        for zone in sorted({layout.root(slots, zone) for zone in zones}):
            places = [(known.may_be[thing] & everything, 0, thing) for thing in slots[zone] if thing in loose]
            if zone in self._jumbled:
                if layout.thing_stores or engine.secrets.pointers:
                    marks = self._marks(slots, zone, [thing for _, _, thing in places])
                    places = [(mask, marks.get(thing, 0), thing) for mask, _, thing in places] if marks else places
                places.sort()
            for mask, _, thing in places:
                groups.setdefault(mask, []).append(thing)
        self._groups = sorted(groups.items(), key=lambda group: group[0].bit_count())
        self._swapping = Swapping(engine, slots, self._things)

    def _marks(self, slots: Slots, zone: int, things: list[int]) -> dict[int, int]:
        """For each thing, as bits: the counters that it has in use, and those that are known to name it."""
        tables, unsure, marks = self._engine.secrets, self.known.unsure, dict[int, int]()
        for index, slot in enumerate(tables.pointers):
            is_told = tables.stores[slot].shape.item == THING and slot not in unsure
            for thing in sorted(things_in(slots[slot])) if is_told else ():
                marks[thing] = marks.get(thing, 0) ^ 1 << index % 30
        for index, first in enumerate(tables.belongings[things[0]] if things else ()):
            place: Place = tables.stores[first]
            for thing in things if not place.within or zone in place.within else ():
                slot = tables.belongings[thing][index]
                if slot in unsure or slots[slot] != self._engine.blank[slot]:
                    marks[thing] = marks.get(thing, 0) ^ 1 << 30 + index % 30
        return marks

    def deal(self, slots: Slots, seed: int, given: dict[int, Any]) -> tuple[Slots, Frames]:
        """The question that is open must be asked again."""
        engine, fresh = self._engine, slots[:]
        fresh[LUCK], fresh[FORCED] = luck.spread(seed), ()
        fresh[KNOWLEDGE] = fresh[ANSWER] = fresh[RESULT] = fresh[JOURNAL] = None
        swaps = self._swaps(fresh)
        frames = self._swapping.rewrite(slots, fresh, self.frames, swaps)
        for zone in self._jumbled:
            fresh[zone] = tuple(sorted(fresh[zone]))
        for slot in sorted([self._swapping.slot(slot, swaps) for slot in self._unsure]):
            fresh[slot] = given[slot] if slot in given else _any_value(engine, fresh, slot)
        frames = self.paused.redraw(fresh, frames)
        table, start = fresh[:], journal.Start(journal.PAUSED, frames, fresh[LUCK])
        fresh[JOURNAL] = (None, journal.ROOT, table, functools.partial(self._knowing, table, swaps), start)
        return fresh, frames

    def _swaps(self, fresh: Slots) -> Swaps:
        """Give each place a thing that it may be, the places with the fewest possibilities first."""
        swaps: Swaps = {}
        free = self._things
        for index, (mask, places) in enumerate(self._groups, 1):
            later = 0
            for other, _ in self._groups[index:]:
                later |= other
            options = [thing for thing in free if mask >> thing & 1]
            luck.scramble(fresh, options)
            if later and mask & ~later:
                # What fits no later place must be dealt now.
                options = sorted(options, key=lambda thing: later >> thing & 1)[: len(places)]
                luck.scramble(fresh, options)
            swaps.update(zip(places, options, strict=False))
            for place in places[len(options) :]:
                _make_room(swaps, place, self.known.may_be, self._everything)
            if later:
                taken = set(swaps.values())
                free = [thing for thing in free if thing not in taken]
        return swaps

    def _knowing(self, table: Slots, swaps: Swaps, seat: int | None) -> Knowledge:
        """In the sample the seat knows what it knew; the others know what is public, and what they see now."""
        engine, layout = self._engine, self._engine.layout
        source = self.known if seat == self.known.seat else self._public
        may_be, face_down = source.may_be[:], face_down_things(engine, table)
        for old, new in swaps.items():
            may_be[new] = source.may_be[old] | 1 << new
        for thing in layout.things:
            if thing not in face_down and layout.sees(seat, table[thing + layout.place]):
                may_be[thing] = 1 << thing
        unsure = [self._swapping.slot(slot, swaps) for slot in source.unsure if not layout.sees(seat, slot)]
        return Knowledge(engine, seat, may_be, face_down, unsure)


def _make_room(swaps: Swaps, place: int, may_be: list[int], loose: int) -> None:
    """Find a thing for a place by passing others along. One exists, since the true state is a solution."""
    holder = {thing: other for other, thing in swaps.items()}
    wanted_by: dict[int, int] = {}
    pending, seen = [place], 0
    for asking in pending:
        for thing in bits(may_be[asking] & loose & ~seen):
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


def _any_value(engine: Engine, fresh: Slots, slot: int) -> Any:
    shape = engine.secrets.stores[slot].shape
    options, count = shape.options, len(shape.options)
    if shape.is_list:
        return tuple([options[index] for index in sorted([luck.below(fresh, count) for _ in fresh[slot]])])
    index = luck.below(fresh, count + (shape.blank is None and slot in engine.secrets.may_hide_none))
    return options[index] if index < count else None
