"""A study's results as one HTML file, which loads nothing from anywhere."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator
from importlib.metadata import version
from importlib.resources import files

import jinja2
from attrs import frozen

from zasady.errors import one_line, printable
from zasady.lab import phrasing
from zasady.lab.charts import BLUE, GREY, INK, ORANGE, Charts, Point
from zasady.lab.estimates import Estimate
from zasady.lab.results import FORMAT, Results
from zasady.lab.speech import LANGUAGE, count, tell
from zasady.lab.summary import Card, Summary

_AT_EACH_END = 12


@frozen
class Chart:
    title: str
    svg: str
    note: str = ""
    points: tuple[Point, ...] = ()
    """Of a sweep: its figures, for the table below the charts."""
    rate: bool = False


def as_html(results: Results) -> str:
    page = "compare.html" if results.comparisons else "simulate.html"
    return render(page, FORMAT, results=results, charts=_Gallery(results))


def render(page: str, format_: int, **names: object) -> str:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("zasady.lab", "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    script, style = ((files("zasady.lab") / "page" / name).read_text("utf-8") for name in ("sorting.js", "report.css"))
    pages.globals.update(phrasing=phrasing, tell=tell, count=count, lang=LANGUAGE.get(), **names)
    return pages.get_template(page).render(
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=style,
        generator=f"Zasady {version('zasady')}, report format {format_}",
    )


class _Gallery:
    """Each method gives the charts of one part of the page, leaving out those that the game has no figures for."""

    def __init__(self, results: Results) -> None:
        self._results, self._charts = results, Charts()

    def wins(self, summary: Summary) -> Iterator[Chart]:
        rest = [Point(tell("of losses"), summary.loss_rate, GREY)] if summary.losses else []
        rest.append(Point(tell("of draws"), summary.draw_rate, GREY))
        seats = [Point(tell("seat", seat + 1), side.win_rate) for seat, side in enumerate(summary.seats)]
        note = tell("shares note")
        yield Chart(tell("by seat"), self._charts.shares([*seats, *rest], summary.even_share), note)
        if len(summary.bots) > 1:
            bots = [Point(one_line(name), side.win_rate) for name, side in summary.bots.items()]
            yield Chart(tell("by bot"), self._charts.shares([*bots, *rest], None))
        if summary.teams:
            teams = [Point(name, side.win_rate) for name, side in summary.teams.items()]
            yield Chart(tell("by team"), self._charts.shares([*teams, *rest], None))

    def spreads(self, version: int = 1) -> Iterator[Chart]:
        results = self._results
        shown = [results.tally.versions[0], *results.tally.versions[version : version + 1]]
        versions = {tell(name): it for name, it in zip(("before", "after"), shown, strict=False) if it.games}
        if versions and any(summary.score_parts for summary in results.summaries):
            scores = {name: totals.scores for name, totals in versions.items()}
            yield Chart(tell("final scores"), self._charts.spread(scores, tell("in points")))
        if versions:
            unit = tell("in turns" if results.summaries[0].turns else "in decisions")
            yield Chart(
                tell("game length"), self._charts.spread({name: it.lengths for name, it in versions.items()}, unit)
            )

    def cards(self, summary: Summary, new: list[str]) -> Iterator[Chart]:
        def colour(card: Card) -> str:
            return ORANGE if card.id in new else BLUE if card.stands_out else GREY

        ranked = phrasing.ranked(summary)
        tops = [Point(card.name, card.top_owner_wins, colour(card)) for card in ranked]
        note = f"{tell('blue')} {tell('orange')}" if new else tell("blue")
        if len(tops) > 2 * _AT_EACH_END:
            rest = tops[_AT_EACH_END:]
            lowest = sorted(rest, key=lambda it: (it.estimate and it.estimate.high) or 0)[:_AT_EACH_END]
            newcomers = [it for it in rest if it.colour == ORANGE and it not in lowest][:_AT_EACH_END]
            panels = [(tell("highest"), [*tops[:_AT_EACH_END], *newcomers])]
            panels.append((tell("lowest"), lowest))
        else:
            firsts = [
                Point(card.name, card.first_owner_wins, ORANGE if card.id in new else INK) for card in summary.cards
            ]
            panels = [
                (tell("card top_owner_wins"), tops),
                (tell("card first_owner_wins"), [it for it in firsts if it.estimate]),
            ]
            panels = [(title, points[: 2 * _AT_EACH_END]) for title, points in panels if points]
        ends = [
            end or 0
            for _, points in panels
            for it in points
            if it.estimate
            for end in (it.estimate.low, it.estimate.high)
        ]
        limits = max(0, min([summary.even_share, *ends]) - 0.03), min(1, max([summary.even_share, *ends]) + 0.03)
        notes = [note, tell("rates note")]
        for (title, points), text in zip(panels, notes, strict=False):
            yield Chart(title, self._charts.rates(points, summary.even_share, limits), text)

    def swept_card(self) -> Iterator[Chart]:
        swept = self._results.sweep and self._results.sweep.card
        cards = [next((card for card in it.cards if card.id == swept), None) for it in self._results.summaries]
        yield from self._trend(tell("card copies"), [card.copies if card else None for card in cards])
        yield from self._trend(tell("card first_turn"), [card.first_turn if card else None for card in cards])
        yield from self._trend(tell("card points"), [card.points if card else None for card in cards])
        tops = [card.top_owner_wins if card else None for card in cards]
        yield from self._trend(tell("card top_owner_wins"), tops, rate=True, even=True, note=tell("a correlation"))

    def swept_game(self) -> Iterator[Chart]:
        versions = self._results.summaries
        bots, length = versions[0].bots, "turns" if versions[0].turns else "decisions"
        yield from self._trend(tell("of wins", 1), [it.seats[0].win_rate for it in versions], rate=True, even=True)
        for name in bots if len(bots) > 1 else ():
            yield from self._trend(tell("of bot_wins", name), [it.bots[name].win_rate for it in versions], rate=True)
        yield from self._trend(tell("of draws"), [it.draw_rate for it in versions], rate=True)
        yield from self._trend(tell("of score"), [it.score if it.score_parts else None for it in versions])
        yield from self._trend(tell(f"of {length}"), [it.turns or it.decisions for it in versions])

    def _trend(
        self, title: str, by_version: list[Estimate | None], *, rate: bool = False, even: bool = False, note: str = ""
    ) -> Iterator[Chart]:
        results = self._results
        assert results.sweep
        points = [
            Point(one_line(value), by_version[place], BLUE if place else ORANGE)
            for value, place in zip(results.sweep.values, results.places, strict=True)
        ]
        if any(point.estimate for point in points):
            evens = [results.summaries[place].even_share for place in results.places if even]
            svg = self._charts.trend(points, one_line(results.sweep.name), rate=rate, evens=evens)
            yield Chart(title, svg, note, tuple(points), rate)
