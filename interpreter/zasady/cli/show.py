"""`zasady show`: the merged rules, or one entry with the origin of each field."""

from __future__ import annotations

import argparse
import json

from zasady.authoring.show import data, text
from zasady.authoring.show.entries import find
from zasady.authoring.show.rulebook import Rulebook
from zasady.cli import options
from zasady.errors import UsageError, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = f"%(prog)s GAME [ID] {options.CHANGES_USAGE} [--yaml | --json] [-o FILE]"
    options.add_game(parser)
    about = "an id, a printed name, a section, or an address such as phases.turn (default: an overview)"
    # With nargs="*", argparse would not take an ID that follows a flag.
    parser.add_argument("words", metavar="ID", nargs="+", help=about).required = False
    parser.add_argument("--yaml", action="store_true", help="print as YAML; without an ID, a game file that loads")
    options.add_json(parser)
    options.add_output(parser)


def run(args: argparse.Namespace) -> int:
    if args.yaml and args.json:
        raise UsageError("Give --yaml or --json, not both.")
    book = Rulebook(options.load_game(args))
    options.put_out(args.output, _shown(book, args) + "\n", [book.game])
    return 0


def _shown(book: Rulebook, args: argparse.Namespace) -> str:
    items = find(book.items, " ".join(args.words)) if args.words else []
    if args.json:
        return json.dumps(data.entries(book, items, args.lang) if items else data.overview(book, args.lang), indent=2)
    if items:
        parts = [text.as_yaml(item) if args.yaml else text.entry(book, item, args.lang) for item in items]
    else:
        parts = [text.whole_file(book) if args.yaml else text.overview(book, args.lang)]
    return printable("\n\n".join("\n".join(lines) for lines in parts))
