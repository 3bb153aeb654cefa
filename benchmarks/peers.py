"""Whole random games with `game.playouts`, beside OpenSpiel's C++ games in its own C++ loop.

    pip install ".[bench]"
    python benchmarks/peers.py [--slices 5] [--seconds 0.4] [--only NAME] [--rules FOLDER]

The two take turns in slices of processor time, and the figures are medians. Compiling is not counted.
"""

from __future__ import annotations

import argparse
import itertools
import statistics
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from time import process_time

import pyspiel

import zasady

HERE = Path(__file__).parent
EXAMPLES = HERE.parent / "examples"

Work = Callable[[int], None]
"""Plays so many games."""


@dataclass(frozen=True)
class Pair:
    name: str
    peer: str
    is_example: bool = False


PAIRS = [
    Pair("connect_four", "connect_four", is_example=True),
    Pair("hearts", "hearts(pass_cards=false)", is_example=True),
    Pair("reversi", "othello"),
    *[Pair(name, name) for name in ("breakthrough", "clobber", "gomoku", "amazons", "mancala")],
    # The nearest that OpenSpiel has: its runners also have a home stretch.
    Pair("race", "maedn"),
]


@dataclass(frozen=True)
class Figure:
    pair: Pair
    ours: float
    theirs: float
    """Both in games a second."""

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs

    def __str__(self) -> str:
        return f"{self.pair.name:<14}{self.ours:>9,.0f} games/s   OpenSpiel{self.theirs:>9,.0f}{self.ratio:>7.2f}x"


def ours(path: Path) -> Work:
    game, seeds = zasady.load(path), itertools.count()

    def work(games: int) -> None:
        game.playouts(games, seed=next(seeds))

    return work


def open_spiel(name: str) -> Work:
    game, seeds = pyspiel.load_game(name), itertools.count()
    bots = [pyspiel.make_uniform_random_bot(seat, seat + 1) for seat in range(game.num_players())]
    new, play = game.new_initial_state, pyspiel.evaluate_bots

    def work(games: int) -> None:
        for seed in itertools.islice(seeds, games):
            play(new(), bots, seed)

    return work


def _rate(work: Work, games: int) -> float:
    start = process_time()
    work(games)
    return games / (process_time() - start)


def _games_in(work: Work, seconds: float) -> int:
    work(1)
    games = 16
    while (rate := _rate(work, games)) * seconds / 8 > games:
        games *= 4
    return max(1, int(rate * seconds))


def measure(pair: Pair, examples: Path = EXAMPLES, slices: int = 5, seconds: float = 0.4) -> Figure:
    """`examples` is the folder with connect four and hearts, such as that of an earlier release."""
    works = ours((examples if pair.is_example else HERE / "games") / f"{pair.name}.yaml"), open_spiel(pair.peer)
    sizes = [_games_in(work, seconds) for work in works]
    rates = [list(map(_rate, works, sizes)) for _ in range(slices)]
    return Figure(pair, *[statistics.median(column) for column in zip(*rates, strict=True)])


def figures(
    examples: Path = EXAMPLES, only: Iterable[str] | None = None, slices: int = 5, seconds: float = 0.4
) -> Iterator[Figure]:
    return (measure(pair, examples, slices, seconds) for pair in PAIRS if only is None or pair.name in only)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slices", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.4)
    parser.add_argument("--only", action="append", choices=[pair.name for pair in PAIRS])
    parser.add_argument("--rules", type=Path, default=EXAMPLES, help="the folder with connect four and hearts")
    args = parser.parse_args()
    for figure in figures(args.rules, args.only, args.slices, args.seconds):
        print(figure, flush=True)


if __name__ == "__main__":
    main()
