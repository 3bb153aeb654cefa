"""Finds the ways to play one action, each judged as soon as the action is over."""

from __future__ import annotations

from zasady.bots.learning.appraisal import Appraisal
from zasady.bots.planner import Line, Step
from zasady.bots.reading import Moves, legal, may_make, offers_actions, other_dice
from zasady.engine.machine import Machine
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import WORK
from zasady.wasm import tidy

_LONGEST_ACTION = 24
_ROLLS = 3
_MORE_ROLLS = 12
"""For the few best lines with dice, so that none is chosen for three lucky rolls."""
_CONTENDERS = 3

Regrets = dict[Move, float]
"""How far each move fell behind the best of its question, when it was last tried."""


def is_within_action(state: Machine, seat: int) -> bool:
    return state.player == seat and not offers_actions(state)


class Lines:
    def __init__(self, world: Machine, trial: Machine, appraisal: Appraisal, regrets: Regrets) -> None:
        self._world, self._trial, self._appraisal, self._regrets = world, trial, appraisal, regrets
        self._seat: int = world.player
        self._uneven: set[Line] = set()
        """Those on which the dice have a say."""
        self.tried = self.moves_made = self.listed = self.work = 0

    def explore(self, firsts: Moves, variations: int) -> list[Line]:
        """A line for each first move, the best first. The best are improved step by step, in about so many tries."""
        question = legal(self._world)
        lines = self._ranked([self._follow(self._world, [(question, move)]) for move in firsts], 0)
        enough = self.tried + variations
        for index, line in enumerate(lines):
            best, depth = line, 1
            while depth < len(best.steps) and self.tried < enough:
                best, depth = self._varied(best, depth), depth + 1
            lines[index] = best
        lines.sort(key=lambda line: -line.worth)
        for _ in range(_CONTENDERS):
            doubtful = [line for line in lines[:2] if line.tries < _MORE_ROLLS and line in self._uneven]
            if not doubtful or len(lines) == 1:
                break
            self._roll_again(self._after(self._world, doubtful[0].steps[:-1]), doubtful[0], _MORE_ROLLS)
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
            self._roll_again(self._after(start, steps[given:-1]), line, _ROLLS)
        self.tried += line.tries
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
        work: int = state.slots[WORK]
        self.moves_made += 1
        self.listed += len(state.question())
        self.work += work
