"""Finds the ways to play one action, each judged as soon as the action is over."""

from __future__ import annotations

from fractions import Fraction

from attrs import frozen

from zasady.bots.learning.appraisal import Appraisal
from zasady.bots.planner import Line, Step
from zasady.bots.reading import legal, may_make, offers_actions, other_dice
from zasady.engine.kernel.luck import WORD
from zasady.engine.machine import Machine
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import ASK, CHANCE, WORK
from zasady.wasm import natively, nothing, tidy

_LONGEST_ACTION = 24
_CONTENDERS = 3
_MORE_ROLLS = 4
"""So many times as many, for the few best lines, so that none is chosen for some lucky rolls."""

Regrets = dict[Move, float]
"""How far each move fell behind the best of its question, when it was last tried."""


@frozen
class Effort:
    variations: int
    """Roughly how many tries go into other ways to play the best first moves."""
    rolls: int
    """Tries of a line with dice."""


def is_within_action(state: Machine, seat: int) -> bool:
    return state.player == seat and not offers_actions(state)


@natively(nothing)
def _let_chance_decide(state: Machine) -> None:
    """With explicit chance, which only Python plays. Afterwards it looks as if dice had fallen."""
    while state.player == CHANCE:
        state.set_luck(other_dice(state.luck() + 1))
        left = Fraction(state.luck(), WORD + 1)
        state.apply(next(move for move, odds in state.slots[ASK].chances() if (left := left - odds) < 0))


class Lines:
    def __init__(self, world: Machine, trial: Machine, appraisal: Appraisal, regrets: Regrets, effort: Effort) -> None:
        self._effort = effort
        self._world, self._trial, self._appraisal, self._regrets = world, trial, appraisal, regrets
        self._seat: int = world.player
        self._uneven: set[Line] = set()
        """Those on which the dice have a say."""
        self._tried = 0
        self.work = 0
        """As `Learner.work`."""

    def explore(self) -> list[Line]:
        """A line for each first move, the best first. The best are improved step by step."""
        question = legal(self._world)
        lines = self._ranked([self._follow(self._world, [(question, move)]) for move in question], 0)
        enough = self._tried + self._effort.variations
        for index, line in enumerate(lines):
            best, depth = line, 1
            while depth < len(best.steps) and self._tried < enough:
                best, depth = self._varied(best, depth), depth + 1
            lines[index] = best
        lines.sort(key=lambda line: -line.worth)
        rolls = _MORE_ROLLS * self._effort.rolls
        for _ in range(_CONTENDERS):
            doubtful = [line for line in lines[:2] if line.tries < rolls and line in self._uneven]
            if not doubtful or len(lines) == 1:
                break
            self._roll_again(self._after(self._world, doubtful[0].steps[:-1]), doubtful[0], rolls)
            lines.sort(key=lambda line: -line.worth)
        return lines

    def replay(self, state: Machine, line: Line) -> Machine:
        """Make as much of the line as is legal in this state, and go on to the end of the action."""
        for _, move in line.steps:
            if not may_make(state, self._seat, move):
                break
            self._make(state, move)
        return self._finished(state)

    def _varied(self, line: Line, depth: int) -> Line:
        before, (question, usual) = line.steps[:depth], line.steps[depth]
        if len(question) == 1:
            return line
        start = self._after(self._world, before)
        others = [self._follow(start, [*before, (question, move)]) for move in question if move != usual]
        return self._ranked([line, *others], depth)[0]

    def _ranked(self, lines: list[Line], depth: int) -> list[Line]:
        lines.sort(key=lambda line: -line.worth)
        for line in lines:
            self._regrets[line.steps[depth][1]] = lines[0].worth - line.worth
        return lines

    def _after(self, start: Machine, steps: list[Step]) -> Machine:
        state = start.clone() if steps else start
        for _, move in steps:
            self._make(state, move)
        return state

    def _follow(self, start: Machine, steps: list[Step]) -> Line:
        """Make the last of the steps, and give the usual answer to each question until dice fall."""
        dice, state, line, given = start.luck(), self._trial.become(start), Line(steps), len(steps) - 1
        self._make(state, steps[-1][1])
        while state.luck() == dice and is_within_action(state, self._seat) and len(steps) < _LONGEST_ACTION:
            steps.append((legal(state), self._usual(state)))
            self._make(state, steps[-1][1])
        has_rolled = state.luck() != dice
        line.add(self._appraisal.worth(self._finished(state)))
        if has_rolled:
            self._roll_again(self._after(start, steps[given:-1]), line, self._effort.rolls)
        self._tried += line.tries
        tidy()
        return line

    def _roll_again(self, start: Machine, line: Line, rolls: int) -> None:
        """`start` is the state before the line's last step."""
        while line.tries < rolls:
            state = self._trial.become(start)
            state.set_luck(other_dice(start.luck() + line.tries))
            self._make(state, line.steps[-1][1])
            worth = self._appraisal.worth(self._finished(state))
            if abs(worth - line.worth) > 1e-9:
                self._uneven.add(line)
            line.add(worth)

    def _usual(self, state: Machine) -> Move:
        return min(state.question(), key=lambda move: self._regrets.get(move, 0.0))

    def _finished(self, state: Machine) -> Machine:
        for _ in range(_LONGEST_ACTION):
            if not is_within_action(state, self._seat):
                break
            self._make(state, self._usual(state))
        return state

    def _make(self, state: Machine, move: Move) -> None:
        state.apply(move)
        _let_chance_decide(state)
        metered: int = state.slots[WORK]
        self.work += 2_200 + metered // 14
