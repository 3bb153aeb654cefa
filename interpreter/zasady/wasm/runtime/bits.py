"""Sets of bits of any size. Each has one form, so that equal sets compare and hash as tuples do."""

from __future__ import annotations

from typing import Any

from zasady.wasm.runtime import memory as m

AND, OR, XOR, AND_NOT = range(4)


def _limbs(bits: Any) -> int:
    return len(bits) if m.is_pointer(bits) else 1


def _limb(bits: Any, index: int) -> Any:
    return (m.peek(bits, index) if index < len(bits) else 0) if m.is_pointer(bits) else 0 if index else bits


def _apply(how: int, a: int, b: int) -> int:
    return a & b if how == AND else a | b if how == OR else a ^ b if how == XOR else a & ~b


def combine(a: Any, b: Any, how: int) -> Any:
    return _combine_limbs(a, b, how) if (a | b) >> m.LIMB else _apply(how, a, b)


def _combine_limbs(a: Any, b: Any, how: int) -> Any:
    count = max(_limbs(a), _limbs(b))
    while count > 1 and not _apply(how, _limb(a, count - 1), _limb(b, count - 1)):
        count -= 1
    if count == 1:
        return _apply(how, _limb(a, 0), _limb(b, 0))
    made = m.allocate(m.BITS, count, count)
    for index in range(count):
        m.poke(made, index, _apply(how, _limb(a, index), _limb(b, index)))
    return made


def _block(bits: Any) -> Any:
    """For a plain number, address 0, where the length and the next two words are 0. That needs no jump."""
    return bits & -(bits >> m.LIMB)


def _lowest(bits: Any) -> Any:
    return m.peek(_block(bits), 0) | bits & (bits >> m.LIMB) - 1


def meet(a: Any, b: Any) -> bool:
    """Whether `a & b` has a bit."""
    return bool((_shared_by_limbs(a, b) if b >> m.LIMB else _lowest(a) & b) != 0)


@m.inlined
def _shared_by_limbs(a: Any, b: Any) -> Any:
    shared = _lowest(a) & m.peek(b, 0) | m.peek(_block(a), 1) & m.peek(b, 1)
    if len(b) > 2:
        for index in range(2, min(len(_block(a)), len(b))):
            shared |= m.peek(a, index) & m.peek(b, index)
    return shared


def single(place: int) -> Any:
    if place < m.LIMB:
        return 1 << place
    made = m.blank(m.BITS, place // m.LIMB + 1, place // m.LIMB + 1)
    m.poke(made, place // m.LIMB, 1 << place % m.LIMB)
    return made


def has(bits: Any, place: int) -> Any:
    return _limb_has(bits, place) if bits >> m.LIMB else int(bits) >> place & (place < m.LIMB)


@m.inlined
def _limb_has(bits: Any, place: int) -> Any:
    index = m.wasm("{} {} i64.div_u", place, m.LIMB)
    return int(m.peek(bits, index)) >> place - index * m.LIMB & 1 if index < len(bits) else 0


def count(bits: Any) -> int:
    return sum(int(_limb(bits, index)).bit_count() for index in range(_limbs(bits)))


def members(bits: Any) -> list[int]:
    found: list[int] = []
    for index in range(_limbs(bits)):
        rest: int = _limb(bits, index)
        while rest:
            found.append(index * m.LIMB + m.wasm("{} i64.ctz", rest))
            rest &= rest - 1
    return found


def of_places(places: list[int]) -> Any:
    limbs = places[-1] // m.LIMB + 1 if places else 1
    made = m.blank(m.BITS, limbs, limbs)
    for place in places:
        m.poke(made, place // m.LIMB, m.peek(made, place // m.LIMB) | 1 << place % m.LIMB)
    return made if limbs > 1 else m.peek(made, 0)
