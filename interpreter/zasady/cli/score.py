"""`zasady score`: scores a table, card by card."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from zasady import positions
from zasady.authoring.calculator import calculate, doubt_unspecified
from zasady.cli import options
from zasady.cli.output import show_finding
from zasady.engine.machine import Machine
from zasady.engine.queries.result import verdict
from zasady.errors import Report
from zasady.game import loaded_of
from zasady.text.terminal import styled, table
from zasady.text.wording import say


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument("position", metavar="POSITION", type=Path, help="a YAML or JSON file that describes the table")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    report = Report()
    opening = positions.load(loaded_of(options.load_game(args)), args.position, report)
    result = calculate(opening, args.lang)
    doubt_unspecified(opening, result["scores"], report)
    for warning in report.findings:
        show_finding(warning, sys.stderr)
    if args.json:
        print(json.dumps(result, indent=2))
        return 0
    sheets = [list(_rows(sheet, args.lang)) for sheet in result["breakdown"]]
    lines = iter(table([(name, str(points), why) for rows in sheets for name, points, why in rows], right=range(1, 2)))
    for rows in sheets:
        print(styled(next(lines), "bold"), *islice(lines, len(rows) - 1), "", sep="\n")
    print(_outcome(result, opening.setup.table.machine(), args.lang))
    return 0


def _rows(sheet: dict[str, Any], lang: str) -> Iterator[tuple[str, int, str]]:
    yield say("player", lang, sheet["seat"] + 1), sheet["total"], ""
    for part in sheet["parts"]:
        if part.get("items") != []:
            yield f"  {part['name']}", part["points"], part.get("reason", "")
        for item in part.get("items", ()):
            yield f"    {'  ' * item['carried']}{item['name']}", item["points"], item["reason"]


def _outcome(result: dict[str, Any], machine: Machine, lang: str) -> str:
    totals = ", ".join(f"{say('player', lang, seat + 1)}: {score}" for seat, score in enumerate(result["scores"]))
    return f"{totals}\n{verdict(machine, result['winners'], lang)}"
