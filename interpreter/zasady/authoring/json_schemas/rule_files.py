"""The schemas of games and expansions, made from the description in schema/game.py."""

from __future__ import annotations

import copy
from typing import Any

from zasady.authoring.json_schemas import slots
from zasady.authoring.json_schemas.known import Known
from zasady.authoring.json_schemas.slots import Slot, ref
from zasady.language.merge import EXPANSION_KEYS, OPERATIONS
from zasady.language.read.sheet import SHEET_SUFFIXES
from zasady.language.schema import shapes
from zasady.language.schema.game import FORMAT, GAME, KINDS
from zasady.language.schema.shapes import Json, Shape
from zasady.model.rules import Catalogue, translate

_LANGUAGES = (
    (shapes.EFFECT, slots.EFFECT),
    (shapes.FORMULA, slots.FORMULA),
    (shapes.TEXT, slots.PROSE),
    (shapes.WORDS, slots.PROSE),
)
_FORMAT = {"type": "integer", "enum": [FORMAT]}
_UNCHANGEABLE = ("format", "game")


def game_schema(known: Known) -> Json:
    schema = _described(GAME, known)
    sections = schema["properties"]
    sections["format"] = {"description": sections["format"]["description"], **_FORMAT}
    for name, catalogue in known.catalogues.items():
        sections[name] = _catalogue(catalogue, known)
    if known.game:
        schema["additionalProperties"] = False
    else:
        schema["additionalProperties"] = {
            "description": "The kinds of a catalogue.",
            **_or_sheet(_described(KINDS, known)),
        }
        schema |= {"if": {"not": {"required": ["catalogues"]}}, "then": {"propertyNames": {"enum": list(sections)}}}
    return {"title": "A Zasady game", **schema}


def expansion_schema(known: Known) -> Json:
    definitions = _operations(known)
    about = dict(EXPANSION_KEYS)
    targets = dict.fromkeys(OPERATIONS, "changes") | {"add": "additions", "remove": "removals"}
    operations = {name: {"description": about[name], **ref(targets[name])} for name in OPERATIONS}
    part = {"type": ["object", "null"], "properties": operations, "additionalProperties": False}
    beside = dict.fromkeys(known.suggestions("with"), ref("part"))
    values: dict[str, Json] = {
        "format": _FORMAT,
        "expansion": {"type": ["string", "integer"], "contentMediaType": slots.PROSE},
        "extends": _described(shapes.WORD, known, "extends"),
        "name": _described(shapes.WORDS, known),
        "about": _described(shapes.WORDS, known),
        "requires": _described(shapes.ListOf(shapes.WORD), known, "requires"),
        "excludes": _described(shapes.ListOf(shapes.WORD), known, "excludes"),
        "with": {"type": ["object", "null"], "properties": beside, "additionalProperties": ref("part")},
        **operations,
    }
    return {
        "title": "A Zasady expansion",
        "type": "object",
        "properties": {key: {"description": text, **values[key]} for key, text in EXPANSION_KEYS},
        "required": ["format", "expansion", "extends"],
        "additionalProperties": False,
        **(_only_declared_keys(known) if known.game else {}),
        "definitions": {**definitions, "part": part},
    }


def rule_file_schema(known: Known) -> Json:
    """For both a game's own file and its expansions."""
    assert known.game
    expansion, game = expansion_schema(known), known.game.draft.game
    definitions = expansion.pop("definitions")
    return {
        "title": f"{translate(game.name, known.lang, game.game.text)}: the game, or an expansion",
        "type": "object",
        "if": {"required": ["game"]},
        "then": game_schema(known),
        "else": expansion,
        "definitions": definitions,
    }


def _described(shape: Shape, known: Known, key: str = "") -> Json:
    schema = copy.deepcopy(shape.json_schema())
    _annotate(Slot.of(schema), shape, key, known)
    return schema


def _annotate(slot: Slot, shape: Shape, key: str, known: Known) -> None:
    """Add what an editor needs and a validator does not: which texts are code, and which ids may stand where."""
    for name, part in shape.parts().items():
        _annotate(slot.under(name), part, name, known)
    for marked, language in _LANGUAGES:
        if shape is marked:
            for form in (slot.forms[0], *slot.keys.values()):
                form["contentMediaType"] = language
    words = known.suggestions(key)
    if words and not shape.parts():
        for form in slot.forms:
            if "anyOf" not in form and "items" not in form:
                form["examples"] = words
    elif words and key in ("when", "changes", "instead", "fits_in"):
        table = slot.forms[0]
        table["properties"] = {word: known.label(word, key) | table["additionalProperties"] for word in words}


