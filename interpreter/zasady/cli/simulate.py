"""`zasady simulate`"""

from __future__ import annotations

import argparse

from zasady.cli import studies
from zasady.lab.study import Version

EXAMPLES = [
    "zasady simulate lesne -n 500 --report lesne.html",
    "zasady simulate pingwiny -n 100 --bots greedy,random --seed 1 --json",
    "zasady simulate my_cards.yaml --players 3 --csv cards.csv",
    "zasady simulate lesne -n 20000 --scheduler tcp://127.0.0.1:8786",
]


def configure(parser: argparse.ArgumentParser) -> None:
    studies.configure(parser)


def run(args: argparse.Namespace) -> int:
    rules = studies.Rules(args.game, args.expansions, args.settings)
    game = rules.load()
    version = Version(" ".join([game.id, *rules.flags()]), game)
    return studies.conduct(args, ["simulate", args.game, *rules.flags()], [version], [rules])
