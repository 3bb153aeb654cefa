"""Arithmetic as Python does it, and the equality, order and hash of any word."""

from __future__ import annotations

from typing import Any

from zasady.wasm.runtime import memory as m

_MIX = 0x1E3779B97F4A7C15


def floor_divide(a: int, b: int) -> Any:
    return (near := m.wasm("{} {} i64.div_s", a, b)) - ((near * b != a) & (a ^ b < 0))


def modulo(a: int, b: int) -> Any:
    return (rest := m.wasm("{} {} i64.rem_s", a, b)) + (b & -((rest != 0) & (rest ^ b < 0)))


def power(base: int, exponent: int) -> int:
    assert exponent >= 0
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        base, exponent = base * base, exponent >> 1
    return result


def absolute(number: int) -> int:
    return (number ^ number >> 63) - (number >> 63)


def bit_length(number: int) -> Any:
    return 64 - m.wasm("{} i64.clz", absolute(number))


def bit_count(number: int) -> Any:
    return m.wasm("{} i64.popcnt", absolute(number))


def divisor(float_bits: int) -> Any:
    return float_bits if float_bits << 1 else m.trap()


def float_rank(float_bits: int) -> int:
    """A number that is ordered as the float is."""
    return float_bits if float_bits >= 0 else -(float_bits & 0x7FFFFFFFFFFFFFFF)


def checked(index: int, items: Any, kind: int) -> int:
    assert 0 <= index < len(items) and m.tag(items) == kind
    return index


def equal(a: Any, b: Any) -> bool:
    return a is b or (m.is_compound(a) and _same_items(a, b))


def _same_items(a: Any, b: Any) -> bool:
    kind = m.tag(a)
    if kind != m.tag(b) or len(a) != len(b):
        return False
    assert kind <= m.LIST
    ours, theirs = (m.peek(a, 0), m.peek(b, 0)) if kind == m.LIST else (a, b)
    for index in range(len(a)):
        if (item := m.peek(ours, index)) is not m.peek(theirs, index):
            if m.is_compound(item):
                return _same_from(ours, theirs, index, len(a))
            return False
    return True


def _same_from(ours: Any, theirs: Any, start: int, stop: int) -> bool:
    index = start
    while index < stop and equal(m.peek(ours, index), m.peek(theirs, index)):
        index += 1
    return index == stop


def less(a: Any, b: Any) -> Any:
    return _less_items(a, b) if m.is_pointer(a) and m.is_pointer(b) else a < b


def _less_items(a: Any, b: Any) -> Any:
    if m.tag(a) != m.BITS:
        for ours, theirs in zip(a, b, strict=False):
            if not equal(ours, theirs):
                return less(ours, theirs)
    elif len(a) == len(b):
        for index in range(len(a) - 1, -1, -1):
            if m.peek(a, index) is not m.peek(b, index):
                return m.peek(a, index) < m.peek(b, index)
    return len(a) < len(b)


def hashed(word: Any) -> Any:
    return (
        word if not m.is_pointer(word) else _digest(word) if m.is_compound(word) else m.load(word) >> 32
    ) * _MIX >> 29


def _digest(pointer: Any) -> Any:
    digest = 0
    for index in range(len(pointer)):
        digest = digest * 1000003 + hashed(m.peek(pointer, index)) + 1
    return digest
