"""Which values are written out in place of their calls, and the variants of those that are not."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from attrs import evolve

from zasady.model import code
from zasady.model.code import Dispatch, Expr, Local, Routine
from zasady.model.types import Type

_LARGEST = 120
_LARGEST_ON_CONSTANT = 250
_MOST_EFFORT = 100_000


class Inlining:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self.effort = 0
        """How many nodes have been written."""
        self._sizes: dict[Routine, int] = {}
        self.size: Callable[[Expr], int] = cache(lambda formula: code.size(formula, self._routine_size, _LARGEST))
        self.mentioned = cache(_mentioned)
        self.reduced = cache(self._reduced)
        self.doubting = cache(self._doubting)
        self.doubts: set[Routine] = set()
        """The variants whose parameters may all be none."""
        self.originals: dict[Routine, Routine] = {}

    @property
    def optimises(self) -> bool:
        """Tracing needs every routine to be called as it is written; and a huge game must still load quickly."""
        return self._enabled and self.effort < _MOST_EFFORT

    def formula(self, routine: Routine, *, on_constant: bool = False) -> Expr | None:
        """What to write in place of a call, if it is small. On a constant, most of a larger one falls away."""
        largest = _LARGEST_ON_CONSTANT if on_constant else _LARGEST
        return code.formula_of(routine) if self._routine_size(routine) <= largest else None

    def is_costly(self, formula: Expr) -> bool:
        """It is a call that is too large to write in place."""
        target = formula.target if isinstance(formula, code.Call) else None
        return isinstance(target, Routine) and self.formula(target) is None

    def _routine_size(self, routine: Routine) -> int:
        if routine not in self._sizes:
            # Too large until shown otherwise, which also ends a recursion.
            self._sizes[routine] = _LARGEST_ON_CONSTANT + 1
            if formula := code.formula_of(routine):
                self._sizes[routine] = self.size(formula)
        return self._sizes[routine]

    def _reduced(self, routine: Routine, operator: Any, result: Type) -> Routine | None:
        """For a value that gives a list: one that counts or searches it, and so need not build it."""
        formula = code.formula_of(routine)
        if formula is None or not self.optimises:
            return None
        body = (code.Return(routine.body[0].span, code.Reduce(result, operator, formula)),)
        return evolve(routine, result=result, body=body)

    def _doubting(self, target: Routine | Dispatch) -> Routine | Dispatch:
        """For a call such as `mayor.goal`, which is a fault only if there is no mayor and the value needs one."""
        if isinstance(target, Dispatch):
            variants: dict[int, Any] = {kind: self.doubting(it) for kind, it in target.routines.items()}
            return Dispatch(target.name, variants)
        variant = evolve(target)
        self.doubts.add(variant)
        self.originals[variant] = target
        return variant


def _mentioned(formula: Expr) -> set[Local]:
    return {node.local for node in code.walk(formula) if isinstance(node, code.Var)}
