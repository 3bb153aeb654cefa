"""What the analysis of secrets has found, as plain tables for the code that runs during play."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from attrs import frozen

from zasady.engine.tables.lazy import Lazy
from zasady.engine.tables.looks import bits
from zasady.engine.tables.slots import FIRST_THING
from zasady.errors import PlayError
from zasady.model import code
from zasady.model import types as t
from zasady.model.marks import true_marks
from zasady.model.rules import Counter, Store, Zone
from zasady.model.secrecy import Answer, Secrecy, Source, Taint, answers_in, blanks_told, secrecy_of
from zasady.wasm import Bits

if TYPE_CHECKING:
    from zasady.engine.engine import Engine, Function, Point

PLAIN, THING, FACE, ZONE = range(4)
"""What the items of a value are."""
WORKED_OUT, CHOSEN, ROLLED, GIVEN = range(4)
"""How a local got its value."""


@frozen(eq=False)
class Shape:
    """A type."""

    item: int
    is_list: bool
    blank: Any
    least: int
    count: int
    """The items that it may have are so many numbers from `least` on; none if they cannot be listed."""
    is_flag: bool

    def option(self, index: int) -> Any:
        return index > 0 if self.is_flag else self.least + index


@frozen(eq=False)
class Mark:
    """An open counter of hidden things."""

    offset: int
    """From a thing to its slot."""
    fitting: dict[int, Bits]
    """If the mark says what its thing is: for each value, the things that it is true of."""


class Formula:
    """It is compiled when first needed."""

    def __init__(self, engine: Engine, routine: code.Routine) -> None:
        self._code, self._routine = engine.code, routine

    @cached_property
    def function(self) -> Function:
        return self._code.function(self._routine)


@frozen(eq=False)
class Doubt:
    """When a seat cannot tell a value."""

    always: bool
    holders: tuple[int, ...]
    """Unless each of these locals is that seat."""
    values: Bits
    """If it cannot tell the value of one of these parameters, as bits."""
    things: Bits
    """Or the things that one of these names."""


@frozen(eq=False)
class Held:
    """A local of a waiting routine, or an argument of the call that it waits for. Formulas take the frame's locals."""

    index: int
    """Among the locals. For an argument: the local that it is, or -1."""
    shape: Shape
    value: Doubt
    things: Doubt
    how: int
    formula: Formula | None
    """The list that it was chosen or rolled from, or else its value. None if that needs a local that is gone."""
    player: Formula | None = None
    secret: bool = False
    may_decline: bool = False

    @property
    def is_pick(self) -> bool:
        return self.player is not None and self.shape.item in (THING, FACE)


@frozen(eq=False)
class Pause:
    """A point where a routine waits."""

    held: tuple[Held, ...]
    """The locals that may be secret."""
    arguments: tuple[Held, ...]
    told: Bits
    """The parameters that everybody has been told by now, as bits."""
    control: Doubt
    """Whether a secret choice or a hidden counter has led here."""
    is_plain: bool
    """It has no secret but what its caller may have given it."""


