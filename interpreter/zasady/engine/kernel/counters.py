"""The operations that put counters back to their start."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from zasady.engine.kernel.budget import charge
from zasady.engine.tables.slots import Slots


def reset_all(slots: Slots, first: int, firsts: Sequence[Any]) -> None:
    charge(slots, len(firsts))
    slots[first : first + len(firsts)] = firsts


def reset_written(slots: Slots, first: int, firsts: Sequence[Any], chain: int) -> None:
    """Only those in the chain of written slots. It ends in None if any may have been."""
    written: tuple[Any, ...] | None = slots[chain]
    slots[chain] = ()
    while written:
        slots[written[1]] = firsts[written[1] - first]
        written = written[0]
    if written is None:
        reset_all(slots, first, firsts)
