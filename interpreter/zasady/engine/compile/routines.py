"""Writes a routine as one Python function.

A formula is `f(S, arguments...)`. An effect is `f(S, pc, locals...)`, where `pc` is 0 for a fresh start or else the
point at which to go on; the function then skips ahead to that point, and sets `pc` to 0 there. To pause, it returns
its frame `(pc, locals...)`, and each caller adds its own.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from zasady.engine.compile import chance
from zasady.engine.compile.formulas import Formulas
from zasady.engine.compile.polish import merge_guards, reuse_temporaries
from zasady.engine.compile.questions import write_moves
from zasady.engine.compile.unit import Unit
from zasady.engine.compile.values import Bindings, Value
from zasady.engine.compile.writer import UNCHECKED_COST, Line, Origin, Writer
from zasady.engine.engine import Point
from zasady.engine.kernel import journal
from zasady.engine.tables.slots import ANSWER, ASK, JOURNAL, PLAYER, RESULT, SUBJECT
from zasady.model import code, limits
from zasady.model import types as t
from zasady.model.rules import Counter

_ENDLESS = UNCHECKED_COST + 1


def write_routine(unit: Unit, routine: code.Routine) -> tuple[list[Line], int]:
    """Its lines, and the most work that a call does before it counts a step."""
    return _Routine(unit, routine).write()


class _Routine:
    def __init__(self, unit: Unit, routine: code.Routine) -> None:
        self._unit, self._routine, self._pauses = unit, routine, unit.analysis.pauses
        self._out = Writer(Origin(routine.span, routine.title))
        self._formulas = Formulas(unit, self._out)
        self._bound: Bindings = {}
        self._frame: list[code.Local] = []
        """The locals in reach, which are named v0, v1..."""
        self._widest = 0
        self._inside: code.Pass | None = None
        self._assigned = {step.local for step in code.steps(routine.body) if isinstance(step, code.Assign)}

    def write(self) -> tuple[list[Line], int]:
        out, routine = self._out, self._routine
        parameters = ["S", *([] if routine.pure else ["pc"]), *map(self._declare, routine.parameters)]
        with out.block("") as header:
            if self._unit.reached is not None:
                out.line(f"{self._unit.share(self._unit.reached.add)}({self._unit.share(routine)})")
            self._block(routine.body)
            if self._unit.must_count_step(routine, out.cost):
                out.count_step(1, pauses=not routine.pure and self._pauses(*routine.body))
                out.cost = 1
        parameters += [f"v{index}=None" for index in range(len(routine.parameters), self._widest)]
        header.text = f"def {self._unit.name_of(routine)}({', '.join(parameters)}):"
        merge_guards(out.lines)
        reuse_temporaries(out.lines)
        return out.lines, out.cost

    def _declare(self, local: code.Local) -> str:
        name = self._out.name() if local.fleeting else f"v{len(self._frame)}"
        if not local.fleeting:
            self._frame.append(local)
        self._bound[local] = Value(name, certain=local.certain)
        self._formulas.loops.seats = [f"v{n}" for n, it in enumerate(self._frame) if it.certain and it.type == t.PLAYER]
        return name

    def _text(self, node: code.Expr) -> str:
        return self._formulas.value(node, self._bound).text

    def _constant(self, node: code.Expr) -> Any:
        """The value of a formula that is just a constant, or the name of one."""
        while isinstance(node, code.Call) and isinstance(node.target, code.Routine):
            formula = self._unit.analysis.inlined(node.target) if self._unit.optimises else None
            if formula is None:
                break
            node = formula
        return node.value if isinstance(node, code.Const) else None

    @property
    def _last_point(self) -> int:
        return len(self._unit.points) - 1

    def _point(self, role: Any, step: code.Statement) -> str:
        """Number the next point, and give the frame that goes on there."""
        self._unit.points.append(Point(role, self._routine, step, tuple(self._frame), self._inside))
        self._widest = max(self._widest, len(self._frame))
        return f"({self._last_point}, {''.join(f'v{index}, ' for index in range(len(self._frame)))})"

    @contextmanager
    def _scope(self) -> Iterator[None]:
        size = len(self._frame)
        yield
        del self._frame[size:]

    @contextmanager
    def _unless_resuming(self, *, needed: bool = True) -> Iterator[None]:
        with self._out.aside() as lines:
            yield
        if lines and needed:
            with self._out.block("if not pc:"):
                self._out.place(lines)
        else:
            self._out.place(lines)

    def _block(self, block: code.Block) -> None:
        """It is entered only with `pc` at 0 or at one of its own points."""
        unit = self._unit
        steps = [
            plain
            for step in block
            for plain in (
                chance.explicit(step, unit.program.ordered) if unit.explicit else chance.seeded(step, self._constant)
            )
        ]
        added = set(steps).difference(block)
        self._assigned |= {step.local for step in code.steps(added) if isinstance(step, code.Assign)}
        left = sum(map(self._pauses, steps))
        with self._scope():
            for pausing, group in itertools.groupby(steps, self._pauses):
                if not pausing:
                    with self._unless_resuming(needed=left > 0):
                        for step in group:
                            self._step(step)
                    continue
                for step in group:
                    left -= 1
                    if not left:
                        self._step(step)
                        continue
                    with self._out.block("") as guard:
                        self._step(step)
                    guard.text = f"if pc <= {self._last_point}:"

    def _step(self, step: code.Statement) -> None:
        out = self._out
        with out.at(Origin(step.span, self._routine.title)):
            match step:
                case code.Let():
                    self._let(step)
                case code.Assign():
                    name = self._bound[step.local].text
                    out.line(f"{name} = {self._text(step.value)}")
                    self._limit(name, step.local.type)
                case code.Write():
                    with self._if_it_has_one(step):
                        self._write(step)
                case code.Reset():
                    self._reset(step.counter)
                case code.Do():
                    out.cost += self._formulas.layout.place // 10
                    out.line(self._formulas.filled(step.template, step.args, self._bound)[0])
                case code.If():
                    self._if(step)
                case code.Loop():
                    with out.loop("while True:", _ENDLESS, pauses=self._pauses(step)):
                        self._block(step.body)
                case code.ForEach():
                    self._for_each(step)
                case code.Repeat():
                    self._repeat(step)
                case code.Break():
                    out.line("break")
                case code.Return():
                    self._return(step)
                case code.Run():
                    self._run(step)
                case code.Ask():
                    self._ask(step)
                case code.Mark():
                    self._point("mark", step)
                    out.line("pc = 0")
                case code.Pass():
                    self._pass(step)
                case _:
                    raise AssertionError(step)

    def _let(self, step: code.Let) -> None:
        value = self._formulas.value(step.value, self._bound)
        if value.known and step.local not in self._assigned:
            self._bound[step.local] = value
        else:
            self._out.line(f"{self._declare(step.local)} = {value.text}")

    def _limit(self, name: str, type_: t.Type) -> None:
        if type_ == t.NUMBER:
            self._out.line(f"if not -{limits.NUMBER} <= {name} <= {limits.NUMBER}: too_big()")

    def _if_it_has_one(self, step: code.Write) -> AbstractContextManager[object]:
        """A counter that things have only in one zone stays at its start elsewhere."""
        within, layout = step.counter.within, self._formulas.layout
        if within is None or not isinstance(step.address, code.Address):
            return nullcontext()
        place = f"S[{self._text(step.address.args[0])} + {layout.place}]"
        return self._out.block(f"if {place} in {self._unit.share(layout.inside[within])}:")

    def _write(self, step: code.Write) -> None:
        out, counter = self._out, step.counter
        slot, value = self._formulas.atom(step.address, self._bound).text, self._formulas.value(step.value, self._bound)
        least = -limits.NUMBER if counter.least is None else counter.least
        most = limits.NUMBER if counter.most is None else counter.most
        if value.known:
            name = self._formulas.constant(counter.within_bounds(value.value)).text
        else:
            name = out.name()
            out.line(f"{name} = {value.text}")
            if counter.type.item == t.NUMBER:
                out.line(f"{name} = clamped({name}, {least}, {most})")
            elif counter.type == t.NUMBER:
                out.line(f"if {name} > {most}: {'too_big()' if counter.most is None else f'{name} = {most}'}")
                out.line(f"elif {name} < {least}: {'too_big()' if counter.least is None else f'{name} = {least}'}")
        if not counter.quiet or counter.seen_by != "all":
            out.line(f"S[{JOURNAL}] = (S[{JOURNAL}], {journal.SET}, {slot}, {name}, S[{slot}])")
        out.line(f"S[{slot}] = {name}")
        if changes := self._formulas.layout.changes.get(counter):
            out.line(f"S[{changes}] = (S[{changes}], {slot})")

    def _reset(self, counter: Counter) -> None:
        run, out = self._formulas.layout.slots[counter], self._out
        firsts = self._unit.parts.blank[run.start : run.stop]
        out.cost += len(run) // 10
        if len(run) == 1:
            out.line(f"S[{run.start}] = {self._formulas.constant(firsts[0]).text}")
        elif changes := self._formulas.layout.changes.get(counter):
            chain, slot = out.name(), out.name()
            out.line(f"{chain}, S[{changes}] = S[{changes}], ()")
            with out.block(f"while {chain}:"):
                out.line(f"{chain}, {slot} = {chain}")
                out.line(f"S[{slot}] = {self._unit.share(self._unit.parts.blank)}[{slot}]")
            out.line(f"if {chain} is None: S[{run.start}:{run.stop}] = {self._unit.share(firsts)}")
        else:
            out.line(f"S[{run.start}:{run.stop}] = {self._unit.share(firsts)}")
        if counter.seen_by != "all" and run:
            out.line(f"S[{JOURNAL}] = (S[{JOURNAL}], {journal.RESET}, {run.start})")

    def _if(self, step: code.If, *, chained: bool = False) -> None:
        out, pausing = self._out, self._pauses(step)
        with out.aside() as lines:
            test = self._formulas.test(step.test, self._bound)
        if chained and (lines or test.known):
            with out.block("else:"):
                self._branch(step, test, lines, "if", pausing)
        else:
            self._branch(step, test, lines, "elif" if chained else "if", pausing)

    def _branch(self, step: code.If, test: Value, lines: list[Line], keyword: str, pausing: bool) -> None:
        out = self._out
        if test.known:
            self._block(step.then if test.value else step.otherwise)
            return
        with self._unless_resuming(needed=pausing):
            out.place(lines)
        with out.block(f"{keyword} {test.text}:") as header:
            self._block(step.then)
        if self._pauses(*step.otherwise):
            header.text = f"{keyword} (pc <= {self._last_point} if pc else {test.text}):"
        elif pausing:
            header.text = f"{keyword} pc or {test.text}:"
        if len(step.otherwise) == 1 and isinstance(step.otherwise[0], code.If):
            with out.at(Origin(step.otherwise[0].span, self._routine.title)):
                self._if(step.otherwise[0], chained=True)
        elif step.otherwise:
            with out.block("else:"):
                self._block(step.otherwise)

    def _for_each(self, step: code.ForEach) -> None:
        out, pausing = self._out, self._pauses(step)
        with self._scope():
            with self._unless_resuming(needed=pausing):
                items = self._formulas.value(step.source, self._bound)
                if pausing:
                    rest = self._declare(code.Local("items to come", step.source.type))
                    out.line(f"{rest} = {items.text}")
            item = self._declare(step.local)
            with (
                out.loop(f"while pc or {rest}:", items.size, pauses=True)
                if pausing
                else out.each(item, items.text, items.size)
            ):
                if pausing:
                    out.cost += items.size // 10
                    out.line(f"if not pc: {item} = {rest}[0]; {rest} = {rest}[1:]")
                self._block(step.body)

    def _repeat(self, step: code.Repeat) -> None:
        out, pausing = self._out, self._pauses(step)
        with self._scope():
            with self._unless_resuming(needed=pausing):
                times = self._formulas.value(step.times, self._bound)
                left = self._declare(code.Local("times to come", t.NUMBER))
                out.line(f"{left} = {times.text}")
            laps = max(0, times.value) if times.known else _ENDLESS
            with out.loop(f"while pc or {left} > 0:" if pausing else f"while {left} > 0:", laps, pauses=pausing):
                out.line(f"if not pc: {left} -= 1" if pausing else f"{left} -= 1")
                self._block(step.body)

    def _return(self, step: code.Return) -> None:
        result = self._routine.result
        text = self._text(step.value) if step.value else repr(result.blank if result else None)
        if self._routine.pure:
            self._out.line(f"return {text}")
            return
        if result:
            self._out.line(f"S[{RESULT}] = {text}")
        self._out.line("return")

    def _run(self, step: code.Run) -> None:
        out, pausing = self._out, self._pauses(step)
        with self._unless_resuming(needed=pausing):
            call = self._formulas.call(step.call, self._bound, is_effect=True).text
            out.line(f"paused = {call}" if pausing else call)
            if pausing:
                out.line(f"if paused: return paused + ({self._point('call', step)},)")
        if pausing:
            out.line("pc = 0")
        if step.into:
            out.line(f"{self._declare(step.into)} = S[{RESULT}]")

    def _ask(self, step: code.Ask) -> None:
        out, formulas = self._out, self._formulas
        self._point("ask", step)
        frame, answer, point = self._point("answer", step), out.name(), self._last_point
        with out.block(f"if pc == {self._last_point}:"):
            out.line(f"{answer} = S[{ANSWER}]")
            out.line("pc = 0")
        with out.block("else:"):
            if isinstance(step, chance.AskChance) and step.odds:
                moves = formulas.atom(step.odds, self._bound).text
            else:
                moves = write_moves(formulas, step, self._bound).text
            asks_always = step.always and not any(offer.declines for offer in step.offers)
            with out.block(f"if {moves if asks_always else f'len({moves}) > 1'} or pc:"):
                out.line(f"S[{ASK}] = {moves}")
                out.line(f"S[{PLAYER}] = {self._text(step.player)} + 0")
                if step.subject:
                    out.line(f"S[{SUBJECT}] = {self._text(step.subject)}")
                out.line(f"return ({frame},)")
            out.line(f"{answer} = {'(None, None)' if step.branch else None}")
            if not asks_always and not isinstance(step, chance.AskChance) and self._unit.analysis.is_telling(step):
                move = out.name()
                with out.block(f"for {move} in {moves}:"):
                    out.line(f"{answer} = {moves}[{move}]")
                    entry = f"{journal.ONLY}, {self._text(step.player)}, {move}, {answer}, {point}, {frame}"
                    out.line(f"S[{JOURNAL}] = (S[{JOURNAL}], {entry})")
            elif not asks_always:
                out.line(f"for {answer} in {moves}.values(): pass")
        names = [self._declare(local) for local in (step.branch, step.answer) if local]
        out.line(f"{', '.join(names)} = {answer}")
        if step.answer.type == t.NUMBER and not step.answer.fleeting:
            out.line(f"{names[-1]} = {names[-1]} or 0")

    def _pass(self, step: code.Pass) -> None:
        out, self._inside = self._out, step
        if step.phase not in self._unit.analysis.left_phases:
            self._block(step.body)
        else:
            with out.block("") as guard:
                with out.block("try:"):
                    self._block(step.body)
                with out.block("except Leave as leaving:"):
                    out.line(f"if leaving.args[0] != {step.phase}: raise")
            guard.text = f"if pc <= {self._last_point}:"
            if self._pauses(step):
                self._point("exit", step)
                out.line("pc = 0")
            else:
                guard.text = "if True:"
        self._inside = None
