"""Moves: each is made once, when first offered, and shared by all states."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, reduce
from typing import Any, NamedTuple

from zasady.engine.tables.layout import Layout
from zasady.engine.tables.lazy import Lazy
from zasady.engine.tables.move_numbers import MoveNumbers, Packing, amount_in, label_in, of_amount, with_nth
from zasady.engine.tables.names import Names
from zasady.engine.tables.slots import Items
from zasady.model import types as t
from zasady.model.types import Type
from zasady.text.wording import LANGUAGES
from zasady.wasm import NATIVE, natively

_MOST_KEPT = 50_000
"""Of one label: a game may offer ever new numbers."""


class MoveParts(NamedTuple):
    label: str
    type: Type | None
    """Of what it names; `LOOK` for a thing or face."""
    item: Any
    nth: int
    """Which of several things with one look, from 1."""


class Move(str):
    """A move is equal to its key, so `state.apply` takes either. `str(move)` is English text."""

    __slots__ = ("_parts", "_singles", "_text")

    _parts: MoveParts
    _singles: tuple[Move, ...]
    _text: Callable[[str], str]

    def __new__(cls, key: str, parts: MoveParts, text: Callable[[str], str], singles: tuple[Move, ...] = ()) -> Move:
        move = super().__new__(cls, key)
        move._parts, move._text, move._singles = parts, text, singles
        return move

    @property
    def key(self) -> str:
        """Short text that is the same in every language."""
        return str.__str__(self)

    def text(self, lang: str = "en") -> str:
        return self._text(lang)

    def __str__(self) -> str:
        return self._text("en")

    def __repr__(self) -> str:
        return f"<Move {self.key}>"

    def __reduce__(self) -> tuple[Any, ...]:
        texts = {lang: self._text(lang) for lang in LANGUAGES}
        return Move, (self.key, self._parts, texts.__getitem__, self._singles)


def parts_of(move: Move) -> MoveParts:
    """Of a move that names several items, those of the first."""
    return move._parts  # noqa: SLF001


def singles_of(move: Move) -> tuple[Move, ...]:
    """For each item that it names, the move that would name just that."""
    return move._singles or (move,)  # noqa: SLF001


def _label_of_number(move: Any) -> object:
    return label_in(move)


def _amount_of_number(move: Any) -> int | None:
    return amount_in(move)


@natively(_label_of_number)
def label_of(move: Move) -> object:
    """Something that is equal for two moves if their labels are."""
    return parts_of(move).label


@natively(_amount_of_number)
def amount_of(move: Move) -> int | None:
    """None unless the move names a number."""
    return parts_of(move).item if parts_of(move).type == t.NUMBER else None


class Naming(dict[int, Move]):
    """The move with one label for each item of a type. Native code works out its number instead."""

    def __init__(self, moves: Moves, label: str, type_: Type, nth: int) -> None:
        self._moves, self._label, self._type, self._nth = moves, label, type_, nth

    def __missing__(self, item: int) -> Move:
        if len(self) > _MOST_KEPT:
            self.clear()
        move = self[item] = self._moves.make(MoveParts(self._label, self._type, item, self._nth))
        if self._type == t.LOOK and self._nth == 1:
            self._moves.made(self._label)[item] = move
        return move

    @cached_property
    def _label_number(self) -> int:
        return self._moves.numbers.of_label(self._label)

    @cached_property
    def _keys(self) -> Items:
        return self._moves.numbers.of_keys(self._type)

    def number(self, item: int, nth: int = 1) -> Any:
        return self._label_number + (self._keys[item] + with_nth(nth) if self._keys else of_amount(item))


class Joining:
    """Puts the item at one place of a move before the later ones. The moves that it joins have one label."""

    def __init__(self, moves: Moves, label: str, types: tuple[Type, ...], place: int) -> None:
        self._moves, self._label, self._types = moves, label, types
        self._place: int = place

    @cached_property
    def _packing(self) -> Packing:
        return self._moves.numbers.packing(self._label, self._types)

    def join(self, first: Any, rest: Any) -> Any:
        return self._packing.joined(self._place, first, rest) if NATIVE else self._moves.joined(first, rest)


class Moves:
    def __init__(self, names: Names, layout: Layout) -> None:
        self._names, self.numbers = names, MoveNumbers(names, layout)
        self._made: Lazy[str, list[Move | None]] = Lazy(lambda label: layout.looks.table(lambda look: None))
        self._tables: dict[tuple[str, Type, int], Naming] = {}
        self._bare: Lazy[str, Move] = Lazy(lambda label: self.make(MoveParts(label, None, None, 1)))
        self.numbered: Lazy[tuple[str, int], Naming] = Lazy(lambda key: self.naming(key[0], t.LOOK, key[1]))
        """For a label and a number: the move for the n-th thing with each look."""
        self._joined: dict[tuple[Move, Move], Move] = {}

    def make(self, parts: MoveParts) -> Move:
        names, (label, type_, item, nth) = self._names, parts

        def text(lang: str) -> str:
            if type_ is None:
                return names.label(label, lang)
            return names.label(label, lang, self._title(MoveParts(label, type_, item, nth), lang))

        key = f"{label} {names.key(type_, item)}" if type_ else label
        return Move(f"{key}@{nth}" if nth > 1 else key, parts, text)

    def _title(self, parts: MoveParts, lang: str) -> str:
        assert parts.type
        return self._names.title(parts.type, parts.item, lang) + (f" #{parts.nth}" if parts.nth > 1 else "")

    def joined(self, first: Move, rest: Move) -> Move:
        """The move that names the items of both, which have one label."""
        if (first, rest) not in self._joined:
            singles, label = (first, *singles_of(rest)), parts_of(first).label

            def text(lang: str) -> str:
                return self._names.label(label, lang, *[self._title(parts_of(it), lang) for it in singles])

            if len(self._joined) > _MOST_KEPT:
                self._joined.clear()
            self._joined[first, rest] = Move(first.key + rest.key[len(label) :], parts_of(first), text, singles)
        return self._joined[first, rest]

    def bare(self, label: str) -> Move:
        return self._bare[label]

    def naming(self, label: str, type_: Type, nth: int = 1) -> Naming:
        if (label, type_, nth) not in self._tables:
            self._tables[label, type_, nth] = Naming(self, label, type_, nth)
        return self._tables[label, type_, nth]

    def made(self, label: str) -> list[Move | None]:
        """By look, the moves that `naming` has made so far. A list is quicker to read."""
        return self._made[label]

    def of_several(self, label: str, type_: Type, items: Items) -> Move:
        return self.make(MoveParts(label, t.list_of(type_), items, 1))

    def to_number(self, move: Move) -> int:
        singles = [parts_of(it) for it in singles_of(move)]
        numbers = [self.numbers.of_move(*it) for it in singles]
        if len(singles) == 1:
            return numbers[0]
        return self.numbers.packing(singles[0].label, tuple(it.type for it in singles if it.type)).packed(numbers)

    def from_number(self, number: int) -> Move:
        if singles := self.numbers.unpacked(number):
            *earlier, last = [self.naming(label, type_, nth)[item] for label, type_, item, nth in singles]
            return reduce(lambda rest, first: self.joined(first, rest), reversed(earlier), last)
        label, type_, item, nth = self.numbers.parts(number, self._tables)
        return self.naming(label, type_, nth)[item] if type_ else self.bare(label)
