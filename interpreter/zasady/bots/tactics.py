"""Finds forced wins and losses in games for two with nothing hidden and no `evaluate`, as far as no dice fall."""

from __future__ import annotations

from zasady import Move, State
from zasady.bots.reading import dice_to_come, teams_in
from zasady.bots.searcher import Task

_DEEPEST = 30


class _OutOfBudget(Exception):
    pass


def sound_moves(task: Task, budget: int) -> list[Move]:
    """The moves that force the quickest win; or else those that lose last or never, as far as `budget` moves show."""
    world = task.world
    search, moves = _AlphaBeta(world, budget), world.legal()
    if world.players != 2 or len(set(teams_in(world))) != 2 or task.reader.has_secrets or task.reader.has_formula:
        return moves
    try:
        for depth in range(_DEEPEST):
            search.was_cut = False
            results = {move: search.result(world, move, depth, -1, 1) for move in moves}
            best = max(results.values())
            if best < 0:
                break
            moves = [move for move in moves if results[move] == best]
            if best > 0 or len(moves) == 1 or not search.was_cut:
                break
    except _OutOfBudget:
        pass
    return moves


class _AlphaBeta:
    def __init__(self, world: State, budget: int) -> None:
        self._seat, self._dice, self._left = world.player, dice_to_come(world), budget
        self.was_cut = False
        """Some line goes on beyond the depth."""

    def result(self, before: State, move: Move, depth: int, least: int, most: int) -> int:
        """1 if the move surely wins for the seat, -1 if it surely loses, and otherwise 0."""
        self._left -= 1
        if self._left < 0:
            raise _OutOfBudget
        state = before.clone()
        state.apply(move)
        if dice_to_come(state) != self._dice:
            return 0
        if state.over:
            return (self._seat in state.winners) - (1 - self._seat in state.winners)
        if not depth:
            self.was_cut = True
            return 0
        is_own = state.player == self._seat
        for reply in state.legal():
            result = self.result(state, reply, depth - 1, least, most)
            least, most = (max(least, result), most) if is_own else (least, min(most, result))
            if least >= most:
                break
        return least if is_own else most
