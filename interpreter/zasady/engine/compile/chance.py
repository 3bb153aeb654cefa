"""Rewrites rolls and shuffles as plain steps: calls of the generator, or with explicit chance, questions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from attrs import frozen

from zasady.engine.kernel.luck import fixed_dice
from zasady.model import code
from zasady.model import types as t
from zasady.model.code import Block, Const, Local, Prim, Var
from zasady.model.rules import Zone


@frozen(eq=False)
class AskChance(code.Ask):
    """A question whose moves and their odds come whole from `odds`."""

    odds: code.Expr | None = None


def _var(local: Local) -> Var:
    return Var(local.type, local)


def _details(step: code.Roll) -> tuple[Const, Const]:
    return Const(t.NONE, step.faces.type.item), Const(t.FLAG, step.secret)


def seeded(step: code.Statement, constant: Callable[[code.Expr], Any]) -> Block:
    """`constant` gives a formula's value if it is the same in every state, or else None."""
    match step:
        case code.Roll():
            faces, count = constant(step.faces), constant(step.count) if step.count else 1
            if faces is not None and count is not None:
                dice = Const(t.NONE, fixed_dice(faces, count, step.faces.type.item or t.NONE, step.secret))
                return (code.Let(step.span, step.into, Prim(step.into.type, "{0}(S, {1})", (dice, step.player))),)
            arguments = (step.player, step.faces, step.count or Const(t.NUMBER, 1), *_details(step))
            return (
                code.Let(step.span, step.into, Prim(step.into.type, "roll(S, {0}, {1}, {2}, {3}, {4})", arguments)),
            )
        case code.Shuffle():
            return (code.Do(step.span, "shuffle(S, {0})", (step.zone,)),)
        case code.Deal():
            return (code.Do(step.span, "deal(S, {0}, {1}, {2})", (step.count, step.source, step.zone)),)
        case code.Settle():
            return ()
    return (step,)


def explicit(step: code.Statement, ordered: frozenset[Zone]) -> Block:
    span = step.span
    match step:
        case code.Roll():
            return _roll(step)
        case code.Shuffle():
            whole = not isinstance(step.zone, code.Address) or step.zone.store in ordered
            deciding = (_decide(step, whole=True),) if whole else ()
            return code.Do(span, "undecide(S, {0})", (step.zone,)), *deciding
        case code.Deal():
            return (_deal(step),)
        case code.Settle():
            return (_decide(step, whole=False),)
    return (step,)


def _until_none(step: code.Statement, odds: Prim, answer: Local, then: code.Statement) -> code.Loop:
    span = step.span
    ask = AskChance(span, Const(t.NONE, -1), (), answer, odds=odds)
    leave = code.If(span, Prim(t.FLAG, "({0} is None)", (_var(answer),)), (code.Break(span),))
    return code.Loop(span, (ask, leave, then))


def _decide(step: code.Shuffle | code.Settle, *, whole: bool) -> code.Statement:
    thing = Local("dealt", t.THING, fleeting=True)
    odds = Prim(t.NONE, "card_odds(S, {0}, {1})", (step.zone, Const(t.FLAG, whole)))
    return _until_none(step, odds, thing, code.Do(step.span, "decide(S, {0}, {1})", (step.zone, _var(thing))))


def _roll(step: code.Roll) -> Block:
    span, type_ = step.span, step.into.type
    so_far, handful = Local("dice so far", type_), Local("handful", type_, fleeting=True)
    item, secret = _details(step)
    count = step.count or Const(t.NUMBER, 1)
    odds = Prim(t.NONE, "dice_odds(S, {0}, {1} - len({2}), {3})", (step.faces, count, _var(so_far), item))
    landed = Prim(type_, "land(S, {0}, {1}, {2}, {3}, {4})", (step.player, step.faces, _var(so_far), item, secret))
    return (
        code.Let(span, so_far, Const(type_, ())),
        _until_none(step, odds, handful, code.Assign(span, so_far, code.Concat(type_, _var(so_far), _var(handful)))),
        code.Let(span, step.into, landed),
    )


def _deal(step: code.Deal) -> code.Statement:
    span, source, zone = step.span, Local("from", t.ZONE), Local("to", t.ZONE)
    count = Prim(t.NUMBER, "min({0}, len(S[{1}]))", (step.count, _var(source)))
    one = (code.Settle(span, _var(source)), code.Do(span, "deal(S, 1, {0}, {1})", (_var(source), _var(zone))))
    steps = (code.Let(span, source, step.source), code.Let(span, zone, step.zone), code.Repeat(span, count, one))
    return code.If(span, Const(t.FLAG, True), steps)
