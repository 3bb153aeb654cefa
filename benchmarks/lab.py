"""How much quicker `zasady simulate` is with two jobs than with one.

Run on a quiet machine with two free cores: python benchmarks/lab.py [GAMES]
The times are of the whole command, start-up included.
"""

import statistics
import subprocess
import sys
import time

GAMES = 1000
REPEATS = 3
COMMAND = [sys.executable, "-c", "from zasady.cli import main; raise SystemExit(main())"]


def timed(games: int, jobs: int) -> tuple[float, str]:
    study = ["simulate", "lesne", "-n", str(games), "--bots", "greedy", "--seed", "1", "--json", "--jobs", str(jobs)]
    started = time.perf_counter()
    output = subprocess.run([*COMMAND, *study], check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - started, output


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else GAMES
    # Alternating, so that a slow spell of the machine falls on both.
    runs = [(timed(games, 1), timed(games, 2)) for _ in range(REPEATS)]
    if len({output for pair in runs for _, output in pair}) != 1:
        sys.exit("The results differ between runs.")
    one, two = (statistics.median(seconds for seconds, _ in column) for column in zip(*runs, strict=True))
    print(f"{games} two-player games of lesne between greedy bots, median of {REPEATS} runs")
    print(f"1 job:  {one:6.1f} s\n2 jobs: {two:6.1f} s\nspeed-up: {one / two:.2f}")


if __name__ == "__main__":
    main()
