"""Gets rounds played: from the notebook as far as it has them, and otherwise by a crew."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from itertools import groupby

from zasady import Error
from zasady.lab import running
from zasady.lab.worth.notebook import Notebook
from zasady.lab.worth.rounds import Round
from zasady.lab.worth.twins import Course
from zasady.stopping import Stopped, Stops

_TOO_MANY_FAILED = 0.5


class Workshop:
    def __init__(self, hire: Callable[[running.Work], running.Crew], notebook: Notebook, jobs: int | None) -> None:
        self._hire, self._notebook = hire, notebook
        self.jobs = jobs
        self.watch: Callable[[int], None] = lambda games: None
        self.games = self.failed = 0
        self.fault = ""
        """Why the first of the failed games failed."""

    def play(self, round_: Round, take: Callable[[Round, Mapping[int, Sequence[Course]]], None]) -> None:
        """`take` gets what was played, even if a stop or an error is then raised."""
        round_, played = self._notebook.recall(round_)
        try:
            if stretches := _stretches([number for number in range(round_.size) if number not in played]):
                self._play(round_, stretches, played)
        finally:
            take(round_, played)
            failed = sorted(number for number, courses in played.items() if not courses)
            self.games, self.failed = self.games + 2 * len(played), self.failed + 2 * len(failed)
        if failed and not self.fault:
            self.fault = round_.bench.fault(round_.judges, round_.order(failed[0]))
        if self.failed > _TOO_MANY_FAILED * self.games:
            raise Error(f"Most games fail, so no card can be measured. The first failed like this:\n{self.fault}")

    def _play(self, round_: Round, stretches: list[range], played: dict[int, list[Course]]) -> None:
        with Stops() as stops, closing(self._hire(round_)) as crew:
            try:
                for returned in running.hand_out(crew, stretches, stops):
                    for numbers, batch in returned:
                        twins = batch.tally if batch else [[]]
                        played.update(zip(numbers, twins, strict=True))
                        self._notebook.note(round_, numbers, twins)
                    self.watch(self.games + 2 * len(played))
                # A signal that came with the last batch must not be lost.
                with stops.welcome():
                    pass
                return
            except KeyboardInterrupt:
                pass
        # Raised within the handler, it would pass for a second stop.
        raise Stopped(stops.exit_code - 128)


def _stretches(numbers: list[int]) -> list[range]:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0]))
    return [range(run[0], run[-1] + 1) for run in runs]
