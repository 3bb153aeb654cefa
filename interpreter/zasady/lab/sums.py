"""Adds up the readings of a batch of games. In the native subset, so it gives rows of plain numbers."""

from __future__ import annotations

from zasady.lab.estimates import PairedSums, Sums
from zasady.lab.measures import Measure, Readings, is_of
from zasady.wasm import NATIVE, tidy

MOST_GAMES = 1 << 12
_LARGEST = 1 << 25
"""Of a reading in native code, so that a batch's squares add up within 64 bits. Python takes the larger ones."""

Rows = list[list[int]]
"""Each is a key's number, and then the fields of its sums."""


def summed(games: list[Readings]) -> tuple[Rows, dict[int, int], dict[int, int]]:
    """Also how often each score and each length came."""
    totals: dict[int, Sums] = {}
    scores: dict[int, int] = {}
    lengths: dict[int, int] = {}
    for readings in games:
        length = 0
        for at in range(0, len(readings), 3):
            key, amount = readings[at], readings[at + 1]
            (totals.get(key) or totals.setdefault(key, Sums())).add(_reading(readings, at))
            if is_of(key, Measure.SEAT_SCORE):
                scores[amount] = scores.get(amount, 0) + 1
            elif is_of(key, Measure.DECISIONS) or is_of(key, Measure.TURNS):
                # The turns come later, if the game has any.
                length = amount
        if readings:
            lengths[length] = lengths.get(length, 0) + 1
        tidy()
    return [[key, *_fields(sums)] for key, sums in totals.items()], scores, lengths


def summed_in_pairs(befores: list[Readings], afters: list[Readings]) -> Rows:
    """Over the games that both sides finished. A reading that one side lacks is zero there."""
    totals: dict[int, PairedSums] = {}
    for before, after in zip(befores, afters, strict=True):
        if not before or not after:
            continue
        unmatched = {after[at]: at for at in range(0, len(after), 3)}
        for at in range(0, len(before), 3):
            other = _reading(after, unmatched.pop(before[at])) if before[at] in unmatched else (0, 0)
            _paired(totals, before[at]).add(_reading(before, at), other)
        for key, at in unmatched.items():
            _paired(totals, key).add((0, 0), _reading(after, at))
        tidy()
    return [[key, *_fields(it.before), *_fields(it.after), it.yy, it.yx, it.xy, it.xx] for key, it in totals.items()]


def _paired(totals: dict[int, PairedSums], key: int) -> PairedSums:
    return totals.get(key) or totals.setdefault(key, PairedSums(Sums(), Sums()))


def _reading(readings: Readings, at: int) -> tuple[int, int]:
    assert not NATIVE or max(abs(readings[at + 1]), readings[at + 2]) < _LARGEST
    return readings[at + 1], readings[at + 2]


def _fields(sums: Sums) -> list[int]:
    return [sums.games, sums.y, sums.x, sums.yy, sums.xy, sums.xx]
