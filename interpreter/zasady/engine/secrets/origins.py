"""Where the locals of a paused routine came from, as far as that may be a secret."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal
from weakref import WeakKeyDictionary

from attrs import frozen

from zasady.engine.engine import Point
from zasady.engine.secrets.secrecy import may_be_hidden, reach
from zasady.model import code
from zasady.model import types as t

_ONLY_TELLING = ("announce(", "show(", "tell(")


@frozen(eq=False)
class Origin:
    """Its formulas take the locals of the paused frame."""

    index: int
    """Of the local, among them."""
    how: Literal["chosen", "rolled", "worked out"]
    formula: code.Routine
    """The list that it was chosen or rolled from, or else its value."""
    player: code.Routine | None = None
    secret: bool = False
    """Chosen or rolled secretly; or worked out from what is hidden, and nothing has changed since."""
    uses: frozenset[int] = frozenset()
    """The other locals that a value is worked out from."""
    may_decline: bool = False


@frozen
class Origins:
    locals: tuple[Origin, ...]
    arguments: tuple[Origin, ...]
    """For a routine that waits for another: what it gave that one's parameters."""


_FOUND: WeakKeyDictionary[code.Program, dict[Point, Origins]] = WeakKeyDictionary()


def origins_at(program: code.Program, point: Point) -> Origins:
    found = _FOUND.setdefault(program, {})
    if point not in found:
        found[point] = _Tracing(point).origins()
    return found[point]


class _Tracing:
    def __init__(self, point: Point) -> None:
        self._point = point
        self._steps = list(code.steps(point.routine.body))
        self._lets = {step.local: step.value for step in self._steps if isinstance(step, code.Let)}
        self._assigned = {step.local for step in self._steps if isinstance(step, code.Assign)}
        self._way = _way_to(point.statement, point.routine.body) or []

    def origins(self) -> Origins:
        point, step = self._point, self._point.statement
        locals_ = [self._origin(index, local) for index, local in enumerate(point.locals) if not self._is_told(local)]
        given = step.call.args if isinstance(step, code.Run) else ()
        arguments = [self._worked_out(index, argument, secret=False) for index, argument in enumerate(given)]
        return Origins(tuple(filter(None, locals_)), tuple(filter(None, arguments)))

    def _origin(self, index: int, local: code.Local) -> Origin | None:
        value = self._lets.get(local)
        inner = value.source if isinstance(value, code.Reduce) and value.operator == "first" else value
        source = inner.local if isinstance(inner, code.Var) and inner.local.fleeting else local
        for step in self._steps:
            if isinstance(step, code.Roll) and step.into is source:
                return self._drawn(index, "rolled", step, step.faces)
            if isinstance(step, code.Ask) and (step.answer is source or step.picks is local):
                offer = self._offer_of(step, local) if step.branch and step.answer.fleeting else step.offers[0]
                return self._drawn(index, "chosen", step, offer.source) if offer and offer.source else None
        if value is None or local in self._assigned:
            return None
        return self._worked_out(
            index, value, secret=not names_things(local.type) and self._mirrors_secret(local, value)
        )

    def _mirrors_secret(self, local: code.Local, value: code.Expr) -> bool:
        """The value reads something hidden, and nothing that it reads can have changed since."""
        places = [node.address for node in reach(value) if isinstance(node, code.Read)]
        if not any(map(may_be_hidden, places)):
            return False
        stores = {place.store for place in places if isinstance(place, code.Address)}
        return not any(
            node.counter in stores if isinstance(node, code.Write | code.Reset) else _may_move_things(node)
            for node in reach(*self._since(local))
        )

    def _offer_of(self, ask: code.Ask, item: code.Local) -> code.Offer | None:
        """The line of a menu whose steps begin by binding this item."""
        for step in self._steps:
            if isinstance(step, code.If) and any(isinstance(it, code.Let) and it.local is item for it in step.then):
                number = next((it.value for it in code.walk(step.test) if isinstance(it, code.Const)), None)
                return None if number is None else ask.offers[number]
        return None

    def _drawn(
        self, index: int, how: Literal["chosen", "rolled"], step: code.Ask | code.Roll, options: code.Expr
    ) -> Origin | None:
        if not step.secret and not names_things(options.type):
            return None
        formula, player = self._formula(options), self._formula(step.player)
        if formula is None or player is None:
            return None
        declines = isinstance(step, code.Ask) and not step.branch and any(offer.declines for offer in step.offers)
        # Inside steps that are made only for an answer, there is one.
        tests = [it.test for it, is_around in self._way if is_around and isinstance(it, code.If)]
        declines = declines and not any(self._point.locals[index] in _mentioned(test) for test in tests)
        return Origin(index, how, formula, player, step.secret, may_decline=declines)

    def _worked_out(self, index: int, value: code.Expr, *, secret: bool) -> Origin | None:
        formula, locals_ = self._formula(value), self._point.locals
        uses = frozenset(locals_.index(local) for local in _mentioned(value) if local in locals_)
        return Origin(index, "worked out", formula, None, secret, uses) if formula and (uses or secret) else None

    def _formula(self, value: code.Expr) -> code.Routine | None:
        """None if it needs a local that the frame has not kept."""
        point = self._point
        while missing := [local for local in _free(value) if local not in point.locals]:
            # The compiler keeps no local whose value is the same in every game.
            if missing[0].fleeting or missing[0] not in self._lets:
                return None
            value = code.Bind(value.type, missing[0], self._lets[missing[0]], value)
        body = (code.Return(point.routine.span, value),)
        return code.Routine(point.routine.title, point.routine.span, point.locals, True, value.type, body)

    def _since(self, local: code.Local) -> Iterator[code.Statement]:
        """The steps that may have been made since the local was bound."""
        begun = False
        for step, is_around in self._way:
            if begun:
                yield from () if is_around and isinstance(step, code.If) else (step,)
            begun |= isinstance(step, code.Let) and step.local is local

    def _is_told(self, local: code.Local) -> bool:
        """On every way to here, the rules have announced it or put it in an open counter."""
        for step, _ in self._way:
            told: tuple[code.Expr, ...] = ()
            if isinstance(step, code.Write) and step.counter.seen_by == "all":
                told = (step.value,)
            elif isinstance(step, code.Do) and step.template.startswith("announce("):
                told = step.args
            if any(isinstance(value, code.Var) and value.local is local for value in told):
                return not names_things(local.type)
        return False


def names_things(type_: t.Type) -> bool:
    return (type_.item or type_).base in ("thing", "face", "zone")


def _may_move_things(node: object) -> bool:
    return isinstance(node, code.Shuffle | code.Deal) or (
        isinstance(node, code.Do) and not node.template.startswith(_ONLY_TELLING)
    )


def _way_to(goal: code.Statement | None, block: code.Block) -> list[tuple[code.Statement, bool]] | None:
    """The steps that come before the goal, each with whether it has the goal inside; and last the goal."""
    for index, step in enumerate(block):
        before = [(earlier, False) for earlier in block[:index]]
        if step is goal:
            return [*before, (step, True)]
        for inner in (step.then, step.otherwise) if isinstance(step, code.If) else (getattr(step, "body", ()),):
            if way := _way_to(goal, inner):
                return [*before, (step, True), *way]
    return None


def _mentioned(value: code.Expr) -> list[code.Local]:
    return [node.local for node in code.walk(value) if isinstance(node, code.Var)]


def _free(value: code.Expr) -> list[code.Local]:
    bound = {node.local for node in code.walk(value) if isinstance(node, code.Bind | code.Filter | code.Map)}
    return [local for local in _mentioned(value) if local not in bound]
