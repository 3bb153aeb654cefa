"""What values are called: a key that is the same in every language, and a title for players."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from string import ascii_lowercase
from typing import Any

from zasady.engine.tables.layout import Layout
from zasady.engine.tables.looks import Look
from zasady.engine.tables.slots import FACE_SHIFT, Slots
from zasady.engine.tables.tiling import Tiling
from zasady.model import types as t
from zasady.model.rules import Face, translate
from zasady.model.types import Type
from zasady.text.wording import LABELS, say

_LETTER = "{letter}"


class Names:
    def __init__(self, layout: Layout, tiling: Tiling) -> None:
        self.tiling = tiling
        self._layout, self._looks, self._rules = layout, layout.looks, layout.rules

    def field_type(self, kind: int, name: str) -> Type:
        return self._rules.catalogues[self._rules.kinds[kind].catalogue].fields[name].type

    def key(self, type_: Type, value: Any) -> str:
        """Things and faces are named by their looks: pass `LOOK`."""
        if value is None:
            return "none"
        match type_.base:
            case "kind":
                return self._rules.kinds[int(value)].id
            case "look":
                return self._look_key(value)
            case "space":
                region, index = divmod(value, len(self._rules.board.kinds))
                name = self._rules.kinds[self._rules.board.kinds[index]].id
                return f"{name}@{region + 1}" if self._rules.board.region else name
            case "placement":
                kind, pose, space = self.tiling.describe(value)
                flipped, turned = divmod(pose, self.tiling.sides)
                how = " flipped" * flipped + f" turned {turned}" * bool(turned)
                return f"{self.key(t.KIND, kind)} {self.key(t.SPACE, space)}{how}"
            case "region":
                return f"region@{value + 1}"
            case "player":
                return f"p{value + 1}"
            case "zone":
                store, owners = self._layout.describe(value)
                return " ".join([store.id, *map(self.key, store.per, owners)])
            case "list" | "amounts":
                return ",".join(self.key(type_.item or t.NUMBER, item) for item in value) or "nothing"
        return str(value).lower()

    def face_key(self, face: Face) -> str:
        fields = (self.key(self.field_type(face.kind, name), value) for name, value in face.printed)
        return " ".join([self._rules.kinds[face.kind].id, *fields])

    def _look_keys(self, look: Look) -> list[str]:
        """Ever longer names for a look; the last tells it from any other printed one."""
        ids = [self._rules.kinds[face.kind].id for face in look.faces]
        full = "/".join(map(self.face_key, look.faces))
        if look.face_down:
            return [ids[0], f"{ids[0]} face_down"]
        if look.shown is None:
            return ["/".join(ids), full]
        face = self.face_key(look.faces[look.shown])
        others = [name for index, name in enumerate(ids) if index != look.shown]
        return [face, "/".join([face, *others]), f"{face} {look.shown + 1} of {full}"] if others else [face]

    @cached_property
    def _key_counts(self) -> Counter[str]:
        looks = self._looks
        printed = {look for whole in looks.designs for look in (whole, *looks.faces[whole])}
        return Counter(key for look in printed for key in set(self._look_keys(looks.all[look])))

    def _look_key(self, number: int) -> str:
        look = self._looks.all[number]
        keys = self._look_keys(look)
        if len(keys) == 1:
            return keys[0]
        # A key must not be that of another look; a printed look is among those counted.
        own = not look.face_down and (number < self._looks.printed_count or bool(look.unknown))
        return next((key for key in keys if self._key_counts[key] <= own), keys[-1])

    def label(self, label: str, lang: str, *items: str) -> str:
        """A move's words. What it names goes in place of `{}`, or else after them."""
        words = self._rules.words.get(label)
        text = say(label, lang) if label in LABELS and not words else translate(words, lang, label)
        text = text.replace(_LETTER, "{}")
        if text.count("{}") == len(items) > 1:
            text = "".join(part + item for part, item in zip(text.split("{}"), (*items, ""), strict=True))
            return " ".join(text.split())
        item = " → ".join(items)
        return " ".join((text.replace("{}", item) if "{}" in text else f"{text} {item}").split())

    def number(self, label: str, lang: str, item: str) -> str:
        """As players are told it: with `{letter}`, 1 is a, like a grid's first column."""
        is_lettered = item.isdecimal() and _LETTER in translate(self._rules.words.get(label), lang, "")
        return ascii_lowercase[int(item) - 1] if is_lettered and 1 <= int(item) <= len(ascii_lowercase) else item

    def title(self, type_: Type, value: Any, lang: str, slots: Slots | None = None, *, brief: bool = False) -> str:
        """`slots` is needed only for the looks of things. A `brief` look has only the fields that tell it apart."""
        if value is None:
            return say("none", lang)
        rules = self._rules
        match type_.base:
            case "kind":
                return rules.kinds[int(value)].title(lang)
            case "thing":
                return self.title(t.LOOK, slots[value], lang, brief=brief) if slots else f"#{value}"
            case "face":
                return self.title(t.LOOK, value >> FACE_SHIFT, lang, brief=brief)
            case "look":
                look = self._looks.all[value]
                return " / ".join(self._face_title(face, look, lang, brief=brief) for face in look.showing)
            case "space":
                region, index = divmod(value, len(rules.board.kinds))
                name = rules.kinds[rules.board.kinds[index]].title(lang)
                return f"{name} ({self.title(t.REGION, region, lang)})" if rules.board.region else name
            case "placement":
                return self._placement_title(value, lang)
            case "region":
                named = rules.board.region
                return f"{named.title(lang) if named and named.name else say('region', lang)} {value + 1}"
            case "player":
                return say("player", lang, value + 1)
            case "zone":
                return self.store_title(value, lang, slots)
            case "flag":
                return say("true" if value else "false", lang)
            case "sort":
                return ", ".join(kind.title(lang) for kind in rules.kinds if value >> kind.index & 1)
            case "amounts":
                amounts = zip(rules.kinds_of(type_.catalogue), value, strict=True)
                return ", ".join(f"{n} {rules.kinds[kind].title(lang)}" for kind, n in amounts if n) or "0"
            case "list":
                items = (self.title(type_.item or t.NUMBER, item, lang, slots) for item in value)
                return ", ".join(items) or say("none", lang)
        return str(value)

    def _placement_title(self, placement: int, lang: str) -> str:
        tiling, (kind, pose, first) = self.tiling, self.tiling.describe(placement)
        cells = ", ".join(
            self.title(t.KIND, self._rules.board.kinds[it % tiling.width], lang) for it in tiling.covered(placement)
        )
        if self._rules.board.region:
            cells += f" ({self.title(t.REGION, first // tiling.width, lang)})"
        flipped, turned = divmod(pose, tiling.sides)
        how = [say("board.flipped", lang)] * flipped + [f"↻{turned * 360 // tiling.sides}°"] * bool(turned)
        return " ".join([say("board.tile on", lang, self.title(t.KIND, kind, lang), cells), *how])

    def _face_title(self, face: Face, look: Look, lang: str, *, brief: bool) -> str:
        kinds, fields = self._rules.kinds, []
        is_plain = brief and len({it.kind for it in look.showing}) > 1
        for name, value in () if is_plain else face.printed:
            type_ = self.field_type(face.kind, name)
            hints = kinds[value].display if brief and type_.base == "kind" and value is not None else {}
            if name not in look.unknown and "side" not in hints:
                title = self.title(type_, value, lang)
                fields.append(hints.get("symbol") or f"({title})" if brief else title)
        name, listed = kinds[face.kind].title(lang), ", ".join(fields)
        return " ".join([name, *fields]) if brief else f"{name} ({listed})" if listed else name

    def store_title(self, slot: int, lang: str, slots: Slots | None = None) -> str:
        """A zone or counter with its owners."""
        store, owners = self._layout.describe(slot)
        titles = ", ".join(self.title(type_, it, lang, slots) for type_, it in zip(store.per, owners, strict=True))
        return f"{store.title(lang)} [{titles}]" if owners else store.title(lang)
