"""A list that is being built, and that nothing else holds yet, is a block and a count, each in a local."""

from __future__ import annotations

from typing import Any

from zasady.wasm.runtime import memory as m
from zasady.wasm.runtime.sequences import resized

_ROOM = 12


def room() -> Any:
    block = m.blank(m.TUPLE, _ROOM, _ROOM)
    return block  # noqa: RET504


def listed(block: Any, count: int) -> Any:
    items = m.allocate(m.LIST, count, 1)
    m.poke(items, 0, block)
    return items


@m.inlined
def pushed(block: Any, count: int, item: Any) -> Any:
    """The item belongs to the list only if the caller then counts it."""
    roomy = block if count != len(block) else resized(block, count, 4 * count)
    m.poke(roomy, count, item)
    return roomy


def extended(block: Any, count: int, items: Any) -> Any:
    if count + len(items) > len(block):
        block = resized(block, count, 2 * (count + len(items)))
    for index in range(len(items)):
        m.poke(block, count + index, m.peek(items, index))
    return block


@m.inlined
def cut(block: Any, count: int) -> Any:
    m.store(block, count)
    return block
