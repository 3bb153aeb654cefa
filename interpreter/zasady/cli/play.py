"""`zasady play`"""

from __future__ import annotations

import argparse
import io
import sys

from zasady import Error
from zasady.cli import seating
from zasady.play.terminal.dialogue import Dialogue

configure = seating.configure


def run(args: argparse.Namespace) -> int:
    match, saves = seating.sit_down(args)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        Dialogue(match, saves, args.lang).play()
    except EOFError:
        seating.leave("play", match, saves, args.lang)
    except (KeyboardInterrupt, Error):
        seating.leave("play", match, saves, args.lang)
        raise
    else:
        if args.save:
            saves.rescue(match)
    return 0
