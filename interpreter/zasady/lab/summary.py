"""The figures of one version of a game. The field names are the keys of `--json`."""

from __future__ import annotations

from collections import Counter

from attrs import frozen

from zasady import Game
from zasady.errors import one_line
from zasady.game import loaded_of
from zasady.lab.distributions import binomial_tails
from zasady.lab.estimates import ALPHA, Estimate
from zasady.lab.measures import Measure
from zasady.lab.study import Study, Version
from zasady.lab.tally import Totals


@frozen
class Side:
    """A seat, or all the seats of one bot or team."""

    wins: int
    mean_score: float | None
    win_rate: Estimate | None
    score: Estimate | None


@frozen
class Card:
    id: str
    name: str
    catalogue: str
    played: Estimate | None
    copies: Estimate | None
    first_turn: Estimate | None
    points: Estimate | None
    owner_wins: Estimate | None
    first_owner_wins: Estimate | None
    top_owner_wins: Estimate | None
    stands_out: bool
    """Its top owner wins more or less often than the average player by more than noise, allowing for all cards."""
    unplayed: Estimate | None = None
    """The share of games in which somebody held it, and nobody played it."""


@frozen
class Part:
    id: str
    name: str
    points: Estimate | None


@frozen
class Advantage:
    """The seat whose share of the sole wins is furthest from even."""

    seat: int
    share: float
    p: float
    """Allowing for the number of seats."""
    clear: bool


@frozen
class Summary:
    label: str
    expansions: list[str]
    options: dict[str, int | bool | str]
    games: int
    draws: int
    draw_rate: Estimate | None
    losses: int
    """Games that everybody lost."""
    loss_rate: Estimate | None
    even_share: float
    """How often a player wins who is as good as the others."""
    seats: list[Side]
    bots: dict[str, Side]
    teams: dict[str, Side]
    seat_advantage: Advantage | None
    score: Estimate | None
    margin: Estimate | None
    score_parts: list[Part]
    """Empty for a game that has winners but no points."""
    turns: Estimate | None
    decisions: Estimate | None
    cards: list[Card]
    """From the one that goes most surely with winning; those that were never played come last."""
    score_counts: dict[int, int]
    """How often each final score came, to three significant digits."""


def summarise(study: Study, version: Version, totals: Totals, lang: str) -> Summary:
    def side(wins: Measure, score: Measure, of: str | int) -> Side:
        points = totals.estimate(score, of)
        return Side(totals.count(wins, of), points.value if points else None, totals.estimate(wins, of), points)

    game = version.game
    seats = [side(Measure.WINS, Measure.SEAT_SCORE, seat) for seat in range(len(study.bots))]
    even_share = sum(seat.wins for seat in seats) / len(seats) / max(1, totals.games)
    teams, wins = loaded_of(game).rules.teams, [seat.wins for seat in seats]
    # The test takes each win for a game of its own.
    are_sole = sum(wins) + totals.count(Measure.DRAWS) + totals.count(Measure.LOSSES) == totals.games and not teams
    is_fair_test = are_sole and (study.rotate or len(set(study.bots)) == 1)
    return Summary(
        label=one_line(version.label),
        expansions=game.expansions,
        options=game.options,
        games=totals.games,
        draws=totals.count(Measure.DRAWS),
        draw_rate=totals.estimate(Measure.DRAWS),
        losses=totals.count(Measure.LOSSES),
        loss_rate=totals.estimate(Measure.LOSSES),
        even_share=even_share,
        seats=seats,
        bots={name: side(Measure.BOT_WINS, Measure.BOT_SCORE, name) for name in study.bots},
        teams={team.id: side(Measure.TEAM_WINS, Measure.TEAM_SCORE, team.id) for team in teams},
        seat_advantage=advantage(wins) if is_fair_test else None,
        score=totals.estimate(Measure.SCORE),
        margin=totals.estimate(Measure.MARGIN),
        score_parts=[
            Part(part.id, one_line(part.title(lang)), totals.estimate(Measure.PART, part.id))
            for part in loaded_of(game).program.parts
        ],
        turns=totals.estimate(Measure.TURNS),
        decisions=totals.estimate(Measure.DECISIONS),
        cards=_cards(game, totals, even_share, lang),
        score_counts=dict(sorted(totals.scores.items())),
    )


def advantage(wins: list[int]) -> Advantage | None:
    seats, decided = len(wins), sum(wins)
    if seats < 2 or not decided:
        return None
    # Two seats make one comparison, and the one to name is the better.
    tested = [wins.index(max(wins))] if seats == 2 else range(seats)
    p, seat = min((binomial_tails(wins[seat], decided, 1 / seats), seat) for seat in tested)
    p = min(1.0, p * len(tested))
    return Advantage(seat, wins[seat] / decided, p, p < ALPHA)


def _cards(game: Game, totals: Totals, even_share: float, lang: str) -> list[Card]:
    """Every kind of each catalogue from which anything was played: one that nobody wants is a finding too."""
    kinds = loaded_of(game).rules.kinds
    in_use = {kind.catalogue for kind in kinds if totals.count(Measure.PLAYED, kind.id)}
    tested = {
        str(of): binomial_tails(sums.y, sums.x, even_share)
        for (measure, of), sums in totals.sums.items()
        if measure is Measure.TOP_OWNER_WINS
    }
    namesakes = Counter(kind.title(lang) for kind in kinds if kind.catalogue in in_use)
    cards = [
        Card(
            id=kind.id,
            name=one_line(kind.title(lang) + f" ({kind.id})" * (namesakes[kind.title(lang)] > 1)),
            catalogue=kind.catalogue,
            played=totals.estimate(Measure.PLAYED, kind.id),
            copies=totals.estimate(Measure.COPIES, kind.id),
            first_turn=totals.estimate(Measure.FIRST_TURN, kind.id),
            points=totals.estimate(Measure.POINTS, kind.id),
            owner_wins=totals.estimate(Measure.OWNER_WINS, kind.id),
            first_owner_wins=totals.estimate(Measure.FIRST_OWNER_WINS, kind.id),
            top_owner_wins=totals.estimate(Measure.TOP_OWNER_WINS, kind.id),
            stands_out=kind.id in tested and tested[kind.id] < ALPHA / len(tested),
            unplayed=totals.estimate(Measure.UNPLAYED, kind.id),
        )
        for kind in kinds
        if kind.catalogue in in_use
    ]
    return sorted(cards, key=_standing)


def _standing(card: Card) -> tuple[bool, bool, float]:
    """By the low end of the interval, so that a rare card does not lead by luck."""
    top = card.top_owner_wins
    return card.owner_wins is None, top is None, -(top.low or 0) if top else 0
