"""Grids that are more than a rectangle of squares, as text: with hexes, holes, corners, edges or tiles."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from string import ascii_lowercase

from rich.cells import cell_len

from zasady.engine.queries.faces import Badge, Meter
from zasady.errors import one_line
from zasady.play.scene.view_model import Board, Space, Tile
from zasady.text.terminal import styled

_ROW = math.sqrt(3) / 2
"""From one row of hexes to the next."""
_MARGIN = 5


def needs_map(board: Board) -> bool:
    columns, rows = board.grid or (0, 0)
    own = [space for space in board.spaces if space.region == 0 and space.part not in ("spot", "route")]
    is_plain = len(own) == columns * rows and columns <= 26 and not any(space.terrain for space in own)
    return bool(own) and bool(board.hexes or board.grows or board.tiles or not is_plain)


def _letter(badge: Badge) -> str:
    """One column wide."""
    texts = (one_line(badge.symbol or ""), one_line(badge.name)[:1].upper())
    return next((text for text in texts if cell_len(text) == len(text) == 1), "*")


class Map:
    """One region. With corners or edges it is drawn large, and has each cell's name and each move's number."""

    def __init__(self, board: Board, spaces: Sequence[Space], mark: Callable[[int], str]) -> None:
        self._board, self._mark = board, mark
        self._spaces = [space for space in spaces if space.part not in ("spot", "route")]
        self._cells = [space for space in spaces if space.cell]
        self._is_large = any(space.part != "cell" for space in self._spaces)
        letters = max(len(space.cell[0]) for space in self._cells if space.cell)
        across = (12 if board.hexes else 10) if self._is_large else 2 * letters if board.hexes else letters + 1
        self._scale = across, (4 if self._is_large else 1) / (_ROW if board.hexes else 1)
        self._origin = self._cells[0].x, self._cells[0].y
        self._own = {self._spot(space.x, space.y) for space in self._cells}
        self._canvas: dict[tuple[int, int], str] = {}
        self._legend: dict[str, str] = {}

    def lines(self) -> Iterator[str]:
        for space in self._spaces:
            self._draw_ground(space)
        for tile in self._board.tiles:
            if self._spot(tile.x, tile.y) in self._own:
                self._draw_tile(tile)
        for space in self._spaces:
            self._draw_load(space)
        columns, lines = (range(min(axis), max(axis) + 1) for axis in zip(*self._canvas, strict=True))
        rows = {self._spot(it.x, it.y)[1]: it.cell[1] for it in self._cells if it.cell and not self._is_large}
        for line in lines:
            text = "".join(self._canvas.get((column, line), " ") for column in columns)
            yield f"{rows.get(line, ''):>3}  {text}".rstrip()
        if not self._is_large:
            yield self._column_names(columns.start)
        if self._legend:
            yield styled(" " * _MARGIN + "  ".join(f"{it} {name}" for name, it in self._legend.items()), "dim")

    def tells_all_of(self, space: Space) -> bool:
        """It holds nothing that the picture leaves out."""
        cards = [card for pile in space.area.piles for card in pile.cards]
        tiles = [card for card in cards if card.faces and card.faces[0].patches and not (card.meters or card.piles)]
        meters = [it for it in space.area.meters if it is not _number(space) or not self._is_large]
        is_claim = len(meters) == 1 and meters[0].seat is not None and not cards
        return space.part not in ("spot", "route") and len(cards) == len(tiles) < 2 and (is_claim or not meters)

    def _spot(self, x: float, y: float) -> tuple[int, int]:
        return round((x - self._origin[0]) * self._scale[0]), round((y - self._origin[1]) * self._scale[1])

    def _put(self, x: float, y: float, text: str, style: str = "", *, below: int = 0) -> None:
        """Centred. The text has one column for each character."""
        column, line = self._spot(x, y)
        for place, letter in enumerate(text, column - (len(text) - 1) // 2):
            self._canvas[place, line + below] = styled(letter, style) if style else letter

    def _explained(self, badge: Badge) -> str:
        """Where its letter is taken, the next of its name that is not."""
        name = one_line(badge.name)
        if name not in self._legend:
            letters = (
                _letter(badge),
                *(it for it in name.upper() if it.isalpha() and cell_len(it) == 1),
                *ascii_lowercase,
            )
            self._legend[name] = next((it for it in letters if it not in self._legend.values()), "*")
        return self._legend[name]

    def _draw_ground(self, space: Space) -> None:
        if space.span:
            slope = round(cmath.phase(complex(*space.span)) % math.pi / math.pi * 4) % 4
            stroke = ("───────", "╲", "│", "╱")[slope]
            self._put(space.x, space.y, stroke, "dim")
        elif space.cell and self._is_large:
            terrain = f" {self._explained(space.terrain)}" if space.terrain else ""
            self._put(space.x, space.y, f"{space.cell[0]}{space.cell[1]}{terrain}")
        else:
            self._put(space.x, space.y, self._explained(space.terrain) if space.terrain else "·")

    def _draw_tile(self, tile: Tile) -> None:
        for patch in tile.patches:
            x, y = tile.x + patch.x, tile.y + patch.y
            for side, edge in enumerate(patch.edges):
                way = cmath.rect(1, math.tau * (side + (patch.sides == 6) / 2) / patch.sides - math.pi / 2)
                # What joins another edge is drawn on towards the middle.
                is_joined = patch.parts.count(patch.parts[side]) > 1
                for far in (0.5, 0.4, 0.3, 0.2)[: 4 if is_joined else 2]:
                    self._put(x + far * way.real, y + far * way.imag, self._explained(edge))
            if patch.edges and not patch.terrain:
                continue
            if tile.owner is not None and not patch.terrain:
                self._canvas[self._spot(x, y)] = self._mark(tile.owner)
            else:
                self._put(x, y, self._explained(patch.terrain or tile.badge), below=self._is_large)

    def _draw_load(self, space: Space) -> None:
        cards = [card for pile in space.area.piles for card in pile.cards if not (card.faces and card.faces[0].patches)]
        seats = [*(card.owner for card in cards), *(meter.seat for meter in space.area.meters)]
        seat, number = next((seat for seat in seats if seat is not None), None), _number(space)
        below = int(self._is_large and space.part == "cell")
        if number and self._is_large:
            self._put(space.x, space.y, f"({number.text})", below=-below)
        column, line = self._spot(space.x, space.y)
        if seat is not None:
            self._canvas[column, line + below] = self._mark(seat)
        elif cards or any(it is not number or not self._is_large for it in space.area.meters):
            self._canvas[column, line + below] = (
                _letter(Badge(cards[-1].faces[0].name, cards[-1].faces[0].symbol)) if cards and cards[-1].faces else "*"
            )
        if space.moves and self._is_large:
            low, high = min(space.moves) + 1, max(space.moves) + 1
            is_run = high - low + 1 == len(space.moves)
            numbers = f"{low}" if low == high else f"{low}-{high}" if is_run else f"{low}…"
            self._put(space.x, space.y, f"[{numbers}]", "bold yellow", below=below)

    def _column_names(self, left: int) -> str:
        """Each under its lowest cell."""
        places = {it.cell[0]: self._spot(it.x, it.y)[0] - left for it in reversed(self._cells) if it.cell}
        text = ""
        for name, place in sorted(places.items(), key=lambda pair: pair[1]):
            text = text.ljust(place) + name
        return " " * _MARGIN + text


def _number(space: Space) -> Meter | None:
    return next((it for it in space.area.meters if it.number is not None), None) if space.cell else None
