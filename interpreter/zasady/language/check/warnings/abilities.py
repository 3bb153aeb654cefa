"""Abilities that are valid, and yet may not get their chance."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from zasady.errors import Finding, Span
from zasady.language.check.context import Context, Held, Replacement
from zasady.language.check.warnings.origins import Origins, behind
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.rules import Rules, Zone


def rival_replacements(game: Context) -> Iterator[Finding]:
    for verb, found in game.replacements.items():
        # Kinds that are `like` one another share the line.
        first, *others = {it.span: it for it in found}.values()
        if rival := next((it for it in others if _may_clash(first, it)), None):
            message = (
                f"Where this and {first.title} (at {first.span}) both fit, only one of them applies. Give the verb "
                f"'{verb}' 'replacements: all' to let them pass on, or 'replacements: first' if this is meant."
            )
            yield Finding(rival.span, "rival-replacements", message, "warning")


def _may_clash(one: Replacement, other: Replacement) -> bool:
    are_set_apart = one.condition and other.condition and one.condition != other.condition
    return one.passes_on or other.passes_on or not are_set_apart


def idle_abilities(game: Context, program: code.Program) -> Iterator[Finding]:
    for span, kinds in game.ungranted.items():
        step = f"grant {game.kinds[min(kinds)].id} to you"
        message = f"This ability can never apply. It does nothing until a step such as '{step}' gives it."
        yield Finding(span, "never-applies", message, "warning")
    if not game.held:
        return
    origins, said = Origins(game.routines), set[Span]()
    for held in game.held:
        zones = origins.of(code.formula_of(held.live))
        reason = zones and (
            _never_there(game, program.rules, origins, held, zones) or _never_asked(origins, held, zones)
        )
        if reason and held.test.span not in said:
            said.add(held.test.span)
            yield Finding(held.test.span, "never-applies", f"This ability can never apply. {reason}", "warning")


def _named(zones: Iterable[Zone]) -> str:
    return " or ".join(sorted(f"'{zone.id}'" for zone in zones))


def _never_there(game: Context, rules: Rules, origins: Origins, held: Held, zones: set[Zone]) -> str:
    kind, works = game.kinds[held.kind], f"It works only in {_named(zones)}"
    if not any(zone.holds >> held.kind & 1 for zone in zones):
        return f"{works}, whose 'holds' leaves '{kind.id}' out. Say where it works, with 'while in LIST' in its key."
    homes = {design.home for design in rules.designs}
    if not any(zone in zones or zone.within in zones for zone in homes | origins.filled):
        return f"{works}, and no rule ever puts anything there."
    return ""


def _never_asked(origins: Origins, held: Held, zones: set[Zone]) -> str:
    """For a modifier of the card's own value, where that decides moves with cards that lie elsewhere."""
    if not held.target.pure or held.target not in origins.deciding:
        return ""
    this, result = held.test.parameters[1], code.formula_of(held.body)
    tests = [code.formula_of(held.test)]
    if (
        isinstance(result, code.Cond)
        and isinstance(result.otherwise, code.Var)
        and result.otherwise.local.name == "value"
    ):
        tests.append(result.test)
    for argument in held.target.parameters[1:]:
        if any(_equates(test, this, argument) for test in tests):
            asked = origins.of(code.Var(argument.type, argument))
            if asked and not any(zone in zones or zone.within in zones for zone in asked):
                return (
                    f"It is for the card itself, and works only in {_named(zones)}, but this value is asked of "
                    f"cards in {_named(asked)}. Add 'while in {min(zone.id for zone in asked)}' to its key."
                )
    return ""


def _equates(test: code.Expr | None, one: code.Local, other: code.Local) -> bool:
    """The test holds only if these two are the same thing."""
    if isinstance(test, code.Logic):
        return test.operator == "and" and (_equates(test.left, one, other) or _equates(test.right, one, other))
    if not isinstance(test, code.Apply) or test.op is not op.EQUAL:
        return False
    return all(it.type in (t.THING, t.FACE) for it in test.args) and {one, other} == {*map(behind, test.args)}
