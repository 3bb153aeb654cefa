"""The question that is being asked, and what each of its moves names."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from zasady.engine.state import State, machine_of
from zasady.engine.tables.moves import Move, parts_of
from zasady.engine.tables.slots import ASK, FACE_SHIFT, THING_BITS, thing_meant
from zasady.model import types as t
from zasady.model.code import Ask
from zasady.model.rules import Words
from zasady.model.types import Type


@frozen
class Named:
    """What a move names. A move's own parts tell only how a thing looks; this tells which thing it is."""

    type: Type
    value: Any

    @property
    def thing(self) -> int | None:
        return self.value & THING_BITS if self.type.base in ("thing", "face") else None

    @property
    def look(self) -> int | None:
        """Of a face."""
        return self.value >> FACE_SHIFT if self.type.base == "face" else None


@frozen
class Question:
    ask: Ask
    """The step that asks."""
    phase: str | None
    """The phase in whose own steps or actions it stands; None in a verb, a trigger or a card's effect."""
    named: dict[Move, Named | None]
    """The legal moves, in order."""
    picks: list[Named]
    """In a series of picks: those made so far, also without asking."""
    least: int
    """In a series of picks: the fewest that will do, if the paused step keeps that number; otherwise 0."""
    heading: Words | None
    """The name of the verb that asks."""

    @property
    def labels(self) -> list[str]:
        return [offer.label for offer in self.ask.offers]

    @property
    def is_action(self) -> bool:
        """The moves are a phase's actions, and not a choice within one."""
        return self.ask.always


def question_of(state: State) -> Question:
    """Of a state in which a seat decides."""
    machine = machine_of(state)
    number, *values = machine.frames[0]
    point = machine.engine.code.points[number]
    ask, picks, least = point.statement, [], 0
    assert isinstance(ask, Ask)
    if ask.picks:
        picks = [Named(ask.picks.type.item or t.NUMBER, it) for it in values[point.locals.index(ask.picks)]]
        least = {it.name: n for it, n in zip(point.locals, values, strict=True) if it.type == t.NUMBER}.get("least", 0)
    named = {move: named_by(ask, meaning) for move, meaning in machine.slots[ASK].items()}
    return Question(
        ask, point.routine.phase, named, picks, least, machine.engine.program.showing.headings.get(point.routine)
    )


def named_by(ask: Ask, meaning: Any) -> Named | None:
    branch, item, *_ = meaning if ask.branch else (0, meaning)
    source = ask.offers[branch].source
    return Named(source.type.item, item) if source and source.type.item and item is not None else None


def all_named(state: State, move: Move) -> list[Named]:
    """Each item of a legal move."""
    machine = machine_of(state)
    ask, meaning = machine.engine.code.points[machine.frames[0][0]].statement, machine.slots[ASK][move]
    assert isinstance(ask, Ask)
    branch, *items = meaning if ask.branch else (0, meaning)
    pairs = zip(ask.offers[branch].parts, items, strict=True)
    return [
        Named(it.source.type.item, item) for it, item in pairs if it.source and it.source.type.item and item is not None
    ]


def space_under(state: State, named: Named) -> int | None:
    """Where on the board it lies, if it is a thing."""
    machine = machine_of(state)
    return None if named.thing is None else machine.engine.things.space_of(machine.slots, named.thing)


def space_named(state: State, move: Move) -> int | None:
    """Where on the board the thing lies that a legal move names."""
    if parts_of(move).type != t.LOOK:
        return None
    machine = machine_of(state)
    return machine.engine.things.space_of(machine.slots, thing_meant(machine.slots[ASK][move]))
