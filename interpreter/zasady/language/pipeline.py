"""The stages in their order. Loading, `validate` and the editor all go this one way."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import frozen

from zasady.errors import Report
from zasady.language.check import check, definitions
from zasady.language.check.context import Context
from zasady.language.describe.cards import Describer
from zasady.language.merge import RuleFile, blame_expansions, blame_neighbours, merge
from zasady.language.read import nodes
from zasady.language.schema import Draft, convert
from zasady.model.code import Program

_MORE_ROUNDS = 3


@frozen
class Analysis:
    """What the stages learnt, as far as they got."""

    merged: nodes.Mapping | None = None
    context: Context | None = None
    program: Program | None = None
    """None if there are errors."""


def analyse(files: Sequence[RuleFile], options: Mapping[str, object], report: Report) -> Analysis:
    merged = merge(files, report)
    draft = convert(merged, report) if merged else None
    if draft is None:
        return Analysis(merged)
    earlier = set(report.findings) if report.failed else None
    context, program = _checked(draft, options, report)
    if program is None:
        blame_expansions(files, report, earlier, [list(spans) for spans in context.misses.values()])
        blame_neighbours(files, report, _errors)
    return Analysis(merged, context, program)


def _errors(files: Sequence[RuleFile]) -> Report:
    report = Report()
    merged = merge(files, report)
    if draft := convert(merged, report) if merged else None:
        _checked(draft, {}, report)
    return report


def _checked(draft: Draft, options: Mapping[str, object], report: Report) -> tuple[Context, Program | None]:
    """A verb that uses its own result before any `return` shows its type only to a further round of checking."""
    context, earlier = Context(draft, report), set(report.findings)
    program = check(context, options, Describer(context))
    for _ in range(_MORE_ROUNDS):
        results = definitions.late_results(context)
        if results == context.results:
            break
        for finding in set(report.findings) - earlier:
            report.withdraw(finding.span, finding.code)
        context = Context(draft, report, results=results)
        program = check(context, options, Describer(context))
    return context, program
