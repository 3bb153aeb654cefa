"""How a game began, if not with the usual deal. A record holds it, and `positions/starts.py` sets the table by it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from attrs import frozen

FORMAT = 1

_NAME = {"type": "string", "maxLength": 1_000}
SCHEMA = {
    "type": "object",
    "properties": {
        "seat": {"type": "integer", "minimum": 0},
        "hand": {"type": "array", "minItems": 1, "maxItems": 100, "items": _NAME},
        "name": _NAME,
        "text": {"type": "string"},
        "test": _NAME,
    },
    "oneOf": [{"required": ["format", "seat", "hand"]}, {"required": ["format", "name", "text"]}],
}


@frozen
class Hand:
    """The usual set-up, with these cards among those that a seat is dealt."""

    seat: int
    cards: tuple[str, ...]


@frozen
class Written:
    """A position's file, or with `test`, a file of rule tests."""

    path: str
    text: str
    test: str | None = None

    @property
    def name(self) -> str:
        return self.path.replace("\\", "/").rpartition("/")[2]


Start = Hand | Written


def start_data(start: Start) -> dict[str, Any]:
    if isinstance(start, Hand):
        return {"format": FORMAT, "seat": start.seat, "hand": start.cards}
    return {"format": FORMAT, "name": start.name, "text": start.text} | ({"test": start.test} if start.test else {})


def start_in(record: Mapping[str, Any]) -> Start | None:
    """Of a record that has been checked."""
    data = record.get("start")
    if data is None:
        return None
    if "hand" in data and "seat" in data:
        return Hand(int(data["seat"]), tuple(data["hand"]))
    return Written(data["name"], data["text"], data.get("test"))
