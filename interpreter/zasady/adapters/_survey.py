"""Exact bounds of a game that is small enough to walk in full."""

from __future__ import annotations

from attrs import frozen

from zasady import CHANCE, Move, PlayError, State
from zasady.adapters._payoff import Payoff

MOST_NODES = 20_000


@frozen
class Survey:
    longest: int
    """The most decisions, or steps of chance, in one game."""
    payoffs: frozenset[tuple[float, ...]]


def survey(root: State, payoff: Payoff, limit: int) -> Survey | None:
    """None if the tree is too large, or if some game in it reaches the limit or a fault in the rules."""
    pending: list[tuple[State, Move | None, int, int]] = [(root, None, 0, 0)]
    nodes, longest, payoffs = 1, 1, set[tuple[float, ...]]()
    try:
        while pending:
            parent, move, decisions, chances = pending.pop()
            state = parent.clone()
            if move:
                state.apply(move)
            if state.over:
                payoffs.add(tuple(payoff.of(state)))
            moves, by_chance = state.legal(), state.player == CHANCE
            nodes, longest = nodes + len(moves), max(longest, decisions, chances)
            if nodes > MOST_NODES or longest >= limit:
                return None
            pending += [(state, it, decisions + (not by_chance), chances + by_chance) for it in moves]
    except PlayError:
        return None
    return Survey(longest, frozenset(payoffs))
