"""Tuples and lists."""

from __future__ import annotations

from typing import Any

from zasady.wasm.runtime import memory as m
from zasady.wasm.runtime.scalars import equal, less

_ROOM, _LONG = 8, 256
END = 1 << 40
"""Stands for a slice's missing end."""


@m.inlined
def list_of(block: Any) -> Any:
    """A list that takes over a new tuple."""
    items = m.allocate(m.LIST, len(block), 1)
    m.poke(items, 0, block)
    return items


@m.inlined
def frozen(items: Any) -> Any:
    """A tuple that takes over the items of a list which nothing else holds."""
    m.store(m.peek(items, 0), len(items))
    return m.peek(items, 0)


def _like(model: Any, block: Any) -> Any:
    return block if m.tag(model) == m.TUPLE else list_of(block)


def resized(block: Any, count: int, room: int) -> Any:
    made = m.widened(block, count, room)
    return made  # noqa: RET504 (a function of one statement would be written out at each use)


def to_tuple(items: Any) -> Any:
    return items if m.tag(items) == m.TUPLE else _exactly(m.peek(items, 0), len(items))


def _exactly(block: Any, count: int) -> Any:
    made = m.copy_of(block, 0, count, count)
    return made  # noqa: RET504


def to_list(items: Any) -> Any:
    return list_of(_exactly(m.storage(items), len(items)))


def append(items: Any, item: Any) -> Any:
    if (count := len(items)) == len(m.peek(items, 0)):
        return _append_to_full(items, item)
    m.poke(m.peek(items, 0), count, item)
    m.store(items, count + 1)
    return None


def _append_to_full(items: Any, item: Any) -> Any:
    m.poke(items, 0, m.widened(m.peek(items, 0), len(items), 3 * len(items) + _ROOM))
    return append(items, item)


def extend(items: Any, more: Any) -> Any:
    count, added = len(items), len(more)
    if count + added > len(m.peek(items, 0)):
        m.poke(items, 0, resized(m.peek(items, 0), count, 2 * count + added))
    m.copy(m.peek(items, 0), count, m.storage(more), 0, added)
    m.store(items, count + added)
    return items


@m.inlined
def _spliced(first: Any, stop: int, second: Any, start: int) -> Any:
    rest = len(second) - start
    made = m.block(stop + rest)
    m.pour(made, 0, m.storage(first), 0, stop)
    m.pour(made, stop, m.storage(second), start, rest)
    return _like(first, made)


def joined(first: Any, second: Any) -> Any:
    if not len(first) and m.tag(first) == m.tag(second) == m.TUPLE:
        return second
    return _spliced(first, len(first), second, 0)


def spliced(first: Any, stop: int, second: Any, start: int) -> Any:
    """`first[:stop] + second[start:]`."""
    kept = _clamped(stop, len(first))
    return _spliced(first, kept, second, _clamped(start, len(second)))


def add_untyped(a: Any, b: Any) -> Any:
    return joined(a, b) if m.tag(a) == m.TUPLE else int(a) + int(b)


def with_last(items: Any, item: Any) -> Any:
    """`items + (item,)`."""
    made = m.copy_of(items, 0, len(items), len(items) + 1)
    m.poke(made, len(items), item)
    return made


def repeated(items: Any, times: int) -> Any:
    made = m.block(len(items) * max(times, 0))
    block, count = m.storage(items), len(items)
    for index in range(len(made)):
        m.poke(made, index, m.peek(block, index) if index < count else m.peek(made, index - count))
    return _like(items, made)


def _bound(index: Any, count: int, default: int, least: int) -> Any:
    return default if index is None else max(index + count, least) if index < 0 else min(index, count + least)


def _clamped(index: int, count: int) -> int:
    return max(min(index + (count & index >> 63), count), 0)


def part(items: Any, start: int, stop: int) -> Any:
    first = _clamped(start, len(items))
    count = max(_clamped(stop, len(items)) - first, 0)
    if count > _LONG:
        return _long_part(items, first, count)
    return _like(items, m.copy_of(m.storage(items), first, count, count))


def _long_part(items: Any, first: int, count: int) -> Any:
    made = m.block(count)
    m.copy(made, 0, m.storage(items), first, count)
    return _like(items, made)


