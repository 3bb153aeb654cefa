"""What each seat played or built in a game, read from its journal and the declarations. docs/lab.md states the rule."""

from __future__ import annotations

from typing import Any

from attrs import define, frozen

from zasady.engine.engine import Engine, Function
from zasady.engine.kernel import journal
from zasady.engine.state import State, machine_of
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.slots import FACE_SHIFT, FIRST_THING, JOURNAL, THING_BITS, Items, Slots
from zasady.model import types as t
from zasady.model.code import ScorePart
from zasady.model.rules import Counter

_COPY_BITS = 24


@define
class Use:
    """One kind in the hands of one seat."""

    copies: int = 0
    first_turn: int | None = None
    """The seat's own turn, with 0 for set-up. None if the kind only scored, or the game has no turns."""
    order: int | None = None
    """Lower for whoever played it sooner. All that set-up brings counts as 0."""
    points: int | None = None
    """None if no part of the score lists it."""


@frozen
class Usage:
    turns: int | None
    """Of all seats together; None for a game in which no phase goes round the table."""
    kinds: dict[str, dict[int, Use]]
    """By the kind's id, then by seat."""
    parts: dict[str, int]
    """Each part of the score, summed over the seats."""


def usage_of(state: State) -> Usage:
    engine = machine_of(state).engine
    survey = Survey(engine.derived(SurveyTables), machine_of(state).slots)
    parts = survey.score(machine_of(state).slots)
    return Usage(
        survey.turns(),
        {engine.rules.kinds[kind].id: uses for kind, uses in survey.uses.items()},
        {part.id: points for part, points in zip(engine.program.parts, parts, strict=True)},
    )


class _Part:
    def __init__(self, engine: Engine, part: ScorePart) -> None:
        self.points: Function = engine.code.function(part.points)
        self.items: Function | None = engine.code.function(part.items) if part.items else None
        item = part.items.result.item if part.items and part.items.result else None
        self.base: str = item.base if item and item.has_kind else "none"


class SurveyTables:
    def __init__(self, engine: Engine) -> None:
        self.engine, phases = engine, engine.rules.phases
        rounds = [phase.id for phase in phases.values() if phase.each_player]
        self.is_turn: list[bool] = [it.id in (["turn"] if "turn" in rounds else rounds) for it in phases.values()]
        self.kinds: int = len(engine.rules.kinds)
        self.has_turns: bool = bool(rounds)
        self.parts: list[_Part] = [_Part(engine, part) for part in engine.program.parts]
        self.space_kinds: list[int] = list(engine.rules.board.kinds)
        self.showing: list[Items] = engine.layout.looks.table(
            lambda look: tuple(face.kind for face in engine.layout.looks.all[look].showing)
        )
        self.homes: list[int] = [*[0] * FIRST_THING, *map(engine.layout.home, engine.layout.things)]
        self.is_hand: list[bool] = [
            bool(it and it.seen_by != "nobody" and it.seen_by != "all") for it in engine.layout.store_at
        ]
        held = [it.type if isinstance(it, Counter) else t.NONE for it in engine.layout.store_at]
        self.held: list[str] = [(it.item or it).base for it in held]
        self.holds_list: list[bool] = [it.is_list for it in held]


