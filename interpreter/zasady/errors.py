"""Places in users' files, findings about them, and the exceptions that carry both."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable
from typing import Literal

from attrs import field, frozen

Severity = Literal["error", "warning"]

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out control characters, so that users' text cannot steer a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


@frozen(eq=False)
class Source:
    """A file's decoded text, with `\\n` line ends."""

    path: str
    text: str = field(repr=False)


@frozen
class Span:
    """A stretch of a source, in characters. Lines and columns count from 1."""

    source: Source
    start: int
    end: int

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def to(self, last: Span) -> Span:
        return Span(self.source, self.start, last.end)

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


@frozen
class Finding:
    """One mistake or doubt, at its place."""

    span: Span
    code: str
    message: str
    severity: Severity = "error"
    fix: str | None = None
    """Text that probably belongs in place of the span."""

    @property
    def path(self) -> str:
        return self.span.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def __str__(self) -> str:
        return printable(f"{self.span}: {self.severity}[{self.code}]: {self.message}")


class Error(Exception):
    """Base of everything raised for bad rules, files or moves."""


class UsageError(Error):
    """A wrong call: an unknown game, option or bot, or a player count out of range."""


class IllegalMoveError(Error):
    """The move is not legal now. The state is unchanged."""


class RulesError(Error):
    """A file has mistakes; `findings` lists them."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


class PlayError(RulesError):
    """The rules failed during play. `chain` names the verbs and triggers that led there, innermost first."""

    def __init__(self, findings: Iterable[Finding], chain: Iterable[str] = ()) -> None:
        super().__init__(findings)
        self.chain = tuple(chain)

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *(f"  in {printable(step)}" for step in self.chain)])


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    matches = difflib.get_close_matches(name[:100].lower(), list(known), n=1, cutoff=0.6)
    return matches[0] if matches else None


def listing(names: Iterable[object], most: int = 12) -> str:
    texts = [str(name) for name in names]
    more = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more if texts else "none"


class Report:
    """Collects the findings of all stages, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[Span, str], Finding] = {}
        self.errors = 0

    def add(self, finding: Finding) -> None:
        if self._found.setdefault((finding.span, finding.code), finding) is finding:
            self.errors += finding.severity == "error"

    def error(self, span: Span, code: str, message: str, fix: str | None = None) -> None:
        self.add(Finding(span, code, message, "error", fix))

    def warn(self, span: Span, code: str, message: str) -> None:
        self.add(Finding(span, code, message, "warning"))

    def unknown(self, span: Span, code: str, what: str, name: str, known: Iterable[str]) -> None:
        """Report a name that is not among `known`, with the nearest one or else the choices."""
        names = list(known)
        guess = nearest(name, names)
        advice = f"Did you mean '{guess}'?" if guess else f"The choices are: {listing(names)}."
        self.error(span, code, f"There is no {what} '{name}'. {advice}", guess)

    @property
    def findings(self) -> list[Finding]:
        return sorted(self._found.values(), key=lambda found: (found.path, found.span.start))

    @property
    def failed(self) -> bool:
        return self.errors > 0

    def raise_errors(self) -> None:
        if self.failed:
            raise RulesError(found for found in self.findings if found.severity == "error")
