"""What a state says beyond its view: the open question, what just happened, and what each move points at.

This and `scores.py` are the only parts of the front ends that know how a state is laid out.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from zasady import Error, Move, State
from zasady.engine.kernel import journal
from zasady.engine.kernel.journal import Entry
from zasady.engine.queries.narration import look_title, phrase
from zasady.engine.queries.view import Json, Viewer
from zasady.engine.state import machine_of
from zasady.engine.tables.moves import parts_of
from zasady.engine.tables.slots import ASK, FACE_SHIFT, JOURNAL, THING_BITS
from zasady.model import types as t
from zasady.model.code import Ask
from zasady.model.types import Type

THING = "@thing"
"""A key of each thing in a moment's view. The number tells copies apart, so it must not reach a player."""
Place = tuple[Any, ...]
"""("thing", n), ("face", n, which), ("zone", slot), ("space", n), ("region", n) or ("player", n)."""

_MOST_TRIED = 30
_MOST_ROLLS = 3


def has_private_knowledge(state: State) -> bool:
    """The rules keep something for one player's eyes, or have shown something to some players only."""
    engine = machine_of(state).engine
    return (
        any(store.seen_by == "owner" for store in engine.layout.stores)
        or any(isinstance(point.statement, Ask) and point.statement.secret for point in engine.code.points)
        or any(_is_private(entry, state.players) for entry in journal.since(machine_of(state).slots[JOURNAL]))
    )


def _is_private(entry: Entry, players: int) -> bool:
    seats = {journal.SHOWN: 3, journal.TOLD: 4}.get(entry[1])
    return len(entry[seats]) < players if seats else entry[1] == journal.ROLLED and entry[5]


class Listed(list[Json | None]):
    """A zone's things in a moment's view."""

    slot: int
    closed: bool


