"""How often `worth` and `compare` cry wolf when the learner is trained anew for each trial.

    python benchmarks/learner_false_alarms.py worth --trials 20
    python benchmarks/learner_false_alarms.py compare --trials 20

The game is the small one of the tests, tests/lab/fair.yaml. It prints the count after every trial.
"""

import argparse
import contextlib
import io
import json
import os
import tempfile
from collections import Counter
from pathlib import Path

from zasady.bots.learning import library
from zasady.cli import main as zasady

GAME = str(Path(__file__).parents[1] / "tests" / "lab" / "fair.yaml")
ORDINARY = ("juggler", "baker", "potter", "smith", "pedlar", "crier")


def run(*words: object) -> dict:
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.redirect_stderr(io.StringIO()) as errors:
        status = zasady([*map(str, words), "--jobs", "1", "--json"])
    assert status == 0, errors.getvalue()
    return json.loads(output.getvalue())


def expansion(folder: Path, **operations: object) -> Path:
    path = folder / "copies.json"
    path.write_text(json.dumps({"format": 1, "expansion": "copies", "extends": "fair", **operations}))
    return path


def worth(folder: Path, seed: int, minutes: float) -> Counter[str]:
    """The verdicts on exact copies of ordinary cards, and the pairs that are named."""
    copies = expansion(folder, add={"booths": {f"other_{it}": {"like": it, "copies": 3} for it in ORDINARY}})
    run("train", GAME, "--with", copies, "--seed", seed, "--minutes", minutes)
    found = run("worth", GAME, "--with", copies, "--seed", seed, "-n", 4000)
    counts = Counter(card["verdict"] for card in found["cards"])
    return counts + Counter(
        {"trials with an alarm": bool(counts["strong"] + counts["weak"]), "pairs": len(found["pairs"])}
    )


def compare(folder: Path, seed: int, minutes: float) -> Counter[str]:
    """A card gives way to its exact copy. The game is the same, but the learner must get to know the new name."""
    copy = {"booths": {"other_potter": {"copies": 6, "cost": 2, "fame": 6}}}
    renamed = expansion(folder, add=copy, remove={"booths": ["potter"]})
    run("train", GAME, "--seed", seed, "--minutes", minutes)
    found = run("compare", GAME, "--with", renamed, "--bots", "learner", "--seed", seed, "-n", 200)
    clear = [it for it in found["comparisons"][0]["changes"] if it["difference"]["clear"]]
    counts = Counter(f"{it['measure']} {it['of']}" for it in clear)
    return counts + Counter({"trials with an alarm": bool(clear)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["worth", "compare"])
    parser.add_argument("--trials", type=int, default=20)
    parser.add_argument("--minutes", type=float, default=0.03, help="of training, as for 'zasady train'")
    args = parser.parse_args()
    # Catching up with a change gets its usual share of this.
    library.FIRST_BUDGET = args.minutes
    total = Counter[str]()
    for seed in range(args.trials):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["ZASADY_CACHE"] = folder
            total += (worth if args.command == "worth" else compare)(Path(folder), seed, args.minutes)
        print(f"{seed + 1} trials: {dict(total)}", flush=True)


if __name__ == "__main__":
    main()
