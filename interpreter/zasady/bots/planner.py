"""Compares the ways to play one action, each followed by a plain end of the turn."""

from __future__ import annotations

import heapq
import itertools

from attrs import define

from zasady import Move, State
from zasady.bots.reading import dice_to_come, other_dice, set_dice, took_a_risk, whose_turn
from zasady.bots.searcher import Task

_LONGEST_TURN = 40
_LONGEST_GAME = 200
_FEWEST_BLIND = 8
"""Decisions that are played before a bare score is read, since it often lags behind the moves that earn it."""

Step = tuple[list[Move], Move]
"""A question and its answer."""


@define
class Line:
    """One way to play an action, as far as it can be planned: up to the first dice or another player's decision."""

    steps: list[Step]
    total: float = 0
    tries: int = 0

    def add(self, result: float) -> None:
        self.total += result
        self.tries += 1

    @property
    def worth(self) -> float:
        return self.total / self.tries

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple([move for _, move in self.steps])

    def plan(self, task: Task) -> list[Step]:
        """The steps after the first, until there is something new to see."""
        state = task.world.clone()
        for index, (_, move) in enumerate(self.steps, 1):
            if task.reader.uncovers(state, move):
                return self.steps[1:index]
        return self.steps[1:]


class Planner:
    def __init__(self, task: Task, rolls: int) -> None:
        """A line with dice is tried with this many `rolls`."""
        self._task, self._reader, self._luck, self._rolls = task, task.reader, task.luck, rolls
        self._seat, self._turn = task.decision.seat, whose_turn(task.world)
        self._closing_dice = dice_to_come(task.world)

    def explore(self, firsts: list[Move], budget: int) -> list[Line]:
        """Try each first move, then vary the later steps of the most promising lines. The best come first."""
        lines: list[Line] = []
        order, world = itertools.count(), self._task.world
        forks: list[tuple[float, int, State, list[Step], list[Move]]] = [(0, -1, world, [], firsts)]
        while forks and len(lines) < budget:
            _, _, fork, before, untried = heapq.heappop(forks)
            question = fork.legal()
            for move in untried:
                passed: list[State] = []
                lines.append(line := self._follow(fork, [*before, (question, move)], passed))
                for index, state in enumerate(passed, len(before) + 1):
                    others = line.steps[index][0][1:]
                    heapq.heappush(forks, (-line.worth, next(order), state, line.steps[:index], others))
        return sorted(self._luck.shuffled(lines), key=lambda line: -line.worth)

    def try_again(self, lines: list[Line]) -> list[float]:
        """What each line leads to in a fresh sample."""
        world = self._task.sample()
        self._closing_dice = dice_to_come(world)
        return [self._replay(world, line) for line in lines]

    def _follow(self, start: State, steps: list[Step], passed: list[State]) -> Line:
        """Make the last of the steps, and go on with the first move of each question, noting the states passed."""
        reader, dice, state, line = self._reader, dice_to_come(start), start.clone(), Line(steps)
        self._make(state, steps[-1][1])
        while dice_to_come(state) == dice and state.player == self._seat and len(steps) < _LONGEST_TURN:
            if reader.offers_actions(state):
                break
            start, question = state.clone(), state.legal()
            passed.append(start)
            steps.append((question, question[0]))
            state.apply(question[0])
        has_rolled = took_a_risk(start, state)
        line.add(self._finish(state, at_random=has_rolled))
        while has_rolled and line.tries < self._rolls:
            state = start.clone()
            set_dice(state, other_dice(dice + line.tries))
            state.apply(steps[-1][1])
            line.add(self._finish(state, at_random=True))
        return line

    def _replay(self, start: State, line: Line) -> float:
        state = start.clone()
        for _, move in line.steps:
            if state.player != self._seat or move not in state.legal():
                break
            self._make(state, move)
        return self._finish(state, at_random=took_a_risk(start, state))

    def _make(self, state: State, move: Move) -> None:
        if move == self._reader.way_out(state):
            # What is rolled after the turn is the same for all lines, so that it favours none.
            set_dice(state, self._closing_dice)
        state.apply(move)

    def _finish(self, state: State, *, at_random: bool) -> float:
        """Play on until the state can be judged, and judge it."""
        reader, pick = self._reader, self._luck.pick
        can_judge, others_moved = reader.has_formula or reader.has_score, False
        fewest = 0 if reader.has_formula else _FEWEST_BLIND
        for count in range(_LONGEST_TURN if can_judge else _LONGEST_GAME):
            if state.over or (can_judge and count >= fewest and self._is_far_enough(state, others_moved)):
                break
            others_moved |= state.player != self._seat
            if others_moved:
                state.apply(pick(state.legal()))
            else:
                self._make(state, reader.way_out(state) or (pick(state.legal()) if at_random else state.legal()[0]))
        return self._task.judge.leads(state)[self._seat]

    def _is_far_enough(self, state: State, others_moved: bool) -> bool:
        """`evaluate` is read at the end of the turn. A bare score may only move once the others have answered."""
        reader = self._reader
        if state.player != self._seat:
            return reader.has_formula and (whose_turn(state) != self._turn or reader.offers_actions(state))
        return others_moved or (state.players == 1 and reader.offers_actions(state) and not reader.way_out(state))