class Tables:
    """For one engine. Nothing is worked out before it is needed."""

    def __init__(self, engine: Engine) -> None:
        self._program, self._points, self._blank = engine.program, engine.code.points, engine.blank
        self._layout = layout = engine.layout
        self._engine = engine
        self._answers: dict[code.Routine, dict[code.Local, Answer]] = {}
        self.blanks: list[list[tuple[int, int]]] = [
            [(n, item_of(type_)) for n, type_ in blanks_told(it)] for it in layout.rules.events
        ]
        """For each event: the arguments that its text tells, and what their items are."""
        self.has_hidden_counters = any(counter.seen_by != "all" for counter in layout.rules.counters)

    @cached_property
    def _secrecy(self) -> Secrecy:
        return secrecy_of(self._program)

    def _slots(self, stores: Iterable[Store]) -> list[int]:
        return sorted(slot for store in stores for slot in self._layout.slots[store])

    @cached_property
    def own(self) -> list[Bits]:
        """Each thing's bit."""
        return [1 << thing for thing in range(self._layout.things.stop)]

    @cached_property
    def chains(self) -> list[int]:
        """The slots of `Layout.changes`."""
        return list(self._layout.changes.values())

    @cached_property
    def may_need_replay(self) -> bool:
        """False if no state of this game has hidden values, but only hidden things."""
        if self.has_hidden_counters or self.hints or self.marks:
            return True
        for point in self.pauses.domain:
            pause = self.pauses[point]
            doubts = [pause.control, *[it.value for it in pause.held if not it.is_pick]]
            doubts += [doubt for it in pause.arguments for doubt in (it.value, it.things)]
            if any(it.is_pick and it.secret for it in pause.held) or any(it.always or it.holders for it in doubts):
                return True
        return False

    @cached_property
    def hidden(self) -> list[int]:
        """The slots of hidden counters. `veiled` and `may_hide_none` are those of `Secrecy`."""
        return self._slots(it for it in self._layout.rules.counters if it.seen_by != "all")

    @cached_property
    def veiled(self) -> set[int]:
        return set(self._slots(self._secrecy.veiled if self.has_hidden_counters else ()))

    @cached_property
    def may_hide_none(self) -> set[int]:
        return set(self._slots(self._secrecy.may_hide_none if self.has_hidden_counters else ()))

    @cached_property
    def from_counters(self) -> bool:
        """A hidden counter's value may come from a hidden counter."""
        return self.has_hidden_counters and any(isinstance(it, Counter) for it in self._secrecy.origins)

    @cached_property
    def from_things(self) -> bool:
        return self.hints or any(isinstance(it, Zone) for it in self._secrecy.origins)

    @cached_property
    def hints(self) -> bool:
        return self._secrecy.hints

    @cached_property
    def marks(self) -> list[int]:
        """The slots of things' open counters that may hold a secret: which thing was picked, or what it is."""
        marked = {
            step.counter
            for step, pickers in self._secrecy.marks.items()
            if any(step.counter not in self._traits or not isinstance(it.store, Zone) for it in pickers)
        }
        stores = [it for it in self._layout.thing_stores if isinstance(it, Counter) and it.seen_by == "all"]
        return self._slots(it for it in stores if it in marked or not self._starts_alike(it))

    def _starts_alike(self, counter: Counter) -> bool:
        return len({self._blank[slot] for slot in self._layout.slots[counter]}) <= 1

    @cached_property
    def open_marks(self) -> list[Counter]:
        """The counters that everybody sees even on a thing that they cannot name."""
        return [it for it in self._layout.rules.counters if it.is_mark and self._starts_alike(it)]

    @cached_property
    def _traits(self) -> dict[Counter, code.Routine]:
        found = true_marks(self._program) if self.open_marks else {}
        return {it: found[it] for it in self.open_marks if it in found}

    @cached_property
    def mark_tables(self) -> list[Mark]:
        """One for each of the open marks."""
        return [
            Mark(self._layout.slots[it].start - FIRST_THING, self._by_trait(self._traits.get(it)))
            for it in self.open_marks
        ]

    def _by_trait(self, trait: code.Routine | None) -> dict[int, Bits]:
        found: dict[int, Bits] = {}
        if trait is None or (trait.result and trait.result.is_list):
            return found
        for thing in self._layout.things:
            # A thing of another catalogue has no such field.
            with suppress(PlayError):
                value = self._engine.work_out(trait, self._blank[:], thing)
                if value is not None:
                    found[int(value)] = found.get(value, 0) | 1 << thing
        return found

    @cached_property
    def pointers(self) -> list[int]:
        """The slots of counters that name things."""
        return self._slots(it for it in self._layout.rules.counters if item_of(it.type) != PLAIN)

    @cached_property
    def stores(self) -> list[Place]:
        """By slot, from the first zone's on."""
        found: list[Any] = [None] * self._layout.size
        for store, run in self._layout.slots.items():
            shape = self._shape(store.type if isinstance(store, Counter) else t.THINGS, store)
            width = len(run) // max(1, len(self._layout.things)) if store.per[:1] == (t.THING,) else 0
            is_zone, is_quiet = isinstance(store, Zone), isinstance(store, Counter) and store.quiet
            place = Place(
                shape,
                run.start,
                run.stop,
                width,
                is_zone,
                is_quiet,
                self._slots([store.within]) if store.within else [],
            )
            found[run.start : run.stop] = [place] * len(run)
        return found

    @cached_property
    def shared(self) -> list[int]:
        """The slots of the counters that are not those of things."""
        return self._slots(it for it in self._layout.rules.counters if t.THING not in it.per)

    @cached_property
    def quiet(self) -> list[list[int]]:
        """For each seat: those of them that it sees change with no entry in the journal."""
        layout = self._layout
        slots = [slot for slot in self.shared if self.stores[slot].is_quiet and not self.stores[slot].shape.item]
        return [[slot for slot in slots if layout.sees(seat, slot)] for seat in range(layout.players)]

    @cached_property
    def first_copy(self) -> list[int]:
        return [0] * FIRST_THING + [next(bits(self._layout.twins[thing])) for thing in self._layout.things]

    @cached_property
    def jumbled(self) -> list[int]:
        """The slots of the hidden zones that have no order."""
        return self._slots(it for it in self._layout.rules.zones.values() if it.seen_by != "all" and not it.stack)

    @cached_property
    def belongings(self) -> list[list[int]]:
        """For each thing, the slots of its own zones and counters."""
        layout = self._layout
        owned = [[n for it in layout.thing_stores for n in layout.owned_by(it, thing)] for thing in layout.things]
        return [[]] * FIRST_THING + owned

    def _shape(self, type_: t.Type, store: Store | None = None) -> Shape:
        item = type_.item or type_
        options = range(2 if item == t.FLAG else 0)
        if isinstance(store, Counter) and store.least is not None and store.most is not None:
            options = range(store.least, store.most + 1)
        elif item.base in ("kind", "thing", "player", "space", "region"):
            options = self._layout.members(item)
        return Shape(item_of(type_), type_.is_list, type_.blank, options.start, len(options), item == t.FLAG)

    @cached_property
    def naming_things(self) -> Lazy[int, list[tuple[int, int]]]:
        """By point: each place in its frames that names things, and what its items are."""

        def places(point: int) -> list[tuple[int, int]]:
            items = [item_of(local.type) for local in self._points[point].locals]
            return [(index, item) for index, item in enumerate(items, 1) if item != PLAIN]

        return Lazy(places, range(len(self._points)))

    def answers(self, point: Point) -> dict[code.Local, Answer]:
        """The choices and rolls that a routine still holds there under their names."""
        if point.routine not in self._answers:
            self._answers[point.routine] = answers_in(point.routine)
        return {local: it for local, it in self._answers[point.routine].items() if local in point.locals}

    @cached_property
    def pauses(self) -> Lazy[int, Pause]:
        """By point."""
        return Lazy(lambda point: self._pause(self._points[point]), range(len(self._points)))

    def _pause(self, point: Point) -> Pause:
        if point.role not in ("answer", "call", "mark"):
            return Pause((), (), 0, _doubt((), point), True)
        step, parameters, steps = point.statement, point.routine.parameters, list(code.steps(point.routine.body))
        wait = self._secrecy.waits.get(step) if step else None
        if wait is None:
            # Explicit chance asks where the rules do not. The locals there are as at the worst of the other places.
            waits = [self._secrecy.waits[it] for it in steps if it in self._secrecy.waits]
            known = {local: taint for it in waits for local, taint in it.locals.items() if taint.value}
        else:
            known = wait.locals
        assigned = {it.local for it in steps if isinstance(it, code.Assign)}
        lets = {it.local: it.value for it in steps if isinstance(it, code.Let)}
        items = {it.local: it.source for it in steps if isinstance(it, code.ForEach)}
        answers, held = self.answers(point), []

        def formula(value: code.Expr | None) -> Formula | None:
            routine = _formula(value, point, lets)
            return Formula(self._engine, routine) if routine else None

        def holding(index: int, type_: t.Type, taint: Taint, how: int, value: code.Expr | None, *more: Any) -> Held:
            doubts = _doubt(taint.value, point), _doubt(taint.things, point)
            return Held(index, self._shape(type_), *doubts, how, formula(value), *more)

        for index, local in enumerate(point.locals):
            # The compiler's own locals say what a loop has still to do.
            loops = [it for type_, it in wait.loops if type_ == local.type and it.value] if wait else []
            taint, answer = known.get(local, loops[-1] if loops else Taint()), answers.get(local)
            if answer and answer.options and (taint.value or item_of(local.type) in (THING, FACE)):
                ask = answer.step if isinstance(answer.step, code.Ask) else None
                declines = bool(ask and not ask.branch and any(offer.declines for offer in ask.offers))
                declines = declines and not _is_tested(local, step, steps)
                more = formula(answer.step.player), answer.step.secret, declines
                held.append(holding(index, local.type, taint, CHOSEN if ask else ROLLED, answer.options, *more))
            elif taint.value and local in items:
                held.append(holding(index, local.type, taint, CHOSEN, items[local]))
            elif taint.value:
                how = GIVEN if local in parameters else WORKED_OUT
                held.append(holding(index, local.type, taint, how, lets.get(local)))
        arguments = []
        for value, taint in zip(step.call.args, wait.arguments, strict=True) if wait and wait.arguments else ():  # type: ignore[union-attr]
            passed = value.local if isinstance(value, code.Var) else None
            index = point.locals.index(passed) if passed in point.locals else -1
            arguments.append(holding(index, value.type, taint, WORKED_OUT, value if taint.value else None))
        told = [n for n, it in enumerate(parameters) if wait and it not in assigned and not known[it].value]
        control = [it for it in wait.control if it.sort == "secret" and not isinstance(it.store, Zone)] if wait else []
        doubts = [doubt for it in (*held, *arguments) for doubt in (it.value, it.things)]
        is_plain = not (control or any(it.player for it in held) or any(it.always or it.holders for it in doubts))
        return Pause(tuple(held), tuple(arguments), sum(1 << n for n in told), _doubt(control, point), is_plain)


