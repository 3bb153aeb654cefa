"""Reads the kernel's primitives, so that they can be written out in place of their calls."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from zasady.engine.kernel import primitives


class Template(NamedTuple):
    """Lines for `str.format`, which is given each argument as first written, and then each as repeated."""

    lines: list[str]
    repeats: list[bool]
    """For each argument, whether it must be named rather than written twice."""
    is_formula: bool


@cache
def _definitions() -> tuple[list[str], dict[str, ast.FunctionDef]]:
    text = Path(primitives.__file__).read_text(encoding="utf-8")
    return text.splitlines(), {it.name: it for it in ast.parse(text).body if isinstance(it, ast.FunctionDef)}


def template(name: str, parts: object, write_constant: Callable[[Any], str]) -> Template:
    source, definitions = _definitions()
    body, names = definitions[name].body, [it.arg for it in definitions[name].args.args]
    parameters = [it for it in names if it not in ("parts", "slots")]
    value = body[0].value if isinstance(body[0], ast.Return) else None
    uses = [0] * len(parameters)
    edits: list[tuple[int, int, int, str]] = []
    for node, path in _names(value or ast.Module(body, [])):
        if path[0] in parameters:
            place = parameters.index(path[0])
            text = f"\0{place + len(parameters) * bool(uses[place])}\1" + "".join(f".{it}" for it in path[1:])
            uses[place] += 1
        elif path[0] == "parts" or path[0] in vars(primitives):
            found = parts if path[0] == "parts" else vars(primitives)[path[0]]
            for attribute in path[1:]:
                found = getattr(found, attribute)
            text = write_constant(found)
        else:
            text = "S" if path[0] == "slots" else path[0]
        edits.append((node.lineno, node.col_offset, node.end_col_offset or 0, text))
    first, last = (value, value) if value else (body[0], body[-1])
    lines = dict(enumerate(source[first.lineno - 1 : last.end_lineno], first.lineno))
    lines[max(lines)] = lines[max(lines)][: last.end_col_offset]
    for number, start, end, text in sorted(edits, reverse=True):
        lines[number] = lines[number][:start] + text + lines[number][end:]
    blanks = str.maketrans({"{": "{{", "}": "}}", "\0": "{", "\1": "}"})
    written = [line[first.col_offset :].translate(blanks) for line in lines.values()]
    repeats = [count > 1 or len(body) > 1 for count in uses]
    # Brackets are slow to parse, so there are none around what binds tightly.
    form = "{}" if isinstance(value, ast.Subscript | ast.Call | ast.List | ast.Dict) else "({})"
    return Template([form.format(" ".join(written))] if value else written, repeats, value is not None)


def _names(node: ast.AST) -> Iterator[tuple[ast.expr, list[str]]]:
    """Each name with the attributes that follow it, in the order in which Python works them out."""
    path, inner = list[str](), node
    while isinstance(inner, ast.Attribute):
        path, inner = [inner.attr, *path], inner.value
    if isinstance(inner, ast.Name) and isinstance(node, ast.expr):
        yield node, [inner.id, *path]
    else:
        for child in ast.iter_child_nodes(node):
            yield from _names(child)
