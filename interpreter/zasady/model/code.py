"""Checked effects and formulas: a small typed tree, with every name resolved and all sugar gone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any, Literal, cast

from attrs import define, field, fields, frozen

from zasady.errors import Span
from zasady.model.operations import Operation
from zasady.model.rules import Counter, Field, Link, Named, Rules, Store, Words, Zone, sorts_of
from zasady.model.types import Type


@frozen(eq=False)
class Local:
    name: str
    type: Type
    certain: bool = False
    """It is never none."""
    fleeting: bool = False
    """It is not read after the next decision, so a paused effect need not keep it."""
    optional: bool = False
    """A save leaves it out while it is blank, so it may be added to a routine that older saves know without it."""


@define(eq=False)
class Routine:
    """A verb, value, trigger, phase or field's code. Its first parameter is `you`."""

    title: str
    span: Span
    parameters: tuple[Local, ...]
    pure: bool
    result: Type | None = None
    body: Block = ()
    phase: str | None = None


@define(eq=False)
class Dispatch:
    """A routine for each kind that has one."""

    name: str
    routines: dict[int, Routine] = field(factory=dict)

    @cached_property
    def kinds(self) -> int:
        """One bit each. To be read only once checking is over."""
        return sum(1 << kind for kind in self.routines)


@frozen(eq=False)
class Expr:
    type: Type


@frozen(eq=False)
class Const(Expr):
    value: Any


@frozen(eq=False)
class Var(Expr):
    local: Local


@frozen(eq=False)
class Apply(Expr):
    op: Operation
    args: tuple[Expr, ...] = ()


@frozen(eq=False)
class Address(Expr):
    """Where a zone or counter is kept. As a value, it is the zone."""

    store: Store
    args: tuple[Expr, ...]


@frozen(eq=False)
class Read(Expr):
    """A counter's value, or the things in a zone."""

    address: Expr


@frozen(eq=False)
class Lookup(Expr):
    field: Field
    look: Expr


@frozen(eq=False)
class Links(Expr):
    """The table of a printed link, or of all of them: for each space, those it leads to."""

    link: Link | None


@frozen(eq=False)
class Matches(Expr):
    look: Expr
    sort: Expr


@frozen(eq=False)
class Has(Expr):
    """Whether the kind has a routine of its own in the dispatch."""

    look: Expr
    dispatch: Dispatch


@frozen(eq=False)
class Call(Expr):
    target: Routine | Dispatch
    args: tuple[Expr, ...]
    look: Expr | None = None
    """Picks the routine of a dispatch."""


@frozen(eq=False)
class Logic(Expr):
    operator: Literal["and", "or"]
    left: Expr
    right: Expr


@frozen(eq=False)
class Cond(Expr):
    test: Expr
    then: Expr
    otherwise: Expr


@frozen(eq=False)
class Bind(Expr):
    local: Local
    value: Expr
    body: Expr


@frozen(eq=False)
class Filter(Expr):
    source: Expr
    local: Local
    test: Expr
    leading: bool = False
    """Stop at the first item that fails."""


@frozen(eq=False)
class Map(Expr):
    source: Expr
    local: Local
    body: Expr
    flatten: bool = False


@frozen(eq=False)
class Concat(Expr):
    left: Expr
    right: Expr


@frozen(eq=False)
class Reduce(Expr):
    operator: Literal["count", "any", "sum", "first", "last", "max", "min"]
    source: Expr


@frozen(eq=False)
class Statement:
    span: Span


Block = tuple[Statement, ...]


@frozen(eq=False)
class Let(Statement):
    local: Local
    value: Expr


@frozen(eq=False)
class Take(Let):
    """Names an item that is known to be there: that of a move, or the next of a list."""


@frozen(eq=False)
class Assign(Statement):
    local: Local
    value: Expr


@frozen(eq=False)
class Write(Statement):
    counter: Counter
    address: Expr
    value: Expr


@frozen(eq=False)
class Reset(Statement):
    counter: Counter


