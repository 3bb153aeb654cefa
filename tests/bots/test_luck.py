"""A bot has the same luck in both engines."""

import random

from zasady.bots.luck import Luck
from zasady.wasm.native import Native


def fractions(seed: int) -> list[float]:
    luck = Luck(seed)
    return [luck.fraction() for _ in range(700)]


def test_native_luck_is_that_of_pythons_generator():
    native = Native([fractions], checked=True)
    for seed in (0, 1, 2**32 - 1, 2**32, 2**48 - 5, 2**63 - 1):
        oracle = random.Random(seed)
        assert native.call(fractions, seed) == fractions(seed) == [oracle.random() for _ in range(700)]
