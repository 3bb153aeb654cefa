"""How load time, the cost of a decision and memory grow, and how long a cold start takes.

    python benchmarks/scale.py [--games 100000]

The larger game is Leśne rozdanie with nine more of every species, each with its own code and no copies in the deck, so
that the same games are played.
"""

from __future__ import annotations

import argparse
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time

import zasady
from zasady.files import bundled

SLICES = 7


def tenfold(text: str) -> str:
    before, species, after = re.split(r"(?ms)^species:\n(.*?)(?=^\w)", text)
    uncopied = re.sub(r"(?m)^    copies: .*\n", "", species)
    extra = [re.sub(r"(?m)^  (\w+):", rf"  \1_{number}:", uncopied) for number in range(2, 11)]
    return f"{before}species:\n{species}{''.join(extra)}{after}"


def load_time(path: Path) -> float:
    start = process_time()
    zasady.load(path).new(4, 0)
    return process_time() - start


def play(game: zasady.Game, seeds: range) -> int:
    luck, decisions = random.Random(1).random, 0
    for seed in seeds:
        state = game.new(game.players[-1], seed)
        while not state.over:
            moves = state.legal()
            state.apply(moves[int(luck() * len(moves))])
            decisions += 1
    return decisions


def decision_time(game: zasady.Game) -> float:
    start = process_time()
    decisions = play(game, range(60))
    return (process_time() - start) / decisions


def medians(measure, subjects) -> list[float]:
    slices = [[measure(subject) for subject in subjects] for _ in range(SLICES)]
    return [statistics.median(column) for column in zip(*slices, strict=True)]


def peak_megabytes(who: int) -> float:
    return resource.getrusage(who).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def cold_start() -> float:
    command = [Path(sys.executable).with_name("zasady"), "run", "lesne", "--bots", "random", "--seed", "1"]
    start = perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games
    seconds = statistics.median(cold_start() for _ in range(SLICES))
    print(f"cold start: {seconds:.2f} s, {peak_megabytes(resource.RUSAGE_CHILDREN):.0f} MB")
    game = zasady.load("lesne")
    for first, last in ((0, games // 100), (games // 100, games // 10), (games // 10, games)):
        play(game, range(first, last))
        print(f"peak memory after {last:,} games: {peak_megabytes(resource.RUSAGE_SELF):.1f} MB")
    with tempfile.TemporaryDirectory() as folder:
        paths = [bundled.game_path("lesne"), Path(folder) / "tenfold.yaml"]
        paths[1].write_text(tenfold(paths[0].read_text(encoding="utf-8")), encoding="utf-8")
        small, large = medians(load_time, paths)
        print(f"load and compile: {small:.2f} s, with ten times the cards {large:.2f} s ({large / small:.1f}x)")
        small, large = medians(decision_time, [zasady.load(path) for path in paths])
        print(f"a decision: {small * 1e6:.1f} µs, with ten times the cards {large * 1e6:.1f} µs ({large / small:.2f}x)")


if __name__ == "__main__":
    main()
