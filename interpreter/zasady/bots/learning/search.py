"""A learner that tries its best lines out, by playing on from each for a round as it would in every seat."""

from __future__ import annotations

from attrs import define

from zasady.bots.learning.appraisal import Appraisal, outcome
from zasady.bots.learning.features import Features
from zasady.bots.learning.learner import Learner
from zasady.bots.learning.lines import Effort, Lines, Regrets
from zasady.bots.learning.network import Network
from zasady.bots.planner import Line
from zasady.bots.player import Player
from zasady.bots.reading import other_dice
from zasady.bots.searcher import Task
from zasady.engine.machine import Machine
from zasady.wasm import tidy

_CANDIDATES = 4
_MARGIN = 0.2
"""A line whose forecast is further behind the best is not tried."""
_TRUST = 3
"""A line's own forecast counts as this many iterations."""
_EFFORT = Effort(variations=8, rolls=2)
_MOST_ACTIONS = 30
_TURNS = 1


@define(eq=False)
class _Candidate:
    line: Line
    total: float = 0.0


class SearchingLearner(Learner):
    def __init__(self, seed: int, features: Features, network: Network, iterations: int) -> None:
        super().__init__(seed, features, network)
        self._iterations = iterations

    def fresh(self, seed: int) -> Player:
        return SearchingLearner(seed, self._features, self._network, self._iterations)

    def is_slow(self) -> bool:
        return True

    def _chosen(self, task: Task, lines: list[Line]) -> Line:
        """Sequential halving, as in `Mcts`. All candidates meet the same samples and dice."""
        near = [line for line in lines[:_CANDIDATES] if line.worth >= lines[0].worth - _MARGIN]
        candidates = [_Candidate(line, _TRUST * line.worth) for line in near]
        rounds = (_CANDIDATES - 1).bit_length()
        while len(candidates) > 1:
            for _ in range(max(1, self._iterations // rounds // len(candidates))):
                world, dice = task.sample(), task.luck.seed()
                for candidate in candidates:
                    candidate.total += self._played_on(task, world.clone(), candidate.line, dice)
                    tidy()
            candidates.sort(key=lambda candidate: -candidate.total)
            candidates = candidates[: (len(candidates) + 1) // 2]
        return candidates[0].line

    def _played_on(self, task: Task, state: Machine, line: Line, dice: int) -> float:
        """The forecast at the end of the seat's next turn, less what its own dice added on the way."""
        seat, players = task.seat, state.engine.layout.players
        regrets: list[Regrets] = [self._regrets.copy() if it == seat else {} for it in range(players)]
        worth, fortune, turns, steps = 0.0, 0.0, 0, 0
        for number in range(_MOST_ACTIONS):
            mover = state.player
            appraisal = Appraisal(self._features, self._network, state.clone(), mover)
            lines = Lines(state, task.trial, appraisal, regrets[mover], _EFFORT)
            chosen = lines.explore()[0] if number else line
            # Other dice than those that it planned with, or it would know which risks pay.
            passes = chosen.steps[0][1] == task.reader.way_out(state)
            state.set_luck(other_dice(dice + 100 * turns + (0 if passes else steps + 1)))
            lines.replay(state, chosen)
            if mover == seat:
                worth = appraisal.worth(state)
                fortune += worth - chosen.worth if chosen.tries > 1 else 0.0
            if state.over:
                return outcome(state, seat, self._network.unit) - fortune
            steps += 1
            if state.player != mover or players == 1:
                turns, steps = turns + (mover == seat), 0
                if turns > _TURNS:
                    break
        return worth - fortune
