"""Arithmetic, comparisons and choices between values."""

from __future__ import annotations

import ast
import operator
from typing import Any

from zasady.wasm import types as t
from zasady.wasm.errors import SubsetError
from zasady.wasm.lower.body import (
    FROM_FLOAT,
    NO,
    TO_FLOAT,
    YES,
    Body,
    Value,
    after,
    all_of,
    boolean,
    is_cheap,
    number,
    plain_items,
    rule,
    selected,
)
from zasady.wasm.lower.places import Ready, bounds
from zasady.wasm.runtime import bits, scalars, sequences, tables

_NUMBERS = (*t.WHOLE, t.ANY, t.NEVER, t.NONE)
# For each operator: how it folds, and its instruction or function for signed and for unsigned numbers.
_ARITHMETIC: dict[type, tuple[Any, Any, Any]] = {
    ast.Add: (operator.add, "add", "add"),
    ast.Sub: (operator.sub, "sub", "sub"),
    ast.Mult: (operator.mul, "mul", "mul"),
    ast.FloorDiv: (operator.floordiv, scalars.floor_divide, "div_u"),
    ast.Mod: (operator.mod, scalars.modulo, "rem_u"),
    ast.Pow: (operator.pow, scalars.power, scalars.power),
    ast.LShift: (operator.lshift, "shl", "shl"),
    ast.RShift: (operator.rshift, "shr_s", "shr_u"),
    ast.BitAnd: (operator.and_, "and", "and"),
    ast.BitOr: (operator.or_, "or", "or"),
    ast.BitXor: (operator.xor, "xor", "xor"),
}
_TOTAL = (ast.Add, ast.BitAnd, ast.Mult)
_ON_FLOATS: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_ON_BITS: dict[type, int] = {ast.BitAnd: bits.AND, ast.BitOr: bits.OR, ast.BitXor: bits.XOR}
_ON_SETS: dict[type, Any] = {ast.BitAnd: tables.intersection, ast.BitOr: tables.union, ast.Sub: tables.difference}
_ORDERS: dict[type, str] = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq"}


def _is(node: ast.expr, op: type) -> bool:
    return isinstance(getattr(node, "op", None), op)


def _is_one(node: ast.expr) -> bool:
    return getattr(node, "value", None) == 1


@rule(ast.BinOp)
def _binary(f: Body, node: Any, hint: t.Type) -> Value:
    op, left, right = type(node.op), node.left, node.right
    if op is ast.RShift and _is(left, ast.Mult) and getattr(right, "value", None) == 64:
        factors = f"{f.typed(left.left, t.WORD).code} {f.typed(left.right, t.WORD).code}"
        return Value(f"{factors} i64.mul_wide_u local.set {(high := f.local())} drop local.get {high}", t.INT)
    if op is ast.LShift and _is_one(left) and hint == t.BITS:
        return f.run(bits.single, f.typed(right, t.INT), to=t.BITS)
    if op is ast.BitAnd and _is(left, ast.RShift) and _is_one(right):
        mask, place = f.value(left.left), f.value(left.right)
        if mask.type in (t.BITS, t.ANY):
            return f.run(bits.has, mask, place, to=t.INT)
        return arithmetic(f, op, arithmetic(f, ast.RShift, mask, place), number(1))
    if op is ast.Add and (found := _spliced(f, left, right)):
        return found
    if op in _ON_BITS and _is(left, ast.LShift) and hint != t.BITS and f.value(right).type == t.BITS:
        hint = t.BITS
    passes_hint = op in _ON_BITS if hint == t.BITS else hint.kind in t.COLLECTIONS
    return operate(f, op, f.value(left, hint if passes_hint else t.NEVER), right, hint if passes_hint else t.NEVER)


