"""Flattens formulas over lists.

A chain of `where`, `for each` and `count` becomes one loop, with no list between. A short list that never changes,
such as the spaces of a board, is written out item by item, so that all that is fixed about each is worked out now.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from zasady.engine.passes.flat import Each, Once, Origin
from zasady.engine.passes.guards import Bindings, Case, Condition, arranged, case
from zasady.engine.passes.hoisting import hoist
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Const, Expr

if TYPE_CHECKING:
    from zasady.engine.passes.formulas import Formulas

_MOST_COPIES = 100
_LIGHT = 60
_MOST_COPIED_NODES = 9_000

_HELD = code.Var(t.NONE, code.Local("held", t.NONE))
Consumer = Callable[[Expr], None]


class _Sieve(NamedTuple):
    """One condition of a `where`."""

    item: code.Local
    condition: Condition


class _Chain(NamedTuple):
    """A list, and the conditions that its items must pass."""

    base: Expr
    bound: Bindings
    origin: Origin
    sieves: list[_Sieve]
    items: Expr | None = None
    """The base's value, unless the base is itself a loop."""


def _conjuncts(test: Expr) -> list[Expr]:
    if isinstance(test, code.Logic) and test.operator == "and":
        return _conjuncts(test.left) + _conjuncts(test.right)
    return [test]


def _is_natural(number: Expr) -> bool:
    """It is plainly never below 0."""
    match number:
        case code.Apply(op=op.ADD):
            return all(map(_is_natural, number.args))
        case Const():
            return number.type == t.NUMBER and number.value >= 0
    return isinstance(number, code.Reduce) and number.operator == "count"


