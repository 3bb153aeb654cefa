"""The board as tables. A space's number counts through the regions, one after another."""

from __future__ import annotations

from zasady.engine.kernel import journal
from zasady.engine.kernel.lists import Items, without
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.lazy import Lazy
from zasady.engine.tables.slots import JOURNAL, Slots
from zasady.model.rules import End, Link

Neighbours = tuple[Items, ...]

_AXES = ((1, 0), (0, 1), (1, 1), (1, -1))


class Geometry:
    def __init__(self, layout: Layout) -> None:
        self._board = board = layout.rules.board
        self._regions, self._width = layout.regions, len(board.kinds)
        self.spaces = tuple(range(layout.spaces))
        self.kind = board.kinds * layout.regions
        self.region = tuple(space // self._width for space in self.spaces)
        self.region_spaces = tuple(self.spaces[n * self._width : (n + 1) * self._width] for n in range(layout.regions))
        self.region_space = tuple(dict(zip(board.kinds, spaces, strict=True)) for spaces in self.region_spaces)
        columns, rows = board.grid or (1, 0)
        on_grid = [(space, space % self._width) for space in self.spaces]
        self.column = tuple(index % columns + 1 if index < columns * rows else 0 for _, index in on_grid)
        self.row = tuple(index // columns + 1 if index < columns * rows else 0 for _, index in on_grid)
        self.cells = {(self.column[space], self.row[space]): space for space in range(columns * rows)}
        self.rows = {n + 1: tuple(range(n * columns, (n + 1) * columns)) for n in range(rows)}
        self.columns = {n + 1: tuple(range(n, columns * rows, columns)) for n in range(columns) if rows}
        self.steps: Lazy[int, tuple[int | None, ...]] = Lazy(
            lambda way: tuple(self._step(space, *board.directions[way]) for space in self.spaces)
        )
        self.rays: Lazy[int, Neighbours] = Lazy(
            lambda way: tuple(self._ray(space, *board.directions[way]) for space in self.spaces)
        )
        self.around: Lazy[int, Items] = Lazy(
            lambda space: tuple(to for way in board.directions if (to := self.steps[way][space]) is not None)
        )
        self.axes: Lazy[int, tuple[tuple[Items, Items], ...]] = Lazy(
            lambda space: tuple((self._ray(space, x, y), self._ray(space, -x, -y)) for x, y in _AXES)
        )
        by_step = {step: way for way, step in board.directions.items()}
        self.opposite = {way: by_step.get((-across, -up)) for way, (across, up) in board.directions.items()}
        self._along: dict[Items, Neighbours] = {}
        self._links: dict[Link | None, Neighbours] = {}
        self._distances: dict[tuple[int, int], dict[int, int]] = {}

    def _step(self, space: int, across: int, up: int) -> int | None:
        cell = self.cells.get((self.column[space] + across, self.row[space] + up)) if self.row[space] else None
        return None if cell is None else space - space % self._width + cell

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
            found: list[set[int | None]] = [set() for _ in self.spaces]
            for each in [link] if link else self._board.links.values():
                for region in range(self._regions):
                    for ends in each.pairs:
                        start, finish = (self._end(end, region) for end in ends)
                        if start is not None and finish is not None and start != finish:
                            found[start].add(finish)
                            if not each.one_way:
                                found[finish].add(start)
            for space in () if link else self.spaces:
                found[space] |= {self._step(space, x, y) for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0))}
            self._links[link] = tuple(tuple(sorted(to for to in ends if to is not None)) for ends in found)
        return self._links[link]

    def along(self, sort: int) -> Neighbours:
        """For each space, those one step away in the directions of this sort."""
        ways = tuple(way for way in self._board.directions if sort >> way & 1)
        if ways not in self._along:
            steps = [self.steps[way] for way in ways]
            self._along[ways] = tuple(
                tuple(to for step in steps if (to := step[space]) is not None) for space in self.spaces
            )
        return self._along[ways]

    def distance(self, start: int, goal: int, links: Neighbours) -> int:
        # The tables of links live as long as this object, so their ids are safe keys.
        steps = self._distances.get((id(links), start))
        if steps is None:
            steps, reached = {start: 0}, [start]
            for space in reached:
                for to in links[space]:
                    if to not in steps:
                        steps[to] = steps[space] + 1
                        reached.append(to)
            if len(self._distances) * len(self.spaces) < 1_000_000:
                self._distances[id(links), start] = steps
        return steps.get(self.spaces[goal], -1)


def ahead(start: int, steps: int, links: Neighbours) -> int | None:
    if steps < 0:
        behind = {end: (space,) for space in reversed(range(len(links))) for end in links[space]}
        return ahead(start, -steps, tuple(behind.get(space, ()) for space in range(len(links))))
    # Adding nothing refuses a space that is none.
    space: int | None = start + 0
    passed: dict[int, int] = {}
    while space is not None and len(passed) < steps:
        if space in passed:
            lap = list(passed)[passed[space] :]
            return lap[(steps - len(passed)) % len(lap)]
        passed[space] = len(passed)
        space = links[space][0] if links[space] else None
    return space


def area(start: int, allowed: Items, links: Neighbours) -> Items:
    left, reached = set(allowed) - {start}, [start]
    for space in reached:
        for to in links[space]:
            if to in left:
                left.remove(to)
                reached.append(to)
    return tuple(sorted(reached))


def link(slots: Slots, slot: int, there: int, is_first_end: bool) -> None:
    # Adding nothing refuses a space that is none.
    if there + 0 not in slots[slot]:
        slots[slot] = tuple(sorted((*slots[slot], there)))
        if is_first_end:
            slots[JOURNAL] = (slots[JOURNAL], journal.LINKED, slot, there, True)


def unlink(slots: Slots, slot: int, there: int, is_first_end: bool) -> None:
    if there in slots[slot]:
        slots[slot] = without(slots[slot], (there,))
        if is_first_end:
            slots[JOURNAL] = (slots[JOURNAL], journal.LINKED, slot, there, False)
