"""A rough view of a line, for text that the parser has given up on."""

from __future__ import annotations

import re

from attrs import frozen

QUOTED = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\n]|'')*+')"""
_HEAD = re.compile(r" *+(?:- ++)*+")
_KEY = re.compile(rf"""({QUOTED}|[^\s"'\[{{#](?:[^:\[{{"]|:(?=\S))*+) *+:(?: ++|$)""")
_COMMENT = re.compile(rf"(?<!\w){QUOTED}|(?P<comment>(?<!\S)#)")
LONGEST = 2000
"""Only so much of a line is looked at."""


@frozen
class Line:
    number: int
    """From 0."""
    text: str
    """Without its comment."""
    indent: int
    start: int
    """The column after the indent and any list dashes, from 0."""
    key: str | None
    value_start: int

    @property
    def value(self) -> str:
        return self.text[self.value_start :]

    @property
    def opens(self) -> bool:
        """The next line should be indented further."""
        return re.fullmatch(r"([|>][-+\d]*)?", self.value) is not None


def look_at(number: int, text: str) -> Line:
    text = text[:LONGEST]
    comment = next((found.start() for found in _COMMENT.finditer(text) if found["comment"]), None)
    text = text[:comment].rstrip()
    head = _HEAD.match(text)
    start = head.end() if head else 0
    key = _KEY.match(text, start)
    indent = len(text) - len(text.lstrip(" "))
    return Line(number, text, indent, start, key[1] if key else None, key.end() if key else start)


@frozen
class Slip:
    """A mistake in the layout, and new lines that would let the parser get past it."""

    line: int
    column: int
    width: int
    code: str
    message: str
    rewritten: dict[int, str]
    fix: str | None = None
