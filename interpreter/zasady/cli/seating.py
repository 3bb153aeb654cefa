"""What `play` and `serve` share: who sits where, and going on from a save."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from zasady import Game, UsageError
from zasady.bots import is_built_in
from zasady.cli import options
from zasady.errors import nearest, printable
from zasady.game import loaded_of
from zasady.play.scene.match import HUMAN, Match
from zasady.play.scene.saves import Saves, resume_command
from zasady.records import Record, read_record
from zasady.text.wording import say

_OPPONENT = "greedy"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", nargs="?", help="a bundled id, or the path of a game or expansion file")
    options.add_changes(parser)
    options.add_seats(parser, f"{HUMAN},{_OPPONENT},…")
    parser.set_defaults(bots=None)
    parser.add_argument("--resume", metavar="FILE", type=Path, help="go on from a saved game or a record")
    parser.add_argument("--save", metavar="FILE", type=Path, help="where to save (default: GAME-save.json)")


def sit_down(args: argparse.Namespace) -> tuple[Match, Saves]:
    if args.resume:
        return _resume(args, read_record(args.resume))
    if not args.game:
        raise UsageError("Name a game, or give a saved one with --resume FILE.")
    game = options.load_game(args)
    seats, saves = _seats(args, game), Saves(wanted=args.save)
    return Match(game, seats, options.seed(args)), saves


def leave(command: str, match: Match, saves: Saves, lang: str) -> None:
    path = saves.rescue(match)
    print("\n" + say("saved", lang, resume_command(command, path, lang)))


def _seats(args: argparse.Namespace, game: Game) -> list[str]:
    if args.bots is None:
        players = game.players.start if args.players is None else loaded_of(game).check_players(args.players)
        return [HUMAN, *[_OPPONENT] * (players - 1)]
    for name in map(str.strip, args.bots.split(",")):
        if name != HUMAN and nearest(name, [HUMAN]) and ":" not in name:
            raise UsageError(printable(f"There is no bot {name!r:.100}. Did you mean '{HUMAN}'?"))
    return options.seats(args, game)


def _resume(args: argparse.Namespace, record: Record) -> tuple[Match, Saves]:
    if args.seed not in (None, record.seed) or args.players not in (None, record.players):
        raise UsageError("A saved game keeps its seed and its number of players. Leave out --seed and --players.")
    game, args.players = _rules_to_resume(args, record.game), record.players
    if args.bots is None and len(record.bots) == record.players and HUMAN in record.bots:
        # A file may come from a stranger, so it cannot name a bot that is Python code.
        seats = [name if name == HUMAN or is_built_in(name) else _OPPONENT for name in record.bots]
        if seats != list(record.bots):
            print(f"zasady: {_OPPONENT} stands in for a bot of your own. Name it again with --bots.", file=sys.stderr)
    else:
        seats = _seats(args, game)
    match = Match(game, seats, record.seed)
    cut = match.replay(record.moves, () if game is record.game else _deciders(record))
    if cut:
        print(f"zasady: {printable(cut.text(args.lang))}", file=sys.stderr)
    # A file whose moves could not all be made is left as it is.
    return match, Saves(None if cut or HUMAN not in record.bots else args.resume, args.save)


def _deciders(record: Record) -> list[int]:
    """Who made each move under the save's own rules; nothing if those cannot tell."""
    original = Match(record.game, [HUMAN] * record.players, record.seed)
    return [] if original.replay(record.moves) else original.deciders


def _rules_to_resume(args: argparse.Namespace, saved: Game) -> Game:
    """The save's own rules, or those of the files that are named, as they are now."""
    if not args.game:
        if args.expansions or args.settings:
            raise UsageError("A saved game has its own rules. To change them with --with or --set, name the game too.")
        return saved
    game = options.load_game(args)
    if game.id != saved.id or not set(saved.expansions) <= set(game.expansions):
        played = " + ".join([saved.id, *saved.expansions])
        raise UsageError(printable(f"{args.resume} is a game of {played}. To go on with it, give just --resume."))
    changed = {name: it for name, it in saved.options.items() if game.options.get(name, it) != it}
    given = options.settings(args)
    args.settings += [
        f"{name}={str(it).lower() if isinstance(it, bool) else it}" for name, it in changed.items() if name not in given
    ]
    return options.load_game(args) if changed else game
