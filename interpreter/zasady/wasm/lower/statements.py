"""Statements."""

from __future__ import annotations

import ast
import re
from typing import Any

from zasady import wasm
from zasady.wasm import types as t
from zasady.wasm.errors import SubsetError
from zasady.wasm.lower.body import NO, NONE, YES, Body, Value, is_cheap, plain_items, rule, selected
from zasady.wasm.lower.builtins import is_instance
from zasady.wasm.lower.loops import each
from zasady.wasm.lower.methods import collection_method
from zasady.wasm.lower.operators import operate
from zasady.wasm.lower.places import Ready, assign, declare, expected
from zasady.wasm.program import RAISE

TIDY = "\1"
"""Stands for a collection, which can only be written when all the function's locals are known."""
_IN_PLACE = {("list", ast.Add): "extend", ("set", ast.BitOr): "update", ("set", ast.Sub): "difference_update"}
_CAUGHT = "<caught>"
_LAST_CALL = re.compile(r" call (\S+)\s*$")
_ONE_ASSIGNMENT = re.compile(r"(.*) local\.set (\S+)\s*")


@rule(ast.Pass)
def _nothing(f: Body, node: ast.Pass) -> str:
    return ""


@rule(ast.Expr)
def _expression(f: Body, node: ast.Expr) -> str:
    if isinstance(node.value, ast.Constant):
        return ""
    if isinstance(node.value, ast.Call) and f.static(node.value.func) is wasm.tidy:
        if f.scope.function is not f.function:
            raise SubsetError("tidy() frees nothing in a function that does nothing else.")
        f.mark = f.mark or (f.local(), f.local())
        return TIDY
    return f"{f.value(node.value).code} drop"


def _is_unread(f: Body, target: ast.expr) -> bool:
    if not isinstance(target, ast.Subscript) or not isinstance(target.value, ast.Name):
        return False
    index = target.slice.value if isinstance(target.slice, ast.Constant) else f.static(target.slice)
    return type(index) is int and (target.value.id, index) in f.program.options.unread


def _effects(f: Body, node: ast.expr) -> str:
    """Code that does all that working out a value does, but for making it."""
    if isinstance(node, ast.Tuple):
        return " ".join(_effects(f, it.value if isinstance(it, ast.Starred) else it) for it in node.elts)
    has_effects = any(isinstance(it, ast.Call | ast.NamedExpr) for it in ast.walk(node))
    return f"{f.value(node).code} drop" if has_effects else ""


@rule(ast.Assign)
def _assignment(f: Body, node: ast.Assign) -> str:
    target, source = node.targets[0], node.value
    if len(node.targets) == 1 and _is_unread(f, target):
        return _effects(f, source)
    if len(node.targets) > 1:
        setup, value = f.keep(f.value(source, expected(f, target)))
        return " ".join([setup, *[assign(f, it, value) for it in node.targets]])
    targets, sources = plain_items(target), plain_items(source)
    if targets and len(targets) == len(sources):
        kept = [f.keep(f.value(it, expected(f, to))) for to, it in zip(targets, sources, strict=True)]
        stores = [assign(f, to, value) for to, (_, value) in zip(targets, kept, strict=True)]
        return " ".join([setup for setup, _ in kept] + stores)
    return assign(f, target, f.value(source, expected(f, target)))


@rule(ast.AnnAssign)
def _annotated(f: Body, node: ast.AnnAssign) -> str:
    type_, target = f.scope.function.type(node.annotation), node.target
    value = f.value(node.value, type_) if node.value else None
    if isinstance(target, ast.Name):
        variable = f.scope.names.get(target.id) or declare(f, target.id, type_)
        f.scope.names[target.id] = Value(variable.code, type_)
        f.scope.annotated.add(target.id)
    return assign(f, target, value) if value else ""


@rule(ast.AugAssign)
def _augmented(f: Body, node: ast.AugAssign) -> str:
    target: Any = node.target
    setup = ""
    if not isinstance(target, ast.Name):
        setup, owner = f.hold(f.value(target.value))
        if isinstance(target, ast.Attribute):
            target = ast.Attribute(Ready(owner), target.attr, lineno=node.lineno)
        elif isinstance(target.slice, ast.UnaryOp) and isinstance(target.slice.operand, ast.Constant | ast.Name):
            target = ast.Subscript(Ready(owner), target.slice, lineno=node.lineno)
        else:
            more, index = f.hold(f.value(target.slice))
            setup, target = f"{setup} {more}", ast.Subscript(Ready(owner), Ready(index), lineno=node.lineno)
    old = f.value(target)
    if method := _IN_PLACE.get((old.type.kind, type(node.op))):
        return f"{setup} {collection_method(f, old, method, ast.Call(target, [node.value], [])).code} drop"
    return f"{setup} {assign(f, target, operate(f, type(node.op), old, node.value))}"


