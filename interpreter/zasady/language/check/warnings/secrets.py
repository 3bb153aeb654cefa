"""Rules that give away what they mean to hide."""

from __future__ import annotations

from collections.abc import Iterator

from zasady.errors import Finding
from zasady.language.check.context import Context
from zasady.model import code
from zasady.model import types as t
from zasady.model.secrecy import Secrecy, answers_in, disguises, local_behind, secrecy_of, shows


def open_secrets(game: Context) -> Iterator[Finding]:
    for routine in game.routines:
        steps = list(code.steps(routine.body))
        writes = [step for step in steps if isinstance(step, code.Write) and step.counter.seen_by != "all"]
        seen_by_all = {local for local, it in answers_in(routine).items() if not it.step.secret} if writes else set()
        for step in steps:
            if isinstance(step, code.Let) and local_behind(step.value) in seen_by_all:
                seen_by_all.add(step.local)
        for step in writes:
            if local_behind(step.value) in seen_by_all:
                message = (
                    f"'{step.counter.id}' is hidden, but everyone sees the choice or roll that goes into it. "
                    "Put 'secretly' before that step, or for an action give its phase 'secret: true'."
                )
                yield Finding(step.span, "open-secret", message, "warning")


def telltales(game: Context, program: code.Program) -> Iterator[Finding]:
    secrecy = secrecy_of(program)
    steps = [step for routine in game.routines for step in code.steps(routine.body)]
    yield from _telling_starts(program, secrecy, steps)
    for write, pickers in secrecy.marks.items():
        if any(source.store is None for source in pickers):
            message = (
                f"Everyone sees '{write.counter.id}', so whoever knows the hidden things learns which one was picked "
                "in secret. Give the counter 'seen_by: nobody'."
            )
            yield Finding(write.span, "telltale", message, "warning")
    shown = {node.store for step in steps if shows(step) for node in code.walk(step) if isinstance(node, code.Address)}
    for ask, sources in secrecy.peeks.items():
        stores = [it.store for it in sources if it.sort == "secret" and it.is_sure and it.store not in shown]
        if stores:
            what = min(f"'{store.id}'" if store else "a secret choice or roll" for store in stores)
            message = (
                f"The moves offered here depend on {what}, which the player may not see, and so give it away. "
                "Offer every move and test afterwards, or 'show' it first."
            )
            yield Finding(ask.span, "telltale", message, "warning")


def _telling_starts(program: code.Program, secrecy: Secrecy, steps: list[code.Statement]) -> Iterator[Finding]:
    zones = [it.args[1] for it in steps if isinstance(it, code.Do) and disguises(it)]
    stores = [zone.store if isinstance(zone, code.Address) else None for zone in zones]
    written = {step.counter for step in steps if isinstance(step, code.Write)}
    for counter, start in program.starts.items():
        is_face_down = any(it is None or counter.within in (None, it, it.within) for it in stores)
        is_hidden = any(write.counter is counter for write in secrecy.marks)
        named = [it for it in code.walk(*start.body) if isinstance(it, code.Var) and it.type == t.THING]
        if named and counter.seen_by == "all" and counter in written and (is_face_down or is_hidden):
            message = (
                f"Everyone sees '{counter.id}', and its start tells what a face-down or hidden thing really is. "
                "Start it alike for all, as in counting damage instead of health, or hide it with 'seen_by'."
            )
            yield Finding(start.span, "telltale", message, "warning")
