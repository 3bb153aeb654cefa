"""Writes flat code in the native subset, where an untyped name is one plain word."""

from __future__ import annotations

from types import FunctionType
from typing import Any

from zasady.engine.passes.routines import Flat
from zasady.engine.python.source import Line, Source
from zasady.engine.python.templates import Template
from zasady.engine.python.unit import Unit
from zasady.engine.tables.lazy import Lazy
from zasady.engine.tables.looks import ABSENT
from zasady.engine.tables.moves import Move
from zasady.model import code
from zasady.model import operations as op
from zasady.model.code import Const, Dispatch, Expr, Routine, Var
from zasady.wasm.runtime import bits, building
from zasady.wasm.sources import Generated

_ON_WORDS = frozenset(
    op.ALL[name]
    for name in [
        "need",
        "certain",
        "bounded",
        "add",
        "subtract",
        "one_less",
        "multiply",
        "higher",
        "lower",
        "negate",
        "is_none",
        "equal",
        "less",
        "at_most",
        "size",
        "at",
        "nth",
        "field",
        "thing_look",
        "face_look",
        "space_look",
        "look_kind",
        "thing_of",
        "face_of",
        "zone_of",
        "zone_kind",
        "zone_carrier",
        "is_zone",
        "players",
        "current",
        "winners",
        "set_turn",
        "begin_pass",
        "announce",
        "end_game",
        "end_phase",
        "load",
        "store",
        "set_counter",
        "new_question",
        "offer",
        "move_count",
        "ask",
        "ask_about",
        "answer",
        "result",
        "give",
        "spend",
        "metered",
        "descend",
        "ascend",
    ]
)
"""Primitives that mean the same without their annotations. The others are called, and so get their types."""
_TYPES = {"S": list[Any], "pc": int}


class NativeSource(Source):
    def __init__(self, unit: Unit) -> None:
        super().__init__(unit.kernel)
        self._unit = unit
        self._flats: dict[str, Flat] = {}
        self._known = 0
        self._tuples: dict[int, tuple[Any, ...]] = {}

    def generated(self, live: FunctionType) -> Generated | None:
        """What to compile in place of one of the unit's functions."""
        unit = self._unit
        if live.__globals__ is not unit.namespace:
            return None
        self._flats |= {unit.source.name(it.routine): it for it in unit.lowered[self._known :] if isinstance(it, Flat)}
        self._known = len(unit.lowered)
        lines = self.function(self._flats[live.__name__])
        return Generated("\n".join([" " * it.depth + it.text for it in lines]), self.namespace, _TYPES)

    def name(self, target: Routine | Dispatch) -> str:
        name = self._unit.source.name(target)
        found = self._unit.namespace[name]
        self.namespace[name] = self._as_tuple(found) if isinstance(target, Dispatch) else found
        return name

    def constant(self, value: Any) -> str:
        if isinstance(value, Move):
            return super().constant(self._kernel.parts.moves.to_number(value))
        return super().constant(self._as_tuple(value) if isinstance(value, list | Lazy) else value)

    def _as_tuple(self, table: list[Any] | Lazy[int, Any]) -> tuple[Any, ...]:
        if id(table) not in self._tuples:
            self._tuples[id(table)] = table.tabulated() if isinstance(table, Lazy) else tuple(table)
        return self._tuples[id(table)]

    def _template(self, operation: op.Operation) -> Template | None:
        return super()._template(operation) if operation in _ON_WORDS else None

    def _test(self, node: Expr) -> tuple[str, int]:
        return self._written(node)

    def _unchecked(self, node: Expr) -> tuple[str, int]:
        return self._written(node)

    def _applied(self, operation: op.Operation, args: tuple[Expr, ...]) -> tuple[str, int]:
        match operation, args:
            case op.HAS_ITEMS, (items,):
                return self._filled("(len({}) != 0)", items)
            case op.AMONG, (Const() as members, item) if item.type.base == "look":
                return self._filled(f"{self._flags(members.value)}[{{}}]", item)
            case op.SHOWS, (look, sort):
                kinds = self.constant(self._kernel.parts.layout.looks.kinds)
                return self._filled(f"{self.constant(bits.meet)}({kinds}[{{}}], {{}})", look, sort)
            case op.FLAG_FIELD, _:
                # A jump on whether it is there is easier to foresee than one on the flag.
                return self._applied(op.FIELD, args)
            case op.FIELD, (Const() as column, look, _) if not any(it is ABSENT for it in column.value):
                return self._filled("{}[{}]", column, look)
            case op.FINISHED, (Var() as block,):
                return self._building(building.cut, block), 0
            case op.NAMING_LOOK, (_, moves, look):
                return super()._applied(op.NAMING, (moves, look))
        return super()._applied(operation, args)

    def _step(self, step: code.Statement, depth: int) -> None:
        match step:
            case code.Assign(value=code.Apply(op=op.NEW_LIST)):
                texts = [f"{step.local.name} = {self.constant(building.room)}()", f"{step.local.name}_count = 0"]
            case code.Do(op=op.PUSH, args=(Var() as block, item)):
                texts = self._adding(building.pushed, block, self.text(item), "1")
            case code.If(then=(code.Do(op=op.PUSH, args=(Var() as block, Var() | Const() as item)),), otherwise=()):
                # Always stored, and counted only if it passes: the processor cannot foresee which items do.
                texts = [f"passes = {self.constant(bool)}({self.text(step.test)})"]
                texts += self._adding(building.pushed, block, self.text(item), "passes")
            case code.Do(op=op.EXTEND, args=(Var() as block, items)):
                texts = [f"more = {self.text(items)}", *self._adding(building.extended, block, "more", "len(more)")]
            case _:
                super()._step(step, depth)
                return
        self._lines += [Line(depth, text, step.span) for text in texts]  # type: ignore[arg-type]

    def _building(self, function: object, block: Var, *more: str) -> str:
        name = block.local.name
        return f"{self.constant(function)}({', '.join([name, f'{name}_count', *more])})"

    def _adding(self, function: object, block: Var, what: str, count: str) -> list[str]:
        name = block.local.name
        return [f"{name} = {self._building(function, block, what)}", f"{name}_count = {name}_count + {count}"]

    def _flags(self, looks: set[int]) -> str:
        if id(looks) not in self._tuples:
            count = len(self._kernel.parts.layout.looks.all)
            self._tuples[id(looks)] = tuple([look in looks for look in range(count)])
        return self.constant(self._tuples[id(looks)])
