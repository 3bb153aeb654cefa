"""Which formulas count as the same in every game.

A paused routine does not keep such a value, and a branch that one rules out has no points. So this is part of the
format of saves, and must never find more or less than it does now. The optimiser has folding of its own.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from zasady.engine.kernel.binding import Kernel
from zasady.engine.kernel.faults import Fault
from zasady.engine.tables.looks import ABSENT
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model.code import Expr, Local

VARIES: Any = object()
Values = dict[Local, Any]

_LARGEST_FOLLOWED = 120
"""Of a value's formula, in nodes."""
_NEVER = (op.AFTER, op.BEFORE)
_ACCUMULATING = ("sum", "max", "min")


def unchanging(program: code.Program) -> frozenset[op.Area]:
    """What no rule of the game changes, so that reading it may be folded."""
    return frozenset([op.Area.LIVING] * (not program.eliminates) + [op.Area.EXTRA_TURNS] * (not program.extra_turns))


class Constants:
    def __init__(self, program: code.Program, kernel: Kernel, *, follows_calls: bool = True) -> None:
        self._kernel, self._layout, self._unchanging = kernel, kernel.parts.layout, unchanging(program)
        self._follows_calls = follows_calls
        self._sizes: dict[code.Routine, int] = {}
        self._is_on_item_alone = cache(self._check_item_alone)
        self._effort = 0

    def value(self, node: Expr, known: Values) -> Any:
        """`VARIES`, unless it is constant."""
        match node:
            case code.Const():
                return node.value
            case code.Var():
                return known.get(node.local, VARIES)
            case code.Apply():
                return self._applied(node, known)
            case code.Logic():
                decisive, left = node.operator == "or", self.value(node.left, known)
                right = decisive if left is decisive else self.value(node.right, known)
                return right if left is not VARIES or right is decisive else VARIES
            case code.Cond():
                if (test := self.value(node.test, known)) is not VARIES:
                    return self.value(node.then if test else node.otherwise, known)
                then = self.value(node.then, known)
                return then if then is not VARIES and then == self.value(node.otherwise, known) else VARIES
            case code.Bind():
                return self.value(node.body, known | {node.local: self.value(node.value, known)})
            case code.Call():
                return self._called(node, known)
            case code.Filter() | code.Concat() | code.Reduce():
                return self._of_lists(node, known)
        return self._looked_up(node, known)

    def _applied(self, node: code.Apply, known: Values) -> Any:
        operation, first = node.op, node.args[0] if node.args else None
        if operation.writes or not operation.reads <= self._unchanging or operation in _NEVER:
            return VARIES
        if operation is op.IS_OUT:
            return False
        values = [self.value(argument, known) for argument in node.args]
        if VARIES in values:
            is_certain = isinstance(first, code.Address) or (isinstance(first, code.Var) and first.local.certain)
            return False if operation is op.IS_NONE and is_certain else VARIES
        if operation is op.LISTED:
            return tuple(values)
        if any(value is None and place not in operation.takes_none for place, value in enumerate(values)):
            return VARIES
        try:
            result = self._kernel.fold(operation, *values)
        except (Fault, ZeroDivisionError):
            return VARIES
        return VARIES if operation is op.MULTIPLY and abs(result) > limits.NUMBER else result

    def _looked_up(self, node: Expr, known: Values) -> Any:
        looks = self._layout.looks
        match node:
            case code.Address():
                owners = [self.value(owner, known) for owner in node.args]
                return VARIES if VARIES in owners or None in owners else self._layout.address(node.store, *owners)
            case code.Links():
                return self._kernel.parts.geometry.links(node.link)
            case code.Lookup() if (look := self.value(node.look, known)) is not VARIES:
                value = looks.column(node.field.id)[look]
                return VARIES if value is ABSENT else value
            case code.Matches() | code.Has():
                sort = self.value(node.sort, known) if isinstance(node, code.Matches) else node.dispatch.kinds
                look = self.value(node.look, known)
                return False if sort == 0 else VARIES if VARIES in (sort, look) else bool(looks.kinds[look] & sort)
        return VARIES

    def _of_lists(self, node: code.Filter | code.Concat | code.Reduce, known: Values) -> Any:
        if isinstance(node, code.Concat):
            left, right = self.value(node.left, known), self.value(node.right, known)
            return VARIES if VARIES in (left, right) or len(left + right) > limits.LIST else left + right
        items = self.value(node.source, known)
        if items is VARIES or (isinstance(node, code.Reduce) and node.operator in _ACCUMULATING):
            return VARIES
        if isinstance(node, code.Reduce):
            return {"count": len(items), "any": bool(items)}.get(node.operator, items[0] if items else node.type.blank)
        self._effort += len(items)
        if node.leading or not (self._follows_calls and self._is_on_item_alone(node.test)) or self._effort > 10**5:
            return VARIES
        kept = []
        for item in items:
            if (passes := self.value(node.test, known | {node.local: item})) is VARIES:
                return VARIES
            kept += [item] * passes
        return tuple(kept)

    def _check_item_alone(self, test: Expr) -> bool:
        return not any(isinstance(node, code.Read | code.Call | code.Filter | code.Map) for node in code.walk(test))

    def _called(self, node: code.Call, known: Values) -> Any:
        routine = node.target
        if isinstance(routine, code.Dispatch):
            look = self.value(node.look, known) if node.look else VARIES
            if look is VARIES or self._layout.looks.kind[look] not in routine.routines:
                return VARIES
            routine = routine.routines[self._layout.looks.kind[look]]
        formula = code.formula_of(routine)
        if formula is None or not self._follows_calls or self._size(routine) > _LARGEST_FOLLOWED:
            return VARIES
        given = zip(routine.parameters, node.args, strict=True)
        return self.value(formula, {local: self.value(argument, known) for local, argument in given})

    def _size(self, routine: code.Routine) -> int:
        if routine not in self._sizes:
            # Too large until shown otherwise, which also ends a recursion.
            self._sizes[routine] = _LARGEST_FOLLOWED + 1
            if formula := code.formula_of(routine):
                self._sizes[routine] = code.size(formula, self._size, _LARGEST_FOLLOWED)
        return self._sizes[routine]
