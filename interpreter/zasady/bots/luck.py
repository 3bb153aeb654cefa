"""The bots' own luck."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Luck:
    """It uses only `Random.random`, the one method that Python keeps the same in all versions."""

    def __init__(self, seed: int) -> None:
        self.fraction = random.Random(seed).random

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def seed(self) -> int:
        return int(self.fraction() * 2**53)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
