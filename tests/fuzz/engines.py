"""Plays the same random games in Python and natively, and compares all that can be seen of them.

    PYTHONPATH=tests python -m fuzz.engines FOLDER SECONDS

That does so for mutated rule files, and keeps in FOLDER one file for each different failure.
"""

from __future__ import annotations

import random
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

from fuzz.mutations import mutate
from fuzz.target import HERE, rule_files
from zasady.engine.engine import Engine
from zasady.engine.kernel.luck import below, spread
from zasady.engine.machine import Machine, new_game
from zasady.engine.native.compiled import compiled
from zasady.engine.secrets.knowledge import Recollection
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import ASK, FIRST_THING, JOURNAL, LUCK, WINNERS, WORK
from zasady.errors import PlayError, Report, RulesError, UsageError
from zasady.game import load_carried, loaded_of
from zasady.language.merge import carried, gather
from zasady.wasm import tidy

Step = tuple[list[Move], int, int, int]
Story = tuple[list[Step], list[Any], bool]


def story_from(machine: Machine, seed: int, decisions: int) -> Story:
    """Each question with its player, work and journal entry; the table at the end; and whether a fault came."""
    steps: list[Step] = []
    luck: list[Any] = [0] * (LUCK + 1)
    luck[LUCK] = spread(seed)
    try:
        while not machine.over and len(steps) < decisions:
            question: dict[Move, Any] = machine.slots[ASK]
            moves = list(question)
            steps.append((moves, machine.player, machine.slots[WORK], machine.slots[JOURNAL][1]))
            machine = machine.clone()
            machine.apply(moves[below(luck, len(moves))])
            tidy()
        end: list[Any] = [machine.scores(), machine.evaluate(0), machine.slots[WINNERS], machine.frames]
    except PlayError:
        return steps, machine.slots[FIRST_THING:], True
    return steps, [*end, below(machine.slots, 1 << 40), *machine.slots[FIRST_THING:]], False


def story(engine: Engine, seed: int, decisions: int) -> Story:
    try:
        machine = new_game(engine, seed)
    except PlayError:
        return [], [], True
    return story_from(machine, seed, decisions)


def native_of(engine):
    return compiled(engine, [story, story_from], keep=[Recollection], checked=True)


def compare(game, players=None, seeds=range(2), decisions=400):
    """Gives the stories, on which both engines must agree."""
    engine = loaded_of(game).playable_engine(players, "seeded")
    stories = [story(engine, seed, decisions) for seed in seeds]
    for seed, expected in zip(seeds, stories, strict=True):
        assert native_of(engine).call(story, engine, seed, decisions) == expected, f"seed {seed}"
    return stories


def main(folder, seconds):
    folder.mkdir(parents=True, exist_ok=True)
    paths = [*rule_files(), *(HERE.parents[1] / "benchmarks/games").glob("*.yaml")]
    texts = [path.read_text(encoding="utf-8") for path in paths]
    # Short files get through more often, and sooner.
    weights = [1 / len(text) for text in texts]
    weights[0] = sum(weights) / 2
    rng, counts, path, end = random.Random(), Counter(), str(HERE / "fuzzed.yaml"), time.monotonic() + seconds
    while time.monotonic() < end:
        text = mutate(rng.choices(texts, weights)[0], rng, [rng.choice(texts)])
        try:
            files = gather(path, [], Report(), {path: text})
            game = load_carried(carried(files), {}) if files else None
            stories = compare(game, rng.choice(game.players), range(3), 80) if game else ()
            counts["refused" if not stories else "same fault" if any(it[2] for it in stories) else "same games"] += 1
        except (RulesError, UsageError):
            counts["refused"] += 1
        except Exception as error:
            name = f"{type(error).__name__}-{len(str(error))}"
            counts[name] += 1
            (folder / f"{name}.yaml").write_text(f"{text}\n# {str(error)[:300]!r}\n", encoding="utf-8")
    print(dict(counts))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
