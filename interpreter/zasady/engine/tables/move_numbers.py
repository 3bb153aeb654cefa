"""In native code a move is a number. Two moves have the same number if they have the same key.

From the low end, it holds the label, a bit that is set unless the move names an amount, and then either that amount
or which twin it is and the key of what it names. A move that names several items has a label of its own, and
they share those last bits.
"""

from __future__ import annotations

from collections.abc import Container, Iterator
from itertools import accumulate
from typing import Any

from zasady.engine.tables.layout import Layout
from zasady.engine.tables.names import Names
from zasady.engine.tables.slots import Items
from zasady.model import types as t
from zasady.model.types import Type
from zasady.wasm import NATIVE, natively
from zasady.wasm.errors import NativeError

_LABEL_BITS, _NTH_BITS = 19, 14
_NAMES_KEY = 1 << _LABEL_BITS
_ITEM_SHIFT = _LABEL_BITS + 1
_KEY_SHIFT = _ITEM_SHIFT + _NTH_BITS
_ITEM_BITS = 41
_LARGEST = 1 << _ITEM_BITS


def of_amount(amount: int) -> int:
    assert -_LARGEST < amount < _LARGEST
    return amount << _ITEM_SHIFT


def with_nth(nth: int) -> int:
    return nth - 1 << _ITEM_SHIFT


def label_in(number: int) -> int:
    return number % _NAMES_KEY


def amount_in(number: int) -> int | None:
    return None if number & _NAMES_KEY else number >> _ITEM_SHIFT


def _stop() -> None:
    """No handler of faults may take this for one."""
    assert not NATIVE


@natively(_stop)
def _does_not_fit() -> None:
    raise NativeError("a move names more than a number can hold.")


