"""A game compiled for one number of players: all that its states share."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal, Protocol, TypeVar

from attrs import frozen

from zasady.engine.kernel.budget import surface
from zasady.engine.kernel.offers import Offers
from zasady.engine.kernel.things import Things
from zasady.engine.secrets.tables import Tables
from zasady.engine.tables.geometry import Geometry
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.lazy import Lazy
from zasady.engine.tables.moves import Moves
from zasady.engine.tables.names import Names
from zasady.engine.tables.questions import Question, question_at
from zasady.engine.tables.slots import WORK, Frames, Slots
from zasady.engine.tables.tiling import Tiling
from zasady.errors import PlayError
from zasady.model.code import Local, Pass, Program, Routine, Statement
from zasady.model.rules import Rules, Zone
from zasady.wasm import Bits, natively

Function = Callable[..., Any]
T = TypeVar("T")


@frozen(eq=False)
class Point:
    """A place where a paused routine goes on. The point before an `answer` asks the question again."""

    role: Literal["start", "ask", "answer", "call", "mark", "exit"]
    routine: Routine
    statement: Statement | None
    locals: tuple[Local, ...]
    inside: Pass | None = None


class Code(Protocol):
    points: list[Point]
    resume: list[Function]
    """The function of each point."""

    def function(self, routine: Routine) -> Function: ...

    def unfolded_points(self) -> list[Point]:
        """The points as they would be if no value counted as constant."""

    def explain(self, error: BaseException, waiting: Frames) -> PlayError: ...


class Parts:
    """The tables and helpers that compiled code works with."""

    def __init__(self, layout: Layout, kind_sorts: list[Bits], shuffled_lazily: frozenset[Zone]) -> None:
        self.layout = layout
        self.kind_sorts = kind_sorts
        self.blank: Slots = layout.blank()
        """The state before set-up."""
        self.geometry: Geometry = Geometry(layout)
        self.tiling: Tiling = Tiling(layout)
        self.things: Things = Things(layout, self.blank, shuffled_lazily)
        self.names = Names(layout, self.tiling)
        self.moves = Moves(self.names, layout)
        self.offers: Offers = Offers(layout, self.moves, self.things)


class Unexplained(PlayError):
    """A fault in native code, which keeps no lines. Python finds the place by doing the same again."""

    def __init__(self) -> None:
        pass


def _unexplained(engine: Engine, error: BaseException, waiting: Frames) -> PlayError:
    return Unexplained()


class Engine:
    rules: Rules
    layout: Layout
    blank: Slots
    geometry: Geometry
    things: Things
    offers: Offers

    def __init__(self, program: Program, parts: Parts, explicit: bool, code: Code) -> None:
        self.program, self.rules, self.explicit, self.code = program, program.rules, explicit, code
        self.layout, self.blank, self.geometry = parts.layout, parts.blank, parts.geometry
        self.things, self.names, self.moves, self.offers = parts.things, parts.names, parts.moves, parts.offers
        self.parts, self.tiling = parts, parts.tiling
        self.resume: list[Callable[..., Frames | None]] = code.resume
        self.secrets: Tables = Tables(self)
        self.natives: dict[object, Any] = {}
        """What `native.compiled` has made for it."""
        self._derived: dict[object, Any] = {}

    def derived(self, make: Callable[[Engine], T]) -> T:
        """Tables that a higher layer works out from this engine, made once."""
        if make not in self._derived:
            self._derived.setdefault(make, make(self))
        made: T = self._derived[make]
        return made

    @cached_property
    def questions(self) -> Lazy[int, Question]:
        """By point."""
        return Lazy(lambda point: question_at(self.code.points[point]), range(len(self.code.points)))

    @cached_property
    def score(self) -> Function:
        return self.code.function(self.program.score)

    @cached_property
    def evaluation(self) -> tuple[Function, int]:
        """How a seat stands, and the sign that makes higher better."""
        formula = self.program.evaluate
        return (self.code.function(formula), 1) if formula else (self.score, -1 if self.rules.lowest_wins else 1)

    @cached_property
    def team(self) -> Function | None:
        return self.code.function(self.program.team) if self.program.team else None

    @cached_property
    def tie_breaks(self) -> list[Function]:
        return [self.code.function(formula) for formula in self.program.ties]

    @cached_property
    def ways_out(self) -> dict[int, tuple[int, int, int]]:
        """For a point inside a phase's pass: the phase, the point after the pass, and how many locals that keeps."""
        found: dict[int, tuple[int, int, int]] = {}
        nearest: dict[Statement | None, tuple[int, int]] = {}
        for number, point in reversed([*enumerate(self.code.points)]):
            nearest[point.statement] = number, len(point.locals)
            if point.inside and point.inside in nearest:
                found[number] = (point.inside.phase, *nearest[point.inside])
        return found

    @natively(_unexplained)
    def explain(self, error: BaseException, waiting: Frames) -> PlayError:
        return self.code.explain(error, waiting)

    def work_out(self, formula: Routine, slots: Slots, *arguments: Any) -> Any:
        """A formula's value. Its first argument is `you`."""
        return self.value(self.code.function(formula), slots, arguments)

    def value(self, function: Function, slots: Slots, arguments: tuple[Any, ...]) -> Any:
        """The same for a formula's function."""
        slots[WORK] = 0
        try:
            value = function(slots, *arguments)
        except Exception as error:
            slots[WORK] = 0
            surface(slots)
            raise self.explain(error, ()) from error.with_traceback(None)
        slots[WORK] = 0
        return value
