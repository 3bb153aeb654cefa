"""A study's results for a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from zasady.errors import one_line
from zasady.lab import phrasing
from zasady.lab.estimates import Estimate
from zasady.lab.results import Results
from zasady.lab.speech import speaking
from zasady.lab.summary import Card, Summary
from zasady.lab.tally import GameRow

Row = dict[str, object]

_CARD_FIGURES = ("played", "copies", "first_turn", "points", "owner_wins", "first_owner_wins", "top_owner_wins")
_FIGURES = (*_CARD_FIGURES, "win_rate", "score", "draw_rate", "margin", "turns", "decisions", "loss_rate", "unplayed")
_ENDS = ("", "_low", "_high")
_SUMMARY = ("what", "id", "name", "games", *(figure + end for figure in _FIGURES for end in _ENDS))
_COMPARED = ("version", "what", "id", "name", "games", "before", "after", "change", "low", "high", "p", "verdict")
_FORMULA = r'(?=[\s"]*[=+\-@＝＋－＠])'


def as_csv(results: Results, *, decimal_comma: bool = False) -> str:
    learned: list[Row] = [
        {"what": "learned", "id": bot, "name": weights.file_name} for bot, weights in results.study.learned.items()
    ]
    if results.comparisons:
        return written((*_COMPARED, "games_needed"), [*_compared(results), *learned], decimal_comma)
    return written(_SUMMARY, [*_summarised(results.summaries[0]), *learned], decimal_comma)


def games_as_csv(results: Results, *, decimal_comma: bool = False) -> str:
    """One row for each game of each version."""
    study = results.study
    by_seat = [f"{name}_{seat + 1}" for seat in range(len(study.bots)) for name in ("bot", "score", "won")]
    columns = ("version", "game", "seed", "result", "turns", "decisions", *by_seat)

    def row(game: GameRow) -> Row:
        seats = zip(study.seating(game.number), game.scores, map(int, game.wins), strict=True)
        seed = study.seed_of(game.number, game.version)
        cells = (results.summaries[game.version].label, game.number + 1, seed, game.result, game.turns, game.decisions)
        return dict(zip(columns, (*cells, *chain.from_iterable(seats)), strict=True))

    return written(columns, map(row, sorted(results.tally.games)), decimal_comma)


def written(columns: Sequence[str], rows: Iterable[Row], decimal_comma: bool) -> str:
    """Where the decimal mark is a comma, as in Poland, Excel wants semicolons between cells."""
    text = io.StringIO()
    # The byte order mark makes Excel read the names as UTF-8.
    text.write("\ufeff")
    writer = csv.DictWriter(text, columns, delimiter=";" if decimal_comma else ",")
    writer.writeheader()
    # Programs read the verdicts.
    with speaking("en"):
        writer.writerows({column: _cell(value, decimal_comma) for column, value in row.items()} for row in rows)
    return text.getvalue()


def _cell(value: object, decimal_comma: bool) -> object:
    if isinstance(value, str):
        # A spreadsheet that expects the other separator starts a cell after that one.
        return re.sub(f"(^|{',' if decimal_comma else ';'}){_FORMULA}", r"\1'", one_line(value))
    return f"{value:.6g}".replace(".", "," if decimal_comma else ".") if isinstance(value, float) else value


def _figures(record: object) -> Row:
    row: Row = {}
    for figure in _FIGURES:
        if isinstance(found := getattr(record, figure, None), Estimate):
            row |= {figure: found.value, f"{figure}_low": found.low, f"{figure}_high": found.high}
    return row


def _summarised(summary: Summary) -> Iterator[Row]:
    subjects: list[tuple[str, object, str, object]] = [("card", card.id, card.name, card) for card in summary.cards]
    subjects += [("seat", seat, f"Seat {seat + 1}", side) for seat, side in enumerate(summary.seats)]
    subjects += [("bot", name, name, side) for name, side in summary.bots.items()]
    subjects += [("team", name, name, side) for name, side in summary.teams.items()]
    subjects += [("score_part", part.id, part.name, part) for part in summary.score_parts]
    for what, id_, name, record in [*subjects, ("game", None, "The whole game", summary)]:
        yield {"what": what, "id": id_, "name": name, "games": summary.games} | _figures(record)


def _compared(results: Results) -> Iterator[Row]:
    for comparison, after in zip(results.comparisons, results.summaries[1:], strict=True):
        common: Row = {"version": comparison.label, "games": comparison.pairs}
        for change in comparison.changes:
            found = change.difference
            row: Row = {
                "what": change.measure,
                "id": change.of,
                "name": change.title,
                "verdict": phrasing.verdict(change),
            }
            numbers = ("before", "after", "change", "low", "high", "p", "games_needed")
            yield common | row | {name: getattr(found, name) for name in numbers}
        for card in after.cards:
            yield from (common | row for row in _described(card, "new card") if card.id in comparison.added)
    for summary in results.summaries if results.sweep else ():
        common = {"version": summary.label, "games": summary.games}
        for card in summary.cards:
            if results.sweep and card.id == results.sweep.card:
                yield from (common | row for row in _described(card, "swept card"))


def _described(card: Card, why: str) -> Iterator[Row]:
    for figure in _CARD_FIGURES:
        if seen := getattr(card, figure):
            row: Row = {"what": figure, "id": card.id, "name": card.name, "verdict": why}
            yield row | {"after": seen.value, "low": seen.low, "high": seen.high}
