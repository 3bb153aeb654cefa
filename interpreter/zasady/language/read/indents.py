"""Guesses at which line is wrongly indented."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from attrs import evolve

from zasady.language.read.lines import Line, Slip


def wrong_indents(suspects: Iterable[Line], nearby: list[Line], texts: list[str]) -> list[Slip]:
    """Other indents for the suspects. Those that make the lines `nearby` most regular come first."""
    steps = Counter(b.indent - a.start for a, b in pairwise(nearby) if a.opens and b.indent > a.start)
    step = steps.most_common(1)[0][0] if steps else 2
    usual = Counter((line.key, line.indent) for line in nearby if line.key)
    place = {line.number: index for index, line in enumerate(nearby)}
    ranked = []
    for line in suspects:
        index = place[line.number]
        before, after = nearby[max(0, index - 1) : index], nearby[index + 1 : index + 2]
        indents = {other.indent for other in nearby[max(0, index - 8) : index + 2]}
        indents |= {line.indent + step, line.indent - step, *(other.start + step for other in before)}
        for indent in sorted(indents - {line.indent}):
            if indent < 0:
                continue
            moved = evolve(line, indent=indent, start=line.start + indent - line.indent)
            change = _roughness([*before, moved, *after], step) - _roughness([*before, line, *after], step)
            habit = usual[line.key or "", indent] - usual[line.key or "", line.indent]
            ranked.append(((change, -habit, abs(indent - line.indent)), _slip(line, indent, texts[line.number])))
    return [slip for _, slip in sorted(ranked, key=lambda pair: pair[0])]


def shifted_picture(line: Line, rows: list[Line]) -> Iterator[Slip]:
    """Below a `|`, YAML takes the first row's indent for the margin. In a picture, moving that row would spoil it."""
    margin = min((row.indent for row in rows), default=0)
    if line.key in ("map", "shape") and line.value.startswith("|") and rows and rows[0].indent > margin:
        message = (
            "Below a '|', no row can start to the left of the first. Leave out the '|', and write each row in quotes "
            f'after a dash, with its blanks inside: - "{rows[0].text[margin:][:40]}"'
        )
        moved = {rows[0].number: " " * margin + rows[0].text.lstrip()}
        yield Slip(line.number, line.value_start, 1, "needs-quotes", message, moved)


def _roughness(lines: list[Line], step: int) -> int:
    rough = sum(line.indent % step != 0 for line in lines)
    for above, line in pairwise(lines):
        if above.opens:
            rough += line.indent != above.start + step
        else:
            rough += line.indent > above.start
    return rough


def _slip(line: Line, indent: int, text: str) -> Slip:
    spaces = "1 space" if line.indent == 1 else f"{line.indent} spaces"
    message = f"This line is indented by {spaces}, which does not fit the lines around it. Try {indent}."
    return Slip(line.number, line.indent, 1, "bad-indent", message, {line.number: " " * indent + text.lstrip(" ")})
