"""Adds up the readings of a batch of games. In the native subset, so it gives rows of plain numbers."""

from __future__ import annotations

from zasady.lab.estimates import PairedSums, Sums
from zasady.lab.measures import Measure, Readings, is_of

MOST_GAMES = 1 << 12
_LARGEST = 1 << 25

Rows = list[list[int]]
"""Each is a key's number, and then the fields of its sums."""
Summed = tuple[Rows, dict[int, int], dict[int, int], Rows, int]
"""The sums; how often each score and each length came; the paired sums, and their number of games."""


def fits_words(readings: Readings) -> bool:
    """The squares of a batch of such readings add up within 64 bits."""
    return all(-_LARGEST < number < _LARGEST for number in readings)


class Ledger:
    def __init__(self) -> None:
        self._totals: dict[int, Sums] = {}
        self._scores: dict[int, int] = {}
        self._lengths: dict[int, int] = {}
        self._pairs: dict[int, PairedSums] = {}
        self._paired = 0

    def add(self, readings: Readings, before: Readings) -> None:
        """`before` is the same game in the first version; empty if it failed there, or this is the first."""
        totals, length = self._totals, 0
        for at in range(0, len(readings), 3):
            key, amount = readings[at], readings[at + 1]
            (totals.get(key) or totals.setdefault(key, Sums())).add(_reading(readings, at))
            if is_of(key, Measure.SEAT_SCORE):
                self._scores[amount] = self._scores.get(amount, 0) + 1
            elif is_of(key, Measure.DECISIONS) or is_of(key, Measure.TURNS):
                # The turns come later, if the game has any.
                length = amount
        self._lengths[length] = self._lengths.get(length, 0) + 1
        if before:
            self._add_pair(before, readings)

    def _add_pair(self, before: Readings, after: Readings) -> None:
        """A reading that one side lacks is zero there."""
        self._paired += 1
        unmatched = {after[at]: at for at in range(0, len(after), 3)}
        for at in range(0, len(before), 3):
            other = _reading(after, unmatched.pop(before[at])) if before[at] in unmatched else (0, 0)
            self._pair(before[at]).add(_reading(before, at), other)
        for key, at in unmatched.items():
            self._pair(key).add((0, 0), _reading(after, at))

    def _pair(self, key: int) -> PairedSums:
        return self._pairs.get(key) or self._pairs.setdefault(key, PairedSums(Sums(), Sums()))

    def summed(self) -> Summed:
        rows = [[key, *_fields(sums)] for key, sums in self._totals.items()]
        pairs = [
            [key, *_fields(it.before), *_fields(it.after), it.yy, it.yx, it.xy, it.xx]
            for key, it in self._pairs.items()
        ]
        return rows, self._scores, self._lengths, pairs, self._paired


def _reading(readings: Readings, at: int) -> tuple[int, int]:
    return readings[at + 1], readings[at + 2]


def _fields(sums: Sums) -> list[int]:
    return [sums.games, sums.y, sums.x, sums.yy, sums.xy, sums.xx]
