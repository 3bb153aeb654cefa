"""Writes formulas. Each becomes a Python expression, after whatever statements it needs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from attrs import evolve, frozen

from zasady.compile.unit import Unit
from zasady.compile.writer import CALL_COST, Origin, Writer
from zasady.model import code, limits
from zasady.model.rules import Zone
from zasady.runtime.faults import Fault

_READS_STATE = re.compile(r"\bS\b")
_ATOM = re.compile(r"\w+|\(-\d+\)")
_LONG_WORK = re.compile(r"\b(numbers|area|distance)\(")


@frozen
class Value:
    text: str
    known: bool = False
    """It is a constant, given in `value`."""
    value: Any = None
    certain: bool = False
    """It is never none."""
    size: int = limits.LIST
    """For a list: the most items that it can have."""


Bindings = dict[code.Local, Value]


class Formulas:
    def __init__(self, unit: Unit, out: Writer) -> None:
        # The two call each other.
        from zasady.compile.loops import Loops

        self.unit, self.out, self.layout = unit, out, unit.parts.layout
        self.loops = Loops(self)

    def constant(self, value: Any) -> Value:
        if value is None or isinstance(value, bool) or value == () or (type(value) is int and abs(value) < 1 << 62):
            text = f"({value})" if value and value < 0 else repr(value)
        else:
            text = self.unit.share(value)
        return Value(text, True, value, value is not None, len(value) if isinstance(value, tuple) else limits.LIST)

    def held(self, value: Value) -> Value:
        """The value in a form that may be mentioned many times."""
        if _ATOM.fullmatch(value.text):
            return value
        name = self.out.name()
        self.out.line(f"{name} = {value.text}")
        return evolve(value, text=name)

    def atom(self, node: code.Expr, bound: Bindings) -> Value:
        return self.held(self.value(node, bound))

    def folded(self, text: str, *parts: Value, size: int = limits.LIST) -> Value:
        """An expression made of these parts, worked out now if it can be."""
        if all(part.known for part in parts) and not _READS_STATE.search(text):
            try:
                return self.constant(self.unit.evaluate(text))
            except (Fault, TypeError, KeyError, ZeroDivisionError):
                pass  # It fails again if play ever gets there, and is reported then.
        return Value(text, size=size)

    def value(self, node: code.Expr, bound: Bindings) -> Value:
        match node:
            case code.Const():
                return self.constant(node.value)
            case code.Var():
                return bound[node.local]
            case code.Prim():
                return self._primitive(node, bound)
            case code.Address():
                return self._address(node, bound)
            case code.Read():
                is_zone = not isinstance(node.address, code.Address) or isinstance(node.address.store, Zone)
                size = len(self.layout.things) if is_zone else limits.LIST
                return Value(f"S[{self.value(node.address, bound).text}]", size=size)
            case code.Lookup():
                table, look = self.unit.share(self.layout.looks.column(node.field.id)), self.value(node.look, bound)
                self.unit.fields[table] = node.field.id
                return self.folded(f"{table}[{look.text}]", look)
            case code.Links():
                return self.constant(self.unit.parts.geometry.links(node.link))
            case code.Matches():
                return self._matches(self.value(node.look, bound), self.value(node.sort, bound))
            case code.Has():
                kinds = sum(1 << kind for kind in node.dispatch.routines)
                return self._matches(self.value(node.look, bound), self.constant(kinds))
            case code.Logic():
                return self._logic(node, bound, self.value)
            case code.Cond():
                return self._conditional(node, bound, self.value)
            case code.Reduce():
                return self.loops.reduce(node, bound)
            case code.Filter() | code.Map() | code.Concat():
                return self.loops.gather(node, bound)
        with self.opened(node, bound) as (inner, inner_bound):
            return self.call(inner, inner_bound) if isinstance(inner, code.Call) else self.value(inner, inner_bound)

    def test(self, node: code.Expr, bound: Bindings) -> Value:
        """A condition, of which only the truth is used."""
        with self.opened(node, bound) as (node, bound):
            match node:
                case code.Logic():
                    return self._logic(node, bound, self.test)
                case code.Cond():
                    return self._conditional(node, bound, self.test)
                case code.Reduce(operator="any"):
                    return self.loops.any(node.source, bound)
            return self.value(node, bound)

    @contextmanager
    def opened(self, node: code.Expr, bound: Bindings) -> Iterator[tuple[code.Expr, Bindings]]:
        """What a node comes to, once names are bound and small values are written in place of their calls."""
        out, origin = self.out, self.out.origin
        while True:
            if isinstance(node, code.Bind):
                bound = bound | {node.local: self.atom(node.value, bound)}
                node = node.body
            elif isinstance(node, code.Call) and (formula := self._inlined(node.target)):
                assert isinstance(node.target, code.Routine)
                used = {it.local for it in code.walk(formula) if isinstance(it, code.Var)}
                pairs = zip(node.target.parameters, node.args, strict=True)
                bound = {local: self.atom(argument, bound) for local, argument in pairs if local in used}
                out.origin = Origin(node.target.body[0].span, node.target.title, out.origin)
                node = formula
            else:
                break
        yield node, bound
        out.origin = origin

    def _inlined(self, target: code.Routine | code.Dispatch) -> code.Expr | None:
        is_traced = self.unit.reached is not None
        return None if is_traced or isinstance(target, code.Dispatch) else self.unit.analysis.inlined(target)

    def call(self, node: code.Call, bound: Bindings, *, is_effect: bool = False) -> Value:
        if isinstance(node.target, code.Dispatch):
            assert node.look
            blank = None if is_effect else next((it.result for it in node.target.routines.values()), node.type)
            table = self.unit.table_of(node.target, blank.blank if blank else None)
            function = f"{table}[{self.value(node.look, bound).text}]"
        else:
            function = self.unit.name_of(node.target)
        arguments = ["S", *(["0"] if is_effect else []), *(self.value(it, bound).text for it in node.args)]
        self.out.cost += CALL_COST
        return Value(f"{function}({', '.join(arguments)})")

    def filled(self, template: str, args: tuple[code.Expr, ...], bound: Bindings) -> tuple[str, list[Value]]:
        """One of the checker's templates with its arguments written in."""
        values = []
        template = template.replace("FACES[{0}]", "FACES[S[{0}]][{0}]")  # TEMP
        for index, argument in enumerate(args):
            value = self.value(argument, bound)
            values.append(self.held(value) if template.count(f"{{{index}}}") > 1 else value)
            self.out.cost += value.size if argument.type.is_list else 1
        self.out.cost += limits.LIST if _LONG_WORK.search(template) else 0
        return template.format(*(value.text for value in values), **self.unit.constants), values

    def _primitive(self, node: code.Prim, bound: Bindings) -> Value:
        if node.template == "(not {0})":
            test = self.test(node.args[0], bound)
            return self.constant(not test.value) if test.known else Value(f"(not {test.text})")
        text, values = self.filled(node.template, node.args, bound)
        if (node.template == "({0} is None)" and values[0].certain) or text.startswith("(False and "):
            return self.constant(False)
        return self.folded(text, *values, size=self._size(node, values))

    def _size(self, node: code.Prim, values: list[Value]) -> int:
        if node.type.item is None:
            return limits.LIST
        lists = [value.size for value, argument in zip(values, node.args, strict=True) if argument.type.is_list]
        layout = self.layout
        most = {"player": layout.players, "space": layout.spaces, "thing": len(layout.things), "face": limits.NESTING}
        return min(limits.LIST, len(values) + (sum(lists) if lists else most.get(node.type.item.base, limits.LIST)))

    def _address(self, node: code.Address, bound: Bindings) -> Value:
        slot, terms, stride = self.layout.slots[node.store].start, [], 1
        for type_, argument in reversed(list(zip(node.store.per, node.args, strict=True))):
            members, owner = self.layout.members(type_), self.value(argument, bound)
            slot -= members.start * stride
            if owner.known and owner.certain:
                slot += owner.value * stride
            else:
                terms.append(owner.text if stride == 1 else f"{owner.text} * {stride}")
            stride *= len(members)
        return Value(f"({' + '.join([*terms, str(slot)])})", certain=True) if terms else self.constant(slot)

    def _matches(self, look: Value, sort: Value) -> Value:
        if not sort.known:
            return Value(f"(LOOK_KINDS[{look.text}] & {sort.text} != 0)")
        if not sort.value:
            return self.constant(False)
        return self.folded(f"({look.text} in {self.unit.share(self.layout.looks.matching(sort.value))})", look)

    def _logic(self, node: code.Logic, bound: Bindings, write: Callable[[code.Expr, Bindings], Value]) -> Value:
        out, is_and = self.out, node.operator == "and"
        left = write(node.left, bound)
        if left.known:
            return write(node.right, bound) if bool(left.value) == is_and else left
        with out.aside() as lines:
            right = write(node.right, bound)
        if not lines:
            return Value(f"({left.text} {node.operator} {right.text})")
        name = out.name()
        out.line(f"{name} = {left.text}")
        with out.block(f"if {name}:" if is_and else f"if not {name}:"):
            out.place(lines)
            out.line(f"{name} = {right.text}")
        return Value(name)

    def _conditional(self, node: code.Cond, bound: Bindings, write: Callable[[code.Expr, Bindings], Value]) -> Value:
        out, test = self.out, self.test(node.test, bound)
        if test.known:
            return write(node.then if test.value else node.otherwise, bound)
        with out.aside() as then_lines:
            then = write(node.then, bound)
        with out.aside() as else_lines:
            otherwise = write(node.otherwise, bound)
        text = f"({then.text} if {test.text} else {otherwise.text})"
        if then_lines or else_lines:
            text = out.name()
            for header, lines, value in ((f"if {test.text}:", then_lines, then), ("else:", else_lines, otherwise)):
                with out.block(header):
                    out.place(lines)
                    out.line(f"{text} = {value.text}")
        return Value(text, certain=then.certain and otherwise.certain, size=max(then.size, otherwise.size))

    def when(self, tests: list[code.Expr], bound: Bindings, then: Callable[[], None]) -> None:
        """Write `then` so that it happens only if all the conditions hold."""
        out, waiting = self.out, list[str]()
        with ExitStack() as blocks:
            for node in tests:
                with out.aside() as lines:
                    test = self.test(node, bound)
                if test.known and not test.value:
                    return
                if lines and waiting:
                    blocks.enter_context(out.block(f"if {' and '.join(waiting)}:"))
                    waiting = []
                out.place(lines)
                waiting += [] if test.known else [test.text]
            if waiting:
                blocks.enter_context(out.block(f"if {' and '.join(waiting)}:"))
            then()


def conjuncts(test: code.Expr) -> list[code.Expr]:
    if isinstance(test, code.Logic) and test.operator == "and":
        return conjuncts(test.left) + conjuncts(test.right)
    return [test]
