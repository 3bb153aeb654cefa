"""What the bots that look ahead have in common."""

from __future__ import annotations

from zasady.bots.judge import Judge, Yardstick
from zasady.bots.luck import Luck
from zasady.bots.player import Player
from zasady.bots.reading import Reader, legal
from zasady.engine.machine import Machine
from zasady.engine.tables.moves import Move
from zasady.errors import PlayError

_REPEATS = (6, 18)
"""Of one position. Moves begin to be random at the first number, and always are from the second."""
_SEARCHES = (1_000, 2_000)
"""In one game, likewise."""


class Task:
    """One decision, with the tools to search it."""

    def __init__(self, reader: Reader, real: Machine, world: Machine, yardstick: Yardstick, luck: Luck) -> None:
        self._real, self.reader, self.luck = real, reader, luck
        self.seat: int = real.player
        self.world = world
        """A first sample, not to be changed."""
        self.trial: Machine = world.clone()
        """Becomes each state that is only played on briefly and judged."""
        self.judge: Judge = Judge(yardstick, world)
        self.looks_ahead: bool = yardstick.looks_ahead(reader)

    def sample(self) -> Machine:
        return self.reader.sample(self._real, self.luck.seed())


class Searcher(Player):
    """If its game goes round in circles or on and on, it plays more and more at random."""

    searches = True

    def __init__(self, seed: int, yardstick: Yardstick) -> None:
        super().__init__(seed)
        self._yardstick = yardstick
        self._met: dict[object, int] = {}
        self._searches = 0

    def parts(self) -> list[object]:
        return [self, self._yardstick]

    def _search(self, task: Task) -> Move:
        raise NotImplementedError

    def move(self, reader: Reader, machine: Machine) -> Move:
        moves = legal(machine)
        if len(moves) == 1:
            return moves[0]
        if self._searches >= _SEARCHES[1]:
            return self._luck.pick(moves)
        world = reader.sample(machine, self._luck.seed())
        if self._is_restless((moves, reader.outline(world))):
            return self._luck.pick(moves)
        try:
            return self._search(Task(reader, machine, world, self._yardstick, self._luck))
        except PlayError:
            # The rules failed in a game that was only imagined, and may be impossible. If not, play will get there.
            pass
        # But a formula that fails on the real table is the author's to mend.
        for seat in range(machine.engine.layout.players):
            self._yardstick.standing(machine, seat)
        return self._luck.pick(moves)

    def _is_restless(self, position: object) -> bool:
        times = self._met[position] = self._met.get(position, 0) + 1
        self._searches += 1
        urge = max(_share(times, _REPEATS), _share(self._searches, _SEARCHES))
        return urge > 0 and self._luck.fraction() < urge


def _share(count: int, bounds: tuple[int, int]) -> float:
    return (count - bounds[0]) / (bounds[1] - bounds[0])
