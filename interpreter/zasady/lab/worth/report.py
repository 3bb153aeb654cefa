"""What `worth` found as one HTML file, with a chart of worth against cost."""

from __future__ import annotations

from attrs import astuple

from zasady.lab.charts import Charts, Spot
from zasady.lab.report import Chart, render
from zasady.lab.speech import tell
from zasady.lab.worth.appraisal import Card, Group
from zasady.lab.worth.findings import FORMAT, Findings

_NAMED_AT_THE_TOP = 3
_MOST_NAMED = 20


def as_html(findings: Findings) -> str:
    charts = Charts()
    drawn = [_chart(charts, findings, group) for group in findings.groups]
    return render("worth.html", FORMAT, results=findings, drawn=drawn)


def _chart(charts: Charts, findings: Findings, group: Group) -> list[Chart]:
    cards = [card for card in (*group.cards, *group.others) if card.worth.value is not None]
    cards.sort(key=lambda card: -(card.worth.value or 0))
    has_costs = any(card.cost is not None for card in cards)
    cards = [card for card in cards if card.cost is not None or not has_costs]
    old = [card for card in cards if not card.is_new]
    asked = [card for card in group.cards if len(group.cards) <= _MOST_NAMED or card.verdict == "strong"]
    named = [*asked, *old[:_NAMED_AT_THE_TOP], *(card for card in old if card.verdict == "strong")][:_MOST_NAMED]
    spots = [_spot(card, findings.scale, is_named=card in named or len(cards) <= _MOST_NAMED) for card in cards]
    if not spots:
        return []
    band = (findings.scale * group.usual.low, findings.scale * group.usual.high) if group.usual else None
    svg = charts.scatter(
        spots, band, tell("worth cost") if has_costs else "", f"{tell('worth worth')}, {findings.unit}"
    )
    return [Chart(tell("worth chart" if has_costs else "worth worth"), svg, tell("worth chart note"))]


def _spot(card: Card, scale: int, *, is_named: bool) -> Spot:
    value, low, high = (scale * ((card.worth.value or 0) if it is None else it) for it in astuple(card.worth))
    return Spot(card.cost or 0, value, low, high, card.name if is_named else "", card.is_new)
