"""Reads and writes names, items and fields."""

from __future__ import annotations

import ast
import functools
import re
from typing import Any

from zasady import wasm
from zasady.wasm import types as t
from zasady.wasm.classes import family, member
from zasady.wasm.errors import SubsetError
from zasady.wasm.lower.body import LENGTH, NONE, Body, Value, after, number, rule
from zasady.wasm.runtime import memory as m
from zasady.wasm.runtime import scalars, sequences, tables
from zasady.wasm.sources import MISSING

FIRST_WORD = " i32.wrap_i64 i64.load offset=8"
_FARTHEST = 1 << 24
_SHIFTED = re.compile(r"(local\.get \d+) i64\.const (\d{1,6}) i64\.add")


class Ready(ast.expr):
    """Syntax for a value that is already worked out."""

    def __init__(self, value: Value) -> None:
        self.ready, self.lineno = value, 0


@rule(Ready)
def _ready(f: Body, node: Ready, hint: t.Type) -> Value:
    return node.ready


@rule(ast.Constant)
def _constant(f: Body, node: ast.Constant, hint: t.Type) -> Value:
    return f.constant(node.value)


@rule(ast.JoinedStr)
def _text(f: Body, node: ast.JoinedStr, hint: t.Type) -> Value:
    return Value(NONE.code, t.STR)


@rule(ast.Name)
def _name(f: Body, node: ast.Name, hint: t.Type) -> Value:
    if node.id in f.scope.names:
        return f.scope.names[node.id]
    function = f.scope.function
    value = function.outer(node.id)
    if function.is_generated:
        return (
            declare(f, node.id, t.ANY)
            if value is MISSING
            else f.constant(value, t.ANY if type(value) is tuple else None)
        )
    if node.id == "NATIVE" and value is wasm.NATIVE:
        return f.constant(True)
    if value is MISSING or node.id in function.live.__code__.co_varnames:
        raise SubsetError(f"'{node.id}' has no value yet. Annotate it above its first use.")
    return f.constant(value, function.outer_type(node.id))


@rule(ast.NamedExpr)
def _named(f: Body, node: ast.NamedExpr, hint: t.Type) -> Value:
    code = assign(f, node.target, f.value(node.value, expected(f, node.target)))
    return after(code, f.scope.names[node.target.id])


def declare(f: Body, name: str, type_: t.Type) -> Value:
    f.scope.names[name] = Value(f"local.get {f.local()}", type_)
    f.scope.borrowed.discard(name)
    return f.scope.names[name]


def block_of(f: Body, items: Value) -> str:
    """The code of the block in which a collection's items lie."""
    if items.code in f.storages:
        return f.storages[items.code].code
    if items.type.kind == "sequence":
        return f.run(m.storage, items).code
    if items.type.kind in (*t.TUPLES, "any"):
        return items.code
    if items.type.kind not in t.COLLECTIONS:
        raise SubsetError(f"{items.type} has no items.")
    return items.code + FIRST_WORD


def address(block: str, index: Value) -> tuple[str, str]:
    """The code of a word's address, and the offset for the load or store."""
    if isinstance(index.known, int) and 0 <= index.known < _FARTHEST:
        return f"{block} i32.wrap_i64", f"offset={8 + 8 * index.known}"
    return f"{block} i32.wrap_i64 {index.code} i32.wrap_i64 i32.const 3 i32.shl i32.add", "offset=8"


