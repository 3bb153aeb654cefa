"""Averages, rates and differences with their intervals, from running sums.

Every figure is a ratio: each game gives an amount `y` and a count `x`, such as a card's points and its copies, and the
figure is Σy / Σx. Games are independent and players within one are not, so the game is the unit of every interval.
The sums are whole numbers, which makes them exact and the same in whatever order games finish.
"""

from __future__ import annotations

import math
from fractions import Fraction

from attrs import define, field, frozen

from zasady.lab.distributions import normal_bound, normal_tails, student_bound

ALPHA = 0.05
POWER = 0.8

Reading = tuple[int, int]
"""One game's amount and count."""


@frozen
class Estimate:
    value: float
    low: float | None
    high: float | None
    """The 95% interval; None where there are too few games for one."""
    games: int


@define
class Sums:
    games: int = 0
    """Those with a count above zero."""
    y: int = 0
    x: int = 0
    yy: int = 0
    xy: int = 0
    xx: int = 0

    def add(self, reading: Reading) -> None:
        y, x = reading
        self.games += x > 0
        self.y += y
        self.x += x
        self.yy += y * y
        self.xy += x * y
        self.xx += x * x

    def merge(self, other: Sums) -> None:
        self.games += other.games
        self.y += other.y
        self.x += other.x
        self.yy += other.yy
        self.xy += other.xy
        self.xx += other.xx

    def over(self, games: int) -> Sums:
        """For a figure per game, in which a game that gave no reading counts as zero."""
        return Sums(games, self.y, games, self.yy, self.y, games)

    def spread(self, centre: Fraction) -> Fraction:
        """Σ(y - centre · x)²"""
        return self.yy - 2 * centre * self.xy + centre * centre * self.xx


def _variance(sums: Sums) -> float:
    """Of the ratio, by the delta method. With equal counts it is that of a plain mean."""
    return float(sums.spread(Fraction(sums.y, sums.x)) * sums.games / (sums.games - 1) / sums.x**2)


def mean(sums: Sums) -> Estimate | None:
    """With Student's interval."""
    if not sums.games:
        return None
    value = sums.y / sums.x
    if sums.games == 1:
        return Estimate(value, None, None, 1)
    half = student_bound(ALPHA, sums.games - 1) * math.sqrt(_variance(sums))
    return Estimate(value, value - half, value + half, sums.games)


def rate(sums: Sums) -> Estimate | None:
    """With Wilson's interval. Several trials in one game count as their effective number, and never as more."""
    if not sums.games:
        return None
    value, trials = sums.y / sums.x, float(sums.games)
    if sums.x > sums.games > 1 and 0 < value < 1:
        variance = _variance(sums)
        trials = min(sums.x, value * (1 - value) / variance) if variance else sums.x
    z = normal_bound(ALPHA)
    centre = value + z * z / (2 * trials)
    half = z * math.sqrt(value * (1 - value) / trials + z * z / (4 * trials * trials))
    scale = 1 + z * z / trials
    # At 0 and at 1 a bound is the value itself, which rounding may miss to either side.
    low, high = max(0.0, (centre - half) / scale), min(1.0, (centre + half) / scale)
    return Estimate(value, min(low, value), max(high, value), sums.games)


@define
class PairedSums:
    """One figure in two versions of a game, over the seeds that both finished."""

    before: Sums = field(factory=Sums)
    after: Sums = field(factory=Sums)
    yy: int = 0
    yx: int = 0
    xy: int = 0
    xx: int = 0
    """Sums of products, with the factor from before named first."""

    def add(self, before: Reading, after: Reading) -> None:
        self.before.add(before)
        self.after.add(after)
        self.yy += before[0] * after[0]
        self.yx += before[0] * after[1]
        self.xy += before[1] * after[0]
        self.xx += before[1] * after[1]

    def merge(self, other: PairedSums) -> None:
        self.before.merge(other.before)
        self.after.merge(other.after)
        self.yy += other.yy
        self.yx += other.yx
        self.xy += other.xy
        self.xx += other.xx

    def over(self, games: int) -> PairedSums:
        return PairedSums(self.before.over(games), self.after.over(games), self.yy, self.before.y, self.after.y, games)


@frozen
class Difference:
    before: float
    after: float
    change: float
    low: float | None
    high: float | None
    p: float
    """For this comparison alone."""
    clear: bool
    """It is more than noise: its interval leaves out zero."""
    identical: bool
    """No pair of games differed in it."""
    games_needed: int | None
    """To show a true change of the size that was seen; None if it is clear already, or none was seen."""


def difference(sums: PairedSums, pairs: int, alpha: float) -> Difference:
    """The score test z = Σd / √Σd² on each pair's difference d, and the interval of all changes that it accepts.

    For a rate this is McNemar's test. Unlike a t test it cannot be fooled by a few pairs that happen to agree.
    """
    one, other = sums.before, sums.after
    before, after = Fraction(one.y, one.x), Fraction(other.y, other.x)
    # A ratio's d is linearised round the pooled ratio: d = pairs · (residual after / Σx after - the same before).
    pooled = Fraction(one.y + other.y, one.x + other.x)
    together = sums.yy - pooled * (sums.yx + sums.xy) + pooled * pooled * sums.xx
    square = pairs * (
        one.spread(pooled) / one.x**2 + other.spread(pooled) / other.x**2 - 2 * together / one.x / other.x
    )
    change = float(after - before)
    variance = float(square - (after - before) ** 2)
    z = normal_bound(alpha)
    p = normal_tails(change * math.sqrt(pairs / square)) if square else 1.0
    half = z * math.sqrt(variance / (pairs - z * z)) if pairs > z * z else None
    clear = half is not None and abs(change) > half
    needed = None
    if change and not clear:
        z_power = normal_bound(2 * (1 - POWER))
        needed = max(pairs + 1, math.ceil(z * z + (z + z_power) ** 2 * variance / change**2))
    low, high = (None, None) if half is None else (change - half, change + half)
    return Difference(float(before), float(after), change, low, high, p, clear, not square, needed)
