"""Tables that a seat cannot tell from the true one. What comes out the same on all of them gives nothing away."""

from __future__ import annotations

from zasady.engine.kernel.luck import spread
from zasady.engine.secrets.dealing import redraw
from zasady.engine.secrets.knowledge import knowledge_of
from zasady.engine.state import State, machine_of, tabletop_of
from zasady.engine.tabletop import Tabletop


def guessed_tables(state: State, seat: int | None, count: int) -> list[Tabletop]:
    """Just the true one, if the game is over or nothing is hidden from the seat."""
    machine = machine_of(state)
    engine, known = machine.engine, knowledge_of(machine.slots, seat)
    if state.over or not (known.unsure or known.loose()):
        return [tabletop_of(state)]
    return [Tabletop(engine, redraw(engine, machine.slots, seat, spread(guess))) for guess in range(count)]


def things_named(state: State, seat: int | None) -> set[int]:
    """Those of which the seat knows what they are, or that it sees lying face down."""
    machine = machine_of(state)
    known = knowledge_of(machine.slots, seat)
    return known.face_down | set(filter(known.recognises, machine.engine.layout.things))
