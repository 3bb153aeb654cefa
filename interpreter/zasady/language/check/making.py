"""`create` and `destroy`. Both are moves, from and to a reserve that the language adds to the game's zones."""

from __future__ import annotations

from zasady.language.check import convert as c
from zasady.language.check import expressions, phrases
from zasady.language.check.context import Context
from zasady.language.check.scope import Scope, var
from zasady.language.parse import syntax as s
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Const, Expr, Local
from zasady.model.rules import Zone
from zasady.text.wording import LANGUAGES, say

_USAGE = "It is written: 'create N KIND in ZONE' or 'create a copy of THING in ZONE', and may end with 'as NAME'."
_PLAYERS = t.list_of(t.PLAYER)


def declare_reserve(game: Context) -> None:
    name, span, anything = (
        {it: say("reserve", it) for it in LANGUAGES},
        game.draft.game.span,
        (1 << len(game.kinds)) - 1,
    )
    game.reserve = Zone(
        game.free_id("reserve"), span, name, (), None, "nobody", {"hide": True}, False, False, anything, is_reserve=True
    )


def destroy(scope: Scope, node: s.Phrase, what: s.Expr) -> Block:
    scope.game.destroys = True
    things = phrases.argument(scope, what, t.THINGS, "Only things are destroyed.")
    return (code.Do(node.span, op.MOVE_ALL, (things, code.Address(t.ZONE, scope.game.reserve, ()))),)


def create(scope: Scope, node: s.Phrase) -> Block:
    phrases.refuse_block(scope, node)
    items, name = node.items[1:], None
    if len(items) > 2 and s.word(items[-2]) == "as":
        items, name = items[:-2], items[-1]
    placed = items[-1] if len(items) in (1, 2) else None
    if not isinstance(placed, s.Binary) or placed.operator != "in":
        raise scope.fail(node.span, "wrong-phrase", _USAGE)
    is_one = len(items) == 1 or (s.word(items[0]) in ("a", "an") and s.word(items[0]) not in scope.locals)
    count = c.number(1) if is_one else expressions.expect(scope, items[0], t.NUMBER)
    zone = expressions.expect(scope, placed.right, t.ZONE)
    scope.game.blind.add(zone)
    model, told = _model(scope, placed.left)
    made = Local("made", t.THINGS, fleeting=True)

    def spares(found: Expr) -> Expr:
        def owner_or_you(owner: Expr) -> Expr:
            return code.Cond(t.PLAYER, c.is_none(owner), scope.you(node.span), owner)

        return c.apply(op.SPARES, c.look(found), c.once(c.apply(op.ZONE_OWNER, zone), owner_or_you), count)

    creating = code.Do(node.span, op.CREATE, (var(made), zone, c.look(model), count, told))
    steps: Block = (
        code.Let(node.span, made, c.unless_none(model, spares)),
        code.If(node.span, c.negate(c.is_none(model)), (creating,)),
    )
    if name is None:
        return steps
    result = code.Reduce(t.THING, "first", var(made)) if is_one else var(made)
    return (*steps, code.Let(node.span, scope.bind(name, result.type), result))


def _model(scope: Scope, written: s.Expr) -> tuple[Expr, Expr]:
    """The kind or thing to go by, and the players who know what that is."""
    game = scope.game
    copied = None
    if isinstance(written, s.Access) and written.name.text in ("copy", "copies"):
        copied = [*filter(None, [written.receiver]), *written.args]
    if copied and len(copied) == 1:
        model = expressions.expect(scope, copied[0], t.THING)
        told: Expr = c.apply(op.ONLOOKERS, model)
    else:
        model = c.require(scope, expressions.check(scope, written), t.KIND, written.span, _USAGE)
        told = c.apply(op.SEATS) if isinstance(model, Const) else c.blank(_PLAYERS)
    named = model.value if isinstance(model, Const) else None
    if not (game.makeable if named is None else game.makeable >> named & 1):
        where = "the kinds, or their catalogue," if named is None else f"'{game.kinds[named].id}'"
        message = f"Say how many can be made: give {where} a limit such as 'made_in_play: 8'."
        raise scope.fail(written.span, "missing-key", message)
    return model, told
