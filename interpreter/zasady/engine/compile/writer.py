"""Lines of generated Python, each with the rule that it came from, and the budget checks between them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from attrs import define, frozen

from zasady.engine.kernel.faults import CHECK_EVERY
from zasady.engine.tables.slots import STEPS
from zasady.errors import Span

UNCHECKED_COST = 1_000_000
"""A loop whose worst case is below this many operations runs without counting steps."""
LIGHT_CALL = 1_000
HEAVY_CALL = 100_000
"""A function that may cost more counts a step itself; one whose callers do not know its cost, from `LIGHT_CALL` on."""

_FEW_LAPS = 16
_COUNT_STEP = (f"S[{STEPS}] = steps = S[{STEPS}] + 1", f"if not steps & {CHECK_EVERY - 1}: check_budget(S)")


@frozen
class Origin:
    span: Span
    title: str
    caller: Origin | None = None
    """For a value that is written out in place of its call."""

    def with_callers(self) -> list[Origin]:
        return [self, *(self.caller.with_callers() if self.caller else ())]


@define
class Line:
    depth: int
    text: str
    origin: Origin


class Writer:
    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.lines: list[Line] = []
        self.depth = 0
        self.cost = 0
        """The worst case of the work written so far in the innermost loop."""
        self.laps = 1
        """How often the present line may run, by the loops around it."""
        self._names = 0

    def name(self) -> str:
        self._names += 1
        return f"t{self._names}"

    def line(self, text: str) -> Line:
        self.cost += 1
        self.lines.append(Line(self.depth, text, self.origin))
        return self.lines[-1]

    @contextmanager
    def at(self, origin: Origin) -> Iterator[None]:
        outer, self.origin = self.origin, origin
        yield
        self.origin = outer

    @contextmanager
    def block(self, header: str) -> Iterator[Line]:
        """The header can still be rewritten once the block is done."""
        first = self.line(header)
        self.depth += 1
        yield first
        if self.lines[-1] is first:
            self.line("pass")
        self.depth -= 1

    @contextmanager
    def loop(
        self, header: str, most_laps: int, *, pauses: bool = False, counting_header: Callable[[], str] | None = None
    ) -> Iterator[None]:
        """`counting_header` writes a header that counts the steps itself, once there are more than a few laps."""
        outer_cost, outer_laps = self.cost, self.laps
        self.cost, self.laps = 0, outer_laps * most_laps
        with self.block(header) as first:
            start = len(self.lines)
            yield
            cost = self.cost * most_laps
            if counting_header and cost > UNCHECKED_COST >= self.cost * _FEW_LAPS:
                first.text, cost = counting_header(), self.cost * _FEW_LAPS
            elif cost > UNCHECKED_COST:
                self.count_step(start, pauses=pauses)
                cost = 1
        self.cost, self.laps = outer_cost + cost, outer_laps

    def each(self, item: str, items: str, most_laps: int) -> AbstractContextManager[None]:
        """A loop over a list, which counts steps only if the list turns out long."""

        def counting_header() -> str:
            held = self.name()
            return f"for {item} in ({held} if len({held} := {items}) <= {_FEW_LAPS} else counted(S, {held})):"

        return self.loop(f"for {item} in {items}:", most_laps, counting_header=counting_header)

    def count_step(self, index: int, *, pauses: bool) -> None:
        """Going on after a pause is no new step."""
        guard = [Line(self.depth, "if not pc:", self.origin)] if pauses else []
        self.lines[index:index] = [*guard, *(Line(self.depth + pauses, text, self.origin) for text in _COUNT_STEP)]

    @contextmanager
    def aside(self) -> Iterator[list[Line]]:
        """Collect lines without placing them yet."""
        outer, depth = self.lines, self.depth
        self.lines, self.depth = [], 0
        yield self.lines
        self.lines, self.depth = outer, depth

    def place(self, lines: list[Line]) -> None:
        for line in lines:
            line.depth += self.depth
        self.lines += lines
