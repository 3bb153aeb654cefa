"""Places in users' files, findings about them, and the exceptions that carry both."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from attrs import evolve, field, frozen

Severity = Literal["error", "warning"]

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COMPARED = 400
_LONGEST_MESSAGE = 700


def printable(text: str) -> str:
    """Spell out control characters, so that users' text cannot steer a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


@frozen(eq=False)
class Source:
    """A file's decoded text, with `\\n` line ends."""

    path: str
    text: str = field(repr=False)

    @property
    def name(self) -> str:
        """The file's name without its folder."""
        return self.path.replace("\\", "/").rpartition("/")[2]

    def line_at(self, at: int) -> int:
        """In a sheet, the row."""
        return self.text.count("\n", 0, at) + 1

    def cell_at(self, at: int) -> str | None:
        """In a sheet, an address such as F2."""
        return None

    def place_of(self, span: Span) -> str:
        return f"{span.line}:{span.column}"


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
        return self.source.line_at(self.start)

    @property
    def cell(self) -> str | None:
        return self.source.cell_at(self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def to(self, last: Span) -> Span:
        return Span(self.source, self.start, last.end)

    def __str__(self) -> str:
        return f"{self.path}:{self.source.place_of(self)}"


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


class OptionError(UsageError):
    """A value that the option cannot have."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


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
    wanted, names = name[:100].lower(), list(known)
    if len(names) > _COMPARED:
        # One slip leaves the length almost as it was, and one half of the name whole.
        half, size = len(wanted) // 2, len(wanted)
        head, tail = wanted[:half], wanted[half + 1 :]
        names = [it for it in names if abs(len(it) - size) < 3 and (it.startswith(head) or it.endswith(tail))]
        names = sorted(names, key=lambda it: not (it.startswith(head) and it.endswith(tail)))[:_COMPARED]
    lowered = {it[:100].lower(): it for it in reversed(names)}
    close = [it for it in lowered if len(wanted) > 1 and len(it) > 1 and one_slip_apart(it, wanted)]
    # The careful comparison is slow, so it gets only the names with the most letters in common.
    letters = set(wanted)
    likely = sorted(close or lowered, key=lambda it: len(letters ^ set(it)) + abs(len(it) - len(wanted)) / 2)[:16]
    starts = {it[:30]: it for it in reversed(likely)}
    matches = difflib.get_close_matches(wanted[:30], starts, n=1, cutoff=0 if close else 0.6)
    return lowered[starts[matches[0]]] if matches else None


def one_slip_apart(one: str, other: str) -> bool:
    """At most one letter is added, left out or changed, or two are swapped."""
    if abs(len(one) - len(other)) > 1:
        return False
    same = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))
    one, other = one[same:], other[same:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one[1::-1] + one[2:] == other


def listing(names: Iterable[object], most: int = 12, others: str = "and {} more") -> str:
    texts = [str(name) for name in names]
    more = f" {others.format(len(texts) - most)}" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more if texts else "none"


def no_such(what: str, name: str, known: Iterable[str]) -> tuple[str, str | None]:
    """The message for a name that is not among `known`, and the name that was probably meant."""
    names = list(known)
    guess = nearest(name, names)
    advice = f"The choices are: {listing(names)}." if names else "None is declared."
    return f"There is no {what} '{name}'. " + (f"Did you mean '{guess}'?" if guess else advice), guess


def _shortened(message: str) -> str:
    """A message may quote users' text of any length."""
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[: _LONGEST_MESSAGE // 2]} … {message[-_LONGEST_MESSAGE // 3 :]}"
    return re.sub(r" *\n\s*", " ", message)


class _Enough(Exception):
    def __init__(self, span: Span) -> None:
        self.span = span


class Report:
    """Collects the findings of all stages, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[Span, str], Finding] = {}
        self._room: int | None = None
        self.errors = 0

    def add(self, finding: Finding, *, repeat: bool = False) -> None:
        """A `repeat` will be withdrawn or is cheap to find, and does not count towards `at_most`."""
        if (finding.span, finding.code) in self._found:
            return
        if self._room is not None and finding.severity == "error" and not repeat:
            if self._room == 0:
                raise _Enough(finding.span)
            self._room -= 1
        self._found[finding.span, finding.code] = evolve(finding, message=_shortened(finding.message))
        self.errors += finding.severity == "error"

    def extend(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.add(finding)

    def withdraw(self, span: Span, code: str) -> None:
        if finding := self._found.pop((span, code), None):
            self.errors -= finding.severity == "error"

    @contextmanager
    def at_most(self, errors: int) -> Iterator[None]:
        """Leave the block when it has more errors than this to report."""
        self._room = errors
        try:
            yield
        except _Enough as enough:
            self._room = None
            message = f"Checking stopped here, after {errors} errors. Put those right, and check again."
            self.error(enough.span, "too-many-errors", message)
        finally:
            self._room = None

    def error(self, span: Span, code: str, message: str, fix: str | None = None) -> None:
        self.add(Finding(span, code, message, "error", fix))

    def warn(self, span: Span, code: str, message: str) -> None:
        self.add(Finding(span, code, message, "warning"))

    def unknown(self, span: Span, code: str, what: str, name: str, known: Iterable[str]) -> None:
        """Report a name that is not among `known`, with the nearest one or else the choices."""
        self.error(span, code, *no_such(what, name, known))

    @property
    def findings(self) -> list[Finding]:
        return sorted(self._found.values(), key=lambda found: (found.path, found.span.start))

    @property
    def failed(self) -> bool:
        return self.errors > 0

    def raise_errors(self) -> None:
        if self.failed:
            raise RulesError(found for found in self.findings if found.severity == "error")
