"""Writes formulas over lists. A chain of `where`, `for each` and `count` becomes one loop, with no list between."""

from __future__ import annotations

import re
from collections.abc import Callable

from zasady.compile.formulas import Bindings, Formulas, Value, conjuncts
from zasady.compile.writer import UNCHECKED_COST
from zasady.model import code, limits
from zasady.runtime.faults import Fault

_VARIABLE = re.compile(r"\b(?:S|[tv]\d+)\b")

Consumer = Callable[[Value], None]


class Loops:
    def __init__(self, formulas: Formulas) -> None:
        self._formulas, self._out = formulas, formulas.out

    def each(self, node: code.Expr, bound: Bindings, consume: Consumer, stop: str | None = None) -> None:
        """Write `consume` for each item. It may `break` once `stop` holds, and that leaves all the loops."""
        formulas, out = self._formulas, self._out
        caller = out.origin

        def hand_over(item: Value) -> None:
            with out.at(caller):
                consume(item)

        with formulas.opened(node, bound) as (node, bound):
            if isinstance(node, code.Filter):
                self._filter(node, bound, hand_over, stop)
            elif isinstance(node, code.Map):
                self._map(node, bound, hand_over, stop)
            else:
                self._over(formulas.value(node, bound), hand_over)

    def _over(self, items: Value, consume: Consumer) -> None:
        name = self._out.name()
        with self._out.loop(f"for {name} in {items.text}:", items.size):
            consume(Value(name, certain=True))

    def _filter(self, node: code.Filter, bound: Bindings, consume: Consumer, stop: str | None) -> None:
        formulas, out = self._formulas, self._out
        known, tests = (None, [node.test]) if node.leading else self._narrowed(node, bound)

        def keep(item: Value) -> None:
            item = formulas.held(item)
            inner = bound | {node.local: item}
            if node.leading:
                out.line(f"if not {formulas.test(node.test, inner).text}: break")
                consume(item)
            else:
                formulas.when(tests, inner, lambda: consume(item))

        if known or node.leading:
            self._over(known or formulas.value(node.source, bound), keep)
        else:
            self.each(node.source, bound, keep, stop)

    def _map(self, node: code.Map, bound: Bindings, consume: Consumer, stop: str | None) -> None:
        def convert(item: Value) -> None:
            inner = bound | {node.local: self._formulas.held(item)}
            if node.flatten:
                self.each(node.body, inner, consume, stop)
                if stop:
                    self._out.line(f"if {stop}: break")
            else:
                consume(self._formulas.value(node.body, inner))

        self.each(node.source, bound, convert, stop)

    def _known(self, node: code.Expr, bound: Bindings) -> Value | None:
        """The list, if it is the same in every state."""
        with self._out.aside() as lines, self._formulas.opened(node, bound) as (node, bound):
            cost, found = self._out.cost, None
            if isinstance(node, code.Filter) and not node.leading:
                found, tests = self._narrowed(node, bound)
                found = None if tests else found
            elif isinstance(node, code.Const | code.Var | code.Lookup) or (
                isinstance(node, code.Prim)
                and all(isinstance(it, code.Const | code.Var | code.Links) for it in node.args)
            ):
                found = self._formulas.value(node, bound)
            self._out.cost = cost
        return found if found and found.known and not lines else None

    def _narrowed(self, node: code.Filter, bound: Bindings) -> tuple[Value | None, list[code.Expr]]:
        """For a constant list: the items that pass the conditions which no state affects, and the other conditions."""
        items, tests = self._known(node.source, bound), conjuncts(node.test)
        if items is None:
            return None, tests
        formulas, out, name, left = self._formulas, self._out, self._out.name(), []
        for test in tests:
            cost = out.cost
            with out.aside() as lines:
                text = formulas.test(test, bound | {node.local: Value(name, certain=True)}).text
            is_cheap, out.cost = (out.cost - cost) * items.size < UNCHECKED_COST, cost
            if lines or not is_cheap or set(_VARIABLE.findall(text)) - {name}:
                left.append(test)
                continue
            try:
                items = formulas.constant(tuple(filter(formulas.unit.evaluate(f"lambda {name}: {text}"), items.value)))
            except (Fault, TypeError, KeyError, ZeroDivisionError):
                left.append(test)
        return items, left

    def _plain(self, node: code.Expr, bound: Bindings) -> Value | None:
        """The list, if having it takes no loop."""
        return (
            self._known(node, bound) if isinstance(node, code.Filter | code.Map) else self._formulas.value(node, bound)
        )

    def gather(self, node: code.Filter | code.Map | code.Concat, bound: Bindings) -> Value:
        formulas, out = self._formulas, self._out
        if isinstance(node, code.Concat):
            left, right = formulas.value(node.left, bound), formulas.value(node.right, bound)
            out.cost += (left.size + right.size) // 10
            return self._limited(f"({left.text} + {right.text})", left.size + right.size, left, right)
        if known := self._known(node, bound):
            return known
        name, outer_laps, size = out.name(), out.laps, 0

        def append(item: Value) -> None:
            nonlocal size
            size = out.laps // max(1, outer_laps)
            out.line(f"{name}.append({item.text})")

        out.line(f"{name} = []")
        self.each(node, bound, append)
        return self._limited(f"tuple({name})", size, Value(name))

    def _limited(self, text: str, size: int, *parts: Value) -> Value:
        if size <= limits.LIST:
            return self._formulas.folded(text, *parts, size=size)
        held = self._formulas.held(Value(text))
        self._out.line(f"if len({held.text}) > {limits.LIST}: too_long()")
        return held

    def _searched(self, node: code.Expr, bound: Bindings) -> tuple[Value, Value] | None:
        """A list and an item, if the node only looks for that item in that list."""
        if not isinstance(node, code.Filter) or node.needle is None or isinstance(node.source, code.Filter | code.Map):
            return None
        items = self._formulas.value(node.source, bound)
        self._out.cost += items.size
        return items, self._formulas.value(node.needle, bound)

    def any(self, node: code.Expr, bound: Bindings) -> Value:
        """Something whose truth says whether the list has an item."""
        formulas, out = self._formulas, self._out
        with formulas.opened(node, bound) as (node, bound):
            if plain := self._plain(node, bound):
                return plain
            if pair := self._searched(node, bound):
                return formulas.folded(f"({pair[1].text} in {pair[0].text})", *pair)
            name = out.name()
            out.line(f"{name} = False")
            self.each(node, bound, lambda _: self._lines(f"{name} = True", "break"), name)
            return Value(name)

    def _lines(self, *texts: str) -> None:
        for text in texts:
            self._out.line(text)

    def reduce(self, node: code.Reduce, bound: Bindings) -> Value:
        formulas, out, operator = self._formulas, self._out, node.operator
        if operator == "any":
            found = self.any(node.source, bound)
            return formulas.folded(f"(True if {found.text} else False)", found)
        with formulas.opened(node.source, bound) as (source, bound):
            if operator in ("count", "first") and (plain := self._plain(source, bound)):
                if operator == "count":
                    return formulas.folded(f"len({plain.text})", plain)
                plain = formulas.held(plain)
                return formulas.folded(f"({plain.text}[0] if {plain.text} else {node.type.blank})", plain)
            if operator == "count" and (pair := self._searched(source, bound)):
                return formulas.folded(f"{pair[0].text}.count({pair[1].text})", *pair)
            name = out.name()

            def take(item: Value) -> None:
                if operator == "first":
                    self._lines(f"{name} = {item.text}", "break")
                elif operator in ("max", "min"):
                    text, sign = formulas.held(item).text, ">" if operator == "max" else "<"
                    out.line(f"if {name} is None or {text} {sign} {name}: {name} = {text}")
                else:
                    out.line(f"{name} += {item.text if operator == 'sum' else 1}")

            out.line(f"{name} = {0 if operator in ('count', 'sum') else None}")
            self.each(source, bound, take, f"{name} is not None" if operator == "first" else None)
            if operator in ("count", "sum") or node.type.blank is None:
                return Value(name)
            return Value(f"({name} or {node.type.blank})")
