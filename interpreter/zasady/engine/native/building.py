"""How native code keeps a list that the rules are building: as a block and a count, each in a local."""

from __future__ import annotations

from typing import Any

from zasady.wasm.runtime import memory as m
from zasady.wasm.runtime.sequences import resized

_ROOM = 16


def room() -> Any:
    return m.blank(m.TUPLE, _ROOM, _ROOM)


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
