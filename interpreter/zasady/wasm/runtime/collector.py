"""Frees the unreachable part of the heap above a mark.

What lies below the mark stays where it is, so the callers' pointers hold. Every word there counts as a root: tags
tell pointers from numbers, so neither a write barrier nor a map of the heap is needed. Of the host's data, only the
runs that can change are read.
"""

from __future__ import annotations

from typing import Any

from zasady.wasm.runtime import memory as m

SLACK = 384 << 10
"""Little enough that new objects stay in the processor's cache."""
_FIRST_EXTRA, _MOST_EXTRA = 4 << 20, 12 << 20
_TAG_BITS = 7 << 32


def first_collection() -> Any:
    """Most functions end before this, and leave their rubbish to a caller, which has less to read."""
    return 2 * m.top() + _FIRST_EXTRA


def next_collection(mark: int) -> Any:
    """The top of the heap at which enough has been made to pay for reading the old and copying the young."""
    older = m.top() - m.load(m.HEAP) + m.load(m.ROOT_BYTES)
    return m.top() + SLACK + older + min(2 * older + 16 * (m.top() - mark), _MOST_EXTRA)


def is_due(mark: int, due: int) -> bool:
    """Also once a callee has collected, since the next one would have to read all that this one has left."""
    return bool(m.top() > due or m.load(m.LAST_MARK) > mark)


def collect(mark: int, roots: Any) -> Any:
    """Copy what lives to the top of the heap, then slide it down to the mark. Gives `roots` at its new place."""
    end = m.top()
    m.store(m.LAST_MARK, mark)
    if _lies_in(roots, mark, end):
        roots = _evacuate(roots, end - mark)
    runs = m.load(m.ROOTS)
    for index in range(0, len(runs), 2):
        _scan(m.peek(runs, index), m.peek(runs, index + 1), mark, end)
    _scan(m.load(m.HEAP), mark, mark, end)
    done = end
    while done < m.top():
        start, done = done, m.top()
        _scan(start, done, mark, end)
    m.move_bytes(mark, end, done - end)
    m.set_top(mark + done - end)
    return roots


def _lies_in(word: Any, mark: int, end: int) -> bool:
    return m.within((word & ~_TAG_BITS) - (m.EMPTY + mark), end - mark) and not word & 7


def _scan(start: int, stop: int, mark: int, end: int) -> None:
    while (start := _skip(start, stop, mark, end - mark)) < stop:
        for address in range(start, min(start + 64, stop), 8):
            if _lies_in(word := m.load(address), mark, end):
                m.store(address, _evacuate(word, end - mark))
        start += 64


def _skip(start: int, stop: int, mark: int, size: int) -> int:
    while start < stop and not m.any_of_eight_within(start, mark, size):
        start += 64
    return start


def _evacuate(pointer: Any, slide: int) -> Any:
    header, kind = m.load(pointer), m.tag(pointer)
    if m.is_pointer(header):
        return header
    words = 1 if kind == m.LIST else m.TABLE_WORDS if kind in (m.SET, m.DICT) else len(pointer)
    moved = m.allocate(kind, header, words)
    m.pour(moved, 0, pointer, 0, words)
    m.store(pointer, moved - slide)
    return moved - slide
