"""`zasady serve --share`: where to listen, and the links to print."""

from __future__ import annotations

import argparse
import socket

from attrs import frozen

from zasady import UsageError
from zasady.cli.output import complain
from zasady.play.scene.match import Match
from zasady.play.web.sharing import addresses, codes
from zasady.play.web.sharing.links import Links, stored_beside
from zasady.play.web.sharing.visitors import HOST
from zasady.text.wording import say


@frozen
class Share:
    listener: socket.socket
    links: Links
    host_url: str
    announcement: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--share",
        metavar="ADDRESS",
        nargs="?",
        const="",
        help="print a private link for each human seat; ADDRESS is where to listen (default: every network)",
    )
    parser.add_argument("--tunnel", metavar="URL", help="share through a tunnel: the links begin with its address")


def is_wanted(args: argparse.Namespace) -> bool:
    """A mistake in the flags is refused here, before a game is loaded."""
    args.share = args.share and addresses.checked_address(args.share)
    args.tunnel = None if args.tunnel is None else addresses.checked_tunnel(args.tunnel)
    return args.share is not None or args.tunnel is not None


def flags(args: argparse.Namespace) -> list[str]:
    share = [] if args.share is None else ["--share", args.share] if args.share else ["--share"]
    return share + (["--tunnel", args.tunnel] if args.tunnel else [])


def open_table(args: argparse.Namespace, match: Match) -> Share:
    from zasady.play.web.server import ADDRESS, USUAL_PORT, listen

    address = args.share or (ADDRESS if args.tunnel else addresses.EVERYWHERE)
    best, *others = addresses.reachable_at(address)
    stored = stored_beside(args.resume, match.seed) if args.resume else None
    usual = stored.port if stored else USUAL_PORT
    # A tunnel leads to one port, so no other will do.
    listener = listen(usual if args.tunnel and args.port is None else args.port, address, usual)
    port, lang = listener.getsockname()[1], args.lang
    links = Links(args.tunnel or addresses.base_url(best, port), port, stored.key if stored else None)
    # The host's own link stays off the network where it can.
    own = addresses.base_url(ADDRESS if address == addresses.EVERYWHERE else address, port)
    host_url = f"{own}/{links.token(HOST)}/"
    try:
        lines = [f"{name}: {url}\n{codes.as_text(url)}\n" for name, url in links.invitations(match.humans, lang)]
    except UsageError:
        listener.close()
        raise
    if args.resume and not stored:
        complain(say("new links", lang))
    elif stored and stored.port != port and not args.tunnel:
        complain(say("other port", lang, stored.port, port))
    if others and not args.tunnel:
        lines.append(say("other addresses", lang, ", ".join(others)))
    if not (args.tunnel or "").lower().startswith("https:"):
        lines.append(say("plain http", lang))
    return Share(listener, links, host_url, "\n".join([*lines, say("host link", lang, host_url)]))
