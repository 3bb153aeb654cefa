"""A wrong indent often leaves good YAML with an empty heading, and many errors that do not name the cause."""

from __future__ import annotations

import re

from zasady.errors import Finding, Report, Source, Span
from zasady.language.schema.game import GAME, OPERATIONS

_EMPTY_HEADING = re.compile(
    r"^(?P<indent> *+)(?P<key>[^\s#:-][^\n#:]*+): *+(?:#.*+)?\n(?: *+(?:#.*+)?\n)*+"
    r"(?=(?P=indent)(?P<next>[^\s#:-][^\n#:]*+): *+(?P<rest>.*+(?:\n(?P=indent) .*+){0,20}+))",
    re.MULTILINE,
)
_REACH = 20_000
"""Characters around an error that are looked at."""
_SECTIONS = frozenset([*GAME.keys, *OPERATIONS])
_OF_LAYOUT = ("unknown-key", "misplaced-key", "wrong-value", "bad-id", "no-target", "already-there")


def blame_heading(report: Report) -> bool:
    """If such a heading explains errors, report it in place of them all."""
    errors = [finding for finding in report.findings if finding.severity == "error"]
    for source in dict.fromkeys(finding.span.source for finding in errors):
        own = {finding.span.start: finding for finding in errors if finding.span.source is source}
        for found in _EMPTY_HEADING.finditer(source.text, 0, max(own) + _REACH):
            if blamed := _blamed(source, found, own):
                for finding in errors:
                    report.withdraw(finding.span, finding.code)
                report.add(blamed)
                return True
    return False


def _blamed(source: Source, found: re.Match[str], errors: dict[int, Finding]) -> Finding | None:
    key, own = found["key"], errors.get(found.start("key"))
    if not any(found.start() <= at <= found.end("rest") for at in errors):
        return None
    below = (errors.get(found.start("next")), errors.get(found.start("rest")))
    is_stray = any(error and error.code in _OF_LAYOUT and not error.fix for error in below)
    fits = not own or own.code == "missing-value"
    if _is_too_deep(source.text, found, is_known=bool(own) and fits) or (is_stray and not fits):
        message = (
            f"Nothing is indented under '{key}', and what follows does not fit beside it. Check this line's indent."
        )
        return Finding(Span(source, *found.span("key")), "bad-indent", message)
    if is_stray:
        message = f"Nothing is indented under '{key}' above. If this line belongs to it, indent this line further."
        return Finding(Span(source, *found.span("next")), "bad-indent", message)
    return None


def _is_too_deep(text: str, found: re.Match[str], *, is_known: bool) -> bool:
    indent = len(found["indent"])
    above = text[text.rfind("\n", 0, max(0, found.start() - _REACH)) + 1 : found.start()]
    lines = [line for line in above.split("\n") if line.strip()[:1] not in ("", "#")]
    indents = [len(line) - len(line.lstrip(" ")) for line in lines]
    outer = next((index for index in reversed(range(len(lines))) if indents[index] < indent), None)
    if outer is None:
        return False
    if found["key"] in _SECTIONS and not is_known and lines[outer].partition(":")[0].strip() not in OPERATIONS:
        return True
    return indent - indents[outer] > min((it for it in indents if it), default=indent)
