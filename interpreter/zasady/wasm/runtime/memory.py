"""How values lie in memory, and the instructions that reach them.

Every value is one word. A pointer has a tag in its high half, which no game's number and no float has. It points at a
header, whose low half is the length, and the words follow. A tuple's words are its items, and an object's its fields.
A list has one word, a tuple with room to spare. A dict or set has its keys, its values and aids to search.
Memory above the top of the heap is always zero.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

TUPLE = 0x7FF7A5C8
TABLE_WORDS = 5
BITS, LIST, SET, DICT, OBJECT, NOTHING = range(TUPLE + 1, TUPLE + 7)
NONE, EMPTY = NOTHING << 32, TUPLE << 32
"""Both point at address 0, where the length is 0."""
STOP = 56
"""The address of a word that the host sets to end a call."""
MOST_ARGUMENTS = 1024
ARGUMENTS = 64
"""The address of the arguments of a call through a function value."""
CONSTANTS = ARGUMENTS + 8 * MOST_ARGUMENTS
"""The address of the table of constants. The heap follows it."""
CLASS_SHIFT, SERIAL = 52, 0xFFFFF
"""The high half of an object's header is its class's number, and a serial number to hash it by."""
LIMB = 62
"""`Bits` that fit in so many bits are a plain number; others are a tuple of such numbers, lowest first."""
_LONGEST = 1 << 27
INLINED: set[object] = set()


def inlined(function: F) -> F:
    """For a function that assigns to no parameter, and returns only at its end."""
    INLINED.add(function)
    return function


def wasm(instructions: str, *operands: Any) -> Any:
    """Stands for the instructions, with the operands' code in place of each `{}`."""
    raise RuntimeError("The run-time library only runs compiled.")


def trap() -> Any:
    return wasm("unreachable")


def load(address: Any) -> Any:
    return wasm("{} i32.wrap_i64 i64.load", address)


def store(address: Any, word: Any) -> None:
    wasm("{} i32.wrap_i64 {} i64.store i64.const 0", address, word)


def peek(block: Any, index: int) -> Any:
    return wasm("{} i32.wrap_i64 i64.load offset=8", block + (index << 3))


def poke(block: Any, index: int, word: Any) -> None:
    wasm("{} i32.wrap_i64 {} i64.store offset=8 i64.const 0", block + (index << 3), word)


def move_bytes(target: Any, source: Any, count: int) -> None:
    wasm("{} i32.wrap_i64 {} i32.wrap_i64 {} i32.wrap_i64 memory.copy i64.const 0", target, source, count)


def zero_bytes(target: Any, count: int) -> None:
    wasm("{} i32.wrap_i64 i32.const 0 {} i32.wrap_i64 memory.fill i64.const 0", target, count)


def top() -> Any:
    return wasm("global.get $top")


def set_top(address: int) -> None:
    wasm("{} global.set $top i64.const 0", address)


def within(number: Any, stop: int) -> bool:
    """`0 <= number < stop`, in one comparison."""
    return bool(wasm("{} {} i64.lt_u i64.extend_i32_u", number, stop))


def tag(word: Any) -> int:
    return int(word >> 32)


def is_pointer(word: Any) -> bool:
    return bool(word >> 35 == TUPLE >> 3)


def is_compound(word: Any) -> bool:
    """Whether it may equal a word that is not the same."""
    return within(tag(word) - TUPLE, OBJECT - TUPLE)


@inlined
def allocate(kind: int, length: int, words: int) -> Any:
    if words & -_LONGEST:
        trap()
    address = top()
    store(address, length)
    set_top(address + 8 + (words << 3))
    return kind << 32 | address


def block(length: int) -> Any:
    return allocate(TUPLE, length, length)


def instance(number: int, fields: int) -> Any:
    return allocate(OBJECT, number << CLASS_SHIFT | (top() >> 3 & SERIAL) << 32 | fields, fields)


def class_number(word: Any) -> Any:
    return load(word) >> CLASS_SHIFT if tag(word) == OBJECT else 0


def storage(items: Any) -> Any:
    """The block that holds a tuple's or a list's items, or a dict's keys."""
    return items if tag(items) == TUPLE else peek(items, 0)


@inlined
def copy(target: Any, at: int, source: Any, start: int, count: int) -> None:
    """Between blocks. A call of the host's `memmove` only pays for many words."""
    if count > 12:
        move_bytes(target + 8 + (at << 3), source + 8 + (start << 3), count << 3)
    else:
        for index in range(count):
            poke(target, at + index, peek(source, start + index))
