"""The board's tiles as tables.

A form is a kind in one pose, and a placement is a form on the space where its first cell lies. Both are numbers. A
space's code is such that adding a step's code gives that of the space there.
"""

from __future__ import annotations

from zasady.engine.tables.layout import Layout
from zasady.engine.tables.slots import Items
from zasady.model.lattice import SQUARES, Point
from zasady.model.tiles import FLIPPED, LAID, TURNED

_ROW = 1 << 16


def _code(point: Point) -> int:
    return point[0] + point[1] * _ROW


class Tiling:
    def __init__(self, layout: Layout) -> None:
        board, tiles = layout.rules.board, layout.rules.board.tiles
        lattice = board.lattice if tiles else None
        pattern, points = (lattice.pattern, lattice.points) if lattice else (SQUARES, ())
        self.spaces: int = layout.spaces
        self.width: int = len(board.kinds)
        self.grows: bool = bool(tiles and tiles.grows)
        self.match: bool = bool(tiles and tiles.match)
        self.sides: int = len(pattern.edges)
        self.half_steps: Items = tuple(map(_code, pattern.edges.values()))
        """From a cell to each of its edges."""

        self.code_of: dict[int, int] = {
            region * self.width + space: _code(point) + region * _ROW * _ROW
            for region in range(layout.regions)
            for space, point in enumerate(points)
        }
        self.space_at: dict[int, int] = {code: space for space, code in self.code_of.items()}
        self.cells: Items = tuple(it for it in self.code_of if lattice and it % self.width < lattice.cells)
        self.cell_at: dict[int, int] = {self.code_of[cell]: cell for cell in self.cells}
        own = points[: lattice.cells] if lattice else ()
        middle = sum(complex(*pattern.drawn(it)) for it in own) / max(1, len(own))
        self.centre: int = min(
            range(len(own)), key=lambda it: abs(complex(*pattern.drawn(own[it])) - middle), default=0
        )

        self.first_kind: int = tiles.kinds.start if tiles else 0
        self.poses: tuple[Items, ...] = tuple(tuple(tiles.poses(kind)) for kind in tiles.kinds) if tiles else ()
        forms = [form for kind in tiles.kinds for form in tiles.forms[kind]] if tiles else []
        self.steps: tuple[Items, ...] = tuple(tuple(map(_code, form.cells)) for form in forms)
        self.terrain: tuple[Items, ...] = tuple(form.terrain for form in forms)
        self.edges: tuple[Items, ...] = tuple(form.edges for form in forms)
        self.parts: tuple[Items, ...] = tuple(form.parts for form in forms)
        self.reach: Items = tuple(sorted({step for steps in self.steps for step in steps}, reverse=True))
        """Every step from a tile's first cell to one of its cells."""

        starts = {store.id: run.start for store, run in layout.slots.items() if store.per and tiles}
        self.laid: int = starts.get(LAID, 0)
        self.turned: int = starts.get(TURNED, 0)
        self.flipped: int = starts[FLIPPED] if tiles and tiles.flip else 0

    def placement(self, kind: int, pose: int, space: int) -> int:
        return ((kind - self.first_kind) * 2 * self.sides + pose) * self.spaces + space

    def describe(self, placement: int) -> tuple[int, int, int]:
        """Its kind, pose and space."""
        form, space = divmod(placement, self.spaces)
        return self.first_kind + form // (2 * self.sides), form % (2 * self.sides), space

    def covered(self, placement: int) -> Items:
        """As far as the board goes."""
        code = self.code_of.get(placement % self.spaces, -_ROW * _ROW)
        return tuple(
            [self.cell_at[code + it] for it in self.steps[placement // self.spaces] if code + it in self.cell_at]
        )

    def is_possible(self, placement: int) -> bool:
        """Whether an empty board would offer it."""
        kind, pose, _ = self.describe(placement)
        return pose in self.poses[kind - self.first_kind] and self.is_on_board(placement)

    def is_on_board(self, placement: int) -> bool:
        return len(self.covered(placement)) == len(self.steps[placement // self.spaces])

    def every_placement(self) -> list[int]:
        tried = (form * self.spaces + cell for form in range(len(self.steps)) for cell in self.cells)
        return list(filter(self.is_possible, tried))
