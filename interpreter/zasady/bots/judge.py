"""How good a state is for a seat, as one number."""

from __future__ import annotations

from zasady import State


class Judge:
    def __init__(self, start: State) -> None:
        self._seats = range(start.players)
        self.stake = 1 + sum([abs(start.evaluate(seat)) for seat in self._seats])
        """What winning is worth, in the game's own units: as much as all that stands on the table."""

    def leads(self, state: State) -> list[float]:
        """For each seat, how far it is ahead of the average rival."""
        standings = [state.evaluate(seat) for seat in self._seats]
        total, rivals = sum(standings), len(standings) - 1 or 1
        leads = [own - (total - own) / rivals for own in standings]
        if not state.over:
            return leads
        winners = state.winners
        if len(winners) == len(leads) > 1:
            return [0.0] * len(leads)
        return [
            max(lead, 0) + self.stake / len(winners) if seat in winners else min(lead, 0) - self.stake
            for seat, lead in enumerate(leads)
        ]
