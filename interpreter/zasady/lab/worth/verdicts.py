"""From the evidence to a verdict: a card is held against the usual range of its family's ordinary cards."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from typing import Literal

from attrs import evolve, frozen

from zasady.lab.estimates import Estimate
from zasady.lab.worth.evidence import Effect, Evidence, Fit
from zasady.lab.worth.rounds import free, urged

Verdict = Literal["strong", "fair", "weak", "unknown"]

LOOKS = 8
ERRORS = 2.52
"""Half the width of a 95% interval that is looked at `LOOKS` times, in standard errors (Pocock, 1977)."""
_LEAST_REACH = 0.07
"""Of the usual range to either side, as a share of the luck in one game. It is about three wins in a hundred."""
_SLACK = 1 / 3
"""The share of the usual range by which a fair card may be outside it. Without it, one at the edge is never settled."""
_SELDOM = 0.3
"""Of the rate at which the most used cards are."""
_NEVER = 0.01
_FEWEST_IDLE, _IDLE_SHARE = 5, 0.25
"""With so many of the game's own cards seldom used, that is nothing unusual."""


@frozen
class Reading:
    """Of one kind."""

    worth: Effect
    use: Estimate | None
    urged: Effect | None = None
    """Its worth to a seat that must use it as soon as it can."""
    urging: Effect | None = None
    """What a seat gains by that."""

    @property
    def is_underrated(self) -> bool:
        """By the bots. Its worth is then that with urging."""
        return bool(self.urging and self.urging.within(ERRORS)[0] > 0)


@frozen
class Usual:
    low: float
    high: float
    widest: tuple[float, float]
    """As wide as it may well be, given the noise of measuring. A card must clear this to be called strong or weak."""
    seldom: float
    """The rate of use below which a card may be of no use."""
    rarest: float
    """The rate below which it is used less than nearly all ordinary cards; 0 if some of those are never used."""
    idle: float = math.inf
    """Where many ordinary cards are seldom used: their mean worth to a seat that must use them."""

    @property
    def urged_low(self) -> float:
        return min(self.low, self.idle)

    @property
    def slack(self) -> float:
        return _SLACK * (self.high - self.low)


@frozen
class Ruling:
    verdict: Verdict
    leaning: Verdict
    """The verdict that is nearest to being proved."""
    shortfall: float = 0.0
    """For an unknown card: about how many times the games so far would tell."""


def read(evidence: Evidence, fit: Fit, place: int) -> Reading | None:
    if (worth := fit.worth(free(place))) is None:
        return None
    reading = Reading(worth, evidence.use(free(place)), fit.worth(urged(place)), fit.gain(urged(place), free(place)))
    return evolve(reading, worth=reading.urged) if reading.urged and reading.is_underrated else reading


def usual_among(ordinary: Sequence[Reading], luck: float) -> Usual | None:
    """Like Tukey's fences, which a few broken cards do not move. `luck` is the deviation of a game's result."""
    told = [it for it in ordinary if math.isfinite(it.worth.error)]
    if not told or 2 * len(told) < len(ordinary):
        return None
    values = [it.worth.value for it in told]
    lower, middle, upper = _quantiles(values, 4)
    # The middle half of a few cards says less about the rest.
    reach, least = (1 + 4 / len(told)) * (upper - lower), _LEAST_REACH * luck
    spread = statistics.variance(values) if len(told) > 1 else 0
    noise = statistics.fmean(it.worth.error**2 for it in told) / spread if spread else 0

    def fences(real: float) -> tuple[float, float]:
        share = math.sqrt(max(0, min(real, 1)))
        below, above = share * (middle - lower + reach), share * (upper - middle + reach)
        return middle - max(least, below), middle + max(least, above)

    doubt = noise * math.sqrt(2 / max(1, len(told) - 1))
    rates = _quantiles([it.use.value for it in told if it.use] or [0], 10)
    seldom = _SELDOM * rates[-1]
    rarest = min(seldom, rates[0] / 2)
    usual = Usual(*fences(1 - noise), fences(max(0, 1 - noise) + doubt), seldom, rarest if rarest >= _NEVER else 0)
    idle = [it.urged.value for it in told if is_seldom_used(it, usual) and it.urged and math.isfinite(it.urged.error)]
    return evolve(usual, idle=statistics.fmean(idle)) if is_common(len(idle), len(told)) else usual


def is_common(idle: int, ordinary: int) -> bool:
    return idle >= max(_FEWEST_IDLE, _IDLE_SHARE * ordinary)


def _quantiles(values: list[float], parts: int) -> list[float]:
    return statistics.quantiles(values, n=parts, method="inclusive") if len(values) > 1 else values * (parts - 1)


def is_seldom_used(reading: Reading, usual: Usual) -> bool:
    return bool(reading.use and reading.use.value < usual.seldom)


def rule(reading: Reading | None, usual: Usual | None) -> Ruling:
    if not (reading and usual and math.isfinite(reading.worth.error)):
        return Ruling("unknown", "unknown", 4)
    claims = _claims(reading, usual)
    if proved := next((verdict for verdict, factor in claims.items() if factor <= 1), None):
        return Ruling(proved, proved)
    nearest = min(claims, key=claims.__getitem__)
    if math.isinf(claims[nearest]):
        return Ruling("unknown", "unknown", 4)
    return Ruling("unknown", nearest, max(2, claims[nearest]))


def _claims(reading: Reading, usual: Usual) -> dict[Verdict, float]:
    """For each verdict, the factor by which the games must grow to prove it. Up to 1, it is proved."""
    worth, useless, useful = reading.worth, math.inf, 0.0
    if reading.use and usual.seldom and not reading.is_underrated:
        use = Effect(reading.use.value, ((reading.use.high or 0) - (reading.use.low or 0)) / 4)
        # That the bots pass a card over proves nothing until they have been made to use it.
        in_vain = _below(reading.urging, usual.slack)
        # A card may do its work without being played.
        rarest = usual.rarest if 2 * worth.value < usual.low + usual.high else 0
        # In some games many ordinary cards wait for a rare chance. A weak one is worse than those.
        is_worse = min(_below(use, rarest), _below(reading.urged, usual.urged_low - usual.slack / 2))
        useless = max(_below(use, usual.seldom), in_vain, is_worse, _below(worth, usual.high + usual.slack))
        not_rarest = _above(use, rarest * (1 - _SLACK)) if rarest else 0
        no_worse = max(not_rarest, _above(reading.urged, usual.urged_low - 2 * usual.slack))
        useful = min(_above(use, usual.seldom), no_worse)
    return {
        "strong": _above(worth, usual.widest[1]),
        "weak": min(useless, _below(worth, usual.widest[0])),
        "fair": max(useful, _below(worth, usual.high + usual.slack), _above(worth, usual.low - usual.slack)),
    }


def _above(effect: Effect | None, bound: float) -> float:
    return (ERRORS * effect.error / (effect.value - bound)) ** 2 if effect and effect.value > bound else math.inf


def _below(effect: Effect | None, bound: float) -> float:
    return _above(effect and Effect(-effect.value, effect.error), -bound)
