"""How a move in `zasady serve` grows with the length of a game, and a view and a save with the number of things.

python benchmarks/growth.py

With an earlier release installed it measures that one, which does not save after each move.
"""

import contextlib
import inspect
import re
import tempfile
from pathlib import Path
from time import process_time

import zasady
from zasady.files.bundled import game_path

try:
    from zasady.play.scene.match import Match
    from zasady.play.web.host import Host
except ImportError:
    from zasady.table.match import Match
    from zasady.web.host import Host

MOVES = 5


def move_time(length: int) -> float:
    match, keeping = Match(zasady.load("pig"), ["human", "human"], 1), []
    match.replay(["stop"] * (length - MOVES - 1))
    if "saves" in inspect.signature(Host).parameters:
        from zasady.play.saving.saves import Saves

        keeping = [Saves()]
    host, times = Host(match, "en", 0, *keeping), []
    for _ in range(MOVES + 1):
        start = process_time()
        host.move("stop")
        host.page("en")
        times.append(process_time() - start)
    return sorted(times[1:])[MOVES // 2]


def table_times(copies: int) -> tuple[int, float, float]:
    """Of Leśne rozdanie with so many times the cards."""
    text = game_path("lesne").read_text(encoding="utf-8")
    path = Path(f"times_{copies}.yaml")
    path.write_text(re.sub(r"(?m)^(    copies: )(\d+)", lambda it: f"{it[1]}{int(it[2]) * copies}", text), "utf-8")
    game = zasady.load(path)
    found = []
    for work in (lambda state: state.view(0), lambda state: state.save()):
        times = []
        for seed in range(3):
            state, start = game.new(2, seed), process_time()
            work(state)
            times.append(process_time() - start)
        found.append(min(times))
    return len(game.new(2, 0).view(0)["shared"]["deck"]), *found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for copies in (1, 10, 40):
            cards, view, save = table_times(copies)
            print(f"{cards:,} cards in the deck: first view {view * 1e3:.1f} ms, save {save * 1e3:.1f} ms")
        for length in (1_000, 10_000, 100_000):
            print(f"move {length:,} and its page: {move_time(length) * 1e3:.1f} ms")