class Packing:
    """How the items of one sort of move share a number. Amounts and twins' numbers get the bits that keys leave."""

    def __init__(self, label: str, types: tuple[Type, ...], label_number: int, key_bits: Items, twin_bits: int) -> None:
        self.label, self.types = label, types
        self._empty: int = label_number + _NAMES_KEY
        self._key_bits: Items = key_bits
        spare, looks, amounts = max(0, _ITEM_BITS - sum(key_bits)), types.count(t.LOOK), types.count(t.NUMBER)
        for_twins = min(twin_bits, spare // max(1, looks + amounts))
        shares = {t.LOOK: for_twins, t.NUMBER: (spare - looks * for_twins) // max(1, amounts)}
        self._widths: Items = tuple(bits + shares.get(type_, 0) for bits, type_ in zip(key_bits, types, strict=True))
        self._shifts: Items = tuple(accumulate(self._widths, initial=_ITEM_SHIFT))

    def _share(self, place: int, single: int) -> int:
        bits, width = self._key_bits[place], self._widths[place]
        if bits:
            key = single >> _KEY_SHIFT
            value = -1 if key >> bits else (single >> _ITEM_SHIFT) % (1 << _NTH_BITS) << bits | key
        else:
            value = (single >> _ITEM_SHIFT) + (1 << width) // 2
        if value >> width or self._shifts[-1] > _ITEM_SHIFT + _ITEM_BITS:
            _does_not_fit()
        return value << self._shifts[place]

    def joined(self, place: int, single: int, rest: int) -> int:
        is_last = place + 2 == len(self._widths)
        return self._share(place, single) + (self._empty + self._share(place + 1, rest) if is_last else rest)

    def packed(self, singles: list[int]) -> int:
        return self._empty + sum(self._share(place, single) for place, single in enumerate(singles))

    def unpacked(self, number: int) -> Iterator[tuple[int, int]]:
        """For each item: its amount or key, and which twin it is."""
        for bits, width, shift in zip(self._key_bits, self._widths, self._shifts, strict=False):
            value = (number >> shift) % (1 << width)
            yield (value % (1 << bits), (value >> bits) + 1) if bits else (value - (1 << width) // 2, 1)


class MoveNumbers:
    def __init__(self, names: Names, layout: Layout) -> None:
        self._names, self._layout = names, layout
        self._labels: dict[str, int] = {}
        self._keys: dict[str, int] = {}
        self._named: list[dict[Type, Any]] = [{}]
        """For each key, from 1: the first item of each type that has it."""
        self._of_items: dict[tuple[Type, Any], int] = {}
        self._of_type: dict[Type, Items] = {}
        self._packings: dict[int, Packing] = {}

    def of_label(self, label: str) -> int:
        return self._labels.setdefault(label, len(self._labels) + 1)

    def _of_key(self, type_: Type, item: Any) -> int:
        if not (number := self._of_items.get((type_, item))):
            number = self._keys.setdefault(self._names.key(type_, item), len(self._named))
            if number == len(self._named):
                self._named.append({})
            self._named[number].setdefault(type_, item)
            self._of_items[type_, item] = number
        return number << _KEY_SHIFT | _NAMES_KEY

    def of_keys(self, type_: Type) -> Items:
        """By item; empty for amounts."""
        layout = self._layout
        counts = {"look": len(layout.looks.all), "kind": len(layout.rules.kinds), "zone": layout.size, "flag": 2}
        counts |= {"space": layout.spaces, "region": layout.regions, "player": layout.players, "number": 0}
        counts["placement"] = len(layout.members(t.PLACEMENT))
        if len(self._of_type.get(type_, ())) != counts[type_.base]:
            self._of_type[type_] = tuple(self._of_item(type_, item) for item in range(counts[type_.base]))
        return self._of_type.get(type_, ())

    def _of_item(self, type_: Type, item: int) -> int:
        if type_.base == "zone" and self._layout.store_at[item] not in self._layout.inside:
            return 0
        if type_ == t.PLACEMENT and not self._names.tiling.is_possible(item):
            return 0
        return self._of_key(type_, bool(item) if type_ == t.FLAG else item)

    def of_move(self, label: str, type_: Type | None, item: Any, nth: int) -> int:
        if type_ == t.NUMBER:
            return self.of_label(label) + of_amount(item)
        return self.of_label(label) + (self._of_key(type_, item) + with_nth(nth) if type_ else _NAMES_KEY)

    def packing(self, label: str, types: tuple[Type, ...]) -> Packing:
        number = self.of_label(" ".join([label, *map(repr, types)]))
        if number not in self._packings:
            # A position may add looks later.
            keys = [(max(self.of_keys(it), default=0) >> _KEY_SHIFT) * (2 if it == t.LOOK else 1) for it in types]
            key_bits = tuple(key.bit_length() for key in keys)
            self._packings[number] = Packing(label, types, number, key_bits, len(self._layout.things).bit_length())
        return self._packings[number]

    def unpacked(self, number: int) -> list[tuple[str, Type, Any, int]]:
        """Of a move that names several items: the parts of each. Otherwise empty."""
        if not (packing := self._packings.get(label_in(number))):
            return []
        pairs = zip(packing.types, packing.unpacked(number), strict=True)
        return [(packing.label, it, n if it == t.NUMBER else self._named[n][it], nth) for it, (n, nth) in pairs]

    def parts(self, number: int, offered: Container[tuple[str, Type, int]]) -> tuple[str, Type | None, Any, int]:
        """The label, type, item and twin's number. Where types share a key, one that the label has offered wins."""
        label = [*self._labels][label_in(number) - 1]
        if not number & _NAMES_KEY:
            return label, t.NUMBER, number >> _ITEM_SHIFT, 1
        named, nth = self._named[number >> _KEY_SHIFT], (number >> _ITEM_SHIFT) % (1 << _NTH_BITS) + 1
        type_ = t.LOOK if nth > 1 else max(named, key=lambda it: (label, it, 1) in offered, default=None)
        return label, type_, named[type_] if type_ else None, nth
