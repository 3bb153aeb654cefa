"""`--hand` and `--from`: beginning with chosen cards, or at a table that is written down."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

import zasady
from zasady import Game, UsageError
from zasady.authoring.start_file import StartFile, located, read_start
from zasady.cli import options
from zasady.errors import printable
from zasady.game import loaded_of
from zasady.language.merge.header import named
from zasady.loading.starts import Hand
from zasady.play.scene.match import first_human
from zasady.positions.starts import card_ids, written_state


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--hand", metavar="CARD", action="append", default=[], help="deal this card to the first human; repeatable"
    )
    parser.add_argument("--from", dest="start", metavar="FILE", type=Path, help="start from a position or a rule test")
    parser.add_argument("--test", metavar="NAME", help="which test of that file; a part of its name will do")


def start_file(args: argparse.Namespace) -> StartFile | None:
    """The flags gain the rules that the file names."""
    if args.hand and (args.start or args.resume):
        raise UsageError("--hand changes the deal of a new game, so it does not go with --from or --resume.")
    if not args.start:
        if args.test is not None:
            raise UsageError("--test picks a test from the file of --from. Give that too.")
        return None
    file = read_start(args.start, args.test)
    if not args.game:
        if not file.game:
            raise UsageError("This position does not say which game it is for. Name the game too.")
        args.game = located(file.game)
    args.expansions = [*_not_loaded(args, file), *args.expansions]
    given = options.settings(args)
    args.settings += [f"{name}={value}" for name, value in file.options.items() if name not in given]
    return file


def _not_loaded(args: argparse.Namespace, file: StartFile) -> list[str]:
    loaded = loaded_of(zasady.load(args.game, args.expansions)).files
    if file.game and not named(loaded, file.game.text) and not Path(file.game.text).suffix:
        raise UsageError(printable(f"{args.start} is for {file.game.text!r:.100}, not for this game."))
    return [located(it) for it in (file.game, *file.expansions) if it and not named(loaded, it.text)]


def take_table(args: argparse.Namespace, game: Game, file: StartFile) -> None:
    """The file decides how many play, and a test its seed too."""
    args.seed = file.seed if args.seed is None else args.seed
    named_bots = (args.bots or "").count(",") + 1
    wanted = args.players or (named_bots if named_bots > 1 else None)
    players = written_state(loaded_of(game), args.seed or 0, file.start, file.players or wanted).players
    if wanted not in (None, players):
        raise UsageError(printable(f"{args.start} is for {players} players, not {wanted}."))
    args.players = players


def chosen_hand(args: argparse.Namespace, game: Game, seats: Sequence[str]) -> Hand | None:
    # No id has a comma, and a printed name with one can be given by its id.
    names = [name.strip() for given in args.hand for name in given.split(",")]
    return Hand(first_human(seats), card_ids(loaded_of(game), names)) if names else None
