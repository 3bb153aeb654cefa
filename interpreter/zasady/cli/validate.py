"""`zasady validate`: reports the mistakes in the files that users write."""

from __future__ import annotations

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from zasady.authoring.validation import validate
from zasady.cli import options
from zasady.cli.output import show_error, show_finding
from zasady.errors import Finding, Source, Span, UsageError, printable
from zasady.files import bundled
from zasady.game import Game, loaded_of
from zasady.loading.records import Record
from zasady.text import shell

_NOT_CHECKED = "not-checked"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="+", help="a game or an expansion (or its bundled id), rule tests or a position"
    )
    options.add_changes(parser)
    parser.set_defaults(lang=None)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument(
        "--play", metavar="N", type=options.whole_number(1), help="also play N random games at each player count"
    )
    parser.add_argument("--seed", metavar="N", type=options.whole_number(), default=0, help="for --play (default: 0)")
    parser.add_argument(
        "--records", metavar="FOLDER", type=Path, help="for the records of --play (default: a new temporary one)"
    )
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    settings = options.settings(args)
    # Expansions of one game share its mistakes, which are listed once.
    found: dict[str, Finding] = {}
    played = _Played(args.records)
    for name in dict.fromkeys(args.files):
        findings = _findings(name, args, settings, played)
        new = [finding for finding in findings if found.setdefault(str(finding), finding) is finding]
        if not args.json:
            _show(name, findings, new, played)
    findings = list(found.values())
    if args.json:
        print(json.dumps([_as_json(finding) | played.notes.get(finding, {}) for finding in findings], indent=2))
    elif findings:
        print(_tally(findings), file=sys.stderr)
    if any(finding.code == _NOT_CHECKED for finding in findings):
        return 2
    return int(any(args.strict or finding.severity == "error" for finding in findings))


class _Played:
    """For each finding from play, its chain and the file of its record."""

    def __init__(self, folder: Path | None) -> None:
        if folder and os.path.lexists(folder) and not folder.is_dir():
            raise UsageError(printable(f"--records needs a folder, and {folder} is a file."))
        self._folder = folder
        self.notes: dict[Finding, dict[str, Any]] = {}

    def play(self, game: Game, games: int, seed: int) -> list[Finding]:
        from zasady.authoring.playtest import playtest

        troubles = playtest(game, games, game.players, seed)
        paths = {record: self._keep(record) for record in dict.fromkeys(trouble.record for trouble in troubles)}
        self.notes |= {it.finding: {"chain": list(it.chain), "record": str(paths[it.record])} for it in troubles}
        return [trouble.finding for trouble in troubles]

    def _keep(self, record: Record) -> Path:
        try:
            self._folder = self._folder or Path(tempfile.mkdtemp(prefix="zasady-"))
            self._folder.mkdir(parents=True, exist_ok=True)
            # The name is new, so no file of the user's is overwritten.
            handle, name = tempfile.mkstemp(".json", f"{record.players}-players-", self._folder)
        except OSError as error:
            raise UsageError(printable(f"Cannot write a record in {self._folder}: {error.strerror}.")) from None
        os.close(handle)
        record.write(Path(name))
        return Path(name)


def _findings(name: str, args: argparse.Namespace, settings: dict[str, object], played: _Played) -> list[Finding]:
    try:
        verdict = validate(_bundled_expansion(name) or name, args.expansions, settings, lang=args.lang)
    except UsageError as error:
        if args.json:
            show_error(error)
        return [Finding(Span(Source(name, ""), 0, 0), _NOT_CHECKED, str(error))]
    if verdict.game:
        options.tell_of_sheets(loaded_of(verdict.game).files)
    return verdict.findings + (played.play(verdict.game, args.play, args.seed) if args.play and verdict.game else [])


def _bundled_expansion(name: str) -> str | None:
    games = bundled.game_ids()
    owners = [game for game in games if name in bundled.expansion_ids(game)]
    return str(bundled.expansion_path(owners[0], name)) if len(owners) == 1 and name not in games else None


def _show(name: str, findings: list[Finding], new: list[Finding], played: _Played) -> None:
    for finding in new:
        if finding.code == _NOT_CHECKED:
            sys.stdout.flush()
            show_error(UsageError(finding.message))
        else:
            show_finding(finding, sys.stdout)
        if notes := played.notes.get(finding):
            print(printable("".join(f"  in {step}\n" for step in notes["chain"])), end="")
            print(printable(f"  to see the game: {shell.command('zasady', 'replay', Path(notes['record']))}"))
    if not findings:
        print(f"{printable(name)}: OK")
    sys.stdout.flush()


def _as_json(finding: Finding) -> dict[str, object]:
    end = Span(finding.span.source, finding.span.end, finding.span.end)
    return {
        "path": finding.path,
        "line": finding.line,
        "column": finding.column,
        "end_line": end.line,
        "end_column": end.column,
        "severity": finding.severity,
        "code": finding.code,
        "message": finding.message,
        "fix": finding.fix,
    } | ({"cell": finding.span.cell} if finding.span.cell else {})


def _tally(findings: list[Finding]) -> str:
    counts = {noun: sum(finding.severity == noun for finding in findings) for noun in ("error", "warning")}
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items() if count)