class Loops:
    def __init__(self, formulas: Formulas) -> None:
        self._formulas, self._out, self._terms, self._inlining = (
            formulas,
            formulas.out,
            formulas.terms,
            formulas.inlining,
        )
        self.copies = 1
        """How many times the present formula is being written out."""
        self._is_split = False

    def _chain(self, node: Expr, bound: Bindings, *, splits: bool = False) -> _Chain:
        """With `splits`, two joined lists are left for going through one after the other."""
        formulas, out, sieves, caller = self._formulas, self._out, list[_Sieve](), self._out.origin
        node, bound = formulas.open(node, bound, for_loop=True)
        while not (is_tabled := formulas.is_tabled(node, bound)) and isinstance(node, code.Filter) and not node.leading:
            sieves[:0] = [_Sieve(node.local, Condition(test, bound, out.origin)) for test in _conjuncts(node.test)]
            node, bound = formulas.open(node.source, bound, for_loop=True)
        is_loop = isinstance(node, code.Filter | code.Map) or (splits and isinstance(node, code.Concat))
        is_loop = is_loop and not is_tabled
        chain = _Chain(node, bound, out.origin, sieves, None if is_loop else formulas.value(node, bound))
        out.origin = caller
        return self._narrowed(chain, chain.items) if isinstance(chain.items, Const) and sieves else chain

    def _narrowed(self, chain: _Chain, items: Const) -> _Chain:
        """Apply now the conditions that no state affects."""
        left = []
        for sieve in chain.sieves:
            kept = []
            for item in items.value:
                passes = self._passes(sieve, self._terms.constant(sieve.item.type, item))
                if passes is None:
                    left.append(sieve)
                    break
                kept += [item] * passes
            else:
                items = self._terms.constant(items.type, tuple(kept))
        return chain._replace(items=items, sieves=left)

    def _passes(self, sieve: _Sieve, item: Const) -> bool | None:
        test, bound, *_ = sieve.condition
        if not self._inlining.optimises or self._inlining.size(test) > 20:
            return None
        _, found = self._out.aside(lambda: self._formulas.value(test, bound | {sieve.item: item}))
        return bool(found.value) if isinstance(found, Const) else None

    def each(self, node: Expr, bound: Bindings, consume: Consumer, *, splits: bool = False) -> None:
        self._run(self._chain(node, bound, splits=splits and self._may_split()), consume, None, 1)

    def _may_split(self) -> bool:
        """Going through joined lists one by one repeats the condition, so only an outermost loop does."""
        return not self._is_split and self._inlining.optimises

    def _run(self, chain: _Chain, consume: Consumer, stop: Expr | None, weight: int) -> None:
        """Write `consume`, of about `weight` nodes, for each item. It may leave the loop once `stop` holds."""
        formulas, out, terms, base, caller = self._formulas, self._out, self._terms, chain.base, self._out.origin
        weight += sum(self._inlining.size(sieve.condition.test) for sieve in chain.sieves)

        def cases(item: Expr) -> list[Case]:
            conditions = [it.condition._replace(bound=it.condition.bound | {it.item: item}) for it in chain.sieves]
            origin, out.origin = out.origin, caller
            found = case(formulas, conditions, lambda: consume(item))
            out.origin = origin
            return found

        def sift(item: Expr) -> None:
            found = cases(out.held(item) if chain.sieves else item)
            out.steps += arranged(terms, found)

        out.origin, items = chain.origin, chain.items
        if isinstance(items, Const) and self._is_worth_copying(len(items.value), weight):
            outer, self.copies = self.copies, self.copies * max(2, len(items.value))
            item_type = base.type.item or t.NONE
            steps = arranged(terms, [it for item in items.value for it in cases(terms.constant(item_type, item))])
            self.copies = outer
            out.steps += [Once(out.origin, (*steps, out.leave()))] if stop else steps
        elif items:
            self._loop(items, base.type, sift)
        elif isinstance(base, code.Map):
            self._map(base, chain.bound, sift, stop, weight)
        elif isinstance(base, code.Filter):
            self._leading(base, chain.bound, sift)
        elif isinstance(base, code.Concat):
            was_split, self._is_split = self._is_split, True
            self._run(self._chain(base.left, chain.bound, splits=True), sift, stop, weight)
            rest, _ = out.aside(lambda: self._run(self._chain(base.right, chain.bound), sift, stop, weight))
            out.steps += [code.If(out.origin, terms.negate(stop), rest)] if stop and rest else rest
            self._is_split = was_split
        out.origin = caller

    def _is_worth_copying(self, count: int, weight: int) -> bool:
        is_small = count <= _MOST_COPIES and count * weight <= _MOST_COPIED_NODES
        return is_small and self.copies * count <= 4 * _MOST_COPIES and self._inlining.optimises

    def _loop(self, items: Expr, type_: t.Type, consume: Consumer) -> None:
        out, most, held = self._out, self._terms.facts[items].most, type_.item or t.NONE
        largest = max(map(abs, items.value), default=0) if isinstance(items, Const) and held == t.NUMBER else None
        # A list that is written out in brackets holds its nones until this loop has dropped them.
        is_written = isinstance(items, code.Apply) and items.op is op.LISTED
        has_none = is_written or (isinstance(items, Const) and None in items.value)
        item = out.temporary(held, certain=not has_none, most=largest)
        outer, out.laps = out.laps, out.laps * max(1, most)
        body, _ = out.aside(lambda: consume(item))
        out.laps = outer
        if self._inlining.optimises:
            body = hoist(out, item.local, body)
        out.steps.append(Each(out.origin, item.local, items, body, most))

    def _leading(self, node: code.Filter, bound: Bindings, consume: Consumer) -> None:
        def unless_failed(item: Expr) -> None:
            test = self._formulas.value(node.test, bound | {node.local: item})
            self._out.when(self._terms.negate(test), self._out.leave())
            consume(item)

        self._loop(self._formulas.value(node.source, bound), node.source.type, unless_failed)

    def _map(self, node: code.Map, bound: Bindings, consume: Consumer, stop: Expr | None, weight: int) -> None:
        origin = self._out.origin

        def convert(item: Expr) -> None:
            inner, self._out.origin = bound | {node.local: self._out.held(item)}, origin
            if not node.flatten:
                consume(self._formulas.value(node.body, inner))
                return
            self._run(
                self._chain(node.body, inner, splits=self._may_split() and weight < _LIGHT), consume, stop, weight
            )
            if stop:
                self._out.when(stop, self._out.leave())

        self._run(self._chain(node.source, bound), convert, stop, weight + self._inlining.size(node.body))

    def gather(self, node: code.Filter | code.Map | code.Concat, bound: Bindings) -> Expr:
        formulas, out = self._formulas, self._out
        if isinstance(node, code.Concat):
            sides = [formulas.value(side, bound) for side in (node.left, node.right)]
            return self._limited(out.apply(op.JOINED, node.type, *sides))
        chain = self._chain(node, bound)
        if chain.items and not chain.sieves:
            return chain.items
        base, building, outer_laps, most = chain.base, out.temporary(op.TABLE), out.laps, 0
        out.assign(building, out.apply(op.NEW_LIST, op.TABLE))

        def add(operation: op.Operation, value: Expr) -> None:
            nonlocal most
            most += out.laps // outer_laps * (self._terms.facts[value].most if operation is op.EXTEND else 1)
            out.do(operation, building, value)

        if isinstance(base, code.Map) and base.flatten and not chain.sieves and isinstance(base.body, code.Read):
            whole = code.Map(base.type, base.source, base.local, base.body)
            self._run(chain._replace(base=whole), lambda zone: add(op.EXTEND, zone), None, 1)
        else:
            self._run(chain, lambda item: add(op.PUSH, item), None, 1)
        return out.held(self._limited(self._terms.apply(op.FINISHED, node.type, building, most=most)))

    def _limited(self, items: Expr) -> Expr:
        is_short = self._terms.facts[items].most <= limits.LIST
        return items if is_short else self._terms.apply(op.LIMITED, items.type, items, most=limits.LIST)

    def _needle(self, chain: _Chain) -> Expr | None:
        """The item that is looked for, if that is all there is to the chain."""
        match chain.sieves if chain.items else None:
            case [_Sieve(item, Condition(code.Apply(op=op.EQUAL, args=(code.Var(local=local), needle)), bound))]:
                # Anything more than a name might fail, and must then not be worked out for an empty list.
                if local is item and isinstance(needle, Const | code.Var) and not code.mentions(needle, item):
                    return self._formulas.value(needle, bound)
        return None

    def reduce(self, node: code.Reduce, bound: Bindings) -> Expr:
        formulas, out, origin = self._formulas, self._out, self._out.origin
        source = node.source
        if self._inlining.is_worth_keeping(source):
            key = None
        else:
            source, bound, key = formulas.keyed(source, bound)
        if key and (key in out.known or (node.operator, *key) in out.known):
            if found := out.known.get((node.operator, *key)):
                return out.known.get(found, found)
            bound, source = {_HELD.local: out.known[key]}, evolve(_HELD, type=source.type)
        source, bound = formulas.open(source, bound, for_loop=True)
        target = source.target if isinstance(source, code.Call) else None
        shortcut = (
            self._inlining.reduced(target, node.operator, node.type) if isinstance(target, code.Routine) else None
        )
        is_whole = self._inlining.is_worth_keeping(source) or formulas.is_tabled(source, bound)
        if shortcut and isinstance(source, code.Call) and node.operator in ("any", "count", "sum") and not is_whole:
            found = formulas.call(code.Call(node.type, shortcut, source.args), bound)
        else:
            chain = self._chain(source, bound, splits=self._may_split())
            found = self._at_once(node, chain) or self._by_loop(node, chain)
        if key:
            found = out.held(found) if isinstance(found, code.Call) and node.operator != "any" else found
            out.known.update({} if isinstance(found, code.Call) else {(node.operator, *key): found})
        out.origin = origin
        return found

    def _at_once(self, node: code.Reduce, chain: _Chain) -> Expr | None:
        out, terms, items, base, operator = self._out, self._terms, chain.items, chain.base, node.operator
        if items and not chain.sieves and operator in ("any", "count"):
            return out.apply(op.HAS_ITEMS if operator == "any" else op.SIZE, node.type, items)
        if items and not chain.sieves and operator == "first":
            if not isinstance(items, Const) and out.known.get(terms.apply(op.HAS_ITEMS, t.FLAG, items)) is terms.true:
                return terms.item(node.type, items, terms.zero)
            return out.apply(op.FIRST, node.type, items, terms.constant(node.type, node.type.blank))
        if items and not chain.sieves and operator == "last":
            return self._formulas.applied(op.LAST, node.type, items, terms.constant(node.type, node.type.blank))
        if operator == "count" and isinstance(base, code.Concat) and not items and not chain.sieves:
            left, right = (code.Reduce(t.NUMBER, "count", side) for side in (base.left, base.right))
            return self._formulas.value(code.Apply(t.NUMBER, op.ADD, (left, right)), chain.bound)
        if items and operator in ("any", "count") and (needle := self._needle(chain)):
            return out.apply(op.CONTAINS if operator == "any" else op.OCCURRENCES, node.type, items, needle)
        if operator == "count" and isinstance(base, code.Map) and base.flatten and not chain.sieves:
            sizes = code.Map(t.list_of(t.NUMBER), base.source, base.local, code.Reduce(t.NUMBER, "count", base.body))
            return self.reduce(code.Reduce(t.NUMBER, "sum", sizes), chain.bound)
        return None

    def _by_loop(self, node: code.Reduce, chain: _Chain) -> Expr:
        out, terms, operator = self._out, self._terms, node.operator
        if operator == "any":
            return self._search(chain)
        result, outer_laps, most = out.temporary(t.NONE), out.laps, 0
        is_natural = operator == "max" and isinstance(chain.base, code.Map) and _is_natural(chain.base.body)
        starts_at_zero = is_natural or operator in ("count", "sum")
        is_missing = terms.false if starts_at_zero else terms.apply(op.IS_NONE, t.FLAG, result)

        def take(item: Expr) -> None:
            nonlocal most
            item = terms.number(1) if operator == "count" else item
            if operator in ("count", "sum"):
                most += terms.facts[item].most * (out.laps // outer_laps)
                total = terms.apply(op.ADD, t.NUMBER, result, item, most=most)
                out.assign(result, terms.bounded(total, limits.SUM))
                return
            most = max(most, terms.facts[item].most)
            if operator in ("first", "last"):
                out.steps += [out.assignment(result, item), *[out.leave()] * (operator == "first")]
                return
            item = out.held(item)
            beats = terms.apply(op.LESS, t.FLAG, *((result, item) if operator == "max" else (item, result)))
            out.when(terms.logic("or", is_missing, beats), out.assignment(result, item))

        out.assign(result, terms.zero if starts_at_zero else terms.none)
        self._run(chain, take, terms.negate(is_missing) if operator == "first" else None, 1)
        if not starts_at_zero and node.type.blank is not None:
            out.when(is_missing, out.assignment(result, terms.constant(node.type, node.type.blank)))
        # Only now is it known how large it can be.
        return terms.variable(result.local.name, node.type, most=min(most, limits.SUM))

    def _search(self, chain: _Chain) -> Expr:
        """Look first for an item that passes cheaply, and only if there is none for one that needs a costly test."""
        out, terms, found, skipped = self._out, self._terms, self._out.temporary(t.FLAG), list[Expr]()
        cheap = [it._replace(condition=it.condition._replace(skipped=skipped)) for it in chain.sieves]

        def finish(_: Expr) -> None:
            out.steps += [out.assignment(found, terms.true), out.leave()]

        out.assign(found, terms.false)
        self._run(chain._replace(sieves=cheap) if self._inlining.optimises else chain, finish, found, 1)
        if skipped:
            out.when(terms.negate(found), *out.aside(lambda: self._run(chain, finish, found, 1))[0])
        return found
