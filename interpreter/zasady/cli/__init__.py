"""The `zasady` command. Each subcommand is a module here, with `configure(parser)` and `run(args)`."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from zasady.cli.output import show_error
from zasady.errors import Error, UsageError, listing, nearest, printable
from zasady.files import bundled

COMMANDS = {
    "run": "Play one game between bots, with a readable log.",
    "replay": "Play a record again.",
    "play": "Play in the terminal.",
    "serve": "Play in the browser.",
    "validate": "Check games, expansions and rule tests.",
    "test": "Run rule tests.",
    "score": "Score a table, card by card.",
    "show": "Print the merged rules, or one card.",
    "new": "Start a game or an expansion.",
    "simulate": "Play many games and report on balance.",
    "compare": "Compare the game with and without a change.",
    "print": "Make cards to print and cut.",
    "schema": "Print a JSON Schema for your editor.",
    "lsp": "Run the language server on standard input and output.",
}


def _examples(command: str) -> str:
    import yaml

    lines = yaml.safe_load((bundled.EXAMPLES / "help" / "commands.yaml").read_text(encoding="utf-8"))[command]
    return "examples:\n" + "".join(f"  {line}\n" for line in lines)


class _Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        return f"{super().format_help()}\n{_examples(self.prog.split()[1])}"

    def error(self, message: str) -> NoReturn:
        raise UsageError(printable(f"{message} (see: {self.prog} --help)"))


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8 whatever the locale, since that is how we read files.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except Error as error:
        show_error(error)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does; keep Python from complaining again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["--version"]:
        from importlib.metadata import version

        print(f"zasady {version('zasady')}")
        return 0
    if not words or words[0] in ("-h", "--help"):
        print(_overview(), file=sys.stdout if words else sys.stderr)
        return 0 if words else 2
    name = words[0]
    if name not in COMMANDS:
        guess = nearest(name, COMMANDS)
        advice = f" Did you mean '{guess}'?" if guess else ""
        raise UsageError(printable(f"There is no command {name!r}.{advice} The commands are: {listing(COMMANDS, 20)}."))
    # Only the wanted command is imported, which keeps the start quick.
    command = import_module(f"zasady.cli.{name}")
    parser = _Parser(
        prog=f"zasady {name}",
        description=COMMANDS[name],
        allow_abbrev=False,
    )
    command.configure(parser)
    status: int = command.run(parser.parse_args(words[1:]))
    return status


def _overview() -> str:
    rows = "".join(f"  {name:<10}{about}\n" for name, about in COMMANDS.items())
    return (
        "usage: zasady COMMAND ...\n\nRuns tabletop games that are written as data.\n\n"
        f"commands:\n{rows}\noptions:\n  --help    Show this text.\n  --version Show the version.\n\n"
        f"{_examples('zasady')}\nFor more about a command: zasady COMMAND --help"
    )
