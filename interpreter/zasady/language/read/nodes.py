"""YAML as text with positions. No value has a type yet: the field that holds it decides."""

from __future__ import annotations

from attrs import field, frozen

from zasady.errors import Span
from zasady.language.read.offsets import block_offsets, inline_offsets


@frozen(eq=False)
class Scalar:
    text: str
    span: Span
    style: str = ""
    """As in YAML: empty for a plain value, or one of `'`, `"`, `|`, `>`."""
    _offsets: list[int] | None = field(default=None, init=False, repr=False)

    @property
    def missing(self) -> bool:
        """Nothing was written after the colon."""
        return not self.text and not self.style

    def locate(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        span, size = self.span, len(self.text)
        start = min(start, size)
        end = max(start, min(end, size))
        if not self.style and span.end - span.start == size:
            return Span(span.source, span.start + start, span.start + end)
        offsets = self._offsets or self._map_offsets()
        if len(offsets) != size + 1:  # the text was not read from this span
            return span
        first = offsets[start]
        if end == start:
            return Span(span.source, first, first)
        # In quotes, one character may be written as several.
        last = offsets[end] if self.style in ("'", '"') else offsets[end - 1] + 1
        if self.style == '"' and span.source.text[offsets[end - 1]] != "\\":
            last = offsets[end - 1] + 1
        return Span(span.source, first, min(last, len(span.source.text)))

    def _map_offsets(self) -> list[int]:
        file, start, end = self.span.source.text, self.span.start, self.span.end
        if self.style in ("|", ">"):
            offsets = block_offsets(file, start, end, self.text)
        else:
            offsets = inline_offsets(file, start, end, self.style)
        object.__setattr__(self, "_offsets", offsets)
        return offsets


@frozen(eq=False)
class Joined(Scalar):
    """An effect with steps from several places. Its text is theirs, one below the other."""

    parts: tuple[Scalar, ...] = ()

    @classmethod
    def of(cls, parts: tuple[Scalar, ...], span: Span) -> Joined:
        return cls("".join(part.text.rstrip() + "\n" for part in parts), span, "|", parts=parts)

    def locate(self, start: int, end: int) -> Span:
        for part in self.parts:
            size = len(part.text.rstrip()) + 1
            if start < size:
                return part.locate(start, end)
            start, end = start - size, end - size
        return self.span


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
