"""All that a study keeps of its games. Its size does not depend on their number, nor its content on their order."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from attrs import define, field, frozen

from zasady.lab import estimates
from zasady.lab.estimates import Estimate, PairedSums, Sums
from zasady.lab.measures import PER_GAME, RATES, Key, Measure, Readings

FAULTS_KEPT = 20
_NO_READING = (0, 0)


@frozen(order=True)
class Fault:
    game: int
    """Its number in the study, from 0."""
    version: int
    seed: int
    bots: tuple[str, ...]
    message: str


@define
class Totals:
    """The games of one version of the rules."""

    games: int = 0
    sums: defaultdict[Key, Sums] = field(factory=lambda: defaultdict(Sums))
    scores: Counter[int] = field(factory=Counter)
    lengths: Counter[int] = field(factory=Counter)
    """In turns, or in decisions for a game that has no turns."""

    def add(self, readings: Readings) -> None:
        self.games += 1
        for key, reading in readings.items():
            self.sums[key].add(reading)
            if key[0] is Measure.SEAT_SCORE:
                self.scores[_coarse(reading[0])] += 1
        self.lengths[_coarse(readings.get((Measure.TURNS, None), readings[Measure.DECISIONS, None])[0])] += 1

    def merge(self, other: Totals) -> None:
        self.games += other.games
        for key, sums in other.sums.items():
            self.sums[key].merge(sums)
        self.scores.update(other.scores)
        self.lengths.update(other.lengths)

    def count(self, measure: Measure, of: str | int | None = None) -> int:
        return self.sums.get((measure, of), Sums()).y

    def estimate(self, measure: Measure, of: str | int | None = None) -> Estimate | None:
        sums = self.sums.get((measure, of), Sums())
        sums = sums.over(self.games) if measure in PER_GAME else sums
        return estimates.rate(sums) if measure in RATES else estimates.mean(sums)


@define
class Pairs:
    """The first version against another, seed by seed."""

    games: int = 0
    sums: defaultdict[Key, PairedSums] = field(factory=lambda: defaultdict(PairedSums))

    def add(self, before: Readings, after: Readings) -> None:
        self.games += 1
        for key in before.keys() | after.keys():
            self.sums[key].add(before.get(key, _NO_READING), after.get(key, _NO_READING))

    def merge(self, other: Pairs) -> None:
        self.games += other.games
        for key, sums in other.sums.items():
            self.sums[key].merge(sums)

    def of(self, key: Key) -> PairedSums | None:
        """None unless both sides have the figure."""
        sums = self.sums.get(key)
        if sums and key[0] in PER_GAME:
            return sums.over(self.games)
        return sums if sums and sums.before.x and sums.after.x else None


@define
class Tally:
    versions: list[Totals]
    pairs: list[Pairs]
    """One for each version after the first."""
    tried: int = 0
    """Game numbers that are done with, in every version."""
    faulted: int = 0
    faults: list[Fault] = field(factory=list)
    """The first few."""

    @classmethod
    def empty(cls, versions: int) -> Tally:
        return cls([Totals() for _ in range(versions)], [Pairs() for _ in range(versions - 1)])

    def add(self, results: Sequence[Readings | Fault]) -> None:
        """How one game number came out in each version."""
        self.tried += 1
        for index, result in enumerate(results):
            if isinstance(result, Fault):
                self._note(1, [result])
                continue
            self.versions[index].add(result)
            if index and not isinstance(results[0], Fault):
                self.pairs[index - 1].add(results[0], result)

    def merge(self, other: Tally) -> None:
        self.tried += other.tried
        self._note(other.faulted, other.faults)
        for totals, more in zip(self.versions, other.versions, strict=True):
            totals.merge(more)
        for pairs, further in zip(self.pairs, other.pairs, strict=True):
            pairs.merge(further)

    def _note(self, count: int, faults: list[Fault]) -> None:
        self.faulted += count
        self.faults = sorted(self.faults + faults)[:FAULTS_KEPT]


def _coarse(number: int) -> int:
    """Three significant digits, so that a histogram's bins are bounded in number."""
    return round(number, min(0, 3 - len(str(abs(number)))))