def _spliced(f: Body, left: ast.expr, right: ast.expr) -> Value | None:
    """`a + b[j:]` or `a[:i] + b[j:]`, without the slices."""
    match right:
        case ast.Subscript(value=ast.Name() as name, slice=ast.Slice(upper=None, step=None) as rest):
            second, stop = f.value(name), number(sequences.END)
        case _:
            return None
    match left:
        case ast.Subscript(value=ast.Name() as left, slice=ast.Slice(lower=None, step=None) as head):
            stop = bounds(f, head)[1]
    first = f.value(left) if isinstance(left, ast.Name) else None
    if first is None or first.type.kind != "tuple" or second.type.kind != "tuple":
        return None
    return f.run(sequences.spliced, first, stop, second, bounds(f, rest)[0], to=t.join(first.type, second.type))


def operate(f: Body, op: type, left: Value, right: Any, hint: t.Type = t.NEVER) -> Value:
    """Some operations depend on how their right side is written."""
    if op is ast.BitAnd and _is(right, ast.Invert):
        mask = f.value(right.operand, left.type if left.type == t.BITS else hint)
        if t.BITS in (left.type, mask.type):
            return f.run(
                bits.combine, f.convert(left, t.BITS), f.convert(mask, t.BITS), number(bits.AND_NOT), to=t.BITS
            )
        return arithmetic(f, op, left, arithmetic(f, ast.BitXor, mask, number(-1)))
    if op is ast.Add and len(plain_items(right)) == 1 and left.type.kind in (*t.TUPLES, "any"):
        item = f.value(right.elts[0], left.type.item)
        return f.run(
            sequences.with_last,
            left,
            item,
            to=t.Type("tuple", (t.common([*left.type.args, item.type] if left.type.args else [t.ANY]),)),
        )
    return arithmetic(f, op, left, f.value(right, left.type if left.type == t.BITS or left.type.args else hint))


def arithmetic(f: Body, op: type, left: Value, right: Value) -> Value:
    a, b = left.type, right.type
    if type(left.known) is type(right.known) is int and op in _ARITHMETIC and (right.known > 0 or op in _TOTAL):
        return f.constant(_ARITHMETIC[op][0](left.known, right.known), t.BITS if t.BITS in (a, b) else None)
    if op is ast.Mult and a.kind in t.SEQUENCES:
        return f.run(sequences.repeated, left, right, to=a if a.kind != "row" else t.Type("tuple", (a.item,)))
    if op is ast.Add and (a.kind in t.SEQUENCES or b.kind in t.SEQUENCES):
        kind = a.kind if a.kind in ("list", "sequence") else "list" if b.kind == "list" else "tuple"
        item = t.common((a.args or (t.ANY,)) + (b.args or (t.ANY,)))
        return f.run(sequences.joined, left, right, to=t.Type(kind, (item,)))
    if op is ast.Add and a == b == t.ANY and not f.scope.function.is_generated:
        return f.run(sequences.add_untyped, left, right)
    if "set" in (a.kind, b.kind) and op in _ON_SETS:
        return f.run(_ON_SETS[op], left, right, to=a if a.kind == "set" else b)
    if t.BITS in (a, b) and op in _ON_BITS:
        return f.run(bits.combine, f.convert(left, t.BITS), f.convert(right, t.BITS), number(_ON_BITS[op]), to=t.BITS)
    if (t.FLOAT in (a, b) or op is ast.Div) and op in _ON_FLOATS:
        left, right = f.convert(left, t.FLOAT), f.convert(right, t.FLOAT)
        right = f.run(scalars.divisor, right) if op is ast.Div else right
        return Value(f"{left.code}{TO_FLOAT} {right.code}{TO_FLOAT} f64.{_ON_FLOATS[op]}{FROM_FLOAT}", t.FLOAT)
    if a not in _NUMBERS or b not in _NUMBERS or op not in _ARITHMETIC:
        raise SubsetError(f"The subset has no {op.__name__} of {a} and {b}.")
    return _on_whole_numbers(f, op, left, right)


