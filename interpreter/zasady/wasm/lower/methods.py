"""The methods of numbers and collections."""

from __future__ import annotations

import ast
from typing import Any

from zasady.wasm import types as t
from zasady.wasm.errors import SubsetError
from zasady.wasm.lower.body import NONE, Body, Value, after, number
from zasady.wasm.lower.builtins import sort
from zasady.wasm.lower.loops import gather
from zasady.wasm.runtime import bits, scalars, sequences, tables

# The function; then a letter for each argument, and one for the result:
# item or key, value, maybe a value, number, boolean, the same type, collection, nothing.
_SEQUENCE: dict[str, tuple[Any, str]] = {"index": (sequences.index_of, "in"), "count": (sequences.count_of, "in")}
_TABLE: dict[str, tuple[Any, str]] = {"clear": (tables.clear, "-"), "copy": (tables.copied, "s")}
_NUMBER: dict[str, tuple[Any, str]] = {"bit_count": (scalars.bit_count, "n"), "bit_length": (scalars.bit_length, "n")}
_METHODS: dict[str, dict[str, tuple[Any, str]]] = {
    "list": _SEQUENCE
    | {
        "append": (sequences.append, "i-"),
        "extend": (sequences.extend, "c-"),
        "insert": (sequences.insert, "ni-"),
        "pop": (sequences.pop, "ni"),
        "remove": (sequences.remove, "i-"),
        "reverse": (sequences.reverse, "-"),
        "clear": (sequences.clear, "-"),
        "copy": (sequences.to_list, "s"),
    },
    "dict": _TABLE
    | {
        "get": (tables.get, "imm"),
        "setdefault": (tables.set_default, "ivv"),
        "pop": (tables.discard, "imm"),
        "update": (tables.update, "s-"),
    },
    "set": _TABLE
    | {
        "add": (tables.put, "i-"),
        "discard": (tables.discard, "i-"),
        "remove": (tables.remove, "i-"),
        "update": (tables.update, "c-"),
        "difference_update": (tables.subtract, "c-"),
        "isdisjoint": (tables.is_disjoint, "cb"),
    },
    "bits": {"bit_count": (bits.count, "n")},
    **dict.fromkeys(("tuple", "row", "sequence"), _SEQUENCE),
    **dict.fromkeys(("int", "bool"), _NUMBER),
}
_METHODS["any"] = _SEQUENCE | {"append": _METHODS["list"]["append"], "get": _METHODS["dict"]["get"]}


def collection_method(f: Body, owner: Value, name: str, node: ast.Call) -> Value:
    type_ = owner.type
    if name in ("keys", "values", "items") and type_.kind in ("dict", "any"):
        return gather(f, "list", node)
    if name == "sort" and type_.kind == "list":
        return after(f"{sort(f, owner, node).code} drop", NONE)
    if name not in _METHODS.get(type_.kind, ()) or node.keywords:
        raise SubsetError(f"{type_} has no such method '{name}' in the subset.")
    if name in ("append", "extend", "insert") and owner.code in f.storages:
        raise SubsetError("A list[Any] parameter cannot grow.")
    function, roles = _METHODS[type_.kind][name]
    if len(node.args) >= len(roles):
        raise SubsetError(f"'{name}' takes fewer arguments in the subset.")
    types = {"i": type_.item, "v": type_.value, "m": t.join(type_.value, t.NONE), "n": t.INT, "b": t.BOOL, "s": type_}
    types |= {"-": t.NONE, "c": t.NEVER}
    arguments = [f.typed(it, types[role]) for it, role in zip(node.args, roles, strict=False)]
    if roles[0] == "c":
        if arguments[0].type.kind == "set" and type_.kind == "list":
            raise SubsetError("A set's order differs from CPython's. Walk it with sorted().")
        f.convert(number(0, arguments[0].type.item)._replace(known=None), type_.item)
    if function is tables.discard and name == "pop" and len(arguments) == 1:
        return f.run(tables.remove, owner, *arguments, to=type_.value)
    return f.run(function, owner, *arguments, to=types[roles[-1]])
