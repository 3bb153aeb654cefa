"""Moves out of a formula's loop what is the same in every lap, and names what a lap needs several times."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from zasady.engine.passes import flat
from zasady.engine.passes.builder import Builder
from zasady.engine.passes.flat import Each, blocks
from zasady.model import code
from zasady.model import operations as op
from zasady.model.code import Apply, Block, Cond, Const, Expr, Local, Logic, Statement, Var

_LOOKS = (op.FACE_LOOK, op.THING_LOOK)


def hoist(out: Builder, item: Local, body: Block) -> Block:
    """The loop's new body. What goes before the loop is added to `out`."""
    terms, changing, uses = out.terms, {item.name}, Counter[Expr]()
    pending = list(body)
    for step in pending:
        if isinstance(step, code.Assign | Each):
            changing.add(step.local.name)
        pending += [inner for block in blocks(step) for inner in block]
    moved: set[Statement] = set()
    for step in pending:
        if (
            isinstance(step, code.Assign)
            and step.local.name in out.hoisted
            and _is_total(out, step.value)
            and not any(isinstance(it, Var) and it.local.name in changing for it in code.walk(step.value))
        ):
            moved.add(step)
            out.steps.append(step)
    changing -= {step.local.name for step in moved if isinstance(step, code.Assign)}
    sifted = {node.args[1] for step in pending for node in _first_test(step) if node.op is op.AMONG}
    is_fixed: dict[Expr, bool] = {}
    named: dict[Expr, Expr] = {}
    first_steps: list[Statement] = []

    def survey(node: Expr) -> Expr:
        uses[node] += 1
        if node not in is_fixed:
            parts = flat.parts(node)
            for part in parts:
                survey(part)
            is_own = isinstance(node, Var) and node.local.name in changing
            is_fixed[node] = not is_own and all(is_fixed[it] for it in parts)
        return node

    def replace(node: Expr) -> Expr:
        if node not in named:
            facts, parts = terms.facts[node], flat.parts(node)
            is_look = isinstance(node, Apply) and node.op in _LOOKS and uses[node] > 1 + 2 * (node in sifted)
            is_look = is_look and isinstance(parts[0], Var) and parts[0].local is item
            if isinstance(node, Const | Var):
                named[node] = node
            elif is_look or (is_fixed[node] and _is_total(out, node)):
                named[node] = variable = terms.variable(
                    out.lasting_name(), node.type, certain=facts.certain, most=facts.most
                )
                out.hoisted.update([] if is_look else [variable.local.name])
                (first_steps if is_look else out.steps).append(out.assignment(variable, node))
            else:
                changed = [replace(it) for it in parts]
                named[node] = node if changed == parts else _with_parts(node, changed)
                terms.facts[named[node]] = facts
        return named[node]

    for step in pending:
        for formula in _formulas(step) if step not in moved else ():
            survey(formula)
    body = _rewritten(body, replace, moved)
    return (*first_steps, *body)


def _first_test(step: Statement) -> list[Apply]:
    """Few things pass a test of their sort, so a look that is read again only after one needs no name."""
    test = step.test if isinstance(step, code.If) else None
    while isinstance(test, Logic) and test.operator == "and":
        test = test.left
    return [test] if isinstance(test, Apply) else []


def _is_total(out: Builder, node: Expr) -> bool:
    """Here, after the checks that were made on the way."""
    if out.terms.facts[node].total:
        return True
    return (
        isinstance(node, Apply)
        and node in out.terms.safe
        and all(
            _is_total(out, it) and (node.op.accepts_none(place) or out.is_certain(it))
            for place, it in enumerate(node.args)
        )
    )


def _with_parts(node: Expr, parts: list[Expr]) -> Expr:
    match node:
        case Apply():
            return Apply(node.type, node.op, tuple(parts))
        case Logic():
            return Logic(node.type, node.operator, *parts)
        case code.Call():
            return code.Call(node.type, node.target, tuple(parts[: len(node.args)]), node.look and parts[-1])
    return Cond(node.type, *parts)


def _formulas(step: Statement) -> tuple[Expr, ...]:
    match step:
        case code.Assign():
            return (step.value,)
        case code.Do():
            return step.args
        case code.If():
            return (step.test,)
    return (step.source,) if isinstance(step, Each) else ()


def _rewritten(block: Block, replace: Callable[[Expr], Expr], moved: set[Statement]) -> Block:
    steps: list[Statement] = []
    for step in block:
        match step:
            case _ if step in moved:
                continue
            case code.Assign():
                step = code.Assign(step.span, step.local, replace(step.value))
            case code.Do():
                step = code.Do(step.span, step.op, tuple(map(replace, step.args)))
            case code.If():
                step = code.If(
                    step.span,
                    replace(step.test),
                    *[_rewritten(it, replace, moved) for it in (step.then, step.otherwise)],
                )
            case Each():
                step = Each(
                    step.span, step.local, replace(step.source), _rewritten(step.body, replace, moved), step.most
                )
            case code.Loop():
                step = type(step)(step.span, _rewritten(step.body, replace, moved))
        steps.append(step)
    return tuple(steps)
