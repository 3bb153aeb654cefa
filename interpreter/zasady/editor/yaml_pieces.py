"""The keys and values of a YAML text, found by indents and brackets alone, so that a half-typed file has them too."""

from __future__ import annotations

import re
from functools import lru_cache

from attrs import define, field

from zasady.language.merge import OPERATIONS
from zasady.language.read.limits import MAX_FILE_BYTES
from zasady.language.read.lines import QUOTED, Line, look_at

_DEEPEST = 50
_BLOCK = re.compile(r"[|>][-+\d]*")
_PLAIN = r"(?! )(?:[^\s\[\]{},:]|:(?=[^\s\[\]{},])| ++(?=[^\s\[\]{},:#]))++"
_FLOW = re.compile(rf"(?P<mark>[\[\]{{}},])|#.*|(?P<text>{QUOTED}|{_PLAIN})(?P<colon> *:)?")


@define(eq=False)
class Piece:
    """A key, or a scalar value, without its quotes. Lists leave no trace: an item is a value of the list's key."""

    text: str
    start: int
    parent: Piece | None = field(repr=False)
    is_key: bool = False
    may_be_key: bool = False
    """A value that would be a key if a colon were typed after it."""
    limit: int = 0
    """Where all that stands under it ends."""
    children: list[Piece] = field(factory=list, repr=False)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def path(self) -> tuple[str, ...]:
        """The keys that it stands under."""
        return (*self.parent.path, self.parent.text) if self.parent else ()

    @property
    def address(self) -> tuple[str, ...]:
        """Tells it from other pieces, and stays the same while other lines or its own value are edited."""
        return (*self.path, self.text, ":") if self.is_key else self.path

    @property
    def game_path(self) -> tuple[str, ...]:
        """The same without an expansion's `add`, `patch` and the like."""
        path = self.path
        path = path[2:] if path[:1] == ("with",) else path
        return path[1:] if path and path[0] in OPERATIONS else path

    def values(self, key: str) -> list[Piece]:
        return [value for child in self.children if child.is_key and child.text == key for value in child.children]


@lru_cache(maxsize=16)
def pieces(text: str) -> list[Piece]:
    """In the order of the text."""
    return _Scanner(text).scan() if len(text) <= MAX_FILE_BYTES else []


def piece_at(text: str, offset: int) -> Piece | None:
    return next((piece for piece in pieces(text) if piece.start <= offset <= piece.end), None)


def top_keys(text: str) -> dict[str, Piece]:
    return {piece.text: piece for piece in pieces(text) if piece.is_key and not piece.parent}


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.found: list[Piece] = []
        self.lines: list[tuple[int, Line]] = []
        self.next = 0
        start = 0
        for number, written in enumerate(text.split("\n")):
            line = look_at(number, written)
            if line.text.strip() not in ("", "---", "..."):
                self.lines.append((start, line))
            start += len(written) + 1

    def scan(self) -> list[Piece]:
        open_keys: list[tuple[int, Piece]] = []
        while self.next < len(self.lines):
            start, line = self.lines[self.next]
            self.next += 1
            # A list's dashes may stand right below its key.
            is_item = line.start > line.indent
            while open_keys and open_keys[-1][0] >= line.indent + is_item:
                open_keys.pop()
            column, parent = open_keys[-1] if open_keys else (-1, None)
            if line.key is not None and len(open_keys) < _DEEPEST:
                column, parent = line.start, self.add(start + line.start, start + line.start + len(line.key), parent)
                parent.is_key = True
                open_keys.append((column, parent))
            if line.value:
                self.value(start, line, parent, column)
        return self.found

    def value(self, start: int, line: Line, parent: Piece | None, column: int) -> None:
        first, end = start + line.value_start, start + len(line.text)
        if _BLOCK.fullmatch(line.value):
            first, end = end, self.take_deeper(column, end, keys_too=True)
            if first < end:
                self.add(self.text.index("\n", first) + 1, end, parent, quotable=False)
        elif line.value[0] in "[{":
            closed = line.value[-1] in "]}"
            self.flow(first, end if closed else self.take_deeper(column, end, keys_too=True), parent)
        elif line.key is None:
            self.add(first, end, parent).may_be_key = line.start == line.indent
        else:
            self.add(first, self.take_deeper(column, end, keys_too=False), parent)

    def take_deeper(self, column: int, end: int, *, keys_too: bool) -> int:
        """Pass the lines that continue a value, and give its end."""
        while self.next < len(self.lines):
            start, line = self.lines[self.next]
            if line.indent <= column or (line.key is not None and not keys_too):
                break
            self.next, end = self.next + 1, start + len(line.text)
        return end

    def flow(self, start: int, end: int, parent: Piece | None) -> None:
        brackets: list[tuple[str, Piece | None]] = []
        for found in _FLOW.finditer(self.text, start, end):
            if found["text"]:
                piece = self.add(*found.span("text"), parent)
                if found["colon"] and brackets and parent is brackets[-1][1]:
                    piece.is_key, parent = True, piece
                else:
                    piece.may_be_key = bool(brackets) and brackets[-1] == ("{", parent)
            elif found["mark"] in ("[", "{"):
                if len(brackets) == _DEEPEST:
                    return
                brackets.append((found["mark"], parent))
            elif found["mark"] and brackets:
                if found["mark"] != "," and (holder := brackets[-1][1]):
                    _extend(holder, found.end())
                parent = brackets[-1][1] if found["mark"] == "," else brackets.pop()[1]

    def add(self, start: int, end: int, parent: Piece | None, *, quotable: bool = True) -> Piece:
        limit = end
        if quotable and self.text[start] in "'\"":
            start, end = start + 1, end - (end - start > 1 and self.text[end - 1] == self.text[start])
        piece = Piece(self.text[start:end], start, parent)
        _extend(piece, limit)
        if parent:
            parent.children.append(piece)
        self.found.append(piece)
        return piece


def _extend(piece: Piece | None, limit: int) -> None:
    while piece:
        piece.limit, piece = limit, piece.parent
