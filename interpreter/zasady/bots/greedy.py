"""Plays the action that leaves it best off at the end of its turn."""

from __future__ import annotations

from zasady.bots.planner import Follower, Line, Planner
from zasady.bots.player import Player
from zasady.bots.searcher import Task
from zasady.bots.tactics import sound_moves
from zasady.engine.tables.moves import Move

_LINES = 32
"""Ways to play an action that are tried, unless one question alone has more."""
_ROLLS = 4
_TACTICS = 300
"""Moves that the search for forced wins may make."""
_FINAL = (6, 36)
"""How many of the best lines are tried on further samples, and how many tries they share."""
_BLIND_FINAL = (12, 120)
"""The same for a game with no `evaluate`, where lines end in random play."""


class Greedy(Follower):
    def fresh(self, seed: int) -> Player:
        return Greedy(seed, self._yardstick)

    def _search(self, task: Task) -> Move:
        return self._take_up(_best(task), task)


def _best(task: Task) -> Line:
    planner = Planner(task, _ROLLS)
    finalists, budget = _FINAL if task.looks_ahead else _BLIND_FINAL
    lines, left = planner.explore(sound_moves(task, _TACTICS), _LINES), budget
    while left > 0 and len(lines) > 1:
        lines = lines[: max(2, finalists * left // budget)]
        results = planner.try_again(lines, budget)
        shift = results[0] - lines[0].worth
        if task.looks_ahead and all(
            line.tries == 1 and abs(result - line.worth - shift) < 1e-6
            for result, line in zip(results, lines, strict=True)
        ):
            break  # Neither dice nor what is hidden seem to matter.
        for result, line in zip(results, lines, strict=True):
            line.add(result)
        lines.sort(key=lambda line: -line.worth)
        left -= len(lines)
    return lines[0]
