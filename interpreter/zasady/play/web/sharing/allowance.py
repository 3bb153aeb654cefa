"""How much one visitor may ask for, so that a flood from one screen leaves the server to the others."""

from __future__ import annotations

import time
from collections.abc import Callable

_MOST_AT_ONCE = 32


class Allowance:
    """A token bucket, and a limit on the requests that are open."""

    def __init__(self, burst: int, each_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._each_second, self._clock = burst, each_second, clock
        self._left, self._counted = float(burst), clock()
        self._open = 0

    def begin(self) -> bool:
        now = self._clock()
        self.refund((now - self._counted) * self._each_second)
        self._counted = now
        if self._left < 1 or self._open >= _MOST_AT_ONCE:
            return False
        self._left -= 1
        self._open += 1
        return True

    def end(self) -> None:
        self._open -= 1

    def refund(self, requests: float) -> None:
        self._left = min(self._burst, self._left + requests)
