"""Frees the unreachable part of the heap above a mark.

What lies below the mark stays where it is, so the callers' pointers hold. Every word there counts as a root: tags
tell pointers from numbers, so neither a write barrier nor a map of the heap is needed.
"""

from __future__ import annotations

from typing import Any

from zasady.wasm.runtime import memory as m

SLACK = 3 << 20


def next_collection() -> Any:
    """The top of the heap at which enough has been made to pay for reading all that is older."""
    return 2 * m.top() + SLACK


def collect(mark: int, roots: Any) -> Any:
    """Copy what lives to the top of the heap, then slide it down to the mark. Gives `roots` at its new place."""
    end = m.top()
    if _lies_in(roots, mark, end):
        roots = _evacuate(roots, end - mark)
    _scan(m.CONSTANTS, mark, mark, end)
    done = end
    while done < m.top():
        start, done = done, m.top()
        _scan(start, done, mark, end)
    m.move_bytes(mark, end, done - end)
    m.set_top(mark + done - end)
    m.zero_bytes(m.top(), end - mark)
    return roots


def _lies_in(word: Any, mark: int, end: int) -> bool:
    return m.is_pointer(word) & m.within((word & 0xFFFFFFFF) - mark, end - mark)


def _scan(start: int, stop: int, mark: int, end: int) -> None:
    for address in range(start, stop, 8):
        if _lies_in(word := m.load(address), mark, end):
            m.store(address, _evacuate(word, end - mark))


def _evacuate(pointer: Any, slide: int) -> Any:
    header, kind = m.load(pointer), m.tag(pointer)
    if m.is_pointer(header):
        return header
    words = 1 if kind == m.LIST else m.TABLE_WORDS if kind in (m.SET, m.DICT) else len(pointer)
    moved = m.allocate(kind, header, words)
    m.copy(moved, 0, pointer, 0, words)
    m.store(pointer, moved - slide)
    return moved - slide
