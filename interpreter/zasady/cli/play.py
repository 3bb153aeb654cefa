"""`zasady play`"""

from __future__ import annotations

import argparse
import io
import sys
from contextlib import suppress

from zasady import Error, UsageError
from zasady.cli import seating
from zasady.cli.output import show_error
from zasady.play.terminal.dialogue import Dialogue
from zasady.stopping import stoppable

configure = seating.configure


def run(args: argparse.Namespace) -> int:
    sitting = seating.sit_down(args)
    match, saves = sitting.match, sitting.saves
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with stoppable():
        try:
            if args.save:
                saves.keep(match)
            Dialogue(match, saves, args.lang, sitting.notes).play()
        except EOFError:
            seating.leave("play", match, saves, args.lang)
        except (KeyboardInterrupt, Error, OSError):
            # What stopped the game decides the exit code.
            try:
                with suppress(OSError):
                    seating.leave("play", match, saves, args.lang)
            except UsageError as error:
                show_error(error)
            raise
        else:
            if args.save:
                saves.close(match)
            else:
                saves.let_go()
    return 0
