"""The question that is being asked."""

from __future__ import annotations

from zasady.engine.state import State, machine_of
from zasady.engine.tables.moves import Move, parts_of
from zasady.engine.tables.slots import ASK, thing_meant
from zasady.model.types import LOOK


def space_named(state: State, move: Move) -> int | None:
    """Where on the board the thing lies that a legal move names."""
    if parts_of(move).type != LOOK:
        return None
    machine = machine_of(state)
    return machine.engine.things.space_of(machine.slots, thing_meant(machine.slots[ASK][move]))
