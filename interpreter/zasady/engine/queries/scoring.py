"""A score taken apart, by the same formulas that give the total."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from zasady.engine.engine import Engine
from zasady.engine.tables.slots import Slots
from zasady.model.code import ScorePart


@frozen
class Scored:
    part: ScorePart
    points: int
    items: tuple[tuple[Any, int], ...]
    """For a part with `each`: every item with its points."""


def scored(engine: Engine, slots: Slots, part: ScorePart, seat: int) -> Scored:
    if part.items is None:
        return Scored(part, engine.work_out(part.points, slots, seat), ())
    each = engine.work_out(part.items, slots, seat)
    items = tuple((item, engine.work_out(part.points, slots, seat, item)) for item in each)
    return Scored(part, sum(points for _, points in items), items)


def score_parts(engine: Engine, slots: Slots, seat: int) -> list[Scored]:
    return [scored(engine, slots, part, seat) for part in engine.program.parts]
