"""A position's file or a file of rule tests, read as the start of a game that people play."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from zasady.authoring.ruletests import RuleTest, is_suite, tests_in
from zasady.authoring.ruletests.suite import locate
from zasady.errors import Report, UsageError, listing, printable
from zasady.files import bundled
from zasady.language.read import Mapping, Scalar, read_file
from zasady.loading.starts import Written
from zasady.positions.reading.header import names_under


@frozen
class StartFile:
    start: Written
    game: Scalar | None
    expansions: Sequence[Scalar]
    options: dict[str, str]
    seed: int | None = None
    players: int | None = None


def located(name: Scalar) -> str:
    """The bundled id or the path of the rules that a file names."""
    report, games = Report(), bundled.game_ids()
    ids = [*games, *(expansion for game in games for expansion in bundled.expansion_ids(game))]
    found = locate(name, "game or expansion", ids, report, None)
    report.raise_errors()
    assert found
    return found


def read_start(path: Path, test: str | None) -> StartFile:
    """`test` is a test's name, or a part of it."""
    report = Report()
    root = read_file(path, report)
    report.raise_errors()
    assert root
    text = root.span.source.text
    if is_suite(root):
        tests = tests_in(root, report)
        report.raise_errors()
        chosen = _chosen(path, tests, test)
        rules, entry = chosen.rules, chosen.entry
        options = {name: value.text for name, (_, value) in rules.options.items()}
        start = Written(str(path), text, chosen.name)
        return StartFile(start, rules.game, rules.expansions, options, entry.seed, entry.players)
    if test is not None:
        raise UsageError(printable(f"{path} is not a file of rule tests. Leave out --test."))
    if isinstance(root, Mapping) and "record" in root.entries:
        raise UsageError(printable(f"{path} is a saved game. Give it to --resume."))
    games, expansions = (
        names_under(key, root, report) if isinstance(root, Mapping) else [] for key in ("game", "with")
    )
    report.raise_errors()
    return StartFile(Written(str(path), text), games[0] if games else None, expansions, {})


def _chosen(path: Path, tests: list[RuleTest], name: str | None) -> RuleTest:
    found = [it for it in tests if it.name == name] or [it for it in tests if (name or "").lower() in it.name.lower()]
    if len(found) == 1:
        return found[0]
    problem = "several tests" if name is None else f"{'several tests' if found else 'no test'} with {name!r:.100}"
    names = listing(f"'{it.name}'" for it in found or tests)
    raise UsageError(printable(f"{path} has {problem}. Give --test a part of one's name: {names}."))
