"""Being told to stop: by Ctrl-C, by `kill`, or by a terminal that is closed."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]

_held: list[int] | None = None
"""Inside `undisturbed`: the signals that wait for its end."""


class Stopped(KeyboardInterrupt):
    """Whatever tidies up after Ctrl-C then does so after any of the signals."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


def exit_code(stop: KeyboardInterrupt) -> int:
    return 128 + (stop.number if isinstance(stop, Stopped) else signal.SIGINT)


def is_ctrl_c(stop: KeyboardInterrupt) -> bool:
    return exit_code(stop) == 128 + signal.SIGINT


@contextmanager
def diverted(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Hands it the signals, but for one that is ignored, as under `nohup`."""
    is_main = threading.current_thread() is threading.main_thread()
    heeded = [it for it in _SIGNALS if is_main and signal.getsignal(it) not in (signal.SIG_IGN, None)]
    before = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def stoppable() -> AbstractContextManager[None]:
    """Each of the signals raises `Stopped`."""
    return diverted(_stop)


def _stop(number: int, _: FrameType | None) -> None:
    if _held is None:
        raise Stopped(number)
    _held.append(number)


@contextmanager
def undisturbed() -> Iterator[None]:
    """Within `stoppable`, a signal waits until this is done."""
    global _held
    if _held is not None:
        yield
        return
    came: list[int] = []
    try:
        _held = came
        yield
    finally:
        _held = None
        if came:
            raise Stopped(came[0])
