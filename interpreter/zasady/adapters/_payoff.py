"""What a game is worth to each seat when it ends, and the exact bounds of that in a game small enough to walk."""

from __future__ import annotations

import random

from attrs import frozen

from zasady import CHANCE, Move, PlayError, State, UsageError
from zasady.adapters._outline import Outline
from zasady.errors import printable
from zasady.files.untrusted import brief

MOST_NODES = 20_000


class Payoff:
    def __init__(self, outline: Outline, name: str | None) -> None:
        if name not in (None, "score", "win"):
            raise UsageError(printable(f"'payoff' is 'score' or 'win', not {brief(name)}."))
        self.name = name or ("score" if outline.has_score else "win")
        self.sign = -1 if outline.rules.lowest_wins else 1
        self._has_teams = bool(outline.rules.teams)
        self.is_cooperative = outline.all_can_lose or outline.all_can_win or outline.players == 1
        """To win together is better than to lose together, so the payoffs of "win" need not cancel out."""

    def of(self, state: State) -> list[float]:
        """A game that was cut short has no winner, and its scores are as they stand."""
        if self.name == "score":
            return [float(self.sign * score) for score in state.scores()]
        players, winners = state.players, state.winners
        if len(winners) in (0, players):
            is_decided = self.is_cooperative and state.over and "draw" not in state.results()
            return [(1.0 if winners else -1.0) if is_decided else 0.0] * players
        if self._has_teams:
            # The smaller side gets or pays 1 each.
            stake = min(len(winners), players - len(winners))
            return [
                stake / len(winners) if it in winners else -stake / (players - len(winners)) for it in range(players)
            ]
        loss = 1 / (players - 1)
        gain = (players - len(winners)) / (len(winners) * (players - 1))
        return [gain if seat in winners else -loss for seat in range(players)]


@frozen
class Survey:
    longest: int
    """The most decisions, or steps of chance, in one game."""
    payoffs: frozenset[tuple[float, ...]]


def _is_vast(root: State, limit: int) -> bool:
    """Whether one random game had such long odds that a tree small enough to walk would hardly ever give it."""
    state, luck, odds = root.clone(), random.Random(0), 1
    for _ in range(limit):
        if state.over or odds > MOST_NODES**3:
            break
        odds *= len(moves := state.legal())
        state.apply(luck.choice(moves))
    return odds > MOST_NODES**3


def survey(root: State, payoff: Payoff, limit: int) -> Survey | None:
    """None if the tree is too large, or if some game in it reaches the limit or a fault in the rules."""
    pending: list[tuple[State, Move | None, int, int]] = [(root, None, 0, 0)]
    nodes, longest, payoffs = 1, 1, set[tuple[float, ...]]()
    try:
        if _is_vast(root, limit):
            return None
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
