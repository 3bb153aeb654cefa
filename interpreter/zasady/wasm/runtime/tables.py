"""Dicts and sets. Keys lie in the order of their arrival, and an index holds their places plus one.

Only a large table gets a hash index, once it has been searched a few times. A host's table of small numbers comes with
a direct index, which lasts until its keys change. The newest table stamps a shared byte for each key's hash, so a key
whose byte bears another stamp needs no search.
"""

from __future__ import annotations

from typing import Any

from zasady.wasm.runtime import memory as m
from zasady.wasm.runtime import sequences
from zasady.wasm.runtime.scalars import equal, hashed

_KEYS, _VALUES, _INDEX, _DIRECT, _STAMP = range(m.TABLE_WORDS)
_ROOM, _SMALL, _FEW, _PATIENCE = 16, 32, 8, 8
_GOLDEN = 0x9E3779B97F4A7C15 - (1 << 64)


def _stamp() -> Any:
    return m.wasm("global.get $stamp")


def new_table(kind: int) -> Any:
    table = m.blank(kind, 0, m.TABLE_WORDS + 2 * (1 + _ROOM))
    keys = m.EMPTY | (table & 0xFFFFFFFF) + 8 * (1 + m.TABLE_WORDS)
    m.store(keys, _ROOM)
    m.store(values := keys + 8 * (1 + _ROOM), _ROOM)
    m.poke(table, _KEYS, keys)
    m.poke(table, _VALUES, values)
    m.wasm("{} global.set $stamp i64.const 0", _stamp() + 1)
    m.poke(table, _STAMP, _stamp())
    return table


def _byte_of(key: Any) -> Any:
    return m.wasm("{} {} i64.shr_u", (int(key) + (key >> 29)) * _GOLDEN, 64 - m.STAMP_BITS) + m.STAMPS


def _is_unstamped(table: Any, key: Any) -> bool:
    """If so, the key is not there. A table with a pointer among its keys has given up its stamp."""
    return bool(
        m.peek(table, _STAMP) is _stamp() and m.wasm("{} i32.wrap_i64 i64.load8_u", _byte_of(key)) != _stamp() & 255
    )


def _put_stamp(key: Any) -> None:
    m.wasm("{} i32.wrap_i64 {} i64.store8 i64.const 0", _byte_of(key), _stamp())


def find(table: Any, key: Any) -> Any:
    """The key's place in the order, or -1."""
    return _find_directly(direct, key) if (direct := m.peek(table, _DIRECT)) != 0 else _search(table, key)


def _find_directly(direct: Any, key: Any) -> Any:
    return m.peek(direct, key) - 1 if m.within(key, len(direct)) else -1


def _search(table: Any, key: Any) -> Any:
    if m.is_compound(key):
        if len(table) <= _FEW:
            return sequences.find(table, key)
        return _search_index(table, key)
    if len(table) > _SMALL:
        # Until there is an index, its word counts the searches.
        if m.peek(table, _INDEX) >= _PATIENCE:
            return _search_index(table, key)
        m.poke(table, _INDEX, m.peek(table, _INDEX) + 1)
    return sequences.find_same(m.peek(table, _KEYS), len(table), key)


def _search_index(table: Any, key: Any) -> Any:
    if m.peek(table, _INDEX) <= _PATIENCE:
        _build_index(table)
    keys, index, probe = m.peek(table, _KEYS), m.peek(table, _INDEX), hashed(key)
    while (place := m.peek(index, probe & len(index) - 1) - 1) >= 0 and not equal(key, m.peek(keys, place)):
        probe += 1
    return place


def _build_index(table: Any) -> None:
    size = 2 << len(m.peek(table, _KEYS)).bit_length()
    index = m.blank(m.TUPLE, size, size)
    m.poke(table, _INDEX, index)
    m.poke(table, _STAMP, 0)
    for place, key in enumerate(table):
        _enter(index, key, place)


def _enter(index: Any, key: Any, place: int) -> None:
    probe = hashed(key)
    while m.peek(index, probe & len(index) - 1) != 0:
        probe += 1
    m.poke(index, probe & len(index) - 1, place + 1)


def value_at(table: Any, place: int) -> Any:
    return m.peek(m.peek(table, _VALUES), place)


def put(table: Any, key: Any, value: Any = None) -> Any:
    place, keys = len(table), m.peek(table, _KEYS)
    if m.is_pointer(key) or place == len(keys) or not _is_unstamped(table, key):
        return _put_with_care(table, key, value)
    _put_stamp(key)
    m.poke(keys, place, key)
    m.poke(m.peek(table, _VALUES), place, value)
    m.store(table, place + 1)
    return None


def _put_with_care(table: Any, key: Any, value: Any) -> None:
    if m.is_pointer(key):
        m.poke(table, _STAMP, 0)
    place: int = -1 if _is_unstamped(table, key) else find(table, key)
    if place < 0:
        place = len(table)
        if place == len(m.peek(table, _KEYS)):
            room = (4 if place < 1000 else 2) * place + _FEW - 1
            m.poke(table, _KEYS, sequences.resized(m.peek(table, _KEYS), place, room))
            m.poke(table, _VALUES, sequences.resized(m.peek(table, _VALUES), place, room))
            m.poke(table, _INDEX, min(m.peek(table, _INDEX), _PATIENCE))
        elif m.peek(table, _INDEX) > _PATIENCE:
            _enter(m.peek(table, _INDEX), key, place)
        if m.peek(table, _STAMP) is _stamp():
            _put_stamp(key)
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
    twin = m.blank(m.tag(table), len(table), m.TABLE_WORDS)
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
