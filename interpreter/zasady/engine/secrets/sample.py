"""Another state that a seat cannot tell from this one.

Every step depends only on what the seat knows and on the seed, so two states that look alike give the same sample.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal, luck
from zasady.engine.machine import Machine
from zasady.engine.secrets.knowledge import Knowledge, face_down_things, knowledge_of
from zasady.engine.secrets.paused import Paused
from zasady.engine.secrets.secrecy import secrecy_of
from zasady.engine.secrets.swapping import Swapping, Swaps
from zasady.engine.tables.looks import bits
from zasady.engine.tables.slots import ANSWER, ASK, FORCED, JOURNAL, KNOWLEDGE, LUCK, RESULT, Frames, Slots
from zasady.model import types as t
from zasady.model.code import Ask
from zasady.model.rules import Counter

_TRIES = 100


def sample(machine: Machine, seat: int, seed: int) -> Machine:
    passable = None
    for attempt in range(_TRIES + 1):
        # A draw must ask the same player. As a last resort, they keep what they know.
        keep = machine.player if attempt == _TRIES and machine.player >= 0 else None
        if keep is not None and passable:
            break
        drawn = redraw(machine.engine, machine.slots, machine.frames, seat, seed + (attempt << 64), keep)
        twin = Machine(machine.engine, *drawn)
        twin.over = machine.over
        if machine.over or (twin.ask_again() and twin.player == machine.player):
            if machine.over or _would_be_asked(twin):
                return twin
            passable = passable or twin
    return passable or machine.clone()


def _would_be_asked(machine: Machine) -> bool:
    """Only an action is asked when it is the only one."""
    ask = machine.engine.code.points[machine.frames[0][0]].statement
    assert isinstance(ask, Ask)
    is_bare_action = ask.always and not any(offer.declines for offer in ask.offers)
    return len(machine.slots[ASK]) > 1 or is_bare_action or machine.player < 0


def redraw(
    engine: Engine, slots: Slots, frames: Frames, seat: int, seed: int, keep: int | None
) -> tuple[Slots, Frames]:
    """The question that is open must be asked again. What the seat `keep` sees is left as it is."""
    known = knowledge_of(slots, seat)
    if keep is not None:
        return _Dealer(engine, slots, frames, known, knowledge_of(slots, keep)).deal(slots, seed)
    # Search draws many samples of one state. The knowledge is replaced whenever play goes on.
    if not isinstance(known.dealer, _Dealer) or known.dealer.frames is not frames:
        known.dealer = _Dealer(engine, slots, frames, known, None)
    return known.dealer.deal(slots, seed)


class _Dealer:
    """All that the samples of one state have in common."""

    def __init__(self, engine: Engine, slots: Slots, frames: Frames, known: Knowledge, kept: Knowledge | None) -> None:
        self._engine, self.frames, layout = engine, frames, engine.layout
        self._known, self._public = known.copy(), knowledge_of(slots, None)
        self._unsure = known.unsure & kept.unsure if kept else known.unsure
        self._jumbled = [
            slot
            for zone in engine.rules.zones.values()
            if zone.seen_by != "all" and not zone.stack
            for slot in layout.slots[zone]
            if not layout.sees(known.seat, slot)
        ]
        loose = known.loose() & kept.loose() if kept else known.loose()
        self._things = sorted(loose)
        self._everything = everything = sum([1 << thing for thing in loose])
        # Places are taken in an order that gives nothing away.
        zones = {slots[thing + layout.place] for thing in loose}
        groups: dict[int, list[int]] = {}
        for zone in sorted({layout.root(slots, zone) for zone in zones}):
            places = [(known.may_be[thing] & everything, thing) for thing in slots[zone] if thing in loose]
            for mask, thing in sorted(places) if zone in self._jumbled else places:
                groups.setdefault(mask, []).append(thing)
        self._groups = sorted(groups.items(), key=lambda group: group[0].bit_count())
        self._swapping = Swapping(engine, slots, self._things)
        self._paused = None if kept else Paused(engine, slots, frames, known.seat)

    def deal(self, slots: Slots, seed: int) -> tuple[Slots, Frames]:
        engine, fresh = self._engine, slots[:]
        fresh[LUCK], fresh[FORCED] = luck.spread(seed), ()
        fresh[KNOWLEDGE] = fresh[ANSWER] = fresh[RESULT] = fresh[JOURNAL] = None
        for slot in engine.layout.changes.values():
            fresh[slot] = None
        swaps = self._swaps(fresh)
        frames = self._swapping.rewrite(slots, fresh, self.frames, swaps)
        for zone in self._jumbled:
            fresh[zone] = tuple(sorted(fresh[zone]))
        unsure = [self._swapping.slot(slot, swaps) for slot in self._unsure]
        _redraw_counters(engine, fresh, sorted(unsure))
        if self._paused:
            frames = self._paused.redraw(fresh, frames)
        table = fresh[:]
        fresh[JOURNAL] = (None, journal.ROOT, table, functools.partial(self._knowing, table, swaps))
        return fresh, frames

    def _swaps(self, fresh: Slots) -> Swaps:
        """Give each place a thing that it may be, the places with the fewest possibilities first."""
        swaps: Swaps = {}
        free = self._things
        for index, (mask, places) in enumerate(self._groups, 1):
            later = functools.reduce(operator.or_, [other for other, _ in self._groups[index:]], 0)
            options = [thing for thing in free if mask >> thing & 1]
            luck.scramble(fresh, options)
            if later and mask & ~later:
                # What fits no later place must be dealt now.
                options = sorted(options, key=lambda thing: later >> thing & 1)[: len(places)]
                luck.scramble(fresh, options)
            swaps.update(zip(places, options, strict=False))
            for place in places[len(options) :]:
                _make_room(swaps, place, lambda other: self._known.may_be[other] & self._everything)
            if later:
                taken = set(swaps.values())
                free = [thing for thing in free if thing not in taken]
        return swaps

    def _knowing(self, table: Slots, swaps: Swaps, seat: int | None) -> Knowledge:
        """In the sample the seat knows what it knew; the others know what is public, and what they see now."""
        engine, layout = self._engine, self._engine.layout
        source = self._known if seat == self._known.seat else self._public
        may_be, face_down = source.may_be[:], face_down_things(engine, table)
        for old, new in swaps.items():
            may_be[new] = source.may_be[old] | 1 << new
        for thing in layout.things:
            if thing not in face_down and layout.sees(seat, table[thing + layout.place]):
                may_be[thing] = 1 << thing
        unsure = [self._swapping.slot(slot, swaps) for slot in source.unsure if not layout.sees(seat, slot)]
        return Knowledge(engine, seat, may_be, face_down, unsure)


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


def _redraw_counters(engine: Engine, fresh: Slots, unsure: list[int]) -> None:
    for slot in unsure:
        counter = engine.layout.store_at[slot]
        assert isinstance(counter, Counter)
        item = counter.type.item or counter.type
        if item == t.FLAG:
            options: Sequence[object] = (False, True)
        elif counter.least is not None and counter.most is not None:
            options = range(counter.least, counter.most + 1)
        else:
            options = engine.layout.members(item)
        if counter.type.is_list:
            fresh[slot] = tuple(
                [options[index] for index in sorted(luck.below(fresh, len(options)) for _ in fresh[slot])]
            )
            continue
        if item.may_be_none and counter in secrecy_of(engine.program).may_hide_none:
            options = (*options, None)
        fresh[slot] = options[luck.below(fresh, len(options))]
