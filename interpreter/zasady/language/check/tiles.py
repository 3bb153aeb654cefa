"""Declares the tiles of a board: the zone and counters that they need, and each kind's shape, terrain and edges."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from attrs import evolve

from zasady.language.check import grids, size
from zasady.language.check.constants import kind_index
from zasady.language.check.context import Abort, Context
from zasady.language.read.nodes import Node, Scalar, Sequence
from zasady.language.schema import game as schema
from zasady.language.schema.shapes import Item, Place
from zasady.model import limits
from zasady.model import types as t
from zasady.model.lattice import Pattern
from zasady.model.tiles import FLIPPED, LAID, TURNED, Form, Tiles, forms_of
from zasady.text.wording import in_every_language

if TYPE_CHECKING:
    from zasady.language.check.kinds import Row

_EDGE = re.compile(r"(\w+)(?: +([1-6]))?")


def add_stores(game: Context) -> None:
    """As if the author had declared them, so that positions, saves and views need to know nothing of tiles."""
    written = game.draft.game
    tiles = written.board.tiles if written.board else None
    if written.board is None or tiles is None:
        return
    if tiles.broken or (written.board.grid and written.board.grid.broken):
        raise Abort
    if written.board.grid is None:
        raise game.fail(tiles.span, "missing-key", "Tiles are laid on a grid. Give the board a 'grid'.")
    names = (LAID, TURNED, *[FLIPPED] * tiles.flip)
    for name in names:
        if own := written.zones.get(name) or written.counters.get(name):
            message = f"The board's 'tiles' already brings '{name}' for each space. Delete this, or rename it."
            raise game.fail(own.key.span, "duplicate-name", message)

    def word(text: object) -> Scalar:
        return Scalar(str(text), tiles.span)

    per, most = (word("space"),), len(grids.pattern_of(written.board.grid).edges) - 1
    laid = schema.Zone(span=tiles.span, per=per, name=in_every_language("board.laid"))
    turned = schema.Counter(span=tiles.span, per=per, quiet=True, min=word(0), max=word(most))
    flipped = schema.Counter(span=tiles.span, per=per, quiet=True, type=word("flag"))
    zone, *counters = (Item(word(name), entry) for name, entry in zip(names, (laid, turned, flipped), strict=False))
    stores = evolve(
        written, zones=written.zones | {LAID: zone}, counters=written.counters | {it.key.text: it for it in counters}
    )
    game.draft = evolve(game.draft, game=stores)


def declare_tiles(game: Context, written: schema.Tiles, pattern: Pattern, rows: list[Row]) -> Tiles:
    game.types.setdefault("placement", t.PLACEMENT)
    game.types.setdefault("placements", t.list_of(t.PLACEMENT))
    kinds, forms = game.kind_ranges[written.of.text], {}
    for kind in kinds:
        forms[kind] = forms_of(pattern, {(0, 0): None}, [])
        with game.recovering():
            forms[kind] = _forms(game, rows[kind], pattern)
    edged = next((rows[kind].key.text for kind in kinds if forms[kind][0].edges), None)
    for row in (rows[kind] for kind in kinds if edged):
        if "edges" not in row.entry.others and not row.entry.broken:
            game.fail(row.key.span, "missing-key", f"'{row.key.text}' needs its 'edges', since '{edged}' has some.")
    return Tiles(kinds, forms, written.turn, written.flip, written.grows, written.match)


def _forms(game: Context, row: Row, pattern: Pattern) -> tuple[Form, ...]:
    given = {name: entry.value for name, entry in row.entry.others.items()}
    points = [(0, 0)]
    if "shape" in given:
        points = list(grids.read_picture(game, given["shape"], "shape", pattern, []))
        if len(points) > limits.TILE:
            raise game.fail(given["shape"].span, "too-large", f"A tile may cover {limits.TILE} cells.")
        points = [(x - points[0][0], y - points[0][1]) for x, y in points]
    size.spend(game, "values", 2 * len(pattern.edges) * len(points), row.key.span)
    terrain: list[int | None] = [None] * len(points)
    if "terrain" in given:
        words = listed(game, given["terrain"], "terrain")
        if len(words) not in (1, len(points)):
            message = f"'terrain' gives one kind for the whole tile, or one for each cell of its shape ({len(points)})."
            raise game.fail(given["terrain"].span, "wrong-value", message)
        terrain = [kind_index(game, word) for word in words * (len(points) // len(words))]
    edges = _edges(game, given["edges"], pattern, len(points)) if "edges" in given else []
    return forms_of(pattern, dict(zip(points, terrain, strict=True)), edges)


def listed(game: Context, node: Node, key: str) -> list[Scalar]:
    place = Place(game.report, key, node.span)
    return [place.scalar(it, "a list of ids") for it in (node.items if isinstance(node, Sequence) else (node,))]


def _edges(game: Context, node: Node, pattern: Pattern, cells: int) -> list[tuple[int, int]]:
    words, edges = listed(game, node, "edges"), []
    if cells > 1:
        raise game.fail(node.span, "wrong-value", "Only a tile of one cell has 'edges'. Give this one a 'terrain'.")
    if len(words) != len(pattern.edges):
        message = f"'edges' takes {len(pattern.edges)} kinds, in this order: {', '.join(pattern.edges)}."
        raise game.fail(node.span, "wrong-value", message)
    for word in words:
        found = _EDGE.fullmatch(word.text)
        if found is None:
            message = "An edge is a kind. For a second part of that kind, add its number, as in 'road 2'."
            raise game.fail(word.span, "wrong-value", message)
        edges.append((kind_index(game, Scalar(found[1], word.locate(*found.span(1)))), int(found[2] or 1)))
    return edges
