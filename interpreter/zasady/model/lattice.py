"""The geometry of a grid of squares or hexes, with its corners and edges.

Everything lies on whole-numbered points, across and up. Squares are 2 apart. Hexes have a point at the top, and are 4
apart in a row, with 6 between rows.
"""

from __future__ import annotations

import math
import string
from collections.abc import Iterable, Mapping
from typing import Literal

from attrs import frozen

Point = tuple[int, int]
Part = Literal["cell", "corner", "edge"]


@frozen(eq=False)
class Pattern:
    """Both tables go clockwise, and give the way from the middle of a cell."""

    edges: Mapping[str, Point]
    corners: Mapping[str, Point]
    """The n-th lies between the n-th edge and the next."""
    unit: tuple[float, float]
    """The size of a step across and of one up, when neighbouring cells are 1 apart."""

    @property
    def sides(self) -> tuple[Point, ...]:
        """The steps to the cells that share an edge."""
        return tuple((2 * x, 2 * y) for x, y in self.edges.values())

    @property
    def directions(self) -> dict[str, Point]:
        """Clockwise. On squares, one also leads through each corner."""
        found: dict[str, Point] = {}
        for edge, corner in zip(self.edges.items(), self.corners.items(), strict=True):
            found |= {name: (2 * x, 2 * y) for name, (x, y) in ([edge] if self is HEXES else [edge, corner])}
        return found

    def turned(self, point: Point) -> Point:
        """One step clockwise around the middle of a cell."""
        x, y = point
        return ((x + y) // 2, (y - 3 * x) // 2) if self is HEXES else (y, -x)

    def drawn(self, point: Point) -> tuple[float, float]:
        """Across and down."""
        return point[0] * self.unit[0], -point[1] * self.unit[1]


SQUARES = Pattern(
    {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)},
    {"north_east": (1, 1), "south_east": (1, -1), "south_west": (-1, -1), "north_west": (-1, 1)},
    (0.5, 0.5),
)
HEXES = Pattern(
    {"north_east": (1, 3), "east": (2, 0), "south_east": (1, -3), "south_west": (-1, -3), "west": (-2, 0),
     "north_west": (-1, 3)},
    {"north_east": (2, 2), "south_east": (2, -2), "south": (0, -4), "south_west": (-2, -2), "north_west": (-2, 2),
     "north": (0, 4)},
    (0.25, math.sqrt(3) / 12),
)  # fmt: skip


def moved(point: Point, step: Point) -> Point:
    return point[0] + step[0], point[1] + step[1]


def column_name(column: int) -> str:
    """From 0, as in a spreadsheet: a to z, then aa."""
    first, last = divmod(column, len(string.ascii_lowercase))
    return (column_name(first - 1) if first else "") + string.ascii_lowercase[last]


@frozen
class Site:
    """A cell, or a corner or an edge as it is named from one of its cells."""

    column: int
    row: int
    part: Part = "cell"
    side: str = ""

    @property
    def cell(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    @property
    def id(self) -> str:
        initials = "".join(word[0] for word in self.side.split("_") if word)
        return f"{self.cell}_{initials}_{self.part}" if self.side else self.cell


class Lattice:
    """Its spaces are numbered: the cells row by row from the bottom, then the corners, then the edges."""

    def __init__(self, pattern: Pattern, cells: Mapping[Point, Site], parts: Iterable[Part]) -> None:
        self.pattern, self.cells = pattern, len(cells)
        sites = {point: [site] for point, site in cells.items()}
        for part in parts:
            for point, cell in cells.items():
                for side, step in (pattern.corners if part == "corner" else pattern.edges).items():
                    sites.setdefault(moved(point, step), []).append(Site(cell.column, cell.row, part, side))
        self.points, self.sites = tuple(sites), tuple(sites.values())
        """Of a space's sites, the first gives its id."""
        self.at = {point: space for space, point in enumerate(sites)}
        self.parts = tuple(its[0].part for its in self.sites)
        self.size = max(it.column for it in cells.values()) + 1, max(it.row for it in cells.values()) + 1
        self._touching: dict[Point, set[Point]] = {}
        self.ends: dict[Point, tuple[Point, Point]] = {}
        """For each edge, whether it and its corners are spaces or not."""
        for point in cells:
            corners = [moved(point, step) for step in pattern.corners.values()]
            for nth, step in enumerate(pattern.edges.values()):
                edge, before, after = moved(point, step), corners[nth - 1], corners[nth]
                self.ends.setdefault(edge, (before, after))
                for one, other in ((point, edge), (point, after), (edge, before), (edge, after)):
                    self._touching.setdefault(one, set()).add(other)
                    self._touching.setdefault(other, set()).add(one)

    def touching(self, space: int, part: Part) -> list[int]:
        """The cells, corners or edges at a space. For its own sort, these are its neighbours."""
        point = self.points[space]
        found = self._touching[point]
        if part == self.parts[space]:
            bridges = self.ends[point] if part == "edge" else [it for it in found if it in self.ends]
            found = {it for bridge in bridges for it in self._touching[bridge]} - {point}
        return sorted(self.at[it] for it in found if it in self.at and self.parts[self.at[it]] == part)
