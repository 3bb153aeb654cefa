"""One engine's generated functions, and the way back from a line of them to its rule."""

from __future__ import annotations

import functools
import threading
import traceback
import warnings
from types import CodeType
from typing import Any

from zasady.engine.engine import Function, Parts, Point
from zasady.engine.kernel.binding import Kernel
from zasady.engine.kernel.faults import Fault, Leave, MissingField, TooDeep
from zasady.engine.passes.flat import Origin
from zasady.engine.passes.pipeline import Pipeline, too_nested
from zasady.engine.passes.routines import Flat
from zasady.engine.python.source import Line, Source
from zasady.engine.tables.slots import Frames
from zasady.errors import Finding, PlayError, RulesError
from zasady.model import code, limits
from zasady.model.collector import collector_paused
from zasady.wasm import natively

_LONGEST_CHAIN = 12
_ATTRIBUTES = frozenset(["add", "append", "args", "count", "extend"])
"""The only ones that generated code may name."""


class Unit:
    def __init__(
        self, program: code.Program, parts: Parts, *, explicit: bool, reached: set[code.Routine] | None
    ) -> None:
        self._program, self._looks, self.kernel = program, parts.layout.looks, Kernel(parts)
        self.pipeline = Pipeline(program, self.kernel, explicit=explicit, reached=reached)
        self.source = Source(self.kernel)
        self.namespace = self.source.namespace
        self.points: list[Point] = []
        self.resume: list[Function] = []
        self.lowered: list[Flat | code.Dispatch] = []
        self.lines: list[Line] = []
        self._first_lines: dict[CodeType, int] = {}
        self._functions: dict[code.Routine, Function] = {}
        self._lock = threading.Lock()
        self._refusal: RulesError | None = None

    def function(self, routine: code.Routine) -> Function:
        """Compile a routine and all that it calls, unless that is done."""
        if routine not in self._functions:
            with self._lock, collector_paused():
                if self._refusal:
                    raise self._refusal
                try:
                    self._define_all(routine)
                except RulesError as error:
                    self._refusal = error
                    raise
        return self._functions[routine]

    def unfolded_points(self) -> list[Point]:
        return self.pipeline.unfolded_frames.points

    def _define_all(self, root: code.Routine) -> None:
        functions, done = dict(self._functions), len(self.lowered)
        for found in self.pipeline.lowered(root):
            self.lowered.append(found)
            if isinstance(found, Flat):
                functions[found.routine] = self._define(found)
        for found in self.lowered[done:]:
            if isinstance(found, code.Dispatch):
                self._fill(found, functions)
        if root is self._program.main and not self.points:
            self.points += self.pipeline.frames.points
            self.resume += [functions.get(point.routine, _never) for point in self.points]
        self._functions = functions

    def _define(self, flat: Flat) -> Function:
        try:
            lines = self.source.function(flat)
            if len(self.lines) + len(lines) > limits.GENERATED_LINES:
                raise RulesError(
                    [Finding(flat.routine.span, "too-large", "With this, the game has too many rules to run.")]
                )
            with warnings.catch_warnings():
                # Python doubts such things as `5 is None`, which folding may leave behind.
                warnings.simplefilter("ignore", SyntaxWarning)
                compiled = compile(
                    "\n".join([" " * it.depth + it.text for it in lines]), "<rules>", "exec", dont_inherit=True
                )
        except (RecursionError, SyntaxError, MemoryError):
            # Python limits how deeply blocks and brackets nest.
            raise too_nested(flat.routine) from None
        exec(compiled, self.namespace)
        function: Function = self.namespace[self.source.name(flat.routine)]
        self._audit(function.__code__)
        self._first_lines[function.__code__] = len(self.lines) - 1
        self.lines += lines
        return function

    def _fill(self, dispatch: code.Dispatch, functions: dict[code.Routine, Function]) -> None:
        example = next(iter(dispatch.routines.values()), None)
        blank = example.result.blank if example and example.pure and example.result else None
        by_kind = {kind: functions[routine] for kind, routine in dispatch.routines.items()}

        @natively(_giving(blank))
        def nothing(*_: object) -> object:
            return blank

        self.namespace[self.source.name(dispatch)] = self._looks.table(
            lambda it: by_kind.get(self._looks.kind[it], nothing)
        )

    def _audit(self, compiled: CodeType) -> None:
        for name in compiled.co_names:
            is_routine = name[0] == "r" and name[1:].isdecimal()
            if not (is_routine or name in _ATTRIBUTES or (name in self.namespace and name[0] != "_")):
                raise AssertionError(f"generated code names {name!r}")
        if any(isinstance(constant, str | bytes | CodeType) for constant in compiled.co_consts):
            raise AssertionError("generated code holds text")

    def explain(self, error: BaseException, waiting: Frames) -> PlayError:
        """The fault behind an exception in generated code, at its place in the rules."""
        main = self._program.main
        running = [
            self.lines[self._first_lines[frame.f_code] + number]
            for frame, number in traceback.walk_tb(error.__traceback__)
            if frame.f_globals is self.namespace
        ]
        origins = [origin for line in reversed(running) for origin in line.origin.with_callers()]
        for point in (self.points[frame[0]] for frame in waiting):
            origins.append(Origin.at((point.statement or point.routine).span, point.routine))
        origins = origins or [Origin.at(main.span, main)]
        if isinstance(error, TooDeep | RecursionError):
            # The innermost rule may be a bystander. One that goes round, in the last file to add to it, is to blame.
            spans = [it.span for it in origins[:100]]
            repeated = [it for it in origins[:100] if spans.count(it.span) > 2]
            added = [it for it in repeated if it.source is not main.span.source]
            origins = [*(added or repeated)[:1], *origins]
        places = dict.fromkeys((it.routine.title, it.span) for it in origins if it.routine is not main)
        chain = [f"{title} ({span})" for title, span in list(places)[:_LONGEST_CHAIN]]
        return PlayError([Finding(origins[0].span, *self._cause(error))], chain)

    def _cause(self, error: BaseException) -> tuple[str, str]:
        match TooDeep() if isinstance(error, RecursionError) else error:
            case Fault() as fault:
                return fault.code, fault.message
            case Leave(phase=phase):
                return (
                    "not-running",
                    f"This ends the phase '{list(self._program.rules.phases)[phase]}', which is not running now.",
                )
            case MissingField(look=look, name=name):
                return "missing-field", self._looks.why_missing(look, name)
        return "internal", f"Zasady could not carry this out, which is a bug in Zasady ({error!r})."


@functools.lru_cache(typed=True)
def _giving(blank: object) -> Function:
    def give() -> object:
        return blank

    return give


@natively(_giving(None))
def _never(*_: Any) -> None:
    raise AssertionError("play cannot wait here")
