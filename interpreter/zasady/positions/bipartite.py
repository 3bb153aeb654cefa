"""Maximum bipartite matching, by augmenting paths."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeVar

Taker = TypeVar("Taker")
Good = TypeVar("Good")


def match(wants: Mapping[Taker, Sequence[Good]], supply: Mapping[Good, int]) -> dict[Good, dict[Taker, None]]:
    """The takers of each good. As many as can be get one; where one's goods are gone, their takers move on."""
    takers: dict[Good, dict[Taker, None]] = {good: {} for good in supply}
    exhausted: set[Good] = set()
    for taker, goods in wants.items():
        came_by: dict[Good, tuple[Taker, Good | None]] = {it: (taker, None) for it in goods if it not in exhausted}
        reached, free = list(came_by), None
        while reached and (free := next((it for it in reached if len(takers[it]) < supply[it]), None)) is None:
            full, reached = reached, []
            for good, holder in [(it, holder) for it in full for holder in takers[it]]:
                new = [it for it in wants[holder] if it not in came_by and it not in exhausted]
                came_by |= dict.fromkeys(new, (holder, good))
                reached += new
        if free is None:
            exhausted.update(came_by)
        while free is not None:
            mover, left = came_by[free]
            takers[free][mover] = None
            if left is not None:
                del takers[left][mover]
            free = left
    return takers
