"""Nodes as lines of YAML that read back the same. Parts from different places get lines of their own."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator

from attrs import evolve, frozen

from zasady.errors import Span
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence

_INDENT = "  "
_FOLD_AT = 90


@frozen
class Line:
    text: str
    node: Node
    """What the line shows, or a part of."""
    span: Span


def lines_of(entry: Entry) -> list[Line]:
    return list(_lines(f"{_scalar(entry.key)}:", entry.key, entry.value))


def plain(node: Node) -> object:
    """As JSON data. Every value is a text, since only its field gives it a type."""
    if isinstance(node, Scalar):
        return None if node.missing else node.text
    if isinstance(node, Sequence):
        return [plain(item) for item in node.items]
    return {key: plain(entry.value) for key, entry in node.entries.items()}


def leaves(node: Node, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Scalar]]:
    """Each value with the keys that lead to it. The items of a list share theirs."""
    if isinstance(node, Scalar):
        yield path, node
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from leaves(item, path)
    else:
        for key, entry in node.entries.items():
            yield from leaves(entry.value, (*path, key))


def _lines(head: str, key: Node, node: Node) -> Iterator[Line]:
    if isinstance(node, Scalar) and (block := _block(node)):
        yield Line(f"{head} {block[0]}", node, node.span)
        start = 0
        for text in block[1:]:
            yield Line(text and _INDENT + text, node, node.locate(start, start))
            start += len(text) + 1
    elif isinstance(node, Scalar) or _fits_a_line(node):
        yield Line(f"{head} {_inline(node)}".rstrip(" "), node, node.span)
    else:
        yield Line(head, node, key.span)
        if isinstance(node, Mapping):
            below = [line for entry in node.entries.values() for line in lines_of(entry)]
        else:
            below = [line for item in node.items for line in _lines("-", item, item)]
        yield from (evolve(line, text=line.text and _INDENT + line.text) for line in below)


def _block(node: Scalar) -> list[str] | None:
    """The mark and the lines of a text that was written as a block."""
    body = node.text.removesuffix("\n")
    if node.style not in ("|", ">") or not body or body != body.strip():
        return None
    ending = "-" * (body == node.text)
    if node.style == ">" and body == " ".join(body.split()):
        return [f">{ending}", *textwrap.wrap(body, _FOLD_AT, break_long_words=False, break_on_hyphens=False)]
    return [f"|{ending}", *body.split("\n")]


def _parts(node: Mapping | Sequence) -> list[Node]:
    return [entry.value for entry in node.entries.values()] if isinstance(node, Mapping) else list(node.items)


def _fits_a_line(node: Mapping | Sequence) -> bool:
    """It stood between brackets on one line, and nothing has come into it from elsewhere."""
    span, parts = node.span, _parts(node)
    if not parts:
        return True
    if not span.text.startswith("{" if isinstance(node, Mapping) else "[") or "\n" in span.text:
        return False
    return all(
        part.span.source is span.source
        and span.start <= part.span.start < span.end
        and (isinstance(part, Scalar) or _fits_a_line(part))
        for part in parts
    )


def _inline(node: Node) -> str:
    if isinstance(node, Mapping):
        return "{" + ", ".join(f"{_scalar(it.key)}: {_inline(it.value)}" for it in node.entries.values()) + "}"
    if isinstance(node, Sequence):
        return "[" + ", ".join(map(_inline, node.items)) + "]"
    return _scalar(node)


def _scalar(node: Scalar) -> str:
    return json.dumps(node.text, ensure_ascii=False) if node.style or "\n" in node.text else node.text