class Moment(Viewer):
    def __init__(self, state: State, seat: int | None, *, asking: bool) -> None:
        super().__init__(machine_of(state).engine, machine_of(state).slots, seat)
        self.state = state
        self.moves: list[Move] = state.legal() if asking and state.player == seat else []
        self.targets: dict[Place, list[int]] = defaultdict(list)
        self.placed: set[int] = set()
        """The moves that name something on the table."""
        self.trail: list[Move] = []
        self.picked: set[Place] = set()
        self.recent = set(self._changed_places())
        if self.moves:
            self._follow_trail()
            self.picked |= {
                ("thing", it & THING_BITS) if type_ == t.FACE else (type_.base, it) for type_, it in self.picks()[0]
            }
            self._aim()
        self.table = self.view(machine_of(state).frames, state.player)

    # The view, with what is needed to find the targets in it

    def zone(self, slot: int) -> Listed:
        listed = Listed(super().zone(slot))
        listed.slot, listed.closed = slot, not self._layout.sees(self._seat, slot)
        return listed

    def thing(self, thing: int) -> Json:
        return super().thing(thing) | {THING: thing}

    def is_in_use(self, run: range) -> bool:
        return super().is_in_use(run) or any(("zone", slot) in self.targets for slot in run)

    def title(self, type_: Type, value: Any, lang: str, *, in_full: bool = False) -> str:
        if type_ in (t.THING, t.FACE):
            type_, value = t.LOOK, self._slots[value] if type_ == t.THING else value >> FACE_SHIFT
        if type_ == t.LOOK and not in_full:
            return look_title(self._engine, value, lang)
        return self._engine.names.title(type_, value, lang, self._slots)

    def label(self, label: str, lang: str) -> str:
        return self._engine.names.label(label, lang)

    def phrase(self, label: str, item: str | None, lang: str) -> str:
        return phrase(self._engine, label, item, lang)

    def links(self) -> Iterator[tuple[str, int, int, int | None]]:
        """Each link's id, its two spaces, and for one made in play, its owner."""
        for name, link in self._rules.board.links.items():
            if link.made:
                made = self._layout.addresses(link.made)
                pairs = [(here, there, owner) for slot, (here, owner) in made for there in self._slots[slot]]
                yield from ((name, *pair) for pair in pairs if link.one_way or pair[0] <= pair[1])
                continue
            for here, ends in enumerate(self._engine.geometry.links(link)):
                yield from ((name, here, there, None) for there in ends if link.one_way or here < there)

    # The question

    @property
    def ask(self) -> Ask:
        return self._ask_at(machine_of(self.state).frames[0][0])

    def _ask_at(self, point: int) -> Ask:
        ask = self._engine.code.points[point].statement
        assert isinstance(ask, Ask)
        return ask

    def picks(self) -> tuple[list[tuple[Type, Any]], int]:
        """For one of a series of picks: those made, also without asking, and the fewest that will do."""
        if not self.ask.picks:
            return [], 0
        point, *values = machine_of(self.state).frames[0]
        pairs = list(zip(self._engine.code.points[point].locals, values, strict=True))
        bounds = {local.name: value for local, value in pairs if local.type == t.NUMBER}
        made = next(value for local, value in pairs if local is self.ask.picks)
        return [(self.ask.picks.type.item or t.NUMBER, it) for it in made], bounds.get("least", 0)

    def _place(self, ask: Ask, meaning: Any) -> Place | None:
        branch, item = meaning if ask.branch else (0, meaning)
        source = ask.offers[branch].source
        base = source.type.item.base if source and source.type.item and item is not None else None
        if base == "face":
            look = self._layout.looks.all[item >> FACE_SHIFT]
            is_half = len(look.faces) > 1 and self._layout.looks.all[self._slots[item & THING_BITS]].shown is None
            return ("face", item & THING_BITS, look.shown) if is_half else ("thing", item & THING_BITS)
        return (base, item) if base in ("thing", "zone", "space", "region", "player") else None

    def _follow_trail(self) -> None:
        """The choices since the seat picked its action, which are still being carried out."""
        for entry in () if self.ask.always else self._entries():
            if entry[1] == journal.BEGAN or (entry[1] == journal.CHOSE and entry[2] != self._seat):
                return
            if entry[1] == journal.CHOSE:
                ask = self._ask_at(entry[5])
                place = self._place(ask, entry[4])
                if ask is self.ask and ask.picks:
                    continue
                self.trail.insert(0, entry[3])
                if place and (place[0] != "face" or ask.always):
                    self.picked.add(("thing", place[1]) if place[0] == "face" else place)
                if ask.always:
                    return

    def _aim(self) -> None:
        meanings, unplaced = self._slots[ASK], []
        for number, move in enumerate(self.moves):
            place = self._place(self.ask, meanings[move])
            for each in self._alike(place) if place else ():
                self.targets[each].append(number)
            if place:
                self.placed.add(number)
            elif parts_of(move).type in (None, t.NUMBER) and parts_of(move).label not in ("skip", "done"):
                unplaced.append(number)
        if 0 < len(unplaced) <= _MOST_TRIED:
            self._aim_by_trying(unplaced)

    def _alike(self, place: Place) -> Iterator[Place]:
        """Things that differ in nothing share one move."""
        if place[0] not in ("thing", "face"):
            yield place
            return
        slots, thing, likeness = self._slots, place[1], self._engine.offers.likeness
        for other in slots[slots[thing + self._layout.place]]:
            is_left = not (self.ask.picks and ("thing", other) in self.picked)
            if other == thing or (is_left and likeness(slots, other) == likeness(slots, thing)):
                yield (place[0], other, *place[2:])

    def _aim_by_trying(self, numbers: list[int]) -> None:
        """A move that names no place belongs where it first acts: a deck that it draws from, a field that it fills."""
        assert self._seat is not None
        # Trying it on the true state could give away what is hidden.
        try:
            guess, found = self.state.sample(self._seat, 0), defaultdict(list)
        except Error:
            return
        for number in numbers:
            trial = guess.clone()
            try:
                trial.apply(self.moves[number])
            except Error:
                continue
            after = journal.since(machine_of(trial).slots[JOURNAL], machine_of(guess).slots[JOURNAL])[1:]
            found[self._acted_on(after[0], self.moves[number]) if after else None].append(number)
        grid = self._rules.board.grid
        spaces = [place[1] for place in found if place and place[0] == "space"]
        by_column = grid and not self._rules.board.region and len({it % grid[0] for it in spaces}) == len(spaces) > 1
        for place, alike in found.items():
            if place and len(alike) == 1:
                self.targets[place] += alike
                if grid and by_column and place[0] == "space":
                    # What is dropped into a column may be aimed anywhere above where it lands.
                    for above in range(place[1] + grid[0], grid[0] * grid[1], grid[0]):
                        self.targets["space", above] += alike

    def _acted_on(self, entry: Entry, move: Move) -> Place | None:
        layout = self._layout
        if entry[1] == journal.MOVED and parts_of(move).type is None:
            source = layout.zone_at(entry[3])
            return ("zone", entry[3]) if source.stack and not source.per else None
        slot = {journal.MOVED: 4, journal.SET: 2}.get(entry[1])
        space = None if slot is None or parts_of(move).type is None else layout.space_at[entry[slot]]
        return None if space is None else ("space", space)

    # What just happened

    def _entries(self) -> Iterator[Entry]:
        """Newest first."""
        entry = self._slots[JOURNAL]
        while entry[1] != journal.ROOT:
            yield entry
            entry = entry[0]

    def _changed_places(self) -> list[Place]:
        """In plain sight, since the seat's last move; for an onlooker, since anybody's."""
        layout = self._layout
        found: list[Place] = []
        for entry in self._entries():
            if entry[1] == journal.CHOSE and self._seat in (entry[2], None):
                return found
            slot = {journal.MOVED: 4, journal.SET: 2}.get(entry[1])
            if slot is not None and layout.sees(self._seat, entry[slot]):
                found.append(("space", layout.space_at[entry[slot]]))
                lying = entry[2] if entry[1] == journal.MOVED else ()
                found += [("thing", it) for it in lying if self._slots[it + layout.place] == entry[slot]]
        return []

    def rolls(self) -> list[tuple[int, Type, tuple[Any, ...]]]:
        """The dice that were last thrown together or in answer to one another, oldest first."""
        found: list[tuple[int, Type, tuple[Any, ...]]] = []
        for entry in self._entries() if self._rules.dice else ():
            if len(found) == _MOST_ROLLS or (found and entry[1] in (journal.CHOSE, journal.BEGAN)):
                break
            if entry[1] == journal.ROLLED:
                seat, faces, type_, is_secret = entry[2:6]
                if faces and type_.base in ("number", "kind") and (not is_secret or seat == self._seat):
                    found.insert(0, (seat, type_, faces))
        return found
