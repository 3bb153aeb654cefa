"""Plays the action that leaves it best off at the end of its turn."""

from __future__ import annotations

import heapq
import itertools

from attrs import define

from zasady import Move, State
from zasady.bots.judge import Judge
from zasady.bots.luck import Luck
from zasady.bots.protocol import Decision
from zasady.bots.reading import Reader, dice_to_come, set_dice, whose_turn

_LINES = 40
"""Ways to play an action that are tried, unless its first decision alone has more."""
_ROLLS = 4
"""Tries of a line with dice, before it is compared with others."""
_FINALISTS = (8, 6, 4, 4, 3, 3, 2, 2)
"""How many of the best lines are tried on each further sample."""
_BLIND_FINALISTS = (16,) * 6 + (8,) * 6 + (4,) * 8
"""The same for a game with no `evaluate`, where lines end in random play."""
_LONGEST_TURN = 40
_LONGEST_PLAYOUT = 200

Step = tuple[list[Move], Move]
"""A question and its answer."""


@define
class Line:
    """One way to play an action, as far as it can be planned: up to the first dice or another player's decision."""

    steps: list[Step]
    total: float
    tries: int = 1

    @property
    def worth(self) -> float:
        return self.total / self.tries


class Planner:
    """Compares the ways to play one action, each followed by a plain end of the turn."""

    def __init__(self, decision: Decision, world: State, reader: Reader, luck: Luck) -> None:
        self._decision, self._world, self._reader, self._luck = decision, world, reader, luck
        self._seat, self._turn, self._judge = decision.seat, whose_turn(world), Judge(world)
        self._closing_dice = luck.seed()

    def best(self) -> Line:
        lines = self.explore(_LINES)
        for count in _FINALISTS if self._reader.has_formula else _BLIND_FINALISTS:
            lines = lines[:count]
            world, self._closing_dice = self._decision.sample(self._luck.seed()), self._luck.seed()
            results = [self._replay(world.clone(), line) for line in lines]
            shifts = {round(result - line.worth, 6) for result, line in zip(results, lines, strict=True)}
            if len(shifts) == 1 and self._reader.has_formula and all(line.tries == 1 for line in lines):
                break
            for result, line in zip(results, lines, strict=True):
                line.total, line.tries = line.total + result, line.tries + 1
            lines.sort(key=lambda line: -line.worth)
        return lines[0]

    def explore(self, budget: int) -> list[Line]:
        """Try every first move, then vary the later steps of the most promising lines. The best come first."""
        lines: list[Line] = []
        order = itertools.count()
        forks: list[tuple[float, int, State, list[Step], list[Move]]] = [(0, -1, self._world, [], self._world.legal())]
        while forks and len(lines) < budget:
            _, _, fork, before, untried = heapq.heappop(forks)
            question = fork.legal()
            for move in self._luck.shuffled(untried):
                passed: list[State] = []
                lines.append(line := self._follow(fork.clone(), [*before, (question, move)], passed))
                for index, state in enumerate(passed, len(before) + 1):
                    others = line.steps[index][0][1:]
                    heapq.heappush(forks, (-line.worth, next(order), state, line.steps[:index], others))
        return sorted(lines, key=lambda line: -line.worth)

    def _follow(self, state: State, steps: list[Step], passed: list[State]) -> Line:
        """Make the last of the steps, and go on with the first move of each question while the plan can."""
        reader, dice, start = self._reader, dice_to_come(state), state.clone()
        is_closing = steps[-1][1] == reader.way_out(state)
        self._make(state, steps[-1][1])
        while dice_to_come(state) == dice and state.player == self._seat and len(steps) < _LONGEST_TURN:
            if reader.offers_actions(state):
                break
            start, question = state.clone(), state.legal()
            passed.append(start)
            steps.append((question, question[0]))
            state.apply(question[0])
        has_rolled = dice_to_come(state) != dice and not is_closing
        line = Line(steps, self._finish(state, at_random=has_rolled))
        for _ in range(_ROLLS - 1 if has_rolled else 0):
            state = start.clone()
            set_dice(state, dice + line.tries)
            state.apply(steps[-1][1])
            line.total, line.tries = line.total + self._finish(state, at_random=True), line.tries + 1
        return line

    def _replay(self, state: State, line: Line) -> float:
        dice = dice_to_come(state)
        for _, move in line.steps:
            if state.player != self._seat or move not in state.legal():
                break
            self._make(state, move)
        return self._finish(state, at_random=dice_to_come(state) != dice)

    def _make(self, state: State, move: Move) -> None:
        if move == self._reader.way_out(state):
            # What is rolled after the turn is the same for all lines, so that it favours none.
            set_dice(state, self._closing_dice)
        state.apply(move)

    def _finish(self, state: State, *, at_random: bool) -> float:
        """End the turn plainly, and judge the result."""
        reader, seat, pick = self._reader, self._seat, self._luck.pick
        others_moved = False
        for _ in range(_LONGEST_TURN if reader.has_formula or reader.has_score else _LONGEST_PLAYOUT):
            if state.over:
                break
            if state.player != seat:
                if reader.has_formula and (whose_turn(state) != self._turn or reader.offers_actions(state)):
                    break
                others_moved = True
            elif (reader.has_formula or reader.has_score) and (
                others_moved or (state.players == 1 and whose_turn(state) != self._turn)
            ):
                break
            if others_moved:
                state.apply(pick(state.legal()))
            else:
                self._make(state, reader.way_out(state) or (pick(state.legal()) if at_random else state.legal()[0]))
        return self._judge.leads(state)[seat]


class GreedyBot:
    def __init__(self, seed: int) -> None:
        self._luck = Luck(seed)
        self._reader: Reader | None = None
        self._plan: list[Step] = []

    def choose(self, decision: Decision) -> Move:
        moves = decision.legal()
        if len(moves) == 1:
            return moves[0]
        if not self._plan or self._plan[0][0] != moves:
            world = decision.sample(self._luck.seed())
            if not (self._reader and self._reader.reads(world)):
                self._reader = Reader(world)
            self._plan = Planner(decision, world, self._reader, self._luck).best().steps
        return self._plan.pop(0)[1]
