"""Which file a game is saved in. A save is a record, so the log and undo survive."""

from __future__ import annotations

import itertools
import os
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import frozen

from zasady import UsageError
from zasady.errors import printable
from zasady.files.writing import check_writable
from zasady.play.saving.save_file import SaveFile
from zasady.play.scene.match import Match
from zasady.play.scene.notes import Note
from zasady.stopping import undisturbed
from zasady.text import shell

_LONG_GAME = 1_000
_PATIENCE = 20
"""In a long game, a save that failed is tried again only after so many times as long as it took."""


@frozen
class Resumed:
    """The save that a game goes on from, with every one of its moves."""

    file: SaveFile
    data: Mapping[str, Any]


class Saves:
    """Writes only to files that are new, or that hold this very game."""

    def __init__(self, resumed: Resumed | None = None, wanted: Path | None = None) -> None:
        self._resumed = resumed
        self._files = {os.path.realpath(resumed.file.path): resumed.file} if resumed else {}
        """This game's own, which somebody has named or been told of."""
        if wanted:
            check_writable(wanted)
        self._wanted = self._free_file(wanted) if wanted else None
        self._home = self._wanted or (resumed.file if resumed else None)
        """Follows every move."""
        self._named: SaveFile | None = None
        """The last one that `save` was given. It stays at that moment until the players leave."""
        self._spare: SaveFile | None = None
        """Among the temporary files, while the usual place refuses."""
        self._next_try = 0.0
        self.is_in_use = False
        """This game has been saved, or should have been."""
        self.trouble: Note | None = None
        """Why the game is not in its usual place."""

    @property
    def path(self) -> Path | None:
        """Where the game is, as far as it has been saved."""
        file = self._spare or self._home
        return file.path if file else None

    def keep(self, match: Match) -> None:
        """After each move and each undo. A failure does not stop the game: it is left in `trouble`."""
        began = time.monotonic()
        if began < self._next_try and len(match.moves) > _LONG_GAME:
            return
        with undisturbed(), suppress(UsageError):
            self._follow(match)
        self._next_try = began + _PATIENCE * (time.monotonic() - began) if self.trouble else 0.0

    def save(self, match: Match, path: Path | None = None) -> Path:
        """At a player's wish."""
        with undisturbed():
            if path:
                check_writable(path)
                if self._home and os.path.realpath(self._home.path) == os.path.realpath(path):
                    self._files[os.path.realpath(path)] = self._home
                file = self._free_file(path)
                if not file.write(match):
                    raise _taken(path)
                self._named = file
            elif self._named and self._named.write(match):
                file = self._named
            else:
                file = self._follow(match)
            self._files[os.path.realpath(file.path)] = file
            return file.path

    def close(self, match: Match) -> Path:
        """Save on the way out. Raises `UsageError` if no place will take the game."""
        with undisturbed():
            with suppress(UsageError):
                if self._named and not match.state.over and self._named.write(match):
                    self._drop_spare()
                    self._settle(is_needed=False)
                    return self._named.path
            file = self._follow(match)
            file.tidy()
            return file.path

    def let_go(self) -> None:
        """What comes next must not take the place of the saved game, which stays if there is any going on with it."""
        with undisturbed():
            file = self._spare or self._home
            match = file.match if file else None
            is_needed = bool(match and match.can_undo and not match.state.over)
            if not is_needed and not self._wanted:
                self._drop_spare()
            self._settle(is_needed=is_needed)
            self._resumed = self._wanted = self._home = self._named = self._spare = self.trouble = None
            self._files, self.is_in_use = {}, False

    def make_way(self, match: Match) -> None:
        """For a new game. It gets the file that was asked for, if no human has moved in this one."""
        if self._resumed or match.can_undo:
            self.let_go()

    def _is_asked_for(self, file: SaveFile) -> bool:
        return self._files.get(os.path.realpath(file.path)) is file

    def _settle(self, *, is_needed: bool) -> None:
        if self._home and (is_needed or self._is_asked_for(self._home)):
            self._home.tidy()
        elif self._home:
            self._home.remove()

    def _follow(self, match: Match) -> SaveFile:
        self.is_in_use = True
        try:
            home = self._follow_at_home(match)
        except UsageError as error:
            if spare := self._follow_in_spare(match):
                self.trouble = Note("saved elsewhere", str(error), printable(str(spare.path)))
                return spare
            self.trouble = Note("not saved", str(error))
            raise
        self._drop_spare()
        self.trouble = None
        return home

    def _follow_at_home(self, match: Match) -> SaveFile:
        home, resumed = self._home, self._resumed
        if resumed and home is resumed.file and not match.has_rules_of(resumed.data):
            # It keeps the rules that it was played by, unless --save names it and somebody plays on.
            if home.is_intact and match.moves == (home.match.moves if home.match else resumed.data["moves"]):
                return home
            if home is not self._wanted:
                home.tidy()
                home = None
        if home and home.follow(match):
            return home
        for number in itertools.count(1):
            home = SaveFile(Path(_usual_name(match, number)))
            if not os.path.lexists(home.path) and home.follow(match):
                self._home = home
                return home
        raise AssertionError

    def _follow_in_spare(self, match: Match) -> SaveFile | None:
        with suppress(UsageError, OSError):
            self._spare = self._spare or SaveFile(Path(tempfile.mkdtemp(prefix="zasady-"), _usual_name(match)))
            if self._spare.follow(match):
                return self._spare
        if self._spare and not self._spare.match:
            self._drop_spare()
        return None

    def _drop_spare(self) -> None:
        if self._spare and not self._is_asked_for(self._spare):
            self._spare.remove()
            with suppress(OSError):
                self._spare.path.parent.rmdir()
        self._spare = None

    def _free_file(self, path: Path) -> SaveFile:
        place = os.path.realpath(path)
        file = self._files.get(place) or SaveFile(path)
        if os.path.lexists(path) and not file.is_intact:
            raise _taken(path)
        self._files[place] = file
        return file


def _usual_name(match: Match, number: int = 1) -> str:
    return f"{match.game.id}-save{f'-{number}' if number > 1 else ''}.json"


def _taken(path: Path) -> UsageError:
    return UsageError(printable(f"{path} is already there, and is not a save of this game. Give another name."))


def resume_command(command: str, path: Path, lang: str, words: Sequence[str] = ()) -> str:
    language = () if lang == "en" else ("--lang", lang)
    return printable(shell.command("zasady", command, *words, "--resume", path, *language))
