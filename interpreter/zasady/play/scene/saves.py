"""Saved games. A save is a record, so the log and undo survive."""

from __future__ import annotations

import itertools
import os
import tempfile
from pathlib import Path

from zasady import UsageError
from zasady.errors import printable
from zasady.files.writing import check_writable
from zasady.play.scene.match import Match
from zasady.text import shell


class Saves:
    """Writes only to files that are new, or that hold this very game."""

    def __init__(self, resumed: Path | None = None, wanted: Path | None = None) -> None:
        self._own = {os.path.realpath(resumed): resumed.read_bytes()} if resumed else {}
        self._path = wanted or resumed
        if wanted:
            self._check(wanted)

    def save(self, match: Match, path: Path | None = None) -> Path:
        if path is None:
            path = self._path if self._path and self._is_free(self._path) else self._unused(Path(), match)
        self._check(path)
        match.record().write(path)
        self._own[os.path.realpath(path)], self._path = path.read_bytes(), path
        return path

    def let_go(self) -> None:
        """Another game has begun, which must not take the place of the saved one."""
        self._own = {}

    def rescue(self, match: Match) -> Path:
        """Save on the way out: if the usual place refuses, among the temporary files."""
        try:
            return self.save(match)
        except UsageError:
            return self.save(match, self._unused(Path(tempfile.mkdtemp(prefix="zasady-")), match))

    def _is_free(self, path: Path) -> bool:
        try:
            own = self._own.get(os.path.realpath(path))
            return not os.path.lexists(path) or (own is not None and own == path.read_bytes())
        except (OSError, ValueError):
            return False

    def _check(self, path: Path) -> None:
        check_writable(path)
        if not self._is_free(path):
            raise UsageError(printable(f"{path} is already there, and is not a save of this game. Give another name."))

    def _unused(self, folder: Path, match: Match) -> Path:
        names = (f"{match.game.id}-save{f'-{n}' if n > 1 else ''}.json" for n in itertools.count(1))
        return next(folder / name for name in names if not os.path.lexists(folder / name))


def resume_command(command: str, path: Path, lang: str) -> str:
    name = f"./{path}" if str(path).startswith("-") else str(path)
    return printable(f"zasady {command} --resume {shell.command(name)}" + ("" if lang == "en" else f" --lang {lang}"))
