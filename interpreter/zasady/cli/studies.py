"""What `simulate` and `compare` share: their flags, and the way from a study to its output."""

from __future__ import annotations

import argparse
import json
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from zasady import Error, Game, UsageError, load
from zasady.cli import options
from zasady.cli.output import show_error
from zasady.errors import printable
from zasady.files.writing import write_atomically
from zasady.lab import running, spreadsheet, terminal
from zasady.lab.cluster import Cluster
from zasady.lab.extras import need
from zasady.lab.processes import Processes
from zasady.lab.results import Results, gather
from zasady.lab.study import Study, Version
from zasady.lab.sweep import Sweep
from zasady.lab.tally import Fault, Tally
from zasady.text.terminal import progress_bar

GAMES = 200
MOST_GAMES = 10**9
MOST_JOBS = 1024


@frozen
class Rules:
    """A game as a command line names it."""

    game: str
    expansions: Sequence[str] = ()
    settings: Sequence[str] = ()

    def load(self) -> Game:
        return load(self.game, self.expansions, options.settings(argparse.Namespace(settings=self.settings)))

    def flags(self, prefix: str = "--") -> list[str]:
        pairs = [*(("with", it) for it in self.expansions), *(("set", it) for it in self.settings)]
        return [word for flag, value in pairs for word in (prefix + flag, value)]


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    count = options.whole_number(1)
    parser.add_argument("-n", "--games", metavar="N", type=count, default=GAMES, help=f"how many (default: {GAMES})")
    options.add_seats(parser)
    parser.add_argument("--fixed-seats", action="store_true", help="do not move the bots round the table")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", metavar="J", type=count, help="processes to play in (default: one for each core)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on a Dask cluster")
    parser.add_argument("--report", metavar="FILE.html", type=Path, help="write a page with charts")
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write a table for a spreadsheet")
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
    study = Study(tuple(versions), tuple(bots), args.games, options.seed(args), rotate=not args.fixed_seats)
    study.check()
    with progress_bar(study.games * len(versions), "games") as advance:

        def watch(tally: Tally) -> None:
            advance(tally.tried * len(versions), f", {tally.faulted:,} failed" if tally.faulted else "")

        outcome = running.run(study, _crew(args, study), watch)

    def replay(fault: Fault) -> str | None:
        named = rules[fault.version]
        table = ["--players", str(len(bots)), "--bots", ",".join(fault.bots), "--seed", str(fault.seed)]
        return shlex.join(["zasady", "run", named.game, *named.flags(), *table]) if named else None

    words = ["zasady", *command, "-n", str(study.games), "--players", str(len(bots)), "--bots", args.bots]
    words += ["--seed", str(study.seed), *["--fixed-seats"] * args.fixed_seats]
    words += ["--lang", args.lang] if args.lang != "en" else []
    results = gather(study, outcome.tally, args.lang, shlex.join(words), replay, sweep)
    is_written = _publish(args, results)
    if isinstance(outcome.stopped_by, Error):
        raise outcome.stopped_by
    return 130 if outcome.stopped_by else 2 if not is_written else 1 if results.failures else 0


def _check(args: argparse.Namespace, versions: Sequence[Version]) -> None:
    if args.games > MOST_GAMES:
        raise UsageError(f"A study has at most {MOST_GAMES:,} games.")
    if (args.jobs or 0) > MOST_JOBS:
        raise UsageError(f"--jobs is at most {MOST_JOBS:,}. This machine has {running.cores()} cores.")
    if args.scheduler is not None and not args.scheduler.strip():
        raise UsageError("--scheduler takes the address that 'dask scheduler' prints, such as tcp://127.0.0.1:8786.")
    for path in filter(None, (args.report, args.csv)):
        options.check_output(path, [version.game for version in versions])
    if args.report and args.csv and args.report.resolve() == args.csv.resolve():
        raise UsageError(printable(f"Cannot write {args.csv}: it is the file for --report."))
    if args.report:
        need("lab", "--report", "matplotlib")
        need("lab", "--report", "jinja2")


def _crew(args: argparse.Namespace, study: Study) -> running.Crew:
    if args.scheduler:
        return Cluster(study, args.scheduler.strip())
    jobs = args.jobs or running.cores()
    return Processes(study, jobs) if jobs > 1 else running.ThisProcess(study)


def _publish(args: argparse.Namespace, results: Results) -> bool:
    """Each output is tried whatever became of the others, as the games may have taken hours. False if one failed."""
    try:
        if args.json:
            print(json.dumps(results.as_data()), flush=True)
        else:
            print("\n".join(terminal.lines(results)), flush=True)
    finally:
        for line in terminal.failure_lines(results):
            print(line, file=sys.stderr)
        # An earlier study's files are worth more than empty ones.
        outputs = [(args.csv, spreadsheet.as_csv), (args.report, _page)] if results.tally.tried else []
        failed = [path for path, render in outputs if path and not _write(path, render(results))]
    return not failed


def _page(results: Results) -> str:
    from zasady.lab.report import as_html

    return as_html(results)


def _write(path: Path, content: str) -> bool:
    try:
        write_atomically(path, content)
    except UsageError as error:
        show_error(error)
        return False
    print(printable(f"Wrote {path}"), file=sys.stderr)
    return True
