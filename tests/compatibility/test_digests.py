"""Seeded random games on the first edition of the bundled rules go exactly as they did in the first release.

To see what differs, run `python tests/compatibility/test_digests.py CASE ASPECT` on both versions and compare.
Change a digest only where a wrong result was corrected on purpose. With no arguments, it prints all digests.
"""

import hashlib
import json
import random
import sys
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

import pytest

import zasady

HERE = Path(__file__).parent
EDITION = HERE.parents[1] / "interpreter" / "zasady" / "files" / "released" / "1.zip"
ASPECTS = ["moves", "scores", "views", "questions", "log", "log_pl", "log_secrets", "saves", "waiting", "knowledge"]
MOST_MOVES = 600
# The numbers of players, each for one seeded game; and after how many moves views and saves are taken each time.
CASES = {
    "tic_tac_toe": ([2, 2, 2], 1),
    "connect_four": ([2, 2], 1),
    "pig": ([2, 3], 3),
    "kuhn_poker": ([2] * 8, 1),
    "hearts": ([4, 4], 5),
    "picnic": ([2, 3, 4], 3),
    "lesne": ([2, 3, 5], 11),
    "lesne+alpine": ([2, 4], 17),
    "lesne+woodland_edge": ([2, 3], 17),
    "lesne+alpine+woodland_edge": ([3], 13),
    "lesne+beaver+house_rules": ([2], 17),
    "pingwiny": ([2, 3, 4], 13),
    "pingwiny+walruses": ([2, 3], 17),
}


def load(case):
    game, *expansions = case.split("+")
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(EDITION) as edition:
        edition.extractall(folder)
        return zasady.load(Path(folder, f"{game}.yaml"), [Path(folder, game, f"{name}.yaml") for name in expansions])


def observe(state):
    for seat in [*range(state.players), None]:
        view = state.view(seat)
        yield "questions", [seat, view.pop("question", None)]
        yield "views", view
    save = json.loads(state.save())
    del save["checksum"]
    yield "waiting", save.pop("waiting")
    yield "knowledge", [save.pop("knowledge"), save.pop("hidden_picks")]
    yield "saves", save


def play(state, rng, stride):
    for made in range(MOST_MOVES):
        if state.over:
            break
        legal = state.legal()
        odds = [str(odds) for _, odds in state.chances()] if state.player == zasady.CHANCE else None
        move = legal[int(rng.random() * len(legal))]
        yield "moves", [made, state.player, [it.key for it in legal], odds]
        yield "log", move.text("en")
        yield "log_pl", move.text("pl")
        if made % stride == 0:
            yield "scores", [state.scores(), [state.evaluate(seat) for seat in range(state.players)]]
            yield from observe(state)
        state.apply(move)
    yield "scores", [state.scores(), state.winners]
    yield from observe(state)
    readings = [("log", seat, "en", False) for seat in [*range(state.players), None]]
    readings += [("log_pl", 0, "pl", False), ("log_pl", None, "pl", True), ("log_secrets", None, "en", True)]
    for aspect, seat, lang, secrets in readings:
        for line in state.log(seat, lang, secrets=secrets):
            yield aspect, [seat, line.text, line.role, line.seat, line.moves, line.depth]


def trace(case):
    """Each aspect's lines."""
    game, (counts, stride), lines = load(case), CASES[case], defaultdict(list)
    for seed, (players, chance) in enumerate([*((count, "seeded") for count in counts), (counts[0], "explicit")]):
        for aspect, seen in play(game.new(players, seed, chance), random.Random(seed), stride):
            lines[aspect].append(f"{seed} {json.dumps(seen, sort_keys=True, ensure_ascii=False)}")
    return lines


def digests(case):
    return {aspect: hashlib.sha256("\n".join(it).encode()).hexdigest()[:16] for aspect, it in trace(case).items()}


@pytest.mark.parametrize("case", CASES)
def test_games_go_as_they_did(case):
    recorded, now = json.loads((HERE / "edition_1" / "digests.json").read_text(encoding="utf-8"))[case], digests(case)
    assert {aspect: now[aspect] for aspect in ASPECTS if now[aspect] != recorded[aspect]} == {}


if __name__ == "__main__":
    if sys.argv[1:]:
        print(*trace(sys.argv[1])[sys.argv[2]], sep="\n")
    else:
        print(json.dumps({case: digests(case) for case in CASES}, indent=1, sort_keys=True))
