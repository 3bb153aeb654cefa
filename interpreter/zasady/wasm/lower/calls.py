"""Calls of functions, methods, classes and function values."""

from __future__ import annotations

import ast
import sys
from types import FunctionType, MethodType
from typing import Any, cast

from zasady import wasm
from zasady.wasm import types as t
from zasady.wasm.classes import class_values, member, record_fields
from zasady.wasm.errors import SubsetError
from zasady.wasm.lower.body import NONE, RULES, Body, Value, after, number, rule
from zasady.wasm.lower.methods import collection_method
from zasady.wasm.lower.places import Ready, assign, call_method, expected
from zasady.wasm.program import INDIRECT, size_of
from zasady.wasm.runtime import memory as m
from zasady.wasm.runtime import sequences
from zasady.wasm.sources import MISSING, Function

_FACTORIES = (list, dict, set)
# The built-ins that do not take just one argument: the fewest, the most, and the keywords.
_SIGNATURES: dict[Any, tuple[int, int, str]] = {
    **dict.fromkeys((tuple, list, set, frozenset, dict), (0, 1, "")),
    **dict.fromkeys((sum, next, dict.fromkeys), (1, 2, "")),
    **dict.fromkeys((isinstance, divmod, cast), (2, 2, "")),
    **dict.fromkeys((min, max), (1, 99, "key default")),
    range: (1, 3, ""),
    zip: (1, 99, "strict"),
    enumerate: (1, 2, "start"),
    sorted: (1, 1, "key reverse"),
    m.wasm: (1, 99, ""),
}


@rule(ast.Call)
def _call(f: Body, node: ast.Call, hint: t.Type) -> Value:
    called: Any = f.static(node.func)
    if callable(called) and called in RULES:
        least, most, keywords = _SIGNATURES.get(called, (1, 1, ""))
        if not least <= len(node.args) <= most or any(it.arg not in keywords.split() for it in node.keywords):
            raise SubsetError(f"In the subset, '{called.__name__}' does not take these arguments.")
        value: Value = RULES[called](f, node, hint)
        return value
    if isinstance(called, type):
        return _construct(f, called, node)
    if isinstance(called, MethodType):
        owner = called.__self__
        if isinstance(owner, type) and owner is not f.program.function(called.__func__).owner:
            raise SubsetError("A class method cannot be inherited in the subset.")
        return _direct(f, called.__func__, node, NONE if isinstance(owner, type) else f.constant(owner))
    if called is not MISSING:
        return _direct(f, called, node)
    if not isinstance(node.func, ast.Attribute):
        return _indirect(f, f.value(node.func), node)
    name, inner = node.func.attr, node.func.value
    if isinstance(inner, ast.Call) and f.static(inner.func) is super:
        method = next(vars(it)[name] for it in f.scope.function.owner.__mro__[1:] if name in vars(it))
        return _initialise(f, method, node, f.scope.names["self"])
    owner = f.value(inner)
    if owner.type.kind != "object":
        return collection_method(f, owner, name, node)
    method = member(owner.type.of, name)
    if isinstance(method, staticmethod):
        return _direct(f, method.__func__, node)
    if not isinstance(method, FunctionType):
        return _indirect(f, f.value(node.func), node)
    setup, arguments, _ = _arguments(f, f.program.function(method), node, owner)
    return after(setup, call_method(f, name, [owner._replace(code=arguments[0].code), *arguments[1:]]))


def _named(names: list[str], node: ast.Call) -> dict[str, ast.expr]:
    given = dict(zip(names, node.args, strict=False)) | {it.arg or "**": it.value for it in node.keywords}
    if len(node.args) > len(names) or not given.keys() <= set(names):
        raise SubsetError("These arguments do not fit the parameters.")
    return given


