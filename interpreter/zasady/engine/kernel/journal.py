"""What has happened, as a chain of tuples `(earlier entry, tag, ...)` that clones share.

Play only appends. Logs and each seat's knowledge are worked out from it when somebody asks.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

Entry = tuple[Any, ...]

ROOT = 0
"""the slots at that moment, the `Outset` that tells each seat's knowledge then, a `Start` or None"""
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
SWAPPED = 17
"""two things that have been in each other's places all along; only in the past that a sample imagines"""

NEW, POSITION, PAUSED = range(3)
OPENING = ((0, 0),)
"""The frames that start a new game."""


class Start:
    """How play goes on from a root, so that it can be done again."""

    story: tuple[int, Sequence[str]] | None = None
    """The luck of the new game that led to the root, and the moves."""
    hidden_picks: Sequence[Sequence[int]] = ()
    """After a restore: those of each seat, and last an onlooker's."""
    earlier: Sequence[Any] = ()
    """For a sample: the strides that it imagines before the root."""
    lender: Any = None
    """For a sample that has only some counters from an imagined past: the `Replay` that gave them."""
    # What `past.strides` found last.
    strides: Sequence[Any] = ()
    last: Any = None
    last_move: Entry | None = None
    moves_made = 0

    def __init__(self, kind: int, frames: tuple[Entry, ...], luck: int) -> None:
        self.kind, self.frames, self.luck = kind, frames, luck


def since(last: Entry, known: Entry | None = None) -> list[Entry]:
    """The entries after `known`, or all from the root on; oldest first."""
    found = []
    entry: Entry | None = last
    while entry is not known and entry is not None:
        found.append(entry)
        entry = entry[0]
    found.reverse()
    return found
