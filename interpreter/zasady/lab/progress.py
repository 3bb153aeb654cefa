"""A progress bar with the time left, on a terminal only."""

from __future__ import annotations

import shutil
import time
from collections.abc import Callable
from typing import TextIO

from zasady.lab.tally import Tally

_WIDTH = 24
_REDRAW_SECONDS = 0.1


class Progress:
    def __init__(self, games: int, stream: TextIO, clock: Callable[[], float] = time.monotonic) -> None:
        self._games, self._stream, self._clock = games, stream, clock
        self._started, self._drawn_at, self._length = clock(), -1.0, 0
        self._pace = (0, 0.0)
        """The games done, and the time at which they were."""

    def show(self, tally: Tally) -> None:
        spent = self._clock() - self._started
        if tally.tried != self._pace[0]:
            self._pace = (tally.tried, spent)
        if spent - self._drawn_at < _REDRAW_SECONDS:
            return
        self._drawn_at, done, each = spent, tally.tried, len(tally.versions)
        bar = ("#" * (_WIDTH * done // self._games)).ljust(_WIDTH, "-")
        text = f"[{bar}] {done * each:,}/{self._games * each:,} games"
        if done:
            text += f", {_duration(self._pace[1] * self._games / done - spent)} left"
        self._draw(text + (f", {tally.faulted:,} failed" if tally.faulted else ""))

    def close(self) -> None:
        # Also wipes the ^C that a terminal prints.
        self._length += 2
        self._draw("")

    def _draw(self, text: str) -> None:
        if self._stream.isatty():
            line = text.ljust(self._length)[: shutil.get_terminal_size().columns - 1]
            print(f"\r{line}", end="" if text else "\r", file=self._stream, flush=True)
            self._length = len(text)


def _duration(seconds: float) -> str:
    minutes, rest = divmod(max(1, round(seconds)), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
