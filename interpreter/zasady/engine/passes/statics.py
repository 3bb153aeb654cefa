"""Formulas that no state affects, such as a knight's squares, are worked out now for every player, space or kind."""

from __future__ import annotations

import itertools
import math
from typing import Any, NamedTuple

from zasady.engine.kernel.binding import Kernel
from zasady.engine.kernel.faults import Fault, MissingField
from zasady.engine.tables.looks import ABSENT
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model.code import Expr, Local, Routine

TABLED = ("player", "space", "region", "kind")
_MOST_ENTRIES = 1_000
_MOST_STEPS, _MOST_STEPS_IN_ALL = 40_000, 300_000
_LIMITS = {op.ADD: limits.SUM, op.SUBTRACT: limits.SUM, op.MULTIPLY: limits.NUMBER}
_LOOP = 10
Values = dict[Local, Any]


class Static(NamedTuple):
    names: tuple[Local, ...]
    """All that it depends on."""
    weight: int
    """About how many operations it stands for."""


class Table(NamedTuple):
    entries: Any
    """Nested tuples, a level for each name that varies."""
    values: list[Any]


class _GivenUp(Exception):
    """It fails for some values, which play must then report, or takes too long."""


class Statics:
    def __init__(self, kernel: Kernel, unchanging: frozenset[op.Area]) -> None:
        self._kernel, self._layout, self._unchanging = kernel, kernel.parts.layout, unchanging
        self._found: dict[Expr | Routine, Static | None] = {}
        self._tables: dict[object, Table | None] = {}
        self._results: dict[object, Any] = {}
        self._steps = self._last_step = 0

    def of(self, node: Expr) -> Static | None:
        """None if a state may affect it."""
        if node not in self._found:
            self._found[node] = self._survey(node)
        return self._found[node]

    def _survey(self, node: Any) -> Static | None:
        parts: Any
        own, weight = None, 1
        match node:
            case code.Var():
                return Static((node.local,), 0)
            case code.Const() | code.Links():
                return Static((), 0)
            case code.Apply() if not node.op.writes and node.op.reads <= self._unchanging:
                parts = node.args
            case code.Call(target=Routine() as routine) if body := self._of_routine(routine):
                parts = [it for local, it in zip(routine.parameters, node.args, strict=True) if local in body.names]
                weight = body.weight
            case code.Bind() | code.Filter() | code.Map():
                parts, own, weight = code.children(node), node.local, 0 if isinstance(node, code.Bind) else _LOOP
            case code.Logic() | code.Cond() | code.Concat() | code.Reduce() | code.Lookup() | code.Matches():
                parts = code.children(node)
            case _:
                return None
        names: dict[Local, None] = {}
        for part in parts:
            if (found := self.of(part)) is None:
                return None
            names.update(dict.fromkeys(found.names))
            weight += found.weight
        return Static(tuple([it for it in names if it is not own]), weight)

    def _of_routine(self, routine: Routine) -> Static | None:
        if routine not in self._found:
            # None until shown otherwise, which also ends a recursion.
            self._found[routine] = None
            if formula := code.formula_of(routine):
                self._found[routine] = self.of(formula)
        return self._found[routine]

    def table(self, node: Expr, fixed: Values, varying: dict[Local, range]) -> Table | None:
        if math.prod(map(len, varying.values())) > _MOST_ENTRIES or not all(varying.values()):
            return None
        key = (node, *fixed, *map(_key, fixed.values()), *varying.items())
        if key not in self._tables:
            self._results[key] = fixed
            self._last_step = min(self._steps + _MOST_STEPS, _MOST_STEPS_IN_ALL)
            try:
                self._tables[key] = self._tabulate(node, fixed, varying)
            except (_GivenUp, Fault, MissingField, ZeroDivisionError):
                self._tables[key] = None
        return self._tables[key]

    def _tabulate(self, node: Expr, fixed: Values, varying: dict[Local, range]) -> Table:
        cases = itertools.product(*varying.values())
        values = [self._value(node, fixed | dict(zip(varying, case, strict=True))) for case in cases]
        # A list holds no none, once the `where` around it has dropped them.
        if node.type.is_list and any(it is None or None in it for it in values):
            raise _GivenUp
        level = values
        for members in reversed(varying.values()):
            gap, width = (None,) * members.start, len(members)
            level = [gap + tuple(level[start : start + width]) for start in range(0, len(level), width)]
        return Table(level[0], values)

    def _value(self, node: Any, known: Values) -> Any:
        self._steps += 1
        if self._steps > self._last_step:
            raise _GivenUp
        match node:
            case code.Var():
                return known[node.local]
            case code.Const():
                return node.value
            case code.Apply():
                return self._applied(node.op, [self._value(it, known) for it in node.args])
            case code.Logic():
                left = self._value(node.left, known)
                return self._value(node.right, known) if bool(left) == (node.operator == "and") else left
            case code.Cond():
                return self._value(node.then if self._value(node.test, known) else node.otherwise, known)
            case code.Bind():
                return self._value(node.body, known | {node.local: self._value(node.value, known)})
            case code.Call(target=Routine() as routine):
                used = self._found[routine].names  # type: ignore[union-attr]
                given = zip(routine.parameters, node.args, strict=True)
                return self._value(code.formula_of(routine), {a: self._value(b, known) for a, b in given if a in used})
            case code.Links():
                return self._kernel.parts.geometry.links(node.link)
            case code.Lookup():
                found = self._layout.looks.column(node.field.id)[self._certain(node.look, known)]
                if found is ABSENT:
                    raise _GivenUp
                return found
            case code.Matches():
                return self._applied(op.SHOWS, [self._value(node.look, known), self._value(node.sort, known)])
            case code.Reduce():
                return _reduced(node, self._certain(node.source, known))
        items = self._items(node, known)
        if len(items) > limits.LIST:
            raise _GivenUp
        self._steps += len(items) // 8
        return tuple(items)

    def _certain(self, node: Expr, known: Values) -> Any:
        if (value := self._value(node, known)) is None:
            raise _GivenUp
        return value

    def _items(self, node: Any, known: Values) -> list[Any]:
        if isinstance(node, code.Concat):
            return [*self._certain(node.left, known), *self._certain(node.right, known)]
        found, inner = list[Any](), dict(known)
        for item in self._certain(node.source, known):
            inner[node.local] = item
            if isinstance(node, code.Map):
                found += self._certain(node.body, inner) if node.flatten else [self._value(node.body, inner)]
                self._steps += len(found) // 1000
            elif self._value(node.test, inner):
                found.append(item)
            elif node.leading:
                break
        return found

    def _applied(self, operation: op.Operation, values: list[Any]) -> Any:
        if operation is op.LISTED:
            return tuple(values)
        if any(value is None and place not in operation.takes_none for place, value in enumerate(values)):
            raise _GivenUp
        key = (operation, *map(_key, values))
        if key not in self._results:
            lengths = sum([len(it) for it in values if type(it) is tuple]) if operation.per_item else 0
            self._steps += (operation.per_item * lengths + operation.per_space * self._layout.spaces) // 20
            result = self._kernel.fold(operation, *values)
            if operation in _LIMITS and abs(result) > _LIMITS[operation]:
                raise _GivenUp
            self._steps += len(result) // 8 if type(result) is tuple else 0
            self._results[key] = result, values
        return self._results[key][0]


def _key(value: Any) -> object:
    """What a key stands for by its identity is kept alive beside it."""
    return value if type(value) is int else (id(value),)


def _reduced(node: code.Reduce, items: tuple[Any, ...]) -> Any:
    if node.operator in ("count", "any"):
        return len(items) if node.operator == "count" else bool(items)
    if None in items or (node.operator == "sum" and sum(map(abs, items)) > limits.SUM):
        raise _GivenUp
    if node.operator == "sum":
        return sum(items)
    if not items:
        return node.type.blank
    return items[0] if node.operator == "first" else max(items) if node.operator == "max" else min(items)
