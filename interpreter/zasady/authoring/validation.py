"""Checks any file that users write, without playing."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import evolve, field, frozen

from zasady import positions
from zasady.authoring import ruletests
from zasady.errors import Finding, Report, RulesError, UsageError, listing
from zasady.game import Game
from zasady.language.check.context import Context
from zasady.language.check.warnings import warnings
from zasady.language.merge import RuleFile, dormant_parts, gather
from zasady.language.pipeline import Analysis, analyse
from zasady.language.read import decode, nodes, read_text
from zasady.language.read.limits import MAX_FILE_BYTES
from zasady.language.read.sheet import is_sheet
from zasady.loading.loaded import Loaded
from zasady.loading.pictures import pictures_of
from zasady.positions.reading.header import names_under

_RULES_KEY = re.compile(r"^(phases|extends):", re.MULTILINE)
_ABOUT_ORDER = ("phase-order", "ability-order")
_PAST_A_LIMIT = ("too-large", "too-deep", "too-many-errors", "too-many-expansions", "too-many-values")


@frozen
class Verdict:
    findings: list[Finding]
    analysis: Analysis
    """For rule tests and positions, that of their game."""
    game: Game | None = None
    """For a game or an expansion that has no errors."""


def validate(
    path: str | os.PathLike[str],
    expansions: Sequence[str] = (),
    options: Mapping[str, object] | None = None,
    texts: Mapping[str, str] | None = None,
    lang: str | None = None,
    *,
    compiling: bool = True,
) -> Verdict:
    """`texts` stands in for files by their paths, for text that an editor has not saved.

    `lang` asks for every text in that language, even in a file that does not use it yet. Without `compiling`,
    which is quicker, a game may pass that is too large to run.
    """
    report = Report()
    root = _unless_rules(Path(path), texts or {}, report)
    if root:
        games = ruletests.Games(expansions, options or {}, texts=texts)
        (_check_position if positions.is_position(root) else _check_tests)(root, games, report)
        return Verdict(report.findings, games.analysis)
    checker = _Checker(options or {}, texts, lang, compiling)
    files, analysis, game = checker.check(path, expansions, report)
    # A file that is past a limit is refused at once, and not once more for each part.
    if analysis.context and not _is_past_limit(report):
        checker.check_parts(path, expansions, files, report)
        # The editor needs the local names in those parts too.
        for other in checker.contexts[1:]:
            analysis.context.scopes = other.scopes | analysis.context.scopes
    return Verdict(report.findings, analysis, Game(game) if game and not report.failed else None)


@frozen
class _Checker:
    options: Mapping[str, object]
    texts: Mapping[str, str] | None
    lang: str | None
    compiling: bool
    contexts: list[Context] = field(factory=list, init=False)
    """Of each check so far."""

    def check(
        self, path: str | os.PathLike[str], expansions: Sequence[str], report: Report
    ) -> tuple[list[RuleFile], Analysis, Loaded | None]:
        files = gather(path, expansions, report, self.texts)
        if not files:
            return [], Analysis(), None
        analysis = analyse(files, self.options, report)
        self.contexts.extend(filter(None, [analysis.context]))
        report.extend(_own_warnings(files, analysis, self.lang))
        game = None if report.failed else Loaded(files, analysis)
        if game:
            pictures_of(game, report)
        if game and self.compiling:
            _compile(game, report)
        return files, analysis, game

    def check_parts(
        self, path: str | os.PathLike[str], expansions: Sequence[str], files: list[RuleFile], report: Report
    ) -> None:
        """Checks each `with` part that does not apply yet, together with the expansions that it is for."""
        tried: dict[tuple[str, ...], str | None] = {}
        for part in dormant_parts(files, self.texts):
            if not part.unknown and part.found not in tried:
                tried[part.found] = self._check_beside(path, expansions, part.found, files, report)
            lacking = f"{listing(part.unknown)} is neither bundled nor in this folder. Give its file with --with"
            if reason := lacking if part.unknown else tried[part.found]:
                report.warn(part.span, "unknown-expansion", f"This part was not checked: {reason}.")
            if _is_past_limit(report):
                return

    def _check_beside(
        self,
        path: str | os.PathLike[str],
        expansions: Sequence[str],
        others: tuple[str, ...],
        files: list[RuleFile],
        report: Report,
    ) -> str | None:
        """Reports what is new in that company, or else tells why it cannot be checked."""
        together, names = Report(), listing(Path(name).name for name in others)
        try:
            self.check(path, [*expansions, *others], together)
            if together.failed and not all(self._is_sound(files[0], other) for other in others):
                return f"{names} does not pass 'zasady validate' by itself"
        except UsageError:
            return f"{names} cannot be loaded as an expansion of this game"
        sources = {source.path: source for file in files for source in file.sources}
        found = {_identity(it): it for it in together.findings}
        if any(it.code == "excluded-expansion" for it in found.values()):
            return f"{names} cannot be played together with what is in play here"
        known = {_identity(it): it for it in report.findings}
        for identity, finding in known.items():
            # Something that only the part uses is not unused.
            if finding.code in ("unused", "never-announced") and identity not in found and not together.failed:
                report.withdraw(finding.span, finding.code)
        for identity, finding in found.items():
            is_ours = finding.path in sources or finding.severity == "error" or finding.code in _ABOUT_ORDER
            if is_ours and identity not in known:
                span = evolve(finding.span, source=sources.get(finding.path, finding.span.source))
                report.add(evolve(finding, span=span, message=f"{finding.message} (Checked with {names}.)"))
        return None

    def _is_sound(self, game: RuleFile, expansion: str) -> bool:
        report = Report()
        evolve(self, options={}, compiling=False).check(Path(game.source.path), [expansion], report)
        return not report.failed


def _is_past_limit(report: Report) -> bool:
    return any(it.code in _PAST_A_LIMIT for it in report.findings)


def _identity(finding: Finding) -> tuple[str, int, str]:
    """The same for another reading of the file."""
    return finding.path, finding.span.start, finding.code


def _unless_rules(path: Path, texts: Mapping[str, str], report: Report) -> nodes.Mapping | None:
    """The file, if it holds rule tests or a position. A rule file is told by a glance, so as to be read only once."""
    own, name = Report(), str(path)
    text = texts.get(name)
    if text is None and path.suffix and not is_sheet(name):
        with suppress(OSError, ValueError):
            is_readable = path.is_file() and path.stat().st_size <= MAX_FILE_BYTES
            text = decode(path.read_bytes(), name, own) if is_readable else None
    root = read_text(text, name, own) if text and not _RULES_KEY.search(text) else None
    is_ours = ruletests.is_suite(root) or positions.is_position(root) or ruletests.is_named_as_tests(path)
    if not isinstance(root, nodes.Mapping) or not is_ours:
        return None
    report.extend(own.findings)
    return root


def _check_tests(root: nodes.Mapping, games: ruletests.Games, report: Report) -> None:
    for test in ruletests.tests_in(root, report):
        if game := games.of(test.rules, report):
            ruletests.prepare(test, game, report, games.own_phases(test.rules))


def _check_position(root: nodes.Mapping, games: ruletests.Games, report: Report) -> None:
    if "game" not in root.entries:
        message = "To be checked alone, a position must name its game. Add a line 'game: ID'."
        report.error(next(iter(root.entries.values())).key.span, "missing-key", message)
    expansions = tuple(names_under("with", root, report))
    for name in names_under("game", root, report):
        try:
            if game := games.of(ruletests.Wanted(name, expansions, {}), report):
                positions.prepare(game, root, report)
        except RulesError as error:
            report.extend(error.findings)


def _compile(game: Loaded, report: Report) -> None:
    """The most players come first, since with them a game is soonest too large."""
    try:
        for players in reversed(game.rules.players):
            engine = game.playable_engine(players, "seeded")
            for routine in filter(None, (game.program.score, game.program.evaluate, *game.program.ties)):
                engine.code.function(routine)
    except RulesError as error:
        report.extend(error.findings)


def _own_warnings(files: Sequence[RuleFile], analysis: Analysis, lang: str | None) -> list[Finding]:
    """Those about the files that were asked for, but not what an expansion leaves unused in its game."""
    asked = {source for file in files if file.asked_for for source in file.sources}
    found = [finding for finding in _warnings(analysis, lang) if finding.span.source in asked]
    game = files[0]
    if len(files) > 1 and any(finding.span.source is game.source for finding in found):
        alone = _warnings(analyse([game], {}, Report()), lang)
        found = [finding for finding in found if finding.span.source is not game.source or finding in alone]
    return found


def _warnings(analysis: Analysis, lang: str | None) -> list[Finding]:
    """None while there are errors, since a faulty step may be the very one that uses a name."""
    if analysis.merged and analysis.context and analysis.program:
        return warnings(analysis.context, analysis.program, analysis.merged, lang)
    return []
