"""The flags that several commands share."""

from __future__ import annotations

import argparse
import os
import re
import secrets
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import zasady
from zasady.bots import make_bots
from zasady.bots.engines import ENGINES, may_be_native
from zasady.errors import UsageError, listing, one_line, printable
from zasady.files.writing import check_writable, write_atomically
from zasady.game import loaded_of
from zasady.language.merge import RuleFile
from zasady.text.wording import LANGUAGES

MOST_JOBS = 1024
TUNED = "# zasady tune "
"""How the files of that command begin."""
LANGUAGE_USAGE = f"[--lang {{{','.join(LANGUAGES)}}}]"
CHANGES_USAGE = f"[--with EXPANSION] [--set OPTION=VALUE] {LANGUAGE_USAGE}"


def add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a bundled id, or the path of a game or expansion file")
    add_changes(parser)


def add_changes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--with",
        dest="expansions",
        metavar="EXPANSION",
        action="append",
        default=[],
        help="an id, or the path of a rule file or a sheet of cards; repeatable",
    )
    parser.add_argument(
        "--set", dest="settings", metavar="OPTION=VALUE", action="append", default=[], help="set an option; repeatable"
    )
    add_language(parser)


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="the language of names and logs (default: en)")


def add_seats(parser: argparse.ArgumentParser, bots: str = "greedy") -> None:
    parser.add_argument("--players", metavar="N", type=whole_number(), help="default: one for each bot, or the fewest")
    parser.add_argument("--bots", metavar="A,B", default=bots, help=f"one name fills all seats (default: {bots})")
    parser.add_argument("--seed", metavar="N", type=whole_number(), help="default: drawn at random, and printed")
    add_engine(parser)


def add_engine(parser: argparse.ArgumentParser) -> None:
    about = "what bots play in, with the same results (default: native, unless Python is done sooner)"
    parser.add_argument("--engine", choices=ENGINES, help=about)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="write it to a file, in UTF-8")


def whole_number(least: int | None = None) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number") from None
        if least is not None and number < least:
            raise argparse.ArgumentTypeError(f"it must be at least {least}")
        return number

    return read


def settings(args: argparse.Namespace) -> dict[str, object]:
    found: dict[str, object] = {}
    for text in args.settings:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            raise UsageError(printable(f"--set takes OPTION=VALUE, not {text!r}."))
        if found.setdefault(name, value) != value:
            raise UsageError(printable(f"--set gives the option {name!r} two values."))
    return found


def load_game(args: argparse.Namespace) -> zasady.Game:
    game = zasady.load(args.game, args.expansions, settings(args))
    tell_of_sheets(loaded_of(game).files)
    return game


def tell_of_sheets(files: Iterable[RuleFile]) -> None:
    for file in files:
        if news := file.news:
            added, changed = len(news.added), len(news.changed)
            line = f"{file.name}: {added} card{'s' * (added != 1)} added, {changed} changed"
            notes = f"; passed over as notes: {listing(news.notes)}" if news.notes else ""
            print(one_line(line + notes), file=sys.stderr)


def seats(args: argparse.Namespace, game: zasady.Game) -> list[str]:
    """The name of each seat's bot."""
    names = [name.strip() for name in args.bots.split(",")]
    players = args.players if args.players is not None else len(names) if len(names) > 1 else game.players.start
    loaded_of(game).check_players(players)
    if len(names) not in (1, players):
        raise UsageError(f"--bots names {len(names)} bots for {players} players. Give one name, or one for each seat.")
    # A misspelt bot is refused before anything is printed.
    make_bots([name for name in names if ":" not in name and name != "human"], 0)
    return names if len(names) > 1 else names * players


def tell_of_engine(args: argparse.Namespace, names: Iterable[str]) -> None:
    """One line, if Python plays though nobody asked for that."""
    thinkers = [name for name in names if name not in ("human", "random")]
    if args.engine != "python" and thinkers:
        may_be_native(thinkers)


def seed(args: argparse.Namespace) -> int:
    if args.seed is None:
        args.seed = secrets.randbelow(10**9)
        print(f"seed: {args.seed}", file=sys.stderr)
    chosen: int = args.seed
    return chosen


def put_out(path: Path | None, text: str, games: Iterable[zasady.Game]) -> None:
    """To the file that `-o` names, or else to the standard output."""
    if path is None:
        print(text, end="")
        return
    check_output(path, games, text)
    write_atomically(path, text)
    print(printable(f"Wrote {path}"), file=sys.stderr)


def check_output(path: Path, games: Iterable[zasady.Game], text: str = "") -> None:
    """A slip in the name of a file to write must not cost the author their rules."""
    check_writable(path)
    loaded = {Path(source.path).resolve() for game in games for source in loaded_of(game).sources}
    is_yaml = path.suffix.lower() in (".yaml", ".yml") and path.exists()
    if path.resolve() in loaded or (is_yaml and not _is_earlier_output(path, text)):
        raise UsageError(printable(f"Cannot write {path}: it is a rule file."))


def _is_earlier_output(path: Path, text: str) -> bool:
    """The file and the text are the same game's merged rules, or both from `tune`, to judge by how they begin."""
    heading = re.match(rf"format: .*\ngame: .*\n|{TUNED}", text)
    if heading is None or not path.is_file() or not os.access(path, os.R_OK):
        return False
    return path.read_text(encoding="utf-8", errors="replace").startswith(heading[0])
