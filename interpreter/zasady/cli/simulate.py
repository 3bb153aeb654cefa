"""`zasady simulate`"""

from __future__ import annotations

import argparse

from zasady.cli import studies
from zasady.lab.speech import speaking
from zasady.lab.study import Version


def configure(parser: argparse.ArgumentParser) -> None:
    studies.configure(parser)


def run(args: argparse.Namespace) -> int:
    rules = studies.Rules(args.game, args.expansions, args.settings)
    game = rules.load()
    version = Version(" ".join([game.id, *rules.flags()]), game)
    with speaking(args.lang):
        return studies.conduct(args, ["simulate", args.game, *rules.flags()], [version], [rules])
