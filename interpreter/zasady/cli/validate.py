"""`zasady validate`: reports the mistakes in rule files."""

from __future__ import annotations

import argparse
import json
import sys

from zasady import bundled
from zasady.cli import options
from zasady.cli.output import show_error, show_finding
from zasady.errors import Finding, Source, Span, UsageError, printable
from zasady.validation import validate

EXAMPLES = [
    "zasady validate my_cards.yaml",
    "zasady validate my_game.yaml --with house_rules.yaml --strict",
    "zasady validate my_game.yaml my_cards.yaml --json",
]
_NOT_CHECKED = "not-checked"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="the path or bundled id of a game or an expansion")
    options.add_changes(parser)
    parser.set_defaults(lang=None)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    settings = options.settings(args)
    # Expansions of one game share its mistakes, which are listed once.
    found: dict[str, Finding] = {}
    for name in dict.fromkeys(args.files):
        findings = _findings(name, args, settings)
        new = [finding for finding in findings if found.setdefault(str(finding), finding) is finding]
        if not args.json:
            _show(name, findings, new)
    findings = list(found.values())
    if args.json:
        print(json.dumps([_as_json(finding) for finding in findings], indent=2))
    elif findings:
        print(_tally(findings), file=sys.stderr)
    if any(finding.code == _NOT_CHECKED for finding in findings):
        return 2
    return int(any(args.strict or finding.severity == "error" for finding in findings))


def _findings(name: str, args: argparse.Namespace, settings: dict[str, object]) -> list[Finding]:
    try:
        return validate(_bundled_expansion(name) or name, args.expansions, settings, lang=args.lang).findings
    except UsageError as error:
        if args.json:
            show_error(error)
        return [Finding(Span(Source(name, ""), 0, 0), _NOT_CHECKED, str(error))]


def _bundled_expansion(name: str) -> str | None:
    games = bundled.game_ids()
    owners = [game for game in games if name in bundled.expansion_ids(game)]
    return str(bundled.expansion_path(owners[0], name)) if len(owners) == 1 and name not in games else None


def _show(name: str, findings: list[Finding], new: list[Finding]) -> None:
    for finding in new:
        if finding.code == _NOT_CHECKED:
            sys.stdout.flush()
            show_error(UsageError(finding.message))
        else:
            show_finding(finding, sys.stdout)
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
    }


def _tally(findings: list[Finding]) -> str:
    counts = {noun: sum(finding.severity == noun for finding in findings) for noun in ("error", "warning")}
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items() if count)
