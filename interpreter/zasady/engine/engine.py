"""A game compiled for one number of players: all that its states share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, Protocol

from attrs import frozen

from zasady.engine.kernel.budget import surface
from zasady.engine.kernel.offers import Offers
from zasady.engine.kernel.things import Things
from zasady.engine.secrets.tables import Tables
from zasady.engine.tables.geometry import Geometry
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.moves import Moves
from zasady.engine.tables.names import Names
from zasady.engine.tables.slots import WORK, Frames, Slots
from zasady.errors import PlayError
from zasady.model.code import Local, Pass, Program, Routine, Statement
from zasady.model.rules import Zone

Function = Callable[..., Any]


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

    def __init__(self, layout: Layout, kind_sorts: list[int], shuffled_lazily: frozenset[Zone]) -> None:
        self.layout = layout
        self.kind_sorts = kind_sorts
        self.blank = layout.blank()
        """The state before set-up."""
        self.geometry = Geometry(layout)
        self.things = Things(layout, self.blank, shuffled_lazily)
        self.names = Names(layout)
        self.moves = Moves(self.names, layout.looks)
        self.offers = Offers(layout, self.moves, self.things)


class Engine:
    def __init__(self, program: Program, parts: Parts, explicit: bool, code: Code) -> None:
        self.program, self.rules, self.explicit, self.code = program, program.rules, explicit, code
        self.layout, self.blank, self.geometry = parts.layout, parts.blank, parts.geometry
        self.things, self.names, self.moves, self.offers = parts.things, parts.names, parts.moves, parts.offers
        self.secrets = Tables(self)

    def work_out(self, formula: Routine, slots: Slots, *arguments: Any) -> Any:
        """A formula's value. Its first argument is `you`."""
        function = self.code.function(formula)
        slots[WORK] = 0
        try:
            return function(slots, *arguments)
        except Exception as error:
            surface(slots)
            raise self.code.explain(error, ()) from error.with_traceback(None)
        finally:
            slots[WORK] = 0