def stepped(items: Any, start: Any, stop: Any, step: int) -> Any:
    count, least = len(items), -(step < 0)
    first = _bound(start, count, count - 1 if least else 0, least)
    last = _bound(stop, count, -1 if least else count, least)
    made = m.block(max(-((first - last) // step), 0))
    for index in range(len(made)):
        m.poke(made, index, m.peek(m.storage(items), first + index * step))
    return _like(items, made)


def set_part(items: Any, start: int, stop: int, new: Any) -> None:
    first = _clamped(start, len(items))
    assert len(new) == max(_clamped(stop, len(items)) - first, 0)
    m.copy(m.peek(items, 0), first, m.storage(new), 0, len(new))


def find(items: Any, item: Any) -> int:
    """The item's index, or -1."""
    if m.is_compound(item):
        return _find_equal(items, item)
    return find_same(m.storage(items), len(items), item)


@m.inlined
def find_same(block: Any, count: int, word: Any) -> int:
    index = 0
    while True:
        matches = m.matches_of_four(block + 8 + (index << 3), word)
        if matches != 0:
            index += m.wasm("{} i64.ctz", matches)
            break
        index += 4
        if index >= count:
            break
    return index if index < count else -1


def _find_equal(items: Any, item: Any) -> int:
    for index, other in enumerate(items):
        if equal(item, other):
            return index
    return -1


def index_of(items: Any, item: Any) -> Any:
    return index if (index := find(items, item)) >= 0 else m.trap()


def count_of(items: Any, item: Any) -> int:
    return sum(equal(item, other) for other in items)


def pop(items: Any, index: int = -1) -> Any:
    count, block = len(items), m.peek(items, 0)
    index += count if index < 0 else 0
    assert 0 <= index < count
    item = m.peek(block, index)
    m.copy(block, index, block, index + 1, count - index - 1)
    m.store(items, count - 1)
    return item


def remove(items: Any, item: Any) -> None:
    pop(items, index_of(items, item))


def insert(items: Any, index: int, item: Any) -> None:
    index = _bound(index, len(items), 0, 0)
    append(items, item)
    block = m.peek(items, 0)
    for later in range(len(items) - 1, index, -1):
        m.poke(block, later, m.peek(block, later - 1))
    m.poke(block, index, item)


def clear(items: Any) -> None:
    m.store(items, 0)


def reverse(items: Any) -> None:
    set_part(items, 0, END, stepped(items, None, None, -1))


def sort(items: Any, keys: Any, backwards: bool) -> Any:
    """Sort a list in place, stably, by a list of keys that is used up. The two may be the same list."""
    _sort(m.peek(items, 0), m.peek(keys, 0), 0, len(items), backwards)
    return items


def _precedes(a: Any, b: Any, backwards: bool) -> Any:
    return less(b, a) if backwards else less(a, b)


@m.inlined
def _put(items: Any, keys: Any, index: int, item: Any, key: Any) -> None:
    m.poke(items, index, item)
    m.poke(keys, index, key)


def _sort(items: Any, keys: Any, start: int, stop: int, backwards: bool) -> None:
    if stop - start <= 12:
        for index in range(start + 1, stop):
            item, key, at = m.peek(items, index), m.peek(keys, index), index
            while at > start and _precedes(key, m.peek(keys, at - 1), backwards):
                _put(items, keys, at, m.peek(items, at - 1), m.peek(keys, at - 1))
                at -= 1
            _put(items, keys, at, item, key)
        return
    half = (stop - start) // 2
    left, right = 0, start + half
    _sort(items, keys, start, right, backwards)
    _sort(items, keys, right, stop, backwards)
    left_items, left_keys = m.block(half), m.block(half)
    m.copy(left_items, 0, items, start, half)
    m.copy(left_keys, 0, keys, start, half)
    while left < half:
        at = left + right - half
        if right < stop and _precedes(m.peek(keys, right), m.peek(left_keys, left), backwards):
            _put(items, keys, at, m.peek(items, right), m.peek(keys, right))
            right += 1
        else:
            _put(items, keys, at, m.peek(left_items, left), m.peek(left_keys, left))
            left += 1


@m.inlined
def spread(arguments: Any, at: int) -> int:
    """Pass a tuple's items as the arguments from `at` on, and give the number of all."""
    assert at + len(arguments) <= m.MOST_ARGUMENTS
    m.pour(m.ARGUMENTS - 8, at, m.storage(arguments), 0, len(arguments))
    return at + len(arguments)
