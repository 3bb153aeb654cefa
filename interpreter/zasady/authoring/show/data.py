"""The rules as JSON data."""

from __future__ import annotations

from typing import Any

from attrs import asdict

from zasady.authoring.show.cards import card_of
from zasady.authoring.show.entries import Item
from zasady.authoring.show.lines import leaves, plain
from zasady.authoring.show.rulebook import COMMAND_LINE, Rulebook
from zasady.errors import Span

FORMAT = 1


def overview(book: Rulebook, lang: str) -> dict[str, Any]:
    game = book.game
    return {
        "format": FORMAT,
        "game": game.id,
        "name": game.name(lang),
        "players": list(game.players),
        "files": [{"id": file.id, "path": file.source.path} for file in book.files],
        "options": game.options,
        **{change: [item.address for item in items] for change, items in book.changes().items()},
        "rules": plain(book.root),
    }


def entries(book: Rulebook, items: list[Item], lang: str) -> dict[str, Any]:
    return {"format": FORMAT, "entries": [_entry(book, item, lang) for item in items]}


def _entry(book: Rulebook, item: Item, lang: str) -> dict[str, Any]:
    whole, notes = book.completed(item)
    origins = [
        {"field": list(path), "value": plain(value), **_place(value.span), "through": notes.get(value)}
        for path, value in leaves(whole.value)
    ]
    found = {"address": item.address, "id": item.id, **_place(whole.key.span), "value": plain(whole.value)}
    found["origins"] = origins
    if book.is_kind(item):
        found["card"] = asdict(card_of(book, item, lang))
        found["things"] = [thing.id for thing in book.things_with(item.id)]
    return found


def _place(span: Span) -> dict[str, Any]:
    return {"path": span.path, "line": None if span.source is COMMAND_LINE else span.line}
