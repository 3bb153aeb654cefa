"""Writes formulas. Each becomes a Python expression, after whatever statements it needs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from zasady.engine.compile.polish import replace_whole
from zasady.engine.compile.unit import Unit
from zasady.engine.compile.values import FALSE, TRUE, Bindings, Value, either
from zasady.engine.compile.writer import Origin, Writer
from zasady.model import code, limits
from zasady.model.rules import Counter

_READS_STATE = re.compile(r"\bS\b")
_LOOK = re.compile(r"\bS\[[tv]\d+\]|(?<!\w)\([tv]\d+ >> \d+\)")
_LONG_WORK = re.compile(r"\b(numbers|all_things|ahead|area|distance)\(")
_DIFFERENCE = re.compile(r"\((\d+) - (len\(S\[\d+\]\))\)")
_COMPARISON = re.compile(r"\(\{0\} (?:is None|[=!<>]=? \{1\})\)")


class Formulas:
    def __init__(self, unit: Unit, out: Writer) -> None:
        # The two call each other.
        from zasady.engine.compile.loops import Loops

        self.unit, self.out, self.layout = unit, out, unit.parts.layout
        self.loops = Loops(self)
        self._looks: set[str] = set()
        """The expressions so far that give a look."""
        self.facts: dict[str, bool] = {}
        """The truth of expressions that were tested on the way here. A formula cannot change them."""

    def constant(self, value: Any) -> Value:
        if value is None or isinstance(value, bool) or value == () or (type(value) is int and abs(value) < 1 << 62):
            text = f"({value})" if value and value < 0 else repr(value)
        else:
            text = self.unit.share(value)
        return Value(text, True, value, value is not None, len(value) if isinstance(value, tuple) else limits.LIST)

    def held(self, value: Value) -> Value:
        """The value in a form that may be mentioned many times."""
        if value.is_atom:
            return value
        name = self.out.name()
        self.out.line(f"{name} = {value.text}")
        return value._replace(text=name, branches=None)

    def atom(self, node: code.Expr, bound: Bindings) -> Value:
        return self.held(self.value(node, bound))

    def folded(self, text: str, *parts: Value, size: int = limits.LIST) -> Value:
        """An expression made of these parts, worked out now if it can be."""
        if all(part.known for part in parts) and not _READS_STATE.search(text):
            # One that fails does so again if play ever gets there, and is reported then.
            for value in self.unit.evaluate(text):
                return self.constant(value)
        return Value(text, size=size)

    @contextmanager
    def assuming(self, test: Value = TRUE, truth: bool = True) -> Iterator[None]:
        outer = self.facts
        self.facts = outer | {test.text: truth}
        yield
        self.facts = outer

    def value(self, node: code.Expr, bound: Bindings) -> Value:
        self.unit.effort += 1
        match node:
            case code.Var():
                return bound[node.local]
            case code.Const():
                return self.constant(node.value)
            case code.Prim():
                return self._primitive(node, bound)
            case code.Address():
                return self._address(node, bound)
            case code.Read():
                return Value(f"S[{self.value(node.address, bound).text}]", size=self._most_in(node.address))
            case code.Lookup():
                table, look = self.unit.share(self.layout.looks.column(node.field.id)), self.value(node.look, bound)
                self.unit.fields[table] = node.field.id
                return self.folded(f"{table}[{look.text}]", look)
            case code.Links():
                return self.constant(self.unit.parts.geometry.links(node.link))
            case code.Matches():
                return self._matches(self.value(node.look, bound), self.value(node.sort, bound))
            case code.Has():
                return self._matches(self.value(node.look, bound), self.constant(self.unit.kinds_with(node.dispatch)))
            case code.Logic():
                return self._logic(node, bound, self.value)
            case code.Cond():
                return self._by_look(self._conditional(node, bound, self.value))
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
                    test = self._by_look(self._logic(node, bound, self.test))
                case code.Cond():
                    test = self._conditional(node, bound, self.test)
                case code.Reduce(operator="any"):
                    test = self.loops.any(node.source, bound)
                case _:
                    test = self.value(node, bound)
        return self.constant(self.facts[test.text]) if test.text in self.facts else test

    @contextmanager
    def opened(self, node: code.Expr, bound: Bindings) -> Iterator[tuple[code.Expr, Bindings]]:
        """What a node comes to, once names are bound and small values are written in place of their calls."""
        origin = self.out.origin
        yield self.open(node, bound)
        self.out.origin = origin

    def open(self, node: code.Expr, bound: Bindings) -> tuple[code.Expr, Bindings]:
        """Like `opened`, but leaves the writer at the origin of the result."""
        out, analysis = self.out, self.unit.analysis
        while True:
            if isinstance(node, code.Bind):
                bound = bound | {node.local: self.atom(node.value, bound)}
                node = node.body
                continue
            routine = self._routine_of(node, bound) if isinstance(node, code.Call) and self.unit.optimises else None
            if routine is None or not isinstance(node, code.Call):
                return node, bound
            is_special = any(isinstance(it, code.Var) and bound[it.local].known for it in node.args[1:])
            formula = analysis.inlined(routine, on_constant=is_special and self.loops.copies > 1)
            if formula is None or any(it.span is routine.body[0].span for it in out.origin.with_callers()):
                return node, bound
            pairs = zip(routine.parameters, node.args, strict=True)
            bound = {local: self.atom(it, bound) for local, it in pairs if local in analysis.mentioned(formula)}
            out.origin = Origin(routine.body[0].span, routine.title, out.origin)
            node = formula

    def _routine_of(self, node: code.Call, bound: Bindings) -> code.Routine | None:
        """The routine that is called, if that is the same in every state."""
        if isinstance(node.target, code.Routine):
            return node.target
        holder = node.look.args[0] if isinstance(node.look, code.Prim) else None
        if node.look and isinstance(holder, code.Var) and bound[holder.local].known:
            look = self.value(node.look, bound)
            if look.known and look.certain:
                return node.target.routines.get(self.layout.looks.kind[look.value])
        return None

    def call(self, node: code.Call, bound: Bindings, *, is_effect: bool = False) -> Value:
        if isinstance(node.target, code.Dispatch):
            assert node.look
            blank = None if is_effect else next((it.result for it in node.target.routines.values()), node.type)
            table = self.unit.table_of(node.target, blank.blank if blank else None)
            function = f"{table}[{self.value(node.look, bound).text}]"
        else:
            function = self.unit.name_of(node.target)
        arguments = ["S", *(["0"] if is_effect else []), *(self.value(it, bound).text for it in node.args)]
        self.out.cost += self.unit.cost_of(node.target)
        return Value(f"{function}({', '.join(arguments)})")

    def filled(self, template: str, args: tuple[code.Expr, ...], bound: Bindings) -> tuple[str, list[Value]]:
        """One of the checker's templates with its arguments written in."""
        template, values = self.unit.template(template), []
        for index, argument in enumerate(args):
            value = self.value(argument, bound)
            values.append(self.held(value) if template.count(f"{{{index}}}") > 1 else value)
            self.out.cost += value.size if argument.type.is_list else 1
        self.out.cost += limits.LIST if _LONG_WORK.search(template) else 0
        return template.format(*[value.text for value in values]), values

    def _primitive(self, node: code.Prim, bound: Bindings) -> Value:
        if node.template == "(not {0})":
            test = self.test(node.args[0], bound)
            return self.constant(not test.value) if test.known else Value(f"(not {test.text})")
        text, values = self.filled(node.template, node.args, bound)
        if node.type.base == "look":
            self._looks.add(text)
        if _COMPARISON.fullmatch(node.template):
            return self._compare(node.template, *values)
        if node.template == "KIND_AT[{0}]" and values[0].kind_of_zone:
            kind: Value = values[0].kind_of_zone
            return kind
        return FALSE if text == "False" else self.folded(text, *values, size=self._size(node, values))

    def _by_look(self, value: Value) -> Value:
        """What depends on nothing but one look is worked out now for every look."""
        found = _LOOK.search(value.text)
        if not found or found[0] not in self._looks or value.text.count(found[0]) < 2 or not self.unit.optimises:
            return value
        table = self.unit.by_look(replace_whole(value.text, found[0], "look"))
        return value._replace(text=f"{table}[{found[0]}]", branches=None) if table else value

    def _compare(self, template: str, left: Value, right: Value = TRUE) -> Value:
        """Comparing each result of a conditional often settles one of them."""
        if left.branches and right.is_atom:
            test, then, otherwise = left.branches
            return either(test, self._compare(template, then, right), self._compare(template, otherwise, right))
        is_none_test = "None" in template or ("==" in template and right.text == "None")
        if (is_none_test and left.certain) or ("==" in template and left.text == "None" and right.certain):
            return FALSE
        if "==" in template and left.text == right.text:
            return TRUE
        if template == "({0} > {1})" and right.text == "0" and (difference := _DIFFERENCE.fullmatch(left.text)):
            return Value(f"({difference[1]} > {difference[2]})")
        return self.folded(template.format(left.text, right.text), left, right)

    def _most_in(self, address: code.Expr) -> int:
        if isinstance(address, code.Address) and isinstance(address.store, Counter):
            return self.layout.spaces if address.store.role == "link" else limits.LIST
        return len(self.layout.things)

    def _size(self, node: code.Prim, values: list[Value]) -> int:
        if node.type.item is None:
            return limits.LIST
        lists = [value.size for value, argument in zip(values, node.args, strict=True) if argument.type.is_list]
        layout = self.layout
        most = {"player": layout.players, "space": layout.spaces, "thing": layout.place, "face": layout.most_faces}
        return min(limits.LIST, len(values) + (sum(lists) if lists else most.get(node.type.item.base, limits.LIST)))

    def _address(self, node: code.Address, bound: Bindings) -> Value:
        slot, terms, stride, kind = self.layout.slots[node.store].start, [], 1, None
        for type_, argument in reversed(list(zip(node.store.per, node.args, strict=True))):
            members, owner = self.layout.members(type_), self.value(argument, bound)
            kind = owner if type_.base == "kind" else kind
            slot -= members.start * stride
            if owner.known and owner.certain:
                slot += owner.value * stride
            else:
                terms.append(owner.text if stride == 1 else f"{owner.text} * {stride}")
            stride *= len(members)
        if not terms:
            return self.constant(slot)
        return Value(f"({' + '.join([*terms, str(slot)])})", certain=True, kind_of_zone=kind)

    def _matches(self, look: Value, sort: Value) -> Value:
        if not sort.known:
            return Value(f"(LOOK_KINDS[{look.text}] & {sort.text} != 0)")
        if not sort.value:
            return FALSE
        looks = self.layout.looks.matching(sort.value)
        return self.constant(look.value in looks) if look.known else Value(f"({look.text} in {self.unit.share(looks)})")

    def _logic(self, node: code.Logic, bound: Bindings, write: Callable[[code.Expr, Bindings], Value]) -> Value:
        out, is_and = self.out, node.operator == "and"
        left = write(node.left, bound)
        if left.known:
            return write(node.right, bound) if bool(left.value) == is_and else left
        with out.aside() as lines, self.assuming(left, is_and):
            right = write(node.right, bound)
        if right.known:
            return left if bool(right.value) == is_and else right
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
        with out.aside() as then_lines, self.assuming(test, True):
            then = write(node.then, bound)
        with out.aside() as else_lines, self.assuming(test, False):
            otherwise = write(node.otherwise, bound)
        if not then_lines and not else_lines:
            return either(test, then, otherwise)
        name = out.name()
        for header, lines, value in ((f"if {test.text}:", then_lines, then), ("else:", else_lines, otherwise)):
            with out.block(header):
                out.place(lines)
                out.line(f"{name} = {value.text}")
        return Value(name, certain=then.certain and otherwise.certain, size=max(then.size, otherwise.size))
