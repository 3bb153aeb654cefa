"""Which locals of the waiting routines a seat cannot tell, and a quick way to draw them afresh."""

from __future__ import annotations

from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal, luck
from zasady.engine.secrets.knowledge import knowledge_of
from zasady.engine.secrets.tables import CHOSEN, FACE, GIVEN, ROLLED, THING, WORKED_OUT, Doubt, Formula, Held, Pause
from zasady.engine.tables.slots import JOURNAL, THING_BITS, Frame, Frames, Slots, things_in
from zasady.errors import PlayError
from zasady.model.types import Type
from zasady.wasm import Bits


class Paused:
    def __init__(self, engine: Engine, slots: Slots, frames: Frames, seat: int | None) -> None:
        self._engine, self._seat = engine, seat
        self._pauses: list[Pause] = [engine.secrets.pauses[frame[0]] for frame in frames]
        self._unknown: list[list[Held]] = [[] for _ in frames]
        self.hidden_picks: set[int] = set()
        """The things whose being picked is still a secret from the seat."""
        self.has_values = False
        """More is unknown than which things were openly asked for from a hidden zone."""
        if all(pause.is_plain for pause in self._pauses):
            return
        told = self._told()
        values: Bits = 0
        things: Bits = 0
        for depth in range(len(frames) - 1, -1, -1):
            frame, pause = frames[depth], self._pauses[depth]
            values &= ~told[depth]
            self.has_values |= self._doubts(pause.control, frame, 0, 0)
            for held in pause.held:
                is_pick = held.is_pick
                if is_pick and self._is_hidden_pick(held, slots, frame):
                    self.hidden_picks |= things_in(frame[1 + held.index])
                    self.has_values |= held.secret
                elif is_pick or told[depth] >> held.index & 1 or not self._doubts(held.value, frame, values, things):
                    continue
                else:
                    self.has_values = True
                self._unknown[depth].append(held)
            given_values: Bits = 0
            given_things: Bits = 0
            for index, argument in enumerate(pause.arguments):
                if self._doubts(argument.value, frame, values, things):
                    given_values |= 1 << index
                if self._doubts(argument.things, frame, values, things):
                    given_things |= 1 << index
            values, things = given_values, given_things

    def _told(self) -> list[Bits]:
        """For each frame: the locals that a routine which it waits for has told everybody, as bits."""
        told: list[Bits] = []
        inner: Bits = 0
        for pause in self._pauses:
            own = pause.told
            for index, argument in enumerate(pause.arguments):
                if argument.index >= 0 and inner >> index & 1:
                    own |= 1 << argument.index
            told.append(own)
            inner = own
        return told

    def _doubts(self, doubt: Doubt, frame: Frame, values: Bits, things: Bits) -> bool:
        for holder in doubt.holders:
            if self._seat is None or frame[1 + holder] != self._seat:
                return True
        return doubt.always or bool(doubt.values & values or doubt.things & things)

    def _is_hidden_pick(self, held: Held, slots: Slots, frame: Frame) -> bool:
        values, layout = list(frame[1:]), self._engine.layout
        is_own = self._value(held.player, slots, values) == [self._seat]
        if is_own and held.how == CHOSEN:
            return False
        things = things_in(values[held.index])
        is_open = all(layout.sees(self._seat, slots[thing + layout.place]) for thing in sorted(things))
        if is_open and (is_own or not held.secret):
            return False
        # Once the things have moved or been shown, the table holds the secret.
        entry = slots[JOURNAL]
        while things and entry[1] != journal.ROOT:
            if entry[1] == journal.MOVED or (entry[1] == journal.SHOWN and self._seat in entry[3]):
                if not things.isdisjoint(entry[2]):
                    return False
            elif not things.isdisjoint(_picked(self._engine, entry)):
                return True
            entry = entry[0]
        start: journal.Start | None = entry[4] if things else None
        if start and start.hidden_picks:
            return not things.isdisjoint(start.hidden_picks[layout.players if self._seat is None else self._seat])
        # A sample has no journal to ask. Things that are still on offer have not moved.
        known = knowledge_of(slots, self._seat)
        if not held.secret and all(known.is_pinned(thing) for thing in sorted(things)):
            return False
        if held.shape.is_list:
            values[held.index] = ()
        return not things - things_in(self._options(held, slots, values))

    def redraw(self, fresh: Slots, frames: Frames) -> Frames:
        """These are the frames of the table `fresh`."""
        if not any(self._unknown):
            return frames
        drawn = list(frames)
        outer: list[Any] = []
        for depth in range(len(frames) - 1, -1, -1):
            values = list(frames[depth][1:])
            for held in self._unknown[depth]:
                found: list[Any] = []
                if held.how == GIVEN and outer:
                    found = self._value(self._pauses[depth + 1].arguments[held.index].formula, fresh, outer)
                elif held.how != GIVEN:
                    found = self._draw(held, fresh, values)
                values[held.index] = found[0] if found else _anything(held, fresh, values[held.index])
            drawn[depth], outer = (frames[depth][0], *values), values
        return tuple(drawn)

    def _value(self, formula: Formula | None, slots: Slots, values: list[Any]) -> list[Any]:
        """The value, or nothing: the table has changed since the rules used the formula, so it need not fit."""
        try:
            return [self._engine.value(formula.function, slots, tuple(values))] if formula else []
        except PlayError:
            return []

    def _options(self, held: Held, slots: Slots, values: list[Any]) -> tuple[Any, ...]:
        found = self._value(held.formula, slots, values)
        return tuple(found[0]) if found else ()

    def _draw(self, held: Held, fresh: Slots, values: list[Any]) -> list[Any]:
        if held.how == WORKED_OUT:
            return self._value(held.formula, fresh, values)
        if not held.shape.is_list:
            offered = self._options(held, fresh, values) + (held.shape.blank,) * held.may_decline
            return [offered[luck.below(fresh, len(offered))]] if offered else []
        # The list for each of several picks may depend on the picks before it.
        count, values = len(values[held.index]), values[:]
        options: tuple[Any, ...] = ()
        values[held.index] = ()
        for _ in range(count):
            options = self._options(held, fresh, values)
            if not options:
                return []
            values[held.index] += (options[luck.below(fresh, len(options))],)
        picks = values[held.index]
        return [tuple(sorted(picks, key=lambda pick: options.index(pick))) if held.how == ROLLED else picks]


def _anything(held: Held, fresh: Slots, old: Any) -> Any:
    """Some value of a local's type. A thing stays what was dealt to its place."""
    shape = held.shape
    if shape.item in (THING, FACE) and (held.how != WORKED_OUT or not shape.is_list) and old is not None:
        return old
    if shape.is_list or not shape.count:
        return old if shape.blank is None else shape.blank
    return None if shape.item == THING else shape.option(luck.below(fresh, shape.count))


def _picked(engine: Engine, entry: journal.Entry) -> list[int]:
    """The things that an entry chooses or picks at random."""
    if entry[1] == journal.ROLLED:
        type_: Type = entry[4]
        return [item & THING_BITS for item in entry[3] if type_.base in ("thing", "face")]
    if entry[1] in (journal.CHOSE, journal.ONLY):
        return engine.questions[entry[5]].things_named(entry[3], entry[4])
    return []
