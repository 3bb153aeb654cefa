"""Last touches on generated lines, for work that only shows once a whole loop or function is written."""

from __future__ import annotations

import re

from zasady.engine.compile.writer import Line, Writer
from zasady.engine.tables.slots import FACE_SHIFT

_TEMPORARY = re.compile(r"\bt\d+\b")


def hoist_from_loop(out: Writer, header: int, item: str, seats: list[str]) -> None:
    """Read shared and players' slots once, before a formula's loop; and the look of a face once in each lap."""
    body = out.lines[header + 1 :]
    text = "\n".join(line.text for line in body)
    look = f"({item} >> {FACE_SHIFT})"
    if text.count(look) > 1:
        out.lines.insert(header + 1, _named(out, body, look, body[0]))
    for owned in [r"S\[[1-9]\d+\]", *(rf"S\[\({seat}(?: \* \d+)? \+ \d+\)\]" for seat in seats)]:
        for found in dict.fromkeys(re.findall(rf"\b(?:len\({owned}\)|{owned})", text)):
            if any(_mentions(found).search(line.text) for line in body):
                out.lines.insert(header, _named(out, body, found, out.lines[header]))
                header += 1


def _named(out: Writer, lines: list[Line], expression: str, beside: Line) -> Line:
    name = out.name()
    for line in lines:
        line.text = replace_whole(line.text, expression, name)
    return Line(beside.depth, f"{name} = {expression}", beside.origin)


def _mentions(expression: str) -> re.Pattern[str]:
    return re.compile(r"(?<!\w)" + re.escape(expression))


def replace_whole(text: str, expression: str, name: str) -> str:
    """Not where it is only the tail of a longer one, as `S[5]` is of `ROWS[5]`."""
    return _mentions(expression).sub(name, text)


def merge_guards(lines: list[Line]) -> None:
    """Steps that follow one another under `if not pc` need the test only once."""
    last_at: dict[int, str] = {}
    kept = []
    for line in lines:
        if not line.text == last_at.get(line.depth) == "if not pc:":
            kept.append(line)
            last_at = {depth: text for depth, text in last_at.items() if depth < line.depth} | {line.depth: line.text}
    lines[:] = kept


def reuse_temporaries(lines: list[Line]) -> None:
    """Every call pays for each variable of the function, so those that are never alive together share a name."""
    ends = _lifetimes(lines)
    names: dict[str, str] = {}
    freed_after: dict[int, list[str]] = {}
    free: list[str] = []
    for index, line in enumerate(lines):
        for old in _TEMPORARY.findall(line.text):
            if old not in names:
                names[old] = free.pop() if free else f"t{len(names)}"
                freed_after.setdefault(ends[old], []).append(names[old])
        line.text = _TEMPORARY.sub(lambda found: names[found[0]], line.text)
        free += freed_after.pop(index, ())


def _lifetimes(lines: list[Line]) -> dict[str, int]:
    """The last line at which each is needed. One that is set before a loop and used in it lives to the loop's end."""
    starts: dict[str, int] = {}
    ends: dict[str, int] = {}
    loops: list[tuple[int, set[str]]] = []
    for index, line in enumerate([*lines, None]):
        while loops and (line is None or line.depth <= lines[loops[-1][0]].depth):
            ends.update(dict.fromkeys(loops.pop()[1], index - 1))
        if line is None:
            break
        if line.text.startswith(("for ", "while ")):
            loops.append((index, set()))
        for name in _TEMPORARY.findall(line.text):
            ends[name] = index
            start = starts.setdefault(name, index)
            next((used for first, used in loops if first >= start), set()).add(name)
    return ends
