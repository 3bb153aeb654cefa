"""The table as it stood in the middle of a move."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from zasady.engine.kernel import journal
from zasady.engine.machine import Machine
from zasady.engine.state import State, machine_of, source_of
from zasady.engine.tables.slots import JOURNAL, Slots


class _Filmed(list[Any]):
    """Slots that keep a copy of themselves whenever one of the wanted events is noted."""

    def __init__(self, slots: Slots, wanted: Container[int]) -> None:
        super().__init__(slots)
        self._wanted = wanted
        self._noted = {id(slots[JOURNAL]): (-1, slots[JOURNAL])}
        """Rules may try a move and take it back, so an entry's number follows from the one before it."""
        self.copies: dict[int, Slots] = {}

    def __setitem__(self, slot: Any, value: Any) -> None:
        super().__setitem__(slot, value)
        if slot == JOURNAL and id(value) not in self._noted and value and id(value[0]) in self._noted:
            number = self._noted[id(value[0])][0] + 1
            self._noted[id(value)] = number, value
            if number in self._wanted:
                self.copies[number] = list(self)


def stills(before: State, after: State, wanted: Container[int]) -> dict[int, State]:
    """Just after some of the events of one move, by their places in `events(after, before)`. Only for views."""
    start = machine_of(before)
    entries = journal.since(machine_of(after).slots[JOURNAL], start.slots[JOURNAL])
    film = _Filmed(start.slots, wanted)
    machine = Machine(start.engine, film, start.frames)
    machine.player = start.player
    machine.apply(entries[0][3])
    found = {}
    for number, slots in film.copies.items():
        # With the true past, a log or a seat's knowledge goes on from one still to the next.
        entry = slots[JOURNAL] = entries[number]
        if entry[1] == journal.SET:
            slots[entry[2]] = entry[3]
        found[number] = State(source_of(before), Machine(start.engine, slots))
    return found