@frozen(eq=False)
class Do(Statement):
    op: Operation
    args: tuple[Expr, ...] = ()


@frozen(eq=False)
class If(Statement):
    test: Expr
    then: Block
    otherwise: Block = ()


@frozen(eq=False)
class Loop(Statement):
    body: Block


@frozen(eq=False)
class ForEach(Statement):
    local: Local
    source: Expr
    body: Block


@frozen(eq=False)
class Repeat(Statement):
    times: Expr
    body: Block


@frozen(eq=False)
class Break(Statement):
    pass


@frozen(eq=False)
class Return(Statement):
    value: Expr | None = None


@frozen(eq=False)
class Run(Statement):
    call: Call
    into: Local | None = None


@frozen(eq=False)
class Offer:
    """One line of a question: a label alone, or with each item of a list."""

    label: str
    source: Expr | None = None
    test: Expr | None = None
    declines: bool = False
    about: Local | None = None
    """For a move that names a kind: the thing whose kind it is."""
    row: Store | None = None
    """For a move that names a number: the player's own zone, in which that is a place."""
    item: Local | None = None
    """What the steps call the item that is chosen."""
    then: Offer | None = None
    """What the move names next, from a list that may mention `item`."""

    @property
    def parts(self) -> list[Offer]:
        return [self, *(self.then.parts if self.then else ())]


@frozen(eq=False)
class Ask(Statement):
    """Binds `answer` to the chosen item and `branch` to its offer's number; both are none if nothing is offered.

    An answer that the rules can name and that is a number is 0 instead. Of a move that names several items, `answer`
    is the first.
    """

    player: Expr
    offers: tuple[Offer, ...]
    answer: Local
    branch: Local | None = None
    subject: Expr | None = None
    always: bool = False
    """Ask even if there is only one move."""
    secret: bool = False
    picks: Local | None = None
    """For one of a series of picks: those made so far."""
    unless: Expr | None = None
    """When this holds, nothing is offered."""
    insists: bool = False
    """Ask even if the only move is to decline, so that being asked tells nothing."""

    @property
    def is_always_asked(self) -> bool:
        return self.insists or (self.always and not any(offer.declines for offer in self.offers))


@frozen(eq=False)
class Roll(Statement):
    player: Expr
    faces: Expr
    count: Expr | None
    """None for one pick."""
    into: Local
    secret: bool = False


@frozen(eq=False)
class Shuffle(Statement):
    zone: Expr


@frozen(eq=False)
class Deal(Statement):
    count: Expr
    source: Expr
    zone: Expr


@frozen(eq=False)
class Settle(Statement):
    """With explicit chance: decide what lies on top of the zone, before it is read."""

    zone: Expr


@frozen(eq=False)
class Mark(Statement):
    """A place where play can begin from a position."""

    name: str


TRIAL = -1


@frozen(eq=False)
class Pass(Statement):
    """One pass through a phase, which `end PHASE` leaves; or a `TRIAL`, which the end of any phase or game leaves."""

    phase: int
    body: Block


@frozen(eq=False)
class ScorePart(Named):
    items: Routine | None
    points: Routine
    formula: str


@frozen(eq=False)
class Gauge:
    """A value that is shown on the table."""

    named: Named
    per_player: bool
    formula: Routine


@frozen(eq=False)
class Tariff:
    """An action's cost."""

    label: str
    items: Routine | None
    """What the action is for, if the price depends on that. `price` then takes one of these."""
    price: Routine


@frozen(eq=False)
class Showing:
    """What the rules work out only to tell the players."""

    gauges: list[Gauge] = field(factory=list)
    tariffs: list[Tariff] = field(factory=list)
    aliases: dict[tuple[str, str], list[tuple[str, Routine]]] = field(factory=dict)
    """By phase and action: other labels for it, each with when it applies."""
    headings: dict[Routine, Words] = field(factory=dict)
    """For the questions that a verb asks."""