@rule(ast.Delete)
def _delete(f: Body, node: ast.Delete) -> str:
    target = node.targets[0]
    if len(node.targets) > 1 or not isinstance(target, ast.Subscript):
        raise SubsetError("'del' takes one item of a list or dict.")
    return f"{collection_method(f, f.value(target.value), 'pop', ast.Call(target, [target.slice], [])).code} drop"


@rule(ast.Return)
def _return(f: Body, node: ast.Return) -> str:
    code = (f.typed(node.value, f.function.result) if node.value else NONE).code
    # A function whose only calls are its last acts need not set up a frame.
    if f.function.is_run_time and isinstance(node.value, ast.Call) and (last := _LAST_CALL.search(code)):
        return f"{code[: last.start()]} return_call {last[1]}"
    return f"{code} return"


@rule(ast.Assert)
def _assertion(f: Body, node: ast.Assert) -> str:
    return f"{f.test(node.test)} i32.eqz if unreachable end"


@rule(ast.If)
def _branch(f: Body, node: ast.If) -> str:
    test = f.test(node.test)
    if test in (NO, YES):
        return f.block(node.body if test == YES else node.orelse)
    then = f.block(node.body)
    if not node.orelse and len(then) < 200 and (only := _ONE_ASSIGNMENT.fullmatch(then)) and is_cheap(only[1]):
        return f"{selected(f, test, only[1], f'local.get {only[2]}')} local.set {only[2]}"
    return f"{test} if\n{then}\n{'else ' + f.block(node.orelse) if node.orelse else ''} end"


def _lap(f: Body, body: list[ast.stmt], way_out: str) -> str:
    f.loops.append((way_out, lap := f.label()))
    code = f"block {lap}\n{f.block(body)}\nend"
    f.loops.pop()
    return code


@rule(ast.While)
def _while(f: Body, node: ast.While) -> str:
    way_out, top = f.label(), f.label()
    test = f.test(node.test)
    lap = f"{_lap(f, node.body, way_out)} br {top}"
    loop = f"loop {top} {f.poll()} {lap if test == YES else f'{test} if {lap} end'} end"
    return f"block {way_out} {loop} {f.block(node.orelse)} end"


@rule(ast.For)
def _for(f: Body, node: ast.For) -> str:
    way_out = f.label()
    # A generator would run inside the loop's body, with its names in sight.
    source = Ready(f.value(node.iter)) if isinstance(node.iter, ast.GeneratorExp) else node.iter
    loop = each(f, source, lambda item: f"{assign(f, node.target, item)} {_lap(f, node.body, way_out)}")
    return f"block {way_out} {loop} {f.block(node.orelse)} end"


@rule(ast.Break, ast.Continue)
def _jump(f: Body, node: ast.Break | ast.Continue) -> str:
    return f"br {f.loops[-1][isinstance(node, ast.Continue)]}"


def _throw(f: Body, exception: Value) -> str:
    f.callees.add(RAISE)
    return f"{exception.code} global.set $raised br {f.handler}"


@rule(ast.Raise)
def _raise(f: Body, node: ast.Raise) -> str:
    if node.exc is None:
        return _throw(f, f.value(ast.Name(_CAUGHT, lineno=node.lineno)))
    is_class = isinstance(f.static(node.exc), type)
    return _throw(f, f.value(ast.Call(node.exc, [], [], lineno=node.lineno) if is_class else node.exc))


def _only_rewords(f: Body, handler: ast.ExceptHandler) -> bool:
    """It turns Python's own errors into another. Natively they stop the call, so it can be left out."""
    classes = [f.static(it) for it in plain_items(handler.type) or [handler.type]] if handler.type else [Exception]
    are_own = all(cls in (KeyError, IndexError, TypeError, ValueError) for cls in classes)
    return are_own and isinstance(handler.body[0], ast.Raise)


@rule(ast.Try)
def _try(f: Body, node: ast.Try) -> str:
    if node.finalbody:
        raise SubsetError("'finally' is outside the subset.")
    outer, done, f.handler = f.handler, f.label(), f.label()
    code = f"block {done} block {f.handler} {f.block(node.body)}"
    f.handler = outer
    setup, caught = f.keep(Value("global.get $raised", t.Type("object", of=Exception)))
    code += f" {f.block(node.orelse)} br {done} end {setup} i64.const 0 global.set $raised"
    for handler in node.handlers:
        if _only_rewords(f, handler):
            continue
        test = is_instance(f, caught, handler.type) if handler.type else "i32.const 1"
        cls, names = f.static(handler.type) if handler.type else None, f.scope.names
        own = {name: names.get(name) for name in (_CAUGHT, handler.name or _CAUGHT)}
        names.update(
            dict.fromkeys(own, Value(caught.code, t.Type("object", of=cls)) if isinstance(cls, type) else caught)
        )
        code += f" {test} if {f.block(handler.body)} br {done} end"
        for name, earlier in own.items():
            names.pop(name, None)
            names.update({name: earlier} if earlier else {})
    return f"{code} {_throw(f, caught)} end"
