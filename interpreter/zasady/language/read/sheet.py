"""A sheet as a source: its cells as one text, which findings point into and records carry.

After a first line with the version, `tab NAME` opens each tab. A cell is a line with its address, such as `F2`, and
then its text. `F2+3` has three more lines of text, and `F2 date` holds something that cannot be taken as it is.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable

from attrs import field, frozen

from zasady.errors import Report, Source, Span, one_line
from zasady.language.read.characters import report_unseen, tidy
from zasady.language.read.limits import MAX_CELLS, MAX_FILE_BYTES
from zasady.language.read.nodes import Scalar

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
TOO_MANY_CELLS = f"The sheet has more than {MAX_CELLS:,} filled cells, which is the limit."
TOO_MUCH_TEXT = f"The cells hold more than {MAX_FILE_BYTES:,} characters, which is the limit."

_HEADING = "sheet format 1"
_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]{1,7})(?:\+([0-9]{1,7}))?(?: (date|error|uncomputed))?")
_NEEDS_NO_QUOTES = re.compile(r"\w[\w ()<>=+*/.;-]*")

Grid = dict[tuple[int, int], tuple[str, str]]
"""By row and column, which count from 1: a cell's text, and its flaw if it has one."""


class Unreadable(Exception):
    def __init__(self, message: str, code: str = "bad-sheet") -> None:
        super().__init__(message)
        self.code = code


def is_sheet(name: str) -> bool:
    return name.lower().endswith(SHEET_SUFFIXES)


def letters(column: int) -> str:
    rest, last = divmod(column - 1, 26)
    return (letters(rest) if rest else "") + chr(ord("A") + last)


def position(address: str) -> tuple[int, int]:
    """The row and column of a cell such as F2."""
    column = address.rstrip("0123456789")
    return int(address[len(column) :]), sum(26**at * (ord(it) - 64) for at, it in enumerate(reversed(column)))


@frozen(eq=False)
class Verbatim(Scalar):
    """Text from a cell, which has no escapes. Its style only says how YAML would have to write it."""

    @classmethod
    def of(cls, text: str, span: Span) -> Verbatim:
        return cls(text, span, "" if _NEEDS_NO_QUOTES.fullmatch(text) else "|" if "\n" in text else '"')

    def locate(self, start: int, end: int) -> Span:
        span = self.span
        if span.text != self.text:
            return span
        return Span(span.source, min(span.start + start, span.end), min(span.start + max(start, end), span.end))


@frozen(eq=False)
class Cell:
    tab: str
    row: int
    column: int
    span: Span
    flaw: str

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def address(self) -> str:
        return f"{self.tab}{'!' * bool(self.tab)}{letters(self.column)}{self.row}"

    def scalar(self, text: str | None = None) -> Verbatim:
        """`text` is what the cell is taken to mean."""
        return Verbatim.of(self.text if text is None else text, self.span)


@frozen(eq=False)
class Sheet(Source):
    cells: list[Cell] = field(factory=list, repr=False)

    def _cell(self, at: int) -> Cell | None:
        index = bisect_right(self.cells, at, key=lambda cell: cell.span.start)
        return self.cells[index - 1] if index else None

    def cell_at(self, at: int) -> str | None:
        cell = self._cell(at)
        return cell.address if cell else None

    def line_at(self, at: int) -> int:
        cell = self._cell(at)
        return cell.row if cell else 1

    def place_of(self, span: Span) -> str:
        """The cell; for a part of it, also the character, and before that the line if it has several."""
        cell = self._cell(span.start)
        if cell is None:
            return "A1"
        if span == cell.span:
            return cell.address
        line = self.text.count("\n", cell.span.start, span.start) + 1
        return f"{cell.address}:{line}:{span.column}" if "\n" in cell.text else f"{cell.address}:{span.column}"


def as_text(tabs: Iterable[tuple[str, Grid]]) -> str:
    lines, size = [_HEADING], 0
    for name, grid in tabs:
        lines.append(f"tab {one_line(name)}")
        for (row, column), (written, flaw) in sorted(grid.items()):
            size += len(written)
            if size > MAX_FILE_BYTES:
                raise Unreadable(TOO_MUCH_TEXT, "file-too-large")
            if text := tidy(written).strip():
                more = text.count("\n")
                lines += [f"{letters(column)}{row}{f'+{more}' if more else ''} {flaw}".rstrip(), text]
    return "\n".join(lines)


def from_text(text: str, path: str, report: Report) -> Sheet | None:
    sheet, lines = Sheet(path, text), text.split("\n")
    if lines[0] != _HEADING:
        raise Unreadable(f"This sheet is not kept in the form that this version of Zasady reads ({_HEADING}).")
    tab, index, at = "", 1, len(_HEADING) + 1
    while index < len(lines):
        head, body = lines[index], []
        at += len(head) + 1
        if head.partition(" ")[0] == "tab":
            tab = head[4:]
        elif (found := _ADDRESS.fullmatch(head)) and (body := lines[index + 1 : index + 2 + int(found[3] or 0)]):
            end = at + len("\n".join(body))
            sheet.cells.append(Cell(tab, *position(found[1] + found[2]), Span(sheet, at, end), found[4] or ""))
            at = end + 1
        else:
            raise Unreadable("This copy of the sheet is damaged.")
        if len(sheet.cells) > MAX_CELLS:
            raise Unreadable(TOO_MANY_CELLS, "too-many-values")
        index += 1 + len(body)
    return None if report_unseen(sheet, report) else sheet
