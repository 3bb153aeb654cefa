"""Marks that say what their thing is, as a hint does. Samples keep to these without playing the game again."""

from __future__ import annotations

from collections.abc import Iterator

from zasady.model import code
from zasady.model import operations as op
from zasady.model.code import Expr, Local, Routine
from zasady.model.printing import printed
from zasady.model.rules import Counter


def true_marks(program: code.Program) -> dict[Counter, Routine]:
    """Those that are only ever set to one trait of their thing, each with the formula of a thing for that trait."""
    loops = {
        step: loop
        for loop in program.steps
        if isinstance(loop, code.ForEach)
        for step in code.steps(loop.body)
        if isinstance(step, code.Write) and _thing_marked(step) is loop.local
    }
    assigned = {step.local for step in program.steps if isinstance(step, code.Assign)}
    traits: dict[Counter, dict[str, Routine | None]] = {}
    for step in program.steps:
        if isinstance(step, code.Write) and step.counter.is_mark and not _only_clears(step):
            trait = next(_traits_told(step, loops.get(step), assigned), None)
            traits.setdefault(step.counter, {})[_wording(trait) if trait else ""] = trait
    return {mark: trait for mark, found in traits.items() for trait in found.values() if trait and len(found) == 1}


def _thing_marked(step: code.Write) -> Local | None:
    owner = step.address.args[0] if isinstance(step.address, code.Address) and step.address.args else None
    return owner.local if isinstance(owner, code.Var) else None


def _only_clears(step: code.Write) -> bool:
    return isinstance(step.value, code.Const) and step.value.value == step.counter.type.blank


def _traits_told(step: code.Write, loop: code.ForEach | None, assigned: set[Local]) -> Iterator[Routine]:
    """As in `card.told = card.colour`, or in `for each card in hand where colour is hint: card.told = hint`."""
    told, source = step.value, loop.source if loop else None
    found = [(_thing_marked(step), told)]
    if isinstance(source, code.Filter) and isinstance(source.test, code.Apply) and source.test.op is op.EQUAL:
        one, other = source.test.args
        found += [(source.local, trait) for trait, value in ((one, other), (other, one)) if _is_same(value, told)]
    is_steady = not (isinstance(told, code.Var) and told.local in assigned)
    for thing, trait in found:
        if thing and is_steady and _goes_by_look(trait, thing):
            yield Routine(step.counter.id, step.span, (thing,), True, trait.type, (code.Return(step.span, trait),))


def _is_same(one: Expr, other: Expr) -> bool:
    if isinstance(one, code.Var) and isinstance(other, code.Var):
        return one.local is other.local
    return isinstance(one, code.Const) and isinstance(other, code.Const) and one.value == other.value


def _goes_by_look(trait: Expr, thing: Local) -> bool:
    nodes = list(code.walk(trait))
    return (
        {it.local for it in nodes if isinstance(it, code.Var)} == {thing}
        and not any(isinstance(it, code.Read | code.Call) for it in nodes)
        and all(it.op.reads <= {op.Area.LOOKS} for it in nodes if isinstance(it, code.Apply))
    )


def _wording(trait: Routine) -> str:
    """The same for one formula, whatever its thing is called."""
    return printed("", trait.body).replace(f"({trait.parameters[0].name})", "()")
