"""`can(ACTION)`: whether an action would be offered now."""

from __future__ import annotations

from zasady.errors import Span
from zasady.language.check import convert as c
from zasady.language.check.context import Context
from zasady.language.check.scope import Scope, new_you, var
from zasady.model import code
from zasady.model import types as t
from zasady.model.code import Expr


def action_labels(game: Context) -> list[str]:
    return [label for phase in game.draft.game.phases.values() if phase.value for label in phase.value.actions]


def can(scope: Scope, name: Span) -> Expr:
    game = scope.game
    actions = action_labels(game)
    if name.text not in actions:
        raise game.unknown(name, "action", name.text, actions)
    if actions.count(name.text) > 1:
        raise scope.fail(name, "duplicate-name", f"Several phases have an action '{name.text}'. Rename one of them.")
    if name.text not in game.legality:
        # Actions are checked last, so `fill_in` gives it its formula.
        game.legality[name.text] = game.routine(f"can({name.text})", name, (new_you(),), pure=True)
        game.legality[name.text].result = t.FLAG
    return code.Call(t.FLAG, game.legality[name.text], (scope.you(name),))


def fill_in(game: Context) -> None:
    filled = [it for label, it in game.legality.items() if label in game.offers]
    for label, (you, offer) in game.offers.items():
        if routine := game.legality.get(label):
            is_offered = code.Bind(t.FLAG, you, var(routine.parameters[0]), c.both(offer.test, _has_move(offer)))
            routine.body = (code.Return(routine.span, is_offered),)
    for routine in filled:
        if any(isinstance(it, code.Call) and it.target is routine for it in code.reachable(*routine.body)):
            game.fail(routine.span, "cycle", f"'{routine.title}' is needed to work out '{routine.title}' itself.")


def _has_move(offer: code.Offer) -> Expr:
    if offer.source is None or offer.item is None:
        return c.TRUE
    items = code.Filter(offer.source.type, offer.source, offer.item, _has_move(offer.then)) if offer.then else None
    return code.Reduce(t.FLAG, "any", items or offer.source)
