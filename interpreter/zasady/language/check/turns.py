"""Whose turn comes next in a phase that goes round the players."""

from __future__ import annotations

from attrs import field, frozen

from zasady.errors import Span
from zasady.language.check import convert as c
from zasady.language.check import statements
from zasady.language.check.scope import var
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Expr, Local

_PLAYERS = t.list_of(t.PLAYER)


@frozen
class Order:
    span: Span
    you: Local
    following: Expr | None
    """None for clockwise."""
    counts_laps: bool
    has_until: bool
    has_extra_turns: bool

    laps: Local = field(factory=lambda: Local("laps", t.NUMBER))
    start: Local = field(factory=lambda: Local("start", t.PLAYER))
    gone: Local = field(factory=lambda: Local("gone this lap", _PLAYERS, optional=True))
    interrupted: Local = field(factory=lambda: Local("interrupted after", t.PLAYER, optional=True))
    """During others' extra turns: who had the last ordinary one."""
    older: Local = field(factory=lambda: Local("owed before this turn", t.NUMBER, optional=True))

    def going_round(self, first: Expr, exits: Block, one_pass: Block) -> Block:
        span, you = self.span, var(self.you)
        clockwise = c.apply(op.NEXT_SEAT, you)
        advance, kept = self._going_on(self.following or clockwise), [self.gone] * self._is_wandering
        if self.has_extra_turns:
            advance, kept = self._extra_turn_or(advance), [*kept, self.interrupted, self.older]
        step = code.If(span, c.apply(op.IS_OUT, you), self._going_on(clockwise), (*one_pass, *advance))
        return (
            code.Let(span, self.start, first),
            code.Let(span, self.you, var(self.start)),
            code.Let(span, self.laps, c.number(0)),
            *(code.Let(span, local, c.blank(local.type)) for local in kept),
            code.Loop(span, (*exits, step)),
        )

    @property
    def _is_wandering(self) -> bool:
        """Only laps end the phase, and the turn need never come back to who began."""
        return bool(self.following and self.counts_laps and not self.has_until)

    def _going_on(self, to: Expr) -> Block:
        span, you, gone = self.span, var(self.you), var(self.gone)
        moving = code.Assign(span, self.you, to)
        lap = statements.assign(span, self.laps, c.apply(op.ADD, var(self.laps), c.number(1)))
        is_round = c.equal(you, var(self.start))
        if not self._is_wandering:
            return (moving, code.If(span, is_round, (lap,))) if self.counts_laps else (moving,)
        is_round = code.Logic(t.FLAG, "or", is_round, c.apply(op.CONTAINS, gone, you))
        anew = code.Assign(span, self.gone, c.blank(_PLAYERS)), code.Assign(span, self.start, you)
        noting = code.Assign(span, self.gone, code.Concat(_PLAYERS, gone, c.listed(_PLAYERS, you)))
        return noting, moving, code.If(span, is_round, (lap, *anew))

    def _extra_turn_or(self, advance: Block) -> Block:
        span, you, interrupted, owed = self.span, var(self.you), var(self.interrupted), c.apply(op.OWED_TURNS)
        is_owed, taker = code.Reduce(t.FLAG, "any", owed), code.Apply(t.PLAYER, op.AT, (owed, c.number(0)))
        is_interrupting = c.both(c.is_none(interrupted), c.negate(c.equal(taker, you)))
        extra = (
            code.If(span, is_interrupting, (code.Assign(span, self.interrupted, you),)),
            code.Assign(span, self.you, taker),
            code.Do(span, op.SPEND_TURN, (you,)),
            code.Assign(span, self.older, code.Reduce(t.NUMBER, "count", owed)),
        )
        resuming = code.Assign(span, self.you, interrupted), code.Assign(span, self.interrupted, c.blank(t.PLAYER))
        queueing = code.Do(span, op.QUEUE_TURNS, (var(self.older),)), code.Assign(span, self.older, c.number(0))
        return (
            code.If(span, is_owed, queueing),
            code.If(span, is_owed, extra, (code.If(span, c.negate(c.is_none(interrupted)), resuming), *advance)),
        )
