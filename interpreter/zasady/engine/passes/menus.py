"""A question with a few fixed moves is not built in play, but looked up by which of them are legal."""

from __future__ import annotations

from zasady.engine.passes.builder import Builder
from zasady.engine.passes.flat import Once, blocks, with_blocks
from zasady.engine.tables.lazy import Lazy
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Const, Statement, Var

_MOST_MOVES = 9
_MOST_QUESTIONS = 1_500
"""In one game, since native code needs them all beforehand."""


class Menus:
    def __init__(self) -> None:
        self._questions = 0

    def write(self, out: Builder, question: Var, steps: Block) -> None:
        """The steps offer moves to a question that is yet to be made."""
        terms, offers = out.terms, list[code.Do]()
        is_fixed = _find_offers(question, steps, offers, may_repeat=False) and len(offers) <= _MOST_MOVES
        if not is_fixed or self._questions + (1 << len(offers)) > _MOST_QUESTIONS:
            out.assign(question, out.apply(op.NEW_QUESTION, op.TABLE))
            out.steps += steps
            return
        self._questions += 1 << len(offers)
        legal = terms.variable(question.local.name, t.NUMBER, most=1 << len(offers))

        def noted(block: Block) -> list[Statement]:
            return [note(it) if it in offers else with_blocks(it, noted) for it in block]

        def note(offer: Statement) -> Statement:
            bit = terms.number(1 << [*offers].index(offer))  # type: ignore[arg-type]
            return code.Assign(offer.span, legal.local, terms.apply(op.ADD, t.NUMBER, legal, bit))

        pairs = [[it.value for it in offer.args[1:] if isinstance(it, Const)] for offer in offers]
        table: Lazy[int, object] = Lazy(
            lambda bits: {move: meaning for place, (move, meaning) in enumerate(pairs) if bits >> place & 1},
            range(1 << len(offers)),
        )
        out.assign(legal, terms.zero)
        out.steps += noted(steps)
        out.assign(question, terms.item(op.TABLE, terms.table(table), legal))


def _find_offers(question: Var, block: Block, offers: list[code.Do], *, may_repeat: bool) -> bool:
    """In the order in which they are made. False if any is not fixed."""
    for step in block:
        if isinstance(step, code.Do) and question in step.args:
            if may_repeat or step.op is not op.OFFER or not all(isinstance(it, Const) for it in step.args[1:]):
                return False
            offers.append(step)
        is_loop = may_repeat or not isinstance(step, code.If | Once)
        if not all(_find_offers(question, inner, offers, may_repeat=is_loop) for inner in blocks(step)):
            return False
    return True
