"""A study's results for the terminal."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator, Sequence

from zasady.errors import one_line, printable
from zasady.lab import phrasing
from zasady.lab.results import Results
from zasady.lab.speech import count, digits, tell
from zasady.lab.summary import Card, Side
from zasady.text.terminal import styled, table

_WIDTH = 100
_TOP, _BOTTOM = 10, 5
_BINS, _LONGEST_BAR = 10, 40


def lines(results: Results) -> Iterator[str]:
    yield styled(results.title, "bold")
    yield phrasing.setting(results)
    yield from phrasing.warnings(results)
    if results.comparisons:
        yield from _compared(results)
    elif results.summaries[0].games:
        yield from _simulated(results)


def failure_lines(results: Results) -> Iterator[str]:
    for group in phrasing.failures_by_cause(results):
        first = group[0]
        version = f" ({first.version})" if results.comparisons else ""
        seeds = ", ".join(str(failure.seed) for failure in group)
        yield from ("", *wrapped(tell("failed with seeds" if len(group) > 1 else "failed with seed", version, seeds)))
        yield textwrap.indent(printable(first.message), "  ")
        if first.command:
            yield f"  {tell('to see it')} {printable(first.command)}"
    if unlisted := results.tally.faulted - len(results.failures):
        yield tell("more failed", count(unlisted, "more game"))


def _simulated(results: Results) -> Iterator[str]:
    summary = results.summaries[0]
    scored = bool(summary.score_parts)

    def row(name: str, side: Side) -> list[str]:
        return [name, digits(side.wins), phrasing.figure(side.win_rate, rate=True), phrasing.figure(side.score)]

    rows = [["", *map(tell, ("wins", "share with interval", "score"))]]
    rows += [row(tell("seat", seat + 1), side) for seat, side in enumerate(summary.seats)]
    rows += [row(one_line(name), side) for name, side in summary.bots.items() if len(summary.bots) > 1]
    rows += [row(tell("team", name), side) for name, side in summary.teams.items()]
    if summary.losses:
        rows.append([tell("of losses"), digits(summary.losses), phrasing.figure(summary.loss_rate, rate=True), ""])
    rows.append([tell("of draws"), digits(summary.draws), phrasing.figure(summary.draw_rate, rate=True), ""])
    yield from ("", *headed_table([it if scored else it[:3] for it in rows]), "")
    lengths = [phrasing.figure(it) for it in (summary.turns, summary.decisions) if it]
    yield tell("length in turns" if summary.turns else "length in decisions", *lengths)
    if scored and summary.margin:
        yield tell("margin", phrasing.figure(summary.margin))
    if scored:
        yield from ("", *_histogram(summary.score_counts))
    if played := [card for card in summary.cards if card.owner_wins]:
        hidden = len(played) - _TOP - _BOTTOM
        listed = headed_table(_card_rows([(card.name, card) for card in played]))
        if hidden > 1:
            listed[1 + _TOP : -_BOTTOM] = [tell("more cards", hidden)]
        yield from ("", *listed, *wrapped(_card_key()))
    if findings := phrasing.findings(results):
        yield from ("", *bullets(findings))


def _histogram(counts: dict[int, int]) -> list[str]:
    least, span = min(counts), max(counts) - min(counts) + 1
    width = next(step * 10**power for power in range(20) for step in (1, 2, 5) if step * 10**power * _BINS >= span)
    bins = dict.fromkeys(range(least // width * width, max(counts) + 1, width), 0)
    for score, times in counts.items():
        bins[score // width * width] += times
    rows = [[tell("final scores"), "", ""]]
    for start, times in bins.items():
        label = digits(start) if width == 1 else tell("range", digits(start), digits(start + width - 1))
        bar = "█" * math.ceil(_LONGEST_BAR * times / max(bins.values()))
        rows.append([label, phrasing.percent(times / sum(bins.values())), bar])
    return headed_table(rows, text_last=True)


def _card_key() -> str:
    return " ".join(map(tell, ("card key", "top owner", "correlation")))


def _card_rows(cards: Sequence[tuple[str, Card]]) -> list[list[str]]:
    rows = [
        ["", *map(tell, ("played", "copies", "turn", "points", "card owner_wins", "first owner", "top owner short"))]
    ]
    for name, card in cards:
        means = map(phrasing.value, (card.copies, card.first_turn, card.points))
        played, *wins = (phrasing.value(it, rate=True) for it in (card.played, card.owner_wins, card.first_owner_wins))
        rows.append([name, played, *means, *wins, phrasing.figure(card.top_owner_wins, rate=True)])
    return without_empty(rows)


def without_empty(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Without the columns that have no figure under their heading."""
    empty = {index for index, column in enumerate(zip(*rows[1:], strict=True)) if set(column) == {phrasing.NOTHING}}
    return [[cell for index, cell in enumerate(row) if index not in empty] for row in rows]


def _compared(results: Results) -> Iterator[str]:
    if results.sweep:
        yield from _swept(results)
    for index, comparison in enumerate(results.comparisons):
        yield from ("", styled(tell("against", comparison.label, results.summaries[0].label), "bold"))
        yield from bullets(phrasing.conclusions(results, index))
        if comparison.pairs and not results.sweep:
            rows = [["", *map(tell, ("before", "after", "change", "plausible", "verdict"))]]
            for change in filter(lambda it: it.main, comparison.changes):
                found = change.difference
                levels = phrasing.level(change, found.before), phrasing.level(change, found.after)
                shift = phrasing.shift(change, found.change) + phrasing.unit(change)
                rows.append([change.title, *levels, shift, phrasing.plausible(change), phrasing.verdict(change)])
            yield from ("", *headed_table(rows, text_last=True))
    yield from ("", *wrapped(phrasing.allowance(results)))


def _swept(results: Results) -> Iterator[str]:
    assert results.sweep
    summaries = [results.summaries[place] for place in dict.fromkeys([*results.places, 0])]
    scored = any(summary.score_parts for summary in summaries)
    length = "turns" if summaries[0].turns else "decisions"
    rows = [["", tell("of wins", 1), *map(tell, ("of draws", length, "score"))]]
    for it in summaries:
        rates = phrasing.figure(it.seats[0].win_rate, rate=True), phrasing.value(it.draw_rate, rate=True)
        rows.append([it.label, *rates, phrasing.figure(it.turns or it.decisions), phrasing.figure(it.score)])
    yield from ("", *headed_table([row if scored else row[:-1] for row in rows]))
    if cards := [(it, card) for it in summaries for card in it.cards if card.id == results.sweep.card]:
        rows = _card_rows([(it.label, card) for it, card in cards])
        rows[0][0] = cards[0][1].name
        for row, even in zip(
            rows, [tell("average"), *(phrasing.percent(it.even_share) for it, _ in cards)], strict=True
        ):
            row.append(even)
        yield from ("", *headed_table(rows), *wrapped(_card_key()))


def headed_table(rows: Sequence[Sequence[str]], *, text_last: bool = False) -> list[str]:
    heading, *body = table(rows, right=range(1, len(rows[0]) - text_last))
    return [styled(heading, "bold"), *body]


def wrapped(text: str, bullet: str = "") -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=bullet, subsequent_indent=" " * len(bullet))


def bullets(sentences: list[str]) -> list[str]:
    found = []
    for sentence in sentences:
        # A command stays on one line, to be copied.
        text, is_command, command = sentence.partition(": zasady ")
        found += [*wrapped(f"{text}:", "- "), f"    zasady {command}"] if is_command else wrapped(text, "- ")
    return found
