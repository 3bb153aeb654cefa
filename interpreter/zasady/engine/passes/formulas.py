"""Flattens formulas: folds constants, writes small values in place, and adds the checks for none and overflow."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

from zasady.engine.engine import Parts
from zasady.engine.passes.builder import Builder
from zasady.engine.passes.flat import Origin
from zasady.engine.passes.guards import Bindings
from zasady.engine.passes.inlining import Inlining
from zasady.engine.passes.loops import Loops
from zasady.engine.passes.statics import TABLED, Table
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Const, Expr, Routine, Var
from zasady.model.rules import Counter

_LARGEST_WORD = 2**63 - 1
_LEAST_TABLED = 3
_DEAR, _DEAR_FLAG = 4, 12
_DEEPEST_JOIN = 3


def _until_failure(steps: code.Block, none: Expr) -> code.Block:
    """As far as a check for none that is sure to fail; nothing if there is no such check."""
    for count, (before, step) in enumerate(itertools.pairwise(steps), 2):
        match before, step:
            case code.Assign(), code.Do(op=op.NEED, args=(Var(local=local),)) if before.local is local:
                if before.value is none:
                    return steps[:count]
    return ()


class Formulas:
    def __init__(self, parts: Parts, inlining: Inlining, out: Builder) -> None:
        self.parts, self.layout, self.inlining, self.out, self.terms = parts, parts.layout, inlining, out, out.terms
        self.loops = Loops(self)
        self.called: dict[Routine | code.Dispatch, None] = {}

    def value(self, node: Expr, bound: Bindings) -> Expr:
        self.inlining.effort += 1
        out = self.out
        if type(node) is Var:
            found = bound[node.local]
            return out.known.get(found, found)
        if type(node) is Const:
            return self.terms.constant(node.type, node.value)
        if (tabled := self._tabled(node, bound)) is not None:
            return tabled
        match node:
            case code.Apply(op=op.LAST, args=(code.Call() | code.Filter() | code.Map() as source, Const())):
                return self.loops.reduce(code.Reduce(node.type, "last", source), bound)
            case code.Apply():
                return self.applied(node.op, node.type, *[self.value(it, bound) for it in node.args])
            case code.Call() | code.Bind():
                return self._named(node, bound)
            case code.Address():
                return self._address(node, bound)
            case code.Read():
                return out.apply(op.LOAD, node.type, self.value(node.address, bound), most=self._most_in(node))
            case code.Lookup():
                column, name = self.layout.looks.column(node.field.id), self.terms.table(node.field.id)
                look, most = self.value(node.look, bound), limits.NUMBER if node.type.base == "number" else None
                field = out.apply(op.FIELD, node.type, self.terms.table(column), look, name, most=most)
                is_there = (name, look) in out.known and isinstance(field, code.Apply) and field.op is op.FIELD
                return self.terms.present(field) if is_there else field
            case code.Links():
                return self.terms.table(self.parts.geometry.links(node.link))
            case code.Matches():
                return self._matches(self.value(node.look, bound), self.value(node.sort, bound))
            case code.Has():
                return self._matches(self.value(node.look, bound), self.terms.constant(t.SORT, node.dispatch.kinds))
            case code.Logic():
                return self._logic(node, bound)
            case code.Cond():
                return self._conditional(node, bound)
            case code.Reduce():
                return self.loops.reduce(node, bound)
            case code.Filter() | code.Map() | code.Concat():
                return self.loops.gather(node, bound)
        raise AssertionError(node)

    def _table(self, node: Expr, bound: Bindings) -> tuple[Table | None, dict[code.Local, Expr]]:
        """With the values that it is read by."""
        static, fixed, keys = self.terms.statics.of(node), {}, dict[code.Local, Expr]()
        if static is None or static.weight < _LEAST_TABLED or not self.inlining.optimises:
            return None, keys
        for local in static.names:
            value = self.out.known.get(bound[local], bound[local])
            if isinstance(value, Const):
                fixed[local] = value.value
            elif local.type.base in TABLED:
                keys[local] = value
            else:
                return None, keys
        return self.terms.statics.table(node, fixed, {local: self.layout.members(local.type) for local in keys}), keys

    def is_tabled(self, node: Expr, bound: Bindings) -> bool:
        return self._table(node, bound)[0] is not None

    def _tabled(self, node: Expr, bound: Bindings) -> Expr | None:
        """A constant or a look-up, if no state affects the formula."""
        out, terms, (table, keys) = self.out, self.terms, self._table(node, bound)
        if table is None or not keys:
            return table and terms.constant(node.type, table.entries)
        for local, key in keys.items():
            if out.is_certain(key):
                continue
            is_missing = terms.apply(op.IS_NONE, t.FLAG, key)
            without = partial(self.value, node, bound | {local: terms.none})
            steps, _ = out.aside(without)
            if not (failing := _until_failure(steps, terms.none)):
                return self._either(node.type, is_missing, without, partial(self.value, node, bound))
            out.when(is_missing, *failing)
            out.assume(is_missing, False)
        found = terms.entry(node.type, table, [*keys.values()])
        return out.known.get(found, found)

    def keyed(self, node: Expr, bound: Bindings) -> tuple[Expr, Bindings, tuple[Any, ...] | None]:
        """For a call of a value: the same with its arguments worked out, and what its result is remembered by."""
        if not isinstance(node, code.Call) or not isinstance(node.target, Routine):
            return node, bound, None
        if not all(isinstance(it, Var | Const) for it in node.args):
            formula, args = self.inlining.formula(node.target), list[Expr]()
            for local, it in zip(node.target.parameters, node.args, strict=True):
                if not isinstance(it, Var | Const):
                    is_used = formula is None or local in self.inlining.mentioned(formula)
                    value = self.out.held(self.value(it, bound)) if is_used else self.terms.none
                    it = Var(it.type, code.Local(local.name, it.type))
                    bound = bound | {it.local: value}
                args.append(it)
            node = code.Call(node.type, node.target, tuple(args))
        return node, bound, (node.target, *[self.value(it, bound) for it in node.args])

    def _named(self, node: Expr, bound: Bindings) -> Expr:
        """A binding or a call. A value that a formula uses twice is worked out once."""
        out, origin, is_repeated = self.out, self.out.origin, node in self.inlining.repeated
        node, bound, key = self.keyed(node, bound)
        if key in out.known:
            return out.known.get(out.known[key], out.known[key])
        node, bound = self.open(node, bound)
        found = self.call(node, bound) if isinstance(node, code.Call) else self.value(node, bound)
        is_dear = self.terms.facts[found].cost >= (_DEAR_FLAG if found.type.base == "flag" else _DEAR)
        if key and ((is_repeated and is_dear) or (isinstance(found, code.Call) and found.type.base != "flag")):
            found = out.held(found)
        if key and not isinstance(found, code.Call):
            out.known[key] = found
        out.origin = origin
        return found

    def applied(self, operation: op.Operation, type_: t.Type, *args: Expr) -> Expr:
        out, terms = self.out, self.terms
        match operation:
            case op.CERTAIN:
                return out.needed(args[0])
            case op.BOUNDED if isinstance(limit := args[1], Const):
                return terms.bounded(args[0], limit.value)
            case op.ADD | op.SUBTRACT:
                return terms.bounded(out.apply(operation, type_, *args), limits.SUM)
            case op.MULTIPLY:
                fits = terms.facts[args[0]].most * terms.facts[args[1]].most <= _LARGEST_WORD
                return terms.bounded(out.apply(operation if fits else op.PRODUCT, type_, *args), limits.NUMBER)
            case op.DIVIDE | op.REMAINDER:
                return out.apply(operation, type_, args[0], out.apply(op.NONZERO, type_, args[1]))
            case op.AHEAD if self.inlining.optimises:
                # Its shorter form mentions these more than once.
                steps = [out.held(it, always=not isinstance(it, Var | Const)) for it in args[:2]]
                return out.apply(operation, type_, *steps, args[2])
            case op.ZONE_KIND if (operation, args[0]) in out.known:
                return out.known[operation, args[0]]
            case op.LAST if out.known.get(terms.apply(op.HAS_ITEMS, t.FLAG, args[0])) is terms.true:
                return terms.item(type_, args[0], terms.number(-1))
        return out.apply(operation, type_, *args)

    def open(self, node: Expr, bound: Bindings, *, for_loop: bool = False) -> tuple[Expr, Bindings]:
        """What a node comes to, once names are bound and small values are written in place of their calls.

        It leaves the builder at the origin of the result. `for_loop`, it stops at a list that is better had whole.
        """
        out, inlining = self.out, self.inlining
        while True:
            if isinstance(node, code.Bind):
                bound = bound | {node.local: out.held(self.value(node.value, bound))}
                node = node.body
                continue
            if for_loop and (inlining.is_worth_keeping(node) or self.is_tabled(node, bound)):
                return node, bound
            routine = self._routine_of(node, bound) if isinstance(node, code.Call) and inlining.optimises else None
            if routine is None or not isinstance(node, code.Call):
                return node, bound
            is_special = any(isinstance(it, code.Var) and isinstance(bound[it.local], Const) for it in node.args[1:])
            formula = inlining.formula(routine, on_constant=is_special and self.loops.copies > 1)
            if formula is None or any(it.routine is routine for it in out.origin.with_callers()):
                return node, bound
            inlining.note_repeats(formula)
            pairs, used = zip(routine.parameters, node.args, strict=True), inlining.mentioned(formula)
            bound = {local: out.held(self.value(it, bound)) for local, it in pairs if local in used}
            node, out.origin = formula, Origin.at(routine.body[0].span, routine, out.origin)

    def _routine_of(self, node: code.Call, bound: Bindings) -> Routine | None:
        """The routine that is called, if that is the same in every state."""
        if isinstance(node.target, Routine):
            return node.target
        holder = node.look.args[0] if isinstance(node.look, code.Apply) else None
        given = bound[holder.local] if isinstance(holder, code.Var) else None
        if node.look and isinstance(given, Const) and given.value is not None:
            look = self.value(node.look, bound)
            if isinstance(look, Const):
                return node.target.routines.get(self.layout.looks.kind[look.value])
        return None

    def call(self, node: code.Call, bound: Bindings, *, is_effect: bool = False) -> Expr:
        out, target = self.out, node.target
        look = self.value(node.look, bound) if node.look else None
        args = [self.value(it, bound) for it in node.args]
        example = next(iter(code.callees(node)), None)
        for place, local in enumerate(example.parameters if example else ()):
            if local.certain and local.type.base != "none" and not out.is_certain(args[place]):
                if is_effect:
                    args[place] = out.needed(args[place])
                else:
                    target = self.inlining.doubting(node.target)
        self.called[target] = None
        return self.terms.call(node.type, target, [self.terms.zero] * is_effect + args, look)

    def _most_in(self, node: code.Read) -> int:
        store = node.address.store if isinstance(node.address, code.Address) else None
        if not isinstance(store, Counter):
            return self.layout.place
        if store.type.is_list:
            return self.layout.spaces if store.role == "link" else limits.LIST
        return limits.NUMBER if store.least is None or store.most is None else max(-store.least, store.most, 0)

    def _address(self, node: code.Address, bound: Bindings) -> Expr:
        terms, slot, stride, varying = self.terms, self.layout.slots[node.store].start, 1, list[Expr]()
        kind = None
        for type_, argument in reversed(list(zip(node.store.per, node.args, strict=True))):
            members, owner = self.layout.members(type_), self.out.needed(self.value(argument, bound))
            kind = owner if type_.base == "kind" else kind
            slot -= members.start * stride
            if isinstance(owner, Const):
                slot += owner.value * stride
            else:
                varying.append(terms.apply(op.MULTIPLY, t.NUMBER, owner, terms.number(stride)) if stride > 1 else owner)
            stride *= len(members)
        address: Expr = terms.number(slot)
        for part in varying:
            address = terms.apply(op.ADD, t.ZONE, part, address, most=limits.SLOTS)
        if kind and varying:
            self.out.known[op.ZONE_KIND, address] = kind
        return self.out.known.get(address, address)

    def _matches(self, look: Expr, sort: Expr) -> Expr:
        if not isinstance(sort, Const):
            return self.out.apply(op.SHOWS, t.FLAG, look, sort)
        if not sort.value:
            return self.terms.false
        return self.out.apply(op.AMONG, t.FLAG, self.terms.table(self.layout.looks.matching(sort.value)), look)

    def _logic(self, node: code.Logic, bound: Bindings) -> Expr:
        parts: list[Expr] = []
        first: Expr = node
        while isinstance(first, code.Logic) and first.operator == node.operator:
            parts.insert(0, first.right)
            first = first.left
        return self._joined(node.operator, self.value(first, bound), parts, bound)

    def _joined(self, operator: str, left: Expr, parts: list[Expr], bound: Bindings, depth: int = 0) -> Expr:
        """What one part has worked out is at hand for the later ones, which are therefore written inside it."""
        out, terms, is_and = self.out, self.terms, operator == "and"
        while parts:
            part, *parts = parts
            if isinstance(left, Const):
                left = self.value(part, bound) if left.value == is_and else left
                continue
            outer = out.enter(left, is_and)
            right = self.value(part, bound)
            if out.steps and depth < _DEEPEST_JOIN:
                right, parts = self._joined(operator, right, parts, bound, depth + 1), []
            steps = out.exit(outer)
            if not steps or isinstance(right, Const):
                found = terms.logic(operator, left, right)
                left = out.known.get(found, found)
                continue
            result = out.temporary(t.FLAG)
            out.assign(result, left)
            out.when(result if is_and else terms.negate(result), *steps, out.assignment(result, right))
            left = result
        return left

    def _conditional(self, node: code.Cond, bound: Bindings) -> Expr:
        then, otherwise = partial(self.value, node.then, bound), partial(self.value, node.otherwise, bound)
        return self._either(node.type, self.value(node.test, bound), then, otherwise)

    def _either(self, type_: t.Type, test: Expr, if_so: Callable[[], Expr], if_not: Callable[[], Expr]) -> Expr:
        out = self.out
        if isinstance(test, Const):
            return if_so() if test.value else if_not()

        def branch(write: Callable[[], Expr], truth: bool) -> Any:
            return out.aside(lambda: (found := write(), out.is_certain(found)), test, truth)

        then_steps, (then, is_certain) = branch(if_so, True)
        else_steps, (otherwise, is_also_certain) = branch(if_not, False)
        found = self.terms.cond(type_, test, then, otherwise, certain=is_certain and is_also_certain)
        if not then_steps and not else_steps:
            return out.known.get(found, found)
        result = out.temporary(type_, certain=is_certain and is_also_certain, most=self.terms.facts[found].most)
        then_steps, else_steps = (
            (*then_steps, out.assignment(result, then)),
            (*else_steps, out.assignment(result, otherwise)),
        )
        out.steps.append(code.If(out.origin, test, then_steps, else_steps))
        return result
