"""`zasady schema`: a JSON Schema that knows one game."""

from __future__ import annotations

import argparse

from zasady.authoring import json_schemas
from zasady.cli import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    options.add_output(parser)


def run(args: argparse.Namespace) -> int:
    text = json_schemas.for_game(args.game, args.expansions, options.settings(args), args.lang)
    options.put_out(args.output, text, [options.load_game(args)] if args.output else [])
    return 0
