"""Which hidden counters the rules write in ways that other seats cannot follow.

That a hidden counter is written is mostly plain to all, and only its value is not. But if a secret decides whether
it is written, or which owner's, then even one that nobody has touched must count as unknown.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from zasady.model import code
from zasady.model import types as t
from zasady.model.rules import Counter


class Secrecy:
    def __init__(self, program: code.Program) -> None:
        self.veiled: set[Counter] = set()
        """Others cannot tell when these are written."""
        self.may_hide_none: set[Counter] = set()
        """Others cannot tell whether these were given a value or none."""
        self._routines = {program.main: False}
        """Those that play reaches, and whether a secret decides that they run."""
        self._secret: set[code.Local | code.Routine] = set()
        """Locals that depend on a secret, and routines whose results do."""
        self._sure: set[code.Local] = set()
        """Picks that cannot be declined, and rolls."""
        found = None if any(counter.seen_by != "all" for counter in program.rules.counters) else self._progress()
        while found != (found := self._progress()):
            for routine, in_secret in list(self._routines.items()):
                self._block(routine, routine.body, in_secret)
        self.may_hide_none |= self.veiled

    def _progress(self) -> tuple[int, ...]:
        return len(self._routines), sum(self._routines.values()), len(self._secret)

    def _block(self, routine: code.Routine, block: code.Block, in_secret: bool) -> bool:
        """True if a secret may cut the block short."""
        cut_short = False
        for step in block:
            cut_short |= self._step(routine, step, in_secret or cut_short)
        return cut_short

    def _step(self, routine: code.Routine, step: code.Statement, in_secret: bool) -> bool:
        if isinstance(step, code.Run):
            self._call(step.call, in_secret)
        parts = [part for part in code.children(step) if not isinstance(part, code.Statement)]
        reads_secret = self._depends(parts)
        match step:
            case code.Let() | code.Assign():
                self._mark(reads_secret or (in_secret and isinstance(step, code.Assign)), step.local)
            case code.Ask():
                is_blind = reads_secret and step.answer.type in (t.THING, t.FACE, t.NONE)
                self._mark(step.secret or is_blind, step.answer)
                self._mark(step.secret, step.branch)
                if not any(offer.declines for offer in step.offers):
                    self._sure.add(step.answer)
            case code.Roll():
                self._mark(step.secret or reads_secret, step.into)
                self._sure.add(step.into)
            case code.Run():
                self._mark(reads_secret, step.into)
            case code.Write() if step.counter.seen_by != "all":
                if in_secret or self._depends([step.address]):
                    self.veiled.add(step.counter)
                if not self._is_plain(routine, step.value):
                    self.may_hide_none.add(step.counter)
            case code.Return() | code.Break():
                self._mark(in_secret or reads_secret, routine)
                return in_secret
            case code.If():
                return any([self._block(routine, it, in_secret or reads_secret) for it in (step.then, step.otherwise)])  # noqa: C419
            case code.ForEach() | code.Repeat() | code.Loop() | code.Pass():
                if isinstance(step, code.ForEach):
                    self._mark(reads_secret, step.local)
                if self._block(routine, step.body, in_secret or reads_secret):
                    self._block(routine, step.body, True)
                    return any(isinstance(inner, code.Return) for inner in code.steps(step.body))
        return False

    def _is_plain(self, routine: code.Routine, value: code.Expr) -> bool:
        """It is plain to all whether the value is none."""
        if isinstance(value, code.Reduce) and value.operator == "first":
            value = value.source
        if not isinstance(value, code.Var):
            return isinstance(value, code.Const)
        if value.local.certain or value.local in self._sure:
            return True
        steps = code.steps(routine.body)
        sources = [it.value for it in steps if isinstance(it, code.Let | code.Assign) and it.local is value.local]
        return len(sources) == 1 and self._is_plain(routine, sources[0])

    def _mark(self, is_secret: bool, what: code.Local | code.Routine | None) -> None:
        if is_secret and what:
            self._secret.add(what)

    def _call(self, call: code.Call, in_secret: bool) -> None:
        in_secret = in_secret or bool(call.look and self._depends([call.look]))
        secrets = [self._depends([argument]) for argument in call.args]
        for routine in callees(call):
            self._routines[routine] = in_secret or self._routines.get(routine, False)
            for parameter, is_secret in zip(routine.parameters, secrets, strict=False):
                self._mark(is_secret and not routine.pure, parameter)

    def _depends(self, nodes: Iterable[code.Expr | code.Offer]) -> bool:
        found = list(code.walk(*nodes))
        # Everybody sees how many things a zone holds.
        counted = {it.source for it in found if isinstance(it, code.Reduce) and it.operator in ("count", "any")}
        is_secret = False
        for node in found:
            if isinstance(node, code.Call):
                for routine in callees(node):
                    self._routines.setdefault(routine, False)
                    is_secret |= routine in self._secret
            is_secret |= isinstance(node, code.Var) and node.local in self._secret
            is_secret |= isinstance(node, code.Read) and node not in counted and may_be_hidden(node.address)
        return is_secret


def may_be_hidden(address: code.Expr) -> bool:
    return not isinstance(address, code.Address) or address.store.seen_by != "all"


def callees(call: code.Call) -> Iterable[code.Routine]:
    return call.target.routines.values() if isinstance(call.target, code.Dispatch) else [call.target]


def reach(*nodes: code.Expr | code.Statement) -> Iterator[code.Expr | code.Statement | code.Offer]:
    """Every node under these, and in the routines that they call."""
    pending = [nodes]
    seen: set[code.Routine] = set()
    for body in pending:
        for node in code.walk(*body):
            yield node
            if isinstance(node, code.Call):
                pending += [routine.body for routine in callees(node) if routine not in seen]
                seen.update(callees(node))


_FOUND: WeakKeyDictionary[code.Program, Secrecy] = WeakKeyDictionary()


def secrecy_of(program: code.Program) -> Secrecy:
    if program not in _FOUND:
        _FOUND[program] = Secrecy(program)
    return _FOUND[program]
