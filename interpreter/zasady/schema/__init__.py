"""The schema stage: a tree of nodes becomes records with known keys and converted values."""

from __future__ import annotations

from attrs import frozen

from zasady.errors import Report
from zasady.read.nodes import Mapping
from zasady.schema.game import FORMAT, GAME, KINDS, Entries, Game
from zasady.schema.shapes import Place, Refused, Table, unknown_key


@frozen
class Draft:
    """A game whose shape is right, and whose names and code are not yet checked."""

    game: Game
    tables: dict[str, Entries]
    """The kinds of each catalogue."""


def convert(root: Mapping, report: Report) -> Draft | None:
    """None if the file's outline is too broken to check any further."""
    place = Place(report, "the game", root.span, GAME)
    game: Game = GAME.convert(root, place)
    if game.format not in (None, FORMAT):
        message = f"This file has format {game.format}, and this version of Zasady reads format {FORMAT}."
        report.error(root.entries["format"].value.span, "unknown-format", message)
        return None
    tables, usable = {}, not game.broken
    for name, item in game.catalogues.items():
        if name in GAME.keys:
            report.error(item.key.span, "duplicate-name", f"A catalogue cannot be called '{name}': that is a section.")
            usable = False
    for name, entry in game.others.items():
        if name not in game.catalogues:
            absent = [key for key in (*GAME.keys, *game.catalogues) if key not in root.entries]
            unknown_key(entry.key, absent, Place(report, place.key, place.span, _WithKinds(KINDS)))
            usable = False
            continue
        try:
            tables[name] = KINDS.convert(entry.value, place.under(entry.key))
        except Refused:
            usable = False
    return Draft(game, tables) if usable else None


class _WithKinds(Table):
    """The game's shape together with that of a catalogue's table, for saying where a key belongs."""

    def homes_of(self, key: str) -> list[str]:
        return [f"CATALOGUE.{home}" for home in KINDS.homes_of(key)] + GAME.homes_of(key)
