"""One file that follows a game, move by move, and is a whole record at every instant.

Writing it anew at each move would take ever longer. So it is written with blank room after its last move, and each
further move takes the place of some blanks, in one small write.
"""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from zasady import UsageError
from zasady.files.writing import has_content, write_unless_taken
from zasady.loading.records import MOST_BYTES, further_moves
from zasady.play.scene.match import Match

_SECTOR = 512
"""A write that stays within one is not torn by a kill or a power cut."""
_LEAST_ROOM = 8 * _SECTOR


class SaveFile:
    def __init__(self, path: Path, content: bytes | None = None) -> None:
        """With `content`, the file is there already, and is ours for as long as it holds that."""
        self.path = path
        self.match: Match | None = None
        """The game that was last written here."""
        self._content = None if content is None else bytearray(content)
        self._moves = self._undos = 0
        self._room = range(0)
        self._stamp: tuple[int, ...] = ()

    @property
    def is_intact(self) -> bool:
        """It is as we left it."""
        return has_content(self.path, self._content)

    def follow(self, match: Match) -> bool:
        """Bring it up to date. False if the file has become somebody else's."""
        is_same_line = match is self.match and match.undos == self._undos
        return (is_same_line and self._append(match)) or self.write(match, with_room=True)

    def write(self, match: Match, *, with_room: bool = False) -> bool:
        head, tail = match.record().around_last_move()
        size = len(head) + len(tail)
        # Room in proportion to the size keeps the average cost of a move the same in a game of any length.
        room = max(0, min(_LEAST_ROOM + size // 4, MOST_BYTES - size)) if with_room and match.moves else 0
        content = bytearray(head + b" " * room + tail)
        if not write_unless_taken(self.path, content, self._content):
            return False
        self.match, self._content, self._moves, self._undos = match, content, len(match.moves), match.undos
        self._room, self._stamp = range(len(head), len(head) + room), ()
        with suppress(OSError):
            self._stamp = _stamp(self.path.stat())
        return True

    def tidy(self) -> None:
        """Take the blank room out, if that can be done. The record is as good with it."""
        if self.match and self._room:
            with suppress(UsageError):
                self.write(self.match)

    def remove(self) -> None:
        if self.is_intact:
            with suppress(OSError):
                self.path.unlink()

    def _append(self, match: Match) -> bool:
        data, start, content = further_moves(match.moves[self._moves :]), self._room.start, self._content
        if start % _SECTOR + len(data) > _SECTOR:
            start += -start % _SECTOR
        end, near = start + len(data), max(0, start - _SECTOR)
        if content is None or len(data) > _SECTOR or end >= self._room.stop:
            return False
        try:
            with self.path.open("r+b", buffering=0) as file:
                file.seek(near)
                if _stamp(os.fstat(file.fileno())) != self._stamp or file.read(end - near) != content[near:end]:
                    return False
                file.seek(start)
                written = file.write(data)
                content[start : start + written] = data[:written]
            # Windows may note the time of a write only when the file is closed.
            self._stamp = _stamp(self.path.stat())
        except OSError:
            return False
        if written < len(data):
            return False
        self._moves, self._room = len(match.moves), range(end, self._room.stop)
        return True


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns
