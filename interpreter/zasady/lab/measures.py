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
    SCORE = "score"
    MARGIN = "margin"
    """From the best score to the next."""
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


RATES = frozenset({Measure.DRAWS, Measure.PLAYED, *(measure for measure in Measure if measure.endswith("wins"))})
PER_GAME = frozenset({Measure.PLAYED, Measure.COPIES})
"""A game without the card gives no reading, and counts as zero."""

Key = tuple[Measure, str | int | None]
"""A measure, and the seat, bot, card or part of the score that it is of."""
Readings = dict[Key, Reading]


def read(state: State, bots: Sequence[str], decisions: int, *, lowest_wins: bool) -> Readings:
    usage, scores, players = usage_of(state), state.scores(), state.players
    winner = state.winners[0] if len(state.winners) == 1 else None
    total = sum(scores)
    found: Readings = {
        (Measure.DRAWS, None): (winner is None, 1),
        (Measure.SCORE, None): (total, players),
        (Measure.DECISIONS, None): (decisions, 1),
    }
    if usage.turns is not None:
        found[Measure.TURNS, None] = (usage.turns, 1)
    if players > 1:
        best, second = sorted(scores, reverse=not lowest_wins)[:2]
        found[Measure.MARGIN, None] = (abs(best - second), 1)
    for seat, score in enumerate(scores):
        found[Measure.WINS, seat] = (seat == winner, 1)
        found[Measure.SEAT_SCORE, seat] = (score, 1)
        found[Measure.LEAD, seat] = (players * score - total, players - 1)
    for name in dict.fromkeys(bots):
        seats = [seat for seat, bot in enumerate(bots) if bot == name]
        found[Measure.BOT_WINS, name] = (winner in seats, 1)
        found[Measure.BOT_SCORE, name] = (sum(scores[seat] for seat in seats), len(seats))
    for part, points in usage.parts.items():
        found[Measure.PART, part] = (points, players)
    for kind, uses in usage.kinds.items():
        _read_card(found, kind, uses, winner)
    return found


def _read_card(found: Readings, kind: str, uses: dict[int, Use], winner: int | None) -> None:
    copies = sum(use.copies for use in uses.values())
    found[Measure.PLAYED, kind] = (1, 1)
    found[Measure.COPIES, kind] = (copies, 1)
    found[Measure.OWNER_WINS, kind] = (winner in uses, len(uses))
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
            found[measure, kind] = (best[0] == winner, 1)