def _on_whole_numbers(f: Body, op: type, left: Value, right: Value) -> Value:
    a, b, known = left.type, right.type, right.known if type(right.known) is int else -1
    is_unsigned = a == t.WORD or (b == t.WORD and op not in (ast.LShift, ast.RShift))
    result = t.WORD if is_unsigned else t.BOOL if a == b == t.BOOL and op in _ON_BITS else t.INT
    if op is ast.RShift and known > 63:
        return Value(f"{left.code} {'drop i64.const 0' if is_unsigned else 'i64.const 63 i64.shr_s'}", t.INT)
    if op in (ast.FloorDiv, ast.Mod) and known > 0 and known.bit_count() == 1:
        op, right = (ast.BitAnd, number(known - 1)) if op is ast.Mod else (ast.RShift, number(known.bit_length() - 1))
    how = _ARITHMETIC[op][1 + is_unsigned]
    return (
        Value(f"{left.code} {right.code} i64.{how}", result)
        if isinstance(how, str)
        else f.run(how, left, right, to=result)
    )


@rule(ast.UnaryOp)
def _unary(f: Body, node: ast.UnaryOp, hint: t.Type) -> Value:
    if isinstance(node.op, ast.Not):
        test = f.test(node.operand)
        return boolean({NO: YES, YES: NO}.get(test, f"{test} i32.eqz"))
    value = f.value(node.operand)
    if isinstance(node.op, ast.UAdd):
        return value
    if value.type == t.BITS:
        raise SubsetError("Bits can only be inverted as in 'a & ~b'.")
    if isinstance(node.op, ast.Invert):
        return arithmetic(f, ast.BitXor, value, number(-1))
    if isinstance(value.known, int | float):
        return f.constant(-value.known)
    if value.type == t.FLOAT:
        return Value(f"{value.code}{TO_FLOAT} f64.neg{FROM_FLOAT}", t.FLOAT)
    return arithmetic(f, ast.Sub, number(0), value)


def rank(f: Body, value: Value) -> Value:
    """A value without floats that is ordered as this one is."""
    if value.type == t.FLOAT:
        return f.run(scalars.float_rank, value, to=t.INT)
    if not t.has_float(value.type):
        return value
    if value.type.kind != "row" and not value.parts:
        raise SubsetError(f"The subset cannot order {value.type} here.")
    setup, whole = f.hold(value)
    count = len(value.parts or value.type.args)
    parts = [Value(f"{whole.code} i32.wrap_i64 i64.load offset={8 + 8 * it}", value.type.at(it)) for it in range(count)]
    return after(setup, f.tuple([rank(f, part) for part in parts]))


def compare(f: Body, op: type, left: Value, right: Value) -> str:
    a, b = left.type, right.type
    if op is ast.Eq and type(left.known) is type(right.known) is int:
        return f"i32.const {int(left.known == right.known)}"
    if op in (ast.NotEq, ast.IsNot, ast.NotIn):
        return compare(f, {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}[op], left, right) + " i32.eqz"
    if op is ast.In:
        how = tables.find if b.kind in ("set", "dict") else sequences.find if b.kind in t.SEQUENCES else tables.search
        setup, (left, right) = f.hold_all([f.convert(left, t.BITS) if b.item == t.BITS else left, right])
        return f"{setup} {f.run(how, f.convert(right, b if b.args else t.ANY), left).code} i64.const 0 i64.ge_s"
    if op is ast.Is or t.NONE in (a, b):
        return f"{left.code} {right.code} i64.eq"
    if t.FLOAT in (a, b):
        return f"{f.convert(left, t.FLOAT).code}{TO_FLOAT} {f.convert(right, t.FLOAT).code}{TO_FLOAT} f64.{_ORDERS[op]}"
    if t.BITS in (a, b):
        left, right = f.convert(left, t.BITS), f.convert(right, t.BITS)
    if op is ast.Eq:
        if {"set", "dict"} & {a.kind, b.kind}:
            raise SubsetError("Sets and dicts cannot be compared in the subset.")
        is_flat = {left.type.kind, right.type.kind} & {"int", "bool", "word", "object", "str", "function"}
        if is_flat or f.scope.function.is_generated:
            return f"{left.code} {right.code} i64.eq"
        return f.truth(f.run(scalars.equal, left, right, to=t.BOOL))
    if a in _NUMBERS and b in _NUMBERS:
        return f"{left.code} {right.code} i64.{_ORDERS[op]}_{'u' if t.WORD in (a, b) else 's'}"
    if not {a.kind, b.kind} <= {*t.SEQUENCES, "bits", "any", "int", "variable"}:
        raise SubsetError(f"The subset cannot order {a} and {b}.")
    setup, pair = f.hold_all([rank(f, left), rank(f, right)])
    less = f.run(scalars.less, *(pair if op in (ast.Lt, ast.GtE) else pair[::-1]), to=t.BOOL)
    return f"{setup} {f.truth(less)}" + " i32.eqz" * (op in (ast.LtE, ast.GtE))


