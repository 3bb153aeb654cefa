"""Plays batches on this machine's cores.

Each worker has a pipe of its own. The standard pools share one queue, so a worker that dies takes the pool with it.
"""

from __future__ import annotations

import multiprocessing
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from zasady import Error, stopping
from zasady.lab.running import Returned, Work

_AT_ONCE = 60
"""Windows cannot wait for more than 63 handles in one call."""


class Processes:
    def __init__(self, study: Work, jobs: int) -> None:
        self._study, self._jobs = study, jobs
        self._workers: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, range] = {}

    def room(self) -> int:
        return self._jobs

    def send(self, numbers: range) -> None:
        pipe = next((pipe for pipe in self._workers if pipe not in self._busy), None) or self._hire()
        self._busy[pipe] = numbers
        # If the worker has died, `receive` finds out.
        with suppress(OSError):
            pipe.send(numbers)

    def receive(self) -> list[Returned]:
        busy = list(self._busy)
        groups = [busy[start : start + _AT_ONCE] for start in range(0, len(busy), _AT_ONCE)]
        ready = [pipe for group in groups for pipe in wait(group, timeout=0.5 if len(groups) == 1 else 0.005)]
        return [self._collect(pipe) for pipe in busy if pipe in ready]

    def close(self) -> None:
        for pipe in list(self._workers):
            self._dismiss(pipe)

    def _collect(self, pipe: Connection) -> Returned:
        numbers = self._busy.pop(pipe)
        try:
            answer = pipe.recv()
        except (EOFError, OSError):
            self._dismiss(pipe)
            return numbers, None
        if isinstance(answer, Error):
            raise answer
        return numbers, answer

    def _hire(self) -> Connection:
        try:
            ours, theirs = multiprocessing.Pipe()
            worker = multiprocessing.Process(target=_work, args=(self._study, theirs, ours))
            with stopping.children_shielded():
                worker.start()
        except OSError as error:
            raise Error(f"Cannot start process {len(self._workers) + 1}: {error}. Try fewer --jobs.") from None
        theirs.close()
        self._workers[ours] = worker
        return ours

    def _dismiss(self, pipe: Connection) -> None:
        worker = self._workers.pop(pipe)
        worker.kill()
        worker.join()
        pipe.close()


def _work(study: Work, pipe: Connection, parents_end: Connection) -> None:
    stopping.leave_to_parent()
    # With this copy closed, the pipe breaks when the parent goes, however it does.
    parents_end.close()
    with suppress(EOFError, OSError):
        while True:
            numbers = pipe.recv()
            try:
                pipe.send(study.play(numbers))
            except Error as error:
                pipe.send(error)
