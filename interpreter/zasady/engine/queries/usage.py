"""What each seat played or built in a game, read from its journal and the declarations. docs/lab.md states the rule."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from attrs import define, frozen

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal
from zasady.engine.queries.scoring import score_parts
from zasady.engine.state import State, machine_of
from zasady.engine.tables.moves import Move, parts_of, singles_of
from zasady.engine.tables.slots import FACE_SHIFT, JOURNAL, THING_BITS, Slots
from zasady.game import loaded_of
from zasady.model import types as t
from zasady.model.code import Ask
from zasady.model.types import Type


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
    return _Reader(machine_of(state).engine, machine_of(state).slots).read()


def score_titles(game: Any, lang: str) -> dict[str, str]:
    """The name of each part of a game's score; empty if the game only has winners."""
    return {part.id: part.title(lang) for part in loaded_of(game).program.parts}


class _Reader:
    def __init__(self, engine: Engine, slots: Slots) -> None:
        self._engine, self._layout, self._slots = engine, engine.layout, slots
        root, *self._entries = journal.since(slots[JOURNAL])
        self._table: Slots = list(root[2])
        """The looks and places of things at the entry being read."""
        rounds = {phase.id: number for number, phase in enumerate(engine.rules.phases.values()) if phase.each_player}
        self._turn_phases = {rounds["turn"]} if "turn" in rounds else set(rounds.values())
        self._turns = [0] * self._layout.players
        self._moment = 0
        """Goes up with each phase and each action."""
        self._named: list[tuple[int, Type, int]] = []
        """Each item of the action that is being done, with its player."""
        """The seat that is acting, with the type and value of its action's item."""
        self._uses: defaultdict[tuple[int, int], Use] = defaultdict(Use)
        self._counted: set[tuple[int, int, object]] = set()

    def read(self) -> Usage:
        for entry in self._entries:
            match entry[1:]:
                case (journal.MOVED, things, source, target, *_):
                    for thing in things:
                        self._moved(thing, source, target)
                case (journal.TURNED, thing, look, zone):
                    self._table[thing] = look
                    if zone is not None:
                        self._arrived(thing, zone)
                case (journal.SET, slot, new, old):
                    for named in self._named:
                        self._set(slot, new, old, *named)
                case (journal.CHOSE, seat, move, meaning, point, *_):
                    self._chose(seat, move, meaning, point)
                case (journal.BEGAN, phase, seat, _):
                    self._turns[seat] += phase in self._turn_phases
                    self._named, self._moment = [], self._moment + 1
        parts = self._score()
        kinds: dict[str, dict[int, Use]] = {}
        for (kind, seat), use in self._uses.items():
            kinds.setdefault(self._engine.rules.kinds[kind].id, {})[seat] = use
        return Usage(sum(self._turns) if self._turn_phases else None, kinds, parts)

    def _count(self, seat: int, kind: int, copy: object, *, timed: bool = True) -> None:
        if (seat, kind, copy) not in self._counted:
            self._counted.add((seat, kind, copy))
            use = self._uses[kind, seat]
            use.copies += 1
            if timed and use.order is None:
                use.order = self._moment
                use.first_turn = self._turns[seat] if self._turn_phases else None

    def _count_look(self, seat: int, look: int, thing: int) -> None:
        for face in self._layout.looks.all[look].showing:
            self._count(seat, face.kind, (t.THING.base, thing))

    def _count_item(self, seat: int, type_: Type, item: int) -> None:
        self._count(seat, *self._identify(type_, item))

    def _identify(self, type_: Type, item: int) -> tuple[int, object]:
        """An item's kind, and what tells it from other copies."""
        if type_.base == "kind":
            return item, None
        if type_ == t.SPACE:
            kinds = self._engine.rules.board.kinds
            return kinds[item % len(kinds)], (type_.base, item)
        thing = item & THING_BITS
        return self._layout.looks.kind[item >> FACE_SHIFT or self._table[thing]], (t.THING.base, thing)

    def _chose(self, seat: int, move: Move, meaning: Any, point: int) -> None:
        ask = self._engine.code.points[point].statement
        # Only a phase's actions are asked even when there is no alternative.
        if isinstance(ask, Ask) and ask.always:
            types = [parts_of(single).type for single in singles_of(move)]
            self._named = [(seat, type_, meaning[place]) for place, type_ in enumerate(types, 1) if type_]
            self._moment += 1

    def _moved(self, thing: int, source: int, target: int) -> None:
        layout, owner_of = self._layout, self._engine.things.zone_owner
        self._table[thing + layout.place] = target
        self._arrived(thing, target)
        for seat, type_, item in self._named:
            if type_ == t.LOOK and item & THING_BITS == thing:
                if owner_of(self._table, source) == seat and owner_of(self._table, target) is None:
                    self._count_look(seat, item >> FACE_SHIFT or self._table[thing], thing)
            elif layout.owner[thing] == seat and item == self._place_of(type_, target):
                self._count_item(seat, type_, item)

    def _arrived(self, thing: int, zone: int) -> None:
        layout = self._layout
        if layout.sees(None, zone) and zone != layout.home(thing):
            seat = self._engine.things.owner(self._table, thing)
            if seat is not None:
                self._count_look(seat, self._table[thing], thing)

    def _place_of(self, type_: Type, slot: int) -> int | None:
        """The space or kind that a zone or counter belongs to."""
        owners = {"space": self._layout.space_at, "kind": self._layout.kind_at}.get(type_.base)
        return owners[slot] if owners else None

    def _set(self, slot: int, new: Any, old: Any, seat: int, type_: Type, item: int) -> None:
        if type_.base not in ("space", "kind") or new == old:
            return
        held: Type = self._layout.store_at[slot].type  # type: ignore[union-attr]
        is_theirs = self._layout.player_at[slot] == seat
        if self._place_of(type_, slot) == item:
            marks = new == seat if held == t.PLAYER else is_theirs and held in (t.NUMBER, t.FLAG) and new > old
        elif is_theirs and (held.item or held).base == type_.base:
            marks = new.count(item) > old.count(item) if held.is_list else new == item
        else:
            marks = False
        if marks:
            self._count_item(seat, type_, item)

    def _score(self) -> dict[str, int]:
        totals: defaultdict[str, int] = defaultdict(int)
        for seat in range(self._layout.players):
            for scored in score_parts(self._engine, self._slots, seat):
                totals[scored.part.id] += scored.points
                listed = scored.part.items.result if scored.part.items else None
                if listed and listed.item and listed.item.has_kind:
                    for item, points in scored.items:
                        self._credit(seat, listed.item, item, points)
        return dict(totals)

    def _credit(self, seat: int, type_: Type, item: int | None, points: int) -> None:
        if item is None:
            return
        kind, copy = self._identify(type_, item)
        is_known = (kind, seat) in self._uses
        # A kind that scores for all its copies together is not one more copy.
        if points and not (is_known and copy is None):
            self._count(seat, kind, copy, timed=False)
        if points or is_known:
            use = self._uses[kind, seat]
            use.points = (use.points or 0) + points
