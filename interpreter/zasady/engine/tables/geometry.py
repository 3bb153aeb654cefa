"""The board as tables. A space's number counts through the regions, one after another."""

from __future__ import annotations

from functools import cached_property

from zasady.engine.tables.layout import Layout
from zasady.engine.tables.slots import Items
from zasady.model.rules import End, Link
from zasady.wasm import Bits

Neighbours = tuple[Items, ...]
_AXES = ((1, 0), (0, 1), (1, 1), (1, -1))


class Geometry:
    def __init__(self, layout: Layout) -> None:
        self._board = board = layout.rules.board
        self._regions, self._width = layout.regions, len(board.kinds)
        self._spaces: Items = tuple(range(layout.spaces))
        self.kind: Items = board.kinds * layout.regions
        self._columns, self._rows = board.grid or (1, 0)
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
        """0 for a space beside the grid."""
        row = space % self._width // self._columns + 1
        return row if row <= self._rows else 0

    def column_of(self, space: int) -> int:
        return space % self._width % self._columns + 1 if self.row_of(space) else 0

    def rows(self) -> Neighbours:
        return tuple(self._spaces[row * self._columns : (row + 1) * self._columns] for row in range(self._rows))

    def columns(self) -> Neighbours:
        return tuple(zip(*self.rows(), strict=True))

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
        return tuple((self._ray(space, x, y), self._ray(space, -x, -y)) for x, y in _AXES)

    def _steps(self, space: int, ways: Items) -> Items:
        return tuple([to for way in ways if (to := self.step(space, way)) is not None])

    def _step(self, space: int, across: int, up: int) -> int | None:
        row, column = divmod(space % self._width, self._columns)
        is_inside = row < self._rows and 0 <= row + up < self._rows and 0 <= column + across < self._columns
        return space + up * self._columns + across if is_inside else None

    def _ray(self, space: int, across: int, up: int) -> Items:
        found = [space]
        while (step := self._step(found[-1], across, up)) is not None:
            found.append(step)
        return tuple(found[1:])

    def _end(self, end: End, region: int) -> int | None:
        region = (region + end.region) % self._regions if end.relative else end.region
        return region * self._width + end.space if region < self._regions else None

    def links(self, link: Link | None) -> Neighbours:
        """For each space, those that a printed link leads to. None stands for all links and the grid's edges."""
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
            for space in () if link else self._spaces:
                found[space] |= {self._step(space, x, y) for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0))}
            self._links[link] = tuple(tuple(sorted(to for to in ends if to is not None)) for ends in found)
        return self._links[link]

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
