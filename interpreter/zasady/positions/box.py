"""What the game's box holds, and which of its cards and pieces fit a description."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from attrs import frozen

from zasady.engine.tables.layout import Layout
from zasady.model.rules import Face, Field, Rules

Sort = tuple[int, int | None]
"""Things that are alike in the box: their look and their owner."""


@frozen
class Option:
    """One way to take a description."""

    whole: int
    look: int
    """What it would show on the table."""


def printed_fields(rules: Rules, kind: int) -> list[Field]:
    catalogue = rules.catalogues.get(rules.kinds[kind].catalogue)
    return [catalogue.fields[name] for name in catalogue.printed] if catalogue else []


class Box:
    def __init__(self, layout: Layout) -> None:
        self._rules, self._looks = layout.rules, layout.looks
        self.copies: dict[Sort, list[int]] = {}
        for thing in layout.things:
            self.copies.setdefault((layout.own_look[thing], layout.owner[thing]), []).append(thing)
        self.designs = list(dict.fromkeys(self._looks.designs))
        self.owned = {look for look, owner in self.copies if owner is not None}
        self._showing: dict[int, list[int]] = {}
        for whole in self.designs:
            for kind in dict.fromkeys(face.kind for face in self._looks.all[whole].faces):
                self._showing.setdefault(kind, []).append(whole)

    def showing(self, kind: int) -> list[int]:
        return self._showing.get(kind, [])

    def fits(self, written: Face, face: Face) -> bool:
        if written.kind != face.kind or not written.printed:
            return written.kind == face.kind
        values = self._looks.values(face)
        return all(values.get(name) == value for name, value in written.printed)

    def firsts(self, written: tuple[Face, ...], faces: tuple[Face, ...]) -> Iterator[int]:
        """The faces that the first written one can be, if the other written ones are there too."""
        for index, face in enumerate(faces):
            others = [*faces[:index], *faces[index + 1 :]]
            if self.fits(written[0], face) and all(self._strike(others, wanted) for wanted in written[1:]):
                yield index

    def _strike(self, faces: list[Face], wanted: Face) -> bool:
        found = next((face for face in faces if self.fits(wanted, face)), None)
        if found:
            faces.remove(found)
        return found is not None

    def _option(self, whole: int, index: int, one_face: bool) -> Option:
        return Option(whole, self._looks.faces[whole][index] if one_face else whole)

    def printed(self, written: tuple[Face, ...], *, one_face: bool) -> list[Option]:
        looks = self._looks
        if not written:
            shown = {whole: range(len(looks.faces[whole]) if one_face else 1) for whole in self.designs}
            return [self._option(whole, index, one_face) for whole in self.designs for index in shown[whole]]
        found = [
            (it, index) for it in self.showing(written[0].kind) for index in self.firsts(written, looks.all[it].faces)
        ]
        if len(written) > 1 and not one_face:
            found = [(whole, index) for whole, index in found if index == 0] or found
        return list(dict.fromkeys(self._option(whole, index, one_face) for whole, index in found))

    def invented(self, written: tuple[Face, ...], *, one_face: bool) -> list[Option]:
        """Things that the box lacks: printed ones with the written fields put over theirs."""
        looks, first = self._looks, written[0]
        others = [self.in_full(next(self._models(face))[2], face) for face in written[1:]]
        found = {}
        for faces, index, model in self._models(first):
            face = self.in_full(model, first)
            if face not in found:
                changed = [face, *others] if others else [*faces[:index], face, *faces[index + 1 :]]
                found[face] = self._option(looks.of_faces(changed), 0 if others else index, one_face)
        return list(found.values())

    def _models(self, written: Face) -> Iterator[tuple[tuple[Face, ...], int, Face]]:
        for whole in self.showing(written.kind):
            faces = self._looks.all[whole].faces
            yield from ((faces, index, face) for index, face in enumerate(faces) if face.kind == written.kind)
        if not self.showing(written.kind):
            yield (written,), 0, written

    def in_full(self, model: Face, written: Face | None = None) -> Face:
        """With every printed field, the written ones in place of its own."""
        values = self._looks.values(model) | dict(written.printed if written else ())
        names = [field.id for field in printed_fields(self._rules, model.kind) if field.id in values]
        return Face(model.kind, tuple((name, values[name]) for name in names))

    def open_fields(self, options: list[Option]) -> list[str]:
        """The printed fields in which these differ, if each shows one face."""
        showing = [self._looks.all[option.look].showing for option in options]
        if any(len(faces) > 1 for faces in showing):
            return []
        values = [self._looks.values(faces[0]) for faces in showing]
        names = [field.id for field in printed_fields(self._rules, showing[0][0].kind)]
        return [name for name in names if any(it.get(name) != values[0].get(name) for it in values)]


@lru_cache(maxsize=32)
def box_of(layout: Layout) -> Box:
    return Box(layout)
