"""Bisection among the changes to some knobs. Each trial rules out the changes that it says must fail, or are larger."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Literal

from zasady.lab.tuning.knobs import Knob

Change = tuple[int, ...]
"""What is added to each knob."""
Outcome = Literal["short", "fair", "over"]

_MOST_STEPS = 24
_MOST_WAYS = 8
_FOR_EACH_KNOB = 0.5
"""In strides. Changing one number is simpler than changing two."""


class Search:
    def __init__(self, knobs: Sequence[Knob], wanted: int) -> None:
        """`wanted` is 1 to make a card better, -1 to make it worse, and 0 if it may be either."""
        self.knobs = knobs
        self._changes = sorted(set(_changes(knobs, wanted)), key=lambda change: (self.size(change), change))
        self._outcomes: dict[Change, Outcome] = {}
        self._has_guessed = False

    def size(self, change: Change) -> float:
        return sum(abs(by) / knob.stride + _FOR_EACH_KNOB for knob, by in zip(self.knobs, change, strict=True) if by)

    def values(self, change: Change | None) -> dict[Knob, int]:
        return {knob: knob.value + by for knob, by in zip(self.knobs, change or (), strict=False) if by}

    def note(self, change: Change, outcome: Outcome) -> None:
        self._outcomes[change] = outcome

    @property
    def best(self) -> Change | None:
        """The smallest that was found fair."""
        return next((change for change in self._changes if self._outcomes.get(change) == "fair"), None)

    def next(self, trials_left: int) -> Change | None:
        """The trial that rules out the most, whichever way it goes. None when there is nothing more to learn."""
        left = self._open()
        if self.best is None and trials_left == 1:
            # The last chance to find any that works.
            return max(left, key=lambda it: sum(_is_within(other, it) for other in left), default=None)

        def ruled_out(place: int) -> tuple[int, int]:
            if_short, if_fair = sum(_is_within(other, left[place]) for other in left), len(left) - place
            return min(if_short, if_fair), if_fair

        return left[max(range(len(left)), key=ruled_out)] if left else None

    def guess(self) -> None:
        """Noisy trials can go straight from short to over. The smallest that was over then deserves a check, once."""
        over = [change for change in self._changes if self._outcomes.get(change) == "over"]
        if over and self.best is None and not self._has_guessed:
            self._has_guessed = True
            self.note(over[0], "fair")

    @property
    def is_exhausted(self) -> bool:
        return not self._open()

    def _open(self) -> list[Change]:
        smaller = self._changes[: self._changes.index(self.best)] if self.best else self._changes
        return [change for change in smaller if not any(self._rules_out(tried, change) for tried in self._outcomes)]

    def _rules_out(self, tried: Change, change: Change) -> bool:
        return _is_within(change, tried) if self._outcomes[tried] == "short" else _is_within(tried, change)


def _is_within(change: Change, other: Change) -> bool:
    """It turns each knob the same way, and no further."""
    return all(min(0, far) <= by <= max(0, far) for by, far in zip(change, other, strict=True))


def _changes(knobs: Sequence[Knob], wanted: int) -> Iterator[Change]:
    """Each knob by itself, and all of them together in proportion."""
    reaches = [_reaches(knob, wanted) for knob in knobs]
    alone = [
        [reach if place == at else 0 for at in range(len(knobs))] for place, own in enumerate(reaches) for reach in own
    ]
    for farthest in [*alone, *islice(product(*(own or [0] for own in reaches)), _MOST_WAYS)]:
        steps = min(_MOST_STEPS, max(map(abs, farthest), default=0))
        for step in range(1, steps + 1):
            change = tuple(round(reach * step / steps) for reach in farthest)
            if all(not by or it.least <= it.value + by <= it.most for it, by in zip(knobs, change, strict=True)):
                yield change


def _reaches(knob: Knob, wanted: int) -> list[int]:
    down, up = min(0, knob.least - knob.value), max(0, knob.most - knob.value)
    return [reach for reach in (down, up) if reach and reach * wanted * knob.helps >= 0]
