"""How compiled rules stop: at an end that they ask for, or at a fault."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from time import monotonic, thread_time
from typing import NoReturn

from zasady.engine.tables.slots import STARTED, STEPS, Slots
from zasady.model import limits

CHECK_EVERY = 16
_GLANCE = 0.01


class GameOver(Exception):
    """The score decides who wins."""


class Declared(GameOver):
    """The rules have named the winners."""


class Leave(Exception):
    """`end PHASE`; the argument is the phase's number."""


class Fault(Exception):
    """A rule cannot be carried out. The engine adds the place."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def check_budget(slots: Slots) -> None:
    steps, now = slots[STEPS], monotonic()
    if steps == CHECK_EVERY:
        slots[STARTED] = now, None
        return
    # The limit is on processor time, so that a busy machine stops no game; but that clock is slow to read.
    looked, started = slots[STARTED]
    is_late = False
    if now - looked > _GLANCE:
        spent = thread_time()
        slots[STARTED] = now, started or spent
        is_late = spent - (started or spent) > limits.SECONDS
    if is_late or steps > limits.STEPS:
        message = "This goes on and on without reaching a decision. Does a loop, a phase or a trigger never stop?"
        raise Fault("endless", message)


def counted(slots: Slots, items: Iterable[int]) -> Iterator[int]:
    for item in items:
        slots[STEPS] += 1
        if not slots[STEPS] % CHECK_EVERY:
            check_budget(slots)
        yield item


def too_big() -> NoReturn:
    raise Fault("too-large", f"A number here has grown past {limits.NUMBER:,}.")


def too_long() -> NoReturn:
    raise Fault("too-large", f"A list here has grown past {limits.LIST:,} items.")


def no_move(seat: int) -> NoReturn:
    message = f"Player {seat + 1} must act in this phase, but no action is legal. Give the phase an 'otherwise'."
    raise Fault("no-move", message)
