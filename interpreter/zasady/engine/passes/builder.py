"""Collects the flat statements of one routine, and what is known at the point where the next one goes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from zasady.engine.passes.flat import Origin
from zasady.engine.passes.terms import Terms
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Block, Const, Expr, Logic, Statement, Var
from zasady.model.types import Type

T = TypeVar("T")
_ATOMS = (Const, Var)


class Builder:
    def __init__(self, terms: Terms, origin: Origin) -> None:
        self.terms, self.origin = terms, origin
        self.steps: list[Statement] = []
        self.known: dict[Any, Expr] = {}
        """The values of conditions that were tested on the way here, and of what was worked out on it."""
        self.temporaries = 0
        """How many are in use. Those that are never needed together share a name, since each costs every call."""
        self._lasting = 0
        self.hoisted: set[str] = set()
        """The names of what was moved out of a loop. Each is assigned once."""
        self.laps = 1
        """How often the present statement may run, by the loops of its formula."""

    def temporary(self, type_: Type, *, certain: bool = False, most: int | None = None) -> Var:
        self.temporaries += 1
        return self.terms.variable(f"t{self.temporaries}", type_, certain=certain, most=most)

    def lasting_name(self) -> str:
        self._lasting += 1
        return f"n{self._lasting}"

    def assignment(self, variable: Var, value: Expr) -> Statement:
        return code.Assign(self.origin, variable.local, value)

    def assign(self, variable: Var, value: Expr) -> None:
        if not (isinstance(value, Var) and value.local.name == variable.local.name):
            self.steps.append(code.Assign(self.origin, variable.local, value))

    def do(self, operation: op.Operation, *args: Expr) -> None:
        self.steps.append(
            code.Do(self.origin, operation, self.terms.with_cost(operation, self.checked(operation, args))[0])
        )

    def when(self, test: Expr, *steps: Statement) -> None:
        self.steps.append(code.If(self.origin, test, steps))

    def leave(self) -> Statement:
        return code.Break(self.origin)

    def apply(self, operation: op.Operation, type_: Type, *args: Expr, most: int | None = None) -> Expr:
        found = self.terms.apply(operation, type_, *self.checked(operation, args), most=most)
        return self.known.get(found, found)

    def checked(self, operation: op.Operation, args: tuple[Expr, ...]) -> tuple[Expr, ...]:
        facts = self.terms.facts
        for argument in args:
            if not facts[argument].certain:
                return tuple([it if operation.accepts_none(n) else self.needed(it) for n, it in enumerate(args)])
        return args

    def is_certain(self, value: Expr) -> bool:
        terms = self.terms
        return terms.facts[value].certain or self.known.get(terms.apply(op.IS_NONE, t.FLAG, value)) is terms.false

    def needed(self, value: Expr) -> Expr:
        """The value, after a check that it is not none."""
        if isinstance(value, code.Cond) and value.then is self.terms.none and self.terms.facts[value.otherwise].certain:
            match value.test:
                case Apply(op=op.IS_NONE, args=(Var() as source,)):
                    self.needed(source)
                    return value.otherwise
        if not self.is_certain(value):
            # A constant must not be folded into what can never be reached.
            value = self.held(value, always=isinstance(value, Const))
            if not self.is_certain(value):
                self.do(op.NEED, value)
                self.assume(self.terms.apply(op.IS_NONE, t.FLAG, value), False)
        return value

    def held(self, value: Expr, *, always: bool = False) -> Expr:
        """The value in a form that may be mentioned many times."""
        is_slot = isinstance(value, Apply) and value.op is op.LOAD and isinstance(value.args[0], Const)
        if not always and (is_slot or isinstance(value, _ATOMS)):
            return value
        variable = self.temporary(value.type, certain=self.is_certain(value), most=self.terms.facts[value].most)
        self.assign(variable, value)
        if not always:
            self.known[value] = variable
            if kind := self.known.get((op.ZONE_KIND, value)):
                self.known[op.ZONE_KIND, variable] = kind
        return variable

    def assume(self, test: Expr, truth: bool) -> None:
        if isinstance(test, Apply) and test.op is op.NEGATE:
            self.assume(test.args[0], not truth)
        elif isinstance(test, Logic) and (test.operator == "and") == truth:
            self.assume(test.left, truth)
            self.assume(test.right, truth)
        elif test in self.terms.needs_field:
            self.known[self.terms.needs_field[test]] = self.terms.true
        if not isinstance(test, Const):
            self.known[test] = self.terms.true if truth else self.terms.false

    def aside(self, write: Callable[[], T], test: Expr | None = None, truth: bool = True) -> tuple[Block, T]:
        """What `write` adds and gives, for a block that is entered only if the test has this truth."""
        outer = self.enter(test, truth)
        result = write()
        return self.exit(outer), result

    def enter(self, test: Expr | None, truth: bool) -> Any:
        outer = self.steps, self.known, self.temporaries, self.origin
        self.steps, self.known = [], self.known.copy()
        if test:
            self.assume(test, truth)
        return outer

    def exit(self, outer: Any) -> Block:
        steps = tuple(self.steps)
        self.steps, self.known, self.temporaries, self.origin = outer
        return steps

    def taken(self) -> Block:
        """The statements so far, which are no longer here."""
        steps, self.steps = tuple(self.steps), []
        return steps
