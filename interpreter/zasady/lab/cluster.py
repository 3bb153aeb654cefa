"""Plays batches on a Dask cluster. Each task carries the rules, so workers share no files and may join at any time."""

from __future__ import annotations

import functools
import hashlib
import logging
import pickle
import queue
import sys
import threading
import time
from importlib.metadata import version
from typing import Any

from zasady import Error, UsageError
from zasady.errors import printable
from zasady.files.extras import need
from zasady.lab.running import Returned, Work
from zasady.lab.study import Played
from zasady.text import shell

CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_opened = threading.local()
_opening = threading.Lock()


class Cluster:
    def __init__(self, study: Work, address: str) -> None:
        self._dask = need("dask", "--scheduler", "distributed")
        self._address, self._parcel = address, pickle.dumps(study)
        self._out: dict[Any, range] = {}
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads, self._counted_at = -1, -float(_RECOUNT_SECONDS)
        # Dask would log with tracebacks what is reported here in a line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            advice = "Start one with 'dask scheduler', and give the address that it prints."
            raise UsageError(printable(f"No Dask scheduler answers at {address} ({error}). {advice}")) from None

    def room(self) -> int:
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            try:
                threads = sum(self._client.nthreads().values())
            except Exception as error:
                raise self._failure(error) from None
            if not threads and self._threads:
                start = shell.command("dask", "worker", self._address)
                print(printable(f"Waiting for a worker. Start one with: {start}"), file=sys.stderr)
            self._threads, self._counted_at = threads, time.monotonic()
        # A second batch waits at each thread, to hide the way there and back.
        return 2 * max(1, self._threads)

    def send(self, numbers: range) -> None:
        try:
            future = self._client.submit(play_batch, self._parcel, version("zasady"), numbers, pure=False)
        except Exception as error:
            raise self._failure(error) from None
        self._out[future] = numbers
        future.add_done_callback(self._done.put)

    def receive(self) -> list[Returned]:
        try:
            future = self._done.get(timeout=0.5)
        except queue.Empty:
            return []
        numbers = self._out.pop(future)
        try:
            return [(numbers, future.result())]
        except self._dask.KilledWorker:
            # Dask itself reruns a dead worker's tasks, and says this only of one that was there at several deaths.
            return [(numbers, None)]
        except Error as error:
            raise Error(f"On a worker: {error}") from None
        except Exception as error:
            raise self._failure(error) from None
        finally:
            future.release()

    def close(self) -> None:
        self._client.close()

    def _failure(self, error: Exception) -> Error:
        said = " ".join(f"{type(error).__name__}: {error}".split())
        advice = "The scheduler and every worker must be running, each with this version of Zasady installed."
        return Error(printable(f"The cluster at {self._address} failed ({said:.300}). {advice}"))


def play_batch(parcel: bytes, senders_version: str, numbers: range) -> Played[Any]:
    """Runs on a worker, whose threads share one copy of a native study. In Python each has its own."""
    digest = hashlib.sha256(parcel).digest()
    if getattr(_opened, "digest", None) != digest:
        if version("zasady") != senders_version:
            raise Error(f"Zasady is at version {version('zasady')} there and at {senders_version} here.")
        with _opening:
            shared = _open(parcel)
        _opened.study, _opened.digest = shared if shared.engine == "native" else pickle.loads(parcel), digest
    study: Work = _opened.study
    return study.play(numbers)


@functools.lru_cache(1)
def _open(parcel: bytes) -> Work:
    study: Work = pickle.loads(parcel)
    return study
