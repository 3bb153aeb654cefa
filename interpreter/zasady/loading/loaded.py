"""Checked rules with their files and engines. `Game` is their public face."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

from zasady.engine import save
from zasady.engine.compile import build_engine
from zasady.engine.engine import Engine
from zasady.engine.kernel.luck import spread
from zasady.engine.machine import Machine
from zasady.engine.state import State, check_seed
from zasady.engine.tables.slots import LUCK
from zasady.errors import Error, Report, UsageError, printable
from zasady.files.untrusted import brief
from zasady.language.fingerprint import fingerprint
from zasady.language.merge import RuleFile, carried, gather_carried
from zasady.language.pipeline import Analysis, analyse
from zasady.language.schema.shapes import WORDS, Place, Refused
from zasady.model.rules import Rules, translate

_START = ((0, 0),)
"""The frame of the whole game, for the first seat."""


def from_texts(files: Sequence[tuple[str, str | None]], options: Mapping[str, object]) -> Loaded:
    """From the files' names and texts; a file with no text is a bundled one."""
    report = Report()
    return checked(gather_carried(files, report), options, report)


def checked(files: list[RuleFile] | None, options: Mapping[str, object], report: Report) -> Loaded:
    analysis = analyse(files, options, report) if files else None
    report.raise_errors()
    assert files and analysis
    return Loaded(files, analysis)


class Loaded:
    def __init__(self, files: Sequence[RuleFile], analysis: Analysis) -> None:
        assert analysis.merged and analysis.context and analysis.program
        self.files, self.analysis = tuple(files), analysis
        self.merged, self.context, self.program = analysis.merged, analysis.context, analysis.program
        self.rules: Rules = analysis.program.rules
        self.engines: dict[tuple[int, bool], Engine] = {}
        self._playable: dict[tuple[int, str], Engine] = {}

    @property
    def expansions(self) -> list[str]:
        return [file.id for file in self.files[1:]]

    @property
    def options(self) -> dict[str, int | bool | str]:
        """Every option with its value."""
        return {name: option.value for name, option in self.rules.options.items()}

    def titles(self, lang: str) -> list[str]:
        """The name of the game, and then of each expansion."""
        titles = [self.rules.title(lang)]
        for file in self.files[1:]:
            name, words = file.root.get("name"), None
            with suppress(Refused):
                words = WORDS.convert(name, Place(Report(), "name", name.span)) if name else None
            titles.append(translate(words, lang, file.id))
        return titles

    def new(
        self, players: int | None = None, seed: int | None = None, chance: Literal["seeded", "explicit"] = "seeded"
    ) -> State:
        try:
            engine = self._playable[players, chance]  # type: ignore[index]
        except (KeyError, TypeError):
            engine = self._playable[players, chance] = self.playable_engine(players, chance)  # type: ignore[index]
        slots = engine.blank[:]
        slots[LUCK] = spread(seed if type(seed) is int else secrets.randbits(64) if seed is None else check_seed(seed))
        machine = Machine(engine, slots)
        machine.run(_START)
        return State(self, machine)

    def restore(self, text: str) -> State:
        data = save.parse(text, self.identity)
        try:
            engine = self.playable_engine(data.get("players", 0), data.get("chance"))
        except UsageError as error:
            raise Error(f"This save is damaged. {error}") from None
        machine = Machine(engine, *save.read(data, engine))
        machine.over = not machine.frames
        if not machine.over and not machine.ask_again():
            raise Error("This save is damaged: there is no legal move in it.")
        return State(self, machine)

    def check_players(self, players: Any) -> int:
        allowed = self.rules.players
        if isinstance(players, bool) or not hasattr(players, "__index__") or players not in allowed:
            counts = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
            raise UsageError(printable(f"{self.rules.id} is for {counts} players, not {brief(players)}."))
        return int(players)

    def engine(self, players: int, *, explicit: bool = False) -> Engine:
        if (players, explicit) not in self.engines:
            self.engines[players, explicit] = build_engine(self.program, players, explicit=explicit)
        return self.engines[players, explicit]

    def playable_engine(self, players: Any, chance: Any) -> Engine:
        if chance not in ("seeded", "explicit"):
            raise UsageError(printable(f"Chance is 'seeded' or 'explicit', not {brief(chance)}."))
        count = self.rules.players.start if players is None else self.check_players(players)
        engine = self.engine(count, explicit=chance == "explicit")
        engine.code.function(self.program.main)
        return engine

    @cached_property
    def identity(self) -> dict[str, Any]:
        """What saves and records say about their rules."""
        digest = fingerprint(self.merged)
        return {"game": self.rules.id, "expansions": self.expansions, "options": self.options, "rules": digest}

    def __reduce__(self) -> tuple[Any, ...]:
        return from_texts, (carried(self.files), self.options)
