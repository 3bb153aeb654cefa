"""The learner against the other bots: the table of docs/learner.md, in about a quarter of an hour.

    python benchmarks/learner.py [--only WORD] [--games N] [--keep FOLDER]

Each game is learned from nothing: the two bundled ones with the budget of a first use, and the small ones with a
quarter of that. Seats are rotated on paired seeds. The bundled games are played by the first release's rule files, with
their `evaluate`, and that release is installed to time its bots. Times are processor time, in a bot's own company.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from native import install_release

import zasady
from bots import wilson
from zasady.bots.learning.training import train
from zasady.game import loaded_of

ROOT = Path(__file__).resolve().parents[1]
TIMING = """
import sys, time, zasady
from zasady.bots import make_bots, play_out
game = zasady.load(sys.argv[1])
play_out(game.new(2, 0), make_bots(["random"] * 2, 0), [])
moves, start = [], time.process_time()
for seed in range(int(sys.argv[3])):
    play_out(game.new(2, seed), make_bots([sys.argv[2]] * 2, seed), moves)
print(1000 * (time.process_time() - start) / len(moves))
"""


@dataclass(frozen=True)
class Match:
    game: str
    rival: str
    games: int = 400
    learner: str = "learner"


MATCHES = [
    Match("lesne", "greedy"),
    Match("lesne", "mcts", 100, "learner:32"),
    Match("pingwiny", "greedy"),
    Match("pingwiny", "mcts", 100, "learner:32"),
    *[Match(game, rival) for game in ("hearts", "picnic", "market", "lanterns") for rival in ("random", "greedy")],
]
RELEASED = ("lesne", "pingwiny")


def rules(name: str, folder: Path) -> zasady.Game:
    if name in RELEASED:
        install_release(folder)
        return zasady.load(folder / "tree" / "games" / f"{name}.yaml")
    if name != "market":
        return zasady.load(name)
    recipe = re.search(r"```yaml market.yaml\n(.*?)```", (ROOT / "docs" / "cookbook.md").read_text("utf-8"), re.DOTALL)
    (folder / "market.yaml").write_text(recipe[1], "utf-8")
    return zasady.load(folder / "market.yaml")


def weights_file(game: zasady.Game, folder: Path) -> Path:
    path, start = folder / f"{game.id}.json", time.process_time()
    if not path.exists():
        weights = train(loaded_of(game), game.players.start, budget=1 if game.id in RELEASED else 0.25)
        path.write_text(weights.text, "utf-8")
        print(f"{game.id}: {weights.games:,} games of practice in {time.process_time() - start:.0f} s", flush=True)
    return path


def against(game: zasady.Game, learner: str, rival: str, games: int) -> str:
    """The learner has one seat, and the rival all others."""
    players, wins, own, others = game.players.start, 0, 0, 0
    for seat in range(players):
        bots = [learner if it == seat else rival for it in range(players)]
        for result in game.playouts(games // players, players=players, seed=1, bots=bots):
            wins += result.winners == [seat]
            own, others = own + result.scores[seat], others + sum(result.scores) - result.scores[seat]
    low, high = wilson(wins, games)
    points = f"{own / games:.1f} points to {others / games / (players - 1):.1f}"
    return f"{wins} of {games}, {wins / games:.0%} ({low:.0%} to {high:.0%}), {points}"


def together(game: zasady.Game, learner: str, rival: str, games: int) -> str:
    means = [sum(it.scores[0] for it in game.playouts(games, seed=1, bots=bot)) / games for bot in (learner, rival)]
    return "{:.2f} points to {:.2f}, each with partners like itself".format(*means)


def times(game: zasady.Game, learner: str, match: Match, folder: Path) -> str:
    games = max(1, match.games // 100)
    game.playouts(1, bots=learner)  # This one pays for compiling.
    start = time.process_time()
    decisions = sum(it.decisions for it in game.playouts(games, bots=learner))
    ours = 1000 * (time.process_time() - start) / decisions
    command = [sys.executable, "-c", TIMING, match.game, match.rival, str(games)]
    theirs = float(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(folder / "site")}, cwd=folder))
    return f"{ours:.2f} ms a decision to {theirs:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", metavar="WORD", default="", help="the matches with this in their title")
    parser.add_argument("--games", type=int, help="of each match")
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="keep the release and the weights here")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = (args.keep or Path(temporary)).resolve()
        folder.mkdir(exist_ok=True)
        for match in MATCHES:
            if args.only not in (title := f"{match.game}, {match.learner} against {match.rival}"):
                continue
            game = rules(match.game, folder)
            learner, play = (
                f"{match.learner}:{weights_file(game, folder)}",
                together if game.id == "lanterns" else against,
            )
            print(f"{title}: {play(game, learner, match.rival, args.games or match.games)}", flush=True)
            if match.game in RELEASED:
                print(f"    {times(game, learner, match, folder)}", flush=True)


if __name__ == "__main__":
    main()
