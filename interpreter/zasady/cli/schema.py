"""`zasady schema`: a JSON Schema that knows one game."""

from __future__ import annotations

import argparse

from zasady.authoring import json_schemas
from zasady.cli import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)


def run(args: argparse.Namespace) -> int:
    print(json_schemas.for_game(args.game, args.expansions, options.settings(args), args.lang), end="")
    return 0
