"""Walks what can be walked, without making it where that can be avoided, and builds collections."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any, NamedTuple

from zasady.wasm import types as t
from zasady.wasm.errors import SubsetError
from zasady.wasm.lower.body import LENGTH, Body, Value, number, rule
from zasady.wasm.lower.places import Ready, address, assign, block_of
from zasady.wasm.runtime import building, sequences, tables
from zasady.wasm.runtime import memory as m
from zasady.wasm.sources import MISSING

Visit = Callable[[Value], str]
_TAGS = {"set": m.SET, "dict": m.DICT}


class Cursor(NamedTuple):
    """`step` either leaves the loop or makes `item` ready."""

    setup: str
    step: str
    item: Value


def _counter(f: Body, start: Value, stop: str, step: Value, end: str) -> Cursor:
    following, current = f.local(), f.local()
    setup, step = f.keep(step)
    here = f"local.get {following}"
    up, down = f"{here} {stop} i64.ge_s", f"{here} {stop} i64.le_s"
    is_over = (
        f"{up} {down} {step.code} i64.const 0 i64.gt_s select"
        if step.known is MISSING
        else up
        if step.known > 0
        else down
    )
    advance = f"{here} local.tee {current} {step.code} i64.add local.set {following}"
    test = f"{is_over} br_if {end}" if stop else ""
    return Cursor(
        f"{start.code} local.set {following} {setup}", f"{test} {advance}", Value(f"local.get {current}", t.INT)
    )


def _together(f: Body, cursors: list[Cursor]) -> Cursor:
    items = [it.item for it in cursors]
    item = f.tuple(items)._replace(parts=tuple(items))
    return Cursor(" ".join(it.setup for it in cursors), " ".join(it.step for it in cursors), item)


def _cursor(f: Body, node: Any, end: str, any_order: bool = False) -> Cursor:
    called = f.static(node.func) if isinstance(node, ast.Call) else None
    if called is range:
        bounds = [f.typed(it, t.INT) for it in node.args]
        setup, (start, stop, step) = (
            "",
            [number(0), *bounds, number(1)] if len(bounds) == 1 else [*bounds, number(1)][:3],
        )
        (first, start), (second, stop) = f.keep(start), f.keep(stop)
        counter = _counter(f, start, stop.code, step, end)
        return counter._replace(setup=f"{first} {second} {counter.setup}")
    if called is zip:
        return _together(f, [_cursor(f, it, end) for it in node.args])
    if called is enumerate:
        start = next((f.typed(it, t.INT) for it in [*node.args[1:], *[it.value for it in node.keywords]]), number(0))
        return _together(f, [_counter(f, start, "", number(1), end), _cursor(f, node.args[0], end)])
    view = node.func.attr if called is MISSING and isinstance(node.func, ast.Attribute) else ""
    view = view if view in ("keys", "values", "items") and f.value(node.func.value).type.kind != "object" else ""
    setup, items = f.keep(f.value(node.func.value if view else node.args[0] if called is reversed else node))
    if items.type.kind == "set" and not any_order:
        raise SubsetError("A set's order differs from CPython's. Walk it with sorted().")
    if items.type.kind not in (*t.COLLECTIONS, "any"):
        raise SubsetError(f"{items.type} cannot be walked.")
    count = items.code + LENGTH
    if called is reversed:
        counter = _counter(f, Value(f"{count} i64.const 1 i64.sub", t.INT), "i64.const -1", number(-1), end)
    else:
        counter = _counter(f, number(0), count, number(1), end)
    if items.type == t.ANY and not f.scope.function.is_generated:
        more, (block, *_) = f.keep(f.run(m.storage, items))
        setup += " " + more
    else:
        block = block_of(f, items)
    code, offset = address(block, counter.item)
    columns = [Value(f"{code} i64.load {offset}", items.type.item)] if view != "values" else []
    if view in ("values", "items"):
        columns.append(f.run(tables.value_at, items, counter.item, to=items.type.value))
    cursors = [Cursor("", *f.keep(column)) for column in columns]
    last = _together(f, cursors) if view == "items" else cursors[0]
    return Cursor(f"{setup} {counter.setup}", f"{counter.step} {last.step}", last.item)


def each(f: Body, node: ast.expr, visit: Visit, any_order: bool = False, hint: t.Type = t.NEVER) -> str:
    """Code that runs what `visit` writes for each item."""
    if isinstance(node, ast.GeneratorExp):
        element = node.elt
        return _comprehend(f, node.generators, lambda: visit(f.value(element, hint)), any_order)
    end, top = f.label(), f.label()
    if not isinstance(node, ast.Call) and not f.function.tidies:
        node = Ready(items := f.value(node))
        if items.type.kind in t.TUPLES or (items.type == t.ANY and f.scope.function.is_generated):
            return _along_tuple(f, items, visit, end, top)
    setup, step, item = _cursor(f, node, end, any_order)
    return f"{setup} block {end} loop {top} {f.poll()} {step} {visit(item)} br {top} end end"


def _along_tuple(f: Body, items: Value, visit: Visit, end: str, top: str) -> str:
    """Its length cannot change, so an address does for a counter, and one test a lap."""
    at, last = f.address(), f.address()
    setup, item = f.keep(Value(f"local.get {at} i64.load offset=8", items.type.item))
    return (
        f"{f.poll()} {items.code} i32.wrap_i64 local.tee {at} local.get {at} i32.load i32.const 3 i32.shl i32.add "
        f"local.set {last} block {end} local.get {at} local.get {last} i32.eq br_if {end} "
        f"loop {top} {setup} {visit(item)} "
        f"local.get {at} i32.const 8 i32.add local.tee {at} local.get {last} i32.ne br_if {top} end end"
    )


def bound(f: Body, target: ast.expr, item: Value, write: Callable[[], str]) -> str:
    """Code that is written with the target's names standing for the item, and only there."""
    names = f.scope.names
    own = [it.id for it in ast.walk(target) if isinstance(it, ast.Name)]
    outer, borrowed = {name: names.pop(name) for name in own if name in names}, set(f.scope.borrowed)
    f.scope.borrowed.difference_update(own)
    code = f"{assign(f, target, item)} {write()}"
    for name in own:
        names.pop(name, None)
    names.update(outer)
    f.scope.borrowed = borrowed
    return code


