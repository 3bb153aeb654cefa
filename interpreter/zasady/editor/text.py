"""Between an editor's positions in its own text and offsets in the text as the reader tidies it."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from lsprotocol import types as lsp

from zasady.language.read.characters import tidy

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Text:
    """Tidying keeps every line, but may shorten it: by a BOM, trailing spaces, or accents joined to their letters."""

    def __init__(self, raw: str, encoding: str = "utf-16") -> None:
        self.raw = raw
        self.encoding = encoding
        self.tidied = tidy(raw)
        self._lines = re.split(r"\r\n|\r|\n", raw)
        self._starts = [0, *accumulate(len(line) + 1 for line in self.tidied.split("\n"))]

    def position(self, offset: int) -> lsp.Position:
        offset = min(offset, len(self.tidied))
        number = bisect_right(self._starts, offset) - 1
        line, column = self._lines[number], offset - self._starts[number]
        if line.isascii():
            return lsp.Position(number, column)
        if not line.startswith(self.tidied[offset - column : offset + 1].rstrip("\n")):
            column = bisect_right(range(len(line) + 1), column, key=lambda size: self._tidied_size(number, size)) - 1
        return lsp.Position(number, self._width(line[:column]))

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))

    def offset(self, position: lsp.Position) -> int:
        number, column = self._place(position)
        return min(self._starts[number] + self._tidied_size(number, column), self._starts[number + 1] - 1)

    def with_inserted(self, position: lsp.Position, letter: str) -> Text:
        number, column = self._place(position)
        lines = list(self._lines)
        lines[number] = lines[number][:column] + letter + lines[number][column:]
        return Text("\n".join(lines), self.encoding)

    def _place(self, position: lsp.Position) -> tuple[int, int]:
        """The line, and the number of characters before the position."""
        if position.line >= len(self._lines):
            return len(self._lines) - 1, len(self._lines[-1])
        line = self._lines[position.line]
        return position.line, bisect_left(range(len(line)), position.character, key=lambda it: self._width(line[:it]))

    def _tidied_size(self, number: int, size: int) -> int:
        # The bars keep trailing spaces, and a BOM that does not start the file.
        before = "|" if number else ""
        return len(tidy(f"{before}{self._lines[number][:size]}|")) - len(before) - 1

    def _width(self, text: str) -> int:
        codec, size = _UNITS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // size
