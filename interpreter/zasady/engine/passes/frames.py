"""Fixes where play can pause, and what each pause keeps, before anything is optimised. Saves rest on both.

A paused routine keeps its parameters and the names in reach, in their order, but for constants.
"""

from __future__ import annotations

from collections.abc import Iterator

from attrs import define, evolve, field

from zasady.engine.engine import Point
from zasady.engine.passes import luck
from zasady.engine.passes.constants import VARIES, Constants, Values
from zasady.engine.passes.flat import Landing, Pause, blocks, var
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Block, Const, Local, Routine, Statement

_DEEPEST = 6
"""Saves number the points of routines that share a title in the order of `_visit`, which this is part of."""


@define(eq=False)
class Planned:
    """A routine without luck, dead branches or loops over lists that pause."""

    body: Block = ()
    places: dict[Local, int] = field(factory=dict)
    """Of each kept name, in the frame."""
    constants: Values = field(factory=dict)
    widest: int = 0


class Frames:
    def __init__(self, program: code.Program, constants: Constants, *, explicit: bool) -> None:
        self.program, self.constants, self.explicit = program, constants, explicit
        self.points = [Point("start", program.main, None, program.main.parameters)]
        self.planned: dict[Routine, Planned] = {}
        self.left_phases = {
            constants.value(it.args[0], {}) for it in program.steps if isinstance(it, code.Do) and it.op is op.END_PHASE
        }
        self._pausing_steps = (code.Ask, code.Mark, *([code.Roll, code.Shuffle, code.Deal, code.Settle] * explicit))
        self._pausing = self._find_pausing()
        self._waiting: dict[Routine, None] = {}
        self.plan(program.main)

    def plan(self, routine: Routine) -> Planned:
        """Only formulas call the trial of an action, so it is planned when they need it."""
        self._waiting = {} if routine in self.planned else {routine: None}
        while self._waiting:
            self._visit(next(iter(self._waiting)), 1)
        return self.planned[routine]

    def _find_pausing(self) -> set[Routine | code.Dispatch]:
        callers: dict[Routine | code.Dispatch, list[Routine | code.Dispatch]] = {self.program.main: []}
        pending, pausing = list(callers), list[Routine | code.Dispatch]()
        for caller in pending:
            called: list[Routine | code.Dispatch]
            if isinstance(caller, code.Dispatch):
                called = list(caller.routines.values())
            else:
                steps = list(code.steps(caller.body))
                called = [step.call.target for step in steps if isinstance(step, code.Run)]
                pausing += [caller] * any(isinstance(step, self._pausing_steps) for step in steps)
            for target in called:
                pending += [target] * (target not in callers)
                callers.setdefault(target, []).append(caller)
        found: set[Routine | code.Dispatch] = set()
        for target in pausing:
            if target not in found:
                found.add(target)
                pausing += callers[target]
        return found

    def pauses(self, step: Statement) -> bool:
        """Whether play may stop, or begin, inside it."""
        if isinstance(step, code.Run):
            return step.call.target in self._pausing
        return isinstance(step, self._pausing_steps) or any(self.pauses(it) for block in blocks(step) for it in block)

    def reach(self, call: code.Call, depth: int) -> None:
        self._waiting.update((routine, None) for routine in code.callees(call) if routine not in self.planned)
        if isinstance(call.target, Routine) and call.target in self._waiting and depth < _DEEPEST:
            self._visit(call.target, depth + 1)

    def _visit(self, routine: Routine, depth: int) -> None:
        del self._waiting[routine]
        self.planned[routine] = plan = Planned()
        plan.body = _Planner(self, routine, plan, depth).block(routine.body)


class _Planner:
    def __init__(self, frames: Frames, routine: Routine, plan: Planned, depth: int) -> None:
        self._frames, self._routine, self._plan, self._depth = frames, routine, plan, depth
        self._assigned = code.assigned(routine.body)
        self._kept: list[Local] = []
        self._inside: code.Pass | None = None
        self._keep(*routine.parameters)

    def _keep(self, *locals_: Local | None) -> None:
        for local in locals_:
            if local and not local.fleeting:
                self._plan.places[local] = len(self._kept)
                self._kept.append(local)

    def _point(self, role: str, step: Statement) -> int:
        points = self._frames.points
        points.append(Point(role, self._routine, step, tuple(self._kept), self._inside))  # type: ignore[arg-type]
        self._plan.widest = max(self._plan.widest, len(self._kept))
        return len(points) - 1

    def block(self, block: Block, *item: Local) -> Block:
        frames, size, planned = self._frames, len(self._kept), list[Statement]()
        self._keep(*item)
        for written in block:
            steps = luck.explicit(written, frames.program.ordered) if frames.explicit else luck.seeded(written)
            if written not in steps:
                self._assigned |= code.assigned(steps)
            for step in steps:
                planned += self._step(step)
        del self._kept[size:]
        return tuple(planned)

    def _step(self, step: Statement) -> Iterator[Statement]:
        frames, constants = self._frames, self._plan.constants
        match step:
            case code.Let():
                value = VARIES if step.local in self._assigned else frames.constants.value(step.value, constants)
                if value is VARIES:
                    self._keep(step.local)
                    yield step
                else:
                    constants[step.local] = value
            case code.If() if (test := frames.constants.value(step.test, constants)) is not VARIES:
                yield from self.block(step.then if test else step.otherwise)
            case code.If():
                yield code.If(step.span, step.test, self.block(step.then), self.block(step.otherwise))
            case code.Loop():
                yield code.Loop(step.span, self.block(step.body))
            case code.ForEach() if not frames.pauses(step):
                yield evolve(step, body=self.block(step.body, step.local))
            case code.ForEach() | code.Repeat():
                yield from self._counting_down(step)
            case code.Run():
                frames.reach(step.call, self._depth)
                yield Pause(step.span, step, self._point("call", step), (*self._kept,)) if frames.pauses(step) else step
                self._keep(step.into)
            case code.Ask():
                self._point("ask", step)
                yield Pause(step.span, step, self._point("answer", step), (*self._kept,))
                self._keep(step.branch, step.answer)
            case code.Mark():
                yield Landing(step.span, self._point("mark", step))
            case code.Pass():
                self._inside = step
                body = self.block(step.body)
                yield from (evolve(step, body=body),) if step.phase in frames.left_phases else body
                if step.phase in frames.left_phases and frames.pauses(step):
                    yield Landing(step.span, self._point("exit", step))
                self._inside = None
            case _:
                yield step

    def _counting_down(self, step: code.ForEach | code.Repeat) -> Block:
        span = step.span
        if isinstance(step, code.ForEach):
            left, start = Local("items to come", step.source.type), step.source
            is_done = Apply(t.FLAG, op.NEGATE, (code.Reduce(t.FLAG, "any", var(left)),))
            lap: Block = (
                code.Take(span, step.local, code.Reduce(step.local.type, "first", var(left))),
                code.Assign(span, left, Apply(left.type, op.REST, (var(left),))),
            )
            body = self.block(step.body, left, step.local)
        else:
            left, start = Local("times to come", t.NUMBER), step.times
            is_done = Apply(t.FLAG, op.AT_MOST, (var(left), Const(t.NUMBER, 0)))
            lap = (code.Assign(span, left, Apply(t.NUMBER, op.ONE_LESS, (var(left),))),)
            body = self.block(step.body, left)
        return code.Let(span, left, start), code.Loop(span, (code.If(span, is_done, (code.Break(span),)), *lap, *body))
