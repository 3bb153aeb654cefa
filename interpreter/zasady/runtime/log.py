"""The journal in words."""

from __future__ import annotations

import itertools
from collections import Counter as Tally
from collections.abc import Iterable
from typing import Any, Literal

from attrs import frozen

from zasady.model import types as t
from zasady.model.code import Ask
from zasady.model.rules import Counter, Event, translate
from zasady.model.types import Type
from zasady.runtime import journal
from zasady.runtime.engine import Engine
from zasady.runtime.journal import Entry
from zasady.runtime.lists import Items
from zasady.runtime.slots import CHANCE, JOURNAL, THING_BITS, Slots
from zasady.runtime.wording import say


@frozen
class LogLine:
    text: str
    role: Literal["phase", "choice", "effect"]
    seat: int | None = None
    """Whose phase or choice it is."""

    def __str__(self) -> str:
        return self.text


class Logger:
    def __init__(self, engine: Engine, seat: int | None, lang: str, *, secrets: bool) -> None:
        self._engine, self._layout, self._names = engine, engine.layout, engine.names
        self._seat, self._lang, self._secrets = seat, lang, secrets
        self._table: Slots = []
        """The looks and places of things at the entry being read."""
        self._lines: list[LogLine] = []
        self._headings: dict[int, LogLine] = {}
        """Phases in which nothing has happened yet, by their depth."""
        self._run: tuple[tuple[int, int], list[str | None]] | None = None
        self._named: set[int] = set()
        """Things that the last choice named."""

    def lines(self, slots: Slots) -> list[LogLine]:
        root, *entries = journal.since(slots[JOURNAL])
        self._table = list(root[2])
        for entry, following in itertools.zip_longest(entries, entries[1:]):
            self._read(entry, following)
        return self._lines

    def _add(self, text: str, seat: int | None = None) -> None:
        self._lines += [*self._headings.values(), LogLine(text, "effect" if seat is None else "choice", seat)]
        self._headings, self._run = {}, None

    def _say(self, key: str, *blanks: object) -> None:
        self._add(say(key, self._lang, *blanks))

    def _title(self, type_: Type, value: Any) -> str:
        """A value's name, unless it is a thing that the reader does not see."""
        if type_.item and value:
            return ", ".join(self._title(type_.item, item) for item in value)
        if type_ in (t.THING, t.FACE) and value is not None and not self._is_seen(value & THING_BITS):
            return say("hidden", self._lang)
        return self._names.title(type_, value, self._lang, self._table)

    def _sees(self, slot: int) -> bool:
        if self._secrets:
            store = self._layout.store_at[slot]
            return bool(store and store.seen_by != "nobody")
        return self._layout.sees(self._seat, slot)

    def _is_seen(self, thing: int) -> bool:
        return self._secrets or self._sees(self._table[thing + self._layout.place])

    def _is_for_reader(self, seats: Items) -> bool:
        return self._secrets or self._seat in seats or len(seats) == self._layout.players

    def _read(self, entry: Entry, following: Entry | None) -> None:
        match entry[1:]:
            case (journal.MOVED, things, source, target, _):
                self._moved(things, source, target)
            case (journal.TURNED, thing, look, zone):
                before, self._table[thing] = self._title(t.THING, thing), look
                if zone is not None and self._sees(zone):
                    self._say("turned", before, self._title(t.THING, thing))
            case (journal.SHUFFLED, zone, _):
                self._say("shuffled", self._title(t.ZONE, zone))
            case (journal.SHOWN, things, seats, _):
                self._shown(things, seats)
            case (journal.SET, slot, new, old):
                self._set(slot, new, old)
            case (journal.CHOSE, seat, move, meaning, point) if seat != CHANCE:
                self._chose(seat, move, meaning, point, following)
            case (journal.ROLLED, seat, faces, type_, secret) if faces:
                is_told = not secret or self._is_for_reader((seat,))
                result = self._title(t.list_of(type_), faces) if is_told else say("hidden", self._lang)
                self._say("rolls" if type_.base in ("number", "kind") else "picks", self._title(t.PLAYER, seat), result)
            case (journal.BEGAN, number, seat, count):
                self._began(number, seat, count)
            case (journal.ANNOUNCED, number, values):
                self._announced(self._engine.rules.events[number], values)
            case (journal.LINKED, slot, there, is_made):
                link, (here, owner) = self._layout.describe(slot)
                ends = " – ".join(self._title(t.SPACE, end) for end in (here, there))
                text = f"{link.title(self._lang)} [{self._title(t.PLAYER, owner)}]: {ends}"
                self._add(text if is_made else say("unlinked", self._lang, text))
            case (journal.ELIMINATED, seat):
                self._say("out", self._title(t.PLAYER, seat))
            case (journal.GRANTED, seat):
                self._say("extra turn", self._title(t.PLAYER, seat))

    def _began(self, number: int, seat: int, count: int) -> None:
        rules = self._engine.rules
        phase = list(rules.phases.values())[number]
        title = phase.title(self._lang)
        if phase.each_player:
            title = f"{self._title(t.PLAYER, seat)}: {title}" + ("" if phase.parent else f" {count}")
        elif count > 1 or phase.children:
            title = f"{title} {count}"
        # An empty phase gets no heading, unless one inside it does.
        depth, heading = len(rules.path_to(phase.id)), LogLine(title, "phase", seat if phase.each_player else None)
        self._headings = {outer: line for outer, line in self._headings.items() if outer < depth} | {depth: heading}
        self._run = None

    def _moved(self, things: Items, source: int, target: int) -> None:
        table, is_seen = self._table, self._sees(target) or self._sees(source)
        names: list[str | None] = []
        for thing in things:
            names.append(self._names.title(t.LOOK, table[thing], self._lang) if is_seen else None)
            table[thing + self._layout.place] = target
        if self._run and self._run[0] == (source, target):
            names = self._run[1] + names
            self._lines.pop()
        self._add(f"{self._title(t.ZONE, source)} → {self._title(t.ZONE, target)}: {self._several(names)}")
        self._run = (source, target), names

    def _several(self, names: Iterable[str | None]) -> str:
        return "; ".join(
            say("unseen", self._lang, count) if name is None else name if count == 1 else f"{count} × {name}"
            for name, count in Tally(names).items()
        )

    def _shown(self, things: Items, seats: Items) -> None:
        if self._is_for_reader(seats) and not self._named.issuperset(things):
            names = self._several(self._names.title(t.LOOK, self._table[thing], self._lang) for thing in things)
            if len(seats) == self._layout.players:
                self._say("revealed", names)
            else:
                self._say("shown", self._title(t.list_of(t.PLAYER), seats), names)

    def _set(self, slot: int, new: Any, old: Any) -> None:
        counter = self._layout.store_at[slot]
        assert isinstance(counter, Counter)
        if new != old and not counter.quiet and (self._secrets or self._sees(slot)):
            change = f"{old} → {new}" if counter.type == t.NUMBER else self._title(counter.type, new)
            self._add(f"{self._names.store_title(slot, self._lang, self._table)}: {change}")

    def _chose(self, seat: int, move: Any, meaning: Any, point: int, following: Entry | None) -> None:
        ask, who = self._engine.code.points[point].statement, self._title(t.PLAYER, seat)
        assert isinstance(ask, Ask)
        is_own, self._named = self._secrets or seat == self._seat, set()
        if ask.secret and not is_own:
            self._add(say("secret", self._lang, who), seat)
            return
        text = move.text(self._lang)
        if move._type == t.LOOK:
            thing = (meaning[1] if ask.branch else meaning) & THING_BITS
            is_shown = following and following[1] == journal.SHOWN and thing in following[2]
            if is_own or self._is_seen(thing) or (is_shown and following and self._is_for_reader(following[3])):
                self._named = {thing}
            else:
                text = f"{self._names.label(move._label, self._lang)} {say('hidden', self._lang)}"
        self._add(f"{who}: {text}", seat)

    def _announced(self, event: Event, values: tuple[Any, ...]) -> None:
        parameters = (("you", t.PLAYER), *event.parameters)
        blanks = {name: self._title(type_, value) for (name, type_), value in zip(parameters, values, strict=True)}
        self._add(Event.BLANK.sub(lambda found: blanks[found[1]], translate(event.text, self._lang, event.id)))