@frozen(eq=False)
class Program:
    rules: Rules
    main: Routine
    """Set-up, and then the phases."""
    score: Routine
    parts: tuple[ScorePart, ...]
    ties: tuple[Routine, ...]
    evaluate: Routine | None
    regions: Routine | None
    starts: Mapping[Counter, Routine]
    accepts: Mapping[Zone, Routine]
    first_players: Mapping[str, Routine]
    ordered: frozenset[Zone]
    """Zones whose order the rules can read below the top, so that a shuffle must decide all of it at once."""
    eliminates: bool
    extra_turns: bool
    showing: Showing
    team: Routine | None = None
    """Your team's place among the rules' teams; a higher number of your own if you have none."""

    @cached_property
    def steps(self) -> list[Statement]:
        """Every statement that play can reach, from the start of the game onwards."""
        routines, seen, found = [self.main], {self.main}, list[Statement]()
        for routine in routines:
            for step in steps(routine.body):
                found.append(step)
                for called in callees(step.call) if isinstance(step, Run) else ():
                    if called not in seen:
                        seen.add(called)
                        routines.append(called)
        return found

    @cached_property
    def kind_sorts(self) -> list[int]:
        """For each kind: itself and the kinds that count as it, one bit each."""
        return sorts_of(self.rules.kinds)


Node = Expr | Statement | Offer


def formula_of(routine: Routine) -> Expr | None:
    """The one expression that is the whole routine."""
    body = routine.body
    return body[0].value if routine.pure and len(body) == 1 and isinstance(body[0], Return) else None


def callees(call: Call) -> Iterable[Routine]:
    return call.target.routines.values() if isinstance(call.target, Dispatch) else (call.target,)


@cache
def _parts(sort: Any) -> tuple[str, ...]:
    return tuple(it.name for it in fields(sort) if sort is not Const and it.name not in ("type", "span"))


def children(node: Node) -> Iterator[Node]:
    for name in _parts(cast(Any, type(node))):
        value = getattr(node, name)
        if isinstance(value, tuple):
            yield from value
        elif isinstance(value, Node):
            yield value


def walk(*nodes: Node) -> Iterator[Node]:
    """Every node under these, once each, without following calls."""
    pending, seen = list(nodes), set()
    while pending:
        node = pending.pop()
        if node not in seen:
            seen.add(node)
            yield node
            pending.extend(children(node))


def reachable(*nodes: Node) -> Iterator[Node]:
    """Every node under these, and in the routines that they call."""
    pending: list[tuple[Node, ...]] = [nodes]
    seen: set[Routine] = set()
    for body in pending:
        for node in walk(*body):
            yield node
            if isinstance(node, Call):
                pending += [routine.body for routine in callees(node) if routine not in seen]
                seen.update(callees(node))


def is_fixed(formula: Routine) -> bool:
    """It reads nothing that play changes."""
    return not any(isinstance(it, Read) or (isinstance(it, Apply) and it.op.reads) for it in reachable(*formula.body))


def size(formula: Expr, size_of: Callable[[Routine], int], largest: int) -> int:
    """In nodes, with those of the values that it uses if they are no larger than `largest`."""
    nodes = list(walk(formula))
    called = [max(map(size_of, callees(node)), default=0) for node in nodes if isinstance(node, Call)]
    return len(nodes) + sum(it for it in called if it <= largest)


def assigned(block: Iterable[Statement]) -> set[Local]:
    return {step.local for step in steps(block) if isinstance(step, Assign)}


def mentions(value: Node, local: Local) -> bool:
    return any(isinstance(node, Var) and node.local is local for node in walk(value))


def steps(block: Iterable[Statement]) -> Iterator[Statement]:
    """Every statement in a block, nested ones too."""
    pending = list(block)
    for step in pending:
        yield step
        if isinstance(step, If):
            pending += (*step.then, *step.otherwise)
        elif isinstance(step, Loop | ForEach | Repeat | Pass):
            pending += step.body
