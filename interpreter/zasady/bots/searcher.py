"""What the bots that look ahead have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter

from attrs import frozen

from zasady import Move, PlayError, State
from zasady.bots.judge import Judge
from zasady.bots.luck import Luck
from zasady.bots.protocol import Decision
from zasady.bots.reading import Reader

_REPEATS = (6, 18)
"""Of one position. Moves begin to be random at the first number, and always are from the second."""
_SEARCHES = (1_000, 2_000)
"""In one game, likewise."""


@frozen
class Task:
    """One decision, with the tools to search it."""

    decision: Decision
    world: State
    """A first sample, not to be changed."""
    reader: Reader
    judge: Judge
    luck: Luck

    def sample(self) -> State:
        return self.decision.sample(self.luck.seed())


class Searcher(ABC):
    """It plays one game. If that goes round in circles or on and on, it plays more and more at random."""

    def __init__(self, seed: int) -> None:
        self._luck = Luck(seed)
        self._reader: Reader | None = None
        self._met: Counter[object] = Counter()
        self._searches = 0
        self.met_fault = False

    @abstractmethod
    def _search(self, task: Task) -> Move: ...

    def choose(self, decision: Decision) -> Move:
        moves = decision.legal()
        if len(moves) == 1:
            return moves[0]
        if self._searches >= _SEARCHES[1]:
            return self._luck.pick(moves)
        world = decision.sample(self._luck.seed())
        self._reader = reader = self._reader or Reader(world)
        if self._is_restless((*moves, *reader.outline(world))):
            return self._luck.pick(moves)
        try:
            return self._search(Task(decision, world, reader, Judge(world), self._luck))
        except PlayError:
            # The rules failed in a game that was only imagined, and may be impossible. If not, play will get there.
            self.met_fault = True
            return self._luck.pick(moves)

    def _is_restless(self, position: object) -> bool:
        self._met[position] += 1
        self._searches += 1
        urge = max(_share(self._met[position], *_REPEATS), _share(self._searches, *_SEARCHES))
        return urge > 0 and self._luck.fraction() < urge


def _share(count: int, least: int, most: int) -> float:
    return (count - least) / (most - least)
