"""The built-ins about who is still playing, extra turns, winning, and what players are told."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from zasady.engine.kernel import budget, journal
from zasady.engine.kernel.faults import Declared, GameOver, too_long
from zasady.engine.kernel.lists import without
from zasady.engine.tables.slots import EXTRA, IS_DRAW, JOURNAL, LIVING, WINNERS, Items, Slots
from zasady.model import limits

if TYPE_CHECKING:
    from zasady.engine.engine import Parts


def seats(parts: Parts) -> Items:
    return tuple(range(parts.layout.players))


def next_seat(parts: Parts, seat: int) -> int:
    return (seat + 1) % parts.layout.players


def players_from(slots: Slots, seat: int) -> Items:
    living: Items = slots[LIVING]
    start = 0
    while start < len(living) and living[start] < seat:
        start += 1
    return living[start:] + living[:start]


def opponents(slots: Slots, seat: int) -> Items:
    living: Items = slots[LIVING]
    if seat not in living:
        return players_from(slots, seat)
    place = living.index(seat)
    return living[place + 1 :] + living[:place]


def after(slots: Slots, seat: int) -> int:
    others = opponents(slots, seat)
    return others[0] if others else seat


def before(slots: Slots, seat: int) -> int:
    others = opponents(slots, seat)
    return others[-1] if others else seat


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


def queue_turns(slots: Slots, older: int) -> None:
    """Put the first so many extra turns behind the others, and drop those of players who are out."""
    owed: Items = slots[EXTRA]
    budget.charge(slots, 5 * len(owed))
    slots[EXTRA] = tuple([seat for seat in owed[older:] + owed[:older] if seat in slots[LIVING]])


def declare(slots: Slots, winners: Items) -> NoReturn:
    slots[WINNERS] = winners if len(winners) < 2 else tuple(sorted(set(winners)))
    slots[IS_DRAW] = False
    raise Declared


def declare_draw(slots: Slots) -> NoReturn:
    slots[WINNERS], slots[IS_DRAW] = slots[LIVING], True
    raise Declared


def tell(slots: Slots, counters: Items, seats: Items) -> None:
    for slot in counters:
        slots[JOURNAL] = (slots[JOURNAL], journal.TOLD, slot, slots[slot], seats)
