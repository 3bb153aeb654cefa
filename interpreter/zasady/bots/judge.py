"""How good a state is for each seat, as one number."""

from __future__ import annotations

from zasady import State
from zasady.bots.reading import teams_in


class Judge:
    def __init__(self, start: State) -> None:
        self._seats = range(start.players)
        self._stake = 1 + sum(map(abs, self._standings(start)))
        """What winning is worth in the game's own units: as much as all that stands on the table."""

    def _standings(self, state: State) -> list[int]:
        return [state.evaluate(seat) for seat in self._seats]

    def leads(self, state: State) -> list[float]:
        """How far the average player of each seat's team is ahead of the average rival."""
        standings, teams = self._standings(state), teams_in(state)
        total, sums, sizes = sum(standings), dict.fromkeys(teams, 0), dict.fromkeys(teams, 0)
        for seat, team in enumerate(teams):
            sums[team] += standings[seat]
            sizes[team] += 1
        leads = [sums[it] / sizes[it] - (total - sums[it]) / (len(teams) - sizes[it] or 1) for it in teams]
        if not state.over:
            return leads
        winners, is_draw = state.winners, "draw" in state.results()
        if is_draw and len(winners) == len(leads):
            return [0.0] * len(leads)
        shares = len({teams[seat] for seat in winners}) if is_draw else 1
        return [
            max(lead, 0) + self._stake / shares if seat in winners else min(lead, 0) - self._stake
            for seat, lead in enumerate(leads)
        ]
