"""Checks that the tiles of a position could lie as they are written."""

from __future__ import annotations

from collections.abc import Mapping

from zasady.engine.tabletop import Tabletop
from zasady.errors import Report, Span

_ADVICE = "A tile is listed under the first cell that it covers, from the top left, with that cell's 'turned'."


def check_tiles(table: Tabletop, written: Mapping[int, Span], report: Report) -> None:
    """An overlap is only a warning, since rules may stack tiles."""
    tiling = table.engine.tiling
    taken: set[int] = set()
    for thing, placement in table.laid_tiles().items():
        cells = tiling.covered(placement)
        if thing in written and not tiling.is_on_board(placement):
            report.error(written[thing], "wrong-place", f"This tile sticks out of the board. {_ADVICE}")
        elif thing in written and not taken.isdisjoint(cells):
            report.warn(written[thing], "wrong-place", f"This tile overlaps another. {_ADVICE}")
        taken.update(cells)
