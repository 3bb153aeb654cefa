"""The nodes that only the passes make.

Optimised code is *flat*: its formulas are constants, variables, operations, calls and conditions, and all loops
are statements.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve, frozen

from zasady.errors import Span
from zasady.model import code
from zasady.model import types as t
from zasady.model.code import Block, Expr, Local, Statement

PC = Local("pc", t.NUMBER)
"""0, or the point at which the routine is about to go on."""


@frozen(eq=False)
class Origin(Span):
    """The place of a flat statement, which may lie in a value that was written out in place of its call."""

    routine: code.Routine
    caller: Origin | None = None

    @classmethod
    def at(cls, span: Span, routine: code.Routine, caller: Origin | None = None) -> Origin:
        return cls(span.source, span.start, span.end, routine, caller)

    @property
    def span(self) -> Span:
        return Span(self.source, self.start, self.end)

    def with_callers(self) -> list[Origin]:
        return [self, *(self.caller.with_callers() if self.caller else ())]


@frozen(eq=False)
class AskChance(code.Ask):
    """A question whose moves and their odds come whole from `odds`."""

    odds: Expr | None = None


@frozen(eq=False)
class Pause(Statement):
    """A question, or a call that may lead to one, with all that its frame keeps."""

    step: code.Ask | code.Run
    point: int
    kept: tuple[Local, ...]


@frozen(eq=False)
class Landing(Statement):
    """Where play goes on from a point."""

    point: int


@frozen(eq=False)
class Question(Statement):
    """`answered` is done on going on from the point, and `asking` otherwise."""

    point: int
    asking: Block
    answered: Block


@frozen(eq=False)
class Each(code.ForEach):
    most: int
    """The laps that it may take."""


@frozen(eq=False)
class Once(code.Loop):
    """Its body ends by leaving it."""


_BLOCKS: dict[type[Statement], tuple[str, ...]] = {
    code.If: ("then", "otherwise"),
    Question: ("asking", "answered"),
    **dict.fromkeys((code.Loop, Once, code.ForEach, Each, code.Repeat, code.Pass), ("body",)),
}


def blocks(step: Statement) -> list[Block]:
    return [getattr(step, name) for name in _BLOCKS.get(type(step), ())]


def with_blocks(step: Statement, change: Callable[[Block], Iterable[Statement]]) -> Statement:
    changed: dict[str, Any] = {name: tuple(change(getattr(step, name))) for name in _BLOCKS.get(type(step), ())}
    return evolve(step, **changed) if changed else step


def last_point(*block: Statement) -> int:
    """The highest point inside, or 0."""
    for step in reversed(block):
        if isinstance(step, Pause | Landing | Question):
            return step.point
        for inner in reversed(blocks(step)):
            if point := last_point(*inner):
                return point
    return 0


def parts(node: Expr) -> list[Expr]:
    match node:
        case code.Apply():
            return list(node.args)
        case code.Logic():
            return [node.left, node.right]
        case code.Cond():
            return [node.test, node.then, node.otherwise]
        case code.Call():
            return [*node.args, node.look] if node.look else list(node.args)
    return []


def var(local: Local) -> code.Var:
    return code.Var(local.type, local)
