"""What `worth` found, for the terminal and for a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterator

from zasady.lab import spreadsheet, terminal
from zasady.lab.worth.findings import Findings, rounded
from zasady.text.terminal import styled
from zasady.text.wording import capital

_COLUMNS = ("id", "name", "new", "cost", "worth", "low", "high", "rank", "played", "verdict", "games_needed")


def lines(findings: Findings, *, concludes: bool = True) -> Iterator[str]:
    yield styled(findings.title, "bold")
    yield findings.described()
    yield from findings.warnings()
    for group in findings.groups:
        rows = [[capital(group.name), *findings.headings(group)]]
        rows += [[card.name, *findings.cells(card)] for card in group.cards]
        yield from (
            "",
            *terminal.headed_table(terminal.without_empty(rows), text_last=True),
            *terminal.wrapped(findings.meaning(group)),
        )
        if concludes:
            yield from ("", *terminal.bullets(list(findings.conclusions(group))))
    yield from terminal.bullets(list(findings.left_out()))


def as_csv(findings: Findings, *, decimal_comma: bool) -> str:
    cards = [*findings.cards, *(card for group in findings.groups for card in group.others)]
    rows = [
        [
            *(card.id, card.name, int(card.is_new), card.cost, card.worth.value, card.worth.low, card.worth.high),
            *(card.rank, card.played and card.played.value, card.verdict, card.games_needed),
        ]
        for card in cards
    ]
    return spreadsheet.written(
        _COLUMNS, (dict(zip(_COLUMNS, row, strict=True)) for row in rounded(rows)), decimal_comma
    )
