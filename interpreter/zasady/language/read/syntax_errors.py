"""Finds the slip behind a YAML syntax error.

The parser often stops lines after the mistake. So small repairs are tried on the lines that may be at fault, and the
one that gets the parser furthest names the slip. The search then goes on from the repaired text.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise, takewhile

import yaml
from attrs import frozen

from zasady.errors import Finding, Source, Span
from zasady.language.read.events import Unparsable, events
from zasady.language.read.indents import shifted_picture, wrong_indents
from zasady.language.read.limits import MAX_NESTING
from zasady.language.read.lines import Line, Slip, look_at
from zasady.language.read.punctuation import bad_values, missing_block_sign, missing_colons, stray_marks

_MOST_SLIPS = 10
_REACH = 150
"""Lines before and after the parser's stop that are looked at."""
_EFFORT = 300_000
"""All trials together, in parser events."""
_UNKNOWN = "The layout is unclear. Check the indents, colons, quotes and brackets here and just above."


@frozen
class _Stop:
    """Where the parser gave up. Lines and columns count from 0."""

    line: int
    column: int
    begun: frozenset[int]
    """The lines where unfinished or overlong values began."""


def syntax_findings(source: Source) -> list[Finding]:
    """At least one finding, for a text that the parser has refused."""
    texts = source.text.replace("\t", " ").split("\n")
    starts = _line_starts(texts)
    ends = [start + len(text) for start, text in zip(starts, texts, strict=False)]
    findings = []
    for slip in _Search(texts).slips():
        start = min(starts[slip.line] + slip.column, ends[slip.line])
        span = Span(source, start, min(start + slip.width, ends[slip.line]))
        findings.append(Finding(span, slip.code, slip.message, fix=slip.fix))
    return findings or [Finding(Span(source, 0, 0), "yaml-syntax", _UNKNOWN)]


def _line_starts(texts: list[str]) -> list[int]:
    return list(accumulate((len(text) + 1 for text in texts[:-1]), initial=0))


class _Search:
    def __init__(self, texts: list[str]) -> None:
        self._texts = texts
        self._effort = _EFFORT

    def slips(self) -> list[Slip]:
        found: list[Slip] = []
        stop = self._parse(self._texts)
        while stop and len(found) < _MOST_SLIPS:
            slip, next_stop = self._best_repair(stop)
            if slip is None:
                return found or [Slip(stop.line, stop.column, 1, "yaml-syntax", _UNKNOWN, {})]
            if found and _may_follow_from(slip, found[-1]):
                break
            found.append(slip)
            self._texts, stop = self._repaired(slip), next_stop
        return found

    def _best_repair(self, stop: _Stop) -> tuple[Slip | None, _Stop | None]:
        best, furthest = None, stop
        for slip in self._guesses(stop) if self._effort > 0 else ():
            reached = self._parse(self._repaired(slip))
            if reached is None:
                return slip, None
            if reached.line > furthest.line:
                best, furthest = slip, reached
            if self._effort <= 0:
                break
        return best, furthest

    def _repaired(self, slip: Slip) -> list[str]:
        texts = self._texts.copy()
        for number, text in slip.rewritten.items():
            texts[number] = text
        return texts

    def _guesses(self, stop: _Stop) -> Iterator[Slip]:
        """The likeliest first."""
        numbers = {*range(max(0, stop.line - _REACH), min(len(self._texts), stop.line + _REACH)), *stop.begun}
        nearby = [line for number in sorted(numbers) if (line := look_at(number, self._texts[number])).text]
        suspects = _suspects(nearby, stop)
        keys = {line.key for line in nearby}
        indents = wrong_indents(reversed(suspects), nearby, self._texts)
        for line in suspects:
            yield from shifted_picture(line, _below(line, nearby))
        for line in suspects:
            yield from stray_marks(line)
        for line in suspects:
            yield from bad_values(line, _below(line, nearby), (stop.line, stop.column))
        # A line with no name is a field that lacks its colon, or else a line of an effect that has strayed.
        like_fields = [line for line in suspects if _like_a_field(line, keys)]
        for line in like_fields:
            yield from missing_colons(line)
        for line in reversed(suspects):
            yield from missing_block_sign(line, _below(line, nearby))
        above = {line.number: last for last, line in pairwise(nearby)}
        in_effects = [line for line in suspects if (last := above.get(line.number)) and _in_block(last)]
        for line in suspects:
            if line not in like_fields and line not in in_effects:
                yield from missing_colons(line)
        yield from indents
        for line in in_effects:
            yield from missing_colons(line)
        for line in suspects:
            if line.key and line.value:
                emptied = {line.number: line.text[: line.value_start] + "x"}
                yield Slip(line.number, line.value_start, 1, "yaml-syntax", _UNKNOWN, emptied)

    def _parse(self, texts: list[str]) -> _Stop | None:
        text = "\n".join(texts)
        self._effort -= len(text) // 50 + len(texts) // 4 + 200
        opened: list[int | None] = []
        begun: list[int] = []
        try:
            for event in events(text):
                self._effort -= 1
                kind = type(event)
                if kind is yaml.ScalarEvent:
                    if event.start_mark.line != event.end_mark.line:
                        begun.append(event.start_mark.line)
                elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                    opened.append(event.start_mark.line if event.flow_style else None)
                elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                    line = opened.pop()
                    if line is not None and line != event.end_mark.line:
                        begun.append(line)
                if len(opened) > MAX_NESTING or self._effort < -_EFFORT // 10:
                    raise Unparsable(event.start_mark.index, event.start_mark.index)
        except Unparsable as error:
            line, since = text.count("\n", 0, error.offset), text.count("\n", 0, error.since)
            column = error.offset - text.rfind("\n", 0, error.offset) - 1
            return _Stop(line, column, frozenset([since, *begun[-1:], *(n for n in opened if n is not None)]))
        return None


def _suspects(nearby: list[Line], stop: _Stop) -> list[Line]:
    """The line of the stop, the two before it, those that they lie within, and where open values began."""
    before = nearby[: bisect_right(nearby, stop.line, key=lambda line: line.number)]
    chosen = {line.number for line in before[-3:]} | stop.begun
    indent = before[-2].indent if len(before) > 1 else 0
    for line, inner in zip(before[-3::-1], before[-2::-1], strict=False):
        if line.indent < indent:
            chosen |= {line.number, inner.number}
            indent = line.indent
    return [line for line in nearby if line.number in chosen][-20:]


def _below(line: Line, nearby: list[Line]) -> list[Line]:
    later = (other for other in nearby if other.number > line.number)
    depth = line.start if line.key else line.indent
    return list(takewhile(lambda other: other.indent > depth or other.text.lstrip()[0] in "]}", later))


def _like_a_field(line: Line, keys: set[str | None]) -> bool:
    first, _, rest = line.value.partition(" ")
    return first in keys or ":" in first or rest.endswith(("|", ">", "]", "}"))


def _in_block(line: Line) -> bool:
    return line.value[:1] in ("|", ">") or (line.key is None and line.start == line.indent)


def _may_follow_from(slip: Slip, earlier: Slip) -> bool:
    """One mistake, such as a block pasted too deep, can need the same repair on many lines."""
    near = slip.line - earlier.line <= 10
    return slip.line <= earlier.line or (near and "bad-indent" in (slip.code, earlier.code))
