"""What has happened, as typed events. They hold every secret: the caller decides what a seat may learn of them.

Zones and counters are given by their addresses, which `Layout.describe` explains.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal
from zasady.engine.queries.question import Named, named_by
from zasady.engine.state import State, machine_of
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import CHANCE, JOURNAL
from zasady.model import rules
from zasady.model.code import Ask
from zasady.model.types import Type


@frozen
class Event:
    """As it stands, one that no caller needs to tell apart, such as a shuffle."""


@frozen
class Moved(Event):
    things: tuple[int, ...]
    source: int
    target: int


@frozen
class Changed(Event):
    target: int
    new: Any
    old: Any


@frozen
class Chose(Event):
    seat: int
    move: Move
    ask: Ask
    named: Named | None


@frozen
class Forced(Event):
    """The only answer to a question, which nobody was asked for."""

    seat: int
    named: Named | None


@frozen
class Rolled(Event):
    seat: int
    faces: tuple[Any, ...]
    type: Type
    secret: bool


@frozen
class Shown(Event):
    """Things, or a counter's value."""

    seats: tuple[int, ...]


@frozen
class Began(Event):
    """A phase, or one more pass through it."""

    phase: rules.Phase
    seat: int


@frozen
class Turned(Event):
    thing: int
    zone: int | None
    """None if it is about to move."""


@frozen
class Announced(Event):
    event: rules.Event
    values: tuple[Any, ...]
    """The seat that announces it, and then what it names."""

    @property
    def seat(self) -> int:
        return int(self.values[0])


@frozen
class Eliminated(Event):
    seat: int


def events(state: State, since: State | None = None) -> list[Event]:
    """Oldest first. `since` is an earlier state that this one was cloned from."""
    return list(latest(state, since))[::-1]


def latest(state: State, since: State | None = None) -> Iterator[Event]:
    """Newest first, and worked out only as far as they are read."""
    machine, known = machine_of(state), since and machine_of(since).slots[JOURNAL]
    entry = machine.slots[JOURNAL]
    while entry is not known and entry[1] != journal.ROOT:
        yield _event(machine.engine, entry)
        entry = entry[0]


def _event(engine: Engine, entry: journal.Entry) -> Event:
    match entry[1:]:
        case (journal.MOVED, things, source, target, *_):
            return Moved(things, source, target)
        case (journal.SET, counter, new, old, *_):
            return Changed(counter, new, old)
        case (journal.CHOSE, seat, move, meaning, point, *_) if seat != CHANCE:
            ask = engine.code.points[point].statement
            assert isinstance(ask, Ask)
            return Chose(seat, move, ask, named_by(ask, meaning))
        case (journal.ONLY, seat, _, meaning, point, *_):
            ask = engine.code.points[point].statement
            assert isinstance(ask, Ask)
            return Forced(seat, named_by(ask, meaning))
        case (journal.ROLLED, seat, faces, type_, secret, *_):
            return Rolled(seat, faces, type_, secret)
        case (journal.SHOWN, _, seats, *_) | (journal.TOLD, _, _, seats, *_):
            return Shown(seats)
        case (journal.BEGAN, number, seat, *_):
            return Began([*engine.rules.phases.values()][number], seat)
        case (journal.TURNED, thing, _, zone, *_):
            return Turned(thing, zone)
        case (journal.ANNOUNCED, number, values, *_):
            return Announced(engine.rules.events[number], values)
        case (journal.ELIMINATED, seat):
            return Eliminated(seat)
    return Event()
