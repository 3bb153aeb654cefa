"""Loads the rules again whenever one of their files is saved."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import zasady
from zasady import Error, Game, RulesError
from zasady.authoring.start_file import read_start
from zasady.authoring.validation import validate
from zasady.game import loaded_of
from zasady.loading.starts import Start, Written
from zasady.play.scene.problems import problem_at, problems_of
from zasady.play.web.host import Host
from zasady.play.web.threads import aside

_LOOK_EVERY = 0.1
Stamp = tuple[int, int, int] | None


def _stamp(path: str) -> Stamp:
    try:
        found = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino


class Watcher:
    def __init__(
        self, host: Host, game: str, expansions: Sequence[str], options: Mapping[str, object], start: Path | None = None
    ) -> None:
        """`start` is the file of the position that the game began from."""
        self._start = start
        self._host, self._given = host, (game, expansions, options)
        self._stamps: dict[str, Stamp] = {}
        self._folders: set[str] = set()
        """Watched while the rules do not load, as a file that they require may yet be made there."""
        self._watch(source.path for source in loaded_of(host.match.game).sources)
        self._watch([str(start)] if start else [])

    def _watch(self, paths: Iterable[str]) -> None:
        self._stamps = {path: _stamp(path) for path in paths} | self._stamps

    def _has_changed(self) -> bool:
        before, self._stamps = self._stamps, {path: _stamp(path) for path in self._stamps}
        return before != self._stamps

    async def run(self) -> None:
        await self._warn()
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if self._has_changed():
                # An editor may save in several steps.
                await asyncio.sleep(_LOOK_EVERY / 2)
                self._has_changed()
                await self._reload()

    def _load(self, players: int, seed: int) -> Game:
        game = zasady.load(*self._given)
        game.new(players, seed)  # Compiling is the slow part, so it too is done aside.
        return game

    def _start_now(self) -> Start | None:
        start = self._host.whole_match.start
        return read_start(self._start, start.test).start if self._start and isinstance(start, Written) else start

    async def _reload(self) -> None:
        match = self._host.match
        try:
            game = await aside(lambda: self._load(len(match.seats), match.seed))
            self._host.adopt(game, self._start_now())
        except Error as error:
            self._host.report(problems_of(error))
            paths = {finding.path for finding in error.findings} if isinstance(error, RulesError) else set()
            self._folders |= {str(Path(path).parent) for path in paths}
            self._watch([*paths, *self._folders])
            return
        self._stamps = {path: stamp for path, stamp in self._stamps.items() if path not in self._folders}
        self._watch(source.path for source in loaded_of(game).sources)
        await self._warn()

    async def _warn(self) -> None:
        try:
            findings = (await aside(lambda: validate(*self._given))).findings
        except Error:
            return  # The file has changed again, and the next look will tell.
        self._host.warn([problem_at(finding) for finding in findings if finding.severity == "warning"])
