"""The spaces with which a game was won, where its rules ask for a line or a chain."""

from __future__ import annotations

from itertools import takewhile

from zasady.engine.queries.marked_view import MarkedView
from zasady.model import code
from zasady.model import operations as op
from zasady.play.scene.recent import last_space
from zasady.play.scene.view_model import Space


def winning_spaces(view: MarkedView, spaces: list[Space]) -> set[int]:
    """`spaces` are all the board's, in order."""
    last = last_space(view) if view.state.over and view.state.winners else None
    if last is None or not (holder := _holder(spaces[last])):
        return set()

    def is_alike(space: int) -> bool:
        return _holder(spaces[space]) == holder

    wins = (it for it in view.engine.program.steps if isinstance(it, code.If) and _declares(it))
    asked = {it.op for step in wins for it in code.reachable(step.test) if isinstance(it, code.Apply)}
    if op.AXES in asked:
        axes = view.engine.geometry.axes(last)
        lines = [{last, *takewhile(is_alike, one), *takewhile(is_alike, other)} for one, other in axes]
        return set().union(*(it for it in lines if len(it) == max(map(len, lines)) > 1))
    chain, pending = set[int](), [last] if asked & {op.CONNECTED, op.CONNECTED_WITHIN} else []
    while pending:
        if (space := pending.pop()) not in chain and is_alike(space):
            chain.add(space)
            pending += view.engine.geometry.links(None)[space]
    return chain


def _declares(step: code.If) -> bool:
    return any(isinstance(it, code.Do) and it.op is op.DECLARE for it in code.steps(step.then))


def _holder(space: Space) -> list[object]:
    """The players whose marks or pieces are on it; or else the pieces' names."""
    cards = [card for pile in space.area.piles for card in pile.cards if card.faces]
    marks = [
        it.seat if it.seat is not None else it.badge for it in space.area.meters if it.seat is not None or it.badge
    ]
    return [*marks, *(card.faces[0].name if card.owner is None else card.owner for card in cards)]
