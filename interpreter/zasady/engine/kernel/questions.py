"""The operations on a question that is not asked, since it has one answer or none."""

from __future__ import annotations

from typing import Any

from zasady.engine.kernel.journal import ONLY
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import JOURNAL, Frame, Slots


def lone_answer(question: dict[Move, Any], otherwise: Any) -> Any:
    for move in question:
        return question[move]
    return otherwise


def tell_lone(slots: Slots, question: dict[Move, Any], player: int, frame: Frame) -> None:
    for move in question:
        slots[JOURNAL] = (slots[JOURNAL], ONLY, player, move, question[move], frame[0], frame)
