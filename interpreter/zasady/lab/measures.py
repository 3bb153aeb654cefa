"""What is measured, and the readings that one finished game gives."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum

from zasady import State
from zasady.engine.queries.usage import Use, usage_of
from zasady.lab.estimates import Reading


class Measure(StrEnum):
    WINS = "wins"
    SEAT_SCORE = "seat_score"
    LEAD = "lead"
    """A seat's score less the average of its rivals'."""
    BOT_WINS = "bot_wins"
    BOT_SCORE = "bot_score"
    DRAWS = "draws"
    LOSSES = "losses"
    """Games that everybody lost."""
    TEAM_WINS = "team_wins"
    TEAM_SCORE = "team_score"
    SCORE = "score"
    MARGIN = "margin"
    """From the best score to that of the best rival."""
    PART = "part"
    TURNS = "turns"
    DECISIONS = "decisions"
    PLAYED = "played"
    COPIES = "copies"
    FIRST_TURN = "first_turn"
    POINTS = "points"
    OWNER_WINS = "owner_wins"
    FIRST_OWNER_WINS = "first_owner_wins"
    """Of the one player who had it before any rival."""
    TOP_OWNER_WINS = "top_owner_wins"
    """Of the one player who had more copies than any rival."""


RATES = frozenset(
    {Measure.DRAWS, Measure.LOSSES, Measure.PLAYED, *(measure for measure in Measure if measure.endswith("wins"))}
)
PER_GAME = frozenset({Measure.PLAYED, Measure.COPIES})
"""A game without the card gives no reading, and counts as zero."""

Key = tuple[Measure, str | int | None]
"""A measure, and the seat, bot, team, card or part of the score that it is of."""
Readings = dict[Key, Reading]


def read(state: State, bots: Sequence[str], decisions: int, *, lowest_wins: bool) -> Readings:
    usage, scores, players = usage_of(state), state.scores(), state.players
    results, teams = state.results(), state.teams()
    winners = {seat for seat, result in enumerate(results) if result == "win"}
    total = sum(scores)
    found: Readings = {
        (Measure.DRAWS, None): ("draw" in results, 1),
        (Measure.LOSSES, None): (not state.winners, 1),
        (Measure.SCORE, None): (total, players),
        (Measure.DECISIONS, None): (decisions, 1),
    }
    if usage.turns is not None:
        found[Measure.TURNS, None] = (usage.turns, 1)
    first, *others = sorted(range(players), key=scores.__getitem__, reverse=not lowest_wins)
    if rivals := [seat for seat in others if teams[seat] is None or teams[seat] != teams[first]]:
        found[Measure.MARGIN, None] = (abs(scores[first] - scores[rivals[0]]), 1)
    for seat, score in enumerate(scores):
        found[Measure.WINS, seat] = (seat in winners, 1)
        found[Measure.SEAT_SCORE, seat] = (score, 1)
        found[Measure.LEAD, seat] = (players * score - total, players - 1)
    for names, wins, scored in (
        (bots, Measure.BOT_WINS, Measure.BOT_SCORE),
        (teams, Measure.TEAM_WINS, Measure.TEAM_SCORE),
    ):
        for name in filter(None, dict.fromkeys(names)):
            seats = [seat for seat, it in enumerate(names) if it == name]
            found[wins, name] = (not winners.isdisjoint(seats), 1)
            found[scored, name] = (sum(scores[seat] for seat in seats), len(seats))
    for part, points in usage.parts.items():
        found[Measure.PART, part] = (points, players)
    for kind, uses in usage.kinds.items():
        _read_card(found, kind, uses, winners)
    return found


def _read_card(found: Readings, kind: str, uses: dict[int, Use], winners: set[int]) -> None:
    copies = sum(use.copies for use in uses.values())
    found[Measure.PLAYED, kind] = (1, 1)
    found[Measure.COPIES, kind] = (copies, 1)
    found[Measure.OWNER_WINS, kind] = (len(winners & uses.keys()), len(uses))
    if turns := [use.first_turn for use in uses.values() if use.first_turn is not None]:
        found[Measure.FIRST_TURN, kind] = (sum(turns), len(turns))
    if points := [use.points for use in uses.values() if use.points is not None]:
        found[Measure.POINTS, kind] = (sum(points), copies)
    for measure, claims in (
        (Measure.TOP_OWNER_WINS, {seat: use.copies for seat, use in uses.items()}),
        (Measure.FIRST_OWNER_WINS, {seat: -use.order for seat, use in uses.items() if use.order is not None}),
    ):
        best = [seat for seat, claim in claims.items() if claim == max(claims.values())]
        if len(best) == 1:
            found[measure, kind] = (best[0] in winners, 1)
