"""Flattens the statements of a routine.

A formula takes its arguments. An effect takes `pc` and then its frame's locals. To pause, it returns its frame, and
each caller adds its own.
"""

from __future__ import annotations

from functools import partial

from attrs import define

from zasady.engine.engine import Parts
from zasady.engine.passes.builder import Builder
from zasady.engine.passes.flat import PC, AskChance, Each, Landing, Origin, Pause, Question, last_point
from zasady.engine.passes.formulas import Formulas
from zasady.engine.passes.frames import Planned
from zasady.engine.passes.guards import Bindings
from zasady.engine.passes.inlining import Inlining
from zasady.engine.passes.menus import Menus
from zasady.engine.passes.questions import Peeking, list_moves
from zasady.engine.passes.terms import Terms
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Block, Const, Expr, Local, Routine, Var
from zasady.model.rules import Counter


@define(eq=False)
class Flat:
    routine: Routine
    width: int
    """Its frames have at most so many locals, named v0, v1 and so on. The first are its parameters."""
    body: Block
    called: list[Routine | code.Dispatch]


class Flattener:
    def __init__(
        self, parts: Parts, terms: Terms, inlining: Inlining, peeking: Peeking, menus: Menus, routine: Routine
    ) -> None:
        self._menus = menus
        self._parts, self._terms, self._peeking, self._routine = parts, terms, peeking, routine
        self._out = Builder(terms, Origin.at(routine.span, routine))
        self._formulas = Formulas(parts, inlining, self._out)
        self._assigned: set[Local] = set()
        self._bound: Bindings = {}
        self._plan = Planned()

    def flatten(self, plan: Planned | None, reached: set[Routine] | None) -> Flat:
        """A formula has no plan. With `reached`, it adds itself to that set when it runs."""
        routine, inlining, terms = self._routine, self._formulas.inlining, self._terms
        self._plan = plan or Planned(routine.body, {local: place for place, local in enumerate(routine.parameters)})
        self._assigned = code.assigned(self._plan.body)
        self._bound = {local: terms.constant(local.type, value) for local, value in self._plan.constants.items()}
        for local in routine.parameters:
            self._declare(local, certain=local.certain and routine not in inlining.doubts)
        if reached is not None:
            self._out.do(op.TRACE, terms.table(reached.add), terms.table(inlining.originals.get(routine, routine)))
        self._steps(self._plan.body)
        return Flat(
            routine, max(self._plan.widest, len(routine.parameters)), self._out.taken(), [*self._formulas.called]
        )

    def _declare(self, local: Local, *, certain: bool = False, most: int | None = None) -> Var:
        place = self._plan.places.get(local)
        name = self._out.lasting_name() if place is None else f"v{place}"
        self._bound[local] = variable = self._terms.variable(name, local.type, certain=certain, most=most)
        if local.fleeting:
            # With no answer it is none, whatever its type.
            self._terms.facts[variable] = self._terms.facts[variable]._replace(certain=False)
        return variable

    def _value(self, node: Expr) -> Expr:
        self._formulas.inlining.note_repeats(node)
        return self._formulas.value(node, self._bound)

    def _block(self, block: Block) -> Block:
        return self._out.aside(lambda: self._steps(block))[0]

    def _forget(self, changed: set[Local], *, paused: bool = False) -> None:
        """All but that certain names are not none. A sample may redraw what a pause keeps."""
        names = {it for local, it in self._bound.items() if local not in changed and (local.certain or not paused)}
        self._out.known = {
            test: truth
            for test, truth in self._out.known.items()
            if isinstance(test, Apply) and test.op is op.IS_NONE and test.args[0] in names and isinstance(truth, Const)
        }

    def _steps(self, block: Block) -> None:
        out = self._out
        for step in block:
            temporaries, paused = out.temporaries, bool(last_point(step))
            if out.known and isinstance(step, code.Loop | code.ForEach):
                self._forget(code.assigned((step,)), paused=paused)
            out.origin = Origin.at(step.span, self._routine)
            if isinstance(step, code.If):
                self._if(step, paused)
            else:
                self._step(step)
            out.temporaries = temporaries
            if out.known:
                self._forget(code.assigned((step,)), paused=paused)

    def _if(self, step: code.If, paused: bool) -> None:
        out, test = self._out, self._value(step.test)
        if isinstance(test, Const) and not paused:
            self._steps(step.then if test.value else step.otherwise)
            return
        origin, branches = out.origin, []
        for block, truth in ((step.then, True), (step.otherwise, False)):
            outer = out.enter(test, truth)
            if paused:
                self._forget(set())
            self._steps(block)
            branches.append(out.exit(outer))
        out.steps.append(code.If(origin, test, *branches))
        if step.then and not step.otherwise and isinstance(step.then[-1], code.Break | code.Return):
            out.assume(test, False)

    def _step(self, step: code.Statement) -> None:
        out, terms = self._out, self._terms
        match step:
            case code.Let():
                self._let(step)
            case code.Assign():
                variable = self._bound[step.local]
                assert isinstance(variable, Var)
                out.assign(variable, self._value(step.value))
            case code.Write():
                self._write(step)
            case code.Reset():
                self._reset(step.counter)
            case code.Do():
                out.do(step.op, *map(self._value, step.args))
            case code.Loop():
                out.steps.append(code.Loop(out.origin, self._block(step.body)))
            case code.ForEach() if self._routine.pure:
                # Nothing changes the list meanwhile, so it need not be built.
                self._formulas.loops.each(step.source, self._bound, partial(self._lap, step))
            case code.ForEach():
                items = self._value(step.source)
                self._forget(set())
                item = self._declare(step.local, certain=True).local
                out.steps.append(Each(out.origin, item, items, self._block(step.body), terms.facts[items].most))
            case code.Pass():
                out.steps.append(code.Pass(out.origin, step.phase, self._block(step.body)))
            case code.Break():
                out.steps.append(out.leave())
            case code.Return():
                self._return(step)
            case code.Run():
                self._run(step, None)
            case Pause(step=code.Run() as run):
                self._run(run, step)
            case Pause(step=code.Ask() as ask):
                self._ask(ask, step)
            case Landing():
                out.steps.append(Landing(out.origin, step.point))
            case _:
                raise AssertionError(step)

    def _lap(self, step: code.ForEach, item: Expr) -> None:
        self._bound[step.local] = self._out.held(item)
        self._steps(step.body)

    def _let(self, step: code.Let) -> None:
        out, local, value = self._out, step.local, self._value(step.value)
        is_certain = isinstance(step, code.Take) or out.is_certain(value)
        if local in self._assigned:
            later = [
                it.value for it in code.steps(self._plan.body) if isinstance(it, code.Assign) and it.local is local
            ]
            stays = is_certain and local.certain and all(isinstance(it, Apply) and not it.op.gives_none for it in later)
            variable = self._declare(local, certain=stays, most=max(limits.NUMBER, self._terms.facts[value].most))
        else:
            may_be_redrawn = self._plan.widest and not local.certain
            most = self._terms.facts[value].most
            variable = self._declare(local, certain=is_certain and not may_be_redrawn, most=most)
        out.assign(variable, value)
        if is_certain:
            out.assume(self._terms.apply(op.IS_NONE, t.FLAG, variable), False)

    def _write(self, step: code.Write) -> None:
        out, terms, layout, within = self._out, self._terms, self._parts.layout, step.counter.within
        if within is None or not isinstance(step.address, code.Address):
            self._set(step)
            return
        # A counter that things have only in one zone stays at its start elsewhere.
        zone = out.apply(op.ZONE_OF, t.ZONE, self._value(step.address.args[0]))
        has_one = out.apply(op.AMONG, t.FLAG, terms.table(layout.inside[within]), zone)
        out.when(has_one, *out.aside(lambda: self._set(step))[0])

    def _set(self, step: code.Write) -> None:
        out, terms, counter = self._out, self._terms, step.counter
        slot, value = out.held(self._value(step.address)), self._value(step.value)
        least = terms.number(-limits.NUMBER if counter.least is None else counter.least)
        most = terms.number(limits.NUMBER if counter.most is None else counter.most)
        if counter.type.item == t.NUMBER:
            value = out.apply(op.CLAMPED, counter.type, value, least, most)
        elif counter.type == t.NUMBER:
            value = terms.unbounded(value)
            for bound, limit, operation in ((counter.least, least, op.HIGHER), (counter.most, most, op.LOWER)):
                value = value if bound is None else out.apply(operation, t.NUMBER, value, limit)
            if counter.role == "counter" and None in (counter.least, counter.most):
                value = terms.bounded(value, limits.NUMBER)
        out.do(op.STORE if counter.quiet and counter.seen_by == "all" else op.SET, slot, value)
        if chain := self._parts.layout.changes.get(counter):
            out.do(op.NOTE_WRITTEN, terms.number(chain), slot)

    def _reset(self, counter: Counter) -> None:
        out, terms, run = self._out, self._terms, self._parts.layout.slots[counter]
        first, firsts = terms.number(run.start), self._parts.blank[run.start : run.stop]
        if len(run) == 1:
            out.do(op.STORE, first, terms.constant(counter.type, firsts[0]))
        elif chain := self._parts.layout.changes.get(counter):
            out.do(op.RESET_WRITTEN, first, terms.table(firsts), terms.number(chain))
        else:
            out.do(op.RESET_ALL, first, terms.table(firsts))
        if counter.seen_by != "all" and run:
            out.do(op.TELL_RESET, first)

    def _return(self, step: code.Return) -> None:
        out, result = self._out, self._routine.result or t.NONE
        value = self._value(step.value) if step.value else self._terms.constant(result, result.blank)
        if self._routine.result and not self._routine.pure:
            out.do(op.GIVE, value)
        out.steps.append(code.Return(out.origin, value if self._routine.pure else None))

    def _frame(self, pause: Pause) -> Expr:
        kept = [self._bound[local] for local in pause.kept]
        return self._terms.apply(op.LISTED, op.TABLE, self._terms.number(pause.point), *kept)

    def _run(self, step: code.Run, pause: Pause | None) -> None:
        out, terms = self._out, self._terms
        call, paused = self._formulas.call(step.call, self._bound, is_effect=True), out.temporary(t.NONE)
        out.assign(paused, call)
        if pause:
            frames = terms.apply(op.JOINED, op.TABLE, paused, terms.apply(op.LISTED, op.TABLE, self._frame(pause)))
            out.when(terms.negate(terms.apply(op.IS_NONE, t.FLAG, paused)), code.Return(out.origin, frames))
            out.steps.append(Landing(out.origin, pause.point))
        if step.into:
            out.assign(self._declare(step.into), terms.apply(op.RESULT, step.into.type))

    def _ask(self, step: code.Ask, pause: Pause) -> None:
        out, terms, answer = self._out, self._terms, self._out.temporary(op.TABLE)
        self._forget(set(), paused=True)
        asking, _ = out.aside(lambda: self._asking_unless(step, pause, answer))
        answered = (out.assignment(answer, terms.apply(op.ANSWER, t.NONE)),)
        out.steps.append(Question(out.origin, pause.point, asking, answered))
        item: Expr = answer
        if step.branch:
            out.assign(self._declare(step.branch), terms.item(t.NONE, answer, terms.zero))
            item = terms.item(t.NONE, answer, terms.number(1))
        variable = self._declare(step.answer)
        out.assign(variable, item)
        if step.answer.type == t.NUMBER and not step.answer.fleeting:
            is_missing = terms.apply(op.IS_NONE, t.FLAG, terms.variable(variable.local.name, t.NONE))
            out.when(is_missing, out.assignment(variable, terms.zero))

    def _asking_unless(self, step: code.Ask, pause: Pause, answer: Var) -> None:
        out, terms = self._out, self._terms
        is_spared = self._value(step.unless) if step.unless else terms.false
        if is_spared is terms.false:
            self._asking(step, pause, answer)
            return
        # A save may wait at a question that would now be passed over.
        is_spared = terms.logic("and", is_spared, terms.negate(terms.variable(PC.name, t.FLAG)))
        nothing = out.assignment(answer, terms.table((None, None)) if step.branch else terms.none)
        asking, _ = out.aside(lambda: self._asking(step, pause, answer))
        out.steps.append(code.If(out.origin, is_spared, (nothing,), asking))

    def _asking(self, step: code.Ask, pause: Pause, answer: Var) -> None:
        out, terms, odds = self._out, self._terms, step.odds if isinstance(step, AskChance) else None
        moves = out.held(self._value(odds)) if odds else list_moves(self._formulas, self._menus, step, self._bound)
        asks_always = step.is_always_asked

        def pausing() -> None:
            out.do(op.ASK, moves, self._value(step.player))
            if step.subject:
                out.do(op.ASK_ABOUT, self._value(step.subject))
            out.steps.append(code.Return(out.origin, terms.apply(op.LISTED, op.TABLE, self._frame(pause))))

        count = (
            terms.number(len(moves.value)) if isinstance(moves, Const) else terms.apply(op.MOVE_COUNT, t.NUMBER, moves)
        )
        is_asked = terms.apply(op.LESS, t.FLAG, terms.number(0 if asks_always else 1), count)
        is_asked_again = terms.variable(PC.name, t.FLAG)
        out.when(terms.logic("or", is_asked, is_asked_again), *out.aside(pausing)[0])
        nothing = terms.table((None, None)) if step.branch else terms.none
        if not asks_always and not odds and self._peeking.is_telling(step):
            out.do(op.TELL_LONE, moves, self._value(step.player), self._frame(pause))
        out.assign(answer, nothing if asks_always else terms.apply(op.LONE_ANSWER, t.NONE, moves, nothing))