class Survey:
    """Of one game. In the native subset, so kinds and parts of the score go by their numbers."""

    def __init__(self, tables: SurveyTables, slots: Slots) -> None:
        self._tables = tables
        self._engine: Engine = tables.engine
        self._layout: Layout = tables.engine.layout
        entries = journal.since(slots[JOURNAL])
        self._table: Slots = list(entries[0][2])
        """The looks and places of things at the entry being read."""
        self._turns: list[int] = [0] * self._layout.players
        self._moment = 0
        """Goes up with each phase and each action."""
        self._seat = 0
        self._named: list[tuple[str, int]] = []
        """The seat that is acting; and each item of its action, after the base of its type."""
        self._counted: set[int] = set()
        self.uses: dict[int, dict[int, Use]] = {}
        """By kind, then by seat."""
        self.was_held: list[bool] = [False] * tables.kinds
        """By kind: it came into a zone that only some players see."""
        self._last: journal.Entry | None = slots[JOURNAL]
        for entry in entries:
            self._read(entry)

    def catch_up(self, slots: Slots, forgets: bool) -> None:
        """Read what has happened since. If it `forgets`, the journal is emptied, and then cannot be sampled."""
        for entry in journal.since(slots[JOURNAL], self._last):
            self._read(entry)
        self._last = slots[JOURNAL] = None if forgets else slots[JOURNAL]

    def score(self, slots: Slots) -> list[int]:
        """Once, at the end: gives each part of the score, and notes the points of kinds."""
        return [self._score(slots, part) for part in self._tables.parts]

    def turns(self) -> int | None:
        return sum(self._turns) if self._tables.has_turns else None

    def _read(self, entry: journal.Entry) -> None:
        tag: int = entry[1]
        if tag == journal.MOVED:
            things: Items = entry[2]
            for thing in things:
                self._moved(thing, entry[3], entry[4])
        elif tag == journal.TURNED:
            self._table[entry[2]] = entry[3]
            if entry[4] is not None:
                self._arrived(entry[2], entry[4])
        elif tag == journal.SET:
            for base, item in self._named:
                if base in ("space", "kind") and self._marks(entry[2], entry[3], entry[4], base, item):
                    self._count_item(base, item)
        elif tag == journal.CHOSE:
            question = self._engine.questions[entry[5]]
            if question.is_menu:
                bases = question.several(entry[4]) or (question.named(entry[3], entry[4]),)
                self._seat = entry[2]
                self._named = [(base, entry[4][place]) for place, base in enumerate(bases, 1) if base != "none"]
                self._moment += 1
        elif tag == journal.BEGAN:
            self._turns[entry[3]] += self._tables.is_turn[entry[2]]
            self._named.clear()
            self._moment += 1

    def _count(self, seat: int, kind: int, copy: int, is_timed: bool) -> None:
        mark = (kind * len(self._turns) + seat << _COPY_BITS) + copy
        if mark in self._counted:
            return
        self._counted.add(mark)
        if kind not in self.uses:
            self.uses[kind] = {}
        use = self.uses[kind].get(seat) or self.uses[kind].setdefault(seat, Use())
        use.copies += 1
        if is_timed and use.order is None:
            use.order = self._moment
            use.first_turn = self._turns[seat] if self._tables.has_turns else None

    def _count_look(self, seat: int, look: int, thing: int) -> None:
        for kind in self._tables.showing[look]:
            self._count(seat, kind, _copy("thing", thing), True)

    def _count_item(self, base: str, item: int) -> None:
        self._count(self._seat, self._kind(base, item), _copy(base, item), True)

    def _kind(self, base: str, item: int) -> int:
        if base == "kind":
            return item
        if base == "space":
            return self._tables.space_kinds[item % len(self._tables.space_kinds)]
        return self._layout.looks.kind[self._look(item)]

    def _look(self, item: int) -> int:
        look: int = item >> FACE_SHIFT or self._table[item & THING_BITS]
        return look

    def _moved(self, thing: int, source: int, target: int) -> None:
        layout, things, table, seat = self._layout, self._engine.things, self._table, self._seat
        table[thing + layout.place] = target
        self._arrived(thing, target)
        for base, item in self._named:
            if base == "look" and item & THING_BITS == thing:
                if things.zone_owner(table, source) == seat and things.zone_owner(table, target) is None:
                    self._count_look(seat, self._look(item), thing)
            elif layout.owner[thing] == seat and self._belongs(target, base, item):
                self._count_item(base, item)

    def _arrived(self, thing: int, zone: int) -> None:
        if self._tables.is_hand[zone]:
            for kind in self._tables.showing[self._table[thing]]:
                self.was_held[kind] = True
        elif zone != self._tables.homes[thing] and self._layout.sees(None, zone):
            seat = self._engine.things.owner(self._table, thing)
            if seat is not None:
                self._count_look(seat, self._table[thing], thing)

    def _belongs(self, slot: int, base: str, item: int) -> bool:
        """The zone or counter is one of this space's or kind's."""
        if base == "space":
            return self._layout.space_at[slot] == item
        return base == "kind" and self._layout.kind_at[slot] == item

    def _marks(self, slot: int, new: Any, old: Any, base: str, item: int) -> bool:
        """This change of a counter ties the item to the seat that is acting."""
        if new == old:
            return False
        held, is_list = self._tables.held[slot], self._tables.holds_list[slot]
        is_theirs = self._layout.player_at[slot] == self._seat
        if self._belongs(slot, base, item):
            if held == "player":
                return bool(new == self._seat)
            return is_theirs and not is_list and held in ("number", "flag") and bool(new > old)
        if not is_theirs or held != base:
            return False
        return _times(new, item) > _times(old, item) if is_list else bool(new == item)

    def _score(self, slots: Slots, part: _Part) -> int:
        engine, listing, total = self._engine, part.items, 0
        for seat in range(self._layout.players):
            if listing is None:
                total += engine.value(part.points, slots, (seat,))
                continue
            for item in engine.value(listing, slots, (seat,)):
                points: int = engine.value(part.points, slots, (seat, item))
                total += points
                if part.base != "none" and item is not None:
                    self._credit(seat, self._kind(part.base, item), _copy(part.base, item), points)
        return total

    def _credit(self, seat: int, kind: int, copy: int, points: int) -> None:
        is_known = kind in self.uses and seat in self.uses[kind]
        # A kind that scores for all its copies together is not one more copy.
        if points and (copy or not is_known):
            self._count(seat, kind, copy, False)
        if points or is_known:
            use = self.uses[kind][seat]
            use.points = points if use.points is None else use.points + points


def _copy(base: str, item: int) -> int:
    """What tells an item from other copies of its kind; 0 for the kind itself."""
    return 0 if base == "kind" else 2 * item + 1 if base == "space" else 2 * (item & THING_BITS)


def _times(items: Items, item: int) -> int:
    return items.count(item)
