"""The schema stage: a tree of nodes becomes records with known keys and converted values."""

from __future__ import annotations

from attrs import evolve, frozen

from zasady.errors import Report, Span, nearest
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.language.schema.empty_headings import blame_heading
from zasady.language.schema.game import (
    FORMAT,
    GAME,
    KINDS,
    YIELDING,
    Catalogue,
    Entries,
    Game,
    Kind,
    has_teams_catalogue,
)
from zasady.language.schema.limits import FINDINGS
from zasady.language.schema.shapes import Place, Record, Refused, Table, unknown_key, whole_number


@frozen
class Draft:
    """A game whose shape is right, and whose names and code are not yet checked."""

    game: Game
    tables: dict[str, Entries]
    """The kinds of each catalogue."""


def convert(root: Mapping, report: Report) -> Draft | None:
    """None if the file's outline is too broken to check any further."""
    draft = None
    with report.at_most(FINDINGS):
        draft = _convert(root, report)
    return None if blame_heading(report) else draft


def _convert(root: Mapping, report: Report) -> Draft | None:
    version = root.get("format")
    if isinstance(version, Scalar) and whole_number(version.text) not in (None, FORMAT):
        message = f"This Zasady reads format {FORMAT}, and the file says '{version.text}'."
        report.error(version.span, "unknown-format", message)
        return None
    start = next((entry.key.span for entry in root.entries.values()), Span(root.span.source, 0, 0))
    place = Place(report, "", start, _WithKinds(KINDS.noun, KINDS))
    entries, usable = _sections(root, place)
    taken = {"teams": entries.pop("teams")} if "teams" in entries and has_teams_catalogue(root) else {}
    # A key that seems to be missing may be the one that could not be placed.
    game: Game = GAME.convert(Mapping(entries, root.span), place, broken=not usable)
    tables, others = {}, {**game.others, **taken}
    for name, item in game.catalogues.items():
        if name in GAME.keys and name != "teams":
            report.error(item.key.span, "duplicate-name", f"A catalogue cannot be called '{name}': that is a section.")
            usable = False
        elif name in others:
            try:
                _refuse_stray_fields(others[name].value, item.value, place.report)
                tables[name] = _kinds_of(item.value).convert(others[name].value, place.under(others[name].key))
            except Refused:
                usable = False
    return Draft(game, tables) if usable and not game.broken else None


def _kinds_of(catalogue: Catalogue | None) -> Table:
    taken = YIELDING.intersection(name.partition("(")[0].strip() for name in (catalogue.fields if catalogue else ()))
    return evolve(KINDS, entry=Record(Kind, open=True, without=taken))


def _sections(root: Mapping, place: Place) -> tuple[dict[str, Entry], bool]:
    """The top-level entries, misspelt ones under their right keys, and whether the meaning of all is clear."""
    strays = [key for key in root.entries if key not in GAME.keys]
    declared = root.get("catalogues") or root.get(nearest("catalogues", strays) or "")
    if declared and not isinstance(declared, Mapping) and "catalogues" in root.entries:
        return root.entries, False
    known = dict.fromkeys([*GAME.keys, *(declared.entries if isinstance(declared, Mapping) else ())])
    entries, clear = {}, True
    for key, entry in root.entries.items():
        meant = key if key in known else unknown_key(entry.key, list(known), place)
        if meant and (meant == key or meant not in root.entries):
            entries[meant] = entry
        # A line such as `author: Ann` can be passed over, but a table may define what other lines name.
        elif not _is_note(entry) or (place.root and place.root.homes_of(key)):
            clear = False
    return entries, clear


def _is_note(entry: Entry) -> bool:
    return entry.key.text.isidentifier() and isinstance(entry.value, Scalar) and not entry.value.missing


def _refuse_stray_fields(table: Node, catalogue: Catalogue | None, report: Report) -> None:
    """A kind's field that is indented too little would pass for a kind."""
    if not isinstance(table, Mapping) or catalogue is None:
        return
    for name in (*Record(Kind).keys, *catalogue.fields):
        value = table.get(name)
        if isinstance(value, Sequence) or (isinstance(value, Scalar) and not value.missing):
            message = f"'{name}' is a field of a kind, but stands among the kinds. Check its indent."
            report.error(table.entries[name].key.span, "unknown-key", message)
            raise Refused


class _WithKinds(Table):
    """The game's shape together with that of a catalogue's table, for saying where a key belongs."""

    def homes_of(self, key: str) -> list[str]:
        return [f"KINDS.{home}" for home in KINDS.homes_of(key)] + GAME.homes_of(key)
