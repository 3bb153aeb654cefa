"""Declares the board: its spaces, which are also kinds, and its links."""

from __future__ import annotations

import string
from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import evolve

from zasady.language.check.constants import amount
from zasady.language.check.context import Abort, Context
from zasady.language.read.nodes import Scalar
from zasady.language.schema import game as schema
from zasady.language.schema.shapes import Item
from zasady.model import limits
from zasady.model import types as t
from zasady.model.rules import Board, Counter, Display, End, Link, Named
from zasady.text.wording import in_every_language

if TYPE_CHECKING:
    from zasady.language.check.kinds import Row

PLACES = "places on the board"
DIRECTIONS = "directions"
TRACK = "track"
_TRACK_ROW = 10
DIRECTION_TAGS = ("orthogonal", "diagonal")
_STEPS = {
    "north": (0, 1),
    "north_east": (1, 1),
    "east": (1, 0),
    "south_east": (1, -1),
    "south": (0, -1),
    "south_west": (-1, -1),
    "west": (-1, 0),
    "north_west": (-1, 1),
}


def _grid(game: Context) -> tuple[int, int] | None:
    board = game.draft.game.board
    if board is None or board.grid is None:
        return None
    if board.grid.broken:
        raise Abort
    columns = amount(game, board.grid.columns, "columns", 1, len(string.ascii_lowercase))
    return columns, amount(game, board.grid.rows, "rows", 1, min(99, limits.SPACES // columns))


def _cells(game: Context) -> list[str]:
    columns, rows = _grid(game) or (0, 0)
    cells = [f"{letter}{row + 1}" for row in range(rows) for letter in string.ascii_lowercase[:columns]]
    return cells + [f"s{number + 1}" for number in range(_track_length(game))]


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
    return dict.fromkeys([*_cells(game), *(board.spaces if board else ())])


def implied_kinds(game: Context) -> Iterator[tuple[str, schema.Entries, bool]]:
    """Catalogues that the board brings, each with whether the author's own ids may hide its names."""
    board = game.draft.game.board
    if board is None:
        return

    def plain(name: str, /, **keys: object) -> Item:
        return Item(Scalar(name, board.span), schema.Kind(span=board.span, **keys))  # type: ignore[arg-type]

    yield "cells", {name: plain(name) for name in _cells(game) if name not in game.kind_ids}, True
    listed = {name: item for name, item in board.spaces.items() if name not in game.kind_ids}
    yield PLACES, {name: Item(item.key, schema.Kind(span=item.key.span)) for name, item in listed.items()}, False
    if board.grid and DIRECTIONS not in game.kind_ranges:
        steps = {
            name: plain(
                name,
                name=in_every_language(f"board.{name}"),
                tags=(Scalar(DIRECTION_TAGS[bool(across and up)], board.span),),
            )
            for name, (across, up) in _STEPS.items()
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


def declare_board(game: Context, displays: dict[str, Display]) -> None:
    board = game.draft.game.board
    if board is None:
        return
    ids, grid = list(space_ids(game)), _grid(game)
    if len(ids) > limits.SPACES:
        raise game.too_large(board.span, f"A board may have {limits.SPACES:,} spaces.")
    places, length = [], _track_length(game)
    for number, name in enumerate(ids):
        item = board.spaces.get(name)
        at = item.value.at if item and item.value else None
        if item and name in game.names:
            game.references.append((item.key.span, game.names[name]))
        if item and at is not None and len(at) != 2:
            game.fail(item.key.span, "wrong-value", "'at' needs two numbers: [across, down].")
        on_grid = (number % grid[0], grid[1] - 1 - number // grid[0]) if grid and number < grid[0] * grid[1] else None
        if board.track and number < length:
            on_grid = _on_track(number, length, loop=board.track.loop)
        places.append((at[0], at[1]) if at and len(at) == 2 else on_grid)
    numbers = {name: number for number, name in enumerate(ids)}
    links = {name: _link(game, item, numbers, displays[name]) for name, item in board.links.items() if item.value}
    if board.track and TRACK in links:
        game.fail(links[TRACK].span, "duplicate-name", "The board's 'track' already brings a link of this name.")
    elif board.track:
        links[TRACK] = _track(game, board.track, length)
    game.board = Board(
        kinds=tuple(game.kind_ids[name] for name in ids),
        places=tuple(places),
        region=Named("region", board.regions.span, board.regions.name) if board.regions else None,
        grid=grid,
        directions={game.kind_ids[name]: step[:2] for name, step in _STEPS.items() if grid and name in game.kind_ids},
        links=links,
    )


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
