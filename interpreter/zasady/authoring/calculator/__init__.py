"""The score calculator: every point of a table, with its reason, from the formulas that play uses."""

from __future__ import annotations

from typing import Any

from zasady.authoring.calculator.reasons import Reason, Reasons
from zasady.engine.machine import Machine
from zasady.engine.queries.scoring import Scored, score_parts
from zasady.engine.tables.slots import WINNERS
from zasady.errors import PlayError, Report
from zasady.model import types as t
from zasady.model.rules import translate
from zasady.positions import Opening
from zasady.positions.table import set_table

Json = dict[str, Any]

_REDRAWS = 8


def calculate(opening: Opening, lang: str) -> Json:
    """The scores, the winners, and for each seat the parts of its score; as plain data."""
    table = opening.table
    state = Machine(table.engine, table.slots)
    sheet = _Sheet(opening, lang)
    try:
        scores = state.scores()
        parts = [
            [sheet.part(it, seat) for it in score_parts(table.engine, table.slots, seat)]
            for seat in range(table.engine.layout.players)
        ]
    except PlayError as error:
        raise table.blame(error, table.slots) from None
    winners = table.slots[WINNERS] or (state.leaders() if table.engine.program.parts else ())
    breakdown = [{"seat": seat, "total": total, "parts": parts[seat]} for seat, total in enumerate(scores)]
    return {"scores": scores, "winners": list(winners), "breakdown": breakdown}


def doubt_unspecified(opening: Opening, scores: list[int], report: Report) -> None:
    """Warn if other draws of the unspecified things give other scores."""
    table = opening.table
    for seed in range(1, _REDRAWS + 1) if table.unspecified else ():
        other = set_table(table.engine, table.position, seed, Report())
        if other and Machine(other.engine, other.slots).scores() != scores:
            shown = [
                it
                for thing, it in table.spans.items()
                if table.engine.layout.sees(None, table.slots[thing + table.engine.layout.place])
            ]
            span = next((it for it in shown if it in table.unspecified), table.unspecified[0])
            report.warn(
                span, "score-by-chance", "The scores depend on things that are given only as a number. Name them."
            )
            return


class _Sheet:
    def __init__(self, opening: Opening, lang: str) -> None:
        self._table, self._lang, self._names = opening.table, lang, opening.table.engine.names
        self._reasons = Reasons(opening.game, opening.table)

    def part(self, scored: Scored, seat: int) -> Json:
        part = scored.part
        found = {"id": part.id, "name": translate(part.name, self._lang, part.id), "points": scored.points}
        if part.items is None:
            return found | self._why(self._reasons.of(part, seat))
        listed = {item for item, _ in scored.items}
        return found | {"items": [self._item(scored, seat, *pair, listed) for pair in scored.items]}

    def _item(self, scored: Scored, seat: int, item: Any, points: int, listed: set[Any]) -> Json:
        table, layout, type_ = self._table, self._table.engine.layout, scored.part.points.parameters[1].type
        kind, span = table.kind_of(type_, item), table.spans.get(item) if type_ == t.THING else None
        carrier = layout.carrier_at[table.slots[item + layout.place]] if type_ == t.THING else None
        return {
            "kind": kind and kind.id,
            "name": self._names.title(type_, item, self._lang, table.slots),
            "line": span and span.line,
            "carried": carrier in listed,
            "points": points,
            **self._why(self._reasons.of(scored.part, seat, item)),
        }

    def _why(self, reason: Reason) -> Json:
        values = {}
        for text, value in reason.values.items():
            type_, found = self._reasons.shown(value)
            is_plain = (type_.item or type_) in (t.NUMBER, t.FLAG)
            title = None if is_plain else self._names.title(type_, found, self._lang, self._table.slots)
            values[text] = title or (list(found) if type_.is_list else found)
        return {"formula": reason.formula, "values": values}
