"""Plays the action after which its network forecasts the best end."""

from __future__ import annotations

from zasady.bots.judge import Yardstick
from zasady.bots.learning.appraisal import Appraisal
from zasady.bots.learning.features import Features
from zasady.bots.learning.lines import Effort, Lines, Regrets
from zasady.bots.learning.network import Network
from zasady.bots.planner import Follower, Line
from zasady.bots.player import Player
from zasady.bots.reading import Reader
from zasady.bots.searcher import Task
from zasady.engine.machine import Machine
from zasady.engine.tables.moves import Move
from zasady.errors import UsageError
from zasady.loading.loaded import Loaded

_EFFORT = Effort(variations=64, rolls=6)


class _Unused(Yardstick):
    """A searcher has a yardstick, and the usual one would read `evaluate`."""

    def standing(self, state: Machine, seat: int) -> float:
        return 0.0

    def looks_ahead(self, reader: Reader) -> bool:
        return False


class Learner(Follower):
    def __init__(self, seed: int, features: Features, network: Network) -> None:
        super().__init__(seed, _Unused())
        self._features, self._network = features, network
        self._effort: Effort = _EFFORT
        self._regrets: Regrets = {}
        self.work = 0
        """Counted, so that it is the same on every machine. The factors make it roughly nanoseconds in most games."""

    def fresh(self, seed: int) -> Player:
        return Learner(seed, self._features, self._network)

    def for_game(self, loaded: Loaded, players: int) -> Player:
        if loaded.playable_engine(players, "seeded").derived(Features).names != self._features.names:
            raise UsageError("This learner has played under other rules. Make a new one with make_bots.")
        return self

    def _search(self, task: Task) -> Move:
        appraisal = Appraisal(self._features, self._network, task.world, task.seat)
        lines = Lines(task.world, task.trial, appraisal, self._regrets, self._effort)
        line = self._chosen(task, lines.explore())
        size = len(task.world.engine.layout.things) + len(self._features.outlooks[task.seat].gauges)
        self.work += 2_000 + size * (600 if task.reader.has_secrets else 100) + lines.work + 10 * appraisal.work
        return self._take_up(line, task)

    def _chosen(self, task: Task, lines: list[Line]) -> Line:
        best: Line = self._luck.pick([line for line in lines if line.worth == lines[0].worth])
        return best
