"""How often `zasady compare` finds a change between a game and itself on other seeds. The target is 5% at most.

Run: python benchmarks/false_alarms.py
"""

import contextlib
import io
import json
import sys

from zasady.cli import main as zasady

CASES = (("picnic", 50, 400), ("lesne", 40, 60))
"""A game, the games of each version in one trial, and the trials."""
TARGET = 0.05


def differences(game: str, games: int, seed: int) -> list[dict]:
    study = ["compare", game, "--other-seeds", "-n", str(games), "--bots", "random", "--seed", str(seed)]
    with contextlib.redirect_stdout(io.StringIO()) as output:
        zasady([*study, "--jobs", "1", "--json"])
    return [change["difference"] for change in json.loads(output.getvalue())["comparisons"][0]["changes"]]


def main() -> int:
    worst = 0.0
    for game, games, trials in CASES:
        found = [differences(game, games, seed) for seed in range(trials)]
        alarms = sum(any(it["clear"] for it in trial) for trial in found)
        naive = sum(any(it["p"] < TARGET for it in trial) for trial in found)
        print(
            f"{game}, {games} games, {len(found[0])} figures: {alarms} of {trials} trials ({naive} with no allowance)"
        )
        worst = max(worst, alarms / trials)
    return 0 if worst <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
