"""What `play` and `serve` share: who sits where, and going on from a save."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import frozen

from zasady import Error, Game, UsageError
from zasady.bots import is_built_in
from zasady.bots.learning.novice import learned_for
from zasady.bots.learning.request import is_learner, without_file
from zasady.cli import options, starts
from zasady.cli.output import complain
from zasady.errors import nearest, printable
from zasady.game import loaded_of
from zasady.loading.records import checked_data, load_record, read_content
from zasady.loading.starts import Start, start_in
from zasady.play.saving.save_file import SaveFile
from zasady.play.saving.saves import Resumed, Saves, resume_command
from zasady.play.scene.match import HUMAN, Cut, Match
from zasady.play.scene.notes import Note
from zasady.stopping import undisturbed
from zasady.text.wording import say

_OPPONENT = "greedy"


@frozen
class Sitting:
    match: Match
    saves: Saves
    notes: tuple[Note | Cut, ...] = ()
    """How a resumed game differs from the saved one."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", nargs="?", help="a bundled id, or the path of a game or expansion file")
    options.add_changes(parser)
    options.add_seats(parser, f"{HUMAN},{_OPPONENT},…")
    parser.set_defaults(bots=None)
    parser.add_argument("--hints", metavar="BOT", help="who gives hints (default: a learner at the table, or greedy)")
    parser.add_argument("--resume", metavar="FILE", type=Path, help="go on from a saved game or a record")
    parser.add_argument("--save", metavar="FILE", type=Path, help="where to save (default: GAME-save.json)")
    starts.configure(parser)


def sit_down(args: argparse.Namespace) -> Sitting:
    sitting = _begin(args)
    match = sitting.match
    thinkers = [*match.seats, *filter(None, [match.hints])]
    options.tell_of_engine(args, thinkers)
    # Now, while a progress bar disturbs nobody.
    learned_for(thinkers, [loaded_of(match.game)], len(match.seats), lang=args.lang)
    return sitting


def _begin(args: argparse.Namespace) -> Sitting:
    file = starts.start_file(args)
    if args.resume:
        sitting = _resume(args, read_content(args.resume), file.start if file else None)
        for note in sitting.notes:
            complain(printable(note.text(args.lang)))
        return sitting
    if not args.game:
        raise UsageError("Name a game, or give a saved one with --resume FILE.")
    game = options.load_game(args)
    if file:
        starts.take_table(args, game, file)
    seats, saves = _seats(args, game), Saves(wanted=args.save)
    start = file.start if file else starts.chosen_hand(args, game, seats)
    return Sitting(Match(game, seats, options.seed(args), args.engine, start, args.hints), saves)


def leave(command: str, match: Match, saves: Saves, lang: str, words: Sequence[str] = ()) -> None:
    words = [*words, *(["--hints", match.hints] if match.hints else [])]
    with undisturbed():
        farewell = say("saved", lang, resume_command(command, saves.close(match), lang, words))
        if saves.trouble:
            complain(saves.trouble.text(lang))
    try:
        print("\n" + farewell, flush=True)
    except OSError:
        complain(farewell)
        raise


def _seats(args: argparse.Namespace, game: Game) -> list[str]:
    if args.bots is None:
        players = game.players.start if args.players is None else loaded_of(game).check_players(args.players)
        return [HUMAN, *[_OPPONENT] * (players - 1)]
    for name in map(str.strip, args.bots.split(",")):
        if name != HUMAN and nearest(name, [HUMAN]) and ":" not in name:
            raise UsageError(printable(f"There is no bot {name!r:.100}. Did you mean '{HUMAN}'?"))
    return options.seats(args, game)


def _resume(args: argparse.Namespace, content: bytes, start: Start | None) -> Sitting:
    saved = checked_data(content, str(args.resume))
    seed, players, bots = int(saved["seed"]), int(saved["players"]), saved.get("bots", [])
    if args.seed not in (None, seed) or args.players not in (None, players):
        raise UsageError("A saved game keeps its seed and its number of players. Leave out --seed and --players.")
    game, args.players = _named_rules(args, saved) if args.game else _own_rules(args, saved), players
    if args.bots is None and len(bots) == players and HUMAN in bots:
        # A file may come from a stranger, so it cannot name a bot that is Python code, or another file.
        seats = [without_file(name) if name == HUMAN or is_built_in(name) else _OPPONENT for name in bots]
        if any(name != seat and is_learner(name) for name, seat in zip(bots, seats, strict=True)):
            complain("The learner plays without the file that the save names. Name it again with --bots.")
        if not all(name == HUMAN or is_built_in(name) for name in bots):
            complain(f"{_OPPONENT} stands in for a bot of your own. Name it again with --bots.")
    else:
        seats = _seats(args, game)
    match = Match(game, seats, seed, args.engine, start or start_in(saved), args.hints)
    cut = match.replay(saved["moves"], _deciders(saved) if args.game else ())
    notes = [
        Note("earlier edition") if loaded_of(game).is_earlier else None,
        None if match.has_rules_of(saved) else Note("other rules"),
        cut,
    ]
    # A file whose moves could not all be made is left as it is, and so is a record of bots alone.
    resumed = None if cut or HUMAN not in bots else Resumed(SaveFile(args.resume, content), saved)
    return Sitting(match, Saves(resumed, args.save), tuple(filter(None, notes)))


def _deciders(saved: dict[str, Any]) -> list[int]:
    """Who made each move under the save's own rules; nothing if those cannot tell, or no longer load."""
    with suppress(Error):
        record = load_record(saved, "")
        original = Match(Game(record.loaded), [HUMAN] * record.players, record.seed, start=record.start)
        if not original.replay(record.moves):
            return original.deciders
    return []


def _own_rules(args: argparse.Namespace, saved: dict[str, Any]) -> Game:
    if args.expansions or args.settings:
        raise UsageError("A saved game has its own rules. To change them with --with or --set, name the game too.")
    return Game(load_record(saved, str(args.resume)).loaded)


def _named_rules(args: argparse.Namespace, saved: dict[str, Any]) -> Game:
    """The named files as they are now, with those of the save's options that they still have."""
    game, expansions = options.load_game(args), saved.get("expansions", [])
    if game.id != saved["game"] or not set(expansions) <= set(game.expansions):
        played = " + ".join([saved["game"], *expansions])
        raise UsageError(printable(f"{args.resume} is a game of {played:.300}. To go on with it, give just --resume."))
    changed = {name: it for name, it in saved["options"].items() if game.options.get(name, it) != it}
    given = options.settings(args)
    args.settings += [
        f"{name}={str(it).lower() if isinstance(it, bool) else it}" for name, it in changed.items() if name not in given
    ]
    return options.load_game(args) if changed else game
