"""`zasady replay`"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from zasady import IllegalMoveError, PlayError
from zasady.cli import options, transcript
from zasady.loading.records import read_record
from zasady.positions.starts import first_state


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", type=Path, help="a file that 'zasady run --record' wrote")
    options.add_language(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    record = read_record(args.record)
    states = record.states(first_state(record.loaded, record.players, record.seed, record.start))
    state = next(states)
    try:
        for _ in states:
            pass
    except PlayError:
        if not args.json:
            transcript.tell_so_far(args.lang, record, state)
        raise
    finally:
        # The error of a move that is no longer legal says itself that the rules have changed.
        if record.notice and not isinstance(sys.exception(), IllegalMoveError):
            print(f"zasady: {record.notice}", file=sys.stderr)
    transcript.tell(args, record, state)
    return 0
