"""`zasady new`: starts a game or an expansion."""

from __future__ import annotations

import argparse

from zasady.authoring import starters
from zasady.cli import options
from zasady.errors import UsageError, printable
from zasady.text import shell

_FORMS = "Write 'zasady new expansion GAME NAME' or 'zasady new game NAME'."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        f"%(prog)s expansion GAME NAME {options.CHANGES_USAGE}\n       %(prog)s game NAME {options.LANGUAGE_USAGE}"
    )
    parser.add_argument("what", choices=("expansion", "game"), help="what to start")
    about = "GAME is a bundled id or a path; NAME gives the id, the title and the files' names"
    parser.add_argument("words", metavar="GAME NAME", nargs="+", help=about).required = False
    options.add_changes(parser)
    parser.epilog = "The expansion requires those given by --with, and has the options given by --set."


def run(args: argparse.Namespace) -> int:
    words = args.words or []
    if len(words) < (2 if args.what == "expansion" else 1):
        raise UsageError(f"A name is missing. {_FORMS}")
    if args.what == "expansion":
        made = starters.new_expansion(words[0], " ".join(words[1:]), args.expansions, options.settings(args), args.lang)
    elif args.expansions or args.settings:
        raise UsageError("A new game takes no --with or --set.")
    else:
        made = starters.new_game(" ".join(words), args.lang)
    file, lang = shell.command(made.rules), f" --lang {args.lang}" * (args.lang != "en")
    base = " --base-with ".join(map(shell.command, made.builds_on))
    lines = [
        f"Wrote {made.rules}: the rules. Open it in a text editor.",
        f"Wrote {made.tests}: a test of them.",
        f"{'Wrote' if made.schema_is_new else 'Kept'} {made.schema}: hints for your editor.",
        "",
        "Next:",
        f"  zasady validate {file}",
        f"  zasady show {file}{lang}",
        f"  zasady test {file}",
        f"  zasady play {file}{lang}",
        f"  zasady compare {base} --with {file}" if base else f"  zasady simulate {file}",
    ]
    print(printable("\n".join(lines)))
    return 0
