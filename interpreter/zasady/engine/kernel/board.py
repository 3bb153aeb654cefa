"""The operations that go along links."""

from __future__ import annotations

from zasady.engine.kernel import journal
from zasady.engine.kernel.budget import charge
from zasady.engine.kernel.lists import without
from zasady.engine.tables.slots import JOURNAL, Items, Slots

Neighbours = tuple[Items, ...]
"""For each space, those that it leads to."""
NEAR = 24


def distances(links: Neighbours, start: int) -> Items:
    """To each space; -1 where there is no way."""
    steps, reached = [-1] * len(links), [start]
    steps[start] = 0
    for space in reached:
        for to in links[space]:
            if steps[to] < 0:
                steps[to] = steps[space] + 1
                reached.append(to)
    return tuple(steps)


def _backwards(links: Neighbours) -> Neighbours:
    behind: list[Items] = [()] * len(links)
    for origin in range(len(links) - 1, -1, -1):
        for end in links[origin]:
            behind[end] = (origin,)
    return tuple(behind)


def nearby(links: Neighbours) -> tuple[tuple[int | None, ...], ...]:
    """For each space, where `ahead` leads with each number of steps from -NEAR to NEAR."""
    columns: list[list[int | None]] = [list(range(len(links)))]
    for ways in (_backwards(links), links):
        columns.reverse()
        for _ in range(NEAR):
            columns.append([ways[it][0] if it is not None and ways[it] else None for it in columns[-1]])
    return tuple(zip(*columns, strict=True))


def ahead(slots: Slots, start: int, steps: int, links: Neighbours) -> int | None:
    charge(slots, 20 * (len(links) if steps < 0 else min(steps, len(links))))
    if steps < 0:
        links, steps = _backwards(links), -steps
    space = start
    passed: dict[int, int] = {}
    while len(passed) < steps:
        if space in passed:
            lap = list(passed)[passed[space] :]
            return lap[(steps - len(passed)) % len(lap)]
        passed[space] = len(passed)
        if not links[space]:
            return None
        space = links[space][0]
    return space


def area(start: int, allowed: Items, links: Neighbours) -> Items:
    left, reached = set(allowed), [start]
    left.discard(start)
    for space in reached:
        for to in links[space]:
            if to in left:
                left.remove(to)
                reached.append(to)
    return tuple(sorted(reached))


def link(slots: Slots, slot: int, there: int, is_first_end: bool) -> None:
    ends: Items = slots[slot]
    if there not in ends:
        slots[slot] = tuple(sorted((*ends, there)))
        if is_first_end:
            slots[JOURNAL] = (slots[JOURNAL], journal.LINKED, slot, there, True)


def unlink(slots: Slots, slot: int, there: int | None, is_first_end: bool) -> None:
    ends: Items = slots[slot]
    if there is not None and there in ends:
        slots[slot] = without(ends, (there,))
        if is_first_end:
            slots[JOURNAL] = (slots[JOURNAL], journal.LINKED, slot, there, False)
