"""SHA-256 (FIPS 180-4) of a short text, for native code. In Python, hashing its seeds would slow a short game."""

from __future__ import annotations

import math

_LOW = 0xFFFFFFFF
_DIGITS = tuple(b"0123456789abcdef")
_PRIMES = [number for number in range(2, 312) if all(number % factor for factor in range(2, math.isqrt(number) + 1))]
_START: tuple[int, ...] = tuple(math.isqrt(prime << 64) & _LOW for prime in _PRIMES[:8])
_ROUNDS: tuple[int, ...] = tuple(int(math.cbrt(prime) * 2**32) & _LOW for prime in _PRIMES)


def numeral(number: int, base: int) -> list[int]:
    """The characters of a number from 0."""
    digits: list[int] = []
    while number or not digits:
        digits.append(_DIGITS[number % base])
        number //= base
    digits.reverse()
    return digits


def _turned(word: int, by: int) -> int:
    """Only the low half of the result counts."""
    return (word | word << 32) >> by


def hashed(text: list[int]) -> int:
    """The first six bytes of the hash of at most 55."""
    words = [0] * 64
    for place, byte in enumerate([*text, 0x80]):
        words[place >> 2] |= byte << 24 - 8 * (place & 3)
    words[15] = 8 * len(text)
    for index in range(16, 64):
        far, near = words[index - 15], words[index - 2]
        mixed = (_turned(far, 7) ^ _turned(far, 18) ^ far >> 3) + (_turned(near, 17) ^ _turned(near, 19) ^ near >> 10)
        words[index] = words[index - 16] + words[index - 7] + mixed & _LOW
    a, b, c, d, e, f, g, h = _START
    for constant, word in zip(_ROUNDS, words, strict=True):
        first = h + constant + word + (g ^ e & (f ^ g)) + (_turned(e, 6) ^ _turned(e, 11) ^ _turned(e, 25))
        second = (a & b | c & (a | b)) + (_turned(a, 2) ^ _turned(a, 13) ^ _turned(a, 22))
        a, b, c, d, e, f, g, h = first + second & _LOW, a, b, c, d + first & _LOW, e, f, g
    return (a + _START[0] & _LOW) << 16 | (b + _START[1] & _LOW) >> 16
