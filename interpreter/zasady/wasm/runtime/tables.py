"""Dicts and sets. Keys lie in the order of their arrival, and an index holds their places plus one.

Only a large table gets a hash index, when it is searched. A host's table of small numbers comes with a direct index,
which lasts until its keys change. A new table has a bit for each of 62 sorts of hash that no key has had yet, which
spares most new keys the search.
"""

from __future__ import annotations

from typing import Any

from zasady.wasm.runtime import memory as m
from zasady.wasm.runtime import sequences
from zasady.wasm.runtime.scalars import equal, hashed

_KEYS, _VALUES, _INDEX, _DIRECT, _UNSEEN = range(m.TABLE_WORDS)
_ROOM, _SMALL = 8, 23


def new_table(kind: int) -> Any:
    table = m.allocate(kind, 0, m.TABLE_WORDS)
    m.poke(table, _KEYS, m.block(_ROOM))
    m.poke(table, _VALUES, m.block(_ROOM))
    m.poke(table, _UNSEEN, (1 << m.LIMB) - 1)
    return table


def find(table: Any, key: Any) -> Any:
    """The key's place in the order, or -1."""
    return _find_directly(direct, key) if (direct := m.peek(table, _DIRECT)) != 0 else _search(table, key)


def _find_directly(direct: Any, key: Any) -> Any:
    return m.peek(direct, key) - 1 if m.within(key, len(direct)) else -1


def _search(table: Any, key: Any) -> Any:
    keys, probe = m.peek(table, _KEYS), hashed(key)
    if m.peek(table, _UNSEEN) & 1 << (probe & 63):
        return -1
    if len(table) <= _SMALL and not m.is_compound(key):
        return sequences.find_same(keys, len(table), key)
    if len(table) <= _ROOM:
        return sequences.find(table, key)
    if m.peek(table, _INDEX) == 0:
        _build_index(table)
    index = m.peek(table, _INDEX)
    while (place := m.peek(index, probe & len(index) - 1) - 1) >= 0 and not equal(key, m.peek(keys, place)):
        probe += 1
    return place


def _build_index(table: Any) -> None:
    index = m.block(2 << len(m.peek(table, _KEYS)).bit_length())
    m.poke(table, _INDEX, index)
    for place, key in enumerate(table):
        _enter(index, key, place)


def _enter(index: Any, key: Any, place: int) -> None:
    probe = hashed(key)
    while m.peek(index, probe & len(index) - 1) != 0:
        probe += 1
    m.poke(index, probe & len(index) - 1, place + 1)


def value_at(table: Any, place: int) -> Any:
    return m.peek(m.peek(table, _VALUES), place)


def put(table: Any, key: Any, value: Any = None) -> None:
    unseen, bit = m.peek(table, _UNSEEN), 1 << (hashed(key) & 63)
    place: int = -1 if unseen & bit else find(table, key)
    m.poke(table, _UNSEEN, unseen & ~bit)
    if place < 0:
        place = len(table)
        if place == len(m.peek(table, _KEYS)):
            m.poke(table, _KEYS, sequences.resized(m.peek(table, _KEYS), place, 2 * place + _ROOM - 1))
            m.poke(table, _VALUES, sequences.resized(m.peek(table, _VALUES), place, 2 * place + _ROOM - 1))
            m.poke(table, _INDEX, 0)
        elif m.peek(table, _INDEX) != 0:
            _enter(m.peek(table, _INDEX), key, place)
        m.poke(m.peek(table, _KEYS), place, key)
        m.poke(table, _DIRECT, 0)
        m.store(table, place + 1)
    m.poke(m.peek(table, _VALUES), place, value)


def look_up(table: Any, key: Any) -> Any:
    return value_at(table, place) if (place := find(table, key)) >= 0 else m.trap()


def get(table: Any, key: Any, default: Any = None) -> Any:
    return value_at(table, place) if (place := find(table, key)) >= 0 else default


def set_default(table: Any, key: Any, default: Any) -> Any:
    if (place := find(table, key)) >= 0:
        return value_at(table, place)
    put(table, key, default)
    return default


def discard(table: Any, key: Any, default: Any = None) -> Any:
    """This takes time in proportion to the table's size, if the key is there."""
    if (place := find(table, key)) < 0:
        return default
    value = value_at(table, place)
    for column in range(_INDEX):
        m.copy(m.peek(table, column), place, m.peek(table, column), place + 1, len(table) - place - 1)
    _shorten(table, len(table) - 1)
    return value


def remove(table: Any, key: Any) -> Any:
    return discard(table, key) if find(table, key) >= 0 else m.trap()


def clear(table: Any) -> None:
    _shorten(table, 0)


def _shorten(table: Any, length: int) -> None:
    m.store(table, length)
    m.poke(table, _INDEX, 0)
    m.poke(table, _DIRECT, 0)


def copied(table: Any) -> Any:
    twin = m.allocate(m.tag(table), len(table), m.TABLE_WORDS)
    for column in range(_INDEX):
        m.poke(twin, column, sequences.resized(m.peek(table, column), len(table), len(table)))
    return twin


def update(table: Any, other: Any) -> Any:
    for place, key in enumerate(other):
        put(table, key, value_at(other, place) if m.tag(other) == m.DICT else None)
    return table


def subtract(table: Any, keys: Any) -> Any:
    for key in tuple(keys):
        discard(table, key)
    return table


def union(first: Any, second: Any) -> Any:
    return update(copied(first), second)


def intersection(first: Any, second: Any) -> Any:
    return {key for key in first if find(second, key) >= 0}


def difference(first: Any, second: Any) -> Any:
    return {key for key in first if find(second, key) < 0}


def is_disjoint(table: Any, keys: Any) -> bool:
    return len(table) == 0 or all(find(table, key) < 0 for key in keys)


def search(items: Any, item: Any) -> Any:
    """`find` in a collection of any kind."""
    return find(items, item) if m.tag(items) in (m.SET, m.DICT) else sequences.find(items, item)
