"""Quick, plausible play for the games that search imagines."""

from __future__ import annotations

import math

from attrs import define, field

from zasady.bots.reading import (
    Moves,
    first_legal,
    legal,
    moment_of,
    offers_actions,
    other_dice,
    took_a_risk,
)
from zasady.bots.searcher import Task
from zasady.engine.machine import Machine
from zasady.engine.tables.moves import Move

_FAVOURITES = 2
_STRAYING = 0.15
"""How often an action's second step is not the one that has gained most."""
_MEMORY = 0.7
"""The weight of earlier gains, when dice have a say."""
_LONGEST_ACTION = 20


@define
class _Opening:
    """What the actions that start with one move have gained lately."""

    by_second: dict[Move | None, float] = field(factory=dict)
    best: float = 0.0


class Preview:
    """What the best action so far has led to, if no dice had a say. Making it for good is then only a copy."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._state: Machine = task.world.clone()
        self.leads: list[float] = []
        """Empty if there is nothing to copy."""

    def keep_trial(self, start: Machine, leads: list[float]) -> None:
        task = self._task
        self.leads = leads if task.trial.luck() == start.luck() else []
        self._state, task.trial = task.trial, self._state

    def take(self, state: Machine) -> list[float]:
        leads, dice, self.leads = self.leads, state.luck(), []
        state.become(self._state).set_luck(dice)
        return leads


class Playout:
    """For each action it tries the first moves that have gained most lately and one at random, and keeps the best."""

    def __init__(self) -> None:
        self._openings: dict[int, dict[Move, _Opening]] = {}

    def ranked(self, seat: int, moves: list[Move]) -> list[Move]:
        """Those that were never tried come first."""
        openings = self._openings.setdefault(seat, {})
        return sorted(moves, key=lambda move: -openings[move].best if move in openings else -math.inf)

    def action(self, task: Task, state: Machine, lead: float, preview: Preview) -> Moves:
        """The steps of an action for the deciding seat, whose lead is given."""
        way_out, moves = task.reader.way_out(state), legal(state)
        if len(moves) == 1:
            return (moves[0],)
        ranked = self.ranked(state.player, [move for move in moves if move != way_out])
        tried, others = ranked[:_FAVOURITES], ranked[_FAVOURITES:]
        best = 0.0 if way_out else -math.inf
        chosen: list[Move] = [way_out] if way_out else []
        # Other dice than those to come, or it would know which risks pay.
        dice = state.luck()
        state.set_luck(other_dice(dice))
        lead_after_passing = _lead_after_passing(task, state, preview) if way_out else lead
        for move in [*tried, task.luck.pick(others)] if others else tried:
            gain, steps, leads = self._try(task, state, move, lead, lead_after_passing)
            if gain > best:
                best, chosen = gain, steps
                preview.keep_trial(state, leads)
        state.set_luck(dice)
        return tuple(chosen)

    def _try(
        self, task: Task, start: Machine, move: Move, lead: float, lead_after_passing: float
    ) -> tuple[float, list[Move], list[float]]:
        seat, state, steps = start.player, task.trial.become(start), [move]
        opening = self._openings[seat].get(move) or self._openings[seat].setdefault(move, _Opening())
        gains = opening.by_second
        seconds: Moves = ()
        state.apply(move)
        while state.player == seat and not offers_actions(state) and len(steps) < _LONGEST_ACTION:
            if seconds:
                move = first_legal(state)
            else:
                seconds = legal(state)
                is_straying = task.luck.fraction() < _STRAYING
                move = task.luck.pick(seconds) if is_straying else max(seconds, key=lambda it: gains.get(it, math.inf))
            steps.append(move)
            state.apply(move)
        # An action that ends the turn is not to blame for what the next player gains as theirs begins.
        leads = task.judge.leads(state)
        gain = leads[seat] - (lead if state.player == seat or state.over else lead_after_passing)
        second = steps[1] if seconds else None
        if took_a_risk(moment_of(start), state):
            gain += _MEMORY * (gains.get(second, gain) - gain)
        gains[second] = gain
        opening.best = max([gains.get(it, gain) for it in seconds], default=gain)
        return gain, steps, leads


def _lead_after_passing(task: Task, start: Machine, preview: Preview) -> float:
    state, passes = task.trial.become(start), 0
    while passes < _LONGEST_ACTION and state.player == start.player and (way_out := task.reader.way_out(state)):
        state.apply(way_out)
        passes += 1
    leads = task.judge.leads(state)
    if passes == 1:
        preview.keep_trial(start, leads)
    return leads[start.player]
