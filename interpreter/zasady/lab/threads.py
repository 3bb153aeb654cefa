"""Plays batches of a native study on this machine's cores. Threads will do, and so the rules are compiled only once."""

from __future__ import annotations

import queue
import threading
import time
from contextlib import suppress

from zasady import Error
from zasady.lab.playing import Abandoned
from zasady.lab.running import Returned, Work

_PARTING_SECONDS = 0.3


class Threads:
    def __init__(self, study: Work, jobs: int) -> None:
        self._study, self._jobs = study, jobs
        self._threads: list[threading.Thread] = []
        self._done: queue.SimpleQueue[Returned | Exception] = queue.SimpleQueue()

    def room(self) -> int:
        return self._jobs

    def send(self, numbers: range) -> None:
        # A daemon, since nothing can stop one that is playing a failed game again in Python.
        thread = threading.Thread(target=self._work, args=(numbers,), daemon=True)
        try:
            thread.start()
        except RuntimeError as error:
            raise Error(f"Cannot start thread {len(self._threads) + 1}: {error}. Try fewer --jobs.") from None
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]

    def receive(self) -> list[Returned]:
        try:
            answer = self._done.get(timeout=0.2)
        except queue.Empty:
            return []
        if isinstance(answer, Exception):
            raise answer
        return [answer]

    def close(self) -> None:
        deadline = time.monotonic() + _PARTING_SECONDS
        for thread in self._threads:
            while thread.is_alive() and time.monotonic() < deadline:
                self._study.abandon()
                thread.join(0.01)

    def _work(self, numbers: range) -> None:
        with suppress(Abandoned):
            try:
                self._done.put((numbers, self._study.play(numbers)))
            except Exception as error:
                self._done.put(error)
