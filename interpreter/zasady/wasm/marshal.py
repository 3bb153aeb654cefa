"""Copies host values into the words of a heap, and results out of it. Neither recurses."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any, NamedTuple

from zasady.wasm import AsWord
from zasady.wasm import types as t
from zasady.wasm.errors import SubsetError
from zasady.wasm.program import Program
from zasady.wasm.runtime import memory as m

_LOW, _LIMB, _SIGN = (1 << 32) - 1, 1 << m.LIMB, 1 << 63
_SHORT_GAP = 64
_UNPLACED = m.OBJECT << 32 | 1 << 31
Known = dict[object, tuple[int, Any]]
"""By identity, or by value for strings: each host value's word, and the value, which keeps its identity taken."""


class _Object(NamedTuple):
    value: Any
    is_typed: bool
    fields: dict[int, int]
    """The word in each place."""


class Image:
    """The words that go at an address. What the `earlier` image holds is in the heap already.

    Objects get their places last, in `finish`, since code that is compiled meanwhile may read more of their fields.
    """

    def __init__(self, program: Program, start: int, earlier: Image | None, reserved: int = 0) -> None:
        self._program, self._start = program, start
        self.known: Known = {}
        self.objects: dict[int, Any] = {}
        """The host's object that each pointer stands for."""
        self._older: Known = earlier.known if earlier else {}
        self._older_objects = earlier.objects if earlier else {}
        self.words = array("q", bytes(8 * reserved))
        self._pending: list[tuple[int, Sequence[Any], t.Type | list[t.Type]]] = []
        self._unplaced: list[_Object] = []
        self._runs: list[int] = []
        """The start and the end of each run of words in which native code may put a pointer."""

    def object_at(self, word: int) -> Any:
        """Or None."""
        return self.objects.get(word, self._older_objects.get(word))

    def add(self, value: Any, type_: t.Type) -> int:
        """An object's word only stands in for the one that `finish` gives it."""
        word = self._word(value, type_)
        while self._pending:
            at, items, types = self._pending.pop()
            self.words[at : at + len(items)] = self._words(items, types)
        return word

    def add_fields(self) -> None:
        """Of all objects, those that the code compiled so far reads."""
        classes = self._program.classes
        for value, is_typed, fields in self._unplaced:
            wanted = classes.fields_read(cls := type(value))
            # Of a class that compiled code knows nothing about, only the identity counts.
            if cls not in classes.numbers and (is_typed or not classes.numbers.keys().isdisjoint(cls.__mro__)):
                classes.number(cls)
            for name, place, type_ in wanted:
                if place not in fields:
                    fields[place] = self.add(getattr(value, name, None), type_)

    def finish(self, words: list[int]) -> list[int]:
        """Place the objects. Gives these words, from `add`, as they are then."""
        classes, placed = self._program.classes, dict[int, int]()
        for index, (value, _, fields) in enumerate(self._unplaced):
            size, serial = classes.size(type(value)), len(self._older) + index & m.SERIAL
            header = classes.numbers.get(type(value), 0) << m.CLASS_SHIFT | serial << 32 | size
            placed[_UNPLACED + index], at = self._block(
                m.OBJECT, header, size, may_change=type(value) in classes.numbers
            )
            for place, word in fields.items():
                self.words[at + place] = word
        if placed:
            self.words = array("q", map(placed.get, self.words, self.words))
            self.known = {key: (placed.get(word, word), held) for key, (word, held) in self.known.items()}
            self.objects = {word: held[0] for word, held in self.known.values() if word >> 32 == m.OBJECT}
        return [placed.get(word, word) for word in words]

    def add_roots(self) -> tuple[int, int]:
        """For the collector: a tuple of the runs that it must read, and their size in bytes."""
        runs = self._runs[:]
        return self.add(tuple(runs), t.Type("tuple", (t.INT,))), sum(runs[1::2]) - sum(runs[::2])

    def _words(self, items: Sequence[Any], types: t.Type | list[t.Type]) -> array[int]:
        if isinstance(types, list):
            return array("q", map(self._word, items, types))
        if types == t.FLOAT and None not in items:
            return array("q", array("d", items).tobytes())
        if types != t.FLOAT and items and isinstance(items[0], int):
            # Most tables hold nothing but small numbers.
            try:
                words = array("q", items)
                if types == t.INT or max(words) < _LIMB:
                    return words
            except (TypeError, OverflowError):
                pass
        # The others repeat their entries.
        identities = [*map(id, items)]
        found = {key: self._word(item, types) for key, item in dict(zip(identities, items, strict=True)).items()}
        return array("q", map(found.__getitem__, identities))

    def _block(self, tag: int, header: int, size: int, *, may_change: bool) -> tuple[int, int]:
        """A new block's pointer, and the index of its first word."""
        at = len(self.words)
        self.words.append(header)
        self.words.frombytes(bytes(8 * size))
        address = self._start + 8 * at
        if may_change and size:
            if self._runs and address - self._runs[-1] < _SHORT_GAP:
                self._runs.pop()
            else:
                self._runs.append(address)
            self._runs.append(address + 8 + 8 * size)
        return tag << 32 | address, at + 1

    def _tuple(
        self, items: Sequence[Any], types: t.Type | list[t.Type], tag: int = m.TUPLE, *, may_change: bool = False
    ) -> int:
        pointer, at = self._block(tag, len(items), len(items), may_change=may_change and types not in t.WHOLE)
        if items:
            self._pending.append((at, items, types))
        return pointer

    def _word(self, value: Any, type_: t.Type) -> int:
        if value is None:
            return m.NONE
        if isinstance(value, float) or (type_ == t.FLOAT and isinstance(value, int)):
            return int(struct.unpack("q", struct.pack("d", value))[0])
        if isinstance(value, int):
            if value >= _LIMB and not (type_ in t.WHOLE or isinstance(value, AsWord)):
                return self._tuple(
                    [value >> at & _LIMB - 1 for at in range(0, value.bit_length(), m.LIMB)], t.INT, m.BITS
                )
            if not -_SIGN <= value < 2 * _SIGN:
                raise SubsetError(f"The number {value} does not fit in 64 bits.")
            return (value ^ _SIGN) - _SIGN if value > 0 else int(value)
        if t.is_named_function(value):
            return self._program.number(value)
        key = value if type(value) is str else id(value)
        found = self._older.get(key) or self.known.get(key)
        if found is None:
            convert = self._program.options.to_native.get(type(value))
            copied = convert(value) if convert else value.tabulated() if t.is_table(type(value)) else value
            word = copied if type(copied) is int else self._compound(copied, type_)
            found = self.known[key] = word, (value, copied)
        return found[0]

    def _compound(self, value: Any, type_: t.Type) -> int:
        if isinstance(value, tuple | range):
            return self._tuple(value, [*map(type_.at, range(len(value)))] if type_.kind == "row" else type_.item)
        if not isinstance(value, list | set | frozenset | dict) or (type_.of and isinstance(value, type_.of)):
            return self._object(value, type_)
        if hasattr(value, "__missing__"):
            raise SubsetError(
                f"A {type(value).__name__} fills itself, which native code cannot do. Hand in a full table."
            )
        tag = m.LIST if isinstance(value, list) else m.DICT if isinstance(value, dict) else m.SET
        pointer, at = self._block(tag, len(value), 1 if tag == m.LIST else m.TABLE_WORDS, may_change=True)
        self.words[at] = self._tuple(list(value), type_.item, may_change=not isinstance(value, frozenset))
        if tag != m.LIST:
            self.words[at + 1] = self._tuple(
                [*value.values()] if isinstance(value, dict) else [0] * len(value),
                type_.value,
                may_change=isinstance(value, dict),
            )
            self.words[at + 3] = self._direct_index(list(value))
        return pointer

    def _direct_index(self, keys: list[Any]) -> int:
        if not all(isinstance(key, int) and 0 <= key < 2048 + 16 * len(keys) for key in keys):
            return 0
        size = max(keys, default=0) + 1
        pointer, at = self._block(m.TUPLE, size, size, may_change=False)
        for place, key in enumerate(keys, 1):
            self.words[at + key] = place
        return pointer

    def _object(self, value: Any, type_: t.Type) -> int:
        if type_.kind == "function":
            raise SubsetError(f"{value!r} is not a named function.")
        self._unplaced.append(_Object(value, type_.kind == "object", {}))
        return _UNPLACED + len(self._unplaced) - 1


