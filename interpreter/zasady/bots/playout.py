"""Quick, plausible play for the games that search imagines."""

from __future__ import annotations

import math

from attrs import define, field

from zasady import Move, State
from zasady.bots.reading import dice_to_come, set_dice
from zasady.bots.searcher import Task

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
    best: float = 0


class Playout:
    """For each action it tries the first moves that have gained most lately and one at random, and keeps the best."""

    def __init__(self) -> None:
        self._openings: dict[int, dict[Move, _Opening]] = {}

    def ranked(self, seat: int, moves: list[Move]) -> list[Move]:
        """Those that were never tried come first."""
        openings = self._openings.setdefault(seat, {})
        return sorted(moves, key=lambda move: -openings[move].best if move in openings else -math.inf)

    def action(self, task: Task, state: State, lead: float) -> tuple[Move, ...]:
        """The steps of an action for the deciding seat, whose lead is given."""
        way_out, moves = task.reader.way_out(state), state.legal()
        if len(moves) == 1:
            return (moves[0],)
        ranked = self.ranked(state.player, [move for move in moves if move != way_out])
        tried, others = ranked[:_FAVOURITES], ranked[_FAVOURITES:]
        best, chosen = (0.0, [way_out]) if way_out else (-math.inf, [])
        for move in [*tried, task.luck.pick(others)] if others else tried:
            gain, steps = self._try(task, state.clone(), move, lead)
            if gain > best:
                best, chosen = gain, steps
        return tuple(chosen)

    def _try(self, task: Task, state: State, move: Move, lead: float) -> tuple[float, list[Move]]:
        seat, steps = state.player, [move]
        opening = self._openings[seat].get(move) or self._openings[seat].setdefault(move, _Opening())
        gains = opening.by_second
        seconds: list[Move] = []
        # Other dice than those to come, or it would know which risks pay.
        set_dice(state, dice_to_come(state))
        dice = dice_to_come(state)
        state.apply(move)
        while state.player == seat and not task.reader.offers_actions(state) and len(steps) < _LONGEST_ACTION:
            if seconds:
                move = state.legal()[0]
            elif task.luck.fraction() < _STRAYING:
                move = task.luck.pick(seconds := state.legal())
            else:
                move = max(seconds := state.legal(), key=lambda second: gains.get(second, math.inf))
            steps.append(move)
            state.apply(move)
        second, gain = steps[1] if seconds else None, task.judge.leads(state)[seat] - lead
        if dice_to_come(state) != dice:
            gain += _MEMORY * (gains.get(second, gain) - gain)
        gains[second] = gain
        opening.best = max([gains.get(second, gain) for second in seconds], default=gain)
        return gain, steps
