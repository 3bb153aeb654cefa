"""Plays batches on this machine's cores.

Each worker has a pipe of its own. The standard pools share one queue, so a worker that dies takes the pool with it.
"""

from __future__ import annotations

import multiprocessing
import signal
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from zasady import Error
from zasady.lab.running import Returned
from zasady.lab.study import Study


class Processes:
    def __init__(self, study: Study, jobs: int) -> None:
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
        ready = wait(list(self._busy), timeout=0.5)
        return [self._collect(pipe) for pipe in list(self._busy) if pipe in ready]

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


def _work(study: Study, pipe: Connection, parents_end: Connection) -> None:
    # A terminal sends Ctrl-C to every process, and the parent deals with it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With this copy closed, the pipe breaks when the parent goes, however it does.
    parents_end.close()
    with suppress(EOFError, OSError):
        while True:
            numbers = pipe.recv()
            try:
                pipe.send(study.play(numbers))
            except Error as error:
                pipe.send(error)