def _item_address(f: Body, items: Value, node: ast.expr) -> tuple[str, str, t.Type]:
    index, setup = f.typed(node, t.INT), ""
    type_ = items.type.at(index.known) if isinstance(index.known, int) else items.type.item
    from_end = isinstance(getattr(node, "op", None), ast.USub) or (isinstance(index.known, int) and index.known < 0)
    # A call may move a list's items.
    if from_end or f.program.checked or (items.type.kind != "tuple" and "call" in index.code):
        setup, (items, index) = f.hold_all([items, index])
    if from_end:
        index = Value(
            f"{items.code}{LENGTH} {index.code} i64.const 0 i64.lt_s i64.extend_i32_u i64.mul {index.code} i64.add"
            if index.known is MISSING
            else f"{items.code}{LENGTH} {index.code} i64.add",
            t.INT,
        )
    if f.program.checked:
        kind = (
            f.run(m.tag, items)
            if items.type.kind in ("sequence", "dict")
            else number(m.LIST if items.type.kind == "list" else m.TUPLE)
        )
        index = f.run(scalars.checked, index, items, kind)
    if f.scope.function.is_generated and (shifted := _SHIFTED.fullmatch(index.code)):
        # Both are at least 0 there, so the number can be the instruction's own offset.
        code, _ = address(block_of(f, items), Value(shifted[1], t.INT))
        return f"{setup} {code}", f"offset={8 + 8 * int(shifted[2])}", type_
    code, offset = address(block_of(f, items), index)
    return f"{setup} {code}", offset, type_


def key_of(f: Body, table: Value, node: ast.expr) -> Value:
    return f.typed(node, table.type.item)


def bounds(f: Body, part: ast.Slice) -> list[Value]:
    if part.step:
        return [f.typed(node, t.INT) if node else NONE for node in (part.lower, part.upper, part.step)]
    ends = ((part.lower, 0), (part.upper, sequences.END))
    return [f.typed(node, t.INT) if node else number(default) for node, default in ends]


def _listed_dict(f: Body, node: ast.expr) -> Value | None:
    """The dict in `list(name)`, one of whose keys can be read without a copy of them all."""
    match node:
        case ast.Call(args=[ast.Name() as name]) if f.static(node.func) is list:
            return table if (table := f.value(name)).type.kind == "dict" else None
    return None


@rule(ast.Subscript)
def _item(f: Body, node: ast.Subscript, hint: t.Type) -> Value:
    source, index = node.value, node.slice
    if not isinstance(index, ast.Slice) and (table := _listed_dict(f, source)):
        code, offset, type_ = _item_address(f, table, index)
        return Value(f"{code} i64.load {offset}", type_)
    items = f.value(source)
    if isinstance(index, ast.Slice):
        type_ = items.type if items.type.kind in ("list", "sequence") else t.Type("tuple", (items.type.item,))
        return f.run(sequences.stepped if index.step else sequences.part, items, *bounds(f, index), to=type_)
    if items.type.kind == "dict":
        return f.run(tables.look_up, items, key_of(f, items, index), to=items.type.value)
    code, offset, type_ = _item_address(f, items, index)
    return Value(f"{code} i64.load {offset}", type_)


def field(f: Body, owner: t.Type, name: str) -> tuple[type, str, t.Type]:
    """A field's class, offset and type. After `isinstance`, it may be that of a subclass."""
    if owner.kind != "object":
        raise SubsetError(f"{owner} has no field '{name}'. Is an annotation missing?")
    classes = f.program.classes
    known = [cls for cls in classes.numbers if issubclass(cls, owner.of)] if owner.of.__module__ == "builtins" else None
    for cls in family(owner.of) if known is None else (owner.of, *known):
        if type_ := classes.field_type(cls, name):
            classes.number(cls)
            return cls, f"offset={8 + 8 * classes.place(cls, name)}", type_
    raise SubsetError(f"'{owner}.{name}' needs an annotation, in its class or where __init__ sets it.")


def call_method(f: Body, name: str, arguments: list[Value]) -> Value:
    cls = arguments[0].type.of
    method = member(cls, name)
    function = f.program.function(method)
    if all(member(it, name) is method for it in family(cls)):
        return Value(f.call(function, arguments), function.result)
    label = f.program.dispatcher(cls, name, len(arguments))
    return Value(f.checked_call(f"{' '.join(it.code for it in arguments)} call {label}", label), function.result)


