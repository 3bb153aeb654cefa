"""The schemas of positions and of rule tests, made from the keys that their readers know."""

from __future__ import annotations

import copy

from zasady.authoring.json_schemas import slots
from zasady.authoring.json_schemas.known import Known
from zasady.authoring.json_schemas.slots import ref
from zasady.authoring.ruletests import suite
from zasady.files import bundled
from zasady.language.schema.shapes import FLAG, Json
from zasady.model import types as t
from zasady.model.rules import Counter, Zone
from zasady.positions.position import FORMAT
from zasady.positions.reading.header import HEADER_KEYS
from zasady.positions.reading.holdings import THING_KEYS
from zasady.positions.reading.keys import KEYS, LINK_KEYS

_NAME = {"type": ["string", "integer"]}
_PROSE = {"contentMediaType": slots.PROSE}


def _one_or_more(item: Json) -> Json:
    return {"anyOf": [{"type": "array", "items": item}, item, {"type": "null"}]}


def _words(words: list[str], schema: Json = _NAME) -> Json:
    return schema | ({"examples": words} if words else {})


def _record(about: dict[str, str], values: dict[str, Json]) -> Json:
    properties = {key: {"description": text, **values[key]} for key, text in about.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def position_schema(known: Known) -> Json:
    about = {"format": KEYS["format"], **HEADER_KEYS, **KEYS}
    return {"title": "A Zasady position", **_record(about, _values(known)), "definitions": _definitions(known)}


def rule_tests_schema(known: Known) -> Json:
    values, schema = _values(known), copy.deepcopy(suite.FILE.json_schema())
    test = schema["properties"]["tests"]["additionalProperties"]["properties"]
    move = _NAME | _PROSE
    formula = {"type": ["string", "boolean"], "contentMediaType": slots.FORMULA}
    scores = {"type": ["array", "object"], "items": {"type": "integer"}, "additionalProperties": {"type": "integer"}}
    checks = values | dict.fromkeys(["legal", "illegal", "moves"], _one_or_more(move))
    checks |= {"check": _one_or_more(formula), "scores": scores, "over": FLAG.json_schema(), "decides": ref("player")}
    then = {"anyOf": [_record(suite.CHECK_KEYS, checks), formula]}
    between = _record({"then": "What must hold between two moves."}, {"then": ref("then")})
    test["given"] |= _record(KEYS, values)
    test["when"] |= _one_or_more({"anyOf": [move, between]})
    test["then"] |= ref("then")
    for keys in (schema["properties"], test):
        keys["about"] |= _PROSE
        keys["with"] = {"description": keys["with"]["description"], **values["with"]}
        options = known.ids("options")
        if options:
            keys["set"]["properties"] = {name: known.label(name) for name in options}
    schema["properties"]["format"] = {"description": KEYS["format"], "type": "integer", "enum": [suite.FORMAT]}
    schema["properties"]["game"] |= values["game"]
    definitions = _definitions(known) | {"then": {"anyOf": [{"type": "array", "items": then}, then]}}
    return {"title": "Zasady rule tests", **schema, "definitions": definitions}


def _values(known: Known) -> dict[str, Json]:
    def each(name: str) -> Json:
        return {"items": ref(name), "additionalProperties": ref(name)}

    game = known.game
    link = {"type": "object", "properties": dict.fromkeys(LINK_KEYS, _NAME), "additionalProperties": False}
    return {
        "format": {"type": "integer", "enum": [FORMAT]},
        "game": _words(bundled.game_ids() if game else []),
        "with": _one_or_more(_words(known.suggestions("with"))),
        "players": {"type": ["array", "object", "integer"], **each("of_player")},
        "shared": ref("of_nobody"),
        "spaces": {"type": ["object", "null"], "additionalProperties": {"anyOf": [ref("of_space"), ref("zone")]}},
        "regions": {"type": ["array", "object", "null"], **each("of_region")},
        "links": _one_or_more(link | {"required": list(LINK_KEYS[1:])}),
        "turn": ref("player"),
        "phase": _words(known.suggestions("phases"), {"type": ["string", "null"]}),
        "passes": {"type": "object", "additionalProperties": {"type": "integer", "minimum": 0}},
        **dict.fromkeys(["out", "extra_turns", "winners"], _one_or_more(ref("player"))),
        "draw": {"type": "boolean"},
        "dice": _one_or_more(_NAME),
        "rest": _words(known.suggestions("home"), {"type": "string"}),
    }


def _definitions(known: Known) -> dict[str, Json]:
    game = known.game
    holders = [it for it in known.catalogues.values() if it.holder == t.THING]
    kinds = [game.kinds[index].id for it in holders for index in it.kinds] if game else []
    printed = {name: known.field(it.fields[name]) for it in holders for name in it.printed if name in it.fields}
    line = _words(kinds, {"type": "string"})
    flag = FLAG.json_schema()
    own = {"kind": line, "faces": ref("zone"), "really": ref("zone"), "face_down": flag, "turned": flag}
    own |= {"copies": {"type": "integer", "minimum": 0}, "owner": ref("player")}
    thing = {
        "type": "object",
        "properties": _record(THING_KEYS, own)["properties"] | printed | _stores(known, t.THING),
        "if": {"not": {"required": ["faces"]}},
        "then": {"required": ["kind"]},
    }
    owners = {"of_nobody": None, "of_player": t.PLAYER, "of_space": t.SPACE, "of_region": t.REGION}
    return {
        "player": _words(["p1", "p2"]),
        "zone": _one_or_more({"anyOf": [line, {"type": ["integer", "boolean", "null"], "minimum": 0}, thing]}),
        **{name: {"type": ["object", "null"], "properties": _stores(known, it)} for name, it in owners.items()},
    }


def _stores(known: Known, owner: t.Type | None) -> Json:
    """Suggestions only, since a key may also be a printed name."""
    if known.game is None:
        return {}
    counters = [counter for counter in known.game.counters if counter.role in ("counter", "memory")]
    found: Json = {}
    for store in (it for it in (*known.game.zones.values(), *counters) if it.owner == owner):
        value = ref("zone") if isinstance(store, Zone) else {}
        if isinstance(store, Counter) and store.type == t.PLAYER:
            value = {"examples": ["p1", "p2", "none"]}
        deeper = store.per[1:] if owner else store.per
        members = [kind.id for kind in known.game.kinds if deeper and kind.catalogue == deeper[0].catalogue]
        inner = {name: known.label(name) | value for name in members if len(deeper) == 1}
        found = inner | found | {store.id: known.label(store.id) | ({"properties": inner} if deeper else value)}
    return found
