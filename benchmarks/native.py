"""Zasady beside its first release and beside OpenSpiel: the tables of docs/performance.md, in a few minutes.

    pip install ".[bench]"
    python benchmarks/native.py [--slices 5] [--only WORD] [--keep FOLDER]

The release is installed from this repository's history, and both sides play its rule files. They take turns at the same
slices of work, in processor time, and the figures are medians. Compiling is counted in rows of its own.
"""

from __future__ import annotations

import argparse
import io
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import peers

RELEASE = "2072365"
HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Row:
    title: str
    work: str
    game: str
    arguments: tuple[object, ...] = ()
    times: int = 1
    """How often this version does each slice, so that it is busy for about as long as the release."""


ROWS = [
    Row("simulate, random, 4 players, a game", "simulate", "lesne", ("random", 4, 50), 20),
    Row("simulate, random, 4 players, a game", "simulate", "pingwiny", ("random", 4, 6), 20),
    Row("simulate, greedy, 2 players, a game", "simulate", "lesne", ("greedy", 2, 2), 15),
    Row("simulate, greedy, 2 players, a game", "simulate", "pingwiny", ("greedy", 2, 4), 15),
    Row("an mcts decision", "mcts", "lesne", (3,), 10),
    Row("an mcts decision", "mcts", "pingwiny", (3,), 10),
    Row("legal() and apply()", "moves", "lesne", (60,)),
    Row("legal() and apply()", "moves", "pingwiny", (6,)),
    *[Row(work, work, game) for work in ("loading", "validate") for game in ("lesne", "pingwiny")],
]


def install_release(folder: Path) -> None:
    """Its files go to `tree`, and the package to `site`."""
    if not (folder / "site").exists():
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=HERE.parent)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder / "tree")
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
        subprocess.run([*pip, folder / "site", folder / "tree"], check=True)


@contextmanager
def side(site: Path | None = None, **variables: str):
    """A process of works.py, as a function that asks it."""
    environment = os.environ | variables | ({"PYTHONPATH": str(site)} if site else {})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, HERE / "works.py"], env=environment, text=True, **pipes) as process:

        def ask(*request: object) -> list:
            print(json.dumps(request, default=str), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline() or sys.exit("A side of the benchmark has failed."))

        yield ask


def duration(seconds: float) -> str:
    return (
        f"{seconds * 1e6:.1f} us"
        if seconds < 1e-4
        else f"{seconds * 1e3:.3g} ms"
        if seconds < 1
        else f"{seconds:.2f} s"
    )


def beside_release(folder: Path, rows: list[Row], slices: int) -> Iterator[str]:
    with side(folder / "site") as before, side() as now:
        for row in rows:
            request = row.work, folder / "tree" / "games" / f"{row.game}.yaml", *row.arguments
            # The first slice warms both sides up.
            _, *pairs = [(before(*request, it, 1), now(*request, it, row.times)) for it in range(slices + 1)]
            old, new = (statistics.median(seconds for seconds, _ in column) for column in zip(*pairs, strict=True))
            ratio = statistics.median(one[0] / other[0] for one, other in pairs)
            is_same = all(one[1] == other[1] for one, other in pairs)
            note = "   OTHER RESULTS" if not is_same else "   the same games" * (row.work in ("simulate", "moves"))
            yield f"{row.title:<38}{row.game:<10}{duration(new):>9}   release{duration(old):>9}{ratio:>8.2f}x{note}"


def compiling(folder: Path, slices: int) -> Iterator[str]:
    games = folder / "tree" / "games"
    for bot in ("random", "greedy"):
        request, seconds = ("compiling", games / "lesne.yaml", sorted(games.glob("lesne/*.yaml")), bot), []
        for _ in range(slices):
            # On Linux, this gives wasmtime an empty cache.
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
                for _ in range(2):
                    with side(XDG_CACHE_HOME=cache) as now:
                        seconds.append(now(*request)[0])
        first, later = (duration(statistics.median(seconds[start::2])) for start in range(2))
        yield f"compiling lesne with both expansions, for {bot}: {first} the first time, {later} in later processes"


def lines(folder: Path, slices: int, only: str) -> Iterator[str]:
    yield f"Python {platform.python_version()}, medians of {slices} slices"
    install_release(folder)
    yield from beside_release(folder, [row for row in ROWS if only in f"{row.title} {row.game}"], slices)
    if only in "compiling":
        yield from compiling(folder, slices)
    if only in "playouts":
        yield from map(str, peers.figures(folder / "tree" / "examples", slices=slices))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slices", type=int, default=5)
    parser.add_argument("--only", default="", metavar="WORD", help="such as greedy, mcts, compiling or playouts")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where the release stays for the next run")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for line in lines((args.keep or Path(temporary)).resolve(), args.slices, args.only):
            print(line, flush=True)


if __name__ == "__main__":
    main()
