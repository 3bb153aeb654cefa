"""Writes code that runs only under several conditions, and shares the conditions that such cases have in common."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import NamedTuple

from zasady.engine.compile.formulas import Formulas
from zasady.engine.compile.values import TRUE, Bindings
from zasady.engine.compile.writer import Line, Origin, Writer
from zasady.model import code

_HARMLESS = re.compile(r"(?:len\(S\[\d+\]\) [<>]=? \d+|S\[\d+\]|\w+(?!\w|[(\[])|[=!]=|[ ()])*+")
"""A test that cannot fail, and so may go before the tests that were written ahead of it."""
_IS_NUMBER = re.compile(r"\(([tv]\d+) == \d+\)")


class Condition(NamedTuple):
    test: code.Expr
    bound: Bindings
    origin: Origin
    skipped: list[code.Expr] | None = None
    """If given, `A or B` with a costly B is tested as just A, and B is noted here."""


class Guard(NamedTuple):
    lines: list[Line]
    text: str
    origin: Origin


class Case(NamedTuple):
    guards: list[Guard]
    body: list[Line]


def case(formulas: Formulas, conditions: Iterable[Condition], body: Callable[[], None]) -> list[Case]:
    """The one case, or none if a condition can never hold."""
    out, pending, guards = formulas.out, list(conditions), []
    is_costly = formulas.unit.analysis.is_costly
    with formulas.assuming():
        while pending:
            condition, test = pending.pop(0), TRUE
            with out.aside() as lines, out.at(condition.origin):
                node, bound = formulas.open(condition.test, condition.bound)
                origin = out.origin
                if isinstance(node, code.Logic) and node.operator == "and":
                    pending[:0] = [
                        Condition(side, bound, origin, condition.skipped) for side in (node.left, node.right)
                    ]
                elif condition.skipped is not None and isinstance(node, code.Logic) and is_costly(node.right):
                    condition.skipped.append(node.right)
                    test = formulas.test(node.left, bound)
                else:
                    test = formulas.test(node, bound)
            if test.known and not test.value:
                return []
            if lines or not test.known:
                guards.append(Guard(lines, "" if test.known else test.text, origin))
                formulas.facts[test.text] = True
        with out.aside() as lines:
            body()
    return [Case(guards, lines)] if lines else []


def write_cases(out: Writer, cases: list[Case]) -> None:
    shared = Counter(guard.text for it in cases for guard in it.guards if not guard.lines)

    def rank(guard: Guard) -> int:
        return (
            -shared[guard.text] if shared[guard.text] > 1 and not guard.lines and _HARMLESS.fullmatch(guard.text) else 0
        )

    cases = [Case(sorted(it.guards, key=rank), it.body) for it in cases] if len(cases) > 1 else cases
    firsts = [_IS_NUMBER.fullmatch(it.guards[0].text) if it.guards and not it.guards[0].lines else None for it in cases]
    if len({found and found[1] for found in firsts}) == 1 and all(firsts):
        # Tests of one variable against different numbers exclude each other, so their order is free.
        cases.sort(key=lambda it: it.guards[0].text)
    _write_grouped(out, cases)


def _write_grouped(out: Writer, cases: list[Case]) -> None:
    def first_test(it: Case) -> object:
        return it.guards[0].text if it.guards and not it.guards[0].lines else id(it)

    for _, run in itertools.groupby(cases, first_test):
        first, *others = run
        if not others:
            _write_one(out, first)
            continue
        with out.at(first.guards[0].origin), out.block(f"if {first.guards[0].text}:"):
            _write_grouped(out, [Case(it.guards[1:], it.body) for it in (first, *others)])


def _write_one(out: Writer, it: Case) -> None:
    waiting: list[Guard] = []
    with ExitStack() as blocks:

        def test_waiting() -> None:
            if waiting:
                with out.at(waiting[0].origin):
                    blocks.enter_context(out.block(f"if {' and '.join(guard.text for guard in waiting)}:"))
                waiting.clear()

        for guard in it.guards:
            if guard.lines or (waiting and waiting[0].origin.span != guard.origin.span):
                test_waiting()
            out.place(guard.lines)
            waiting += [guard] if guard.text else []
        test_waiting()
        out.place(it.body)
