"""Records: a game's rules, seed and moves, from which it can be played again."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import field, frozen

from zasady.engine.queries.endless import check_ending
from zasady.engine.state import State
from zasady.engine.tables.moves import Move
from zasady.errors import Error, IllegalMoveError, UsageError, printable
from zasady.files.untrusted import brief, json_size, parse_json
from zasady.files.writing import encoded, write_atomically
from zasady.language.merge import carried
from zasady.language.schema.limits import ENTRIES
from zasady.loading import starts
from zasady.loading.loaded import Loaded, as_stored
from zasady.text.wording import say

FORMAT = 1
MOST_BYTES = 20_000_000
MOST_VALUES = 1_000_000

_TEXT = {"type": "string"}
_FILE = {
    "type": "object",
    "properties": {"name": _TEXT, "text": _TEXT},
    "required": ["name"],
}
# Sizes come before contents, since checking stops at the first mistake.
_SCHEMA = {
    "type": "object",
    "properties": {
        "game": _TEXT,
        "expansions": {"type": "array", "maxItems": 100, "items": _TEXT},
        "options": {
            "type": "object",
            "maxProperties": ENTRIES,
            "additionalProperties": {"type": ["integer", "boolean", "string"]},
        },
        "rules": _TEXT,
        "files": {"type": "array", "minItems": 1, "maxItems": 100, "items": _FILE},
        "players": {"type": "integer"},
        "seed": {"type": "integer"},
        "bots": {"type": "array", "maxItems": 100, "items": _TEXT},
        "learned": {"type": "object", "maxProperties": 100, "additionalProperties": _TEXT},
        "start": starts.SCHEMA,
        "moves": {"type": "array"},
    },
    "required": ["game", "options", "rules", "files", "players", "seed", "moves"],
}


@frozen
class Record:
    loaded: Loaded
    players: int
    seed: int
    moves: tuple[str, ...]
    """Their keys."""
    bots: tuple[str, ...] = ()
    """Who sat in each seat."""
    rules_changed: bool = False
    """No edition of the bundled rules is the one that it was played with."""
    start: starts.Start | None = None
    learned: Mapping[str, str] = field(factory=dict, hash=False)
    """By a bot's name: the file that it played by."""

    @classmethod
    def of(
        cls, loaded: Loaded, players: int, seed: int, moves: Iterable[Move | str], bots: Sequence[str] = ()
    ) -> Record:
        return cls(loaded, players, seed, tuple(it.key if isinstance(it, Move) else it for it in moves), (*bots,))

    @property
    def notice_key(self) -> str | None:
        """What a user should hear about its rules, as a key of the catalogues."""
        return "earlier edition" if self.loaded.is_earlier else "other rules" if self.rules_changed else None

    @property
    def notice(self) -> str | None:
        return self.notice_key and say(self.notice_key, "en")

    def text(self) -> str:
        files = [{"name": name} | ({} if text is None else {"text": text}) for name, text in carried(self.loaded.files)]
        start = {"start": starts.start_data(self.start)} if self.start else {}
        table = {
            "players": self.players,
            "seed": self.seed,
            **start,
            "bots": self.bots,
            **({"learned": dict(self.learned)} if self.learned else {}),
            "moves": self.moves,
            "files": files,
        }
        return json.dumps({"record": FORMAT, **self.loaded.identity, **table}, ensure_ascii=False, indent=1) + "\n"

    def around_last_move(self) -> tuple[bytes, bytes]:
        """Its file in two parts. If it has any moves, blanks and `further_moves` may stand between them."""
        head, closing, tail = encoded(self.text()).rpartition(b'\n ],\n "files": ')
        return head, closing + tail

    def write(self, path: Path) -> None:
        write_atomically(path, self.text())

    def states(self, first: State | None = None) -> Iterator[State]:
        """One state, after set-up and then again after each move. A record with a `start` needs its `first` state."""
        assert first or not self.start
        state = first or self.loaded.new(self.players, self.seed)
        yield state
        for number, move in enumerate(self.moves, 1):
            try:
                state.apply(move)
            except IllegalMoveError as error:
                cause = (
                    "The rules have changed since this record was made"
                    if self.rules_changed
                    else "This record is damaged"
                )
                raise IllegalMoveError(f"{cause}. Move {number} of {len(self.moves)}: {error}") from None
            yield state
        if not state.over:
            check_ending(state, len(self.moves))


def further_moves(moves: Iterable[str]) -> bytes:
    return encoded("".join(f",\n  {json.dumps(move, ensure_ascii=False)}" for move in moves))


def read_record(path: Path) -> Record:
    return parse_record(read_content(path), str(path))


def parse_record(content: str | bytes, name: str) -> Record:
    return load_record(checked_data(content, name), name)


def read_content(path: Path) -> bytes:
    try:
        if not path.is_file():
            reason = "it is not an ordinary file" if path.exists() else "there is no such file"
            raise UsageError(printable(f"Cannot read {path}: {reason}."))
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise UsageError(printable(f"Cannot read {path}: {getattr(error, 'strerror', error)}.")) from None


def load_record(data: dict[str, Any], name: str) -> Record:
    try:
        loaded = as_stored([(file["name"], file.get("text")) for file in data["files"]], data)
        players = loaded.check_players(data["players"])
    except UsageError as error:
        raise Error(f"{printable(name)} does not fit the rules as they are now: {error}") from None
    changed = loaded.identity["rules"] != data["rules"]
    if data["game"] != loaded.rules.id or not (changed or data.get("expansions") == loaded.expansions):
        raise Error(f"{printable(name)} is damaged: its 'game' or 'expansions' do not fit its 'files'.")
    moves, bots = tuple(data["moves"]), tuple(data.get("bots", ()))
    return Record(
        loaded, players, int(data["seed"]), moves, bots, changed, starts.start_in(data), data.get("learned", {})
    )


def checked_data(content: str | bytes, name: str) -> dict[str, Any]:
    """A record's keys, without loading its rules."""
    from jsonschema import Draft202012Validator

    name = printable(name)
    if len(content) > MOST_BYTES:
        raise Error(f"{name} is too large: a record has at most {MOST_BYTES:,} bytes.")
    if json_size(content) > MOST_VALUES:
        raise Error(f"{name} is too large: a record has at most {MOST_VALUES:,} keys and values.")
    try:
        data = parse_json(content)
    except (ValueError, RecursionError) as error:
        place = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise Error(f"{name} is damaged, or not a record: it is not valid JSON{place}.") from None
    if not isinstance(data, dict) or "record" not in data:
        raise Error(f"{name} is not a record. Make one with: zasady run GAME --record FILE")
    if data["record"] != FORMAT:
        raise Error(printable(f"{name} has format {brief(data['record'], 20)}; this version of Zasady reads {FORMAT}."))
    if isinstance(start := data.get("start"), dict) and start.get("format", starts.FORMAT) != starts.FORMAT:
        version = brief(start["format"], 20)
        raise Error(printable(f"{name} has a start of format {version}; this version of Zasady reads {starts.FORMAT}."))
    mistake = next(Draft202012Validator(_SCHEMA).iter_errors(data), None)
    if mistake and not mistake.absolute_path:
        missing = next(key for key in _SCHEMA["required"] if key not in data)
        raise Error(f"{name} is damaged: it has no '{missing}'.")
    if mistake or not all(isinstance(move, str) for move in data["moves"]):
        raise Error(f"{name} is damaged: its '{mistake.absolute_path[0] if mistake else 'moves'}' cannot be read.")
    return data
