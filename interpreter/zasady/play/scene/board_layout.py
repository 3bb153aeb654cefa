"""Where each space of a board is drawn."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

from attrs import frozen

from zasady.model.lattice import SQUARES
from zasady.model.rules import Board

_GAP = 1.45
"""The least distance between spaces of two regions."""
_NAME = complex(0.85, 0.25)
"""Half the room that a region's name takes."""
_ROUTE, _LANE = 1.9, 0.27
"""The length of the shortest route, and the distance between two that lie side by side."""
_LONGEST_RING = 40
_MOST_TURNED = 60
"""Larger regions are laid side by side, as fitting them into a ring compares every two of their spaces."""


@frozen
class Plan:
    """Points are complex numbers: across, and down."""

    spaces: list[complex]
    names: list[complex]
    """For each region, where its name goes."""
    size: complex


def plan(board: Board, regions: int, links: Sequence[tuple[int, int]]) -> Plan:
    own = _with_routes(board, _one_region(board))
    joins = [(a, b) for a, b in links if a // len(own) != b // len(own)]
    is_ring = regions > 2 and joins and not board.grid and len(own) <= _MOST_TURNED
    groups = _ring(own, regions, joins) if is_ring else _rows(own, regions)
    spaces = [point for group in groups for point in group]
    names = [_name_place(group, spaces if is_ring else None) for group in groups] if board.region else []
    is_plain = board.lattice and board.lattice.pattern is SQUARES and board.lattice.cells == len(own)
    has_corners = board.lattice and "corner" in board.lattice.parts and len(board.lattice.points) == len(own)
    margin = 0.8 if board.region else 0.5 if is_plain else 0.3 if has_corners else 0.65 if board.lattice else 0.8
    edges = [it + way * complex(margin, margin) for it in spaces for way in (-1, 1)]
    origin, high = _corners([*edges, *(it + way * _NAME for it in names for way in (-1, 1))])
    return Plan([it - origin for it in spaces], [it - origin for it in names], high - origin)


def _corners(points: Sequence[complex]) -> tuple[complex, complex]:
    across, down = [it.real for it in points], [it.imag for it in points]
    return complex(min(across), min(down)), complex(max(across), max(down))


def _one_region(board: Board) -> list[complex]:
    """Spaces without `at` go below the others: round a circle in their order, or if there are many, in a snake."""
    places = [place for space, place in enumerate(board.places) if space not in board.routes]
    given = [complex(*place) for place in places if place]
    if len(given) > 1 and not board.grid:
        # Coordinates may be in any unit; the nearest two spaces become neighbours.
        nearest = min((abs(a - b) for a, b in itertools.combinations(given[:300], 2) if a != b), default=1)
        given = [it / nearest for it in given]
    count = len(places) - len(given)
    if 3 < count <= _LONGEST_RING:
        radius = 0.65 / math.sin(math.pi / count)
        loose = [radius * (1 + 1j - 1j * _turn(n / count)) for n in range(count)]
    else:
        width = count if count <= 3 else math.ceil(math.sqrt(count * 1.5))
        rows = (divmod(n, width) for n in range(count))
        loose = [1.3 * complex(width - 1 - column if row % 2 else column, row) for row, column in rows]
    low, high = _corners(given) if given else (0j, 0j)
    placed, below = iter(given), (it + complex(low.real, high.imag + 1.5) for it in loose)
    return [next(placed if place else below) for place in places]


def _with_routes(board: Board, others: list[complex]) -> list[complex]:
    """Each lies halfway between its ends, beside any that have the same."""
    room = _ROUTE if board.routes and not board.grid else 1
    rest = (space for space in range(len(board.kinds)) if space not in board.routes)
    points = {space: point * room for space, point in zip(rest, others, strict=True)}
    alike: dict[tuple[int, int], list[int]] = {}
    for route, ends in board.routes.items():
        alike.setdefault((min(ends), max(ends)), []).append(route)
    for (one, other), routes in alike.items():
        way = points[other] - points[one]
        aside = way * 1j / (abs(way) or 1) * _LANE
        for lane, route in enumerate(routes):
            points[route] = points[one] + way / 2 + aside * (lane - (len(routes) - 1) / 2)
    return [points[space] for space in range(len(board.kinds))]


def _turn(share: float) -> complex:
    return complex(math.cos(math.tau * share), math.sin(math.tau * share))


def _rows(own: list[complex], regions: int) -> list[list[complex]]:
    low, high = _corners(own)
    across, step = regions if regions <= 3 else math.ceil(math.sqrt(regions)), high - low + complex(1.8, 2.3)
    shifts = (complex(n % across * step.real, n // across * step.imag) for n in range(regions))
    return [[it + shift for it in own] for shift in shifts]


def _ring(own: list[complex], regions: int, joins: list[tuple[int, int]]) -> list[list[complex]]:
    """Each region with its top outward, as close as they fit, in the direction that keeps the links short."""
    low, high = _corners(own)
    inward = [it - complex((low.real + high.real) / 2, high.imag) for it in own]
    radius, step = 0.5, _turn(1 / regions)
    while min(abs(a - radius * 1j - (b - radius * 1j) * step) for a in inward for b in inward) < _GAP:
        radius = radius * 1.02 + 0.03
    rings = [
        [[(it - radius * 1j) * _turn((start + way * n) / regions) for it in inward] for n in range(regions)]
        for way in (1, -1)
        for start in (0, -0.5)
    ]

    def awkwardness(ring: list[list[complex]]) -> tuple[float, float]:
        points = [point for group in ring for point in group]
        top, bottom = _corners(points)
        return round(sum(abs(points[a] - points[b]) for a, b in joins), 3), round((bottom - top).imag, 3)

    return min(rings, key=awkwardness)


def _name_place(group: list[complex], ring: list[complex] | None) -> complex:
    low, high = _corners(group)
    if ring is None:
        return complex((low.real + high.real) / 2, low.imag - 0.95)
    # In a ring: as near the region as there is room for a label, without making the board larger.
    centre, (top, bottom) = sum(group) / len(group), _corners(ring)
    spots = [it + far * _turn(n / 12) for it in group for far in (0.66, 1.1, 1.5) for n in range(12)]

    others = [it for it in ring if it not in group]

    def is_clear(spot: complex) -> bool:
        is_own = min(abs(it - spot) for it in group) + 0.6 < min(abs(it - spot) for it in others)
        return is_own and all(abs((it - spot).real) > 1.3 or abs((it - spot).imag) > 0.64 for it in ring)

    def cost(spot: complex) -> float:
        outside = max(0, top.real + 0.3 - spot.real, spot.real + 0.3 - bottom.real)
        outside += max(0, top.imag - 0.5 - spot.imag, spot.imag - 0.5 - bottom.imag)
        return round(abs(spot - centre) - abs(spot) + 5 * outside, 3)

    return min(filter(is_clear, spots), key=cost, default=centre)
