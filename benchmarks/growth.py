"""How a move in `zasady serve` grows with the length of a game, and a view and a save with the number of things.

python benchmarks/growth.py

It uses only the command and the public classes, so it also measures an earlier release.
"""

import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time
from urllib.request import Request, urlopen

import zasady

COMMAND = [sys.executable, "-c", "import sys, zasady.cli; sys.exit(zasady.cli.main())"]
MOVES = 11
HEAP = """
format: 1
game: heap
players: 2
catalogues: {colours: {one: colour, home: deck}}
colours: {red: {copies: HALF}, blue: {copies: HALF}}
zones:
  deck: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: owner}
setup: |
  shuffle deck
  for each player: deal DEALT from deck to hand
phases: {turn: {each: player, actions: {draw: {do: deal 1 from deck to hand}}}}
"""


def move_time(length: int) -> float:
    """From sending a move of pig to having the new page."""
    save = Path(f"pig_{length}.json")
    words = ["play", "pig", "--bots", "human", "--set", "move_limit=200000", "--save", save]
    subprocess.run([*COMMAND, *words], input=b"", capture_output=True, check=True)
    save.write_text(json.dumps(json.loads(save.read_bytes()) | {"moves": ["stop"] * (length - MOVES)}))
    with subprocess.Popen([*COMMAND, "serve", "--resume", save, "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            url, times = server.stdout.readline().split()[0].decode(), []
            page = json.load(urlopen(f"{url}api/table"))
            for _ in range(MOVES):
                body, start = json.dumps({"version": page["version"], "move": "stop"}).encode(), perf_counter()
                page = json.load(urlopen(Request(f"{url}api/move", body, {"content-type": "application/json"})))
                times.append(perf_counter() - start)
        finally:
            server.kill()
    return statistics.median(times)


def table_times(cards: int) -> list[float]:
    """Of the first view and of a save, with a tenth of the cards dealt to each of two players."""
    path = Path(f"heap_{cards}.yaml")
    path.write_text(HEAP.replace("HALF", str(cards // 2)).replace("DEALT", str(cards // 10)))
    game, found = zasady.load(path), []
    for work in (lambda state: state.view(0), lambda state: state.save()):
        times = []
        for seed in range(3):
            state, start = game.new(2, seed), process_time()
            work(state)
            times.append(process_time() - start)
        found.append(min(times))
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for cards in (200, 2_000, 8_000):
            view, save = table_times(cards)
            print(f"{cards:,} cards: first view {view * 1e3:.1f} ms, save {save * 1e3:.1f} ms")
        for length in (1_000, 100_000):
            print(f"move {length:,} and its page: {move_time(length) * 1e3:.1f} ms")