def shared_bits(f: Body, node: ast.expr) -> str | None:
    """The truth of `a & b`, if those are `Bits`, without making it."""
    if isinstance(node, ast.BinOp) and _is(node, ast.BitAnd) and isinstance(node.right, ast.Name):
        right = f.value(node.right)
        if right.type == t.BITS:
            return f.truth(f.run(bits.meet, f.typed(node.left, t.BITS), right, to=t.BOOL))
    return None


@rule(ast.Compare)
def _comparison(f: Body, node: Any, hint: t.Type) -> Value:
    first = node.comparators[0]
    is_with_zero = isinstance(node.ops[0], ast.NotEq) and getattr(first, "value", None) == 0 and len(node.ops) == 1
    if is_with_zero and (shared := shared_bits(f, node.left)):
        return boolean(shared)
    is_beside_bits = _is(node.left, ast.LShift) and f.value(first).type == t.BITS
    left, tests = f.value(node.left, t.BITS if is_beside_bits else t.NEVER), []
    if [*map(type, node.ops)] == [ast.LtE, ast.LtE] and type(low := left.known) is int:
        middle, high = f.value(first), f.value(node.comparators[1]).known
        if middle.type in (t.INT, t.ANY) and type(high) is int and low <= high < 1 << 62:
            return boolean(f"{middle.code} {left.code} i64.sub i64.const {high - low} i64.le_u")
        node = ast.Compare(node.left, node.ops, [first := Ready(middle), node.comparators[1]])
    if isinstance(node.ops[0], ast.In | ast.NotIn) and plain_items(first) and len(node.ops) == 1:
        setup, (left, *options) = f.hold_all([left, *map(f.value, first.elts)])
        found = all_of([compare(f, ast.Eq, left, option) for option in options], every=False)
        return boolean(f"{setup} {found}" + " i32.eqz" * isinstance(node.ops[0], ast.NotIn))
    for op, operand in zip(node.ops, node.comparators, strict=True):
        right = following = f.value(operand, t.BITS if left.type == t.BITS else t.NEVER)
        if operand is not node.comparators[-1]:
            setup, following = f.keep(right)
            right = after(setup, following)
        tests.append(compare(f, type(op), left, right))
        left = following
    return boolean(all_of(tests))


def unite(f: Body, values: list[Value], hint: t.Type) -> list[Value]:
    type_ = hint if hint in (t.BITS, t.FLOAT) else t.common(it.type for it in values)
    return [f.convert(value, type_) for value in values]


@rule(ast.IfExp)
def _choice(f: Body, node: ast.IfExp, hint: t.Type) -> Value:
    test = f.test(node.test)
    if test in (NO, YES):
        return f.value(node.body if test == YES else node.orelse, hint)
    yes, no = unite(f, [f.value(node.body, hint), f.value(node.orelse, hint)], hint)
    if is_cheap(yes.code) and is_cheap(no.code):
        return Value(selected(f, test, yes.code, no.code), yes.type)
    return Value(f"{test} if (result i64) {yes.code} else {no.code} end", yes.type)


@rule(ast.BoolOp)
def _either(f: Body, node: ast.BoolOp, hint: t.Type) -> Value:
    values, is_and = unite(f, [f.value(it, hint) for it in node.values], hint), isinstance(node.op, ast.And)
    if values[0].type == t.BOOL:
        return boolean(all_of([f.truth(value) for value in values], is_and))
    code = values[-1].code
    for value in reversed(values[:-1]):
        setup, held = f.hold(value)
        yes, no = (code, held.code) if is_and else (held.code, code)
        code = f"{setup} {f.truth(held)} if (result i64) {yes} else {no} end"
    return Value(code, values[0].type)
