"""Who is asking, and what they may ask for."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

_PACING = ("hurry", "replay")
_ACTIONS = {
    "screen": {"move", "hint", "undo", "screen", "new", "open", "look_back", "step", "close", "download", *_PACING},
    "host": {"new", "open", "look_back", "step", "close", "download", "links", *_PACING},
    "seat": {"move", "hint", "undo", "consent", *_PACING},
    "onlooker": {"replay"},
}


@frozen
class Visitor:
    role: Literal["screen", "host", "seat", "onlooker"]
    """`screen` is everybody at a table that is not shared."""
    seat: int | None = None

    @property
    def is_guest(self) -> bool:
        """A guest learns nothing of the host's machine and files."""
        return self.role in ("seat", "onlooker")

    def may(self, action: str) -> bool:
        return action in _ACTIONS[self.role]


SCREEN, HOST, ONLOOKER = Visitor("screen"), Visitor("host"), Visitor("onlooker")
