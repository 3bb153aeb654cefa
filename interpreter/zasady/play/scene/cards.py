"""What is printed on a kind, and what a value is called: from the declarations and a view's plain data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from zasady.model import types as t
from zasady.model.rules import Field, Kind, Rules, translate
from zasady.model.types import Type
from zasady.play.scene.view_model import Badge, Face, Meter
from zasady.text.wording import capital, say


class Printer:
    def __init__(self, rules: Rules, lang: str) -> None:
        self._rules, self._lang = rules, lang
        self.kinds = {kind.id: kind for kind in rules.kinds}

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
            value = (printed or {}).get(field.id, self._plain(field.type, kind.values.get(field.id)))
            held = self.kinds[value] if field.type.base == "kind" and value else None
            if held and "side" in held.display:
                side = held.display["side"]
            elif field.role == "data" and value is not None:
                fields += self._field(field, value)
        code = [f"{self._heading(name, kind)}: {self._in_one_line(kind, name)}" for name in kind.code]
        own = self.badge(kind)
        color = own.color or next((it.badge.color for it in fields if it.badge and it.number is None), None)
        tags = [self._rules.tags[tag].title(lang) for tag in kind.tags if tag in self._rules.tags]
        text = translate(kind.text, lang, "") if kind.text else "\n".join(code)
        return Face(own.name, own.symbol, color, side, tags, fields, text, code)

    def _field(self, field: Field, value: Any) -> Iterator[Meter]:
        name = field.title(self._lang)
        if field.type.base == "amounts":
            yield from (Meter(name, str(n), self.badge(self.kinds[kind]), n) for kind, n in value.items() if n)
        elif value is not False and value != []:
            yield self.meter(name, field.type, value)

    def _in_one_line(self, kind: Kind, name: str) -> str:
        field = self._rules.catalogues[kind.catalogue].fields.get(name)
        is_effect = field.role == "effect" if field else not name.startswith("changes ")
        lines = [" ".join(line.partition("#")[0].split()) for line in kind.code[name].splitlines()]
        return ("; " if is_effect else " ").join(filter(None, lines)).replace(":; ", ": ")

    def _heading(self, name: str, kind: Kind) -> str:
        section, _, rest = name.partition(" ")
        if rest and section in ("when", "changes", "instead"):
            return capital(f"{say(section, self._lang)} {rest}")
        return capital(self._rules.catalogues[kind.catalogue].fields[name].title(self._lang))

    def _plain(self, type_: Type, value: Any) -> Any:
        """A declared value as a view would give it."""
        kinds = self._rules.kinds
        match type_.base if value is not None else None:
            case "kind":
                return kinds[value].id
            case "amounts":
                return {kinds[kind].id: n for kind, n in zip(self._rules.kinds_of(type_.catalogue), value, strict=True)}
            case "sort":
                return [kind.id for kind in kinds if value >> kind.index & 1]
            case "list":
                return [self._plain(type_.item or t.NUMBER, item) for item in value]
        return value

    def meter(self, name: str, type_: Type, value: Any) -> Meter:
        badge = self.badge(self.kinds[value]) if type_.base == "kind" and value else None
        number, seat = (value if type_ == wanted else None for wanted in (t.NUMBER, t.PLAYER))
        return Meter(name, self.title(type_, value), badge, number, seat=seat)

    def title(self, type_: Type, value: Any) -> str:
        lang = self._lang
        match type_.base if value is not None else None:
            case None:
                return "–" if type_.may_be_none else "?"
            case "kind":
                return self.kinds[value].title(lang)
            case "space":
                name, _, region = value.partition("@")
                return self.kinds[name].title(lang) + (f" ({self.title(t.REGION, int(region) - 1)})" if region else "")
            case "region":
                named = self._rules.board.region
                return f"{named.title(lang) if named and named.name else say('region', lang)} {int(value) + 1}"
            case "player":
                return say("player", lang, int(value) + 1)
            case "thing" | "face":
                return " / ".join(face.name for face in self.faces(value))
            case "zone":
                name, _, owners = value.partition(" ")
                return f"{self._rules.zones[name].title(lang)} {owners}".strip()
            case "flag":
                return say("true" if value else "false", lang)
            case "amounts":
                return ", ".join(f"{n} {self.kinds[kind].title(lang)}" for kind, n in value.items() if n) or "0"
            case "list" | "sort":
                item = type_.item or t.KIND
                return ", ".join("?" if it is None else self.title(item, it) for it in value) or "–"
        return str(value)
