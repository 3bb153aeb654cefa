"""The limits on work and on depth. Both are counted, so they are the same on every machine."""

from __future__ import annotations

import sys
import threading
from typing import NoReturn

from zasady.engine.kernel.faults import Fault, TooDeep
from zasady.engine.tables.slots import DEPTH, WORK, Items, Slots
from zasady.model import limits
from zasady.wasm import natively, nothing

SHALLOW = 8
"""Up to this depth, Python's usual limit on calls is enough."""
_CALLS_A_LEVEL = 64

_deep_threads: set[int] = set()
_usual_limit = 0
_lock = threading.Lock()


def endless() -> NoReturn:
    message = "This goes on and on without reaching a decision. Does a loop, a phase or a trigger never stop?"
    raise Fault("endless", message)


def charge(slots: Slots, work: int) -> None:
    slots[WORK] += work
    if slots[WORK] > limits.WORK:
        endless()


def charged(slots: Slots, items: Items, each: int) -> Items:
    charge(slots, len(items) * each)
    return items


def go_deeper(depth: int) -> None:
    if depth > limits.DEPTH:
        raise TooDeep
    if depth == SHALLOW + 1:
        _extend_stack()


def surface(slots: Slots) -> None:
    """After an exception has skipped the way back up."""
    if slots[DEPTH] > SHALLOW:
        release_stack()
    slots[DEPTH] = 0


@natively(nothing)
def _extend_stack() -> None:
    """Calls among Python functions take no C stack, but other code's may, so the limit is raised only meanwhile."""
    global _usual_limit
    with _lock:
        if not _deep_threads:
            _usual_limit = sys.getrecursionlimit()
            sys.setrecursionlimit(_usual_limit + _CALLS_A_LEVEL * limits.DEPTH)
        _deep_threads.add(threading.get_ident())


@natively(nothing)
def release_stack() -> None:
    with _lock:
        if threading.get_ident() in _deep_threads:
            _deep_threads.remove(threading.get_ident())
            if not _deep_threads:
                sys.setrecursionlimit(_usual_limit)
