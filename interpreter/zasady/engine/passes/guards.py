"""Code that runs only under several conditions, with the conditions that such cases have in common tested once."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from zasady.engine.passes.flat import Origin
from zasady.engine.passes.terms import Terms
from zasady.model import code
from zasady.model import operations as op
from zasady.model.code import Block, Const, Expr, Local, Statement

if TYPE_CHECKING:
    from zasady.engine.passes.formulas import Formulas

Bindings = dict[Local, Expr]


class Condition(NamedTuple):
    test: Expr
    bound: Bindings
    origin: Origin
    skipped: list[Expr] | None = None
    """If given, `A or B` with a costly B is tested as just A, and B is noted here."""


class Guard(NamedTuple):
    steps: Block
    test: Expr
    origin: Origin


class Case(NamedTuple):
    guards: list[Guard]
    body: Block


def case(formulas: Formulas, conditions: Iterable[Condition], body: Callable[[], None]) -> list[Case]:
    """The one case, or none if a condition can never hold."""
    out, pending, guards, caller = formulas.out, list(conditions), list[Guard](), formulas.out.origin

    def write() -> bool:
        before: Block = ()
        while pending:
            test, bound, out.origin, skipped = pending.pop(0)
            node, bound = formulas.open(test, bound)
            if isinstance(node, code.Logic) and node.operator == "and":
                pending[:0] = [Condition(side, bound, out.origin, skipped) for side in (node.left, node.right)]
                continue
            if skipped is not None and isinstance(node, code.Logic) and formulas.inlining.is_costly(node.right):
                skipped.append(node.right)
                node = node.left
            test = formulas.value(node, bound)
            if test is out.terms.false:
                return False
            before += out.taken()
            if test is not out.terms.true:
                guards.append(Guard(before, test, out.origin))
                out.assume(test, True)
                before = ()
        out.origin, out.steps = caller, list(before)
        body()
        return True

    steps, may_hold = out.aside(write)
    return [Case(guards, steps)] if may_hold and steps else []


def arranged(terms: Terms, cases: list[Case]) -> list[Statement]:
    if len(cases) > 1:
        shared = Counter(guard.test for it in cases for guard in it.guards if not guard.steps)

        def rank(guard: Guard) -> int:
            # A test that cannot fail may go before those that were written ahead of it.
            is_free = not guard.steps and terms.facts[guard.test].total
            return -shared[guard.test] if is_free and shared[guard.test] > 1 else 0

        cases = [Case(sorted(it.guards, key=rank), it.body) for it in cases]
        compared = [_compared(it) for it in cases]
        if all(compared) and len({it and it[0] for it in compared}) == 1:
            # Tests of one variable against different numbers exclude each other, so their order is free.
            cases.sort(key=lambda it: (_compared(it) or (None, 0))[1])
    return _grouped(terms, cases)


def _compared(it: Case) -> tuple[Expr, int] | None:
    match it.guards:
        case [Guard((), code.Apply(op=op.EQUAL, args=(code.Var() as variable, Const(value=int() as number)))), *_]:
            return variable, number
    return None


def _grouped(terms: Terms, cases: list[Case]) -> list[Statement]:
    steps: list[Statement] = []
    for _, run in itertools.groupby(
        cases, lambda it: it.guards[0].test if it.guards and not it.guards[0].steps else id(it)
    ):
        first, *others = run
        if others:
            inner = _grouped(terms, [Case(it.guards[1:], it.body) for it in (first, *others)])
            steps.append(code.If(first.guards[0].origin, first.guards[0].test, tuple(inner)))
            continue
        body = first.body
        for guard in reversed(first.guards):
            test, only = guard.test, body[0]
            if len(body) == 1 and isinstance(only, code.If) and not only.otherwise and _is_at(only, guard.origin):
                test, body = terms.logic("and", test, only.test), only.then
            body = (*guard.steps, code.If(guard.origin, test, body))
        steps += body
    return steps


def _is_at(step: Statement, origin: Origin) -> bool:
    return step.span.start == origin.start and step.span.source is origin.source
