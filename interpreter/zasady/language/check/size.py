"""Measures a game before the slow work begins, so that one that is too large is refused at once."""

from __future__ import annotations

from typing import Any

import attrs

from zasady.errors import Span
from zasady.language.check.context import Context
from zasady.language.read.nodes import Entry, Mapping, Scalar, Sequence
from zasady.language.schema import limits
from zasady.language.schema.shapes import Item, Section

_MEASURES = {
    "code": (limits.CODE_CHARACTERS, "characters of effects, formulas and fields, counting what kinds inherit"),
    "values": (limits.FIELD_VALUES, "values in the fields of its kinds and things, counting defaults"),
    "items": (limits.WRITTEN_OUT, "kinds and zones that its formulas name as a group, counting each use"),
    "faces": (limits.FACES, "faces on its things and dice"),
}


def spend(game: Context, measure: str, amount: int, span: Span) -> None:
    most, what = _MEASURES[measure]
    game.spent[measure] += amount
    if game.spent[measure] > most:
        raise game.too_large(span, f"A game may have {most:,} {what}.")


def measure_sections(game: Context) -> None:
    """Kinds are measured as they inherit, and things by their faces."""
    written = game.draft.game
    for field in attrs.fields(type(written)):
        if field.name not in ("things", "others", "node"):
            value = getattr(written, field.name)
            for part in value.values() if isinstance(value, dict) else (value,):
                spend(game, "code", characters(part), part.key.span if isinstance(part, Item) else written.span)


def characters(part: Any) -> int:
    """Texts for players cost nothing to check, and are left out."""
    match part:
        case None | str():
            return 0
        case Scalar():
            return len(part.text) + 1
        case Item() | Entry():
            return characters(part.key) + characters(part.value)
        case Sequence():
            return characters(part.items)
        case Mapping():
            return characters(part.entries)
        case dict():
            return sum(map(characters, part.values()))
        case tuple():
            return sum(map(characters, part))
        case Section():
            return sum(characters(getattr(part, it.name)) for it in attrs.fields(type(part)) if it.name != "node")
    return 0
