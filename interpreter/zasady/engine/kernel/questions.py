"""The operations on moves that name several items, and on a question that has one answer or none."""

from __future__ import annotations

from typing import Any

from zasady.engine.kernel.budget import charge
from zasady.engine.kernel.faults import Fault
from zasady.engine.kernel.journal import ONLY
from zasady.engine.tables.moves import Joining, Move
from zasady.engine.tables.slots import JOURNAL, Frame, Slots
from zasady.model.limits import LIST as MOST_MOVES


def moves_of(question: dict[Move, Any]) -> tuple[Move, ...]:
    return tuple(question)


def meaning_of(question: dict[Move, Any], move: Move) -> Any:
    return question[move]


def offer_joined(
    slots: Slots, joining: Joining, question: dict[Move, Any], move: Move, branch: int, item: int, rest: dict[Move, Any]
) -> None:
    """Such a move means its offer's number, and then each of its items."""
    charge(slots, 500 * len(rest))
    if len(question) + len(rest) > MOST_MOVES:
        raise Fault("too-large", f"This offers more than {MOST_MOVES:,} moves. Leave a part to a 'choose'.")
    for later, meaning in rest.items():
        question[joining.join(move, later)] = (branch, item, *meaning[1:])


def lone_answer(question: dict[Move, Any], otherwise: Any) -> Any:
    for move in question:
        return question[move]
    return otherwise


def tell_lone(slots: Slots, question: dict[Move, Any], player: int, frame: Frame) -> None:
    for move in question:
        slots[JOURNAL] = (slots[JOURNAL], ONLY, player, move, question[move], frame[0], frame)
