"""Makes flat code count its work and its depth, so that endless rules stop at the same place on every machine.

Straight code costs what its dearest way does, and that is charged by the loop or routine around it.
"""

from __future__ import annotations

from collections.abc import Callable

from zasady.engine.passes.flat import Each, Once, Origin, Question, with_blocks
from zasady.engine.passes.terms import SPARSE, Terms
from zasady.errors import Span
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Expr, Statement

FREE = 1_000
"""Up to this much of a loop may be left for the code around to charge, and twice as much of a branch or call."""
_KNOWN = 8 * FREE
"""The same for a loop whose length is known."""
_FEW = 4
_LAP = 250
"""The least for a lap that nothing bounds."""
_LONG = 300
"""A search through a list that may be longer pays lap by lap, since it may stop early."""


class Meter:
    def __init__(self, terms: Terms, costs_of_calls: Callable[[Expr], int]) -> None:
        self._terms, self._calls = terms, costs_of_calls

    def routine(self, body: Block, origin: Origin, *, is_recursive: bool) -> tuple[Block, int]:
        """The metered body, and what a caller must charge for it."""
        body, cost = self._block(body)
        return ((self._spend(origin, cost + _LAP), *body), 1) if cost > 2 * FREE or is_recursive else (body, cost)

    def _spend(self, span: Span, work: int) -> Statement:
        return code.Do(span, op.SPEND, (self._terms.number(work),))

    def _cost(self, *formulas: Expr) -> int:
        return sum([self._terms.facts[it].cost + self._calls(it) for it in formulas])

    def _block(self, block: Block) -> tuple[Block, int]:
        steps, total = list[Statement](), 0
        for step in block:
            cost = 2
            match step:
                case code.Assign() | code.Return():
                    cost += self._cost(step.value) if step.value else 0
                case code.Do():
                    cost += self._terms.with_cost(step.op, step.args)[1] + sum(map(self._calls, step.args))
                case code.If():
                    (then, one), (otherwise, other) = self._branch(step.then), self._branch(step.otherwise)
                    step, cost = code.If(step.span, step.test, then, otherwise), self._cost(step.test) + max(one, other)
                case Each():
                    step, cost = self._each(step, steps)
                case Once() | code.Pass():
                    body, cost = self._block(step.body)
                    step = with_blocks(step, lambda _, body=body: body)  # type: ignore[misc]
                case code.Loop():
                    body, lap = self._block(step.body)
                    step = code.Loop(step.span, (self._spend(step.span, max(lap, _LAP)), *body))
                case Question():
                    asking, cost = self._block(step.asking)
                    step = Question(step.span, step.point, asking, step.answered)
            steps.append(step)
            total += cost
        return tuple(steps), total

    def _branch(self, block: Block) -> tuple[Block, int]:
        block, cost = self._block(block)
        return ((self._spend(block[0].span, cost), *block), 1) if cost > 2 * FREE else (block, cost)

    def _each(self, step: Each, before: list[Statement]) -> tuple[Statement, int]:
        terms, items, cost = self._terms, step.source, self._cost(step.source)
        body, lap = self._block(step.body)
        lap += 2
        is_wide = min(step.most, self._terms.typical_length(items.type)) > _LONG
        is_known = items in terms.fixed or isinstance(items, code.Const) or step.most <= _FEW
        if step.most * lap <= (_KNOWN if is_known else FREE):
            cost += step.most * lap
        elif step.most * lap <= SPARSE * FREE and lap * 4 <= FREE:
            cost += max(FREE // 4, step.most * lap // SPARSE)
        elif is_wide and any(isinstance(it, code.Break | code.Return) for it in code.steps(body)):
            body = (self._spend(step.span, lap), *body)
        elif lap * 4 <= FREE:
            items, cost = terms.metered(items, FREE // lap, lap), cost + FREE // 4
        else:
            items = terms.variable("laps", items.type)
            work = terms.apply(op.MULTIPLY, t.NUMBER, terms.apply(op.SIZE, t.NUMBER, items), terms.number(lap))
            before.append(code.Assign(step.span, items.local, step.source))
            before.append(
                code.If(step.span, terms.apply(op.HAS_ITEMS, t.FLAG, items), (code.Do(step.span, op.SPEND, (work,)),))
            )
        return Each(step.span, step.local, items, body, step.most), cost


def with_depth(terms: Terms, body: Block, origin: Origin) -> Block:
    """For a routine that can lead back into itself."""

    def ascending(block: Block) -> Block:
        steps: list[Statement] = []
        for step in block:
            if isinstance(step, code.Return):
                result = terms.variable("result", t.NONE)
                steps += [code.Assign(step.span, result.local, step.value or terms.none), code.Do(step.span, op.ASCEND)]
                step = code.Return(step.span, result)
            steps.append(with_blocks(step, ascending))
        return tuple(steps)

    return code.Do(origin, op.DESCEND), *ascending((*body, code.Return(origin)))
