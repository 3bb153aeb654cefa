"""Writes formulas over lists.

A chain of `where`, `for each` and `count` becomes one loop, with no list between. A short list that never changes,
such as the spaces of a board, is written out item by item, so that all that is fixed about each is worked out now.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import nullcontext
from typing import NamedTuple

from zasady.engine.compile.formulas import Formulas
from zasady.engine.compile.guards import Case, Condition, case, write_cases
from zasady.engine.compile.polish import hoist_from_loop
from zasady.engine.compile.values import FALSE, TRUE, Bindings, Value
from zasady.engine.compile.writer import UNCHECKED_COST, Line, Origin
from zasady.model import code, limits
from zasady.model.types import NUMBER, list_of

_VARIABLE = re.compile(r"\b(?:S|[tv]\d+)\b")
_MOST_COPIES = 100
_MOST_COPIED_NODES = 9_000
_SHORT = 200
"""Up to this length, growing a tuple is quicker than filling a list."""

Consumer = Callable[[Value], None]


class _Sieve(NamedTuple):
    """One condition of a `where`."""

    item: code.Local
    condition: Condition


class _Chain(NamedTuple):
    """A list, and the conditions that its items must pass."""

    base: code.Expr
    bound: Bindings
    origin: Origin
    sieves: list[_Sieve]
    items: Value | None = None
    """The base's value, unless the base is itself a loop."""


def conjuncts(test: code.Expr) -> list[code.Expr]:
    if isinstance(test, code.Logic) and test.operator == "and":
        return conjuncts(test.left) + conjuncts(test.right)
    return [test]


