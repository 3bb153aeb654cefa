"""All that a study keeps of its games. Its size does not depend on their number, nor its content on their order."""

from __future__ import annotations

from collections import Counter, defaultdict

from attrs import define, field, frozen

from zasady.lab import estimates
from zasady.lab.estimates import Estimate, PairedSums, Sums
from zasady.lab.measures import PER_GAME, RATES, Key, Measure, Readings, Subject, key_of
from zasady.lab.sums import Rows, Summed

FAULTS_KEPT = 20


@frozen(order=True)
class Fault:
    game: int
    """Its number in the study, from 0."""
    version: int
    seed: int
    bots: tuple[str, ...]
    message: str


@frozen(order=True)
class GameRow:
    version: int
    number: int
    result: str
    turns: int | None
    decisions: int
    scores: tuple[int, ...]
    wins: tuple[bool, ...]

    @classmethod
    def of(cls, version: int, number: int, readings: Readings, subjects: list[Subject]) -> GameRow:
        read = {key_of(key, subjects): amount for key, amount in zip(readings[::3], readings[1::3], strict=True)}
        result = "draw" if read[Measure.DRAWS, None] else "loss" if read[Measure.LOSSES, None] else "win"
        scores = tuple(amount for (measure, _), amount in read.items() if measure is Measure.SEAT_SCORE)
        wins = tuple(bool(read[Measure.WINS, seat]) for seat in range(len(scores)))
        return cls(
            version, number, result, read.get((Measure.TURNS, None)), read[Measure.DECISIONS, None], scores, wins
        )


@define
class Totals:
    """The games of one version of the rules."""

    games: int = 0
    sums: defaultdict[Key, Sums] = field(factory=lambda: defaultdict(Sums))
    scores: Counter[int] = field(factory=Counter)
    lengths: Counter[int] = field(factory=Counter)
    """In turns, or in decisions for a game that has no turns."""

    def add(self, rows: Rows, scores: dict[int, int], lengths: dict[int, int], subjects: list[Subject]) -> None:
        self.games += sum(lengths.values())
        for key, *fields in rows:
            self.sums[key_of(key, subjects)].merge(Sums(*fields))
        for histogram, counts in ((self.scores, scores), (self.lengths, lengths)):
            for number, times in counts.items():
                histogram[_coarse(number)] += times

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

    def add(self, rows: Rows, games: int, subjects: list[Subject]) -> None:
        self.games += games
        for key, *fields in rows:
            self.sums[key_of(key, subjects)].merge(PairedSums(Sums(*fields[:6]), Sums(*fields[6:12]), *fields[12:]))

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
    games: list[GameRow] = field(factory=list)
    """Only if the study lists its games. This alone grows with their number."""

    @classmethod
    def empty(cls, versions: int) -> Tally:
        return cls([Totals() for _ in range(versions)], [Pairs() for _ in range(versions - 1)])

    def add(self, version: int, summed: Summed, subjects: list[Subject]) -> None:
        rows, scores, lengths, pairs, paired = summed
        self.versions[version].add(rows, scores, lengths, subjects)
        if paired:
            self.pairs[version - 1].add(pairs, paired, subjects)

    def fail(self, faults: list[Fault]) -> None:
        self._note(len(faults), faults)

    def merge(self, other: Tally) -> None:
        self.tried += other.tried
        self.games += other.games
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
