"""The cells of a CSV file, whichever mark stands between them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from zasady.language.read.limits import MAX_CELLS, ROWS_ABOVE_HEADER
from zasady.language.read.sheet import TOO_MANY_CELLS, Grid, Unreadable, letters

_HINT = re.compile(r'"?sep=([,;\t|])"?\n', re.IGNORECASE)
# A spreadsheet that expects another separator starts a cell after that one, and a row after a line break.
_START = r"(^|[,;\t\n])"
_FORMULA = r"""(?=[' "]*+[=+\-@＝＋－＠])"""
_NUMBER = re.compile(r"-[0-9]+")


def defused(text: str) -> str:
    """With an apostrophe wherever a spreadsheet would take the text for a formula. Reading takes it out again."""
    return text if _NUMBER.fullmatch(text) else re.sub(_START + _FORMULA, r"\1'", text)


def csv_grid(text: str) -> Grid:
    hint = _HINT.match(text)
    text = text[hint.end() :] if hint else text
    separator = hint[1] if hint else max(",;\t|", key=lambda it: _fit(*_header(text, it)))
    (header, width), grid, row = _header(text, separator), Grid(), 0
    try:
        for row, cells in enumerate(_reader(text, separator, strict=True), 1):
            if not any(cells):
                continue
            grid |= {(row, at): (_as_typed(cell), "") for at, cell in enumerate(cells, 1) if cell}
            if len(grid) > MAX_CELLS:
                raise Unreadable(TOO_MANY_CELLS, "too-many-values")
            if row > header > 0 and any(cell.strip() for cell in cells[width:]):
                raise Unreadable(
                    f"Row {row} goes on past the last column, to {letters(len(cells))}{row}. "
                    f"If a cell holds {separator!r}, put that cell in double quotes."
                )
    except csv.Error:
        message = f"In row {row + 1}, a cell starts with a double quote but does not end with one, or is far too long."
        raise Unreadable(f'{message} Inside such a cell, write a quote twice: "".') from None
    return grid


def _fit(header: int, width: int) -> tuple[bool, int]:
    return header > 0, width


def _as_typed(cell: str) -> str:
    return re.sub(f"{_START}'{_FORMULA}", r"\1", cell) if "'" in cell else cell


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _header(text: str, separator: str) -> tuple[int, int]:
    """The row that has `id`, and its number of cells. Without one: 0, and 0 or 1 for whether the mark splits rows."""
    splits = False
    with suppress(csv.Error):
        for row, cells in enumerate(islice(_reader(text, separator), ROWS_ABOVE_HEADER), 1):
            splits = splits or len(cells) > 1
            if any(cell.strip().lower() == "id" for cell in cells):
                return row, len(cells)
    return 0, int(splits)
