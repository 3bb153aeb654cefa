"""The board as tables. A space's number counts through the regions, one after another."""

from __future__ import annotations

from functools import cached_property

from zasady.engine.tables.layout import Layout
from zasady.engine.tables.slots import Items
from zasady.model.lattice import Part, moved
from zasady.model.rules import End, Link
from zasady.wasm import Bits

Neighbours = tuple[Items, ...]


class Geometry:
    def __init__(self, layout: Layout) -> None:
        self._board = board = layout.rules.board
        self._regions, self._width = layout.regions, len(board.kinds)
        self._spaces: Items = tuple(range(layout.spaces))
        self.kind: Items = board.kinds * layout.regions
        self._lattice = board.lattice
        self._cells = [sites[0] for sites in board.lattice.sites[: board.lattice.cells]] if board.lattice else []
        self._places = {kind: place for place, kind in enumerate(board.kinds)}
        self._along: dict[Items, Neighbours] = {}
        self._links: dict[Link | None, Neighbours] = {}

    def spaces(self) -> Items:
        return self._spaces

    def regions(self) -> Items:
        return tuple(range(self._regions))

    def region_spaces(self, region: int) -> Items:
        return self._spaces[region * self._width : (region + 1) * self._width]

    def region_of(self, space: int) -> int:
        return space // self._width

    def region_space(self, region: int, kind: int) -> int | None:
        return region * self._width + self._places[kind] if kind in self._places else None

    def row_of(self, space: int) -> int:
        """0 for a space that is no cell."""
        return self._cells[space % self._width].row + 1 if space % self._width < len(self._cells) else 0

    def column_of(self, space: int) -> int:
        return self._cells[space % self._width].column + 1 if self.row_of(space) else 0

    def rows(self) -> Neighbours:
        return self._lines([cell.row for cell in self._cells])

    def columns(self) -> Neighbours:
        return self._lines([cell.column for cell in self._cells])

    def _lines(self, line_of: list[int]) -> Neighbours:
        lines: list[list[int]] = [[] for _ in range(max(line_of, default=-1) + 1)]
        for cell, line in enumerate(line_of):
            lines[line].append(cell)
        return tuple(map(tuple, lines))

    def cell_table(self) -> tuple[tuple[int | None, ...], ...]:
        """By row and column, with none for a hole."""
        columns, rows = self._board.grid or (0, 0)
        found = {(cell.row, cell.column): space for space, cell in enumerate(self._cells)}
        return tuple(tuple(found.get((row, column)) for column in range(columns)) for row in range(rows))

    def all_cells(self) -> Items:
        return self._all("cell")

    def all_corners(self) -> Items:
        return self._all("corner")

    def all_edges(self) -> Items:
        return self._all("edge")

    def _all(self, part: Part) -> Items:
        return tuple(space for space in self._spaces if self._part(space) == part)

    def cells_at(self, space: int) -> Items:
        return self._touching(space, "cell")

    def corners_at(self, space: int) -> Items:
        return self._touching(space, "corner")

    def edges_at(self, space: int) -> Items:
        return self._touching(space, "edge")

    def _part(self, space: int) -> Part | None:
        parts = self._lattice.parts if self._lattice else ()
        return parts[space % self._width] if space % self._width < len(parts) else None

    def _touching(self, space: int, part: Part | None) -> Items:
        own = space % self._width
        found = self._lattice.touching(own, part) if self._lattice and part and self._part(space) else ()
        return tuple(space - own + it for it in found)

    def ends(self, space: int) -> Items:
        own = space % self._width
        if self._part(space) == "edge":
            return self.corners_at(space)
        return tuple(space - own + end for end in self._board.routes.get(own, ()))

    def all_ends(self) -> Neighbours:
        return self._all_ends

    @cached_property
    def _all_ends(self) -> Neighbours:
        return tuple(map(self.ends, self._spaces))

    def joints(self, space: int) -> Items:
        """Where a path that uses this space may be stopped."""
        return self.ends(space) or (space,)

    def map_terrain(self, space: int) -> int | None:
        return self._board.terrain.get(space % self._width)

    def step(self, space: int, way: int) -> int | None:
        return self._step(space, *self._board.directions[way]) if way in self._board.directions else None

    def ray(self, space: int, way: int) -> Items:
        return self._ray(space, *self._board.directions[way]) if way in self._board.directions else ()

    def opposite(self, way: int) -> int | None:
        across, up = self._board.directions.get(way, (0, 0))
        return next((other for other, step in self._board.directions.items() if step == (-across, -up)), None)

    def around(self, space: int) -> Items:
        return self._steps(space, tuple(self._board.directions))

    def axes(self, space: int) -> tuple[tuple[Items, Items], ...]:
        steps = list(self._lattice.pattern.directions.values()) if self._lattice else []
        return tuple((self._ray(space, x, y), self._ray(space, -x, -y)) for x, y in steps[: len(steps) // 2])

    def _steps(self, space: int, ways: Items) -> Items:
        return tuple([to for way in ways if (to := self.step(space, way)) is not None])

    def _step(self, space: int, across: int, up: int) -> int | None:
        own = space % self._width
        if self._lattice is None or own >= len(self._cells):
            return None
        there = self._lattice.at.get(moved(self._lattice.points[own], (across, up)))
        return None if there is None else space - own + there

    def _ray(self, space: int, across: int, up: int) -> Items:
        found = [space]
        while (step := self._step(found[-1], across, up)) is not None:
            found.append(step)
        return tuple(found[1:])

    def _end(self, end: End, region: int) -> int | None:
        region = (region + end.region) % self._regions if end.relative else end.region
        return region * self._width + end.space if region < self._regions else None

    def links(self, link: Link | None) -> Neighbours:
        """For each space, those that a printed link leads to. None stands for all links, routes and the grid."""
        if link not in self._links:
            found: list[set[int | None]] = [set() for _ in self._spaces]
            for each in [link] if link else self._board.links.values():
                for region in range(self._regions):
                    for ends in each.pairs:
                        start, finish = (self._end(end, region) for end in ends)
                        if start is not None and finish is not None and start != finish:
                            found[start].add(finish)
                            if not each.one_way:
                                found[finish].add(start)
            if link is None:
                self._add_neighbours(found)
            self._links[link] = tuple(tuple(sorted(to for to in ends if to is not None)) for ends in found)
        return self._links[link]

    def _add_neighbours(self, found: list[set[int | None]]) -> None:
        """A route makes neighbours of its ends, and is itself one of the routes that it meets there."""
        meeting: dict[int, set[int]] = {}
        for space in self._spaces:
            found[space].update(self._touching(space, self._part(space)))
            if space % self._width in self._board.routes:
                for here, there in (self.ends(space), self.ends(space)[::-1]):
                    found[here].add(there)
                    meeting.setdefault(here, set()).add(space)
        for routes in meeting.values():
            for route in routes:
                found[route] |= routes - {route}

    @cached_property
    def _all_steps(self) -> list[tuple[int, tuple[int | None, ...]]]:
        """Each direction, and where it leads from each space."""
        return [(way, tuple(self.step(space, way) for space in self._spaces)) for way in self._board.directions]

    def along(self, sort: Bits) -> Neighbours:
        """For each space, those one step away in the directions of this sort."""
        ways = tuple([way for way, _ in self._all_steps if sort >> way & 1])
        if ways not in self._along:
            steps = [ends for way, ends in self._all_steps if way in ways]
            self._along[ways] = tuple(
                [tuple([to for ends in steps if (to := ends[space]) is not None]) for space in self._spaces]
            )
        return self._along[ways]
