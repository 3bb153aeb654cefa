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


class Twister:
    """`random.Random` for native code: Matsumoto and Nishimura's MT19937, seeded as CPython seeds it."""

    def __init__(self, seed: int) -> None:
        words = _UNKEYED[:]
        low = seed & _LOW
        high = (seed >> 32) + 1 if seed >> 32 else low
        word = words[0]
        for index in range(1, _SIZE):
            word = words[index] = (words[index] ^ (word ^ word >> 30) * 1664525) + (low if index & 1 else high) & _LOW
        word = words[1] = (words[1] ^ (word ^ word >> 30) * 1664525) + high & _LOW
        for index in range(2, _SIZE):
            word = words[index] = (words[index] ^ (word ^ word >> 30) * 1566083941) - index & _LOW
        words[0], words[1] = 1 << 31, (words[1] ^ (word ^ word >> 30) * 1566083941) - 1 & _LOW
        self._words: list[int] = words
        self._at = 0

    def random(self) -> float:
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
