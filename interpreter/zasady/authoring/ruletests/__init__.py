"""Rule tests in data: given a position, when these moves are made, then this holds."""

from __future__ import annotations

from attrs import frozen

from zasady.authoring.ruletests.coverage import Coverage
from zasady.authoring.ruletests.discovery import is_named_as_tests, suite_paths
from zasady.authoring.ruletests.games import Games
from zasady.authoring.ruletests.scaffold import starter, starter_advice, starter_name
from zasady.authoring.ruletests.script import prepare
from zasady.authoring.ruletests.suite import RuleTest, Wanted, is_suite, read_suite, tests_in
from zasady.errors import Finding, PlayError, Report, RulesError
from zasady.files import bundled

__all__ = [
    "Coverage",
    "Games",
    "Outcome",
    "RuleTest",
    "Wanted",
    "is_named_as_tests",
    "is_suite",
    "load_bundled",
    "prepare",
    "read_suite",
    "run_test",
    "starter",
    "starter_advice",
    "starter_name",
    "suite_paths",
    "tests_in",
]


@frozen
class Outcome:
    findings: tuple[Finding, ...]
    chain: tuple[str, ...] = ()
    """For a fault in the rules: the verbs and triggers that led there."""

    @property
    def passed(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)


def run_test(test: RuleTest, games: Games) -> Outcome:
    report = Report()
    game = games.of(test.rules, report)
    script = game and prepare(test, game, report, games.own_phases(test.rules))
    try:
        report.extend(script.run() if script else ())
    except RulesError as error:
        return Outcome((*report.findings, *error.findings), error.chain if isinstance(error, PlayError) else ())
    return Outcome(tuple(report.findings))


def load_bundled(game_id: str, games: Games) -> None:
    """Coverage counts what is loaded, and must count an expansion that no test names too."""
    games.load(game_id, [], {})
    for expansion in bundled.expansion_ids(game_id):
        games.load(game_id, [expansion], {})
