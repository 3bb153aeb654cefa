"""Rewrites rolls and shuffles as plain steps: calls of the generator, or with explicit chance, questions."""

from __future__ import annotations

from zasady.engine.passes.flat import AskChance, var
from zasady.engine.tables.slots import CHANCE
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Block, Const, Expr, Local
from zasady.model.rules import Zone

_ONE = Const(t.NUMBER, 1)


def _details(step: code.Roll) -> tuple[Const, Const]:
    return Const(op.TABLE, step.faces.type.item), Const(t.FLAG, step.secret)


def seeded(step: code.Statement) -> Block:
    match step:
        case code.Roll():
            rolled = Apply(step.into.type, op.ROLL, (step.player, step.faces, step.count or _ONE, *_details(step)))
            return (code.Let(step.span, step.into, rolled),)
        case code.Shuffle():
            return (code.Do(step.span, op.SHUFFLE, (step.zone,)),)
        case code.Deal():
            return (code.Do(step.span, op.DEAL, (step.count, step.source, step.zone)),)
        case code.Settle():
            return ()
    return (step,)


def explicit(step: code.Statement, ordered: frozenset[Zone]) -> Block:
    match step:
        case code.Roll():
            return _roll(step)
        case code.Shuffle():
            whole = not isinstance(step.zone, code.Address) or step.zone.store in ordered
            return code.Do(step.span, op.UNDECIDE, (step.zone,)), *([_decide(step, whole=True)] if whole else [])
        case code.Deal():
            return (_deal(step),)
        case code.Settle():
            return (_decide(step, whole=False),)
    return (step,)


def _until_none(step: code.Statement, odds: Expr, answer: Local, then: code.Statement) -> code.Loop:
    span = step.span
    ask = AskChance(span, Const(t.NUMBER, CHANCE), (), answer, odds=odds)
    leave = code.If(span, Apply(t.FLAG, op.IS_NONE, (code.Var(t.NONE, answer),)), (code.Break(span),))
    return code.Loop(span, (ask, leave, then))


def _decide(step: code.Shuffle | code.Settle, *, whole: bool) -> code.Statement:
    thing = Local("dealt", t.THING, fleeting=True)
    odds = Apply(op.TABLE, op.CARD_ODDS, (step.zone, Const(t.FLAG, whole)))
    return _until_none(step, odds, thing, code.Do(step.span, op.DECIDE, (step.zone, var(thing))))


def _roll(step: code.Roll) -> Block:
    span, type_ = step.span, step.into.type
    so_far, handful = Local("dice so far", type_), Local("handful", type_, fleeting=True)
    item, secret = _details(step)
    left = Apply(t.NUMBER, op.SUBTRACT, (step.count or _ONE, code.Reduce(t.NUMBER, "count", var(so_far))))
    odds = Apply(op.TABLE, op.DICE_ODDS, (step.faces, left, item))
    return (
        code.Let(span, so_far, Const(type_, ())),
        _until_none(step, odds, handful, code.Assign(span, so_far, code.Concat(type_, var(so_far), var(handful)))),
        code.Let(span, step.into, Apply(type_, op.LAND, (step.player, step.faces, var(so_far), item, secret))),
    )


def _deal(step: code.Deal) -> code.Statement:
    span, source, zone = step.span, Local("from", t.ZONE), Local("to", t.ZONE)
    count = Apply(t.NUMBER, op.LOWER, (step.count, code.Reduce(t.NUMBER, "count", code.Read(t.THINGS, var(source)))))
    one = (code.Settle(span, var(source)), code.Do(span, op.DEAL, (_ONE, var(source), var(zone))))
    steps = (code.Let(span, source, step.source), code.Let(span, zone, step.zone), code.Repeat(span, count, one))
    return code.If(span, Const(t.FLAG, True), steps)
