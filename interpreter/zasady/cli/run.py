"""`zasady run`"""

from __future__ import annotations

import argparse
from pathlib import Path

from attrs import evolve

from zasady import Error, Move, PlayError
from zasady.bots import bots_knowing, play_out
from zasady.bots.learning.novice import files_of, learned_for
from zasady.cli import options, transcript
from zasady.engine.queries.endless import GLIMPSE
from zasady.game import loaded_of
from zasady.loading.records import Record
from zasady.stopping import stoppable, undisturbed


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    options.add_seats(parser)
    parser.add_argument("--record", metavar="FILE", type=Path, help="write a record for 'zasady replay'")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    with stoppable():
        return _play(args)


def _play(args: argparse.Namespace) -> int:
    game = options.load_game(args)
    names = options.seats(args, game)
    if args.record:
        options.check_output(args.record, [game])
    seed = options.seed(args)
    state = game.new(len(names), seed)
    learned = learned_for(names, [loaded_of(game)], len(names), lang=args.lang)
    bots = bots_knowing(names, seed, args.engine, learned)
    options.tell_of_engine(args, names)
    moves: list[Move] = []

    def recorded() -> Record:
        return evolve(Record.of(loaded_of(game), len(names), seed, moves, names), learned=files_of(learned))

    try:
        play_out(state, bots, moves)
    except Error as error:
        if isinstance(error, PlayError) and error.findings[0].code == "never-ends":
            # Its whole log would bury the message.
            state = game.new(len(names), seed)
            for move in moves[:GLIMPSE]:
                state.apply(move)
        if not args.json:
            transcript.tell_so_far(args.lang, recorded(), state)
        raise
    finally:
        # A game that failed or was interrupted is worth keeping too.
        with undisturbed():
            record = recorded()
            if args.record:
                record.write(args.record)
    transcript.tell(args, record, state)
    return 0
