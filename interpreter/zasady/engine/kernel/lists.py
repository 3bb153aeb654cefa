"""The built-in functions on lists and numbers that are too long for a template."""

from __future__ import annotations

from collections import Counter

from zasady.engine.kernel.faults import too_big, too_long
from zasady.model import limits

Items = tuple[int, ...]


def bounded(number: int) -> int:
    return number if -limits.NUMBER <= number <= limits.NUMBER else too_big()


def clamped(items: Items, least: int, most: int) -> Items:
    return tuple(min(max(item, least), most) for item in items)


def numbers(low: int, high: int) -> Items:
    return tuple(range(low, high + 1)) if high - low < limits.LIST else too_long()


def without(items: Items, unwanted: Items) -> Items:
    """Each unwanted item takes away one that is equal."""
    if len(unwanted) == 1 and unwanted[0] in items:
        index = items.index(unwanted[0])
        return items[:index] + items[index + 1 :]
    if len(unwanted) < 2:
        return items
    left, kept = Counter(unwanted), []
    for item in items:
        left[item] -= 1
        if left[item] < 0:
            kept.append(item)
    return tuple(kept)


def different(items: Items) -> Items:
    return tuple(dict.fromkeys(items))


def set_sizes(items: Items) -> Items:
    sizes: list[int] = []
    seen: dict[int, int] = {}
    for item in items:
        earlier = seen[item] = seen.get(item, -1) + 1
        if earlier == len(sizes):
            sizes.append(0)
        sizes[earlier] += 1
    return tuple(sizes)


def frequencies(items: Items) -> Items:
    return tuple(sorted(Counter(items).values(), reverse=True))


def position(items: Items, item: int) -> int:
    return items.index(item) + 1 if item in items else 0


def best(items: Items, measures: Items) -> int | None:
    return items[measures.index(max(measures))] if items else None


def worst(items: Items, measures: Items) -> int | None:
    return items[measures.index(min(measures))] if items else None


def all_best(items: Items, measures: Items) -> Items:
    return _measuring(items, measures, max(measures, default=0))


def all_worst(items: Items, measures: Items) -> Items:
    return _measuring(items, measures, min(measures, default=0))


def _measuring(items: Items, measures: Items, wanted: int) -> Items:
    return tuple([item for item, measure in zip(items, measures, strict=True) if measure == wanted])


def ranked(items: Items, measures: Items) -> Items:
    if len(items) < 2:
        return items
    return tuple([items[index] for index in sorted(range(len(items)), key=measures.__getitem__)])


def table(place: int, entries: Items) -> int:
    if place < 1 or not entries:
        return 0
    return entries[place - 1] if place <= len(entries) else entries[-1]
