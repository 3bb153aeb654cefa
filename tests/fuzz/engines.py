"""Plays the same random games in Python and natively, and compares all that can be seen of them."""

from __future__ import annotations

from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.kernel.luck import below, spread
from zasady.engine.machine import Machine, new_game
from zasady.engine.native.compiled import compiled
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import ASK, FIRST_THING, JOURNAL, LUCK, WINNERS, WORK
from zasady.errors import PlayError
from zasady.game import loaded_of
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
    return compiled(engine, [story, story_from], checked=True)


def compare(game, players=None, seeds=range(2), decisions=400):
    """Gives the stories, on which both engines must agree."""
    engine = loaded_of(game).playable_engine(players, "seeded")
    stories = [story(engine, seed, decisions) for seed in seeds]
    for seed, expected in zip(seeds, stories, strict=True):
        assert native_of(engine).call(story, engine, seed, decisions) == expected, f"seed {seed}"
    return stories