def _arguments(f: Body, function: Function, node: ast.Call, *first: Value) -> tuple[str, list[Value], t.Type]:
    """Code to run first, the arguments in the parameters' order, and the result's type."""
    types, found = function.parameters, dict[t.Type, t.Type]()
    given = dict(zip(types, first, strict=False))
    given |= {name: f.value(it, types[name]) for name, it in _named([*types][len(first) :], node).items()}
    setup = ""
    if node.keywords:
        setup, held = f.hold_all([*given.values()])
        given = dict(zip(given, held, strict=True))
    for name in types:
        if name not in given:
            if name not in function.defaults:
                raise SubsetError(f"The argument '{name}' is missing.")
            given[name] = f.constant(function.defaults[name])
        t.bind(types[name], given[name].type, found)
    arguments = [f.convert(given[name], type_) for name, type_ in types.items()]
    return setup, arguments, t.filled(function.result, found) if found else function.result


def _direct(f: Body, live: Any, node: ast.Call, *first: Value) -> Value:
    function = f.program.function(live)
    if function.live is wasm.nothing:
        return NONE
    if node.args and isinstance(node.args[-1], ast.Starred) and not first:
        return _indirect(f, f.constant(live), node)
    setup, arguments, result = _arguments(f, function, node, *first)
    return after(setup, Value(f.call(function, arguments), result))


def _indirect(f: Body, callee: Value, node: ast.Call) -> Value:
    """The arguments go through memory, and the callee is told how many there are."""
    if callee.type.kind not in ("function", "any") or node.keywords:
        raise SubsetError(f"{callee.type} cannot be called in this way.")
    result, *types = callee.type.args or (t.ANY,)
    nodes = list(node.args)
    rest = nodes.pop().value if nodes and isinstance(nodes[-1], ast.Starred) else None  # type: ignore[attr-defined]
    values = [f.typed(it, types[index] if index < len(types) else t.ANY) for index, it in enumerate(nodes)]
    code, (callee, *held) = f.hold_all([callee, *values, *([f.value(rest)] if rest else [])])
    for index in range(len(nodes)):
        code += f" i32.const {m.ARGUMENTS + 8 * index} {held[index].code} i64.store"
    count = f.run(sequences.spread, held[-1], number(len(nodes))) if rest else number(len(nodes))
    call = f"{code} {count.code} {callee.code} i32.wrap_i64 call_indirect (type $value)"
    return Value(f.checked_call(call, INDIRECT), result)


def _initialise(f: Body, method: Any, node: ast.Call, made: Value) -> Value:
    if isinstance(method, FunctionType):
        return _direct(f, method, node, made)
    if not issubclass(made.type.of, BaseException):
        return NONE
    arguments = f.tuple([f.typed(it, t.ANY) for it in node.args])
    return after(assign(f, ast.Attribute(Ready(made), "args"), arguments), NONE)


def _construct(f: Body, cls: type, node: ast.Call) -> Value:
    is_foreign = cls.__module__.partition(".")[0] in sys.stdlib_module_names and not issubclass(cls, BaseException)
    if is_foreign or issubclass(cls, tuple | list | dict | set | str | int):
        raise SubsetError(f"'{cls.__name__}' is outside the subset.")
    index = f.program.classes.number(cls)
    f.program.classes.made.add(cls)
    code, made = f.keep(f.run(m.instance, number(index), Value(size_of(index), t.INT), to=t.Type("object", of=cls)))
    for name, value in class_values(cls).items():
        if f.program.classes.field_type(cls, name):
            code += " " + assign(f, ast.Attribute(Ready(made), name), f.constant(value))
    if (fields := record_fields(cls)) is None:
        return after(f"{code} {_initialise(f, member(cls, '__init__'), node, made).code} drop", made)
    if hasattr(cls, "__attrs_post_init__") or hasattr(cls, "__post_init__"):
        raise SubsetError(f"'{cls.__name__}' needs an __init__ of its own in place of the hook.")
    given = _named([parameter for _, parameter, _, _ in fields if parameter], node)
    for name, parameter, default, factory in fields:
        target = ast.Attribute(Ready(made), name)
        if parameter in given:
            value = f.value(given[parameter], expected(f, target))
        elif factory in _FACTORIES:
            value = RULES[factory](f, ast.Call(ast.Name(factory.__name__), [], []), expected(f, target))
        elif factory is MISSING and default is not MISSING:
            value = f.constant(default)
        else:
            raise SubsetError(f"The field '{name}' needs a value.")
        code += " " + assign(f, target, value)
    return after(code, made)
