"""The private links, all made from one key, and the file beside a save that keeps that key.

The key is never in the save itself, which is a record that the host may pass on.
"""

from __future__ import annotations

import base64
import hashlib
import hmac
import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from zasady import UsageError
from zasady.errors import printable
from zasady.files.untrusted import brief
from zasady.files.writing import write_atomically
from zasady.play.scene.match import Match
from zasady.play.web.sharing.visitors import HOST, ONLOOKER, Visitor
from zasady.text.wording import say

FORMAT = 1
_MOST_BYTES = 1_000
_TOKEN_BYTES = 20


@frozen
class Stored:
    key: bytes
    port: int


class Links:
    def __init__(self, base: str, port: int, key: bytes | None = None) -> None:
        """`base` is what each link begins with, without its last slash."""
        self._base, self._port, self._key = base, port, key or secrets.token_bytes(32)
        self._written: dict[Path, int] = {}
        """The seed of each save that has the key beside it."""

    def token(self, visitor: Visitor) -> str:
        name = visitor.role if visitor.seat is None else f"{visitor.role} {visitor.seat}"
        # Without capitals or signs, which messengers and people garble.
        return base64.b32encode(hmac.digest(self._key, name.encode(), "sha256")[:_TOKEN_BYTES]).decode().lower()

    def url(self, visitor: Visitor) -> str:
        return f"{self._base}/{self.token(visitor)}/"

    def visitor(self, token: str, match: Match) -> Visitor | None:
        """A link outlives a game. While a bot or nobody has its seat, it is an onlooker's."""
        given = token.encode("utf-8", "replace")
        for it in (HOST, ONLOOKER, *(Visitor("seat", seat) for seat in range(match.game.players[-1]))):
            if hmac.compare_digest(given, self.token(it).encode()):
                return it if it.seat in (None, *match.humans) else ONLOOKER
        return None

    def invitations(self, humans: Sequence[int], lang: str) -> list[tuple[str, str]]:
        """Whom each link is for, and the link."""
        seats = [(say("player", lang, seat + 1), self.url(Visitor("seat", seat))) for seat in humans]
        return [*seats, (say("onlookers", lang), self.url(ONLOOKER))]

    def keep_beside(self, save: Path, seed: int) -> None:
        """Raises `UsageError` if it cannot."""
        if self._written.get(save) != seed:
            data = {"links": FORMAT, "key": self._key.hex(), "port": self._port, "game": _mark(seed)}
            write_atomically(file_beside(save), json.dumps(data) + "\n", private=True)
            self._written[save] = seed
            self.tidy()

    def tidy(self) -> None:
        """A key goes when its save has gone."""
        for save in [it for it in self._written if not it.exists()]:
            del self._written[save]
            with suppress(OSError):
                file_beside(save).unlink()


def file_beside(save: Path) -> Path:
    return save.with_name(f"{save.name}.links")


def _mark(seed: int) -> str:
    return hashlib.sha256(str(seed).encode()).hexdigest()[:16]


def stored_beside(save: Path, seed: int) -> Stored | None:
    """None if there is no key, or it was left by another game that had this name."""
    path = file_beside(save)
    if not path.is_file():
        return None
    advice = "Delete it, and everybody gets a new link."
    try:
        with path.open("rb") as file:
            data = json.loads(file.read(_MOST_BYTES))
        if data["links"] != FORMAT:
            problem = f"has format {brief(data['links'], 20)}; this version of Zasady reads {FORMAT}"
            raise UsageError(printable(f"{path} {problem}. {advice}"))
        if re.fullmatch("[0-9a-f]{64}", data["key"]) and type(data["port"]) is int and 0 < data["port"] < 2**16:
            return Stored(bytes.fromhex(data["key"]), data["port"]) if data["game"] == _mark(seed) else None
    except UsageError:
        raise
    except OSError as error:
        raise UsageError(printable(f"Cannot read {path}: {error.strerror}. {advice}")) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise UsageError(printable(f"{path} is damaged. {advice}"))
