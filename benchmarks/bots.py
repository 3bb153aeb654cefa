"""Matches between two bots, with seats rotated on paired seeds.

    python benchmarks/bots.py lesne greedy random
    python benchmarks/bots.py pingwiny mcts greedy --games 100

It prints the standing after every game, so a run can be cut short. Times are processor time, in one process.
"""

import argparse
import math
import time
from dataclasses import dataclass

import zasady
from zasady.bots import decide, make_bots


@dataclass
class Side:
    wins: int = 0
    points: int = 0
    decisions: int = 0
    seconds: float = 0


def play(game, names, players, number, sides):
    """The first bot has one seat, and the second all others."""
    seed, first_seat = divmod(number, players)
    bots = make_bots([names[seat != first_seat] for seat in range(players)], number)
    state = game.new(players, seed)
    while not state.over:
        side, start = sides[state.player != first_seat], time.process_time()
        side.decisions += len(state.legal()) > 1
        state.apply(decide(bots[state.player], state))
        side.seconds += time.process_time() - start
    if len(state.winners) == 1:
        sides[state.winners[0] != first_seat].wins += 1
    sides[0].points += state.scores()[first_seat]
    sides[1].points += state.scores()[(first_seat + 1) % players]


def wilson(wins, games, z=1.96):
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return [(wins + z * z / 2 + sign * half) / (games + z * z) for sign in (-1, 1)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("bots", nargs=2)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--players", type=int)
    args = parser.parse_args()
    game, sides = zasady.load(args.game), (Side(), Side())
    players = args.players or game.players.start
    for games in range(1, args.games + 1):
        play(game, args.bots, players, args.first + games - 1, sides)
        low, high = wilson(sides[0].wins, games)
        standing = " | ".join(
            f"{name}: {side.wins} wins, {side.points / games:.1f} points, {side.seconds / games:.2f} s a game, "
            f"{1000 * side.seconds / max(side.decisions, 1):.1f} ms a decision"
            for name, side in zip(args.bots, sides, strict=True)
        )
        print(f"{games} games, {low:.0%} to {high:.0%} | {standing}", flush=True)


if __name__ == "__main__":
    main()
