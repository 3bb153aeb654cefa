"""Formulas that stand outside a game's files, and the values of a formula's parts."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen

from zasady.engine.tabletop import Tabletop
from zasady.errors import PlayError, Report
from zasady.language.check import definitions, expressions
from zasady.language.check.context import Abort, TooLarge
from zasady.language.check.scope import Scope, new_you
from zasady.language.parse import syntax
from zasady.language.read.nodes import Scalar
from zasady.loading.loaded import Loaded
from zasady.model.code import Const, Local, Return, Routine
from zasady.model.types import Type


@frozen
class Value:
    type: Type
    value: Any
    is_constant: bool


class Formulas:
    """Checks formulas against a game, and leaves the game as it was."""

    def __init__(self, game: Loaded, report: Report) -> None:
        self._context = evolve(
            game.context, report=report, routines=[], references=[], misses={}, coined={}, blind=set(), spent=Tally()
        )
        self._parts: dict[tuple[object, ...], Routine | None] = {}

    def parsed(self, text: Scalar) -> syntax.Expr | None:
        with suppress(Abort):
            return expressions.parsed(Scope(self._context), text)
        return None

    def counted(self, node: syntax.Expr) -> syntax.Expr:
        """What stands after `per`, as a formula of its own."""
        return expressions.without_noun(Scope(self._context), node)

    def routine(self, formula: Scalar | syntax.Expr, wanted: Type | None, *parameters: Local) -> Routine | None:
        """A routine of `you` and the parameters. None after reporting a mistake."""
        node = self.parsed(formula) if isinstance(formula, Scalar) else formula
        if node is None:
            return None
        routine = Routine("the formula", formula.span, (new_you(), *parameters), pure=True)
        scope = Scope.of(self._context, routine)
        with suppress(Abort, TooLarge):
            result = expressions.expect(scope, node, wanted) if wanted else expressions.check(scope, node)
            definitions.set_result(routine, formula.span, result)
            return routine
        return None

    def value(self, node: syntax.Expr, table: Tabletop, you: int, bound: Mapping[Local, Any]) -> Value | None:
        """Of a part of a formula. None if it has no value of its own, or none on this table."""
        key = (node, *bound)
        if key not in self._parts:
            self._parts[key] = self.routine(node, None, *bound)
        routine = self._parts[key]
        if routine is None or routine.result is None or routine.result.base in ("choice", "effect"):
            return None
        step = routine.body[0]
        is_constant = isinstance(step, Return) and isinstance(step.value, Const)
        try:
            return Value(routine.result, table.work_out(routine, you, *bound.values()), is_constant)
        except PlayError:
            return None
