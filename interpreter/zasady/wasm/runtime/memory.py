"""How values lie in memory, and the instructions that reach them.

Every value is one word. A pointer has a tag in its high half, which no game's number and no float has. It points at a
header, whose low half is the length, and the words follow. A tuple's words are its items, and an object's its fields.
A list has one word, a tuple with room to spare. A dict or set has its keys, its values and aids to search.
The collector takes any word that looks like a pointer for one, so no part of a new block may stay as it was found.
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
ROOTS, HEAP, ROOT_BYTES = 32, 40, 48
"""Addresses of words that the host sets: the runs of its data that may change, where that data ends, and their size."""
LAST_MARK = 24
"""The address of a word that tells above which address the heap was last collected."""
STOP = 56
"""The address of a word that the host sets to end a call."""
MOST_ARGUMENTS = 1024
ARGUMENTS = 64
"""The address of the arguments of a call through a function value."""
STAMPS, STAMP_BITS = ARGUMENTS + 8 * (MOST_ARGUMENTS + 4), 13
"""The address of a byte for each sort of hash, with which the newest dict or set notes its keys."""
CONSTANTS = STAMPS + (1 << STAMP_BITS)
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


def _move_four(target: Any, source: Any) -> None:
    wasm(
        "{0} i32.wrap_i64 {1} i32.wrap_i64 v128.load v128.store "
        "{0} i32.wrap_i64 {1} i32.wrap_i64 v128.load offset=16 v128.store offset=16 i64.const 0",
        target,
        source,
    )


def _zero_four(target: Any) -> None:
    wasm(
        "{0} i32.wrap_i64 v128.const i64x2 0 0 v128.store "
        "{0} i32.wrap_i64 v128.const i64x2 0 0 v128.store offset=16 i64.const 0",
        target,
    )


def any_of_eight_within(address: Any, start: int, size: int) -> bool:
    """Whether the eight words there have a half that lies in this range."""
    return bool(
        wasm(
            "{0} i32.wrap_i64 v128.load {1} i32.wrap_i64 i32x4.splat i32x4.sub "
            "{0} i32.wrap_i64 v128.load offset=16 {1} i32.wrap_i64 i32x4.splat i32x4.sub i32x4.min_u "
            "{0} i32.wrap_i64 v128.load offset=32 {1} i32.wrap_i64 i32x4.splat i32x4.sub i32x4.min_u "
            "{0} i32.wrap_i64 v128.load offset=48 {1} i32.wrap_i64 i32x4.splat i32x4.sub i32x4.min_u "
            "{2} i32.wrap_i64 i32x4.splat i32x4.lt_u v128.any_true i64.extend_i32_u",
            address,
            start,
            size,
        )
    )


def matches_of_four(address: Any, word: Any) -> Any:
    """A bit for each of the four words there that is this one."""
    return wasm(
        "{0} i32.wrap_i64 v128.load {1} i64x2.splat i64x2.eq i64x2.bitmask "
        "{0} i32.wrap_i64 v128.load offset=16 {1} i64x2.splat i64x2.eq i64x2.bitmask "
        "i32.const 2 i32.shl i32.or i64.extend_i32_u",
        address,
        word,
    )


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


@inlined
def _wipe(start: Any) -> None:
    """From there to the top of the heap."""
    address, end = start & 0xFFFFFFFF, top()
    while True:
        _zero_four(address)
        address += 32
        if address >= end:
            break


@inlined
def blank(kind: int, length: int, words: int) -> Any:
    made = allocate(kind, length, words)
    _wipe(made + 8)
    return made


def instance(number: int, fields: int) -> Any:
    return blank(OBJECT, number << CLASS_SHIFT | (top() >> 3 & SERIAL) << 32 | fields, fields)


def class_number(word: Any) -> Any:
    return load(word) >> CLASS_SHIFT if tag(word) == OBJECT else 0


def storage(items: Any) -> Any:
    """The block that holds a tuple's or a list's items, or a dict's keys."""
    return items if tag(items) == TUPLE else peek(items, 0)


@inlined
def pour(target: Any, at: int, source: Any, start: int, count: int) -> None:
    """Copy between blocks, four words at a time, and so also over up to four words that follow."""
    to, whence = target + 8 + (at << 3), source + 8 + (start << 3)
    end = to + (count << 3)
    while True:
        _move_four(to, whence)
        to, whence = to + 32, whence + 32
        if to >= end:
            break


@inlined
def copy_of(source: Any, start: int, count: int, room: int) -> Any:
    """A new block that begins with some of another's words. The caller fills the rest."""
    made = block(room)
    pour(made, 0, source, start, count)
    return made


@inlined
def widened(source: Any, count: int, room: int) -> Any:
    made = copy_of(source, 0, count, room)
    _wipe(made + 8 + (count << 3))
    return made


@inlined
def copy(target: Any, at: int, source: Any, start: int, count: int) -> None:
    """Between blocks, or downwards in one. A call of the host's `memmove` only pays for many words."""
    if count > 24:
        move_bytes(target + 8 + (at << 3), source + 8 + (start << 3), count << 3)
    else:
        for index in range(count):
            poke(target, at + index, peek(source, start + index))
