"""Which values are written out in place of their calls, and the variants of those that are not."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from attrs import evolve

from zasady.model import code
from zasady.model import operations as op
from zasady.model.code import Dispatch, Expr, Local, Routine
from zasady.model.types import Type

_LARGEST = 120
_LARGEST_ON_CONSTANT = 250
_LEAST_KEPT = 30
_MOST_EFFORT = 100_000


class Inlining:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self.effort = 0
        """How many nodes have been written."""
        self._sizes: dict[Routine, int] = {}
        self.size: Callable[[Expr], int] = cache(lambda formula: code.size(formula, self._routine_size, _LARGEST))
        self.mentioned = cache(_mentioned)
        self.repeated: set[Expr] = set()
        """Calls whose result the same formula needs again."""
        self.note_repeats = cache(self._note_repeats)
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

    def _note_repeats(self, formula: Expr) -> None:
        uses: dict[object, dict[object, list[Expr]]] = {}
        pending: list[tuple[Any, object]] = [(formula, None)]
        for node, use in pending:
            if isinstance(node, code.Call) and not node.look and use not in ("any", "first"):
                # Such a summary of a list is remembered by itself, and a search ends early.
                kind = use if isinstance(use, str) else node
                uses.setdefault(_likeness(node), {}).setdefault(kind, []).append(node)
            if isinstance(node, code.Filter) and use in ("any", "first"):
                pending += [(node.source, use), (node.test, None)]
            elif not isinstance(node, code.Var | code.Const):
                is_last = isinstance(node, code.Apply) and node.op is op.LAST
                inner = node.operator if isinstance(node, code.Reduce) else "last" if is_last else None
                pending += [(part, inner) for part in code.children(node)]
        self.repeated.update(
            it for kinds in uses.values() if len(kinds) > 1 for calls in kinds.values() for it in calls
        )

    def is_worth_keeping(self, node: Expr) -> bool:
        """It is a list that is needed again, and slower to work out than to build."""
        target = node.target if node in self.repeated and isinstance(node, code.Call) else None
        return isinstance(target, Routine) and self._routine_size(target) >= _LEAST_KEPT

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


def _likeness(node: Expr) -> object:
    match node:
        case code.Var():
            return node.local
        case code.Const():
            return repr(node.value)
        case code.Call() if not node.look:
            return (node.target, *map(_likeness, node.args))
        case code.Apply():
            return (node.op, *map(_likeness, node.args))
    return node


def _mentioned(formula: Expr) -> set[Local]:
    return {node.local for node in code.walk(formula) if isinstance(node, code.Var)}
