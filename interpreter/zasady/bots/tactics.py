"""Finds forced wins and losses in games for two with nothing hidden and no `evaluate`, as far as no dice fall."""

from __future__ import annotations

from zasady.bots.reading import Moves, legal
from zasady.bots.searcher import Task
from zasady.engine.machine import Machine
from zasady.engine.tables.moves import Move
from zasady.wasm import Word, tidy

_DEEPEST = 30


class _OutOfBudget(Exception):
    pass


def sound_moves(task: Task, budget: int) -> Moves:
    """The moves that force the quickest win; or else those that lose last or never, as far as `budget` moves show."""
    world = task.world
    search, moves, teams = _AlphaBeta(world, budget), legal(world), world.teams()
    if len(teams) != 2 or teams[0] == teams[1] or task.reader.has_secrets or task.looks_ahead or len(moves) > budget:
        return moves
    try:
        for depth in range(_DEEPEST):
            search.was_cut = False
            results = [search.result(world, move, depth, -1, 1) for move in moves]
            best = max(results)
            if best < 0:
                break
            moves = tuple([move for move, result in zip(moves, results, strict=True) if result == best])
            if best > 0 or len(moves) == 1 or not search.was_cut:
                break
            tidy()
    except _OutOfBudget:
        pass
    return moves


class _AlphaBeta:
    def __init__(self, world: Machine, budget: int) -> None:
        self._seat: int = world.player
        self._dice: Word = world.luck()
        self._left = budget
        self.was_cut = False
        """Some line goes on beyond the depth."""

    def result(self, before: Machine, move: Move, depth: int, least: int, most: int) -> int:
        """1 if the move surely wins for the seat, -1 if it surely loses, and otherwise 0."""
        self._left -= 1
        if self._left < 0:
            raise _OutOfBudget
        state = before.clone()
        state.apply(move)
        if state.luck() != self._dice:
            return 0
        if state.over:
            return (self._seat in state.winners()) - (1 - self._seat in state.winners())
        if not depth:
            self.was_cut = True
            return 0
        is_own = state.player == self._seat
        for reply in legal(state):
            result = self.result(state, reply, depth - 1, least, most)
            least, most = (max(least, result), most) if is_own else (least, min(most, result))
            if least >= most:
                break
            tidy()
        return least if is_own else most
