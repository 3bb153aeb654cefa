"""Being told to stop: by Ctrl-C, by `kill`, by a terminal that is closed, or by Ctrl-Break on Windows."""

from __future__ import annotations

import signal
import sys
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


class Stops:
    """Holds the signals back except while waiting, so that none leaves a tally half merged or a file unwritten."""

    def __init__(self) -> None:
        self._first: int | None = None
        self._is_welcome = False
        self._diversion = diverted(self._handle)

    def __enter__(self) -> Stops:
        self._diversion.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._diversion.__exit__(None, None, None)

    @property
    def exit_code(self) -> int:
        return 128 + (self._first or signal.SIGINT)

    def _handle(self, number: int, _: object) -> None:
        self._first = self._first or number
        if self._is_welcome:
            self._is_welcome = False
            raise KeyboardInterrupt

    @contextmanager
    def welcome(self) -> Iterator[None]:
        """Here any of the signals raises `KeyboardInterrupt`, even one that came earlier."""
        self._is_welcome = True
        try:
            if self._first:
                raise KeyboardInterrupt
            yield
        finally:
            self._is_welcome = False


def leave_to_parent() -> None:
    """For a worker. A terminal signals every process, and the parent ends its workers itself."""
    for number in _SIGNALS:
        signal.signal(number, signal.SIG_IGN)


@contextmanager
def children_shielded() -> Iterator[None]:
    """A process started here does not hear Ctrl-C while it is still importing, before `leave_to_parent`."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        import multiprocessing

        if multiprocessing.get_start_method() != "fork":
            from multiprocessing import resource_tracker

            # Starting this helper unblocks the signals, so it must not be left to the first worker.
            resource_tracker.ensure_running()
        earlier = signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, earlier)