def _comprehend(f: Body, clauses: list[ast.comprehension], write: Callable[[], str], any_order: bool) -> str:
    if not clauses:
        return write()
    clause = clauses[0]

    def filtered() -> str:
        tests = "".join(f"{f.test(test)} if " for test in clause.ifs)
        return f"{tests}{_comprehend(f, clauses[1:], write, any_order)}{' end' * len(clause.ifs)}"

    return each(f, clause.iter, lambda item: bound(f, clause.target, item, filtered), any_order)


class Builder:
    """A list, set or dict in the making. Its type is the hint's, or else that of what is put in."""

    def __init__(self, f: Body, kind: str, hint: t.Type) -> None:
        self._f, self._kind = f, kind
        self._setup, self._made = f.keep(
            f.run(tables.new_table, number(_TAGS[kind])) if kind in _TAGS else f.run(building.room)
        )
        self._count = Value(f"local.get {f.local()}", t.INT)
        """Until it is done, a list is a block and this."""
        is_usable = (
            hint.kind in t.COLLECTIONS and hint.kind != "row" and "variable" not in [it.kind for it in hint.args]
        )
        self.hints = (*hint.args, t.NEVER)[:2] if is_usable else (t.NEVER, t.NEVER)
        self._types = list(self.hints[: 1 + (kind == "dict")])

    def add(self, *parts: Value) -> str:
        f, made, count = self._f, self._made, self._count
        words = [f.convert(part, hint) for part, hint in zip(parts, self.hints, strict=False)]
        for index, word in enumerate(words):
            earlier, self._types[index] = self._types[index], t.join(self._types[index], word.type)
            if not (t.fits(earlier, self._types[index]) and t.fits(word.type, self._types[index])):
                raise SubsetError(f"{earlier} and {word.type} are mixed here. Is an annotation missing?")
        if self._kind in _TAGS:
            return f.run(tables.put, made, *words).code + " drop"
        pushed = f"{f.run(building.pushed, made, count, *words).code} local.set {made.code[10:]}"
        return f"{pushed} {count.code} i64.const 1 i64.add local.set {count.code[10:]}"

    def add_all(self, node: ast.expr, any_order: bool = False) -> str:
        return each(self._f, node, self.add, any_order or self._kind == "set", self.hints[0])

    def done(self, code: str) -> Value:
        made = self._made
        if self._kind not in _TAGS:
            made = self._f.run(building.cut if self._kind == "tuple" else building.listed, made, self._count)
            code = f"i64.const 0 local.set {self._count.code[10:]} {code}"
        return Value(f"{self._setup} {code} {made.code}", t.Type(self._kind, tuple(self._types)))


