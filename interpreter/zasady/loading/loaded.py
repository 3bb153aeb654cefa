"""Checked rules with their files and engines. `Game` is their public face."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

from zasady.engine import save
from zasady.engine.build import build_engine
from zasady.engine.engine import Engine
from zasady.engine.kernel.luck import spread
from zasady.engine.machine import Machine, game_with_luck
from zasady.engine.state import State, check_seed
from zasady.errors import Error, Report, Source, UsageError, printable
from zasady.files import editions
from zasady.files.untrusted import brief
from zasady.language.fingerprint import fingerprint
from zasady.language.merge import Carried, RuleFile, carried, gather_carried, merge
from zasady.language.pipeline import Analysis, analyse
from zasady.language.schema.shapes import WORDS, Place, Refused
from zasady.model.rules import Rules, translate


def from_texts(files: Carried, options: Mapping[str, object]) -> Loaded:
    report = Report()
    return checked(gather_carried(files, report), options, report)


def as_stored(files: Carried, identity: Mapping[str, Any]) -> Loaded:
    """With the bundled files of the edition that has the stored fingerprint, or else with the present ones."""
    return _earlier(files, identity) or from_texts(files, identity["options"])


def _earlier(files: Carried, identity: Mapping[str, Any]) -> Loaded | None:
    """None if the present bundled files give the stored fingerprint, or no edition does."""
    others = editions.earlier(identity["game"], [name for name, text in files if text is None])
    for edition in (None, *others) if others else ():
        # A user's file may fit one edition only, and a bundled file may be gone.
        with suppress(UsageError):
            found = gather_carried(files, report := Report(), edition)
            merged = merge(found, Report()) if found else None
            if merged and fingerprint(merged) == identity.get("rules"):
                return checked(found, identity["options"], report, is_earlier=True) if edition else None
    return None


def checked(
    files: list[RuleFile] | None, options: Mapping[str, object], report: Report, *, is_earlier: bool = False
) -> Loaded:
    analysis = analyse(files, options, report) if files else None
    report.raise_errors()
    assert files and analysis
    return Loaded(files, analysis, is_earlier=is_earlier)


class Loaded:
    def __init__(self, files: Sequence[RuleFile], analysis: Analysis, *, is_earlier: bool = False) -> None:
        assert analysis.merged and analysis.context and analysis.program
        self.files, self.analysis = tuple(files), analysis
        self.merged, self.context, self.program = analysis.merged, analysis.context, analysis.program
        self.rules: Rules = analysis.program.rules
        self.is_earlier = is_earlier
        """Its bundled files are those of an earlier edition."""
        self.engines: dict[tuple[int, bool], Engine] = {}
        self._playable: dict[tuple[int, str], Engine] = {}
        self._last_restored = self

    @property
    def expansions(self) -> list[str]:
        return [file.id for file in self.files[1:]]

    @property
    def options(self) -> dict[str, int | bool | str]:
        """Every option with its value."""
        return {name: option.value for name, option in self.rules.options.items()}

    def texts(self) -> list[tuple[str, str | None]]:
        return carried(self.files, bundled_too=True)

    @property
    def sources(self) -> list[Source]:
        """Of its files, and of the sheets that those name."""
        return [source for file in self.files for source in file.sources]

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
        seed = seed if type(seed) is int else secrets.randbits(64) if seed is None else check_seed(seed)
        return State(self, game_with_luck(engine, spread(seed)))

    def restore(self, text: str) -> State:
        data = save.parse(text)
        loaded = self._last_restored = self._rules_of(data)
        try:
            engine = loaded.playable_engine(data.get("players", 0), data.get("chance"))
        except UsageError as error:
            raise Error(f"This save is damaged. {error}") from None
        machine = Machine(engine, *save.read(data, engine))
        machine.over = not machine.frames
        if not machine.over and not machine.ask_again():
            raise Error("This save is damaged: there is no legal move in it.")
        return State(loaded, machine)

    def _rules_of(self, data: Mapping[str, Any]) -> Loaded:
        """These rules, or the earlier edition of them that the save was made with."""
        for loaded in (self, self._last_restored):
            if all(data.get(key) == own for key, own in loaded.identity.items()):
                return loaded
        if (files := self._files_of(data)) and (earlier := _earlier(files, data)):
            return earlier
        key, own = next((key, own) for key, own in self.identity.items() if data.get(key) != own)
        if key == "rules":
            raise Error("The rule files have changed since this save was made. Load them as they were then.")
        raise Error(printable(f"This save was made with {key} {brief(data.get(key), 300)}, but the game has {own!r}."))

    def _files_of(self, data: Mapping[str, Any]) -> Carried | None:
        """None if this game was loaded with anything that the save lacks. Defaults and requirements may be new."""
        ids, options = data.get("expansions"), data.get("options")
        if data.get("game") != self.rules.id or not isinstance(ids, list) or not isinstance(options, dict):
            return None
        files = [file for file in self.files if file.asked_for or file.id in (self.rules.id, *ids)]
        chosen = {name: it.value for name, it in self.rules.options.items() if it.value != it.default}
        fits = [file.id for file in files[1:]] == ids and all(options.get(name) == it for name, it in chosen.items())
        return carried(files) if fits and all(isinstance(it, int | str) for it in options.values()) else None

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
        return as_stored, (carried(self.files), self.identity)
