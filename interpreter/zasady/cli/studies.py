"""What the lab's commands share: their flags, and the way from a study to its output."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from attrs import evolve, frozen

from zasady import Error, Game, UsageError
from zasady.bots.learning.novice import files_of
from zasady.bots.learning.request import with_file
from zasady.cli import options
from zasady.cli.output import show_error
from zasady.errors import printable
from zasady.files.extras import need
from zasady.files.writing import write_atomically
from zasady.lab import running, spreadsheet, terminal
from zasady.lab.cluster import Cluster
from zasady.lab.processes import Processes
from zasady.lab.results import Results, gather
from zasady.lab.speech import tell
from zasady.lab.study import Study, Version
from zasady.lab.sweep import Sweep
from zasady.lab.tally import Fault, Tally
from zasady.lab.threads import Threads
from zasady.stopping import Stops
from zasady.text import shell
from zasady.text.terminal import progress_bar

GAMES = 200
MOST_GAMES = 10**9
MOST_ROWS = 1_000_000


@frozen
class Rules:
    """A game as a command line names it."""

    game: str
    expansions: Sequence[str] = ()
    settings: Sequence[str] = ()

    def load(self) -> Game:
        return options.load_game(argparse.Namespace(game=self.game, expansions=self.expansions, settings=self.settings))

    def flags(self, prefix: str = "--") -> list[str]:
        pairs = [*(("with", it) for it in self.expansions), *(("set", it) for it in self.settings)]
        return [word for flag, value in pairs for word in (prefix + flag, value)]


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    count = options.whole_number(1)
    parser.add_argument("-n", "--games", metavar="N", type=count, default=GAMES, help=f"how many (default: {GAMES})")
    options.add_seats(parser)
    parser.add_argument("--fixed-seats", action="store_true", help="do not move the bots round the table")
    add_workers(parser)
    add_files(parser)
    parser.add_argument("--games-csv", metavar="FILE", type=Path, help="write a table with a row for each game")


def add_workers(parser: argparse.ArgumentParser) -> None:
    where, count = parser.add_mutually_exclusive_group(), options.whole_number(1)
    where.add_argument("--jobs", metavar="J", type=count, help="games to play at once (default: one for each core)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on a Dask cluster")


def add_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--report", metavar="FILE.html", type=Path, help="write a page with charts")
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write a table for a spreadsheet")
    about = "write --csv with semicolons and decimal commas, as Polish Excel reads it"
    parser.add_argument("--decimal-comma", action="store_true", help=about)
    options.add_json(parser)


def conduct(
    args: argparse.Namespace,
    command: Sequence[str],
    versions: Sequence[Version],
    rules: Sequence[Rules | None],
    sweep: tuple[Sweep, list[int]] | None = None,
) -> int:
    """`command` names the study up to its table; `rules` names each version, if flags can."""
    bots = options.seats(args, versions[0].game)
    _check(args, versions)
    study = Study(tuple(versions), tuple(bots), args.games, options.seed(args), not args.fixed_seats, args.engine)
    study.check()
    study = evolve(study.settled(args.jobs, args.lang), lists_games=bool(args.games_csv))
    files = files_of(study.learned)

    def replay(fault: Fault) -> str | None:
        named = rules[fault.version]
        seats = [with_file(name, files[name]) if name in files else name for name in fault.bots]
        table = ["--players", str(len(bots)), "--bots", ",".join(seats), "--seed", str(fault.seed)]
        return shell.command("zasady", "run", named.game, *named.flags(), *table) if named else None

    words = ["zasady", *command, "-n", str(study.games), "--players", str(len(bots)), "--bots", args.bots]
    words += ["--seed", str(study.seed), *["--fixed-seats"] * args.fixed_seats]
    words += ["--lang", args.lang] if args.lang != "en" else []
    named = next(filter(None, reversed(rules)))
    worth = shell.command(
        "zasady", "worth", named.game, *([sweep[0].card] if sweep and sweep[0].card else []), *named.flags()
    )
    workers = crew(args, study)
    with progress_bar(study.games * len(versions), tell("games")) as advance, Stops() as stops:

        def watch(tally: Tally) -> None:
            with suppress(OSError):
                advance(tally.tried * len(versions), f", {tally.faulted:,} failed" if tally.faulted else "")

        outcome = running.run(study, workers, watch, stops)
        results = gather(study, outcome.tally, args.lang, shell.command(*words), replay, sweep, worth)
        # The files come first, since a terminal that was closed fails all printing.
        written = _write_files(args, results)
    _print(args, results, written)
    if isinstance(outcome.stopped_by, Error):
        raise outcome.stopped_by
    if outcome.stopped_by:
        return stops.exit_code
    return 2 if any(written.values()) else 1 if results.failures else 0


def _check(args: argparse.Namespace, versions: Sequence[Version]) -> None:
    if args.games > MOST_GAMES:
        raise UsageError(f"A study has at most {MOST_GAMES:,} games.")
    if args.games_csv and args.games * len(versions) > MOST_ROWS:
        raise UsageError(f"--games-csv lists at most {MOST_ROWS:,} games, which is about all that a spreadsheet opens.")
    files = {"--report": args.report, "--csv": args.csv, "--games-csv": args.games_csv}
    check_flags(args, [version.game for version in versions], files)


def check_flags(args: argparse.Namespace, games: Sequence[Game], files: Mapping[str, Path | None]) -> None:
    """Those of `add_workers` and `add_files`. `files` has all that will be written, by flag."""
    if (args.jobs or 0) > options.MOST_JOBS:
        raise UsageError(f"--jobs is at most {options.MOST_JOBS:,}. This machine has {running.cores()} cores.")
    if args.scheduler is not None and not args.scheduler.strip():
        raise UsageError("--scheduler takes the address that 'dask scheduler' prints, such as tcp://127.0.0.1:8786.")
    if args.decimal_comma and not (args.csv or files.get("--games-csv")):
        raise UsageError("--decimal-comma says how the table is written. Name its file with --csv FILE.")
    taken: dict[Path, str] = {}
    for flag, path in files.items():
        if path:
            options.check_output(path, games, options.TUNED if flag == "-o" else "")
            if (other := taken.setdefault(path.resolve(), flag)) != flag:
                raise UsageError(printable(f"Cannot write {path}: it is the file for {other}."))
    if args.report:
        need("lab", "--report", "matplotlib")
        need("lab", "--report", "jinja2")


def crew(args: argparse.Namespace, study: running.Work) -> running.Crew:
    if args.scheduler:
        return Cluster(study, args.scheduler.strip())
    jobs = args.jobs or running.cores()
    if jobs == 1:
        return running.ThisProcess(study)
    return Threads(study, jobs) if study.engine == "native" else Processes(study, jobs)


def _write_files(args: argparse.Namespace, results: Results) -> dict[Path, UsageError | None]:
    """Each is tried whatever became of the other, as the games may have taken hours. Gives what went wrong."""
    written: dict[Path, UsageError | None] = {}
    table = partial(spreadsheet.as_csv, decimal_comma=args.decimal_comma)
    games = partial(spreadsheet.games_as_csv, decimal_comma=args.decimal_comma)
    outputs: list[tuple[Path | None, Callable[[Results], str]]]
    outputs = [(args.csv, table), (args.games_csv, games), (args.report, _page)]
    for path, render in outputs:
        # An earlier study's files are worth more than empty ones.
        if path and results.tally.tried:
            try:
                write_atomically(path, render(results))
                written[path] = None
            except UsageError as error:
                written[path] = error
    return written


def _page(results: Results) -> str:
    from zasady.lab.report import as_html

    return as_html(results)


def _print(args: argparse.Namespace, results: Results, written: dict[Path, UsageError | None]) -> None:
    try:
        print(json.dumps(results.as_data()) if args.json else "\n".join(terminal.lines(results)), flush=True)
    finally:
        for line in terminal.failure_lines(results):
            print(line, file=sys.stderr)
        for path, error in written.items():
            if error:
                show_error(error)
            else:
                print(printable(tell("wrote", path)), file=sys.stderr)
