"""From the evidence to a verdict: a card is held against the usual range of its family's ordinary cards."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from zasady.lab.estimates import Estimate
from zasady.lab.worth.evidence import Effect, Evidence, Fit
from zasady.lab.worth.rounds import free, urged

Verdict = Literal["strong", "fair", "weak", "unknown"]

LOOKS = 8
ERRORS = 2.52
"""Half the width of a 95% interval that is looked at `LOOKS` times, in standard errors (Pocock, 1977)."""
_FENCE = 1.5
"""How far the usual range reaches beyond the middle half of the cards, in widths of that half (Tukey's fences)."""
_LEAST_REACH = 0.05
"""Of the usual range to either side, as a share of the luck in one game. It is about two wins in a hundred."""
_SLACK = 0.2
"""The share of the usual range by which a fair card may be outside it. Without it, one at the edge is never settled."""
_SELDOM = 0.3
"""A card is seldom used below this share of the rate of the middle ordinary card."""


@frozen
class Reading:
    """Of one kind."""

    worth: Effect
    use: Estimate | None
    urging: Effect | None
    """What a seat gains if it must use the card as soon as it can."""

    @property
    def is_underrated(self) -> bool:
        """By the bots. Its worth is then that with urging."""
        return bool(self.urging and self.urging.within(ERRORS)[0] > 0)


@frozen
class Usual:
    low: float
    high: float
    widest: tuple[float, float]
    """The same with the noise of measuring left in, which a card must clear to be called strong or weak."""
    seldom: float
    """The rate of use below which a card may be of no use."""

    @property
    def slack(self) -> float:
        return _SLACK * (self.high - self.low)


@frozen
class Ruling:
    verdict: Verdict
    leaning: Verdict
    """What the estimates would say if they were exact."""
    shortfall: float = 0.0
    """For an unknown card: about how many times the games so far would tell."""


def read(evidence: Evidence, fit: Fit, place: int) -> Reading | None:
    if (worth := fit.worth(free(place))) is None:
        return None
    reading = Reading(worth, evidence.use(free(place)), fit.gain(urged(place), free(place)))
    better = fit.worth(urged(place)) if reading.is_underrated else None
    return Reading(better, reading.use, reading.urging) if better else reading


def usual_among(ordinary: Sequence[Reading], luck: float) -> Usual | None:
    """`luck` is the standard deviation of one game's result."""
    told = [it for it in ordinary if math.isfinite(it.worth.error)]
    if not told or 2 * len(told) < len(ordinary):
        return None
    values = [it.worth.value for it in told]
    lower, middle, upper = statistics.quantiles(values, method="inclusive") if len(told) > 1 else values * 3
    spread, noise = statistics.pvariance(values), statistics.fmean(it.worth.error**2 for it in told)
    real = math.sqrt(max(0, 1 - noise / spread)) if spread else 0
    reach, least = _FENCE * (upper - lower), _LEAST_REACH * luck

    def fences(share: float) -> tuple[float, float]:
        below, above = share * (middle - lower + reach), share * (upper - middle + reach)
        return middle - max(least, below), middle + max(least, above)

    rates = [it.use.value for it in told if it.use]
    return Usual(*fences(real), fences(1), _SELDOM * statistics.median(rates or [0]))


def is_seldom_used(reading: Reading, usual: Usual) -> bool:
    return bool(reading.use and reading.use.value < usual.seldom)


def rule(reading: Reading | None, usual: Usual | None) -> Ruling:
    if not (reading and usual and math.isfinite(reading.worth.error)):
        return Ruling("unknown", "unknown", 4)
    worth, use, urging = reading.worth, reading.use, reading.urging
    rate, rate_error = (use.value, ((use.high or 0) - (use.low or 0)) / 4) if use else (1, 0)

    # Each claim is measured by the factor by which the games must grow to prove it; up to 1, it is proved.
    def above(value: float, error: float, bound: float) -> float:
        return (ERRORS * error / (value - bound)) ** 2 if value > bound else math.inf

    def below(value: float, error: float, bound: float) -> float:
        return above(-value, error, -bound)

    inside = max(
        below(worth.value, worth.error, usual.high + usual.slack),
        above(worth.value, worth.error, usual.low - usual.slack),
    )
    if reading.is_underrated or not usual.seldom:
        unused, used = math.inf, 0.0
    else:
        # That the bots pass a card over proves nothing until they have been made to use it.
        in_vain = below(urging.value, urging.error, usual.slack) if urging and math.isfinite(urging.error) else 2
        unused = max(below(rate, rate_error, usual.seldom), in_vain, below(worth.value, worth.error, usual.high))
        used = above(rate, rate_error, usual.seldom * (1 - _SLACK))
    claims: dict[Verdict, float] = {
        "strong": above(worth.value, worth.error, usual.widest[1]),
        "weak": min(unused, below(worth.value, worth.error, usual.widest[0])),
        "fair": max(inside, used),
    }
    is_weak = worth.value < usual.widest[0] or (is_seldom_used(reading, usual) and not reading.is_underrated)
    leaning: Verdict = "strong" if worth.value > usual.widest[1] else "weak" if is_weak else "fair"
    if proved := next((verdict for verdict, factor in claims.items() if factor <= 1), None):
        return Ruling(proved, leaning)
    nearest = min(claims.values())
    return Ruling("unknown", leaning, max(2, nearest) if math.isfinite(nearest) else 4)
