"""The bots' own luck."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TypeVar

from zasady.wasm import NATIVE

T = TypeVar("T")
_SIZE, _REACH, _LOW = 624, 397, 0xFFFFFFFF


class Luck:
    """It uses only `Random.random`, the one method that Python keeps the same in all versions."""

    def __init__(self, seed: int) -> None:
        """The seed is from 0 to 2⁶³."""
        if NATIVE:
            self._twister: Twister = Twister(seed)
        else:
            self._random = random.Random(seed).random

    def start_with(self, other: Luck) -> None:
        """Before either is used. It changes nothing, but is quicker than leaving each to start by itself."""
        if NATIVE:
            self._twister.seed_with(other._twister)

    def fraction(self) -> float:
        return self._twister.random() if NATIVE else self._random()

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def seed(self) -> int:
        return int(self.fraction() * 2**53)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())


def _unkeyed() -> list[int]:
    words = [19650218]
    for index in range(1, _SIZE):
        words.append(1812433253 * (words[-1] ^ words[-1] >> 30) + index & _LOW)
    return words


_UNKEYED: list[int] = _unkeyed()


def _keyed(word: int, before: int, key: int) -> int:
    return (word ^ (before ^ before >> 30) * 1664525) + key & _LOW


def _stirred(word: int, before: int, index: int) -> int:
    return (word ^ (before ^ before >> 30) * 1566083941) - index & _LOW


class Twister:
    """`random.Random` for native code: Matsumoto and Nishimura's MT19937, seeded as CPython seeds it."""

    def __init__(self, seed: int) -> None:
        self._low: int = seed & _LOW
        self._high: int = (seed >> 32) + 1 if seed >> 32 else self._low
        self._words: list[int] = []
        """Empty until it is seeded."""
        self._at = 0

    def seed_with(self, other: Twister) -> None:
        """Each step waits for the one before, so a processor seeds two in the time of one. The other may be itself."""
        ours, theirs = _UNKEYED[:], _UNKEYED[:]
        our_key, our_next, their_key, their_next = self._low, self._high, other._low, other._high
        a = b = ours[0]
        for index in range(1, _SIZE):
            a = ours[index] = _keyed(ours[index], a, our_key)
            b = theirs[index] = _keyed(theirs[index], b, their_key)
            our_key, our_next, their_key, their_next = our_next, our_key, their_next, their_key
        a = ours[1] = _keyed(ours[1], a, our_key)
        b = theirs[1] = _keyed(theirs[1], b, their_key)
        for index in range(2, _SIZE):
            a = ours[index] = _stirred(ours[index], a, index)
            b = theirs[index] = _stirred(theirs[index], b, index)
        ours[0], ours[1] = 1 << 31, _stirred(ours[1], a, 1)
        theirs[0], theirs[1] = 1 << 31, _stirred(theirs[1], b, 1)
        self._words, other._words = ours, theirs

    def random(self) -> float:
        if not self._words:
            self.seed_with(self)
        return ((self._next() >> 5 << 26) + (self._next() >> 6)) * 1.1102230246251565e-16

    def _next(self) -> int:
        words, at = self._words, self._at
        after = self._at = at + 1 if at < _SIZE - 1 else 0
        joined = words[at] & 1 << 31 | words[after] & _LOW >> 1
        far = at + _REACH if at < _SIZE - _REACH else at + _REACH - _SIZE
        word = words[at] = words[far] ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF
        word ^= word >> 11
        word ^= word << 7 & 0x9D2C5680
        word ^= word << 15 & 0xEFC60000
        return word ^ word >> 18