def _catalogue(catalogue: Catalogue, known: Known) -> Json:
    schema = _described(KINDS, known)
    kind = Slot.of(schema).under("ID").forms[0]
    kind["properties"] |= {name: known.field(field) for name, field in catalogue.fields.items()}
    for name, about in known.board_keys(catalogue.id).items():
        kind["properties"][name] = {"description": about, "type": ["string", "array"]}
    kind["additionalProperties"] = False
    return {
        "description": f"The kinds of the catalogue '{catalogue.id}'.",
        **known.label(catalogue.id),
        **_or_sheet(schema),
    }


def _or_sheet(kinds: Json) -> Json:
    endings = "|".join(it[1:] for it in SHEET_SUFFIXES)
    return kinds | {"anyOf": [*kinds["anyOf"], {"type": "string", "pattern": f"\\.({endings})$"}]}


def _operations(known: Known) -> dict[str, Json]:
    """What stands under `add`, `patch`, `replace` and `remove`, and the entries that those share."""
    sections = {key: _partial(it) for key, it in game_schema(known)["properties"].items() if key not in _UNCHANGEABLE}
    shared: dict[str, Json] = {}
    for name, section in sections.items():
        table = _table(section)
        if table:
            entry = shared[f"{name}.entry"] = table["additionalProperties"]
            table["additionalProperties"] = ref(f"{name}.entry")
            if name in known.catalogues:
                del entry["additionalProperties"]  # The expansion may bring fields; see _only_declared_keys.
    changes, removals = copy.deepcopy(sections), {}
    for name, section in changes.items():
        labels = {key: known.label(key, name) for key in known.ids(name)}
        table = _table(section)
        removals[name] = {key: section[key] for key in ("title", "description") if key in section} | ref("ids")
        if table and labels:
            table["properties"] = {key: label | ref(f"{name}.entry") for key, label in labels.items()}
            removals[name] |= {"properties": labels, "items": {"examples": list(labels)}}
    shared["kinds"] = _partial(_or_sheet(_described(KINDS, known)))
    ids = {"type": ["object", "array", "string", "integer", "null"], "items": {"type": ["string", "integer"]}}
    body = {"type": ["object", "null"], "additionalProperties": ref("kinds")}
    body["propertyNames"] = {"not": {"enum": list(_UNCHANGEABLE)}}
    return {
        "additions": body | {"properties": sections},
        "changes": body | {"properties": changes},
        "removals": {"properties": removals, "items": {"examples": list(sections)}, **ref("ids")},
        "ids": ids | {"additionalProperties": ref("ids")},
        **shared,
    }


def _table(section: Json) -> Json | None:
    """The form of a section that has entries under ids."""
    forms = (section, *section.get("anyOf", ()))
    return next((form for form in forms if isinstance(form.get("additionalProperties"), dict)), None)


def _partial(schema: Any) -> Any:
    """A change names only what it changes, so no key is required and any entry may be empty."""
    if isinstance(schema, list):
        return [_partial(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    result = {key: _partial(it) for key, it in schema.items() if not (key == "required" and isinstance(it, list))}
    if result.get("type") == "object" and len(result) > 1:
        result["type"] = ["object", "null"]
    return result


def _only_declared_keys(known: Known) -> Json:
    """Refuse other sections and fields than the game's, unless the expansion may have more from somewhere."""
    kind_keys = list(KINDS.entry.parts())
    kinds = {
        name: {"additionalProperties": {"propertyNames": {"enum": [*kind_keys, *known.board_keys(name), *it.fields]}}}
        for name, it in known.catalogues.items()
    }
    closed = {"propertyNames": {"enum": [*GAME.keys, *known.catalogues]}, "properties": kinds}
    declares = {"type": "object", "required": ["catalogues"]}
    brings = [{"required": [name], "properties": {name: declares}} for name in ("add", "patch", "replace")]
    return {
        "if": {"not": {"anyOf": [{"required": ["requires"]}, {"required": ["with"]}, *brings]}},
        "then": {"patternProperties": {f"^({'|'.join(OPERATIONS)})$": closed}},
    }
