"""What a learner has learned, and the file that holds it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from attrs import frozen

from zasady.bots.learning.features import Features
from zasady.bots.learning.network import Network
from zasady.bots.learning.vectors import WIDTH
from zasady.errors import UsageError, printable
from zasady.files.untrusted import brief, json_size, parse_json

FORMAT = 1
SCALE = 1 << 16
"""The whole number that stands for a weight of 1."""
LARGEST = 1 << 26
_MOST_BYTES = 32 << 20
_MOST_VALUES = 4_000_000
_LARGEST_COUNT = 1 << 50


@frozen(eq=False, slots=False)
class Weights:
    game: str
    players: int
    rules: str
    """The fingerprint of the rules, with their options, that it was last trained on."""
    games: int
    """That it has played in training, on any rules."""
    unit: int
    outputs: tuple[int, ...]
    rows: Mapping[str, tuple[int, ...]]
    """By the name of a feature: how often it was met, and then its weights."""

    @cached_property
    def text(self) -> str:
        """JSON, with a line for each feature."""
        head = {"learner": FORMAT, "game": self.game, "players": self.players, "rules": self.rules}
        rest = {"games": self.games, "unit": self.unit, "outputs": self.outputs}
        lines = (f"{json.dumps(name)}:{json.dumps(row, separators=(',', ':'))}" for name, row in self.rows.items())
        return json.dumps(head | rest)[:-1] + ', "rows": {\n' + ",\n".join(lines) + "\n}}\n"

    @cached_property
    def id(self) -> str:
        """It stands for the content."""
        return sha256(self.text.encode()).hexdigest()[:10]

    @property
    def file_name(self) -> str:
        """In the cache, and in results."""
        return f"{family(self.game, self.players)}{self.rules}-{self.id}.json"

    def network(self, features: Features) -> Network:
        blank = (0,) * (WIDTH + 1)
        rows = [weight / SCALE for name in features.names for weight in self.rows.get(name, blank)[1:]]
        return Network(rows, [weight / SCALE for weight in self.outputs], self.unit)


def family(game: str, players: int) -> str:
    """How the names of this game's files begin."""
    return f"{re.sub(r'[^a-z0-9_]', '_', game.lower())[:40]}-{players}p-"


def read_weights(path: Path) -> Weights:
    """Raises `UsageError`."""
    try:
        if path.exists() and not path.is_file():
            raise ValueError("it is not a file")
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
        return _parsed(content)
    except OSError as error:
        reason = (error.strerror or "the system refused").lower()
    except ValueError as error:
        reason = str(error)
    raise UsageError(printable(f"Cannot use {path} for the learner: {reason}."))


def _parsed(content: bytes) -> Weights:
    if len(content) > _MOST_BYTES or json_size(content) > _MOST_VALUES:
        raise ValueError(f"it is larger than {_MOST_BYTES >> 20} MB or {_MOST_VALUES:,} numbers")
    try:
        data = parse_json(content)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or "learner" not in data:
        raise ValueError("it is not a whole file from 'zasady train'")
    if type(data["learner"]) is not int or data["learner"] != FORMAT:
        raise ValueError(f"it has format {brief(data['learner'])}, and this version of Zasady reads format {FORMAT}")
    for key, type_ in (("game", str), ("rules", str), ("rows", dict)):
        if not isinstance(data.get(key), type_):
            raise ValueError(f"its '{key}' is missing or damaged")
    if not re.fullmatch("[0-9a-f]{16}", data["rules"]):
        raise ValueError("its 'rules' is not a fingerprint")
    for key in ("players", "games", "unit"):
        if not _is_count(data.get(key)):
            raise ValueError(f"its '{key}' is not a whole number from 0")
    if not _are_weights(data.get("outputs")):
        raise ValueError(f"its 'outputs' are not {WIDTH} whole numbers within ±{LARGEST:,}")
    for name, row in data["rows"].items():
        if not (isinstance(row, list) and _are_weights(row[1:]) and _is_count(row[0])):
            raise ValueError(f"its row {brief(name, 80)} is not a count and {WIDTH} whole numbers within ±{LARGEST:,}")
    rows = {name: tuple(row) for name, row in data["rows"].items()}
    return Weights(data["game"], data["players"], data["rules"], data["games"], data["unit"], (*data["outputs"],), rows)


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value <= _LARGEST_COUNT


def _are_weights(row: Any) -> bool:
    return isinstance(row, list) and len(row) == WIDTH and all(type(it) is int and abs(it) <= LARGEST for it in row)
