"""Lowers pauses. A routine that is given a point in `pc` skips ahead to it, and sets `pc` to 0 there."""

from __future__ import annotations

import itertools

from zasady.engine.passes.flat import PC, Landing, Question, last_point
from zasady.engine.passes.terms import Terms
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Expr, Statement


class Resuming:
    def __init__(self, terms: Terms) -> None:
        self._terms, self._pc = terms, terms.variable(PC.name, t.NUMBER)
        self._is_skipping = terms.variable(PC.name, t.FLAG)
        self._is_running = terms.negate(self._is_skipping)

    def _up_to(self, point: int) -> Expr:
        return self._terms.apply(op.AT_MOST, t.FLAG, self._pc, self._terms.number(point))

    def block(self, block: Block) -> Block:
        """It is entered only with `pc` at 0 or at one of its own points."""
        if not last_point(*block):
            return block
        steps: list[Statement] = []
        guarded: tuple[int, Block] | None = None
        for point, group in itertools.groupby(block, last_point):
            run = tuple(group)
            if point and guarded:
                steps.append(code.If(run[0].span, self._up_to(guarded[0]), guarded[1]))
            if point:
                guarded = point, self._step(run[0])
            elif guarded:
                # After a step with a point, `pc` is 0.
                guarded = guarded[0], guarded[1] + run
            else:
                steps.append(code.If(run[0].span, self._is_running, run))
        assert guarded
        return (*steps, *guarded[1])

    def _step(self, step: Statement) -> Block:
        terms, span = self._terms, step.span
        landed = code.Assign(span, self._pc.local, terms.zero)
        match step:
            case Landing():
                return (landed,)
            case Question():
                is_answered = terms.apply(op.EQUAL, t.FLAG, self._pc, terms.number(step.point))
                return (code.If(span, is_answered, (*step.answered, landed), step.asking),)
            case code.If():
                if last_point(*step.otherwise):
                    test = terms.cond(t.FLAG, self._is_skipping, self._up_to(last_point(*step.then)), step.test)
                else:
                    test = terms.logic("or", self._is_skipping, step.test)
                return (code.If(span, test, self.block(step.then), self.block(step.otherwise)),)
            case code.Loop():
                return (code.Loop(span, self.block(step.body)),)
            case code.Pass():
                return (code.Pass(span, step.phase, self.block(step.body)),)
        raise AssertionError(step)
