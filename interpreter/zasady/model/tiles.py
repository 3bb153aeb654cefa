"""Tiles that are laid on a grid: what each covers and shows, however it is turned."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import frozen

from zasady.model.lattice import HEXES, Pattern, Point

LAID, TURNED, FLIPPED = "laid", "turned", "flipped"
"""The zone and the counters that each space gets. A tile lies on the first of its spaces, read as a page is."""


@frozen
class Form:
    """A tile as it lies."""

    cells: tuple[Point, ...]
    """From the first of them."""
    terrain: tuple[int, ...]
    """A kind for each cell, or nothing."""
    edges: tuple[int, ...]
    """A kind for each side, or nothing."""
    parts: tuple[int, ...]
    """For each side, the first side that it is joined to."""


@frozen(eq=False)
class Tiles:
    kinds: range
    forms: Mapping[int, tuple[Form, ...]]
    """For each kind, by pose: each turn clockwise, and then the same after flipping it from left to right."""
    turn: bool
    flip: bool
    grows: bool
    match: bool

    def poses(self, kind: int) -> list[int]:
        """Those that are allowed and differ from one another."""
        forms, sides = self.forms[kind], len(self.forms[kind]) // 2
        allowed = [it for it in range(len(forms)) if (self.turn or not it % sides) and (self.flip or it < sides)]
        return [pose for pose in allowed if all(forms[pose] != forms[other] for other in allowed if other < pose)]


def forms_of(pattern: Pattern, cells: Mapping[Point, int | None], edges: list[tuple[int, int]]) -> tuple[Form, ...]:
    """`cells` gives each one's terrain, and `edges` each side's kind with the number that tells its parts apart."""
    found = []
    mirrored = edges[::-1] if pattern is HEXES else edges[:1] + edges[:0:-1]
    for shown, sides in ((cells, edges), ({(-x, y): it for (x, y), it in cells.items()}, mirrored)):
        for _ in pattern.edges:
            order = sorted(shown, key=lambda point: (-point[1], point[0]))
            found.append(
                Form(
                    tuple((x - order[0][0], y - order[0][1]) for x, y in order),
                    tuple(kind for point in order if (kind := shown[point]) is not None),
                    tuple(kind for kind, _ in sides),
                    tuple(map(sides.index, sides)),
                )
            )
            shown, sides = {pattern.turned(point): it for point, it in shown.items()}, sides[-1:] + sides[:-1]
    return tuple(found)
