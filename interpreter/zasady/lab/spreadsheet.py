"""A study's results for a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator

from zasady.errors import one_line
from zasady.lab import phrasing
from zasady.lab.estimates import Estimate
from zasady.lab.results import Results
from zasady.lab.summary import Summary

Row = dict[str, object]

_CARD_FIGURES = ("played", "copies", "first_turn", "points", "owner_wins", "first_owner_wins", "top_owner_wins")
_FIGURES = (*_CARD_FIGURES, "win_rate", "score", "draw_rate", "margin", "turns", "decisions", "loss_rate")
_ENDS = ("", "_low", "_high")
_SUMMARY = ("what", "id", "name", "games", *(figure + end for figure in _FIGURES for end in _ENDS))
_COMPARED = ("version", "what", "id", "name", "games", "before", "after", "change", "low", "high", "p", "verdict")
_FORMULA = r'(?=[\s"]*[=+\-@＝＋－＠])'


def as_csv(results: Results, *, decimal_comma: bool = False) -> str:
    """Where the decimal mark is a comma, as in Poland, Excel wants semicolons between cells."""
    text = io.StringIO()
    # The byte order mark makes Excel read the names as UTF-8.
    text.write("\ufeff")
    columns = (*_COMPARED, "games_needed") if results.comparisons else _SUMMARY
    writer = csv.DictWriter(text, columns, delimiter=";" if decimal_comma else ",")
    writer.writeheader()
    for row in _compared(results) if results.comparisons else _summarised(results.summaries[0]):
        writer.writerow({column: _cell(value, decimal_comma) for column, value in row.items()})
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
            for figure in _CARD_FIGURES if card.id in comparison.added else ():
                if seen := getattr(card, figure):
                    row = {"what": figure, "id": card.id, "name": card.name, "verdict": "new card"}
                    yield common | row | {"after": seen.value, "low": seen.low, "high": seen.high}
