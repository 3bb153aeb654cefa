"""A table that is set by hand and not by play, and the start of play from it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from attrs import frozen

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal, luck
from zasady.engine.machine import Machine
from zasady.engine.secrets.knowledge import Glance
from zasady.engine.tables import slots as head
from zasady.engine.tabletop import MadeLink, Tabletop
from zasady.model.code import Mark, Routine
from zasady.model.rules import Phase, Zone


@frozen
class Level:
    """One of the phases inside which play starts."""

    phase: Phase
    by: Routine | None
    """Who plays it, if the rules name someone."""
    repeats: bool


class Arrangement(Tabletop):
    @classmethod
    def seeded(cls, engine: Engine, seed: int) -> Arrangement:
        slots = engine.blank[:]
        slots[head.LUCK] = luck.spread(seed)
        return cls(engine, slots)

    def shuffled_things(self) -> list[int]:
        things = list(self.layout.things)
        luck.scramble(self._slots, things)
        return things

    def clear(self, unplaced: Sequence[int], rest: Zone | None) -> None:
        """Start afresh, with only these things: in `rest` or else at home, and in this order where it is hidden."""
        layout, slots = self.layout, self.engine.blank[:]
        slots[head.LUCK], self._slots = self._slots[head.LUCK], slots
        zones: dict[int, list[int]] = {layout.home(thing): [] for thing in layout.things}
        for thing in unplaced:
            leaves = rest and thing not in self.engine.things.barred[rest] and layout.home(thing) != layout.reserve
            slots[thing + layout.place] = zone = layout.address(rest) if rest and leaves else layout.home(thing)
            zones.setdefault(zone, []).append(thing)
        for zone, things in zones.items():
            slots[zone] = tuple(sorted(things) if layout.zone_at(zone).seen_by == "all" else things)

    def put(self, thing: int, zone: int) -> None:
        """On top, for a thing that `clear` left out."""
        self._slots[thing + self.layout.place] = zone
        for slot in {zone, self.layout.root(self._slots, zone)}:
            self._slots[slot] += (thing,)

    def set_look(self, thing: int, look: int) -> None:
        self._slots[thing] = look

    def set_counter(self, address: int, value: Any) -> None:
        self._slots[address] = value

    def add_link(self, made: MadeLink) -> None:
        assert made.link.made
        for here, there in [(made.start, made.end), (made.end, made.start)][: 1 if made.link.one_way else 2]:
            slot = self.layout.address(made.link.made, here, made.owner)
            self._slots[slot] = tuple(sorted({*self._slots[slot], there}))

    def set_players(self, out: Sequence[int], extra_turns: Sequence[int], winners: Sequence[int]) -> None:
        self._slots[head.LIVING] = tuple(seat for seat in range(self.layout.players) if seat not in out)
        self._slots[head.EXTRA], self._slots[head.WINNERS] = tuple(extra_turns), tuple(sorted(set(winners)))

    def set_draw(self, is_draw: bool) -> None:
        """Unless winners are named, a draw is among all who are still in."""
        winners = self._slots[head.WINNERS] or (self._slots[head.LIVING] if is_draw else ())
        if winners:
            self._slots[head.WINNERS], self._slots[head.IS_DRAW] = winners, is_draw

    def set_turn(self, seat: int) -> None:
        self._slots[head.TURN] = seat

    def set_dice(self, faces: Sequence[int]) -> None:
        self._slots[head.FORCED] = tuple(faces)

    def leave_to_chance(self, decided: Collection[int | None]) -> None:
        """With explicit chance, the order of all other things in stacks stays open until they are drawn."""
        if self.engine.explicit:
            lazy = [it for it in self.engine.rules.zones.values() if it.stack and it not in self.engine.program.ordered]
            stacked = (thing for zone in lazy for slot in self.layout.slots[zone] for thing in self._slots[slot])
            self._slots[head.UNDECIDED] = frozenset(thing for thing in stacked if thing not in decided)

    @contextmanager
    def holding(self, zone: int, things: Sequence[int]) -> Iterator[None]:
        """For a while, the zone holds just these."""
        slots, root = self._slots, self.layout.root(self._slots, zone)
        kept = slots[zone], slots[root]
        if root != zone:
            slots[root] = (*(it for it in slots[root] if it not in slots[zone]), *things)
        slots[zone] = tuple(things)
        try:
            yield
        finally:
            slots[zone], slots[root] = kept

    def accepts(self, zone: int, thing: int, look: int, there: Sequence[int]) -> bool:
        """Whether a zone's `accepts` takes the thing with this look, when it holds just those that are `there`."""
        slots, formula = self._slots, self.engine.program.accepts[self.layout.zone_at(zone)]
        owner = self.engine.things.zone_owner(slots, zone)
        you = (self.layout.owner[thing] or 0) if owner is None else owner
        shown, slots[thing] = slots[thing], look
        try:
            with self.holding(zone, there):
                return bool(self.work_out(formula, you, zone, look << head.FACE_SHIFT | thing))
        finally:
            slots[thing] = shown

    def playable_phases(self) -> set[str | None]:
        """Options and the number of players may rule others out."""
        return {phase for phase, name in self._marks() if name == "start"}

    def _marks(self) -> dict[tuple[str | None, str], int]:
        points = enumerate(self.engine.code.points)
        return {(it.routine.phase, it.statement.name): n for n, it in points if isinstance(it.statement, Mark)}

    def start_at(self, levels: Sequence[Level], turn: int | None, passes: Mapping[str, int]) -> None:
        """Play will begin at the start of the last of these phases, each of which lies in the one before."""
        engine, marks, living = self.engine, self._marks(), self._slots[head.LIVING]
        seating = [it for it in levels if it.phase.each_player or it.by]
        players, outer = self.layout.players, 0
        frames: list[head.Frame] = [(marks[None, f"after {levels[0].phase.id}"], outer)]
        for level, inner in zip(levels, [*levels[1:], None], strict=True):
            phase, first = level.phase, engine.program.first_players.get(level.phase.id)
            start = (self.work_out(first, outer) or 0) if first else 0
            distance = [(seat - start) % players for seat in range(players)]
            if turn is not None and (phase.each_player or level in seating[-1:]):
                you = turn
            elif phase.each_player:
                you = min(living, key=distance.__getitem__)
            else:
                you = (self.work_out(level.by, outer) or 0) if level.by else outer
            before = sum(distance[seat] < distance[you] for seat in living) if phase.each_player else 0
            count = self._slots[self.layout.address(phase.passes)] = passes.get(phase.id) or before + 1
            point = marks[phase.id, f"after {inner.phase.id}" if inner else "start"]
            known = {"you": you, "start": start, "laps": (count - 1) // len(living) if level.repeats else 0}
            kept = engine.code.points[point].locals[1:]
            frames.append((point, outer, *(it.type.blank if it.optional else known[it.name] for it in kept)))
            outer = you
        self.set_turn(outer if seating else turn or 0)
        self._frames = tuple(reversed(frames))

    def copy(self) -> Arrangement:
        return Arrangement(self.engine, self._slots[:], self._frames)

    def play(self) -> Machine:
        """Run on to the first decision. Without `start_at`, the game is over."""
        engine, slots = self.engine, self._slots
        slots[head.ASK], slots[head.JOURNAL] = {}, None
        table = slots[:]
        slots[head.JOURNAL] = (None, journal.ROOT, table, Glance(engine, table))
        machine = Machine(engine, slots)
        machine.over = not self._frames
        machine.begin(journal.POSITION, self._frames)
        return machine
