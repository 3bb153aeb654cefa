"""A study's results for the terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence

from zasady.errors import one_line, printable
from zasady.lab import phrasing
from zasady.lab.results import Results
from zasady.lab.summary import Card, Side, Summary
from zasady.text.terminal import styled, table

_WIDTH = 100
_TOP, _BOTTOM = 10, 5
_CARD_KEY = (
    "Played: in this share of games. Copies: per game. Turn: the owner's turn on which they first play it. "
    f"Points: per copy. {phrasing.TOP_OWNER} {phrasing.CORRELATION}"
)


def lines(results: Results) -> Iterator[str]:
    yield styled(results.title, "bold")
    yield phrasing.setting(results)
    yield from phrasing.warnings(results)
    if results.comparisons:
        yield from _compared(results)
    elif results.summaries[0].games:
        yield from _simulated(results.summaries[0])


def failure_lines(results: Results) -> Iterator[str]:
    for group in phrasing.failures_by_cause(results):
        first = group[0]
        version = f" ({first.version})" if results.comparisons else ""
        seeds = ", ".join(str(failure.seed) for failure in group)
        yield from ("", *_wrapped(f"Failed{version} with seed{'s' if len(group) > 1 else ''} {seeds}:"))
        yield textwrap.indent(printable(first.message), "  ")
        if first.command:
            yield f"  To see it happen: {printable(first.command)}"
    if unlisted := results.tally.faulted - len(results.failures):
        yield f"{phrasing.count(unlisted, 'more game')} failed."


def _simulated(summary: Summary) -> Iterator[str]:
    scored = bool(summary.score_parts)

    def row(name: str, side: Side) -> list[str]:
        return [name, f"{side.wins:,}", phrasing.figure(side.win_rate, rate=True), phrasing.figure(side.score)]

    rows = [["", "Wins", "Share (95% interval)", "Score"]]
    rows += [row(f"Seat {seat + 1}", side) for seat, side in enumerate(summary.seats)]
    rows += [row(one_line(name), side) for name, side in summary.bots.items() if len(summary.bots) > 1]
    rows += [row(f"Team {name}", side) for name, side in summary.teams.items()]
    if summary.losses:
        rows.append(["All lose", f"{summary.losses:,}", phrasing.figure(summary.loss_rate, rate=True), ""])
    rows.append(["Draws", f"{summary.draws:,}", phrasing.figure(summary.draw_rate, rate=True), ""])
    yield from ("", *_table([it if scored else it[:3] for it in rows]), "")
    turns = f"{phrasing.figure(summary.turns)} turns, " if summary.turns else ""
    yield f"Length: {turns}{phrasing.figure(summary.decisions)} decisions"
    if scored and summary.margin:
        yield f"Winning margin: {phrasing.figure(summary.margin)} points"
    if played := [card for card in summary.cards if card.owner_wins]:
        hidden = len(played) - _TOP - _BOTTOM
        listed = _table(_card_rows([(card.name, card) for card in played]))
        if hidden > 1:
            listed[1 + _TOP : -_BOTTOM] = [f"... {hidden} more in --report, --csv and --json"]
        yield from ("", *listed, *_wrapped(_CARD_KEY))
    if findings := phrasing.findings(summary):
        yield from ("", *_bullets(findings))


def _card_rows(cards: Sequence[tuple[str, Card]]) -> list[list[str]]:
    rows = [["", "Played", "Copies", "Turn", "Points", "Owner wins", "First owner", "Top owner"]]
    for name, card in cards:
        means = map(phrasing.value, (card.copies, card.first_turn, card.points))
        played, *wins = (phrasing.value(it, rate=True) for it in (card.played, card.owner_wins, card.first_owner_wins))
        rows.append([name, played, *means, *wins, phrasing.figure(card.top_owner_wins, rate=True)])
    empty = {index for index, column in enumerate(zip(*rows[1:], strict=True)) if set(column) == {phrasing.NOTHING}}
    return [[cell for index, cell in enumerate(row) if index not in empty] for row in rows]


def _compared(results: Results) -> Iterator[str]:
    if results.sweep:
        yield from _swept(results)
    for index, comparison in enumerate(results.comparisons):
        yield from ("", styled(f"{comparison.label}, against {results.summaries[0].label}", "bold"))
        yield from _bullets(phrasing.conclusions(results, index))
        if comparison.pairs and not results.sweep:
            rows = [["", "Before", "After", "Change", "Range", "Verdict"]]
            for change in filter(lambda it: it.main, comparison.changes):
                found = change.difference
                levels = phrasing.level(change, found.before), phrasing.level(change, found.after)
                shift = phrasing.shift(change, found.change) + phrasing.unit(change)
                rows.append([change.title, *levels, shift, phrasing.plausible(change), phrasing.verdict(change)])
            yield from ("", *_table(rows, text_last=True))
    yield from ("", *_wrapped(phrasing.allowance(results)))


def _swept(results: Results) -> Iterator[str]:
    assert results.sweep
    summaries = [results.summaries[place] for place in dict.fromkeys([*results.places, 0])]
    scored = any(summary.score_parts for summary in summaries)
    length = "Turns" if summaries[0].turns else "Decisions"
    rows = [["", "Seat 1 wins", "Draws", length, "Score"]]
    for it in summaries:
        rates = phrasing.figure(it.seats[0].win_rate, rate=True), phrasing.value(it.draw_rate, rate=True)
        rows.append([it.label, *rates, phrasing.figure(it.turns or it.decisions), phrasing.figure(it.score)])
    yield from ("", *_table([row if scored else row[:-1] for row in rows]))
    if cards := [(it.label, card) for it in summaries for card in it.cards if card.id == results.sweep.card]:
        rows = _card_rows(cards)
        rows[0][0] = cards[0][1].name
        yield from ("", *_table(rows), *_wrapped(_CARD_KEY))


def _table(rows: Sequence[Sequence[str]], *, text_last: bool = False) -> list[str]:
    heading, *body = table(rows, right=range(1, len(rows[0]) - text_last))
    return [styled(heading, "bold"), *body]


def _wrapped(text: str, bullet: str = "") -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=bullet, subsequent_indent=" " * len(bullet))


def _bullets(sentences: list[str]) -> list[str]:
    return [line for sentence in sentences for line in _wrapped(sentence, "- ")]
