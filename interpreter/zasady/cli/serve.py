"""`zasady serve`"""

from __future__ import annotations

import argparse
import importlib.util
import webbrowser

from zasady import UsageError
from zasady.cli import options, seating

_LAST_PORT = 65_535


def configure(parser: argparse.ArgumentParser) -> None:
    seating.configure(parser)
    parser.add_argument("--port", metavar="P", type=options.whole_number(0), help="default: 8000, or any that is free")
    parser.add_argument("--open", action="store_true", help="open the page in the browser")
    parser.add_argument(
        "--pace",
        metavar="MS",
        type=options.whole_number(0),
        default=500,
        help="the pause before a bot's move (default: 500)",
    )


def run(args: argparse.Namespace) -> int:
    if not all(map(importlib.util.find_spec, ("starlette", "uvicorn"))):
        raise UsageError('Playing in the browser needs an extra. In Zasady\'s folder, run: pip install ".[web]"')
    if (args.port or 0) > _LAST_PORT or args.pace > 60_000:
        raise UsageError(f"--port is at most {_LAST_PORT}, and --pace at most 60000.")
    from zasady.play.web.host import Host
    from zasady.play.web.server import ADDRESS, listen, make_server
    from zasady.play.web.watcher import Watcher

    match, saves = seating.sit_down(args)
    host, moves_at_start = Host(match, args.lang, args.pace / 1000), list(match.moves)
    watcher = Watcher(host, args.game, args.expansions, options.settings(args)) if args.game else None
    with listen(args.port) as listener:
        url = f"http://{ADDRESS}:{listener.getsockname()[1]}/"
        print(f"{url}  (Ctrl-C to stop)", flush=True)
        if args.open:
            webbrowser.open(url)
        try:
            make_server(host, watcher, listener).run([listener])
        except KeyboardInterrupt:
            if host.match.seed != match.seed:
                saves.let_go()
            match = host.match
            if args.save or (match.can_undo and not match.state.over and match.moves != moves_at_start):
                seating.leave("serve", match, saves, args.lang)
    return 0