@frozen(eq=False)
class Place:
    """A zone or counter, with all its owners."""

    shape: Shape
    start: int
    stop: int
    width: int
    """For one that things have: how many slots each has. Otherwise 0."""
    is_zone: bool
    is_quiet: bool
    within: list[int]
    """The zones in which things have it. Empty if they do anywhere."""


def item_of(type_: t.Type) -> int:
    return {"thing": THING, "face": FACE, "zone": ZONE}.get((type_.item or type_).base, PLAIN)


def _doubt(sources: Iterable[Source], point: Point) -> Doubt:
    holders = {it.holder for it in sources if it.sort == "secret"}
    kept = tuple(index for index, local in enumerate(point.locals) if local in holders)
    values, things = (
        sum(1 << it.holder for it in sources if it.sort == sort and isinstance(it.holder, int))
        for sort in ("value", "things")
    )
    return Doubt(len(kept) < len(holders), kept, values, things)


def _mentioned(value: code.Expr) -> list[code.Local]:
    return [node.local for node in code.walk(value) if isinstance(node, code.Var)]


def _is_tested(local: code.Local, goal: code.Statement | None, steps: list[code.Statement]) -> bool:
    """The goal lies among steps that are made only for an answer, so there is one."""
    tests = [it for it in steps if isinstance(it, code.If) and local in _mentioned(it.test)]
    return any(goal in list(code.steps([it])) for it in tests)


def _formula(value: code.Expr | None, point: Point, lets: dict[code.Local, code.Expr]) -> code.Routine | None:
    while value:
        bound = {node.local for node in code.walk(value) if isinstance(node, code.Bind | code.Filter | code.Map)}
        missing = next((it for it in _mentioned(value) if it not in bound and it not in point.locals), None)
        if missing is None:
            body = (code.Return(point.routine.span, value),)
            return code.Routine(point.routine.title, point.routine.span, point.locals, True, value.type, body)
        # A frame need not keep a local whose value is the same in every game.
        value = (
            code.Bind(value.type, missing, lets[missing], value) if missing in lets and not missing.fleeting else None
        )
    return None
