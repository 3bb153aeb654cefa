"""Breaks long lines between words, where a terminal would break them anywhere."""

from __future__ import annotations

import re
from collections.abc import Iterator

_STYLE = re.compile("\x1b\\[[0-9;]*m")
_HANG = 4


def wrap(line: str, columns: int) -> Iterator[str]:
    """What does not fit goes on below, further in than the line began."""
    text = line.lstrip(" ")
    indent = len(line) - len(text)
    row, used, is_empty = " " * indent, indent, True
    for gap, word in re.findall("( *)([^ ]+)", text):
        width = len(_STYLE.sub("", word))
        if not is_empty and used + len(gap) + width > columns:
            yield row
            row, used, gap = " " * (indent + _HANG), indent + _HANG, ""
        row, used, is_empty = row + gap + word, used + len(gap) + width, False
    yield row
