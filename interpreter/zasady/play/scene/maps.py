"""Adds to a drawn board what its grid, routes and tiles show."""

from __future__ import annotations

from collections.abc import Container, Iterable

from attrs import evolve

from zasady import Move
from zasady.engine.queries.faces import Meter, Printer
from zasady.engine.queries.marked_view import MarkedView
from zasady.engine.state import tabletop_of
from zasady.engine.tables.moves import parts_of
from zasady.model import types as t
from zasady.model.lattice import HEXES, column_name
from zasady.play.scene.targets import Place
from zasady.play.scene.view_model import Board, Space, Tile
from zasady.text.wording import say

_LEAST_TABLE = complex(7, 5)
"""So that the first tiles of a growing table are not huge."""


class Mapper:
    def __init__(self, view: MarkedView, printer: Printer, lang: str) -> None:
        self._lang = lang
        self._view, self._printer, self._engine = view, printer, view.engine
        self._board, self._kinds = view.engine.rules.board, view.engine.rules.kinds

    def completed(self, board: Board, moves: Iterable[Move], recent: Container[Place]) -> Board:
        lattice, owners, laid = (
            self._board.lattice,
            self._engine.layout.owner,
            tabletop_of(self._view.state).laid_tiles(),
        )
        offered = {n: parts_of(move).item for n, move in enumerate(moves) if parts_of(move).type == t.PLACEMENT}
        board = evolve(
            board,
            spaces=[self._space(number, board.spaces) for number in range(len(board.spaces))],
            hexes=lattice is not None and lattice.pattern is HEXES,
            grows=self._engine.tiling.grows,
            tiles=[
                evolve(self._tile(board, it), owner=owners[thing], recent=("thing", thing) in recent)
                for thing, it in laid.items()
            ],
            previews=[evolve(self._tile(board, it), move=number) for number, it in offered.items()],
        )
        return self._cropped(board, list(laid.values()), list(offered.values())) if board.grows else board

    def _space(self, number: int, spaces: list[Space]) -> Space:
        space, own, lattice = spaces[number], number % len(self._board.kinds), self._board.lattice
        if own in self._board.routes:
            one, other = (spaces[end] for end in self._engine.geometry.ends(number))
            ends = Meter(say("board.between", self._lang), f"{one.title} – {other.title}")
            face = evolve(space.face, fields=[ends, *space.face.fields])
            return evolve(space, face=face, part="route", span=(other.x - one.x, other.y - one.y))
        if lattice is None or own >= len(lattice.points):
            return space
        site, terrain = lattice.sites[own][0], self._board.terrain.get(own)
        if site.part == "edge":
            (x, y), (to_x, to_y) = map(lattice.pattern.drawn, lattice.ends[lattice.points[own]])
            return evolve(space, part="edge", span=(to_x - x, to_y - y))
        shown = None if terrain is None else self._printer.badge(self._kinds[terrain])
        cell = (column_name(site.column), site.row + 1) if site.part == "cell" else None
        return evolve(space, part=site.part, cell=cell, terrain=shown)

    def _tile(self, board: Board, placement: int) -> Tile:
        kind, pose, first = self._engine.tiling.describe(placement)
        at = board.spaces[first]
        return Tile(self._printer.badge(self._kinds[kind]), at.x, at.y, self._printer.patches(kind, pose))

    def _cropped(self, board: Board, laid: list[int], offered: list[int]) -> Board:
        """Just the tiles, the cells around them, and whatever else is in use."""
        geometry, tiling = self._engine.geometry, self._engine.tiling
        covered = {cell for it in laid for cell in tiling.covered(it)}
        wanted = covered | {cell for it in offered for cell in tiling.covered(it)}
        wanted |= {it for cell in covered for it in (*geometry.cells_at(cell), *geometry.edges_at(cell))}
        wanted |= {end for line in board.lines for end in (line.start, line.end)}
        for number, space in enumerate(board.spaces):
            is_used = space.moves or space.area.piles or space.area.meters or space.part in ("spot", "route")
            if is_used or number % tiling.width == tiling.centre:
                wanted.add(number)
        numbers = {old: new for new, old in enumerate(sorted(wanted))}
        spaces = [board.spaces[old] for old in numbers]
        across, down = ([getattr(it, axis) for it in (*spaces, *board.regions)] for axis in "xy")
        width = max(max(across) - min(across) + 1.3, _LEAST_TABLE.real)
        height = max(max(down) - min(down) + 1.3, _LEAST_TABLE.imag)
        left, top = (max(across) + min(across) - width) / 2, (max(down) + min(down) - height) / 2
        shifted = {
            name: [evolve(it, x=it.x - left, y=it.y - top) for it in drawn]
            for name, drawn in (
                ("spaces", spaces), ("regions", board.regions), ("tiles", board.tiles), ("previews", board.previews)
            )
        }  # fmt: skip
        lines = [evolve(line, start=numbers[line.start], end=numbers[line.end]) for line in board.lines]
        return evolve(board, width=width, height=height, lines=lines, **shifted)  # type: ignore[arg-type]
