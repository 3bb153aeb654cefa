"""The signals that ask a study to stop: Ctrl-C, `kill`, a closed terminal, and Ctrl-Break on Windows."""

from __future__ import annotations

import multiprocessing
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Stops:
    """Holds the signals back except while waiting, so that none leaves a tally half merged or a file unwritten."""

    def __init__(self) -> None:
        self._first: int | None = None
        self._is_welcome = False
        self._earlier: dict[int, Any] = {}

    def __enter__(self) -> Stops:
        for number in _SIGNALS if threading.current_thread() is threading.main_thread() else ():
            # One that is ignored, as under `nohup`, stays so.
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                self._earlier[number] = signal.signal(number, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._earlier.items():
            signal.signal(number, handler)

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
        if multiprocessing.get_start_method() != "fork":
            from multiprocessing import resource_tracker

            # Starting this helper unblocks the signals, so it must not be left to the first worker.
            resource_tracker.ensure_running()
        earlier = signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, earlier)