class Loops:
    def __init__(self, formulas: Formulas) -> None:
        self._formulas, self._out, self._unit = formulas, formulas.out, formulas.unit
        self.copies = 1
        """How many times the present formula is being written out."""
        self.seats: list[str] = []
        """The variables that surely hold a player."""
        self._in_any = False
        """Going through joined lists one by one repeats the condition, so only the outermost search does."""

    def _chain(self, node: code.Expr, bound: Bindings, *, splits: bool = False) -> _Chain:
        """With `splits`, two joined lists are left for going through one after the other."""
        formulas, out, sieves = self._formulas, self._out, list[_Sieve]()
        with out.at(out.origin):
            node, bound = formulas.open(node, bound)
            while isinstance(node, code.Filter) and not node.leading:
                sieves[:0] = [_Sieve(node.local, Condition(test, bound, out.origin)) for test in conjuncts(node.test)]
                node, bound = formulas.open(node.source, bound)
            if isinstance(node, code.Filter | code.Map) or (splits and isinstance(node, code.Concat)):
                return _Chain(node, bound, out.origin, sieves)
            chain = _Chain(node, bound, out.origin, sieves, formulas.value(node, bound))
        return self._narrowed(chain) if chain.items and chain.items.known and sieves else chain

    def _narrowed(self, chain: _Chain) -> _Chain:
        """Apply now the conditions that no state affects."""
        formulas, out, items, left = self._formulas, self._out, chain.items, []
        assert items
        for sieve in chain.sieves:
            test, name, cost, kept = sieve.condition.test, out.name(), out.cost, []
            if self._unit.optimises and self._unit.analysis.is_fixed(test):
                with out.aside() as lines:
                    text = formulas.test(test, sieve.condition.bound | {sieve.item: Value(name, certain=True)}).text
                is_cheap, out.cost = (out.cost - cost) * items.size < UNCHECKED_COST, cost
                if is_cheap and not lines and set(_VARIABLE.findall(text)) <= {name}:
                    kept = self._unit.evaluate(f"tuple([{name} for {name} in {items.text} if {text}])")
            items = formulas.constant(kept[0]) if kept else items
            left += [] if kept else [sieve]
        return chain._replace(items=items, sieves=left)

    def each(self, node: code.Expr, bound: Bindings, consume: Consumer) -> None:
        self._run(self._chain(node, bound), consume, None, 1)

    def _run(self, chain: _Chain, consume: Consumer, stop: str | None, weight: int) -> None:
        """Write `consume`, of about `weight` nodes, for each item. It may `break` once `stop` holds."""
        formulas, out, base, caller = self._formulas, self._out, chain.base, self._out.origin
        weight += sum(self._unit.analysis.size(sieve.condition.test) for sieve in chain.sieves)

        def cases(item: Value) -> list[Case]:
            def body() -> None:
                with out.at(caller):
                    consume(item)

            conditions = [it.condition._replace(bound=it.condition.bound | {it.item: item}) for it in chain.sieves]
            return case(formulas, conditions, body)

        def sift(item: Value) -> None:
            write_cases(out, cases(formulas.held(item) if chain.sieves else item))

        with out.at(chain.origin):
            if isinstance(base, code.Map) and not chain.items:
                self._map(base, chain.bound, sift, stop, weight)
            elif isinstance(base, code.Filter) and not chain.items:
                self._leading(base, chain.bound, sift)
            elif isinstance(base, code.Concat) and not chain.items:
                self._run(self._chain(base.left, chain.bound, splits=True), sift, stop, weight)
                with out.block(f"if not ({stop}):"):
                    self._run(self._chain(base.right, chain.bound), sift, stop, weight)
            elif chain.items and self._is_worth_copying(chain.items, weight):
                outer, self.copies = self.copies, self.copies * max(2, chain.items.size)
                found = [it for item in chain.items.value for it in cases(formulas.constant(item))]
                self.copies = outer
                with out.block("while True:") if stop else nullcontext():
                    write_cases(out, found)
                    if stop:
                        out.line("break")
            elif chain.items:
                self._loop(chain.items, sift)

    def _is_worth_copying(self, items: Value, weight: int) -> bool:
        copies = self.copies * items.size
        is_small = (
            items.size <= _MOST_COPIES and items.size * weight <= _MOST_COPIED_NODES and copies <= 4 * _MOST_COPIES
        )
        return items.known and is_small and self._unit.optimises

    def _loop(self, items: Value, consume: Consumer) -> None:
        out, name, header = self._out, self._out.name(), len(self._out.lines)
        with out.each(name, items.text, items.size):
            consume(Value(name, certain=True))
        if self._unit.optimises:
            hoist_from_loop(out, header, name, self.seats)

    def _leading(self, node: code.Filter, bound: Bindings, consume: Consumer) -> None:
        def unless_failed(item: Value) -> None:
            self._out.line(f"if not {self._formulas.test(node.test, bound | {node.local: item}).text}: break")
            consume(item)

        self._loop(self._formulas.value(node.source, bound), unless_failed)

    def _map(self, node: code.Map, bound: Bindings, consume: Consumer, stop: str | None, weight: int) -> None:
        def convert(item: Value) -> None:
            inner = bound | {node.local: self._formulas.held(item)}
            if not node.flatten:
                consume(self._formulas.value(node.body, inner))
                return
            self._run(self._chain(node.body, inner), consume, stop, weight)
            if stop:
                self._out.line(f"if {stop}: break")

        self._run(self._chain(node.source, bound), convert, stop, weight + self._unit.analysis.size(node.body))

    def gather(self, node: code.Filter | code.Map | code.Concat, bound: Bindings) -> Value:
        formulas, out = self._formulas, self._out
        if isinstance(node, code.Concat):
            left, right = formulas.value(node.left, bound), formulas.value(node.right, bound)
            out.cost += (left.size + right.size) // 10
            return self._limited(f"({left.text} + {right.text})", left.size + right.size, left, right)
        chain = self._chain(node, bound)
        if chain.items and not chain.sieves:
            return chain.items
        base = chain.base
        if isinstance(base, code.Map) and base.flatten and not chain.sieves and isinstance(base.body, code.Read):
            return self._joined(base, chain)
        name, outer_laps = out.name(), max(1, out.laps)
        start, additions, size = out.line(f"{name} = ()"), list[tuple[Line, str]](), 0

        def add(item: Value) -> None:
            nonlocal size
            size += out.laps // outer_laps
            additions.append((out.line(f"{name} += ({item.text},)"), item.text))

        self._run(chain, add, None, 1)
        if size <= _SHORT:
            return Value(name, size=size)
        start.text = f"{name} = []"
        for line, item in additions:
            line.text = f"{name}.append({item})"
        return self._limited(f"tuple({name})", size, Value(name))

    def _joined(self, node: code.Map, chain: _Chain) -> Value:
        """Whole zones, one after another."""
        out, name = self._out, self._out.name()

        def add(item: Value) -> None:
            zone = self._formulas.value(node.body, chain.bound | {node.local: self._formulas.held(item)})
            out.cost += zone.size
            out.line(f"{name} += {zone.text}")
            if out.laps > 1:
                out.line(f"if len({name}) > {limits.LIST}: too_long()")

        out.line(f"{name} = []")
        with out.at(chain.origin):
            self._run(self._chain(node.source, chain.bound), add, None, self._unit.analysis.size(node.body))
        return self._limited(f"tuple({name})", limits.LIST + 1, Value(name))

    def _limited(self, text: str, size: int, *parts: Value) -> Value:
        if size <= limits.LIST:
            return self._formulas.folded(text, *parts, size=size)
        held = self._formulas.held(Value(text))
        self._out.line(f"if len({held.text}) > {limits.LIST}: too_long()")
        return held

    def _needle(self, chain: _Chain) -> Value | None:
        """The item that is looked for, if that is all there is to the chain."""
        if not chain.items or len(chain.sieves) != 1:
            return None
        item, (test, bound, *_) = chain.sieves[0]
        if not (isinstance(test, code.Prim) and test.template == "({0} == {1})" and isinstance(test.args[0], code.Var)):
            return None
        needle = test.args[1]
        # Anything more than a name might fail, and must then not be worked out for an empty list.
        if test.args[0].local is not item or not isinstance(needle, code.Const | code.Var):
            return None
        self._out.cost += chain.items.size
        return None if item in self._unit.analysis.mentioned(needle) else self._formulas.value(needle, bound)

    def any(self, node: code.Expr, bound: Bindings) -> Value:
        """Something whose truth says whether the list has an item."""
        formulas, out = self._formulas, self._out
        with formulas.opened(node, bound) as (node, bound):
            if self._unit.optimises and (shortcut := self._unit.analysis.any_of(node)):
                return formulas.call(shortcut, bound)
            chain = self._chain(node, bound, splits=not self._in_any)
            if chain.items and not chain.sieves:
                return chain.items
            if chain.items and (needle := self._needle(chain)):
                return formulas.folded(f"({needle.text} in {chain.items.text})", needle, chain.items)
            name, outer, self._in_any = out.name(), self._in_any, True
            out.line(f"{name} = {FALSE.text}")
            self._search(chain, name)
            self._in_any = outer
            return Value(name)

    def _search(self, chain: _Chain, found: str) -> None:
        """Look first for an item that passes cheaply, and only if there is none for one that needs a costly test."""
        skipped: list[code.Expr] = []
        cheap = [it._replace(condition=it.condition._replace(skipped=skipped)) for it in chain.sieves]

        def finish(_: Value) -> None:
            self._lines(f"{found} = {TRUE.text}", "break")

        self._run(chain._replace(sieves=cheap) if self._unit.optimises else chain, finish, found, 1)
        if skipped:
            with self._out.block(f"if not {found}:"):
                self._run(chain, finish, found, 1)

    def _lines(self, *texts: str) -> None:
        for text in texts:
            self._out.line(text)

    def reduce(self, node: code.Reduce, bound: Bindings) -> Value:
        formulas, out, operator, blank = self._formulas, self._out, node.operator, node.type.blank
        if operator == "any":
            found = self.any(node.source, bound)
            return formulas.folded(f"(True if {found.text} else False)", found)
        with formulas.opened(node.source, bound) as (source, bound):
            chain = self._chain(source, bound)
            items = chain.items
            if items and not chain.sieves and operator == "count":
                return formulas.folded(f"len({items.text})", items)
            if items and not chain.sieves and operator == "first":
                if formulas.facts.get(items.text):
                    return Value(f"{items.text}[0]", certain=True)
                items = formulas.held(items)
                return formulas.folded(f"({items.text}[0] if {items.text} else {blank})", items)
            if items and operator == "count" and (needle := self._needle(chain)):
                return formulas.folded(f"{items.text}.count({needle.text})", items, needle)
            base, name = chain.base, out.name()
            if operator == "count" and isinstance(base, code.Map) and base.flatten and not chain.sieves:
                sizes = code.Map(list_of(NUMBER), base.source, base.local, code.Reduce(NUMBER, "count", base.body))
                return self.reduce(code.Reduce(NUMBER, "sum", sizes), chain.bound)

            def take(item: Value) -> None:
                if operator == "first":
                    self._lines(f"{name} = {item.text}", "break")
                elif operator in ("max", "min"):
                    text, sign = formulas.held(item).text, ">" if operator == "max" else "<"
                    out.line(f"if {name} is None or {text} {sign} {name}: {name} = {text}")
                else:
                    out.line(f"{name} += {item.text if operator == 'sum' else 1}")

            out.line(f"{name} = {0 if operator in ('count', 'sum') else None}")
            self._run(chain, take, f"{name} is not None" if operator == "first" else None, 1)
            return Value(name if operator in ("count", "sum") or blank is None else f"({name} or {blank})")
