"""Where each character of a value stands in the file, once quotes, escapes and indents are gone.

Each map has one offset per character of the value and one more for its end.
"""

from __future__ import annotations

import re

_FOLD = r"(?P<fold>(?<![ \t])[ \t]*\n[ \t\n]*|(?<=\\[ \t])[ \t]*\n[ \t\n]*)"
_SURROGATE_PAIR = r"u[dD][89abAB]..\\u...."
_REWRITTEN = {
    "": re.compile(_FOLD),
    "'": re.compile(f"''|{_FOLD}"),
    '"': re.compile(rf"(?P<join>\\\n[ \t\n]*)|\\(?:{_SURROGATE_PAIR}|x..|u....|U........|.)|{_FOLD}"),
}


def inline_offsets(file: str, start: int, end: int, style: str) -> list[int]:
    """For a plain or quoted value written at `file[start:end]`."""
    if style:
        start, end = start + 1, end - 1
    offsets: list[int] = []
    for found in _REWRITTEN[style].finditer(file, start, end):
        offsets += range(start, found.start())
        blank_lines = found[0].count("\n") - 1
        offsets += [found.start()] * (blank_lines if found.lastgroup == "join" else max(blank_lines, 1))
        start = found.end()
    offsets += range(start, end + 1)
    return offsets


def block_offsets(file: str, start: int, end: int, value: str) -> list[int]:
    """For a `|` or `>` block written at `file[start:end]`. Its lines appear in the value unchanged and in order."""
    header, *lines = file[start:end].replace("\t", " ").split("\n")
    line_start = start + len(header) + 1
    last_end = line_start - 1
    offsets: list[int] = []
    for line in lines:
        if words := line.strip(" "):
            at = line_start + line.index(words)
            gap = value[len(offsets) : value.find(words, len(offsets))]
            breaks = gap.rfind("\n") + 1
            if offsets and not breaks:  # a line break folded into a space
                breaks = len(gap)
            offsets += [last_end] * breaks
            offsets += range(at - (len(gap) - breaks), at + len(words))
            last_end = at + len(words)
        line_start += len(line) + 1
    offsets += [last_end] * (len(value) + 1 - len(offsets))
    return offsets
