"""Flattens formulas: folds constants, writes small values in place, and adds the checks for none and overflow."""

from __future__ import annotations

from typing import Any

from zasady.engine.engine import Parts
from zasady.engine.passes.builder import Builder
from zasady.engine.passes.flat import Origin
from zasady.engine.passes.guards import Bindings
from zasady.engine.passes.inlining import Inlining
from zasady.engine.passes.loops import Loops
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Const, Expr, Routine, Var
from zasady.model.rules import Counter

_LARGEST_WORD = 2**63 - 1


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
        match node:
            case Const():
                return self.terms.constant(node.type, node.value)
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

    def _named(self, node: Expr, bound: Bindings) -> Expr:
        """A binding or a call. A value that a formula uses twice is worked out once."""
        out, origin, key = self.out, self.out.origin, None
        if isinstance(node, code.Call) and all(isinstance(it, code.Var | Const) for it in node.args) and not node.look:
            key = (node.target, *[self.value(it, bound) for it in node.args])
            if key in out.known:
                return out.known.get(out.known[key], out.known[key])
        node, bound = self.open(node, bound)
        found = self.call(node, bound) if isinstance(node, code.Call) else self.value(node, bound)
        if key and isinstance(found, code.Call) and found.type.base != "flag":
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
            case op.ZONE_KIND if (operation, args[0]) in out.known:
                return out.known[operation, args[0]]
            case op.LAST if out.known.get(terms.apply(op.HAS_ITEMS, t.FLAG, args[0])) is terms.true:
                return terms.item(type_, args[0], terms.number(-1))
        return out.apply(operation, type_, *args)

    def open(self, node: Expr, bound: Bindings) -> tuple[Expr, Bindings]:
        """What a node comes to, once names are bound and small values are written in place of their calls.

        It leaves the builder at the origin of the result.
        """
        out, inlining = self.out, self.inlining
        while True:
            if isinstance(node, code.Bind):
                bound = bound | {node.local: out.held(self.value(node.value, bound))}
                node = node.body
                continue
            routine = self._routine_of(node, bound) if isinstance(node, code.Call) and inlining.optimises else None
            if routine is None or not isinstance(node, code.Call):
                return node, bound
            is_special = any(isinstance(it, code.Var) and isinstance(bound[it.local], Const) for it in node.args[1:])
            formula = inlining.formula(routine, on_constant=is_special and self.loops.copies > 1)
            if formula is None or any(it.routine is routine for it in out.origin.with_callers()):
                return node, bound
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
        out, terms, is_and = self.out, self.terms, node.operator == "and"
        left = self.value(node.left, bound)
        if isinstance(left, Const):
            return self.value(node.right, bound) if left.value == is_and else left
        steps, right = out.aside(lambda: self.value(node.right, bound), left, is_and)
        if not steps or isinstance(right, Const):
            found = terms.logic(node.operator, left, right)
            return out.known.get(found, found)
        result = out.temporary(t.FLAG)
        out.assign(result, left)
        out.when(result if is_and else terms.negate(result), *steps, out.assignment(result, right))
        return result

    def _conditional(self, node: code.Cond, bound: Bindings) -> Expr:
        out, test = self.out, self.value(node.test, bound)
        if isinstance(test, Const):
            return self.value(node.then if test.value else node.otherwise, bound)

        def branch(part: Expr, truth: bool) -> Any:
            return out.aside(lambda: (found := self.value(part, bound), out.is_certain(found)), test, truth)

        then_steps, (then, is_certain) = branch(node.then, True)
        else_steps, (otherwise, is_also_certain) = branch(node.otherwise, False)
        found = self.terms.cond(node.type, test, then, otherwise, certain=is_certain and is_also_certain)
        if not then_steps and not else_steps:
            return out.known.get(found, found)
        result = out.temporary(node.type, certain=is_certain and is_also_certain, most=self.terms.facts[found].most)
        then_steps, else_steps = (
            (*then_steps, out.assignment(result, then)),
            (*else_steps, out.assignment(result, otherwise)),
        )
        out.steps.append(code.If(out.origin, test, then_steps, else_steps))
        return result
