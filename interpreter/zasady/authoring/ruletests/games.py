"""Loads the games that tests name, each once."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence

from attrs import define, field

from zasady.authoring.ruletests.coverage import Coverage
from zasady.authoring.ruletests.suite import Wanted, locate
from zasady.errors import Finding, OptionError, Report, UsageError, no_such
from zasady.files import bundled
from zasady.language.merge import RuleFile, gather
from zasady.language.pipeline import Analysis, analyse
from zasady.language.read.sheet import is_sheet
from zasady.loading.loaded import Loaded

_Key = tuple[str, tuple[str, ...], tuple[tuple[str, str], ...]]


def _unless_sheet(name: str) -> str:
    """Only among sheets does the order matter."""
    return "" if is_sheet(str(name)) else name


@define
class _Attempt:
    findings: list[Finding]
    files: list[RuleFile] | None
    analysis: Analysis = field(factory=Analysis)
    game: Loaded | None = None


@define
class Games:
    expansions: Sequence[str] = ()
    options: Mapping[str, object] = field(factory=dict)
    """These and the expansions apply to every test; a test's own options win."""
    coverage: Coverage | None = None
    texts: Mapping[str, str] | None = None
    """Stands in for files by their paths."""
    _loaded: dict[_Key, _Attempt] = field(factory=dict, init=False)
    _plain: Games | None = field(default=None, init=False)

    @property
    def analysis(self) -> Analysis:
        """That of the most complete game among those loaded."""
        loaded = sorted(self._loaded.values(), key=lambda it: -len(it.files or ()))
        return loaded[0].analysis if loaded else Analysis()

    @property
    def files(self) -> list[RuleFile]:
        """Of all the games loaded, each once."""
        return list({file.source.path: file for it in self._loaded.values() for file in it.files or ()}.values())

    def lacks(self, path: str) -> bool:
        """Games were loaded, and this file is in none of them."""
        used = {os.path.realpath(file.source.path) for file in self.files}
        return bool(used) and os.path.realpath(path) not in used

    def of(self, wanted: Wanted, report: Report) -> Loaded | None:
        """None after reporting why it cannot be loaded."""
        name = locate(wanted.game, "game", bundled.game_ids(), report, self.texts)
        if name is None:
            return None
        try:
            return self._game(wanted, name, report)
        except UsageError as error:
            if self.expansions or self.options:
                raise
            option = wanted.options.get(error.option) if isinstance(error, OptionError) else None
            report.error(
                (option[1] if option else [*wanted.expansions, wanted.game][0]).span, "wrong-value", str(error)
            )
            return None

    def own_phases(self, wanted: Wanted) -> Collection[str]:
        """Those of the rules that the test itself names, if it is run with more. It should not start in another."""
        if not self.expansions:
            return ()
        self._plain = self._plain or Games(texts=self.texts)
        plain = self._plain.of(wanted, Report())
        return plain.rules.phases if plain else ()

    def _game(self, wanted: Wanted, name: str, report: Report) -> Loaded | None:
        game_id = name if name in bundled.game_ids() else self._base_id(name, report)
        ids = bundled.expansion_ids(game_id or "")
        found = [locate(it, "expansion", ids, report, self.texts) for it in wanted.expansions] if game_id else [None]
        expansions = [path for path in found if path]
        if len(expansions) < len(found):
            return None
        expansions += self.expansions
        own = {key: value.text for key, (_, value) in wanted.options.items()}
        options = {key: str(value) for key, value in self.options.items()} | own
        try:
            loaded = self.load(name, expansions, options)
        except UsageError:
            plain = self.load(name, expansions, {}).game
            unknown = [key for key in own if plain and key not in plain.options]
            if not plain or not unknown:
                raise
            for key in unknown:
                report.error(wanted.options[key][0].span, "unknown-name", *no_such("option", key, plain.options))
            return None
        report.extend(loaded.findings)
        return loaded.game

    def _base_id(self, path: str, report: Report) -> str | None:
        loaded = self.load(path, [], {})
        report.extend(() if loaded.files else loaded.findings)
        return loaded.files[0].id if loaded.files else None

    def load(self, name: str, expansions: Sequence[str], options: Mapping[str, str]) -> _Attempt:
        key = (name, tuple(sorted(dict.fromkeys(expansions), key=_unless_sheet)), tuple(sorted(options.items())))
        if key not in self._loaded:
            report = Report()
            files = gather(name, key[1], report, self.texts)
            analysis = analyse(files, options, report) if files else Analysis()
            loaded = _Attempt([it for it in report.findings if it.severity == "error"], files, analysis)
            if files and not report.failed:
                loaded.game = (self.coverage.trace if self.coverage else Loaded)(files, analysis)
            self._loaded[key] = loaded
        return self._loaded[key]
