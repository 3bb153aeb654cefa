"""What the twins so far say of each card, by least squares. The cards were drawn by lot, so this is their effect.

A pair of twins is one observation: the watched seat's lead in the first game, less its lead in the second.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from zasady.lab.estimates import Estimate, Sums, rate
from zasady.lab.worth.rounds import Arm, Lists, Pair, Round, free
from zasady.lab.worth.twins import Course

Column = Arm | Pair
Matrix = NDArray[np.float64]

_FEWEST_TRIES = 8
_FEWEST_SPARE = 20
"""Observations beyond the number of unknowns, below which the noise cannot be told."""
_TWINS_A_DRAW = 8
"""Per kind. With fewer, allowing for the luck of the draw adds more noise than it takes away."""


@frozen
class Effect:
    value: float
    error: float
    """The standard error. It is infinite where there are too few games to tell."""

    def within(self, errors: float) -> tuple[float, float]:
        return self.value - errors * self.error, self.value + errors * self.error


class Evidence:
    def __init__(self, kinds: int, *, is_dealt: bool, in_points: bool, teams: int) -> None:
        self._kinds, self._is_dealt, self._in_points = kinds, is_dealt, in_points
        # What a seat gains in chance of winning, its rivals lose between them.
        self._win = (teams - 1) / teams / 2 if teams > 1 else 1 / 2
        self._tried: list[Matrix] = []
        self._drawn: list[Matrix] = []
        self._leads: list[float] = []
        self._squares = 0.0
        self._together: list[tuple[int, Pair, float]] = []
        self._holdings: list[list[tuple[int, list[Arm]]]] = []
        self.tries = Counter[Column]()
        """The twins in which it was in play."""
        self._held, self._used = Counter[Arm](), Counter[Arm]()

    @property
    def games(self) -> int:
        return 2 * len(self._leads)

    @property
    def luck(self) -> float:
        """The standard deviation of one game's result."""
        return math.sqrt(self._squares / max(1, self.games))

    def add(self, round_: Round, played: Mapping[int, Sequence[Course]]) -> None:
        numbers = sorted(number for number, courses in played.items() if courses)
        tried, drawn = np.zeros((len(numbers), 2 * self._kinds)), np.zeros((len(numbers), self._kinds))
        listed, dealt = np.zeros(2 * self._kinds), np.zeros(self._kinds)
        for row, number in enumerate(numbers):
            lists, courses = round_.lists(number), played[number]
            holdings = self._read(lists, courses)
            np.add.at(listed, lists[0] + lists[1], 1)
            pairs = Counter[Pair]()
            for sign, arms in holdings:
                tried[row, arms] += sign
                pairs.update({pair: sign for pair in round_.pairs if pair[0] in arms and pair[1] in arms})
            self._together += [(len(self._leads), pair, times) for pair, times in pairs.items()]
            self.tries.update([*pairs, *{arm for _, arms in holdings for arm in arms}])
            self._holdings.append(holdings)
            first, second = courses
            results = [course[0] if self._in_points else course[1] * self._win for course in courses]
            self._leads.append(results[0] - results[1])
            self._squares += results[0] ** 2 + results[1] ** 2
            if self._is_dealt:
                drawn[row] = np.subtract(first[4], second[4])
        if self._is_dealt and numbers:
            # How many cards a seat gets depends on how its game goes. Only which ones it gets is left to chance.
            dealt[:] = round_.bench.frequencies
            tried -= np.outer(tried.sum(axis=1), listed / listed.sum())
            drawn -= np.outer(drawn.sum(axis=1), dealt / dealt.sum())
        self._tried.append(tried)
        self._drawn.append(drawn)

    def _read(self, lists: Lists, courses: Sequence[Course]) -> list[tuple[int, list[Arm]]]:
        """For each seat in each game: its sign in the observation, and the cards that it had."""
        holdings = []
        for twin, course in enumerate(courses):
            for side, (held, used) in enumerate(course[3]):
                arms = lists[side ^ twin]
                had = [arm for place, arm in enumerate(arms) if held >> place & 1]
                self._held.update(had)
                self._used.update(arm for place, arm in enumerate(arms) if used >> place & 1)
                holdings.append((-1 if side ^ twin else 1, had if self._is_dealt else arms))
        return holdings

    def use(self, arm: Arm) -> Estimate | None:
        """How often it was played when held, or taken when allowed."""
        held, used = self._held[arm], self._used[arm]
        # Twins have much the same luck, so their games count as half as many.
        found = rate(Sums(held, used, held, used, used, held))
        halved = rate(Sums(-(-held // 2), used // 2, -(-held // 2), used // 2, used // 2, -(-held // 2)))
        if not (found and halved and halved.low is not None and halved.high is not None):
            return None
        return Estimate(found.value, min(halved.low, found.value), max(halved.high, found.value), held)

    def fit(self, ordinary: Sequence[int]) -> Fit:
        """`ordinary` has the places of the kinds whose average is worth nothing, if the family is dealt."""
        arms = [arm for arm in range(2 * self._kinds) if self.tries[arm]]
        pairs = sorted({pair for _, pair, _ in self._together})
        together = np.zeros((len(self._leads), len(pairs)))
        for row, pair, times in self._together:
            together[row, pairs.index(pair)] = times
        blocks = [np.vstack([np.zeros((0, 2 * self._kinds)), *self._tried])[:, arms], together]
        if self._is_dealt and len(self._leads) >= _TWINS_A_DRAW * self._kinds:
            blocks.append(np.vstack(self._drawn))
        zero = [free(place) for place in ordinary if self.tries[free(place)]] if self._is_dealt else []
        return Fit(np.hstack(blocks), np.array(self._leads), [*arms, *pairs], self.tries.copy(), zero)

    def hunches(self, fit: Fit) -> dict[Pair, float]:
        """For cards that chanced to be held together: by how many standard errors they did better than apart."""
        sums, squares = Counter[Pair](), Counter[Pair]()
        totals: dict[Pair, float] = {}
        for holdings, residual in zip(self._holdings, fit.residuals, strict=True):
            sums.clear()
            for sign, arms in holdings:
                plain = sorted(arm for arm in arms if arm == free(arm >> 1))
                sums.update({(one, other): sign for at, one in enumerate(plain) for other in plain[at + 1 :]})
            for pair, times in sums.items():
                totals[pair] = totals.get(pair, 0.0) + times * float(residual)
                squares[pair] += times * times
        noise = float(np.sqrt(np.mean(fit.residuals**2))) if totals else 0
        return {it: total / math.sqrt(squares[it]) / noise for it, total in totals.items() if squares[it] and noise}


class Fit:
    """Its errors are the sandwich estimate HC2, since some cards make games far more uneven than others."""

    def __init__(
        self, design: Matrix, leads: Matrix, columns: Sequence[Column], tries: Counter[Column], zero: Sequence[Arm]
    ) -> None:
        self._places, self._tries, self._zero = {it: place for place, it in enumerate(columns)}, tries, zero
        inverse = np.linalg.pinv(design.T @ design, rcond=1e-9, hermitian=True) if design.size else design.T @ design
        solver = design @ inverse
        leverage = (solver * design).sum(axis=1)
        self._weights = leads @ solver
        self.residuals: Matrix = leads - design @ self._weights
        self._influence = solver * (self.residuals / np.sqrt(np.maximum(1 - leverage, 1e-9)))[:, None]
        self._is_told = len(leads) - leverage.sum() >= _FEWEST_SPARE
        self._largest = float(np.abs(leads).max(initial=0))

    def worth(self, arm: Arm) -> Effect | None:
        return self._effect({arm: 1}, self._zero)

    def gain(self, arm: Arm, other: Arm) -> Effect | None:
        return self._effect({arm: 1, other: -1}, ())

    def bonus(self, pair: Pair) -> Effect | None:
        """What the two are worth together beyond their sum."""
        return self._effect({pair: 1}, ())

    def _effect(self, terms: Mapping[Column, float], less: Sequence[Arm]) -> Effect | None:
        if any(column not in self._places for column in terms):
            return None
        contrast = np.zeros(len(self._weights))
        contrast[[self._places[it] for it in terms]] = list(terms.values())
        contrast[[self._places[it] for it in less]] -= 1 / max(1, len(less))
        tries = min(self._tries[column] for column in terms)
        # A few twins that happen to agree show no noise, though the next might be far out.
        variance = float(((self._influence @ contrast) ** 2).sum()) + (self._largest / tries) ** 2
        is_told = self._is_told and tries >= _FEWEST_TRIES
        return Effect(float(contrast @ self._weights), math.sqrt(variance) if is_told else math.inf)
