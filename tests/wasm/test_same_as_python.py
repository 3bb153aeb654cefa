"""Each sample runs in CPython and natively on the same arguments."""

from __future__ import annotations

import copy
import functools
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import pytest
from attrs import define, field

from zasady.wasm import Bits, Word, members, tidy
from zasady.wasm.native import Native

T = TypeVar("T")
WORD = (1 << 64) - 1
PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)
NAMES = {number: number * number for number in range(40)}
WIDE: list[Bits] = [1 << 200 | 5, 0, 1 << 62, 7]
Items = tuple[int, ...]
SAMPLES = []


def sample(function):
    SAMPLES.append(function)
    return function


@sample
def arithmetic(a: int, b: int, items: Items) -> list[int]:
    c = b or 3
    found = [a + b, a - b, a * b, a // c, a % c, a // 4, a % 8, -a, ~a, abs(a), a << 3, a >> 2, a & b, a | b, a ^ b]
    found += [a**3, min(a, b, 2), max(a, b), a.bit_length(), a.bit_count(), a & ~b, a >> 1 & 1, *divmod(a, c)]
    return [*found, int(a < b <= 5), int(not a), a and b, int(a in (1, 2, b)), int(a not in PRIMES), a if b else 7]


@sample
def words(a: int, b: int, items: Items) -> tuple[Word, int, Word, bool]:
    luck = (a + 0x9E3779B97F4A7C15) & WORD
    luck = (luck ^ luck >> 30) * 0xBF58476D1CE4E5B9 & WORD
    luck ^= luck >> 31
    return luck, luck * (abs(b) + 1) >> 64, luck % 1000, luck > 1 << 63


@sample
def floats(a: int, b: int, items: Items) -> tuple[list[float], list[int], bool]:
    x, total = a / 7, 0.0
    for item in items:
        total += item * 0.1 - x
    maybe: float | None = None if a > 0 else -0.0
    found: list[float] = [x, -x, abs(x), math.sqrt(abs(total)), max(x, 0), x or 1, min(math.inf, total), b]
    order = sorted(items, key=lambda it: (-it / 3 * x, 0.5))
    return found + sorted([it / 3 for it in items]), [int(total), *order], maybe is None


@sample
def slices(a: int, b: int, items: Items) -> list[Items]:
    found = [items[a:], items[:b], items[a:b], items[::-1], items[a : b : b or 2], items[a::-2], items[:], items * b]
    return [*found, items + items, items + (a,), (items[-1], items[-len(items)]) if items else ()]  # noqa: RUF005


@sample
def searches(a: int, b: int, items: Items) -> tuple[Any, ...]:
    place = items.index(a) if a in items else None
    first = next((it for it in items if it > b), None)
    best = max(items, key=lambda it: it % 5, default=None)
    orders = items < (a, b), items >= items[:2], items == tuple(reversed(items)), [a] == [b]
    return place, first, best, items.count(b), sum(items), any(it > 9 for it in items), all(items), orders


@sample
def lists(a: int, b: int, items: Items) -> tuple[Any, ...]:
    made = list(items)
    made.insert(a, 99)
    made.extend(range(a, b, 3))
    made.append(made.pop(0))
    made.remove(99)
    made += [a, b]
    made[0], made[-1] = made[-1], made[0]
    made[-1] += 1
    made[:2] = (b, a)
    made.reverse()
    head, *middle, tail = made
    del made[0]
    ranked = made.copy()
    ranked.sort(key=lambda it: it % 3, reverse=a > 0)
    return made, head, middle, tail, ranked, sorted(zip(items, made, strict=False)), list(enumerate(items, b))


@sample
def tables(a: int, b: int, items: Items) -> tuple[Any, ...]:
    groups: dict[tuple[int, int], list[int]] = {}
    for index, item in enumerate(items):
        groups.setdefault((item, index % 2), []).append(index)
    counts = dict.fromkeys(items, 0)
    for item in items:
        counts[item] += 1
    gone = counts.pop(a, None)
    counts.update({b: NAMES[abs(b)]})
    seen = set(items)
    seen.discard(b)
    seen |= {a, 50}
    sets = sorted(seen - {a}), seen & set(PRIMES), seen | {b}, seen.isdisjoint(PRIMES)
    turned = {value: key for key, value in counts.items()}
    return list(groups.items()), list(counts), gone, counts.get(3), turned, sets, dict(zip(items, PRIMES, strict=False))


@sample
def bit_sets(a: int, b: int, items: Items) -> tuple[Any, ...]:
    mask: Bits = 0
    seen: dict[Bits, int] = {}
    for item in items:
        mask ^= 1 << abs(item * a)
        seen[mask & WIDE[0]] = item
    rest = mask & ~(1 << abs(a))
    tests = mask >> abs(b) & 1, bool(rest), rest == mask, mask == 1 << abs(a), mask < WIDE[2]
    return mask | WIDE[2], rest, members(mask), mask.bit_count(), tests, seen, sorted([mask, rest, *WIDE])


@sample
def loops(a: int, b: int, items: Items) -> list[int]:
    found = [x * y for x in items if x > 0 for y in range(x % 3) if (last := y) != a]
    for item in items:
        if item == a:
            break
        if item < b:
            continue
        found.append(item)
    else:
        found.append(-1)
    while (a := a - 1) > b:
        last = a
        found.append(last)
    for item in found:
        if item > 15:
            found.append(item - 10)
    return found + [a for a in range(b, a, b or 1)]  # noqa: C416


class Shape:
    def __init__(self, side: int, name: str = "shape") -> None:
        self.side, self.name = side, name

    def area(self) -> int:
        raise NotImplementedError

    @property
    def double(self) -> int:
        return 2 * self.area()


class Square(Shape):
    def area(self) -> int:
        return self.side * self.side


class Box(Square):
    def __init__(self, side: int, *, depth: int) -> None:
        super().__init__(side, "box")
        self.depth = depth

    def area(self) -> int:
        return super().area() * self.depth


@define(eq=False)
class Node:
    value: int
    worth: float = 0
    below: dict[int, Node] = field(factory=dict)


@dataclass
class Prebuilt:
    shapes: list[Shape]
    unread: object

    @functools.cached_property
    def count(self) -> int:
        return len(self.shapes)


PREBUILT = Prebuilt([Square(3), Box(2, depth=5)], random)


def pick(items: Sequence[T], index: int) -> T:
    return items[index % len(items)]


@sample
def objects(a: int, b: int, items: Items) -> tuple[Any, ...]:
    shapes = [Square(a), Box(b, depth=a), *PREBUILT.shapes]
    root = node = Node(a)
    for item in items:
        node = node.below.setdefault(item, Node(value=item)) if item > 0 else root
        node.worth += 0.5
    depths = [it.depth for it in shapes if isinstance(it, Box) and it.name == "box"]
    places = {shape: index for index, shape in enumerate(shapes)}
    return [it.double for it in shapes], depths, PREBUILT.count, int(root.worth * 2), places[pick(shapes, a)]


class Stop(Exception):
    pass


class Halt(Stop):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


def risky(number: int) -> int:
    if number % 5 == 0:
        raise Halt(number, f"{number!r:>9} fails")
    if number % 3 == 0:
        raise Stop(number + 1)
    return number


def double(number: int, times: int = 2) -> int:
    return number * times


STEPS: list[Callable[..., int]] = [risky, double]


@sample
def exceptions(a: int, b: int, items: Items) -> list[int]:
    found: list[int] = []
    for item in items:
        try:
            try:
                found.append(1 + STEPS[item & 1](item) + STEPS[1](*(a, b)))
            except Halt as halt:
                found.append(halt.code)
                if a > 0:
                    raise
            else:
                found.append(risky(b))
        except Stop as stop:
            found.append(-1 if isinstance(stop, Halt) else stop.args[0])
    return found


@sample
def untyped(a: int, b: int, items: Items) -> list[Any]:
    slots: list[Any] = [a, None, items, (), [], {a: b}, 0, (items, b)]
    copied = slots[:]
    copied[2] += (a,)
    copied[3], copied[6] = slots[2] + slots[2], slots[0] + slots[0]
    found: list[Any] = [bool(it) for it in slots]
    return [*found, copied, slots[2] == slots[7][0][:], a in slots[5], b in slots[2], len(slots[5]), [*slots[5]]]


@sample
def collected(a: int, b: int, items: Items) -> tuple[Any, ...]:
    root, chain = Node(0), (a, items)
    kept: Any = None
    for lap in range(60):
        waste = [lap] * 9000
        root.below[lap % 17] = Node(len(waste), below={lap: root})
        kept = (kept, chain, [lap, b])
        tidy()
    return kept, [(key, list(it.below), it.below[max(it.below)] is root) for key, it in root.below.items()]


class Tally:
    LIMIT = 5
    counts: list[int]

    def __init__(self, size: int) -> None:
        self.counts, self.total, self.mean = [0] * size, 0, 0.0

    @classmethod
    def sized(cls, size: int) -> Tally:
        return cls(min(size, cls.LIMIT))

    @staticmethod
    def bucket(number: int, size: int = 3) -> int:
        return number % size

    def add(self, number: int) -> None:
        self.counts[self.bucket(number)] += self.LIMIT
        self.total = self.total + number


def adder(amount):
    def add(number: int) -> int:
        return number + amount

    return add


ADDERS = (adder(1), adder(100))


@sample
def odds_and_ends(a: int, b: int, items: Items) -> tuple[Any, ...]:
    tally = Tally.sized(9)
    for item in items:
        tally.add(item)
    spare: Tally | None = None if a > 0 else tally
    pairs = sorted([(item / 3, index) for index, item in enumerate(items)])
    best = max(pairs, default=None)
    order = sorted(range(len(items)), key=items.__getitem__)
    done = False
    done |= a > b
    sums = [ADDERS[a & 1](it) for it in items if it in NAMES and NAMES.get(it + 30, 0) > a]
    last = max(a, b, 3, key=abs), best[1] if best else None, next(iter(items), 0), pick(items or (1,), b)
    return tally.counts, (spare or tally).total, [index for _, index in pairs], order, done, sums, last


@pytest.fixture(scope="module", params=[False, True], ids=["fast", "checked"])
def native(request):
    return Native(SAMPLES, checked=request.param)


@pytest.mark.parametrize("function", SAMPLES)
def test_native_code_gives_what_python_gives(native, function):
    luck = random.Random(1)
    for _ in range(5 if function is collected else 120):
        items = tuple(luck.randint(-20, 20) for _ in range(luck.choice([0, 1, 3, 8, 40])))
        arguments = luck.randint(-12, 12), luck.randint(-12, 12), items
        assert native.call(function, *arguments) == function(*copy.deepcopy(arguments)), arguments
