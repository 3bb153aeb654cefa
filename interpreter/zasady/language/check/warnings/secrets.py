"""Hidden counters that are filled in plain sight."""

from __future__ import annotations

from collections.abc import Iterator

from zasady.errors import Finding
from zasady.language.check.context import Context
from zasady.model import code


def open_secrets(game: Context) -> Iterator[Finding]:
    for routine in game.routines:
        steps = list(code.steps(routine.body))
        seen_by_all = {step.answer for step in steps if isinstance(step, code.Ask) and not step.secret}
        seen_by_all |= {step.into for step in steps if isinstance(step, code.Roll) and not step.secret}
        for step in steps:
            if isinstance(step, code.Let) and _local_behind(step.value) in seen_by_all:
                seen_by_all.add(step.local)
        for step in steps:
            if (
                isinstance(step, code.Write)
                and step.counter.seen_by != "all"
                and _local_behind(step.value) in seen_by_all
            ):
                message = (
                    f"'{step.counter.id}' is hidden, but everyone sees the choice or roll that goes into it. "
                    "Put 'secretly' before that step, or for an action give its phase 'secret: true'."
                )
                yield Finding(step.span, "open-secret", message, "warning")


def _local_behind(value: code.Expr) -> code.Local | None:
    value = value.source if isinstance(value, code.Reduce) and value.operator == "first" else value
    return value.local if isinstance(value, code.Var) else None
