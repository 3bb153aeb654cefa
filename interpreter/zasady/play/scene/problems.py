"""Mistakes in the rules, as the players are shown them."""

from __future__ import annotations

from attrs import frozen

from zasady import Error, Finding, PlayError, RulesError

_WIDEST = 120


@frozen
class Problem:
    message: str
    severity: str = "error"
    path: str | None = None
    line: int | None = None
    column: int | None = None
    source: tuple[str, str, str] | None = None
    """The line's text before the spot, at it and after it."""
    chain: tuple[str, ...] = ()
    cell: str | None = None


def problem_at(finding: Finding, chain: tuple[str, ...] = ()) -> Problem:
    span = finding.span
    start = span.column - 1
    line = span.source.text[span.start - start :].partition("\n")[0]
    end = start + span.end - span.start
    source = line[:start][-_WIDEST:], line[start:end][:_WIDEST], line[end:][:_WIDEST]
    return Problem(finding.message, finding.severity, span.path, span.line, span.column, source, chain, span.cell)


def problems_of(error: Error) -> list[Problem]:
    if not isinstance(error, RulesError):
        return [Problem(str(error))]
    return [problem_at(finding, error.chain if isinstance(error, PlayError) else ()) for finding in error.findings]
