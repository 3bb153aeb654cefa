"""The rules as lines for a terminal. They still hold users' text, which the caller makes printable."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from zasady.authoring.show.cards import card_of
from zasady.authoring.show.entries import Item
from zasady.authoring.show.lines import Line, lines_of
from zasady.authoring.show.rulebook import Rulebook, setting
from zasady.game import loaded_of
from zasady.language.read.nodes import Node
from zasady.text.terminal import table
from zasady.text.wording import say

_WIDTH = 100
_CARD_WIDTH = 60
_MOST_IDS = 80
_MOST_THINGS = 12
_HEADER = ("format", "game", "name", "about", "players", "options")


def overview(book: Rulebook, lang: str) -> Iterator[str]:
    game, players = book.game, book.game.players
    yield " + ".join(loaded_of(game).titles(lang))
    yield from (item.text("name", lang) for item in book.items if item.path == ("about",))
    yield say("show.players", lang, f"{players[0]}–{players[-1]}" if len(players) > 1 else players[0])
    yield ""
    yield from table([(file.id, file.source.path) for file in book.files])
    if options := [item for item in book.items if item.path[:-1] == ("options",)]:
        yield from ("", "options")
        yield from table([(f"  {it.id} = {setting(game.options[it.id])}", it.text("about", lang)) for it in options])
    yield ""
    sections = [item for item in book.items if len(item.path) == 1 and item.id not in _HEADER]
    yield from _listed([it for section in sections if section.is_table for it in book.inside(section)], "", lang)
    if others := [section.id for section in sections if not section.is_table]:
        yield ", ".join(others)
    for change, items in book.changes().items():
        if items:
            yield from ("", say(f"show.{change}", lang))
            yield from _listed(items, "  ", lang)
    yield from ("", say("show.next", lang))


def entry(book: Rulebook, item: Item, lang: str) -> Iterator[str]:
    return _section(book, item, lang) if item.is_table else _single(book, item, lang)


def _section(book: Rulebook, section: Item, lang: str) -> Iterator[str]:
    yield section.address
    rows = [
        (f"  {it.entry.key.text}", book.place(it.entry.key.span), it.text("name", lang) or it.text("about", lang))
        for it in book.inside(section)
    ]
    yield from table(rows)


def _single(book: Rulebook, item: Item, lang: str) -> Iterator[str]:
    things = []
    if book.is_kind(item):
        yield from _card(book, item, lang)
        things = book.things_with(item.id)
    whole, notes = book.completed(item)
    rows = [("", ".".join(item.path[:-1]))] if len(item.path) > 1 else []
    rows += [_with_origin(book, line, notes) for line in lines_of(whole)]
    if things:
        rows.append(("", "things"))
        rows += [_with_origin(book, line, {}) for it in things[:_MOST_THINGS] for line in lines_of(it.entry)]
    if len(things) > _MOST_THINGS:
        rows.append(("", "  " + say("show.more", lang, len(things) - _MOST_THINGS)))
    yield from table(rows)


def whole_file(book: Rulebook) -> Iterator[str]:
    for section in book.root.entries.values():
        lines = [line.text for line in lines_of(section)]
        yield from ([""] if len(lines) > 1 else []) + lines


def as_yaml(item: Item) -> Iterator[str]:
    """Under the headings that lead to it, ready to go under an expansion's `patch` or `replace`."""
    *headings, _ = item.path
    yield from ("  " * depth + f"{heading}:" for depth, heading in enumerate(headings))
    yield from (line.text and "  " * len(headings) + line.text for line in lines_of(item.entry))


def _card(book: Rulebook, item: Item, lang: str) -> Iterator[str]:
    card = card_of(book, item, lang)
    rows = [", ".join(card.tags), *(f"{name}: {text}" for name, text in card.fields.items()), *card.text.split("\n")]
    if card.copies:
        rows.append(say("show.copies each" if card.for_each_player else "show.copies", lang, card.copies))
    yield "┌ " + " ".join(f"{card.symbol or ''} {card.name}".split())
    yield from (f"│ {line}" for row in rows for line in textwrap.wrap(row, _CARD_WIDTH))
    yield "└"
    yield ""


def _with_origin(book: Rulebook, line: Line, notes: dict[Node, str]) -> tuple[str, str]:
    note = notes.get(line.node)
    return book.place(line.span) + (f" ({note})" if note else ""), f"  {line.text}"


def _listed(items: list[Item], indent: str, lang: str) -> Iterator[str]:
    tables: dict[str, list[str]] = {}
    for item in items:
        tables.setdefault(".".join(item.path[:-1]), []).append(item.id)
    for path, ids in tables.items():
        shown = ids if len(ids) <= _MOST_IDS else ids[:_MOST_THINGS]
        more = f" {say('show.more', lang, len(ids) - len(shown))}" if shown is not ids else ""
        text = (f"{path} ({len(ids)}): " if path else "") + ", ".join(shown) + more
        yield from textwrap.wrap(text, _WIDTH, initial_indent=indent, subsequent_indent=indent + "    ")
