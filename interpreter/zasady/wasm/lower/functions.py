"""Whole functions, and the wrappers through which they are called as values."""

from __future__ import annotations

from zasady.wasm import types as t
from zasady.wasm.errors import SubsetError
from zasady.wasm.lower import calls  # noqa: F401 (for its rules)
from zasady.wasm.lower.body import NONE, Body, Value
from zasady.wasm.lower.places import FIRST_WORD
from zasady.wasm.lower.statements import TIDY
from zasady.wasm.program import Compiled, Program
from zasady.wasm.runtime import collector
from zasady.wasm.runtime import memory as m
from zasady.wasm.sources import Function


def compile_pending(program: Program) -> bool:
    """Write all functions that have been asked for, and those that they ask for. False if there were none."""
    compiled, before = program.compiled, len(program.compiled)
    while True:
        program.write_dispatchers()
        values = [it for it in program.table if f"{it.label}/value" not in compiled]
        functions = [it for it in program.called if it.label not in compiled]
        if not values and not functions:
            return len(compiled) > before
        compiled |= {f"{it.label}/value": _wrapper(program, it) for it in values}
        compiled |= {it.label: _function(program, it) for it in functions}


def _function(program: Program, function: Function) -> Compiled:
    f, start = Body(program, function), ""
    for index, (name, type_) in enumerate(function.parameters.items()):
        f.scope.names[name] = parameter = Value(f"local.get {index}", type_)
        if type_ == t.SLOTS:
            setup, f.storages[parameter.code] = f.keep(Value(parameter.code + FIRST_WORD, t.ANY))
            start += setup + " "
    try:
        code = f.block(function.body)
    except RecursionError:
        raise SubsetError("This is nested too deeply.", function.place) from None
    if f.mark:
        mark, due = f.mark
        roots = [Value(f"local.get {index}", t.ANY) for index in range(f.words)]
        setup, moved = f.keep(f.run(collector.collect, roots[int(mark)], f.tuple(roots)))
        back = " ".join(
            f"{moved.code} i32.wrap_i64 i64.load offset={8 + 8 * it} local.set {it}" for it in range(len(roots))
        )
        plan = f"{f.run(collector.next_collection, roots[int(mark)]).code} local.set {due}"
        start += f"global.get $top local.set {mark} {f.run(collector.first_collection).code} local.set {due}"
        is_due = f.truth(f.run(collector.is_due, roots[int(mark)], roots[int(due)], to=t.BOOL))
        code = code.replace(TIDY, f"{is_due} if {setup} {back} {plan} end")
    return _finish(f, function.label, len(function.parameters), f"{f.poll()} {start}\n{code}")


def _wrapper(program: Program, function: Function) -> Compiled:
    """Takes the number of arguments that lie in memory, and gives the other parameters their defaults."""
    f, code = Body(program, function), ""
    f.local()
    for index, (name, type_) in enumerate(function.parameters.items()):
        code += f" i32.const {m.ARGUMENTS + 8 * index} i64.load"
        if name in function.defaults:
            default = f.convert(f.constant(function.defaults[name]), type_)
            code += f" {default.code} local.get 0 i64.const {index} i64.gt_u select"
    f.callees.add(program.label(function))
    return _finish(f, f"{function.label}/value", 1, f"{code} return_call {function.label}")


def _finish(f: Body, label: str, parameters: int, code: str) -> Compiled:
    head = f"(func {label} (param{' i64' * parameters}) (result i64) (local{' i64' * (f.words - parameters)})"
    head += "".join(f"(local {name} {type_})" for name, type_ in f.named.items())
    return Compiled(f"{head} block $unwind {code}\nend {NONE.code})", f.callees)
