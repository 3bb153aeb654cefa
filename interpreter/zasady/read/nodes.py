"""YAML as text with positions. No value has a type yet: the field that holds it decides."""

from __future__ import annotations

from attrs import frozen

from zasady.errors import Span


@frozen(eq=False)
class Scalar:
    text: str
    span: Span
    style: str = ""
    """As in YAML: empty for a plain value, or one of `'`, `"`, `|`, `>`."""

    @property
    def missing(self) -> bool:
        """Nothing was written after the colon."""
        return not self.text and not self.style

    def locate(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        return Span(self.span.source, self.span.start + start, self.span.start + end)


@frozen(eq=False)
class Sequence:
    items: tuple[Node, ...]
    span: Span


@frozen(eq=False)
class Entry:
    key: Scalar
    value: Node


@frozen(eq=False)
class Mapping:
    entries: dict[str, Entry]
    span: Span

    def get(self, key: str) -> Node | None:
        entry = self.entries.get(key)
        return entry.value if entry else None


Node = Scalar | Sequence | Mapping
