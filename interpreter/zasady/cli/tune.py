"""`zasady tune`"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from zasady import UsageError
from zasady.cli import appraising, options, studies
from zasady.errors import one_line, printable
from zasady.files.writing import write_atomically
from zasady.lab.speech import speaking, tell
from zasady.lab.tuning import expansion
from zasady.lab.tuning.account import Account
from zasady.lab.tuning.knobs import Knob, knobs_for
from zasady.lab.tuning.tuner import Tuner
from zasady.stopping import stoppable
from zasady.text import shell


def configure(parser: argparse.ArgumentParser) -> None:
    ids = "the cards to make fair (default: those that expansions add or change)"
    appraising.configure(parser, ids, "the most for measuring and for checking; a trial gets a fifth")
    parser.add_argument("-o", "--output", metavar="FILE.yaml", type=Path, required=True, help="the expansion to write")
    about = "what may change: FIELD, CARD.FIELD or OPTION, perhaps with =LOW..HIGH (default: costs and points)"
    parser.add_argument("--vary", metavar="NAME", action="append", default=[], help=f"{about}; repeatable")


def run(args: argparse.Namespace) -> int:
    if args.output.suffix.lower() not in (".yaml", ".yml"):
        raise UsageError(printable(f"tune writes an expansion, whose name ends in .yaml. {args.output} does not."))
    with speaking(args.lang), stoppable():
        session = appraising.Session("tune", args, [word for it in args.vary for word in ("--vary", it)])
        knobs = _knobs(args, session)
        cards = list(dict.fromkeys([*session.asked, *(knob.card for knob in knobs if knob.card)]))
        tuner = Tuner(session.loaded, session.setting, cards, session.new, knobs)

        @contextmanager
        def stage(title: str, games: int) -> Iterator[None]:
            with suppress(OSError):
                print(one_line(title), file=sys.stderr)
            with session.bar(games):
                yield

        with session.resumable():
            tuner.run(session.workshop, stage)
            account = Account(tuner, session.workshop, f"{session.command} {shell.command('-o', str(args.output))}")
            write_atomically(args.output, account.expansion(expansion.id_for(session.loaded, args.output.stem)))
            lines = [*account.lines(), "", tell("tune use", _use(args, session))]
            return session.put_out(account.after, account.as_data(), lines, [args.output])


def _knobs(args: argparse.Namespace, session: appraising.Session) -> list[Knob]:
    if not session.asked and not any("." in it.partition("=")[0] for it in args.vary):
        raise UsageError("There is no new or changed card to tune. Add an expansion with --with, or name the cards.")
    knobs = knobs_for(session.loaded, session.asked, args.vary)
    if fixed := next((it.path[0] for it in knobs if not it.card and it.path[0] in options.settings(args)), None):
        raise UsageError(f"--set fixes the option {fixed}, and --vary would change it. Leave out one of them.")
    # Limits that the rules refuse should not come to light minutes later.
    for limits in ({it: it.least for it in knobs}, {it: it.most for it in knobs}) if args.vary else ():
        expansion.changed(session.loaded, limits)
    return knobs


def _use(args: argparse.Namespace, session: appraising.Session) -> str:
    """An expansion finds only those that lie in its own folder."""
    folder = args.output.resolve().parent
    paths = [file.source.path for file in session.loaded.files[1:] if not file.bundled]
    apart = [str(path) for path in paths if Path(path).resolve().parent != folder and str(path) != args.game]
    flags = studies.Rules(args.game, [*apart, str(args.output)], args.settings).flags()
    return printable(shell.command("zasady", "play", args.game, *flags))
