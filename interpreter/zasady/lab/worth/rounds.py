"""A round of twins, as work for the lab's crews: which cards each pair of games tries, and in which seats."""

from __future__ import annotations

import math
import random
import threading
import time
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TypeVar

from attrs import frozen

from zasady.bots.engines import EngineName
from zasady.bots.seeds import game_seed, seat_seed
from zasady.lab.study import Played
from zasady.lab.worth.bench import Bench
from zasady.lab.worth.judges import Judge
from zasady.lab.worth.twins import URGED, Course, Order

Arm = int
"""A way to try a kind: twice its place in the family, plus `URGED`."""
Pair = tuple[Arm, Arm]
Lists = tuple[list[Arm], list[Arm]]

_AT_ONCE = 50
_Item = TypeVar("_Item")


def free(place: int) -> Arm:
    return 2 * place


def urged(place: int) -> Arm:
    return 2 * place + URGED


@frozen(slots=False)
class Round:
    """Numbered twins. Their seeds, seats and cards depend only on what is written here."""

    bench: Bench
    judges: tuple[Judge, ...]
    """By seat."""
    seed: int
    size: int
    interest: Mapping[Arm, int]
    """Each arm's weight in the draw of the cards to try."""
    pairs: tuple[Pair, ...] = ()
    """Cards that are put on one list on purpose."""

    @property
    def engine(self) -> EngineName:
        return self.bench.engine

    @cached_property
    def _abandoned(self) -> threading.Event:
        return threading.Event()

    def __reduce__(self) -> tuple[type[Round], tuple[object, ...]]:
        return Round, (self.bench, self.judges, self.seed, self.size, self.interest, self.pairs)

    def lists(self, number: int) -> Lists:
        # Only `random` itself is the same in all versions of Python.
        luck, is_dealt = random.Random(game_seed(self.seed, number, 1)).random, self.bench.family.is_dealt
        # A draw by weight without putting back (Efraimidis and Spirakis, 2006).
        keys = {arm: -math.log(1 - luck()) / weight for arm, weight in self.interest.items() if weight}
        singles = sorted(keys, key=keys.__getitem__)
        if not is_dealt:
            return list(self.pairs[number % len(self.pairs)] if self.pairs else singles[:1]), []
        length = max(self.bench.list_length, 2 * bool(self.pairs))
        lists: Lists = [], []
        taken: set[int] = set()
        for group in [*_shuffled(list(self.pairs), luck), *((arm,) for arm in singles)]:
            places, open_lists = {arm >> 1 for arm in group}, [it for it in lists if len(it) + len(group) <= length]
            if open_lists and not places & taken:
                open_lists[int(luck() * len(open_lists))].extend(group)
                taken |= places
        return _shuffled(lists[0], luck), _shuffled(lists[1], luck)

    def order(self, number: int) -> Order:
        bench, seed = self.bench, game_seed(self.seed, number)
        luck = random.Random(game_seed(self.seed, number, 2)).random

        def card(arm: Arm) -> int:
            printings = bench.cards[arm >> 1]
            return 2 * printings[int(luck() * len(printings))] + (arm & URGED)

        one, other = (tuple(map(card, side)) for side in self.lists(number))
        watched = int(luck() * bench.players)
        rivals = [seat for seat in range(bench.players) if bench.teams[seat] != bench.teams[watched]]
        seats = (watched, rivals[int(luck() * len(rivals))]) if rivals else (watched,)
        return seed, seats, one, other, tuple(seat_seed(seed, seat) for seat in range(2 * bench.players))

    def play(self, numbers: range) -> Played[list[list[Course]]]:
        started, found = time.perf_counter(), list[list[Course]]()
        for start in range(0, len(numbers), _AT_ONCE):
            orders = [self.order(number) for number in numbers[start : start + _AT_ONCE]]
            found += self.bench.play(self.judges, orders, self._abandoned)
        return Played(found, time.perf_counter() - started)

    def abandon(self) -> None:
        self._abandoned.set()
        self.bench.interrupt()


def _shuffled(items: list[_Item], luck: Callable[[], float]) -> list[_Item]:
    return sorted(items, key=lambda _: luck())
