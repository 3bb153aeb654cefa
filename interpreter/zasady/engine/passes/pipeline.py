"""Takes routines through the passes: frames, flattening, metering, resuming."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from zasady.engine.kernel.binding import Kernel
from zasady.engine.passes.constants import Constants, unchanging
from zasady.engine.passes.flat import Origin, parts
from zasady.engine.passes.frames import Frames
from zasady.engine.passes.inlining import Inlining
from zasady.engine.passes.menus import Menus
from zasady.engine.passes.metering import Meter, with_depth
from zasady.engine.passes.questions import Peeking
from zasady.engine.passes.resuming import Resuming
from zasady.engine.passes.routines import Flat, Flattener
from zasady.engine.passes.terms import Terms
from zasady.errors import Finding, RulesError
from zasady.model import code
from zasady.model.code import Dispatch, Expr, Routine


def too_nested(routine: Routine) -> RulesError:
    message = "This has too many loops and conditions inside one another. Move some into a verb or a value."
    return RulesError([Finding(routine.span, "too-large", message)])


class Pipeline:
    def __init__(self, program: code.Program, kernel: Kernel, *, explicit: bool, reached: set[Routine] | None) -> None:
        self._program, self._kernel, self._explicit, self._reached = program, kernel, explicit, reached
        self._terms, self._peeking = Terms(kernel, unchanging(program)), Peeking()
        self._inlining, self._menus = Inlining(enabled=reached is None), Menus()
        self._meter, self._resuming = Meter(self._terms, self._cost_of_calls), Resuming(self._terms)
        self._costs: dict[Routine | Dispatch, int] = {}
        self._calls: dict[Expr, int] = {}

    @cached_property
    def frames(self) -> Frames:
        try:
            return Frames(self._program, Constants(self._program, self._kernel), explicit=self._explicit)
        except RecursionError:
            raise too_nested(self._program.main) from None

    @cached_property
    def unfolded_frames(self) -> Frames:
        constants = Constants(self._program, self._kernel, follows_calls=False)
        return Frames(self._program, constants, explicit=self._explicit)

    def lowered(self, root: Routine) -> Iterator[Flat | Dispatch]:
        """It and all that it calls, but for what was given before. What is called comes first, where it can."""
        running: dict[Routine | Dispatch, tuple[Flat | Dispatch, Iterator[Routine | Dispatch]]] = {}
        recursive: set[Routine | Dispatch] = set()
        target: Routine | Dispatch | None = root
        while target or running:
            if target in running:
                recursive.update(target.routines.values() if isinstance(target, Dispatch) else (target,))
            elif isinstance(target, Dispatch) and target not in self._costs:
                running[target] = target, iter(target.routines.values())
            elif isinstance(target, Routine) and target not in self._costs:
                flat = self._flattened(target)
                running[target] = flat, iter(flat.called)
            if not running:
                return
            key = next(reversed(running))
            found, called = running[key]
            if (target := next(called, None)) is None:
                del running[key]
                if isinstance(found, Dispatch):
                    self._costs[key] = max((self._costs.get(it, 1) for it in found.routines.values()), default=0)
                else:
                    self._finish(found, is_recursive=key in recursive)
                yield found

    def _flattened(self, routine: Routine) -> Flat:
        plan = None if routine.pure else self.frames.plan(routine)
        try:
            flattener = Flattener(self._kernel.parts, self._terms, self._inlining, self._peeking, self._menus, routine)
            return flattener.flatten(plan, self._reached)
        except RecursionError:
            raise too_nested(routine) from None

    def _finish(self, flat: Flat, *, is_recursive: bool) -> None:
        origin = Origin.at(flat.routine.span, flat.routine)
        try:
            body, self._costs[flat.routine] = self._meter.routine(flat.body, origin, is_recursive=is_recursive)
            body = self._resuming.block(body)
            flat.body = with_depth(self._terms, body, origin) if is_recursive else body
        except RecursionError:
            raise too_nested(flat.routine) from None

    def _cost_of_calls(self, formula: Expr) -> int:
        """A routine that is not finished leads back here, and so charges for itself."""
        if self._terms.facts[formula].total:
            return 0
        if formula not in self._calls:
            own = self._costs.get(formula.target, 1) if isinstance(formula, code.Call) else 0
            self._calls[formula] = own + sum(map(self._cost_of_calls, parts(formula)))
        return self._calls[formula]
