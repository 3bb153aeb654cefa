"""`zasady serve`"""

from __future__ import annotations

import argparse
import importlib.util
import signal
import webbrowser

from zasady import UsageError
from zasady.bots import is_built_in
from zasady.bots.learning.request import without_file
from zasady.cli import options, seating, sharing
from zasady.cli.output import complain
from zasady.loading.starts import Written
from zasady.play.scene.match import HUMAN, Match
from zasady.stopping import Stopped, diverted
from zasady.text.wording import say

_LAST_PORT = 65_535
_USUAL_PACE = 500


def configure(parser: argparse.ArgumentParser) -> None:
    seating.configure(parser)
    parser.add_argument("--port", metavar="P", type=options.whole_number(0), help="default: 8000, or any that is free")
    parser.add_argument("--open", action="store_true", help="open the page in the browser")
    parser.add_argument(
        "--pace",
        metavar="MS",
        type=options.whole_number(0),
        default=_USUAL_PACE,
        help="the pause before a bot's move (default: 500)",
    )
    sharing.configure(parser)


def run(args: argparse.Namespace) -> int:
    if not all(map(importlib.util.find_spec, ("starlette", "uvicorn"))):
        raise UsageError('Playing in the browser needs an extra. In Zasady\'s folder, run: pip install ".[web]"')
    if (args.port or 0) > _LAST_PORT or args.pace > 60_000:
        raise UsageError(f"--port is at most {_LAST_PORT}, and --pace at most 60000.")
    from zasady.play.web.host import Host, fresh_seed
    from zasady.play.web.server import ADDRESS, listen, make_server
    from zasady.play.web.watcher import Watcher

    is_shared = sharing.is_wanted(args)
    if is_shared and args.seed is None and not args.resume:
        args.seed = fresh_seed(is_shared=True)
    sitting = seating.sit_down(args)
    saves = sitting.saves
    share = sharing.open_table(args, sitting.match) if is_shared else None
    host = Host(sitting.match, args.lang, args.pace / 1000, saves, sitting.notes, share.links if share else None)
    watcher = Watcher(host, args.game, args.expansions, options.settings(args), args.start) if args.game else None

    def is_worth_saving() -> bool:
        match = host.whole_match
        return bool(args.save) or (saves.is_in_use and (match.can_undo or is_shared) and not match.state.over)

    def may_stop() -> bool:
        try:
            if is_worth_saving():
                saves.close(host.whole_match)
        except UsageError as error:
            complain(say("still serving", args.lang, error))
            host.announce()
            return False
        return True

    with share.listener if share else listen(args.port) as listener:
        server = make_server(host, watcher, listener, may_stop)
        url = share.host_url if share else f"http://{ADDRESS}:{listener.getsockname()[1]}/"
        with diverted(server.handle_exit):
            if args.save or share:
                host.keep()
            print(share.announcement if share else f"{url}  (Ctrl-C to stop)", flush=True)
            if args.open:
                webbrowser.open(url)
            server.run([listener])
            if is_worth_saving():
                seating.leave("serve", host.whole_match, saves, args.lang, _again(args, host.whole_match))
                host.keep_links()
            else:
                saves.let_go()
            if share:
                share.links.tidy()
    if server.stopped_by and server.stopped_by != signal.SIGINT:
        raise Stopped(server.stopped_by)
    return 0


def _again(args: argparse.Namespace, match: Match) -> list[str]:
    """What a save does not hold: the files to watch, bots that are Python, and how the table is served."""
    words = [args.game] if args.game else []
    for expansion in args.expansions:
        words += ["--with", expansion]
    if isinstance(match.start, Written) and args.start:
        words += ["--from", str(args.start), *(["--test", match.start.test] if match.start.test else [])]
    if not all(name == HUMAN or (is_built_in(name) and name == without_file(name)) for name in match.seats):
        words += ["--bots", ",".join(match.seats)]
    if args.port:
        words += ["--port", str(args.port)]
    if args.pace != _USUAL_PACE:
        words += ["--pace", str(args.pace)]
    return words + sharing.flags(args)