@rule(ast.Attribute)
def _attribute(f: Body, node: ast.Attribute, hint: t.Type) -> Value:
    if (value := f.static(node)) is not MISSING:
        return f.constant(value)
    owner = f.value(node.value)
    if owner.type.kind == "object" and isinstance(member(owner.type.of, node.attr), property):
        return call_method(f, node.attr, [owner])
    cls, offset, type_ = field(f, owner.type, node.attr)
    if isinstance(member(cls, node.attr), functools.cached_property):
        f.program.classes.cached.add(cls)
    f.program.classes.read[cls, node.attr] = None
    return Value(f"{owner.code} i32.wrap_i64 i64.load {offset}", type_)


def expected(f: Body, target: ast.expr) -> t.Type:
    """The type of what is assigned to a target, where it has one yet."""
    if isinstance(target, ast.Name):
        return f.scope.names[target.id].type if target.id in f.scope.names else t.NEVER
    if isinstance(target, ast.Attribute):
        return field(f, f.value(target.value).type, target.attr)[2]
    if isinstance(target, ast.Subscript):
        owner = f.value(target.value).type
        return owner if isinstance(target.slice, ast.Slice) else owner.value if owner.kind == "dict" else owner.item
    return t.NEVER


def assign(f: Body, target: ast.expr, value: Value) -> str:
    if isinstance(target, ast.Name):
        return _assign_name(f, target.id, value)
    if isinstance(target, ast.Tuple | ast.List):
        return _unpack(f, target.elts, value)
    setup, value = f.hold(value)
    if isinstance(target, ast.Attribute):
        owner = f.value(target.value)
        _, offset, type_ = field(f, owner.type, target.attr)
        return f"{setup} {owner.code} i32.wrap_i64 {f.convert(value, type_).code} i64.store {offset}"
    assert isinstance(target, ast.Subscript)
    items, index = f.value(target.value), target.slice
    if items.type.kind == "dict":
        put = f.run(tables.put, items, key_of(f, items, index), f.convert(value, items.type.value))
        return f"{setup} {put.code} drop"
    if items.type.kind != "list" or getattr(index, "step", None):
        raise SubsetError(f"This item of {items.type} cannot be set. Is an annotation missing?")
    if isinstance(index, ast.Slice):
        return f"{setup} {f.run(sequences.set_part, items, *bounds(f, index), value).code} drop"
    code, offset, type_ = _item_address(f, items, index)
    return f"{setup} {code} {f.convert(value, type_).code} i64.store {offset}"


def _assign_name(f: Body, name: str, value: Value) -> str:
    names, type_ = f.scope.names, value.type
    if name in f.scope.borrowed:
        raise SubsetError(f"A function of one statement cannot assign to its parameter '{name}'.")
    if f.scope.function.is_generated and name not in f.scope.annotated:
        type_ = type_ if type_.kind in ("list", "dict", "set", "object") else t.ANY
        names[name] = Value((names.get(name) or declare(f, name, type_)).code, type_)
    elif name not in names:
        declare(f, name, t.ANY if type_ in (t.NONE, t.NEVER) else t.INT if type_ == t.BOOL else type_)
    variable = names[name]
    code = f"{f.convert(value, variable.type).code} local.set {variable.code[10:]} "
    if variable.code in f.storages:
        code += f"{variable.code}{FIRST_WORD} local.set {f.storages[variable.code].code[10:]} "
    return code


def _unpack(f: Body, targets: list[Any], value: Value) -> str:
    if len(value.parts) == len(targets) and not any(isinstance(it, ast.Starred) for it in targets):
        return " ".join([assign(f, target, part) for target, part in zip(targets, value.parts, strict=True)])
    code, items = f.keep(value)
    shift = 0
    for index, target in enumerate(targets):
        where: ast.expr = Ready(number(index - shift))
        if isinstance(target, ast.Starred):
            shift = len(targets)
            rest = f.run(sequences.part, items, number(index), number(index + 1 - shift or sequences.END))
            code += " " + assign(f, target.value, f.run(sequences.to_list, rest, to=t.Type("list", (items.type.item,))))
        else:
            code += " " + assign(f, target, _item(f, ast.Subscript(Ready(items), where), t.NEVER))
    return code
