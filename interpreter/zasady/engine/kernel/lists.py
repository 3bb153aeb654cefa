"""The built-in functions on lists and numbers that are too long to be written out in place."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from zasady.engine.kernel.budget import charge
from zasady.engine.kernel.faults import too_big, too_long
from zasady.engine.tables.slots import Items, Slots
from zasady.model import limits
from zasady.wasm import Bits

if TYPE_CHECKING:
    from zasady.engine.engine import Parts


def product(left: int, right: int) -> int:
    """Checked beforehand, since it might not fit 64 bits."""
    return too_big() if left and abs(right) > limits.NUMBER // abs(left) else left * right


def clamped(items: Items, least: int, most: int) -> Items:
    return tuple(min(max(item, least), most) for item in items)


def numbers(slots: Slots, low: int, high: int) -> Items:
    if high - low >= limits.LIST:
        too_long()
    charge(slots, 2 * max(0, high - low))
    return tuple(range(low, high + 1))


def first_few(items: Items, count: int) -> Items:
    return items[:count] if count > 0 else ()


def last_few(items: Items, count: int) -> Items:
    return items[-count:] if count > 0 else ()


def sort_of(parts: Parts, kinds: Items) -> Bits:
    sort: Bits = 0
    for kind in kinds:
        sort |= parts.kind_sorts[kind]
    return sort


def without(items: Items, unwanted: Items) -> Items:
    """Each unwanted item takes away one that is equal."""
    if len(unwanted) == 1 and unwanted[0] in items:
        index = items.index(unwanted[0])
        return items[:index] + items[index + 1 :]
    if len(unwanted) < 2:
        return items
    left = _counted(unwanted)
    kept: list[int] = []
    for item in items:
        if left.get(item, 0):
            left[item] -= 1
        else:
            kept.append(item)
    return tuple(kept)


def _counted(items: Items) -> dict[int, int]:
    counts: dict[int, int] = {}
    for item in items:
        counts[item] = counts.get(item, 0) + 1
    return counts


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
    return tuple(sorted(_counted(items).values(), reverse=True))


def position(items: Items, item: int) -> int:
    return items.index(item) + 1 if item in items else 0


def best(items: Items, measures: Items, blank: Any) -> Any:
    return items[measures.index(max(measures))] if items else blank


def all_best(items: Items, measures: Items) -> Items:
    top = max(measures, default=0)
    return tuple([item for item, measure in zip(items, measures, strict=True) if measure == top])


def ranked(items: Items, measures: Items) -> Items:
    if len(items) < 2:
        return items
    return tuple([items[index] for index in sorted(range(len(items)), key=measures.__getitem__)])


def table_entry(place: int, entries: Items) -> int:
    if place < 1 or not entries:
        return 0
    return entries[place - 1] if place <= len(entries) else entries[-1]
