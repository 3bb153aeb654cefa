"""A new game whose things lie in another order before set-up, so that the same shuffle deals other ones."""

from __future__ import annotations

from collections.abc import Sequence

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal
from zasady.engine.kernel.luck import spread
from zasady.engine.machine import Machine
from zasady.engine.secrets.knowledge import Outset
from zasady.engine.tables.slots import JOURNAL, LUCK


def stacked_game(engine: Engine, seed: int, swaps: Sequence[tuple[int, int]]) -> Machine:
    """Each swap is of two things with the same home."""
    slots = engine.blank[:]
    for one, other in swaps:
        home = engine.layout.home(one)
        slots[home] = tuple(other if it == one else one if it == other else it for it in slots[home])
    slots[JOURNAL] = None
    slots[JOURNAL] = (None, journal.ROOT, tuple(slots), Outset(engine), None)
    slots[LUCK] = spread(seed)
    machine = Machine(engine, slots)
    # Not as a new game, which is one that its seed alone gives again.
    machine.begin(journal.POSITION, journal.OPENING)
    return machine
