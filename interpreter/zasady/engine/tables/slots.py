"""A state is one flat list. These are the slots at its head; `layout.py` places everything else."""

from __future__ import annotations

from typing import Any

Slots = list[Any]
Items = tuple[int, ...]
Frame = tuple[Any, ...]
"""A paused routine: the number of the point where it goes on, and then its locals."""
Frames = tuple[Frame, ...]
"""Innermost first."""

WORK = 0
"""Done since the last decision."""
DEPTH = 1
"""How many times the running routines have led back into themselves."""
ASK = 2
"""The legal moves, each with what it stands for."""
ANSWER = 3
PLAYER = 4
TURN = 5
JOURNAL = 6
LUCK = 7
RESULT = 8
"""What a verb returned, on its way to the caller."""
WINNERS = 9
LIVING = 10
EXTRA = 11
"""A seat for each extra turn that is owed."""
UNDECIDED = 12
"""With explicit chance: shuffled things whose order is still open."""
FORCED = 13
"""Faces that the next dice will show."""
KNOWLEDGE = 14
"""A cache of what each seat knows."""
SUBJECT = 15
"""The look that the present question is about."""
IS_DRAW = 16
"""True or false if the rules have declared the result; None if the points decide it."""
FIRST_THING = 17

CHANCE = -1
NOBODY = -2

# A face is a thing together with the look that it would show.
FACE_SHIFT = 14
THING_BITS = (1 << FACE_SHIFT) - 1


def things_in(value: Any) -> set[int]:
    """Of a thing, a face, a list of them, or none."""
    items: tuple[Any, ...] = value if isinstance(value, tuple) else (value,)
    return {item & THING_BITS for item in items if item is not None}


def thing_meant(meaning: Any) -> int:
    """Of a move that names a thing or a face. In a question with several offers, the offer's number comes first."""
    item: int = meaning[1] if isinstance(meaning, tuple) else meaning
    return item & THING_BITS
