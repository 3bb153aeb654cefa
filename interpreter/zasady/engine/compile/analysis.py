"""What the compiler must know about routines before it writes them."""

from __future__ import annotations

from functools import cache

from attrs import evolve

from zasady.model import code
from zasady.model.secrecy import callees, may_be_hidden
from zasady.model.types import FACE, FLAG, THING

_LARGEST_INLINED = 120
_LARGEST_ON_CONSTANT = 250


def formula_of(routine: code.Routine) -> code.Expr | None:
    """The one expression that is the whole routine."""
    body = routine.body
    return body[0].value if routine.pure and len(body) == 1 and isinstance(body[0], code.Return) else None


class Analysis:
    def __init__(self, main: code.Routine, *, explicit: bool) -> None:
        self._pausing_steps: tuple[type, ...] = (code.Ask, code.Mark)
        self._pausing_steps += (code.Roll, code.Shuffle, code.Deal, code.Settle) if explicit else ()
        self._pausing: set[code.Routine | code.Dispatch] = set()
        self._known: dict[code.Statement, bool] = {}
        self._sizes: dict[code.Routine | code.Expr, int] = {}
        self._searches: dict[code.Routine, code.Routine] = {}
        self._peeking: dict[code.Routine, bool] = {}
        self._nodes = cache(self._walk)
        self.mentioned = cache(self._find_mentioned)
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

    def is_telling(self, ask: code.Ask) -> bool:
        """That it has only one answer may be a secret."""
        return ask.secret or self._peeks(*ask.offers)

    def _peeks(self, *parts: code.Offer | code.Statement) -> bool:
        for node in code.walk(*parts):
            if isinstance(node, code.Read) and may_be_hidden(node.address):
                return True
            if isinstance(node, code.Var) and node.type.item in (THING, FACE):
                return True
            for routine in callees(node) if isinstance(node, code.Call) else ():
                if routine not in self._peeking:
                    # False until shown otherwise, which ends a recursion.
                    self._peeking[routine] = False
                    self._peeking[routine] = self._peeks(*routine.body)
                if self._peeking[routine]:
                    return True
        return False

    def inlined(self, routine: code.Routine, *, on_constant: bool = False) -> code.Expr | None:
        """The formula to write in place of a call, if it is small. On a constant, most of a larger one falls away."""
        largest = _LARGEST_ON_CONSTANT if on_constant else _LARGEST_INLINED
        return formula_of(routine) if self._routine_size(routine) <= largest else None

    def _routine_size(self, routine: code.Routine) -> int:
        if routine not in self._sizes:
            # Too large until shown otherwise, which also ends a recursion.
            self._sizes[routine] = _LARGEST_ON_CONSTANT + 1
            if formula := formula_of(routine):
                self._sizes[routine] = self.size(formula)
        return self._sizes[routine]

    def size(self, formula: code.Expr) -> int:
        """How many nodes writing it takes."""
        if formula not in self._sizes:
            nodes = self._nodes(formula)
            sizes = [
                max(map(self._routine_size, callees(node)), default=0) for node in nodes if isinstance(node, code.Call)
            ]
            self._sizes[formula] = len(nodes) + sum(size for size in sizes if size <= _LARGEST_INLINED)
        return self._sizes[formula]

    def _walk(self, formula: code.Expr) -> list[object]:
        return list(code.walk(formula))

    def _find_mentioned(self, formula: code.Expr) -> set[code.Local]:
        return {node.local for node in self._nodes(formula) if isinstance(node, code.Var)}

    def is_fixed(self, formula: code.Expr) -> bool:
        """It has no part that plainly reads the state or takes a loop."""
        return not any(
            isinstance(node, code.Read | code.Call | code.Filter | code.Map) for node in self._nodes(formula)
        )

    def is_costly(self, formula: code.Expr) -> bool:
        """It is a call that is too large to write in place."""
        target = formula.target if isinstance(formula, code.Call) else None
        return isinstance(target, code.Routine) and self.inlined(target) is None

    def any_of(self, node: code.Expr) -> code.Call | None:
        """For a call that gives a list: one that only says whether there is an item, and so can stop at the first."""
        if not isinstance(node, code.Call) or not isinstance(node.target, code.Routine):
            return None
        routine, formula = node.target, formula_of(node.target)
        if formula is None:
            return None
        if routine not in self._searches:
            body = (code.Return(routine.body[0].span, code.Reduce(FLAG, "any", formula)),)
            self._searches[routine] = evolve(routine, result=FLAG, body=body)
        return code.Call(FLAG, self._searches[routine], node.args)
