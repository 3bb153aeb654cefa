"""Plays the action that leaves it best off at the end of its turn."""

from __future__ import annotations

from zasady import Move
from zasady.bots.planner import Line, Planner, Step
from zasady.bots.protocol import Decision
from zasady.bots.searcher import Searcher, Task
from zasady.bots.tactics import sound_moves

_LINES = 32
"""Ways to play an action that are tried, unless one question alone has more."""
_ROLLS = 4
_TACTICS = 300
"""Moves that the search for forced wins may make."""
_FINAL = (6, 36)
"""How many of the best lines are tried on further samples, and how many tries they share."""
_BLIND_FINAL = (12, 120)
"""The same for a game with no `evaluate`, where lines end in random play."""


class GreedyBot(Searcher):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._plan: list[Step] = []

    def choose(self, decision: Decision) -> Move:
        if self._plan and self._plan[0][0] == decision.legal():
            return self._plan.pop(0)[1]
        self._plan = []
        return super().choose(decision)

    def _search(self, task: Task) -> Move:
        line = _best(task)
        self._plan = line.plan(task)
        return line.steps[0][1]


def _best(task: Task) -> Line:
    planner, has_formula = Planner(task, _ROLLS), task.reader.has_formula
    finalists, budget = _FINAL if has_formula else _BLIND_FINAL
    lines, left = planner.explore(sound_moves(task, _TACTICS), _LINES), budget
    while left > 0 and len(lines) > 1:
        del lines[max(2, finalists * left // budget) :]
        results = planner.try_again(lines)
        shifts = {round(result - line.worth, 6) for result, line in zip(results, lines, strict=True)}
        if has_formula and len(shifts) == 1 and all(line.tries == 1 for line in lines):
            break  # Neither dice nor what is hidden seem to matter.
        for result, line in zip(results, lines, strict=True):
            line.add(result)
        lines.sort(key=lambda line: -line.worth)
        left -= len(lines)
    return lines[0]
