"""The keys by which a position's file says which game it is for."""

from __future__ import annotations

from zasady.errors import Report
from zasady.language.merge.header import named
from zasady.language.read.nodes import Mapping, Node, Scalar, Sequence
from zasady.language.schema.shapes import Place
from zasady.loading.loaded import Loaded
from zasady.positions.reading.values import items_of, seat_of
from zasady.text import shell

HEADER_KEYS = {
    "game": "The game that this is for, so that it can be checked alone: a bundled id, or a file in this folder.",
    "with": "The expansions that it needs.",
}
_OF_OTHER_FILES = {"phases", "zones", "counters", "catalogues", "board", "extends", "expansion", "tests"}


def is_position(root: Node | None) -> bool:
    if not isinstance(root, Mapping) or _OF_OTHER_FILES & set(root.entries):
        return False
    players = root.get("players")
    by_seat = isinstance(players, Mapping) and any(seat_of(key) is not None for key in players.entries)
    is_listed = isinstance(players, Sequence) and any(isinstance(item, Mapping) for item in players.items)
    return by_seat or is_listed or bool({"shared", "spaces", "regions", "turn"} & set(root.entries))


def names_under(key: str, root: Mapping, report: Report) -> list[Scalar]:
    entry = root.entries.get(key)
    if entry is None:
        return []
    nodes = items_of(entry.value) if key == "with" else (entry.value,)
    if key == "with" and isinstance(entry.value, Scalar) and "," in entry.value.text:
        listed = f"[{entry.value.text}]"
        report.error(entry.value.span, "wrong-value", f"A list needs square brackets. Write: {listed}", listed)
        return []
    for node in nodes:
        if not isinstance(node, Scalar) or node.missing:
            Place(report, key, entry.key.span).refuse(node, "a bundled id, or the name of a file in this folder")
    return [node for node in nodes if isinstance(node, Scalar) and not node.missing]


def check_header(game: Loaded, root: Mapping, report: Report) -> None:
    """A position never loads anything by itself, but it is not scored by other rules than it names."""
    for name in names_under("game", root, report):
        if not named(game.files, name.text):
            message = f"This position is for '{name.text}', which is not loaded. The game is '{game.rules.id}'."
            report.error(name.span, "wrong-game", message)
    for name in names_under("with", root, report):
        if not named(game.files, name.text):
            message = f"This position needs an expansion that is not loaded. Add: --with {shell.command(name.text)}"
            report.error(name.span, "missing-expansion", message)
