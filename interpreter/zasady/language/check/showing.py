"""Formulas and names that only tell the players something. Play never depends on them."""

from __future__ import annotations

from collections.abc import Sequence

from zasady.language.check import definitions
from zasady.language.check.context import Context
from zasady.language.check.signatures import signature_id
from zasady.language.schema import game as schema
from zasady.language.schema.shapes import Item
from zasady.model import code
from zasady.model import types as t
from zasady.model.code import Expr, Local
from zasady.model.rules import Named


def check_showing(game: Context) -> code.Showing:
    """Once the values, verbs and phases are checked."""
    written, showing = game.draft.game, game.showing
    for item in written.values.values():
        if item.value and not item.value.broken and item.value.shown:
            _add_gauge(game, item)
    for item in written.verbs.values():
        verb = game.verbs[signature_id(item.key.text)].target
        if item.value and item.value.name and isinstance(verb, definitions.Defined):
            showing.headings[verb.routine] = item.value.name
    for phase, entry in written.phases.items():
        for label, action in entry.value.actions.items() if entry.value else ():
            if action.value and not action.value.broken:
                _add_aliases(game, phase, label, action.value)
    return showing


def _add_gauge(game: Context, item: Item) -> None:
    name = signature_id(item.key.text)
    value = game.names[name].target if name in game.names else None
    if not isinstance(value, definitions.Defined):
        return
    if value.routine.parameters[1:]:
        game.fail(item.key.span, "wrong-value", "A value that is 'shown' can have nothing in brackets.")
    game.references.append((item.key.span, game.names[name]))
    named = Named(name, item.key.span, item.value.name)
    game.showing.gauges.append(code.Gauge(named, item.value.shown == "for each player", value.routine))


def _add_aliases(game: Context, phase: str, label: str, action: schema.Action) -> None:
    for word, test in action.called.items():
        if test.value:
            game.labels.setdefault(word, test.key.span)
            routine = definitions.formula_routine(game, f"when '{label}' is called '{word}'", test.value, t.FLAG)
            game.showing.aliases.setdefault((phase, label), []).append((word, routine))


def note_cost(game: Context, item: Item, you: Local, lists: Sequence[tuple[Expr, Local]], price: Expr) -> None:
    """So that an action's price can be told while the action is not on offer."""

    def routine(result: Expr, *more: Local) -> code.Routine:
        made = code.Routine(f"the cost of '{item.key.text}'", item.key.span, (you, *more), pure=True)
        definitions.set_result(made, item.key.span, result)
        return made

    mentioned = [code.mentions(price, local) for _, local in lists]
    if not any(mentioned):
        game.showing.tariffs.append(code.Tariff(item.key.text, None, routine(price)))
    elif not any(mentioned[1:]):
        source, local = lists[0]
        game.showing.tariffs.append(code.Tariff(item.key.text, routine(source), routine(price, local)))
