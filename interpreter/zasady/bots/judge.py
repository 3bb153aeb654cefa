"""How good a state is for each seat, as one number."""

from __future__ import annotations

from zasady import State


class Judge:
    def __init__(self, start: State) -> None:
        self._seats, self._rivals = range(start.players), start.players - 1 or 1
        self._stake = 1 + sum(map(abs, self._standings(start)))
        """What winning is worth in the game's own units: as much as all that stands on the table."""

    def _standings(self, state: State) -> list[int]:
        return [state.evaluate(seat) for seat in self._seats]

    def leads(self, state: State) -> list[float]:
        """How far each seat is ahead of its average rival."""
        standings = self._standings(state)
        total = sum(standings)
        leads = [own - (total - own) / self._rivals for own in standings]
        if not state.over:
            return leads
        winners = state.winners
        if len(winners) == len(leads) > 1:
            return [0.0] * len(leads)
        return [
            max(lead, 0) + self._stake / len(winners) if seat in winners else min(lead, 0) - self._stake
            for seat, lead in enumerate(leads)
        ]
