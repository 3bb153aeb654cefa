"""`zasady train`"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from zasady.bots.learning import library
from zasady.bots.learning.training import train
from zasady.bots.learning.weights import Weights
from zasady.cli import options
from zasady.engine.state import check_seed
from zasady.errors import UsageError, printable
from zasady.files.writing import write_atomically
from zasady.game import loaded_of
from zasady.loading.loaded import Loaded
from zasady.stopping import Stops
from zasady.text.wording import say

_MOST_MINUTES = 10_000


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument("--players", metavar="N", type=options.whole_number(), help="default: the fewest")
    about = "how much to practise, in minutes of an ordinary computer with two cores (default: 1)"
    parser.add_argument("--minutes", metavar="M", type=_minutes, default=1.0, help=about)
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--fresh", action="store_true", help="start from nothing, and not from what it knows")
    start.add_argument("--from", dest="start", metavar="FILE", help="start from this file of 'zasady train'")
    parser.add_argument("--seed", metavar="N", type=options.whole_number(), default=0, help="default: 0")
    parser.add_argument("--jobs", metavar="J", type=options.whole_number(1), help="default: one for each core")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="also write what it has learned to a file")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    game = options.load_game(args)
    loaded = loaded_of(game)
    check_seed(args.seed)
    players = game.players.start if args.players is None else loaded.check_players(args.players)
    if args.output:
        options.check_output(args.output, [game])
    if (args.jobs or 0) > options.MOST_JOBS:
        raise UsageError(f"--jobs is at most {options.MOST_JOBS:,}.")
    start = _start(args, loaded, players)
    stopped_at: list[float] = []
    with library.training_bar(args.lang) as advance, Stops() as stops:

        def watch(share: float) -> bool:
            try:
                with stops.welcome():
                    advance(share)
            except KeyboardInterrupt:
                stopped_at.append(share)
            return bool(stopped_at)

        weights = train(loaded, players, seed=args.seed, budget=args.minutes, start=start, jobs=args.jobs, watch=watch)
        if stopped_at and not start and stopped_at[0] * args.minutes < library.FIRST_BUDGET:
            # A beginner must not pass for a trained learner in later studies.
            return stops.exit_code
        library.keep(weights)
        if args.output:
            write_atomically(args.output, weights.text)
    _tell(args, weights, weights.games - (start.games if start else 0))
    return stops.exit_code if stopped_at else 0


def _minutes(text: str) -> float:
    try:
        minutes = float(text.replace(",", "."))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a number") from None
    if not 0 < minutes <= _MOST_MINUTES:
        raise argparse.ArgumentTypeError(f"it must be above 0 and at most {_MOST_MINUTES:,}")
    return minutes


def _start(args: argparse.Namespace, loaded: Loaded, players: int) -> Weights | None:
    if args.start:
        return library.named(args.start, loaded)
    return None if args.fresh else library.cached([loaded], players) or library.nearest(loaded, players)


def _tell(args: argparse.Namespace, weights: Weights, games: int) -> None:
    path = args.output or library.folder() / weights.file_name
    if args.json:
        print(json.dumps({"file": str(path), "name": weights.file_name, "games": games, "all_games": weights.games}))
        return
    print(say("learner.trained", args.lang, games, weights.games))
    print(printable(say("learner.kept", args.lang, path)))
