"""How findings and errors look on a terminal."""

from __future__ import annotations

import sys
from typing import TextIO

from zasady.errors import Error, Finding, PlayError, RulesError, printable
from zasady.text.terminal import styled

_WIDEST = 160


def show_finding(finding: Finding, stream: TextIO) -> None:
    """The finding, and below it its source line with the spot marked."""
    print(finding, file=stream)
    span = finding.span
    line = span.source.text[span.start - span.column + 1 :].partition("\n")[0].replace("\t", " ")
    start = span.column - 1
    cut = max(0, start - _WIDEST // 2) if len(line) > _WIDEST else 0
    line, start = line[cut : cut + _WIDEST], start - cut
    if line.strip():
        marks = "^" * max(1, len(printable(line[start : start + span.end - span.start])))
        color = "bold red" if finding.severity == "error" else "bold yellow"
        indent = " " * len(printable(line[:start]))
        print(f"    {printable(line)}\n    {indent}{styled(marks, color, stream)}", file=stream)


def show_error(error: Error, stream: TextIO | None = None) -> None:
    stream = stream or sys.stderr
    if not isinstance(error, RulesError):
        print(f"zasady: {printable(str(error))}", file=stream)
        return
    for finding in error.findings:
        show_finding(finding, stream)
    for step in error.chain if isinstance(error, PlayError) else ():
        print(f"  in {printable(step)}", file=stream)
