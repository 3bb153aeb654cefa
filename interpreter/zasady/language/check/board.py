"""Declares the board: its spaces, which are also kinds, and its links."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import evolve

from zasady.language.check import grids, tiles
from zasady.language.check.constants import amount, kind_index
from zasady.language.check.context import Abort, Context
from zasady.language.read.nodes import Scalar
from zasady.language.schema import game as schema
from zasady.language.schema.shapes import Item
from zasady.model import code, limits
from zasady.model import types as t
from zasady.model.lattice import SQUARES, Lattice, Site
from zasady.model.rules import Board, Counter, Display, End, Link, Named
from zasady.text.wording import LANGUAGES, in_every_language, say

if TYPE_CHECKING:
    from zasady.language.check.kinds import Row

PLACES = "places on the board"
DIRECTIONS = "directions"
TRACK = "track"
_TRACK_ROW = 10
DIRECTION_TAGS = ("orthogonal", "diagonal")


def keys_of(game: Context, catalogue: str) -> dict[str, str]:
    board = game.draft.game.board
    return board.keys_of(catalogue) if board else {}


def prepare(game: Context) -> None:
    """All that is needed to know the spaces, which come before the kinds."""
    board, catalogues = game.draft.game.board, game.draft.game.catalogues
    if board is None:
        return
    tiles.add_stores(game)
    for word in filter(None, (board.routes, board.tiles.of if board.tiles else None)):
        if word.text not in catalogues:
            raise game.unknown(word.span, "catalogue", word.text, catalogues)
        entry = catalogues[word.text].value
        for name in (it for it in board.keys_of(word.text) if entry and it in entry.fields):
            message = f"The board already lets the {word.text} give '{name}'. Delete this field, or rename it."
            raise game.fail(entry.fields[name].key.span, "duplicate-name", message)
    if board.grid:
        kinds = game.draft.tables.get(board.tiles.of.text, {}).values() if board.tiles else ()
        have_edges = any(it.value and "edges" in it.value.others for it in kinds)
        game.lattice = grids.read_grid(game, board.grid, tiles_have_edges=have_edges)


def _cells(game: Context) -> list[str]:
    cells = [sites[0].id for sites in game.lattice.sites] if game.lattice else []
    return cells + [f"s{number + 1}" for number in range(_track_length(game))]


def _routes(game: Context) -> schema.Entries:
    board = game.draft.game.board
    return game.draft.tables.get(board.routes.text, {}) if board and board.routes else {}


def _site_name(site: Site) -> dict[str, str] | None:
    if site.part == "cell":
        return None
    return {lang: say(f"board.{site.part}", lang, site.cell, say(f"board.{site.side}", lang)) for lang in LANGUAGES}


def _track_length(game: Context) -> int:
    board = game.draft.game.board
    if board is None or board.track is None:
        return 0
    if board.track.broken:
        raise Abort
    if board.grid:
        raise game.fail(board.track.span, "wrong-value", "A board has a 'grid' or a 'track', not both.")
    return amount(game, board.track.length, "length", 1, limits.SPACES)


def _on_track(number: int, length: int, *, loop: bool) -> tuple[int, int]:
    """Where a track's space is drawn: around a rectangle, or in rows that wind back and forth."""
    if not loop:
        row, step = divmod(number, _TRACK_ROW)
        return _TRACK_ROW - 1 - step if row % 2 else step, row
    half = (length + 1) // 2
    down = max(1, half * 2 // 5)
    across = half - down
    step = number % half
    x, y = (step, 0) if step < across else (across, step - across)
    return (x, y) if number < half else (across - x, down - y)


def _track(game: Context, written: schema.Track, length: int) -> Link:
    pairs = tuple((End(number), End((number + 1) % length)) for number in range(length - (not written.loop)))
    link = Link(TRACK, written.span, in_every_language("board.track"), pairs, True, None, {})
    game.offer("link", TRACK, written.span, link)
    return link


def space_ids(game: Context) -> dict[str, None]:
    board = game.draft.game.board
    return dict.fromkeys([*_cells(game), *(board.spaces if board else ()), *_routes(game)])


def implied_kinds(game: Context) -> Iterator[tuple[str, schema.Entries, bool]]:
    """Catalogues that the board brings, each with whether the author's own ids may hide its names."""
    board = game.draft.game.board
    if board is None:
        return

    def plain(name: str, /, **keys: object) -> Item:
        return Item(Scalar(name, board.span), schema.Kind(span=board.span, **keys))  # type: ignore[arg-type]

    names = {sites[0].id: _site_name(sites[0]) for sites in game.lattice.sites} if game.lattice else {}
    yield "cells", {it: plain(it, name=names.get(it)) for it in _cells(game) if it not in game.kind_ids}, True
    listed = {name: item for name, item in board.spaces.items() if name not in game.kind_ids}
    yield PLACES, {name: Item(item.key, schema.Kind(span=item.key.span)) for name, item in listed.items()}, False
    if game.lattice and DIRECTIONS not in game.kind_ranges:
        pattern = game.lattice.pattern
        steps = {
            name: plain(
                name,
                name=in_every_language(f"board.{name}"),
                tags=(Scalar(DIRECTION_TAGS[bool(across and up)], board.span),) * (pattern is SQUARES),
            )
            for name, (across, up) in pattern.directions.items()
        }
        yield DIRECTIONS, steps, True


def with_space_entry(game: Context, row: Row) -> Row:
    """The kind with what the board says about its space."""
    board = game.draft.game.board
    item = board.spaces.get(row.key.text) if board else None
    if item is None or item.value is None:
        return row
    space, kind = item.value, row.entry
    tags = (*(kind.tags or ()), *(space.tags or ()))
    return evolve(
        row, entry=evolve(kind, name=kind.name or space.name, display=kind.display or space.display, tags=tags)
    )


def declare_board(game: Context, rows: list[Row], displays: dict[str, Display]) -> None:
    board = game.draft.game.board
    if board is None:
        return
    ids, lattice = list(space_ids(game)), game.lattice
    if len(ids) > limits.SPACES:
        raise game.too_large(board.span, f"A board may have {limits.SPACES:,} spaces.")
    places: list[tuple[float, float] | None] = []
    length = _track_length(game)
    for number, name in enumerate(ids):
        item = board.spaces.get(name)
        at = item.value.at if item and item.value else None
        if item and name in game.names:
            game.references.append((item.key.span, game.names[name]))
        if item and at is not None and len(at) != 2:
            game.fail(item.key.span, "wrong-value", "'at' needs two numbers: [across, down].")
        on_grid = _on_grid(lattice, number) if lattice and number < len(lattice.points) else None
        if board.track and number < length:
            on_grid = _on_track(number, length, loop=board.track.loop)
        places.append((at[0], at[1]) if at and len(at) == 2 else on_grid)
    numbers = {name: number for number, name in enumerate(ids)}
    links = {name: _link(game, item, numbers, displays[name]) for name, item in board.links.items() if item.value}
    if board.track and TRACK in links:
        game.fail(links[TRACK].span, "duplicate-name", "The board's 'track' already brings a link of this name.")
    elif board.track:
        links[TRACK] = _track(game, board.track, length)
    steps = lattice.pattern.directions if lattice else {}
    game.board = Board(
        kinds=tuple(game.kind_ids[name] for name in ids),
        places=tuple(places),
        region=Named("region", board.regions.span, board.regions.name) if board.regions else None,
        lattice=lattice,
        directions={game.kind_ids[name]: step for name, step in steps.items() if name in game.kind_ids},
        links=links,
        routes=_route_ends(game, rows, numbers),
        terrain=_terrain(game, board.grid, lattice) if board.grid and lattice else {},
        tiles=tiles.declare_tiles(game, board.tiles, lattice.pattern, rows) if board.tiles and lattice else None,
    )
    for word in filter(None, (board.routes, board.tiles.of if board.tiles else None)):
        game.references.append((word.span, game.names[word.text]))
    for sites in lattice.sites[lattice.cells :] if lattice else ():
        _add_other_ids(game, game.kind_ids[sites[0].id], [site.id for site in sites[1:]])


def _add_other_ids(game: Context, index: int, ids: list[str]) -> None:
    """A corner or an edge may be named from any of its cells."""
    kind = game.kinds[index] = evolve(game.kinds[index], also_called=tuple(ids))
    for name in ids:
        game.offer("kind", name, kind.span, code.Const(t.kind_of(kind.catalogue), index))


def _on_grid(lattice: Lattice, space: int) -> tuple[float, float]:
    """The top row is drawn at 0."""
    return lattice.pattern.drawn(
        (lattice.points[space][0], lattice.points[space][1] - lattice.points[lattice.cells - 1][1])
    )


def _terrain(game: Context, grid: schema.Grid, lattice: Lattice) -> dict[int, int]:
    kinds = {letter: kind_index(game, item.value) for letter, item in grid.legend.items() if item.value}
    drawn = grids.read_map(game, grid).items()
    return {lattice.at[point]: kinds[it.text] for point, it in drawn if it.text in kinds and point in lattice.at}


def _route_ends(game: Context, rows: list[Row], numbers: dict[str, int]) -> dict[int, tuple[int, int]]:
    routes, found = _routes(game), {}
    places = {name: number for name, number in numbers.items() if name not in routes}
    for row in (rows[game.kind_ids[name]] for name in routes):
        with game.recovering():
            if row.entry.broken:
                raise Abort
            if "between" not in row.entry.others:
                message = f"The route '{row.key.text}' needs its two ends, as in 'between: [one, other]'."
                raise game.fail(row.key.span, "missing-key", message)
            node = row.entry.others["between"].value
            ends = [_end(game, word, places) for word in tiles.listed(game, node, "between")]
            if len(ends) != 2 or ends[0] == ends[1] or any(end != End(end.space) for end in ends):
                raise game.fail(node.span, "wrong-value", "A route lies 'between' two different spaces of one region.")
            found[numbers[row.key.text]] = ends[0].space, ends[1].space
    return found


def _link(game: Context, item: Item, spaces: dict[str, int], display: Display) -> Link:
    entry: schema.Link = item.value
    name, span, pairs, made = item.key.text, item.key.span, [], None
    for start in entry.between.values():
        for finish in start.value or ():
            with game.recovering():
                pairs.append((_end(game, start.key, spaces), _end(game, finish, spaces)))
    if entry.made_in_play:
        if pairs:
            game.fail(span, "wrong-value", "A link that is made in play has no 'between'; make links in 'setup'.")
        made = Counter(name, span, entry.name, (t.SPACE, t.PLAYER), None, "all", {}, t.list_of(t.SPACE), role="link")
        game.counters.append(made)
    link = Link(name, span, entry.name, tuple(pairs), entry.one_way, made, display)
    game.define("link", item.key, entry.about).target = None if entry.broken else link
    return link


def _end(game: Context, written: Scalar, spaces: dict[str, int]) -> End:
    name, _, region = written.text.partition("@")
    if name not in spaces:
        raise game.unknown(written.locate(0, len(name)), "space", name, spaces)
    if name in game.names:
        game.references.append((written.locate(0, len(name)), game.names[name]))
    offsets = {"": 0, "next": 1, "previous": -1}
    if region in offsets:
        return End(spaces[name], offsets[region])
    if not (region.isascii() and region.isdigit() and len(region) < 5 and int(region)):
        raise game.fail(written.span, "wrong-value", "After '@' comes 'next', 'previous' or a region's number.")
    return End(spaces[name], int(region) - 1, relative=False)