class Reader:
    def __init__(self, words: Sequence[int], image: Image, from_native: Mapping[type, Callable[[int], Any]]) -> None:
        self._words, self._image, self._from_native = words, image, from_native
        self._made: dict[int, Any] = {}

    def value(self, word: int, type_: t.Type) -> Any:
        stack, result = [self._read(word, type_)], None
        while stack:
            try:
                stack.append(self._read(*stack[-1].send(result)))
                result = None
            except StopIteration as stop:
                stack.pop()
                result = stop.value
        return result

    def _read(self, word: int, type_: t.Type) -> Generator[tuple[int, t.Type], Any, Any]:
        """Yields the words within, and is sent their values."""
        tag, at = word >> 32, (word & _LOW) >> 3
        if word == m.NONE:
            return None
        if type_ == t.FLOAT:
            return struct.unpack("d", struct.pack("q", word))[0]
        if type_.of in self._from_native:
            return self._from_native[type_.of](word)
        if type_ in t.WHOLE or not m.TUPLE <= tag <= m.OBJECT:
            return bool(word) if type_ == t.BOOL else word % (2 * _SIGN) if type_ == t.WORD else word
        if word in self._made:
            return self._made[word]
        if tag == m.OBJECT:
            if (found := self._image.object_at(word)) is None:
                raise SubsetError("An object that native code has made cannot be a result.")
            return found
        count = self._words[at] & _LOW
        first = at + 1 if tag <= m.BITS else ((self._words[at + 1] & _LOW) >> 3) + 1
        items = list(self._words[first : first + count])
        if tag == m.BITS:
            return sum(limb << m.LIMB * index for index, limb in enumerate(items))
        if tag == m.LIST and type_.item == t.FLOAT and m.NONE not in items:
            return self._made.setdefault(word, array("d", array("q", items).tobytes()).tolist())
        self._made[word] = items
        for index, item in enumerate(items if type_.item != t.INT or type_.kind == "row" else ()):
            items[index] = yield item, type_.at(index)
        if tag == m.DICT:
            values = yield self._words[at + 2], t.Type("tuple", (type_.value,))
            self._made[word] = dict(zip(items, values, strict=False))
        elif tag != m.LIST:
            self._made[word] = tuple(items) if tag == m.TUPLE else set(items)
        return self._made[word]
