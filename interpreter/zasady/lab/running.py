"""Hands out a study's games in batches, and gathers what comes back."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any, Protocol

from attrs import frozen

from zasady import Error
from zasady.bots.engines import EngineName
from zasady.lab.study import Played, Study
from zasady.lab.tally import Tally
from zasady.stopping import Stops

BATCH_SECONDS = 0.5
"""Long enough to hide the cost of sending a batch, and short enough that little is lost with one."""
DIED = "The process that played this game died, twice. It may have run out of memory."

Returned = tuple[range, Played[Any] | None]
"""A batch's game numbers and their results; None if its worker died."""


class Work(Protocol):
    """Numbered games that any worker can play, such as a `Study`. It can be pickled."""

    @property
    def engine(self) -> EngineName | None: ...

    def play(self, numbers: range) -> Played[Any]: ...

    def abandon(self) -> None: ...


class Crew(Protocol):
    def room(self) -> int:
        """How many batches may be out at once."""

    def send(self, numbers: range) -> None: ...

    def receive(self) -> list[Returned]:
        """Wait a moment for batches that are done."""

    def close(self) -> None: ...


@frozen
class Outcome:
    tally: Tally
    stopped_by: KeyboardInterrupt | Error | None = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ThisProcess:
    def __init__(self, study: Work) -> None:
        self._study, self._numbers = study, range(0)

    def room(self) -> int:
        return 1

    def send(self, numbers: range) -> None:
        self._numbers = numbers

    def receive(self) -> list[Returned]:
        return [(self._numbers, self._study.play(self._numbers))]

    def close(self) -> None:
        pass


def run(
    study: Study, crew: Crew, watch: Callable[[Tally], None] = lambda tally: None, stops: Stops | None = None
) -> Outcome:
    """Play until all games are done, one of `stops` comes or the crew fails. The games finished by then are kept."""
    tally = Tally.empty(len(study.versions))
    with closing(crew):
        try:
            for returned in hand_out(crew, [range(study.games)], stops or Stops()):
                for numbers, played in returned:
                    if played:
                        tally.merge(played.tally)
                    else:
                        tally.tried += 1
                        tally.fail([study.fault(numbers[0], index, DIED) for index in range(len(study.versions))])
                watch(tally)
        except (KeyboardInterrupt, Error) as stop:
            if isinstance(stop, Error) and not tally.tried:
                raise
            return Outcome(tally, stop)
    return Outcome(tally)


def hand_out(crew: Crew, stretches: Sequence[range], stops: Stops) -> Iterator[list[Returned]]:
    """Gives what has come back, every moment until all has. A game without a result has killed its worker twice."""
    batches, out, left = _Batches(stretches), 0, sum(map(len, stretches))
    while left:
        room = crew.room()
        while out < room and (numbers := batches.next(room)):
            crew.send(numbers)
            out += 1
        with stops.welcome():
            returned = crew.receive()
        done = []
        for numbers, played in returned:
            out -= 1
            if played:
                batches.time(numbers, played.seconds)
            if played or not batches.try_again(numbers):
                left -= len(numbers)
                done.append((numbers, played))
        yield done


class _Batches:
    def __init__(self, stretches: Sequence[range]) -> None:
        self._waiting, self._later, self._size = range(0), deque(stretches), 1
        self._again: deque[range] = deque()
        self._lost_alone: set[int] = set()

    def next(self, room: int) -> range:
        if self._again:
            return self._again.popleft()
        if not self._waiting and self._later:
            self._waiting = self._later.popleft()
        # Batches shrink towards the end, so that all workers finish together.
        size = max(1, min(self._size, len(self._waiting) // (2 * room)))
        numbers, self._waiting = self._waiting[:size], self._waiting[size:]
        return numbers

    def time(self, numbers: range, seconds: float) -> None:
        self._size = max(1, min(4 * self._size, round(BATCH_SECONDS * len(numbers) / max(seconds, 1e-6))))

    def try_again(self, numbers: range) -> bool:
        """A lost batch is halved, until a game that kills its worker stands alone. That one gets a second try."""
        if len(numbers) > 1:
            self._again += (numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :])
            return True
        if numbers[0] in self._lost_alone:
            return False
        self._lost_alone.add(numbers[0])
        self._again.append(numbers)
        return True
