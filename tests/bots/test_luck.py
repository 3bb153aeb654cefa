"""A bot has the same luck in both engines."""

import random

from zasady.bots.luck import Luck
from zasady.bots.seeds import game_seed, seat_seed
from zasady.wasm.native import Native


def fractions(seed: int) -> list[float]:
    luck = Luck(seed)
    return [luck.fraction() for _ in range(700)]


def fractions_of_two(seed: int, other_seed: int) -> list[list[float]]:
    lucks = [Luck(seed), Luck(other_seed)]
    lucks[0].start_with(lucks[1])
    return [[luck.fraction() for _ in range(700)] for luck in lucks]


def test_two_that_start_together_keep_their_own_luck():
    oracles = random.Random(7), random.Random(2**48 - 5)
    expected = [[oracle.random() for _ in range(700)] for oracle in oracles]
    assert Native([fractions_of_two], checked=True).call(fractions_of_two, 7, 2**48 - 5) == expected


def test_native_luck_is_that_of_pythons_generator():
    native = Native([fractions], checked=True)
    for seed in (0, 1, 2**32 - 1, 2**32, 2**48 - 5, 2**63 - 1):
        oracle = random.Random(seed)
        assert native.call(fractions, seed) == fractions(seed) == [oracle.random() for _ in range(700)]


def seats_seeds(seeds: list[int]) -> list[int]:
    return [seat_seed(seed, seat) for seed in seeds for seat in range(16)]


def test_native_seeds_are_hashed_as_hashlib_does():
    seeds = [0, 1, 15, 16, 2**48 - 1, *(game_seed(1, number) for number in range(50))]
    assert Native([seats_seeds], checked=True).call(seats_seeds, seeds) == seats_seeds(seeds)
