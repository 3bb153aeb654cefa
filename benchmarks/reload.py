"""How long `zasady serve` takes from a saved rule file to having the new page ready.

python benchmarks/reload.py
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

import zasady
from zasady.files.bundled import game_path
from zasady.play.scene.match import Match
from zasady.play.web.host import Host
from zasady.play.web.watcher import Watcher

MOVES = 200
SAVES = 7


async def measure(path: Path) -> None:
    text = game_path("lesne").read_text(encoding="utf-8")
    path.write_text(text, encoding="utf-8")
    match = Match(zasady.load(path), ["human", "human"], seed=1)
    while len(match.moves) < MOVES and not match.state.over:
        match.play(match.suggestion())
    host = Host(match, "en", pace=0)
    watching = asyncio.create_task(Watcher(host, str(path), [], {}).run())
    waits, work = [], []
    for number in range(SAVES):
        await asyncio.sleep(2)
        before, began, spent = host.match, time.perf_counter(), time.process_time()
        path.write_text(f"{text}\n# {number}\n", encoding="utf-8")
        while host.match is before:
            await host.wait(host.version, 1)
        host.page("en")
        waits.append(time.perf_counter() - began)
        work.append(time.process_time() - spent)
    watching.cancel()
    print(f"lesne after {len(host.match.moves)} moves, median of {SAVES} saves:")
    print(f"{statistics.median(waits):.2f} s, of which {statistics.median(work):.2f} s on the processor")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder) / "lesne.yaml"))
