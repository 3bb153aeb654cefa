"""What is printed on a kind or shown on a meter: from the declarations and a marked view."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from attrs import Factory, define, evolve, frozen

from zasady.engine.engine import Engine
from zasady.model import types as t
from zasady.model.rules import Field, Kind
from zasady.model.types import Type
from zasady.text.wording import say


@frozen
class Badge:
    name: str
    symbol: str | None = None
    color: str | None = None


@frozen
class Meter:
    """A counter's value, or a field's."""

    name: str
    text: str
    badge: Badge | None = None
    """The kind that it counts, or that it holds."""
    number: int | None = None
    most: int | None = None
    seat: int | None = None
    """The player that it holds."""
    color: str | None = None
    symbol: str | None = None
    printed: bool = False
    """It is a field that differs from copy to copy."""


@frozen
class Patch:
    """One cell of a tile, so far across and down from its first."""

    x: float
    y: float
    sides: int
    terrain: Badge | None
    edges: list[Badge]
    """Clockwise from the top."""
    parts: list[int]
    """For each edge, the first that it is joined to."""


@define
class Face:
    name: str
    symbol: str | None
    color: str | None
    side: str | None
    tags: list[str]
    fields: list[Meter]
    text: str
    """What it does: the author's words, or else its rules put into words."""
    code: list[str]
    """Its rules in words, a line for each."""
    moves: list[int] = Factory(list)
    picture: str | None = None
    """The id of its kind, if that names a picture."""
    patches: list[Patch] = Factory(list)
    """For a tile, its cells."""


def _edge_names(patch: Patch) -> Iterator[str]:
    """A second part of one kind has a number, as in a rule file."""
    for edge, part in zip(patch.edges, patch.parts, strict=True):
        nth = 1 + len({it for it in patch.parts if it < part and patch.edges[it] == edge})
        yield edge.name if nth == 1 else f"{edge.name} {nth}"


class Printer:
    def __init__(self, engine: Engine, lang: str) -> None:
        self._rules, self._names, self._lang = engine.rules, engine.names, lang
        self.kinds = {kind.id: kind for kind in engine.rules.kinds}

    def badge(self, kind: Kind) -> Badge:
        return Badge(kind.title(self._lang), kind.display.get("symbol"), kind.display.get("color"))

    def faces(self, look: Mapping[str, Any]) -> list[Face]:
        """Of a thing in a view."""
        return [self.face(self.kinds[face["kind"]], face) for face in look.get("faces", [look])]

    def face(self, kind: Kind, printed: Mapping[str, Any] | None = None) -> Face:
        lang, catalogue = self._lang, self._rules.catalogues.get(kind.catalogue)
        side = kind.display.get("side")
        fields: list[Meter] = []
        for field in catalogue.fields.values() if catalogue else ():
            value = (printed or {}).get(field.id, kind.values.get(field.id))
            held = self._held(field.type, value)
            if held and "side" in held.display:
                side = held.display["side"]
            elif field.role == "data" and value is not None and not (field.words or field.quiet):
                is_printed = bool(catalogue and field.id in catalogue.printed)
                fields += [evolve(it, printed=is_printed) for it in self._field(field, value)]
        code, text = self._rules.describer.card(kind, lang)
        own = self.badge(kind)
        color = own.color or next((it.badge.color for it in fields if it.badge and it.number is None), None)
        tags = [self._rules.tags[tag].title(lang) for tag in kind.tags if tag in self._rules.tags]
        picture, patches = kind.id if kind.picture_span else None, self.patches(kind.index, 0)
        fields += self._tile_facts(patches)
        return Face(own.name, own.symbol, color, side, tags, fields, text, code, [], picture, patches)

    def patches(self, kind: int, pose: int) -> list[Patch]:
        board = self._rules.board
        if board.tiles is None or board.lattice is None or kind not in board.tiles.forms:
            return []
        form, pattern = board.tiles.forms[kind][pose], board.lattice.pattern
        terrain, edges = ([self.badge(self._rules.kinds[it]) for it in kinds] for kinds in (form.terrain, form.edges))
        return [
            Patch(*pattern.drawn(point), len(pattern.edges), shown, edges, list(form.parts))
            for point, shown in zip_longest(form.cells, terrain)
        ]

    def _tile_facts(self, patches: list[Patch]) -> Iterator[Meter]:
        """In words, for wherever it cannot be drawn."""
        if len(patches) > 1:
            left, rows = min(it.x for it in patches), dict[float, str]()
            for patch in patches:
                before = round((patch.x - left) * (2 if patch.sides == 6 else 1))
                rows[patch.y] = rows.get(patch.y, "").ljust(before, "·") + "■"
            width = max(map(len, rows.values()))
            yield Meter(say("board.shape", self._lang), "/".join(row.ljust(width, "·") for row in rows.values()))
        if shown := [it.terrain.name for it in patches if it.terrain]:
            yield Meter(say("board.terrain", self._lang), ", ".join(shown))
        if patches and patches[0].edges:
            yield Meter(say("board.edges", self._lang), ", ".join(_edge_names(patches[0])))

    def _field(self, field: Field, value: Any) -> Iterator[Meter]:
        name = field.title(self._lang)
        if field.type.base == "amounts":
            amounts = zip(self._rules.kinds_of(field.type.catalogue), value, strict=True)
            yield from (Meter(name, str(n), self.badge(self._rules.kinds[kind]), n) for kind, n in amounts if n)
        elif value or field.type.base not in ("flag", "list", "sort"):
            yield self.meter(name, field.type, value)

    def _held(self, type_: Type, value: Any) -> Kind | None:
        return self._rules.kinds[value] if type_.base == "kind" and value is not None else None

    def meter(self, name: str, type_: Type, value: Any) -> Meter:
        badge = self.badge(held) if (held := self._held(type_, value)) else None
        number, seat = (value if type_ == wanted else None for wanted in (t.NUMBER, t.PLAYER))
        return Meter(name, self.title(type_, value), badge, number, seat=seat)

    def title(self, type_: Type, value: Any) -> str:
        """A view gives things and zones by what is known of them, and None for what is not known."""
        if value is None:
            return "–" if type_.may_be_none else "?"
        match type_.base:
            case "thing" | "face":
                return " / ".join(face.name for face in self.faces(value))
            case "zone":
                name, _, owners = value.partition(" ")
                return f"{self._rules.zones[name].title(self._lang)} {owners}".strip()
            case "list":
                return ", ".join("?" if it is None else self.title(type_.item or t.NUMBER, it) for it in value) or "–"
        return self._names.title(type_, value, self._lang) or "–"
