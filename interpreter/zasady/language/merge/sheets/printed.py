"""The cards under `things`, seen as a sheet sees them: for each kind, the faces that show it."""

from __future__ import annotations

import re
from collections import Counter

from attrs import define

from zasady.errors import Span
from zasady.language.merge.sheets.outline import Catalogue, Outline, entries_of, text_of, texts_in
from zasady.language.read.nodes import Entry, Mapping
from zasady.language.schema.shapes import whole_number
from zasady.model import limits


@define(eq=False)
class Face:
    kind: str
    values: dict[str, str]
    """Its printed fields."""
    span: Span
    card: Card | None = None


@define(eq=False)
class Card:
    """One copy of an entry of `things`."""

    thing: Entry
    faces: list[Face]


class Printed:
    def __init__(self, game: Outline) -> None:
        self._game = game
        self.cards: list[Card] = []
        self._faces: dict[str, list[Face]] = {}
        self._uncounted: set[str] = set()
        """Kinds and catalogues that stand in an entry with lists, ranges or options, which a sheet leaves alone."""
        for thing in game.table("things").values():
            self._read(thing)

    def faces_of(self, kind: str, catalogue: Catalogue) -> list[Face] | None:
        """None if the kind's own `copies` is what its row is about."""
        has_own = kind in catalogue.kinds and "copies" in entries_of(catalogue.kinds[kind].value)
        return None if has_own or self._uncounted & {kind, catalogue.id} else self._faces.get(kind, [])

    def cells_of(self, kind: str, catalogue: Catalogue) -> dict[str, str]:
        """What its row says under `copies` and the printed fields, if its cards are under `things`."""
        faces = self.faces_of(kind, catalogue)
        if not faces:
            return {}
        cells = {"copies": str(len(faces))}
        for field in catalogue.printed:
            counts = Counter(face.values.get(field, "") for face in faces)
            is_even = len(set(counts.values())) == 1
            cells[field] = ", ".join(it if is_even else f"{count} × {it}" for it, count in counts.items())
        return cells

    def _read(self, thing: Entry) -> None:
        said = {key: entry.value for key, entry in entries_of(thing.value).items()}
        copies = whole_number(text_of(said.pop("copies"))) if "copies" in said else 1
        said.pop("home", None)
        if isinstance(thing.value, Mapping) and "faces" not in said:
            kinds = texts_in(said.pop("kind", None))
            values = {key: text_of(it) for key, it in said.items()}
            is_one = len(kinds) == 1 and all(
                it and ".." not in it and it not in self._game.catalogues for it in values.values()
            )
            faces = [(kind, values) for kind in kinds]
        else:
            lines = [
                re.findall(r"[^\s,]+", it)
                for line in texts_in(said.get("faces", thing.value))
                for it in line.split("/")
            ]
            faces, is_one = [(words[0], self._named(words)) for words in lines if words], True
        is_one = is_one and not any(kind in self._game.catalogues and kind not in self._game.homes for kind, _ in faces)
        if not is_one or copies is None or len(self.cards) + copies * len(faces) > limits.THINGS:
            self._uncounted.update(kind for kind, _ in faces)
            return
        for _ in range(copies):
            card = Card(thing, [])
            self.cards.append(card)
            for kind, values in faces:
                card.faces.append(Face(kind, self._usual(kind) | values, thing.value.span, card))
                self._faces.setdefault(kind, []).append(card.faces[-1])

    def _named(self, words: list[str]) -> dict[str, str]:
        catalogue = self._game.homes.get(words[0])
        return dict(zip(catalogue.printed if catalogue else (), words[1:], strict=False))

    def _usual(self, kind: str) -> dict[str, str]:
        catalogue = self._game.homes.get(kind)
        return {field: usual_value(catalogue, kind, field) for field in catalogue.printed} if catalogue else {}


def own_value(catalogue: Catalogue, kind: str, field: str) -> str:
    """What the kind says itself, or takes from one that it is like."""
    for _ in range(limits.NESTING):
        said = entries_of(catalogue.kinds[kind].value) if kind in catalogue.kinds else {}
        if field in said:
            return text_of(said[field].value)
        like = said.get("like") or said.get("reprint_of")
        if like is None:
            break
        kind = text_of(like.value)
    return ""


def usual_value(catalogue: Catalogue, kind: str, field: str) -> str:
    """What a copy shows unless it says otherwise."""
    return own_value(catalogue, kind, field) or text_of(catalogue.fields[field].default)
