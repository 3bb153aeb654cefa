"""The score: a sum of labelled parts."""

from __future__ import annotations

from zasady.language.check import convert as c
from zasady.language.check import definitions, expressions, statements, teams
from zasady.language.check.context import Abort, Context
from zasady.language.check.scope import Scope, new_you, var
from zasady.language.schema.shapes import Item
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t


def check_score(game: Context, total: code.Routine) -> tuple[code.ScorePart, ...]:
    """Fill in the routine for a player's total, and give its parts."""
    parts = []
    for item in game.draft.game.score.values():
        with game.recovering():
            parts.append(_part(game, item))
    you = var(total.parameters[0])
    if not parts:
        with game.recovering():
            has_won = c.equal(c.apply(op.WINNERS), teams.team_of(Scope(game), total.span, you))
            definitions.set_result(total, total.span, code.Cond(t.NUMBER, has_won, c.number(1), c.number(0)))
        return ()
    points = code.Local("points", t.NUMBER)
    steps = [
        statements.assign(part.points.span, points, c.apply(op.ADD, var(points), _points(part, you))) for part in parts
    ]
    total.body = (code.Let(total.span, points, c.number(0)), *steps, code.Return(total.span, var(points)))
    for part in parts:
        if _calls(total, [part.points, *filter(None, [part.items])]):
            game.fail(
                part.points.span, "cycle", "A part of the score cannot use 'points', which is the sum of all parts."
            )
    return tuple(parts)


def _calls(wanted: code.Routine, pending: list[code.Routine]) -> bool:
    seen = set(pending)
    for routine in pending:
        calls = [node.target for node in code.walk(*routine.body) if isinstance(node, code.Call)]
        found = {target for target in calls if isinstance(target, code.Routine)} - seen
        pending += found
        seen |= found
    return wanted in seen


def _part(game: Context, item: Item) -> code.ScorePart:
    entry, title = item.value, f"the score for {item.key.text}"
    if entry is None or entry.broken:
        raise Abort
    items, each = None, []
    if entry.each:
        items = game.routine(title, entry.each.span, (new_you(),), pure=True)
        scope = Scope.of(game, items)
        source, one = expressions.with_item(scope, expressions.parsed(scope, entry.each))
        definitions.set_result(items, entry.each.span, source)
        each = [one]
    points = definitions.formula_routine(game, title, entry.points, t.NUMBER, *each)
    return code.ScorePart(item.key.text, item.key.span, entry.name, items, points, entry.points.text.strip())


def _points(part: code.ScorePart, you: code.Expr) -> code.Expr:
    if part.items is None:
        return code.Call(t.NUMBER, part.points, (you,))
    source = code.Call(part.items.result or t.ANY_LIST, part.items, (you,))
    item = c.item_of(source)
    each = code.Map(t.list_of(t.NUMBER), source, item, code.Call(t.NUMBER, part.points, (you, var(item))))
    return code.Reduce(t.NUMBER, "sum", each)
