"""Compares the ways to play one action, each followed by a plain end of the turn."""

from __future__ import annotations

from attrs import define

from zasady.bots.judge import Yardstick
from zasady.bots.reading import (
    Moves,
    Reader,
    first_legal,
    legal,
    may_make,
    moment_of,
    offers_actions,
    other_dice,
    took_a_risk,
    uncovers,
)
from zasady.bots.searcher import Searcher, Task
from zasady.engine.machine import Machine
from zasady.engine.tables.moves import Move
from zasady.wasm import Word, tidy

_LONGEST_TURN = 40
_LONGEST_GAME = 200
_FEWEST_BLIND = 8
"""Decisions that are played before a bare score is read, since it often lags behind the moves that earn it."""
_LISTED = 500_000
"""Moves that may be listed in the play after all lines together, and again after all their further tries.

A decision takes time by the number of its moves, so this cuts the play short only where there are very many."""
_MOST_PAIRS = 4_000_000
"""Of a question's moves and those tried, beyond which only some are."""

Step = tuple[Moves, Move]
"""A question and its answer."""


@define(eq=False)
class Line:
    """One way to play an action, as far as it can be planned: up to the first dice or another player's decision."""

    steps: list[Step]
    total: float = 0.0
    tries: int = 0

    def add(self, result: float) -> None:
        self.total += result
        self.tries += 1

    @property
    def worth(self) -> float:
        return self.total / self.tries

    @property
    def moves(self) -> Moves:
        return tuple([move for _, move in self.steps])

    def plan(self, task: Task) -> list[Step]:
        """The steps after the first, until there is something new to see."""
        state = task.trial.become(task.world) if len(self.steps) > 1 else task.world
        for index, (_, move) in enumerate(self.steps[:-1], 1):
            if not may_make(state, task.seat, move) or uncovers(state, move):
                return self.steps[1:index]
        return self.steps[1:]


class Follower(Searcher):
    """Plays the line that it has chosen step by step, for as long as it is asked what it expected."""

    def __init__(self, seed: int, yardstick: Yardstick) -> None:
        super().__init__(seed, yardstick)
        self._plan: list[Step] = []

    def move(self, reader: Reader, machine: Machine) -> Move:
        if self._plan and self._plan[0][0] == legal(machine):
            return self._plan.pop(0)[1]
        self._plan = []
        return super().move(reader, machine)

    def _take_up(self, line: Line, task: Task) -> Move:
        self._plan = line.plan(task)
        return line.steps[0][1]


@define(eq=False)
class _Fork:
    """A question on a line, with the answers that are still to be tried."""

    promise: float
    before: list[Step]
    untried: Moves


class Planner:
    def __init__(self, task: Task, rolls: int) -> None:
        """A line with dice is tried with this many `rolls`."""
        self._task, self._rolls = task, rolls
        self._reader: Reader = task.reader
        self._seat: int = task.seat
        self._turn: int = task.world.turn()
        self._closing_dice: Word = task.world.luck()
        self._allowance = 0
        """Of listed moves, after one line."""

    def explore(self, firsts: Moves, budget: int) -> list[Line]:
        """Try each first move, then vary the later steps of the most promising lines. The best come first."""
        lines: list[Line] = []
        forks = [_Fork(0.0, [], firsts)]
        self._allowance = _LISTED // max(budget, len(firsts))
        while forks and len(lines) < budget:
            fork = max(forks, key=lambda it: it.promise)
            forks.remove(fork)
            start = self._after(self._task.world, fork.before)
            question = legal(start)
            for move in self._affordable(fork.untried):
                lines.append(line := self._follow(start, [*fork.before, (question, move)]))
                for index in range(len(fork.before) + 1, len(line.steps)):
                    forks.append(_Fork(line.worth, line.steps[:index], line.steps[index][0][1:]))
                tidy()
        lines = self._task.luck.shuffled(lines)
        return sorted(lines, key=lambda line: -line.worth)

    def _affordable(self, moves: Moves) -> Moves:
        if len(moves) ** 2 <= _MOST_PAIRS:
            return moves
        mixed: list[Move] = self._task.luck.shuffled(moves)
        return tuple(mixed[: _MOST_PAIRS // len(moves)])

    def try_again(self, lines: list[Line], budget: int) -> list[float]:
        """What each line leads to in a fresh sample. `budget` is the number of all such tries."""
        world = self._task.sample()
        self._closing_dice, self._allowance = world.luck(), _LISTED // budget
        return [self._replay(world, line) for line in lines]

    def _after(self, start: Machine, steps: list[Step]) -> Machine:
        """Few of the states on a line are needed again, so they are not kept but played anew."""
        state = start.clone() if steps else start
        for _, move in steps:
            self._make(state, move)
        return state

    def _follow(self, start: Machine, steps: list[Step]) -> Line:
        """Make the last of the steps, and go on with the first move of each question."""
        dice, state, line, given = start.luck(), self._task.trial.become(start), Line(steps), len(steps) - 1
        before = moment_of(state)
        self._make(state, steps[-1][1])
        while state.luck() == dice and state.player == self._seat and len(steps) < _LONGEST_TURN:
            if offers_actions(state):
                break
            before, question = moment_of(state), legal(state)
            steps.append((question, question[0]))
            state.apply(question[0])
        has_rolled = took_a_risk(before, state)
        line.add(self._finish(state, at_random=has_rolled))
        if has_rolled:
            start = self._after(start, steps[given:-1])
        while has_rolled and line.tries < self._rolls:
            state.become(start)
            state.set_luck(other_dice(dice + line.tries))
            state.apply(steps[-1][1])
            line.add(self._finish(state, at_random=True))
        return line

    def _replay(self, start: Machine, line: Line) -> float:
        state = self._task.trial.become(start)
        for _, move in line.steps:
            if not may_make(state, self._seat, move):
                break
            self._make(state, move)
        return self._finish(state, at_random=took_a_risk(moment_of(start), state))

    def _make(self, state: Machine, move: Move) -> None:
        if move == self._reader.way_out(state):
            # What is rolled after the turn is the same for all lines, so that it favours none.
            state.set_luck(self._closing_dice)
        state.apply(move)

    def _finish(self, state: Machine, *, at_random: bool) -> float:
        """Play on until the state can be judged, and judge it."""
        task, luck = self._task, self._task.luck
        can_judge, others_moved = task.looks_ahead or self._reader.has_score, False
        fewest, left = 0 if task.looks_ahead else _FEWEST_BLIND, self._allowance
        for count in range(_LONGEST_TURN if can_judge else _LONGEST_GAME):
            if state.over or (can_judge and count >= fewest and self._is_far_enough(state, others_moved)):
                break
            left -= len(state.question())
            if left < 0 and not task.looks_ahead:
                break
            others_moved |= state.player != self._seat
            if others_moved:
                state.apply(luck.pick(legal(state)))
            else:
                way_out = self._reader.way_out(state)
                self._make(state, way_out or (luck.pick(legal(state)) if at_random else first_legal(state)))
        return task.judge.leads(state)[self._seat]

    def _is_far_enough(self, state: Machine, others_moved: bool) -> bool:
        """`evaluate` is read at the end of the turn. A bare score may only move once the others have answered."""
        if state.player != self._seat:
            return self._task.looks_ahead and (state.turn() != self._turn or offers_actions(state))
        is_alone = state.engine.layout.players == 1
        return others_moved or (is_alone and offers_actions(state) and not self._reader.way_out(state))
