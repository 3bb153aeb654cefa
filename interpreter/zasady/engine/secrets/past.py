"""The states that a game went through. Play keeps none of them, so they are found by making its moves again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal
from zasady.engine.kernel.journal import NEW, OPENING, PAUSED, Start
from zasady.engine.machine import Machine
from zasady.engine.tables.slots import CHANCE, FIRST_THING, JOURNAL, LUCK, Slots
from zasady.errors import Error

MOST_MOVES = 10_000
_MOST_SLOTS = 5_000_000
"""In all the states together."""


class Stride:
    """From one player's decision, or the start, to the next. Explicit chance moves on the way belong to it."""

    def __init__(self, kind: int, before: Machine, after: Machine) -> None:
        self.kind, self.before, self.after = kind, before, after
        self.entries: list[journal.Entry] = journal.since(after.slots[JOURNAL], before.slots[JOURNAL])


def story(slots: Slots) -> tuple[int, list[str]] | None:
    """The luck that the game began with, and all its moves. None if it began from a position or is a sample."""
    entries = journal.since(slots[JOURNAL])
    start: Start | None = entries[0][4]
    begun = start and ((start.luck, ()) if start.kind == NEW else start.story)
    if not begun:
        return None
    return begun[0], [*begun[1], *[entry[3] for entry in entries if entry[1] == journal.CHOSE]]


def strides(machine: Machine) -> list[Stride]:
    """As far back as they can be found."""
    entries = journal.since(machine.slots[JOURNAL])
    root, engine = entries[0], machine.engine
    start: Start | None = root[4]
    moves = [entry for entry in entries if entry[1] == journal.CHOSE]
    if start is None or len(moves) > min(MOST_MOVES, _MOST_SLOTS // engine.layout.size):
        return []
    found: list[Stride] = []
    try:
        done = start.moves_made
        if start.last is None or done > len(moves) or (done and moves[done - 1] is not start.last_move):
            start.strides, start.last = _opening(engine, root)
            done = 0
        reached: Machine = start.last
        found, last = list(start.strides), reached.clone()
        _play(found, last, [entry[3] for entry in moves[done:]])
    except Error:
        start.last = None
        return []
    # Search changes the dice of the games that it imagines, and those cannot be played again.
    if not _are_same(last, machine):
        start.last = None
        return []
    start.strides, start.last, start.moves_made = found, last, len(moves)
    start.last_move = moves[-1] if moves else None
    return found


def _opening(engine: Engine, root: journal.Entry) -> tuple[list[Stride], Machine]:
    start: Start = root[4]
    table: Sequence[Any] = root[2]
    slots = list(table)
    slots[LUCK], slots[JOURNAL] = start.luck, root
    machine = Machine(engine, slots, start.frames)
    if start.kind != PAUSED:
        return _opened(start.kind, machine), machine
    machine.over = not start.frames
    if start.frames:
        machine.ask_again()
    if start.story is None or len(start.story[1]) > _MOST_SLOTS // engine.layout.size:
        return list(start.earlier), machine
    first = Machine(engine, engine.blank[:], OPENING)
    first.slots[LUCK] = start.story[0]
    found = _opened(NEW, first)
    _play(found, first, start.story[1])
    return found if _are_same(first, machine) else [], machine


def _opened(kind: int, machine: Machine) -> list[Stride]:
    before = machine.clone()
    machine.run(machine.frames)
    return [Stride(kind, before, machine.clone())]


def _play(found: list[Stride], machine: Machine, moves: Sequence[Any]) -> None:
    for move in moves:
        is_new = not found or found[-1].after.slots[JOURNAL] is not machine.slots[JOURNAL]
        kind, before = PAUSED, machine.clone() if is_new else found[-1].after
        if machine.player == CHANCE and not is_new:
            last = found.pop()
            kind, before = last.kind, last.before
        machine.apply(move)
        found.append(Stride(kind, before, machine.clone()))


def _are_same(one: Machine, other: Machine) -> bool:
    end = one.engine.layout.size - len(one.engine.secrets.chains)
    return one.frames == other.frames and one.slots[FIRST_THING:end] == other.slots[FIRST_THING:end]
