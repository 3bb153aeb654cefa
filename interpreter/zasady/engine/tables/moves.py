"""Moves: each is made once, when first offered, and shared by all states."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from zasady.engine.tables.lazy import Lazy
from zasady.engine.tables.looks import Looks
from zasady.engine.tables.names import Names
from zasady.engine.tables.slots import Items
from zasady.model import types as t
from zasady.model.types import Type
from zasady.text.wording import LANGUAGES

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

    __slots__ = ("_parts", "_text")

    _parts: MoveParts
    _text: Callable[[str], str]

    def __new__(cls, key: str, parts: MoveParts, text: Callable[[str], str]) -> Move:
        move = super().__new__(cls, key)
        move._parts, move._text = parts, text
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
        return Move, (self.key, self._parts, texts.__getitem__)


def parts_of(move: Move) -> MoveParts:
    return move._parts  # noqa: SLF001


class Moves:
    def __init__(self, names: Names, looks: Looks) -> None:
        self._names = names
        self._made: Lazy[str, list[Move | None]] = Lazy(lambda label: looks.table(lambda look: None))
        self._tables: dict[tuple[str, Type, int], Lazy[int, Move]] = {}
        self._bare: Lazy[str, Move] = Lazy(lambda label: self._make(label, None, None))
        self.numbered: Lazy[tuple[str, int], Lazy[int, Move]] = Lazy(lambda key: self.naming(key[0], t.LOOK, key[1]))
        """For a label and a number: the move for the n-th thing with each look."""

    def _make(self, label: str, type_: Type | None, item: Any, nth: int = 1) -> Move:
        names = self._names

        def text(lang: str) -> str:
            if type_ is None:
                return names.label(label, lang)
            return names.label(label, lang, names.title(type_, item, lang) + (f" #{nth}" if nth > 1 else ""))

        key = f"{label} {names.key(type_, item)}" if type_ else label
        return Move(f"{key}@{nth}" if nth > 1 else key, MoveParts(label, type_, item, nth), text)

    def bare(self, label: str) -> Move:
        return self._bare[label]

    def naming(self, label: str, type_: Type, nth: int = 1) -> Lazy[int, Move]:
        """The move for each item of a type."""
        if (label, type_, nth) not in self._tables:

            def make(item: int) -> Move:
                if len(table) > _MOST_KEPT:
                    table.clear()
                move = self._make(label, type_, item, nth)
                if type_ == t.LOOK and nth == 1:
                    self._made[label][item] = move
                return move

            table = self._tables[label, type_, nth] = Lazy(make)
        return self._tables[label, type_, nth]

    def made(self, label: str) -> list[Move | None]:
        """By look, the moves that `naming` has made so far. A list is quicker to read."""
        return self._made[label]

    def of_several(self, label: str, type_: Type, items: Items) -> Move:
        return self._make(label, t.list_of(type_), items)
