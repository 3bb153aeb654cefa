"""Python's built-in functions, and the subset's own."""

from __future__ import annotations

import ast
import math
import typing
from typing import Any

from zasady import wasm
from zasady.wasm import types as t
from zasady.wasm.errors import SubsetError
from zasady.wasm.lower.body import (
    FROM_FLOAT,
    LENGTH,
    NONE,
    TO_FLOAT,
    Body,
    Value,
    after,
    all_of,
    boolean,
    number,
    plain_items,
    rule,
)
from zasady.wasm.lower.loops import Builder, bound, each, gather
from zasady.wasm.lower.operators import arithmetic, compare, rank, unite
from zasady.wasm.lower.places import Ready
from zasady.wasm.runtime import bits, scalars, sequences
from zasady.wasm.runtime import memory as m


def _keyword(node: ast.Call, name: str) -> ast.expr | None:
    return next((it.value for it in node.keywords if it.arg == name), None)


@rule(m.wasm)
def _instructions(f: Body, node: Any, hint: t.Type) -> Value:
    return Value(node.args[0].value.format(*[f.value(it).code for it in node.args[1:]]), t.ANY)


@rule(wasm.members)
def _members(f: Body, node: ast.Call, hint: t.Type) -> Value:
    return f.run(bits.members, f.typed(node.args[0], t.BITS), to=t.Type("list", (t.INT,)))


@rule(wasm.bits_of)
def _bits_of(f: Body, node: ast.Call, hint: t.Type) -> Value:
    return f.run(bits.of_places, f.typed(node.args[0], t.Type("list", (t.INT,))), to=t.BITS)


@rule(wasm.freeze)
def _freeze(f: Body, node: ast.Call, hint: t.Type) -> Value:
    items = f.typed(node.args[0], t.NEVER)
    if items.type.kind != "list":
        raise SubsetError(f"freeze() takes a list, not {items.type}.")
    return f.run(sequences.frozen, items, to=t.Type("tuple", items.type.args))


@rule(typing.cast)
def _cast(f: Body, node: ast.Call, hint: t.Type) -> Value:
    return f.typed(node.args[1], f.scope.function.type(node.args[0]))


@rule(len)
def _length(f: Body, node: ast.Call, hint: t.Type) -> Value:
    items = f.value(node.args[0])
    if items.type.kind not in (*t.COLLECTIONS, "any"):
        raise SubsetError(f"{items.type} has no length.")
    return Value(items.code + LENGTH, t.INT)


@rule(bool)
def _truth(f: Body, node: ast.Call, hint: t.Type) -> Value:
    return boolean(f.test(node.args[0]))


@rule(int)
def _whole(f: Body, node: ast.Call, hint: t.Type) -> Value:
    value = f.value(node.args[0])
    return Value(f"{value.code}{TO_FLOAT} i64.trunc_f64_s", t.INT) if value.type == t.FLOAT else f.convert(value, t.INT)


@rule(float)
def _float(f: Body, node: ast.Call, hint: t.Type) -> Value:
    return f.typed(node.args[0], t.FLOAT)


@rule(math.sqrt)
def _root(f: Body, node: ast.Call, hint: t.Type) -> Value:
    return Value(f"{f.typed(node.args[0], t.FLOAT).code}{TO_FLOAT} f64.sqrt{FROM_FLOAT}", t.FLOAT)


@rule(abs)
def _absolute(f: Body, node: ast.Call, hint: t.Type) -> Value:
    if (value := f.value(node.args[0])).type == t.FLOAT:
        return Value(f"{value.code}{TO_FLOAT} f64.abs{FROM_FLOAT}", t.FLOAT)
    return f.run(scalars.absolute, f.convert(value, t.INT), to=t.INT)


@rule(divmod)
def _quotient_and_rest(f: Body, node: ast.Call, hint: t.Type) -> Value:
    setup, (a, b) = f.hold_all([f.value(it) for it in node.args])
    return after(setup, f.tuple([arithmetic(f, ast.FloorDiv, a, b), arithmetic(f, ast.Mod, a, b)]))


def is_instance(f: Body, value: Value, node: ast.expr) -> str:
    if isinstance(node, ast.Tuple | ast.BinOp):
        options = node.elts if isinstance(node, ast.Tuple) else [node.left, node.right]
        return " ".join(is_instance(f, value, it) for it in options) + " i32.or" * (len(options) - 1)
    cls = f.static(node)
    if cls in (tuple, list, dict):
        return compare(f, ast.Eq, f.run(m.tag, value), number({tuple: m.TUPLE, list: m.LIST, dict: m.DICT}[cls]))
    if not isinstance(cls, type) or (cls.__module__ == "builtins" and cls is not Exception):
        raise SubsetError(f"The subset cannot test for '{ast.unparse(node)}'.")
    f.program.classes.number(cls)
    return f"{f.run(m.class_number, value).code} call {f.program.class_test(cls)} i32.wrap_i64"


@rule(isinstance)
def _is_instance(f: Body, node: ast.Call, hint: t.Type) -> Value:
    setup, value = f.hold(f.value(node.args[0]))
    return boolean(f"{setup} {is_instance(f, value, node.args[1])}")


@rule(range, zip, enumerate, reversed)
def _listed(f: Body, node: ast.Call, hint: t.Type) -> Value:
    return gather(f, "tuple", node)


@rule(tuple, list, set, frozenset, dict)
def _collection(f: Body, node: ast.Call, hint: t.Type) -> Value:
    kind = ast.unparse(node.func).removeprefix("frozen")
    if not node.args:
        return Builder(f, kind, hint).done("")
    if kind != "dict":
        return gather(f, kind, node.args[0], hint)
    if (pairs := f.value(node.args[0])).type.kind == "dict":
        return f.value(ast.Call(ast.Attribute(Ready(pairs), "copy"), [], [], lineno=node.lineno))
    builder = Builder(f, kind, hint)

    def add(pair: Value) -> str:
        return builder.add(
            *[f.value(ast.Subscript(Ready(pair), Ready(number(it)), lineno=node.lineno)) for it in (0, 1)]
        )

    return builder.done(each(f, Ready(pairs), add))


