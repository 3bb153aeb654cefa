"""Puts nodes together in the order they are read, within the limits."""

from __future__ import annotations

from attrs import Factory, define

from zasady.errors import Report, Source, Span
from zasady.language.read.characters import CONTROL, describe
from zasady.language.read.limits import MAX_FINDINGS, MAX_NESTING, MAX_NODES, TOO_DEEP
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence


class StopReading(Exception):
    """The reason has been reported."""


@define
class Open:
    """A list or mapping whose end has not been read yet."""

    start: int
    is_mapping: bool
    in_brackets: bool
    children: list[Node] = Factory(list)
    """In a mapping, keys and values by turns."""
    split: bool = False
    """An item was found cut in pieces; the other pieces need no finding of their own."""


class Tree:
    def __init__(self, source: Source, report: Report) -> None:
        self.source = source
        self.report = report
        self.stack = [Open(0, is_mapping=False, in_brackets=False)]
        self.trusted = True
        """False once the nodes are known not to be what the author meant, so that later stages stay quiet."""
        self._nodes = 0
        self._findings = 0
        self._doubts = 0

    @property
    def root(self) -> Node | None:
        documents = self.stack[0].children
        return documents[0] if documents and self.trusted else None

    def error(self, span: Span, code: str, message: str, fix: str | None = None) -> None:
        """Report a mistake that leaves the rest of the file fit for checking."""
        self.report.error(span, code, message, fix)
        self._findings += 1
        if self._findings >= MAX_FINDINGS:
            raise StopReading

    def doubt(self, span: Span, code: str, message: str) -> None:
        self._doubts += 1
        if self._doubts <= MAX_FINDINGS:
            self.report.warn(span, code, message)

    def refuse(self, span: Span, code: str, message: str, fix: str | None = None) -> None:
        self.trusted = False
        self.error(span, code, message, fix)

    def add(self, node: Node) -> None:
        self._nodes += 1
        if self._nodes > MAX_NODES:
            message = f"The file has more than {MAX_NODES:,} names and values, which is the limit."
            self.refuse(node.span, "too-many-values", message)
            raise StopReading
        self.stack[-1].children.append(node)

    def add_quoted(self, scalar: Scalar) -> None:
        if control := CONTROL.search(scalar.text):
            message = (
                f"This stands for an invisible character ({describe(control[0])}), which is not allowed. "
                "If you mean a backslash, write two."
            )
            self.refuse(scalar.locate(*control.span()), "invisible-character", message)
        self.add(scalar)

    def open(self, start: int, is_mapping: bool, in_brackets: bool) -> None:
        if len(self.stack) > MAX_NESTING:
            self.refuse(Span(self.source, start, start + 1), "nested-too-deep", TOO_DEEP)
            raise StopReading
        self.stack.append(Open(start, is_mapping, in_brackets))

    def close(self, end: int) -> None:
        closed = self.stack.pop()
        if not closed.in_brackets and closed.children:  # leave out the comments that follow
            end = closed.children[-1].span.end
        span = Span(self.source, closed.start, end)
        if closed.is_mapping:
            self.add(Mapping(self._entries(closed.children), span))
        else:
            self.add(Sequence(tuple(closed.children), span))

    def _entries(self, children: list[Node]) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar) or key.missing:
                if self.trusted:
                    message = "A name belongs before the colon. If the brackets are part of a text, put it in quotes."
                    self.refuse(key.span, "bad-key", message)
            elif first := entries.get(key.text):
                if self.trusted:
                    self._report_duplicate(first.key, key, entries)
            else:
                entries[key.text] = Entry(key, value)
        return entries

    def _report_duplicate(self, first: Scalar, second: Scalar, entries: dict[str, Entry]) -> None:
        twice = f"'{second.text}' is given twice, on line {first.span.line} and on line {second.span.line}."
        # A heading indented like its own fields pours them all in among its neighbour's.
        for entry in entries.values():
            if isinstance(entry.value, Scalar) and entry.value.missing and entry.key.span.start > first.span.start:
                message = f"Nothing is indented under '{entry.key.text}', so {twice} Check this line's indent."
                self.refuse(entry.key.span, "bad-indent", message)
                return
        self.error(second.span, "duplicate-key", f"{twice} Keep one, or rename one.")
