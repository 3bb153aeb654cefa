"""Reads a board's grid, and the pictures that give the outline of a map or of a tile."""

from __future__ import annotations

import re

from zasady.language.check.constants import amount
from zasady.language.check.context import Abort, Context
from zasady.language.read.nodes import Node, Scalar, Sequence
from zasady.language.schema import game as schema
from zasady.language.schema.shapes import Place
from zasady.model import limits
from zasady.model.lattice import HEXES, SQUARES, Lattice, Part, Pattern, Point, Site

_GAP, _PLAIN = ".", "X"
Picture = dict[Point, Scalar]
"""Each letter at its point, with the bottom left of the picture at (0, 0)."""


def read_picture(game: Context, node: Node, key: str, pattern: Pattern, letters: list[str]) -> Picture:
    """Among squares blanks only space them. A hex takes two characters, so that a row can be shifted by half."""
    place, wanted = Place(game.report, key, node.span), 'rows in quotes, such as ["X.", "XX"]'
    scalars = [place.scalar(it, wanted) for it in (node.items if isinstance(node, Sequence) else (node,))]
    rows = [(scalar, row) for scalar in scalars for row in re.finditer(r".+", scalar.text)]
    found: Picture = {}
    first, columns = None, dict[int, int]()
    for up, (scalar, row) in zip(range(len(rows) - 1, -1, -1), rows, strict=True):
        for nth, mark in enumerate(re.finditer(r"\S", row[0])):
            letter = Scalar(mark[0], scalar.locate(row.start() + mark.start(), row.start() + mark.end()))
            if nth >= limits.SPACES or len(found) >= limits.SPACES:
                raise game.too_large(letter.span, f"A board may have {limits.SPACES:,} spaces.")
            if letter.text not in (_GAP, _PLAIN, *letters):
                advice = ", or a letter of the grid's 'legend'" if letters or key == "map" else ""
                message = (
                    f"'{letter.text}' means nothing here. Write {_PLAIN} for a cell or '{_GAP}' for a gap{advice}."
                )
                raise game.fail(letter.span, "wrong-value", message)
            first = mark.start() + up if first is None else first
            if pattern is HEXES and (mark.start() + up - first) % 2:
                advice = 'Put a blank between hexes, shift each row by one, and keep it in quotes: [" X X", "X X X"].'
                raise game.fail(letter.span, "wrong-value", f"This hex does not fit beside the others. {advice}")
            if pattern is SQUARES and columns.setdefault(nth, mark.start()) != mark.start():
                message = f"This square is out of line with those above it. Write '{_GAP}' for a gap, not a blank."
                raise game.fail(letter.span, "wrong-value", message)
            if letter.text != _GAP:
                found[(2 * mark.start(), 6 * up) if pattern is HEXES else (2 * nth, 2 * up)] = letter
    if not found:
        raise game.fail(node.span, "wrong-value", f"This '{key}' has no cell. Write {_PLAIN} for each.")
    return found


def pattern_of(grid: schema.Grid) -> Pattern:
    return SQUARES if grid.cells == "squares" else HEXES


def read_map(game: Context, grid: schema.Grid) -> Picture:
    for item in grid.legend.values():
        if len(item.key.text) != 1 or item.key.text in f"{_GAP} " or grid.map is None:
            message = f"The 'legend' gives single letters of the grid's 'map', other than '{_GAP}'."
            raise game.fail(item.key.span, "wrong-value", message)
    return read_picture(game, grid.map, "map", pattern_of(grid), list(grid.legend)) if grid.map else {}


def read_grid(game: Context, grid: schema.Grid, *, tiles_have_edges: bool) -> Lattice:
    if grid.broken:
        raise Abort
    cells = _cells(game, grid)
    points = {site.id: point for point, site in cells.items()}
    for hole in grid.holes:
        if hole.text not in points:
            raise game.unknown(hole.span, "cell", hole.text, points)
        cells.pop(points[hole.text], None)
    if not cells:
        raise game.fail(grid.span, "wrong-value", "This grid is all holes.")
    wanted: dict[Part, bool] = {"corner": grid.corners or grid.edges, "edge": grid.edges or tiles_have_edges}
    lattice = Lattice(pattern_of(grid), cells, [part for part in wanted if wanted[part]])
    if len(lattice.points) > limits.SPACES:
        message = f"A board may have {limits.SPACES:,} spaces. With its corners or edges, this grid has "
        raise game.too_large(grid.span, f"{message}{len(lattice.points):,}.")
    return lattice


def _cells(game: Context, grid: schema.Grid) -> dict[Point, Site]:
    across, up = (4, 6) if pattern_of(grid) is HEXES else (2, 2)
    if drawn := read_map(game, grid):
        if extra := grid.columns or grid.rows:
            raise game.fail(extra.span, "wrong-value", "A grid has a 'map', or 'columns' and 'rows', not both.")
        return {(x, y): Site(x // across, y // up) for x, y in sorted(drawn, key=lambda point: point[::-1])}
    if grid.columns is None or grid.rows is None:
        raise game.fail(grid.span, "missing-key", "A grid needs 'columns' and 'rows', or a 'map'.")
    columns = amount(game, grid.columns, "columns", 1, limits.SPACES)
    rows = amount(game, grid.rows, "rows", 1, limits.SPACES // columns)
    shifts = [{"hexes": row % 2, "slanted_hexes": row}.get(grid.cells, 0) * across // 2 for row in range(rows)]
    return {
        (column * across + shifts[row], row * up): Site(column, row) for row in range(rows) for column in range(columns)
    }
