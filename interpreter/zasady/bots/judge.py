"""How good a state is for each seat, as one number."""

from __future__ import annotations

from zasady.bots.reading import Reader
from zasady.engine.machine import Machine


class Yardstick:
    """How well a seat stands. This one asks the game's `evaluate`, or else its score; a bot may bring its own."""

    def standing(self, state: Machine, seat: int) -> float:
        return state.evaluate(seat)

    def looks_ahead(self, reader: Reader) -> bool:
        """It counts what will bring points later, so it can be read at the end of any turn."""
        return reader.has_formula


class Judge:
    def __init__(self, yardstick: Yardstick, start: Machine) -> None:
        self._yardstick = yardstick
        self._players: int = start.engine.layout.players
        self._stake = 1.0
        """What winning is worth in the game's own units: as much as all that stands on the table."""
        for seat in range(self._players):
            self._stake += abs(yardstick.standing(start, seat))

    def leads(self, state: Machine) -> list[float]:
        """How far the average player of each seat's team is ahead of the average rival. A sample only guesses teams."""
        standings, teams = [self._yardstick.standing(state, seat) for seat in range(self._players)], state.teams()
        leads = [_lead(standings, teams, team) for team in teams]
        if not state.over:
            return leads
        winners, is_draw = state.winners(), state.is_draw()
        if is_draw and len(winners) == len(leads):
            return [0.0] * len(leads)
        shares = len({teams[seat] for seat in winners}) if is_draw else 1
        return [
            max(lead, 0.0) + self._stake / shares if seat in winners else min(lead, 0.0) - self._stake
            for seat, lead in enumerate(leads)
        ]


def _lead(standings: list[float], teams: list[int], team: int) -> float:
    own, others, size = 0.0, 0.0, 0
    for seat, standing in enumerate(standings):
        if teams[seat] == team:
            own, size = own + standing, size + 1
        else:
            others += standing
    return own / size - others / max(1, len(teams) - size)
