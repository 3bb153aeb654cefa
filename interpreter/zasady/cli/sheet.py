"""`zasady sheet`: a game's cards for a spreadsheet."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from zasady.authoring.sheet import as_csv, as_xlsx, sheet_of
from zasady.cli import options
from zasady.errors import UsageError, printable
from zasady.files.writing import write_atomically
from zasady.game import loaded_of


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True, help="a .csv or .xlsx file")
    parser.add_argument("--force", action="store_true", help="write over a file that exists")


def run(args: argparse.Namespace) -> int:
    path, suffix = args.output, args.output.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise UsageError(printable(f"Cannot write {path}: the name must end in .csv or .xlsx."))
    game = options.load_game(args)
    options.check_output(path, [game])
    if path.is_file() and path.stat().st_size and not args.force:
        raise UsageError(printable(f"{path} exists, and may hold your edits. Choose another name, or add --force."))
    sheet = sheet_of(loaded_of(game))
    write_atomically(path, as_xlsx(sheet) if suffix == ".xlsx" else as_csv(sheet, semicolons=args.lang == "pl"))
    count = len(sheet.rows)
    print(printable(f"Wrote {path}: {count} card{'s' * (count != 1)}"), file=sys.stderr)
    return 0
