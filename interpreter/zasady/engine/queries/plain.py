"""Values as plain data, as far as views, positions and saves write them alike."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.tables.looks import bits
from zasady.engine.tabletop import MadeLink
from zasady.model import types as t

Writer = Callable[[t.Type, Any], Any]


def plain_data(engine: Engine, type_: t.Type, value: Any, write: Writer) -> Any:
    """`write` is the caller's whole notation, which is used for the items of a list."""
    rules = engine.rules
    match type_.base:
        case "list":
            return [write(type_.item or t.NUMBER, item) for item in value]
        case "amounts":
            return {rules.kinds[kind].id: n for kind, n in zip(rules.kinds_of(type_.catalogue), value, strict=True)}
        case "sort":
            return [rules.kinds[kind].id for kind in bits(value)]
        case "kind" | "space" | "zone" | "placement":
            return engine.names.key(type_, value)
    return value


def link_data(made: MadeLink, write: Writer) -> dict[str, Any]:
    ends = {"from": write(t.SPACE, made.start), "to": write(t.SPACE, made.end)}
    return {"link": made.link.id, **ends, "owner": write(t.PLAYER, made.owner)}
