"""A loaded game, from which states are made."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

from zasady.engine import save
from zasady.engine.compile import build_engine
from zasady.engine.engine import Engine
from zasady.engine.kernel.luck import spread
from zasady.engine.state import State, check_seed
from zasady.engine.tables.slots import LUCK
from zasady.errors import Error, Report, UsageError, printable
from zasady.files.untrusted import brief
from zasady.language.fingerprint import fingerprint
from zasady.language.merge import RuleFile, carried, gather, gather_carried
from zasady.language.pipeline import Analysis, analyse
from zasady.language.schema.shapes import WORDS, Place, Refused
from zasady.model.rules import Rules, translate

Given = str | os.PathLike[str]

_START = ((0, 0),)
"""The frame of the whole game, for the first seat."""


def load(game: Given, expansions: Sequence[Given] = (), options: Mapping[str, object] | None = None) -> Game:
    """Read, check and compile a game. It and each expansion is a bundled id or a path."""
    given: Any = expansions or ()
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for name in (game, *names):
        if not isinstance(name, str | os.PathLike):
            raise UsageError(printable(f"A game or expansion is a bundled id or a path, not {brief(name, 60)}."))
    if not isinstance(options, Mapping | None):
        raise UsageError("The options are a dict from each option's id to its value.")
    for key, value in (options or {}).items():
        if not isinstance(key, str):
            raise UsageError(printable(f"An option's id is a text, not {brief(key)}."))
        if isinstance(value, list | tuple | set | dict) or (isinstance(value, int) and value.bit_length() > 128):
            raise UsageError(printable(f"The option {brief(key)} cannot be {brief(value)}."))
    report = Report()
    return _checked(gather(game, names, report), options or {}, report)


def load_carried(files: Sequence[tuple[str, str | None]], options: Mapping[str, object]) -> Game:
    """A game from its files' names and texts; a file with no text is a bundled one."""
    report = Report()
    return _checked(gather_carried(files, report), options, report)


def _checked(files: list[RuleFile] | None, options: Mapping[str, object], report: Report) -> Game:
    analysis = analyse(files, options, report) if files else None
    report.raise_errors()
    assert files and analysis
    return Game(files, analysis)


class Game:
    """Made by `zasady.load`. It never changes, and can be pickled for other processes."""

    def __init__(self, files: Sequence[RuleFile], analysis: Analysis) -> None:
        assert analysis.program
        self._files, self._analysis, self._program = tuple(files), analysis, analysis.program
        self._rules: Rules = analysis.program.rules
        self._engines: dict[tuple[int, bool], Engine] = {}
        self._playable: dict[tuple[int, str], Engine] = {}

    @property
    def id(self) -> str:
        return self._rules.id

    @property
    def players(self) -> range:
        """The numbers of players that it takes."""
        return self._rules.players

    @property
    def expansions(self) -> list[str]:
        return [file.id for file in self._files[1:]]

    @property
    def options(self) -> dict[str, int | bool | str]:
        """Every option with its value."""
        return {name: option.value for name, option in self._rules.options.items()}

    def name(self, lang: str = "en") -> str:
        return self._rules.title(lang)

    def _titles(self, lang: str) -> list[str]:
        """The name of the game, and then of each expansion."""
        titles = [self.name(lang)]
        for file in self._files[1:]:
            name, words = file.root.get("name"), None
            with suppress(Refused):
                words = WORDS.convert(name, Place(Report(), "name", name.span)) if name else None
            titles.append(translate(words, lang, file.id))
        return titles

    def new(
        self, players: int | None = None, seed: int | None = None, chance: Literal["seeded", "explicit"] = "seeded"
    ) -> State:
        """A game after its set-up. By default it has the fewest players and a random seed."""
        try:
            engine = self._playable[players, chance]  # type: ignore[index]
        except (KeyError, TypeError):
            engine = self._playable[players, chance] = self._playable_engine(players, chance)  # type: ignore[index]
        slots = engine.blank[:]
        slots[LUCK] = spread(seed if type(seed) is int else secrets.randbits(64) if seed is None else check_seed(seed))
        state = State(self, engine, slots, ())
        state._run(_START)
        return state

    def position(self, data: Any, *, seed: int = 0, chance: Literal["seeded", "explicit"] = "seeded") -> State:
        """A state from a position: plain data, or the path of a YAML or JSON file."""
        from zasady.positions import start_from

        return start_from(self, data, check_seed(seed), chance)

    def restore(self, text: str) -> State:
        """The state that `State.save` wrote."""
        data = save.parse(text, self._identity)
        try:
            engine = self._playable_engine(data.get("players", 0), data.get("chance"))
        except UsageError as error:
            raise Error(f"This save is damaged. {error}") from None
        state = State(self, engine, *save.read(data, engine))
        state.over = not state._frames
        if not state.over and not state._ask_again():
            raise Error("This save is damaged: there is no legal move in it.")
        return state

    def _check_players(self, players: Any) -> int:
        allowed = self.players
        if isinstance(players, bool) or not hasattr(players, "__index__") or players not in allowed:
            counts = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
            raise UsageError(printable(f"{self.id} is for {counts} players, not {brief(players)}."))
        return int(players)

    def _engine(self, players: int, *, explicit: bool = False) -> Engine:
        if (players, explicit) not in self._engines:
            self._engines[players, explicit] = build_engine(self._program, players, explicit=explicit)
        return self._engines[players, explicit]

    def _playable_engine(self, players: Any, chance: Any) -> Engine:
        if chance not in ("seeded", "explicit"):
            raise UsageError(printable(f"Chance is 'seeded' or 'explicit', not {brief(chance)}."))
        count = self.players.start if players is None else self._check_players(players)
        engine = self._engine(count, explicit=chance == "explicit")
        engine.code.function(self._program.main)
        return engine

    @cached_property
    def _identity(self) -> dict[str, Any]:
        """What saves and records say about their rules."""
        assert self._analysis.merged
        digest = fingerprint(self._analysis.merged)
        return {"game": self.id, "expansions": self.expansions, "options": self.options, "rules": digest}

    def __reduce__(self) -> tuple[Any, ...]:
        return load_carried, (carried(self._files), self.options)

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {' + '.join([self.id, *self.expansions])}>"
