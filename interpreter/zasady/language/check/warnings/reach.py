"""Spaces that the board's links do not lead to."""

from __future__ import annotations

from collections.abc import Iterator

from zasady.errors import Finding, listing
from zasady.language.check.context import Context
from zasady.language.check.warnings.uses import Uses
from zasady.language.read.nodes import Mapping
from zasady.model.rules import Board


def unreachable_spaces(game: Context, root: Mapping, uses: Uses) -> Iterator[Finding]:
    board, written = game.board, game.draft.game.board
    steps = [(a.space, b.space, link) for link in board.links.values() for a, b in link.pairs]
    if written is None or not steps:
        return
    kinds = [game.kinds[index] for index in board.kinds]

    def doubt(space: int, message: str) -> Finding:
        item = written.spaces.get(kinds[space].id)
        return Finding(item.key.span if item else kinds[space].span, "unreachable-space", message, "warning")

    routes = [(route, end) for route, ends in board.routes.items() for end in ends]
    main, *others = _parts(board, [*routes, *((start, end) for start, end, _ in steps)])
    links_at: list[set[str]] = [set() for _ in kinds]
    for start, end, link in steps:
        links_at[start].add(link.id)
        links_at[end].add(link.id)
    main_links = {name for space in main for name in links_at[space]}
    for part in others:
        own_links = {name for space in part for name in links_at[space]}
        # A part with links of its own sort is a track beside the map.
        if not own_links or own_links & main_links:
            names = listing(f"'{kinds[space].id}'" for space in sorted(part))
            yield doubt(min(part), f"No link joins {names} to the rest of the board. Add one under 'between'.")
    entered = {end for _, end, _ in steps} | {start for start, _, link in steps if not link.one_way}
    entered.update(*routes)
    for space in sorted(main - entered - set(_cells(board)) - {min(main)}):
        kind = kinds[space]
        if not kind.tags and not uses.has(game.names[kind.id], root.get("board")):
            yield doubt(
                space, f"Links only lead away from '{kind.id}', and no rule names it. Add one that leads to it."
            )


def _cells(board: Board) -> range:
    return range(len(board.lattice.points) if board.lattice else 0)


def _parts(board: Board, pairs: list[tuple[int, int]]) -> list[set[int]]:
    """The groups of spaces that hang together, the largest first."""
    part_of = [{space} for space in range(len(board.kinds))]
    for start, end in (*pairs, *((0, cell) for cell in _cells(board))):
        small, large = sorted((part_of[start], part_of[end]), key=len)
        if small is not large:
            large |= small
            for space in small:
                part_of[space] = large
    return sorted({id(part): part for part in part_of}.values(), key=len, reverse=True)
