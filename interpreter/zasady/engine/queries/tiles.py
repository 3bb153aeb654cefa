"""The tiles that lie on the board, which everyone sees."""

from __future__ import annotations

from zasady.engine.kernel.tiles import form_on, top_tile
from zasady.engine.state import State, machine_of


def laid_tiles(state: State) -> dict[int, int]:
    """Each thing, with its placement."""
    machine = machine_of(state)
    parts, slots, tiling = machine.engine.parts, machine.slots, machine.engine.tiling
    things = {cell: top_tile(parts, slots, cell) for cell in tiling.cells}
    return {it: form_on(parts, slots, cell) * tiling.spaces + cell for cell, it in things.items() if it is not None}
