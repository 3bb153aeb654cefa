"""The open question as the picks that a person makes. A move that names several items takes one pick for each."""

from __future__ import annotations

from attrs import define

from zasady import Move, State
from zasady.engine.queries.question import Named, Question, all_named
from zasady.engine.tables.moves import parts_of


@define
class Pick:
    move: Move
    """That it makes; or the first of those that it leads to."""
    items: tuple[Named, ...]
    """Those named up to here."""
    after: int | None = None
    """The pick that comes before it."""
    is_partial: bool = False
    is_shared: bool = False
    """It leads to moves of several labels."""


def picks_of(state: State, question: Question) -> list[Pick]:
    """First those that make the legal moves, in their order; then those that only lead to them."""
    picks = [Pick(move, tuple(all_named(state, move))) for move in question.named]
    numbers: dict[tuple[Named, ...], int] = {}
    for whole in picks[:]:
        pick = whole
        while items := pick.items[:-1]:
            if items not in numbers:
                numbers[items] = len(picks)
                picks.append(Pick(whole.move, items, is_partial=True))
            pick.after, pick = numbers[items], picks[numbers[items]]
            pick.is_shared |= parts_of(pick.move).label != parts_of(whole.move).label
    return picks
