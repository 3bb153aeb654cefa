"""The built-ins about who is still playing, extra turns, winning, and what players are told."""

from __future__ import annotations

from typing import NoReturn

from zasady.engine.kernel import journal
from zasady.engine.kernel.faults import Declared, GameOver, too_long
from zasady.engine.kernel.lists import Items, without
from zasady.engine.tables.slots import EXTRA, JOURNAL, LIVING, WINNERS, Slots
from zasady.model import limits


def still_in(slots: Slots, seats: Items) -> Items:
    living = slots[LIVING]
    return tuple([seat for seat in seats if seat in living])


def neighbour(slots: Slots, others: Items, seat: int) -> int:
    living = slots[LIVING]
    for other in others:
        if other in living:
            return other
    return seat


def eliminate(slots: Slots, seats: Items) -> None:
    for seat in seats:
        if seat in slots[LIVING]:
            slots[LIVING] = without(slots[LIVING], (seat,))
            slots[JOURNAL] = (slots[JOURNAL], journal.ELIMINATED, seat)
    if not slots[LIVING]:
        raise GameOver


def readmit(slots: Slots, seats: Items) -> None:
    for seat in seats:
        if seat not in slots[LIVING]:
            slots[LIVING] = tuple(sorted((*slots[LIVING], seat)))
            slots[JOURNAL] = (slots[JOURNAL], journal.READMITTED, seat)


def grant_turn(slots: Slots, seat: int) -> None:
    if len(slots[EXTRA]) >= limits.LIST:
        too_long()
    slots[EXTRA] += (seat,)
    slots[JOURNAL] = (slots[JOURNAL], journal.GRANTED, seat)


def spend_turn(slots: Slots, seat: int) -> None:
    slots[EXTRA] = without(slots[EXTRA], (seat,))


def declare(slots: Slots, winners: Items) -> NoReturn:
    slots[WINNERS] = winners if len(winners) < 2 else tuple(sorted(set(winners)))
    raise Declared


def announce(slots: Slots, event: int, values: tuple[object, ...]) -> None:
    slots[JOURNAL] = (slots[JOURNAL], journal.ANNOUNCED, event, values)


def tell(slots: Slots, counters: Items, seats: Items) -> None:
    for slot in counters:
        slots[JOURNAL] = (slots[JOURNAL], journal.TOLD, slot, slots[slot], seats)
