"""Puts nodes together in the order they are read, within the limits."""

from __future__ import annotations

from attrs import Factory, define

from zasady.errors import Report, Source, Span
from zasady.read.characters import CONTROL, describe
from zasady.read.limits import MAX_FINDINGS, MAX_NESTING, MAX_NODES
from zasady.read.nodes import Entry, Mapping, Node, Scalar, Sequence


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


class Tree:
    def __init__(self, source: Source, report: Report) -> None:
        self.source = source
        self.report = report
        self.stack = [Open(0, is_mapping=False, in_brackets=False)]
        self.trusted = True
        """False once the nodes are known not to be what the author meant, so that later stages stay quiet."""
        self._nodes = 0
        self._findings = 0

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
            message = f"This is nested more than {MAX_NESTING} levels deep, which is the limit."
            self.refuse(Span(self.source, start, start + 1), "nested-too-deep", message)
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
                    message = (
                        f"'{key.text}' is given twice, on line {first.key.span.line} and here on line "
                        f"{key.span.line}. Keep one, rename one, or check the indent."
                    )
                    self.error(key.span, "duplicate-key", message)
            else:
                entries[key.text] = Entry(key, value)
        return entries
