"""What is measured, and the readings that one finished game gives."""

from __future__ import annotations

from enum import StrEnum

from zasady.engine.engine import Engine
from zasady.engine.machine import Machine
from zasady.engine.queries.usage import Survey, SurveyTables, Use
from zasady.engine.tables.slots import Items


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
    UNPLAYED = "unplayed"
    """Somebody held it, and nobody played it."""


_WINS = [measure for measure in Measure if measure.endswith("wins")]
RATES = frozenset({Measure.DRAWS, Measure.LOSSES, Measure.PLAYED, Measure.UNPLAYED, *_WINS})
PER_GAME = frozenset({Measure.PLAYED, Measure.UNPLAYED, Measure.COPIES})
"""A game without the card gives no reading, and counts as zero."""

Subject = str | int | None
"""The seat, bot, team, card or part of the score that a figure is of."""
Key = tuple[Measure, Subject]
Readings = list[int]
"""One game's: for each figure the number of its key, its amount and its count."""

_MEASURES = tuple(Measure)
_NUMBERS: dict[Measure, int] = {measure: number for number, measure in enumerate(_MEASURES)}
_WIDTH = len(_MEASURES)


def key_of(number: int, subjects: list[Subject]) -> Key:
    return _MEASURES[number % _WIDTH], subjects[number // _WIDTH]


def is_of(key: int, measure: Measure) -> bool:
    return key % _WIDTH == _NUMBERS[measure]


class Meter:
    """Reads the finished games of one engine. Its methods are in the native subset."""

    def __init__(self, engine: Engine) -> None:
        rules, seats = engine.rules, range(engine.layout.players)
        self._tables: SurveyTables = engine.derived(SurveyTables)
        self._sign: int = -1 if rules.lowest_wins else 1
        self.subjects: list[Subject] = [None, *seats]
        self._teams: int = self._list([team.id for team in rules.teams])
        self._parts: int = self._list([part.id for part in engine.program.parts])
        self._kinds: int = self._list([kind.id for kind in rules.kinds])
        """Where each of these begins among the subjects."""

    def _list(self, ids: list[str]) -> int:
        self.subjects += ids
        return len(self.subjects) - len(ids)

    def survey(self, machine: Machine) -> Survey:
        """Of the game so far."""
        return Survey(self._tables, machine.slots)

    def read(self, machine: Machine, survey: Survey, subjects: list[int], bots: list[int], decisions: int) -> Readings:
        """`subjects` has the study's number for each of this meter's, and `bots` that of each seat's bot."""
        parts, scores, teams = survey.score(machine.slots), machine.scores(), machine.teams()
        is_draw, declared = machine.is_draw(), machine.winners()
        winners: Items = () if is_draw else declared
        found: Readings = []
        game, players, total, turns = subjects[0], len(scores), sum(scores), survey.turns()
        _put(found, Measure.DRAWS, game, is_draw and len(declared) > 0, 1)
        _put(found, Measure.LOSSES, game, not declared, 1)
        _put(found, Measure.SCORE, game, total, players)
        _put(found, Measure.DECISIONS, game, decisions, 1)
        if turns is not None:
            _put(found, Measure.TURNS, game, turns, 1)
        merits = [self._sign * score for score in scores]
        first = merits.index(max(merits))
        if rivals := [merit for seat, merit in enumerate(merits) if teams[seat] != teams[first]]:
            _put(found, Measure.MARGIN, game, merits[first] - max(rivals), 1)
        for seat, score in enumerate(scores):
            _put(found, Measure.WINS, subjects[1 + seat], seat in winners, 1)
            _put(found, Measure.SEAT_SCORE, subjects[1 + seat], score, 1)
            _put(found, Measure.LEAD, subjects[1 + seat], players * score - total, players - 1)
        _read_sides(found, Measure.BOT_WINS, Measure.BOT_SCORE, bots, scores, winners)
        named = [subjects[self._teams + team] if self._teams + team < self._parts else -1 for team in teams]
        _read_sides(found, Measure.TEAM_WINS, Measure.TEAM_SCORE, named, scores, winners)
        for part, points in enumerate(parts):
            _put(found, Measure.PART, subjects[self._parts + part], points, players)
        for kind, uses in survey.uses.items():
            _read_card(found, subjects[self._kinds + kind], uses, winners)
        for kind, was_held in enumerate(survey.was_held):
            if was_held and kind not in survey.uses:
                _put(found, Measure.UNPLAYED, subjects[self._kinds + kind], 1, 1)
        return found


def _put(found: Readings, measure: Measure, subject: int, amount: int, count: int) -> None:
    found.append(subject * _WIDTH + _NUMBERS[measure])
    found.append(amount)
    found.append(count)


def _read_sides(
    found: Readings, wins: Measure, scored: Measure, sides: list[int], scores: list[int], winners: Items
) -> None:
    """`sides` has each seat's subject, or -1."""
    for first, side in enumerate(sides):
        if side >= 0 and sides.index(side) == first:
            seats = [seat for seat, it in enumerate(sides) if it == side]
            _put(found, wins, side, any(seat in winners for seat in seats), 1)
            _put(found, scored, side, sum(scores[seat] for seat in seats), len(seats))


def _read_card(found: Readings, card: int, uses: dict[int, Use], winners: Items) -> None:
    copies = sum(use.copies for use in uses.values())
    _put(found, Measure.PLAYED, card, 1, 1)
    _put(found, Measure.COPIES, card, copies, 1)
    _put(found, Measure.OWNER_WINS, card, sum(seat in uses for seat in winners), len(uses))
    if turns := [use.first_turn for use in uses.values() if use.first_turn is not None]:
        _put(found, Measure.FIRST_TURN, card, sum(turns), len(turns))
    if points := [use.points for use in uses.values() if use.points is not None]:
        _put(found, Measure.POINTS, card, sum(points), copies)
    _read_claims(found, Measure.TOP_OWNER_WINS, card, [(seat, use.copies) for seat, use in uses.items()], winners)
    sooner = [(seat, -use.order) for seat, use in uses.items() if use.order is not None]
    _read_claims(found, Measure.FIRST_OWNER_WINS, card, sooner, winners)


def _read_claims(found: Readings, measure: Measure, card: int, claims: list[tuple[int, int]], winners: Items) -> None:
    """Only if one seat has a greater claim than all the others."""
    greatest = max([claim for _, claim in claims], default=0)
    best = [seat for seat, claim in claims if claim == greatest]
    if len(best) == 1:
        _put(found, measure, card, best[0] in winners, 1)
