"""What has happened, as a chain of tuples `(earlier entry, tag, ...)` that clones share.

Play only appends. Logs and each seat's knowledge are worked out from it when somebody asks.
"""

from __future__ import annotations

from typing import Any

Entry = tuple[Any, ...]

ROOT = 0
"""the slots at that moment, a function that gives a seat's knowledge then; after a restore, each seat's hidden picks"""
MOVED = 1
"""things, source zone, target zone, the source's things before"""
TURNED = 2
"""thing, its new look, its zone (None if it is about to move)"""
SHUFFLED = 3
"""zone, its things"""
SHOWN = 4
"""things, seats, for each thing (its zone, that zone's things)"""
SET = 5
"""counter's slot, new value, old value"""
RESET = 6
"""a hidden counter's first slot"""
CHOSE = 7
"""seat, move, what it stands for, pause point, the frame that asked"""
ROLLED = 8
"""seat, faces, their type, whether it is secret"""
BEGAN = 9
"""phase's number, seat, which pass this is"""
ANNOUNCED = 10
"""event's number, (seat, arguments...)"""
LINKED = 11
"""link's slot, the other space, whether it was made or removed"""
ELIMINATED = 12
"""seat"""
GRANTED = 13
"""seat that gets an extra turn"""
TOLD = 14
"""a counter's slot, its value, the seats that are shown it"""
ONLY = 15
"""as CHOSE, for a lone answer that nobody was asked for. Told like any other, it gives away no secret"""
READMITTED = 16
"""seat"""


def since(last: Entry, known: Entry | None = None) -> list[Entry]:
    """The entries after `known`, or all from the root on; oldest first."""
    found = []
    entry: Entry | None = last
    while entry is not known and entry is not None:
        found.append(entry)
        entry = entry[0]
    found.reverse()
    return found