@rule(dict.fromkeys)
def _from_keys(f: Body, node: ast.Call, hint: t.Type) -> Value:
    builder = Builder(f, "dict", hint)
    setup, value = f.keep(f.value(node.args[1]) if node.args[1:] else NONE)
    return builder.done(f"{setup} {each(f, node.args[0], lambda key: builder.add(key, value))}")


@rule(sum)
def _sum(f: Body, node: ast.Call, hint: t.Type) -> Value:
    total, start = f.local(), f.typed(node.args[1], t.INT) if node.args[1:] else number(0)

    def add(item: Value) -> str:
        return f"{f.convert(item, t.INT).code} local.get {total} i64.add local.set {total}"

    return Value(f"{start.code} local.set {total} {each(f, node.args[0], add, True)} local.get {total}", t.INT)


@rule(any, all)
def _any_or_all(f: Body, node: ast.Call, hint: t.Type) -> Value:
    found, is_any = f.label(), f.static(node.func) is any
    leave = f"{'' if is_any else 'i32.eqz'} if i32.const {int(is_any)} br {found} end"
    search = each(f, node.args[0], lambda item: f"{f.truth(item)} {leave}", True)
    return boolean(f"block {found} (result i32) {search} i32.const {int(not is_any)} end")


@rule(next)
def _first(f: Body, node: ast.Call, hint: t.Type) -> Value:
    source: Any = node.args[0]
    if isinstance(source, ast.Call) and f.static(source.func) is iter:
        source = source.args[0]
    elif not isinstance(source, ast.GeneratorExp):
        raise SubsetError("next() takes a generator expression or iter(...).")
    found, types = f.label(), []

    def leave(item: Value) -> str:
        types.append(item.type)
        return f"{item.code} br {found}"

    search = each(f, source, leave)
    default = f.value(node.args[1]) if node.args[1:] else Value("unreachable", t.NEVER)
    default = f.convert(default, t.join(types[0], default.type))
    return Value(f"block {found} (result i64) {search} {default.code} end", default.type)


def _measure(f: Body, key: ast.expr | None, item: Value) -> Value:
    """What a `key=` makes of an item."""
    if key is None:
        return item
    if not isinstance(key, ast.Lambda):
        if isinstance(key, ast.Attribute) and key.attr == "__getitem__":
            return f.value(ast.Subscript(key.value, Ready(item), lineno=key.lineno))
        return f.value(ast.Call(key, [Ready(item)], [], lineno=key.lineno))
    found: list[Value] = []

    def write() -> str:
        parts = [rank(f, f.value(it)) for it in plain_items(key.body)]
        found.append(f.tuple(parts) if parts else f.value(key.body))
        return found[0].code

    return Value(bound(f, ast.Name(key.args.args[0].arg), item, write), found[0].type)


def sort(f: Body, items: Value, node: ast.Call) -> Value:
    key, backwards = _keyword(node, "key"), _keyword(node, "reverse")
    setup, items = f.keep(items)
    keys = items
    if key or t.has_float(items.type):
        builder = Builder(f, "list", t.NEVER)
        keys = builder.done(each(f, Ready(items), lambda item: builder.add(rank(f, _measure(f, key, item)))))
    if keys.type.item.kind in ("object", "str", "word"):
        raise SubsetError(f"The subset cannot sort by {keys.type.item}.")
    order = boolean(f.test(backwards)) if backwards else number(0)
    return after(setup, f.run(sequences.sort, items, keys, order, to=items.type))


@rule(sorted)
def _sorted(f: Body, node: ast.Call, hint: t.Type) -> Value:
    return sort(f, gather(f, "list", node.args[0], any_order=not _keyword(node, "key")), node)


@rule(min, max)
def _extreme(f: Body, node: ast.Call, hint: t.Type) -> Value:
    beats = ast.Lt if f.static(node.func) is min else ast.Gt
    key, default = _keyword(node, "key"), _keyword(node, "default")
    if len(node.args) > 1 and not key:
        best, *others = unite(f, [f.value(it) for it in node.args], t.NEVER)
        for other in others:
            setup, (old, new) = f.hold_all([best, other])
            best = Value(f"{setup} {new.code} {old.code} {compare(f, beats, new, old)} select", best.type)
        return best
    chosen, record, is_empty, types = f.local(), f.local(), f.local(), []

    def consider(item: Value) -> str:
        types.append(item.type)
        first, item = f.keep(item)
        second, measure = f.keep(_measure(f, key, item))
        is_better = compare(f, beats, measure, Value(f"local.get {record}", measure.type))
        take = f"{item.code} local.set {chosen} {measure.code} local.set {record} i64.const 0 local.set {is_empty}"
        is_taken = all_of([f"local.get {is_empty} i32.wrap_i64", is_better], every=False)
        return f"{first} {second} {is_taken} if {take} end"

    source = node.args[0] if len(node.args) == 1 else ast.Tuple(node.args, lineno=node.lineno)
    search = f"i64.const 1 local.set {is_empty} {each(f, source, consider, not key)}"
    options = [Value(f"local.get {chosen}", types[0]), f.value(default) if default else Value("unreachable", t.NEVER)]
    best, otherwise = unite(f, options, t.NEVER)
    return Value(
        f"{search} local.get {is_empty} i64.eqz if (result i64) {best.code} else {otherwise.code} end", best.type
    )
