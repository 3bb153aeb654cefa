"""`zasady test`: runs rule tests."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import Any, TextIO

from zasady.authoring import ruletests
from zasady.authoring.ruletests import Coverage, Games, Outcome
from zasady.cli import options
from zasady.cli.output import show_finding
from zasady.errors import Error, Finding, Report, UsageError, printable
from zasady.files import bundled
from zasady.text.terminal import styled


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", metavar="GAME_OR_FILE", nargs="+", help="a bundled id, a game or expansion file, tests, or a folder"
    )
    options.add_changes(parser)
    parser.add_argument("--only", metavar="TEXT", help="run only the tests with this text in their names")
    parser.add_argument("--coverage", action="store_true", help="list the rules that no test reached")
    parser.add_argument("--verbose", "-v", action="store_true", help="name the tests that pass too")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    coverage = Coverage() if args.coverage else None
    games = Games(args.expansions, options.settings(args), coverage)
    found = {name: ruletests.suite_paths(name) for name in args.names}
    paths = {path.resolve(): path for own in found.values() for path in own}
    printer = _Printer(sys.stderr if args.json else sys.stdout, verbose=args.verbose)
    for path in paths.values():
        report = Report()
        tests = ruletests.read_suite(path, report)
        if report.findings:
            printer.add(str(path), Outcome(tuple(report.findings)), counts=report.failed)
        for test in tests:
            if (args.only or "").casefold() in test.name.casefold():
                printer.add(test.name, ruletests.run_test(test, games))
    options.tell_of_sheets(games.files)
    if not printer.passed and not printer.failures:
        raise UsageError(printable(f"No test has {args.only!r} in its name."))
    for name, own in found.items():
        path = Path(name)
        if not printer.failures and path.suffix and path.is_file() and own != [path] and games.lacks(name):
            raise Error(printable(f"The tests of {name} do not use it. Begin them with 'game: {path.name}'."))
    result: dict[str, Any] = {"passed": printer.passed, "failed": len(printer.failures), "failures": printer.failures}
    if coverage:
        for name in set(args.names) & set(bundled.game_ids()):
            ruletests.load_bundled(name, games)
        result["coverage"] = _coverage(coverage, None if args.json else sys.stdout)
    print(json.dumps(result, indent=2) if args.json else f"{result['passed']} passed, {result['failed']} failed")
    return int(bool(printer.failures))


class _Printer:
    def __init__(self, stream: TextIO, *, verbose: bool) -> None:
        self._stream, self._verbose = stream, verbose
        self._shown: set[str] = set()
        self.passed = 0
        self.failures: list[dict[str, Any]] = []

    def add(self, name: str, outcome: Outcome, *, counts: bool = True) -> None:
        stream = self._stream
        # A mistake in the game fails all its tests, and is shown once.
        new = [finding for finding in outcome.findings if str(finding) not in self._shown]
        self._shown.update(map(str, new))
        if outcome.passed:
            self.passed += counts
            if self._verbose and counts:
                print(styled("ok", "green", stream), printable(name), file=stream)
        else:
            errors = [_as_json(finding) for finding in outcome.findings if finding.severity == "error"]
            self.failures.append({"test": name, "findings": errors})
            print(styled("FAILED", "bold red", stream), printable(name) + " (as above)" * (not new), file=stream)
        for finding in new:
            show_finding(finding, stream)
        for step in outcome.chain if new else ():
            print(f"  in {printable(step)}", file=stream)
        if new:
            print(file=stream)


def _as_json(finding: Finding) -> dict[str, object]:
    return {key: getattr(finding, key) for key in ("path", "line", "column", "code", "message")}


def _coverage(coverage: Coverage, stream: TextIO | None) -> dict[str, Any]:
    targets = coverage.targets()
    missed = [target for target in targets if not target.is_reached]
    if stream:
        for target in missed:
            print(printable(f"{target.span}: not reached: {target.title}"), file=stream)
        print(
            f"Reached {len(targets) - len(missed)} of {len(targets)} effects, abilities, scores and actions.",
            file=stream,
        )
    listed = [{"path": it.span.path, "line": it.span.line, "what": it.title} for it in missed]
    return {"total": len(targets), "not_reached": listed}
