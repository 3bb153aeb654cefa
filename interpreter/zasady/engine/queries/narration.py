"""What things are called in a log, as far as its reader sees them."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.tables.slots import THING_BITS, Items, Slots
from zasady.model import types as t
from zasady.model.rules import Counter, translate
from zasady.model.types import Type
from zasady.text.phrases import plural
from zasady.text.wording import say


def phrase(engine: Engine, label: str, item: str | Sequence[str] | None, lang: str) -> str:
    """A move's words with what it names; None leaves that open."""
    names = engine.names
    if item is None:
        return names.label(label, lang, "…").replace(": …", "…").replace(" …", "…")
    item = names.number(label, lang, item) if isinstance(item, str) else [names.number(label, lang, it) for it in item]
    if not isinstance(item, str):
        if "{" in translate(engine.rules.words.get(label), lang, ""):
            return names.label(label, lang, *item)
        item = " → ".join(item)
    # Some languages would have to inflect the name, unless the author has said where it goes.
    mark = say("label mark", lang)
    if mark and not item.isdigit() and "{" not in translate(engine.rules.words.get(label), lang, ""):
        return f"{names.label(label, lang).rstrip(mark)}{mark} {item}"
    return names.label(label, lang, item)


class Narrator:
    def __init__(self, engine: Engine, seat: int | None, lang: str, *, secrets: bool) -> None:
        self._engine, self._layout, self._names = engine, engine.layout, engine.names
        self._seat, self._lang, self._secrets = seat, lang, secrets
        self._table: Slots = []
        """The looks and places of things at the entry being read."""
        self._actors: dict[int, int] = {}
        """Whose phases are going on, by their depth."""
        self._in_setup = True
        self._names_actor = False
        """Other players' things are moving too, so it is no longer plain whose a zone is."""
        self._rows: dict[int, Items] = {}
        """The things of each hidden zone in which they have marks and an order, while that order is settled."""
        self._space_zones = sum(zone.per == (t.SPACE,) for zone in engine.rules.zones.values())

    def _sees(self, slot: int) -> bool:
        if self._secrets:
            store = self._layout.store_at[slot]
            return bool(store and store.seen_by != "nobody")
        return self._layout.sees(self._seat, slot)

    def _is_seen(self, thing: int) -> bool:
        return self._secrets or self._sees(self._table[thing + self._layout.place])

    def _is_named(self, thing: int) -> bool:
        return self._is_seen(thing)

    def _is_for_reader(self, seats: Items) -> bool:
        return self._secrets or self._seat in seats or len(seats) == self._layout.players

    def _is_backstage(self, *zones: int) -> bool:
        """Set-up goes through a zone that is kept off the table."""
        return self._in_setup and any(self._layout.zone_at(zone).display.get("hide") for zone in zones)

    def _look(self, look: int) -> str:
        return self._names.title(t.LOOK, look, self._lang, brief=True)

    def _title(self, type_: Type, value: Any) -> str:
        """A value's name, unless it is a thing that the reader does not see."""
        if type_.item and value:
            return ", ".join(self._title(type_.item, item) for item in value)
        if value is not None and type_ in (t.THING, t.FACE) and not self._is_named(value & THING_BITS):
            return self._by_place(value & THING_BITS)
        if value is not None and type_ == t.ZONE:
            return self._store(value)
        return self._names.title(type_, value, self._lang, self._table, brief=type_ == t.THING)

    def _by_place(self, thing: int) -> str:
        zone = self._table[thing + self._layout.place]
        row = self._rows.get(zone, ())
        if thing in row and self._tells_places():
            return say("place", self._lang, row.index(thing) + 1, self._store(zone))
        return say("hidden", self._lang)

    def _tells_places(self) -> bool:
        return False

    def _several(self, names: Iterable[str | None], *, in_sentence: bool = False) -> str:
        def so_many(name: str, count: int) -> str:
            if forms := in_sentence and self._counting.get(name):
                return f"{count} {plural(forms, count)}"
            return name if count == 1 else f"{count} × {name}"

        tally = Tally(names)
        return ("; " if any(name and "," in name for name in tally) else ", ").join(
            say("unseen", self._lang, count) if name is None else so_many(name, count) for name, count in tally.items()
        )

    @cached_property
    def _counting(self) -> dict[str, str]:
        """By a kind's name, the forms that the game gives it after numbers."""
        rules = self._engine.rules
        given = {kind: rules.words.get(f"count {kind.id}", {}).get(self._lang) for kind in rules.kinds}
        return {kind.title(self._lang): forms for kind, forms in given.items() if forms}

    def _deed(self, label: str) -> str:
        """The key of the words for a move that was made."""
        return f"did {label}" if self._lang in self._engine.rules.words.get(f"did {label}", {}) else label

    @property
    def _actor(self) -> int | None:
        return self._actors[max(self._actors)] if self._actors else None

    def _by(self, seat: int, text: str) -> str:
        return text if seat == self._actor else f"{self._title(t.PLAYER, seat)} – {text}"

    def _owned_by(self, seats: Sequence[int]) -> str:
        if list(seats) == [self._actor]:
            return ""
        is_all = len(seats) == self._layout.players > 1
        return f" ({say('everyone', self._lang) if is_all else self._title(t.list_of(t.PLAYER), seats)})"

    def _store(self, slot: int, *, but_last: bool = False) -> str:
        """A zone or counter with its owners, but for the player whose turn it is."""
        store, owners = self._layout.describe(slot)
        titles = [
            self._title(type_, it)
            for type_, it in zip(store.per, owners[:-1] if but_last else owners, strict=False)
            if self._names_actor or (type_, it) != (t.PLAYER, self._actor)
        ]
        if isinstance(store, Counter):
            return store.title(self._lang) + (f" ({', '.join(titles)})" if titles else "")
        if store.per == (t.SPACE,) and self._space_zones == 1:
            return titles[0]
        first, *rest = titles if store.within and len(titles) > 1 else [store.title(self._lang), *titles]
        return f"{first} ({', '.join(rest)})" if rest else first
