"""What the compiler must know about routines before it writes them."""

from __future__ import annotations

from collections.abc import Iterable

from zasady.model import code

_LARGEST_INLINED = 120


def callees(call: code.Call) -> Iterable[code.Routine]:
    return call.target.routines.values() if isinstance(call.target, code.Dispatch) else [call.target]


def formula_of(routine: code.Routine) -> code.Expr | None:
    """The one expression that is the whole routine."""
    body = routine.body
    return body[0].value if routine.pure and len(body) == 1 and isinstance(body[0], code.Return) else None


class Analysis:
    def __init__(self, main: code.Routine, *, explicit: bool) -> None:
        self._pausing_steps: tuple[type, ...] = (code.Ask, code.Mark)
        self._pausing_steps += (code.Roll, code.Shuffle, code.Settle) if explicit else ()
        self._pausing: set[code.Routine | code.Dispatch] = set()
        self._known: dict[code.Statement, bool] = {}
        self._sizes: dict[code.Routine, int] = {}
        self.left_phases: set[int] = set()
        """Those that some `end PHASE` names."""
        self._find_pausing(main)

    def _find_pausing(self, main: code.Routine) -> None:
        callers: dict[code.Routine | code.Dispatch, list[code.Routine | code.Dispatch]] = {main: []}
        pending: list[code.Routine | code.Dispatch] = [main]
        pausing: list[code.Routine | code.Dispatch] = []
        for caller in pending:
            if isinstance(caller, code.Dispatch):
                called: list[code.Routine | code.Dispatch] = list(caller.routines.values())
            else:
                steps = list(code.steps(caller.body))
                called = [step.call.target for step in steps if isinstance(step, code.Run)]
                if any(isinstance(step, self._pausing_steps) for step in steps):
                    pausing.append(caller)
                self.left_phases |= {
                    step.args[0].value
                    for step in steps
                    if isinstance(step, code.Do) and "Leave" in step.template and isinstance(step.args[0], code.Const)
                }
            for target in called:
                if target not in callers:
                    pending.append(target)
                callers.setdefault(target, []).append(caller)
        for target in pausing:
            if target not in self._pausing:
                self._pausing.add(target)
                pausing += callers[target]

    def pauses(self, *block: code.Statement) -> bool:
        """Whether play may stop, or begin, inside these steps."""
        return any(map(self._pauses, block))

    def _pauses(self, step: code.Statement) -> bool:
        if step not in self._known:
            if isinstance(step, code.Run):
                self._known[step] = step.call.target in self._pausing
            else:
                inner = [child for child in code.children(step) if isinstance(child, code.Statement)]
                self._known[step] = isinstance(step, self._pausing_steps) or self.pauses(*inner)
        return self._known[step]

    def inlined(self, routine: code.Routine) -> code.Expr | None:
        """The formula to write in place of a call, if it is small enough."""
        return formula_of(routine) if self._size(routine) <= _LARGEST_INLINED else None

    def _size(self, routine: code.Routine) -> int:
        if routine not in self._sizes:
            # Too large until shown otherwise, which also keeps a routine out of itself.
            self._sizes[routine] = _LARGEST_INLINED + 1
            formula = formula_of(routine)
            if formula:
                nodes = list(code.walk(formula))
                targets = [node.target for node in nodes if isinstance(node, code.Call)]
                sizes = [self._size(target) for target in targets if isinstance(target, code.Routine)]
                self._sizes[routine] = len(nodes) + sum(size for size in sizes if size <= _LARGEST_INLINED)
        return self._sizes[routine]
