"""A look is what a thing shows: a whole card, one of its faces, or another kind while it is face down.

Looks are numbered, and fields, tags and code are tables by that number. The first looks are the bare kinds,
so a kind's number is also its look; the next are the same kinds as disguises.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from attrs import evolve, frozen

from zasady.model.rules import Face, Rules
from zasady.wasm import Bits

T = TypeVar("T")


@frozen
class Look:
    faces: tuple[Face, ...]
    shown: int | None = 0
    """The face in play; None for a whole thing with several."""
    face_down: bool = False
    unknown: tuple[str, ...] = ()
    """Printed fields that a position left out."""

    @property
    def showing(self) -> tuple[Face, ...]:
        return self.faces if self.shown is None else (self.faces[self.shown],)


class _Absent:
    """In a field's column, for a look that lacks it."""


ABSENT = _Absent()


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Looks:
    """Positions may add looks; every table made here then grows with them."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._kind_count: int = len(rules.kinds)
        self.all: list[Look] = []
        self.kind: list[int] = []
        """For a whole thing, that of its first face."""
        self.kinds: list[Bits] = []
        """One bit for each kind that it shows."""
        self.whole: list[int] = []
        self.faces: list[tuple[int, ...]] = []
        self._numbers: dict[Look, int] = {}
        self._of_kind: list[list[int]] = [[] for _ in rules.kinds]
        self._growing: list[Callable[[int], None]] = []
        self._matching: dict[int, set[int]] = {}
        self._columns: dict[str, list[Any]] = {}
        for face_down in (False, True):
            for kind in rules.kinds:
                self.number(Look((Face(kind.index, ()),), face_down=face_down))
        self.designs = [self.of_faces(design.faces) for design in rules.designs]
        self.printed_count = len(self.all)
        """Looks from this number on came from positions."""

    def disguise(self, kind: int) -> int:
        return kind + self._kind_count

    def of_faces(self, faces: Iterable[Face]) -> int:
        """The look of a whole thing with these faces."""
        kinds = self.rules.kinds
        plain = tuple(
            Face(face.kind, tuple(pair for pair in face.printed if pair not in kinds[face.kind].values.items()))
            for face in faces
        )
        return self.number(Look(plain, None if len(plain) > 1 else 0))

    def number(self, look: Look) -> int:
        if look in self._numbers:
            return self._numbers[look]
        number = self._numbers[look] = len(self.all)
        self.all.append(look)
        kinds = dict.fromkeys(face.kind for face in look.showing)
        self.kind.append(look.showing[0].kind)
        self.kinds.append(sum(1 << kind for kind in kinds))
        self.whole.append(number)
        self.faces.append((number,))
        for kind in kinds:
            self._of_kind[kind].append(number)
        for grow in self._growing:
            grow(number)
        if len(look.faces) > 1 or look.unknown:
            whole = Look(look.faces, None if len(look.faces) > 1 else 0)
            self.whole[number] = self.number(whole)
        if len(look.faces) > 1:
            self.faces[number] = tuple(self.number(Look(look.faces, index)) for index in range(len(look.faces)))
        return number

    def without_fields(self, number: int, names: Iterable[str]) -> int:
        return self.number(evolve(self.all[number], unknown=tuple(sorted(names))))

    def values(self, face: Face) -> dict[str, Any]:
        return {**self.rules.kinds[face.kind].values, **dict(face.printed)}

    def table(self, entry: Callable[[int], T]) -> list[T]:
        entries = [entry(number) for number in range(len(self.all))]
        self._growing.append(lambda number: entries.append(entry(number)))
        return entries

    def matching(self, sort: int) -> set[int]:
        """The looks that show one of these kinds."""
        if sort not in self._matching:
            found = self._matching[sort] = {look for kind in bits(sort) for look in self._of_kind[kind]}
            self._growing.append(lambda number: found.add(number) if self.kinds[number] & sort else None)
        return self._matching[sort]

    def column(self, name: str) -> list[Any]:
        """A field's value for each look, or `ABSENT` unless it has exactly one."""
        if name not in self._columns:
            kinds = self.rules.kinds

            def value_of(number: int) -> Any:
                look = self.all[number]
                first, *others = [
                    dict(face.printed).get(name, kinds[face.kind].values.get(name, ABSENT)) for face in look.showing
                ]
                return ABSENT if name in look.unknown or any(other != first for other in others) else first

            self._columns[name] = self.table(value_of)
        return self._columns[name]

    def why_missing(self, number: int, name: str, *, at_position: bool = False) -> str:
        look = self.all[number]
        ids = " / ".join(self.rules.kinds[face.kind].id for face in look.showing)
        if name in look.unknown:
            what, where = ("A rule", "here") if at_position else ("This", "there")
            return f"{what} depends on the '{name}' of '{ids}', which the position leaves out. Add it {where}."
        if look.shown is None:
            return f"'{ids}' shows several faces, which do not share one '{name}'. Go through its 'faces'."
        return f"'{ids}' has no '{name}'."
