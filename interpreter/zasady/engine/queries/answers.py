"""The choices and rolls that a paused routine still holds under their names."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from attrs import frozen

from zasady.engine.engine import Point
from zasady.model import code


@frozen
class Answer:
    local: code.Local
    index: int
    """Of its value, in the paused frame."""
    step: code.Ask | code.Roll
    player_index: int | None
    """Of the seat that chose or rolled, if the frame keeps it."""


_FOUND: WeakKeyDictionary[code.Program, dict[Point, list[Answer]]] = WeakKeyDictionary()


def answers_at(program: code.Program, point: Point) -> list[Answer]:
    found = _FOUND.setdefault(program, {})
    if point not in found:
        places = {local: index for index, local in enumerate(point.locals, 1)}
        found[point] = [
            Answer(
                local, places[local], step, places.get(step.player.local) if isinstance(step.player, code.Var) else None
            )
            for local, step in _made_in(point.routine).items()
            if local in places and step is not point.statement
        ]
    return found[point]


def _made_in(routine: code.Routine) -> dict[code.Local, code.Ask | code.Roll]:
    """Without those that a step assigns, as these may then hold anything."""
    made: dict[code.Local, code.Ask | code.Roll] = {}
    steps = list(code.steps(routine.body))
    for step in steps:
        if isinstance(step, code.Ask):
            made[step.picks or step.answer] = step
        elif isinstance(step, code.Roll):
            made[step.into] = step
        elif isinstance(step, code.Let):
            value = step.value.source if isinstance(step.value, code.Reduce) else step.value
            if isinstance(value, code.Var) and value.local.fleeting and value.local in made:
                made[step.local] = made[value.local]
    for step in steps:
        # A choice of several collects its own picks by assigning.
        if isinstance(step, code.Assign) and step.local in made and step.span != made[step.local].span:
            del made[step.local]
    return made
