"""An error that shows in the game may be an expansion's doing. This points at the expansion."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from attrs import evolve

from zasady.errors import Finding, Report, Span, listing
from zasady.language.merge.header import RuleFile, named, read_header
from zasady.language.read import nodes

_MOST_LINES = 30
_MOST_RECHECKED = 3


def blame_expansions(
    files: Sequence[RuleFile], report: Report, before_checking: set[Finding] | None, misses: Sequence[Sequence[Span]]
) -> None:
    """`before_checking` has the findings from before names were checked, if there were errors among them.

    `misses` has all uses of each unknown name, for which a single finding may stand.
    """
    alike = {span: spans for spans in misses for span in spans}
    for file in files[1:]:
        header = read_header(file, Report())
        for part in header.parts if header else ():
            for name in _leaves(part.operations.get("remove")):
                _blame_removal(name, alike, report)
    bundled, own = {file.source for file in files if file.bundled}, [file.name for file in files if not file.bundled]
    for finding in report.findings if own and files[0].bundled else ():
        if finding.severity == "error" and finding.span.source in bundled:
            report.withdraw(finding.span, finding.code)
            # A change that could not be made leaves the game half changed, which is no further mistake.
            if before_checking and finding not in before_checking:
                continue
            report.add(_excused(finding, own))


def blame_neighbours(
    files: Sequence[RuleFile], report: Report, errors_of: Callable[[Sequence[RuleFile]], Report]
) -> None:
    """The same for the user's own files, which must first be checked without the others to be known as sound."""
    errors = [finding for finding in report.findings if finding.severity == "error" and finding.code != "conflict"]
    faulty = [file for file in files if not file.bundled and any(it.span.source is file.source for it in errors)]
    for file in faulty[:_MOST_RECHECKED]:
        needed = _needed_by(file, files)
        others = [it.name for it in files if it not in needed]
        if others and not errors_of(needed).failed:
            for finding in (it for it in errors if it.span.source is file.source):
                report.withdraw(finding.span, finding.code)
                report.add(_excused(finding, others, finding.fix))


def _needed_by(file: RuleFile, files: Sequence[RuleFile]) -> list[RuleFile]:
    """The game, the file, and all that it requires or has a `with` part for."""
    needed = [files[0]] if file is files[0] else [files[0], file]
    for each in islice(needed, 1, None):
        header = read_header(each, Report())
        for name in (*header.requires, *(it for part in header.parts for it in part.beside)) if header else ():
            if (other := named(files[1:], name.text)) and other not in needed:
                needed.append(other)
    return needed


def _excused(finding: Finding, others: Sequence[str], fix: str | None = None) -> Finding:
    advice = f"This file is sound by itself, so look at what is changed by {listing(others)}."
    return evolve(finding, message=f"{finding.message} {advice}", fix=fix)


def _leaves(node: nodes.Node | None) -> Iterator[nodes.Scalar]:
    if isinstance(node, nodes.Scalar):
        yield node
    elif isinstance(node, nodes.Sequence):
        for item in node.items:
            yield from _leaves(item)
    elif node:
        for entry in node.entries.values():
            is_bare = isinstance(entry.value, nodes.Scalar) and entry.value.missing
            yield from _leaves(entry.key if is_bare else entry.value)


def _blame_removal(name: nodes.Scalar, alike: dict[Span, Sequence[Span]], report: Report) -> None:
    words = re.findall(r"\w+", re.sub(r"\(.*?\)", " ", name.text))
    uses = [found for found in report.findings if found.span.source is not name.span.source and _misses(found, words)]
    for found in uses:
        report.withdraw(found.span, found.code)
    if uses:
        places = _places({span for found in uses for span in alike.get(found.span, [found.span])})
        message = f"'{name.text}' is removed here, but the rules still use it, at {places}. Change those too."
        report.error(name.span, "unknown-name", message)


def _places(spans: set[Span]) -> str:
    lines: dict[str, dict[int, None]] = {}
    ordered = sorted(spans, key=lambda span: (span.path, span.start))
    for span in ordered[:_MOST_LINES]:
        lines.setdefault(span.path, {})[span.line] = None
    more = f" and {len(ordered) - _MOST_LINES} more" if len(ordered) > _MOST_LINES else ""
    return "; ".join(f"{path}:{listing(numbers, _MOST_LINES)}" for path, numbers in lines.items()) + more


def _misses(finding: Finding, words: list[str]) -> bool:
    """Whether the finding says that a name or a verb with these words does not exist."""
    span = finding.span
    if finding.code == "unknown-name":
        return [span.text] == words
    if finding.code not in ("unknown-verb", "wrong-phrase") or not words:
        return False
    written = iter(re.findall(r"\w+", span.source.text[span.start : span.start + 300].partition("\n")[0]))
    return next(written, None) == words[0] and all(word in written for word in words[1:])
