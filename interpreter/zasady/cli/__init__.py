"""The `zasady` command. Each subcommand is a module here, with `configure(parser)` and `run(args)`."""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from zasady.cli.output import complain, drop_unwritable, is_closed_pipe, show_error, show_system_error
from zasady.errors import Error, UsageError, listing, nearest, printable
from zasady.files import bundled
from zasady.stopping import exit_code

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
    "train": "Let the bot 'learner' practise a game.",
    "worth": "Measure what each card is worth.",
    "tune": "Find the smallest change that makes new cards fair.",
    "sheet": "Write the cards as a spreadsheet.",
    "print": "Make cards to print and cut.",
    "schema": "Print a JSON Schema for your editor.",
    "lsp": "Run the language server on standard input and output.",
}
_WITH_IDS = ("worth", "tune")


def _examples(command: str) -> str:
    import yaml

    lines = yaml.safe_load((bundled.EXAMPLES / "help" / "commands.yaml").read_text(encoding="utf-8"))[command]
    return "examples:\n" + "".join(f"  {line}\n" for line in lines)


class _Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        return f"{super().format_help()}\n{_examples(self.prog.split()[1])}"

    def print_help(self, file: object = None) -> None:
        # The inherited one passes over a failed write in silence.
        sys.stdout.write(self.format_help())
        sys.stdout.flush()

    def error(self, message: str) -> NoReturn:
        raise UsageError(printable(f"{message} (see: {self.prog} --help)"))


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv`, it takes the process's own, and expects the process to end next."""
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            if argv is None:
                # From here on, Ctrl-C would be a traceback from Python's own tidying up.
                signal.signal(signal.SIGINT, _leave_at_once)
            drop_unwritable()
    except KeyboardInterrupt as stop:
        if isinstance(stop.__context__, KeyboardInterrupt):
            complain("Stopped again, before everything was finished.")
        return exit_code(stop)


def _leave_at_once(number: int, _: object) -> None:
    os._exit(128 + number)


def _run(words: list[str]) -> int:
    is_closed = sys.stdout is None
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            # The files that the command writes are still worth having.
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8 whatever the locale, since that is how we read files.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        status = _dispatch(words)
        sys.stdout.flush()
    except Error as error:
        with suppress(OSError):
            show_error(error)
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        if is_closed_pipe(error):
            return 141  # The reader has had enough, as `head` does.
        show_system_error(error)
        return 1
    if is_closed:
        complain("Cannot write the output: it is closed.")
    return status or int(is_closed)


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["--version"]:
        from importlib.metadata import version

        # Not `print`: once that command is imported, the name here is its module.
        sys.stdout.write(f"zasady {version('zasady')}\n")
        return 0
    if not words or words[0] in ("-h", "--help"):
        (sys.stdout if words else sys.stderr).write(f"{_overview()}\n")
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
    # Otherwise a list that may be empty counts as given once the first flag is met.
    parse = parser.parse_intermixed_args if name in _WITH_IDS else parser.parse_args
    status: int = command.run(parse(words[1:]))
    return status


def _overview() -> str:
    rows = "".join(f"  {name:<10}{about}\n" for name, about in COMMANDS.items())
    return (
        "usage: zasady COMMAND ...\n\nRuns tabletop games that are written as data.\n\n"
        f"commands:\n{rows}\noptions:\n  --help    Show this text.\n  --version Show the version.\n\n"
        f"{_examples('zasady')}\nFor more about a command: zasady COMMAND --help"
    )