def gather(f: Body, kind: str, node: ast.expr, hint: t.Type = t.NEVER, any_order: bool = False) -> Value:
    """A new collection of all that the node gives."""
    if isinstance(node, ast.ListComp):
        node = ast.GeneratorExp(node.elt, node.generators)
    if kind in ("tuple", "list") and not isinstance(node, ast.GeneratorExp | ast.Call):
        node = Ready(items := f.value(node))
        if items.type.kind != "set" and items.type.kind in (*t.COLLECTIONS, "any"):
            how = sequences.to_tuple if kind == "tuple" else sequences.to_list
            return f.run(how, items, to=t.Type(kind, (items.type.item,)))
    builder = Builder(f, kind, hint)
    return builder.done(builder.add_all(node, any_order))


@rule(ast.ListComp, ast.SetComp, ast.GeneratorExp)
def _comprehension(f: Body, node: Any, hint: t.Type) -> Value:
    return gather(
        f, "set" if isinstance(node, ast.SetComp) else "list", ast.GeneratorExp(node.elt, node.generators), hint
    )


@rule(ast.DictComp, ast.Dict)
def _dict(f: Body, node: ast.DictComp | ast.Dict, hint: t.Type) -> Value:
    builder = Builder(f, "dict", hint)

    def add(key: ast.expr | None, value: ast.expr) -> str:
        if key is None:
            raise SubsetError("** is outside the subset.")
        return builder.add(f.value(key, builder.hints[0]), f.value(value, builder.hints[1]))

    if isinstance(node, ast.Dict):
        return builder.done(" ".join(map(add, node.keys, node.values)))
    return builder.done(_comprehend(f, node.generators, lambda: add(node.key, node.value), False))


@rule(ast.Tuple, ast.List, ast.Set)
def _display(f: Body, node: ast.Tuple | ast.List | ast.Set, hint: t.Type) -> Value:
    kind = type(node).__name__.lower()
    if kind == "tuple" and not any(isinstance(it, ast.Starred) for it in node.elts):
        hints = [hint.at(index) if hint.kind in t.TUPLES else t.NEVER for index in range(len(node.elts))]
        items = [f.value(it, wanted) for it, wanted in zip(node.elts, hints, strict=True)]
        # A large number beside others is `Bits`, as it is when the host hands it in.
        wanted = [
            it
            if it in (t.FLOAT, t.BITS)
            else t.ANY
            if type(item.known) is int and item.known >> m.LIMB > 0
            else t.NEVER
            for item, it in zip(items, hints, strict=True)
        ]
        made = f.tuple(list(map(f.convert, items, wanted)))
        return Value(made.code, t.ANY) if f.scope.function.is_generated else made
    builder = Builder(f, kind, hint)
    steps = [
        builder.add_all(it.value) if isinstance(it, ast.Starred) else builder.add(f.value(it, builder.hints[0]))
        for it in node.elts
    ]
    return builder.done(" ".join(steps))
