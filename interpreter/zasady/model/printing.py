"""Checked code as text, for those who work on the checker or the passes."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator

from attrs import fields

from zasady.model import code
from zasady.model.rules import Named


def printed(title: str, body: code.Block) -> str:
    return "\n".join([f"{title}:", *_lines(body, "  ")])


def _lines(block: code.Block, indent: str) -> Iterator[str]:
    for step in block:
        parts = _parts(step)
        blocks = {name: it for name, it in parts.items() if name in ("body", "then", "otherwise", "asking", "answered")}
        yield indent + (
            _text(step) if not blocks else _call(step, {k: it for k, it in parts.items() if k not in blocks})
        )
        for place, (name, inner) in enumerate(blocks.items()):
            if place and inner:
                yield indent + name
            yield from _lines(inner, indent + "  ")  # type: ignore[arg-type]


def _parts(node: code.Node) -> dict[str, object]:
    return {it.name: getattr(node, it.name) for it in fields(type(node)) if it.name not in ("type", "span")}


def _call(node: code.Node, parts: dict[str, object]) -> str:
    shown = [name if it is True else _text(it) for name, it in parts.items() if it not in (None, (), False)]
    return f"{type(node).__name__.lower()}({', '.join(shown)})"


def _text(part: object) -> str:
    match part:
        case code.Const():
            return reprlib.repr(part.value) if part.type.base != "table" else "<table>"
        case code.Var():
            return part.local.name
        case code.Apply() | code.Do():
            return f"{part.op.name}({', '.join(map(_text, part.args))})"
        case code.Let() | code.Assign():
            return f"{'let ' * isinstance(part, code.Let)}{part.local.name} = {_text(part.value)}"
        case code.Expr() | code.Statement() | code.Offer():
            return _call(part, _parts(part))
        case code.Local() | code.Dispatch():
            return part.name
        case code.Routine():
            return part.title
        case tuple():
            return ", ".join(map(_text, part))
    return part.id if isinstance(part, Named) else str(part)
