"""How good the states are that may follow one decision, for the seat that makes it."""

from __future__ import annotations

from zasady.bots.learning.features import Features
from zasady.bots.learning.network import Network
from zasady.bots.learning.sight import Noticed, Sight
from zasady.bots.learning.vectors import WIDTH
from zasady.engine.machine import Machine

_WINNING = 0.5
"""What a win adds to the lead, in a game with a score."""


class Appraisal:
    def __init__(self, features: Features, network: Network, start: Machine, seat: int) -> None:
        self._network, self._seat = network, seat
        self._sight: Sight = Sight(features, start, seat)
        self._sums: list[float] = [0.0] * WIDTH
        network.add(self._sums, self._sight.everything(start))
        self.work = 0

    def worth(self, state: Machine) -> float:
        if state.over:
            return outcome(state, self._seat, self._network.unit)
        noticed, sums = self._sight.changes(state), self._sums[:]
        lead = self._add_standing(noticed, state)
        self._network.add(sums, noticed)
        self.work += len(noticed)
        return self._network.forecast(sums, lead)

    def described(self, state: Machine) -> Noticed:
        """All features of a state in which play goes on, and last the seat's lead."""
        noticed = self._sight.everything(state)
        noticed.append(self._add_standing(noticed, state))
        return noticed

    def _add_standing(self, noticed: Noticed, state: Machine) -> int:
        score, lead = 0, 0
        if self._network.unit:
            scores = state.scores()
            score, lead = scores[self._seat], lead_of(state, scores, self._seat)
        self._sight.add_standing(noticed, state, score, lead)
        return lead


def lead_of(state: Machine, scores: list[int], seat: int) -> int:
    """Of the seat's team over the average rival; or its points, where there is no rival. Higher is better."""
    teams, own, others, size = state.teams(), 0, 0, 0
    for other, score in enumerate(scores):
        if teams[other] == teams[seat]:
            own, size = own + score, size + 1
        else:
            others += score
    # In points times the number of players, to keep the fractions.
    lead = own * len(teams) // size - others * len(teams) // max(1, len(teams) - size)
    return -lead if state.engine.rules.lowest_wins else lead


def outcome(state: Machine, seat: int, unit: int) -> float:
    """What a forecast aims at. A game that was broken off is a draw."""
    result = 0.0
    if state.over:
        winners = state.winners()
        result = 0.0 if state.is_draw() and (seat in winners or not winners) else 1.0 if seat in winners else -1.0
    return lead_of(state, state.scores(), seat) / unit + _WINNING * result if unit else result
