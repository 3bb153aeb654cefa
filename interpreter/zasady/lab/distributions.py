"""The few distributions that the lab needs. They are here so that a plain install needs no SciPy."""

from __future__ import annotations

import functools
import math
from statistics import NormalDist

_TINY = 1e-300


def normal_bound(alpha: float) -> float:
    """The z that a normal variable exceeds, in either direction, with probability `alpha`."""
    return -NormalDist().inv_cdf(alpha / 2)


def normal_tails(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))


@functools.lru_cache(maxsize=1024)
def student_bound(alpha: float, freedom: int) -> float:
    """As `normal_bound`, for Student's t."""

    def tails(t: float) -> float:
        return _incomplete_beta(freedom / (freedom + t * t), freedom / 2, 0.5)

    low, high = 0.0, 1.0
    while tails(high) > alpha:
        low, high = high, 2 * high
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if tails(middle) > alpha else (low, middle)
    return high


def binomial_tails(hits: int, trials: int, chance: float) -> float:
    """The exact two-sided p-value: twice the smaller tail."""
    at_least = _incomplete_beta(chance, hits, trials - hits + 1) if hits else 1.0
    at_most = _incomplete_beta(1 - chance, trials - hits, hits + 1) if hits < trials else 1.0
    return min(1.0, 2 * at_least, 2 * at_most)


def _incomplete_beta(x: float, a: float, b: float) -> float:
    """I_x(a, b), from its continued fraction by Lentz's method."""
    if not 0 < x < 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - _incomplete_beta(1 - x, b, a)
    front = math.exp(math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b) + a * math.log(x) + b * math.log1p(-x)) / a
    fraction, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, 100_000):
        m = step // 2
        term = x * (-(a + m) * (a + b + m) if step % 2 else m * (b - m)) / ((a + step - 1) * (a + step))
        lower = 1 / (1 + term * lower or _TINY)
        upper = 1 + term / upper or _TINY
        fraction *= upper * lower
        if abs(upper * lower - 1) < 1e-14:
            break
    return front / fraction
