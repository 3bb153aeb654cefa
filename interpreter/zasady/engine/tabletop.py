"""All that lies on a game's table, secrets too, read by its meaning and not by where a state keeps it.

A zone or counter with its owners goes by its address, which `Layout.address` gives.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from zasady.engine.engine import Engine
from zasady.engine.kernel.tiles import form_on, top_tile
from zasady.engine.machine import Machine
from zasady.engine.queries.scoring import Scored, score_parts, scored
from zasady.engine.tables.slots import EXTRA, FACE_SHIFT, FORCED, LIVING, THING_BITS, TURN, WINNERS, Frames, Slots
from zasady.model import types as t
from zasady.model.code import Routine, ScorePart
from zasady.model.rules import Kind, Link


@frozen
class MadeLink:
    """A link made in play. Unless it is one-way, it starts at the lower space."""

    link: Link
    start: int
    end: int
    owner: int


def thing_of(value: int) -> int:
    """A thing itself, or the one that a face belongs to."""
    return value & THING_BITS


class Tabletop:
    def __init__(self, engine: Engine, slots: Slots, frames: Frames = ()) -> None:
        self.engine, self.layout, self._slots, self._frames = engine, engine.layout, slots, frames

    @property
    def turn(self) -> int:
        return int(self._slots[TURN])

    @property
    def phase(self) -> str | None:
        """The innermost one that is running."""
        return next(filter(None, (self.engine.code.points[it[0]].routine.phase for it in self._frames)), None)

    @property
    def passes(self) -> dict[str, int]:
        return {name: self._slots[self.layout.address(it.passes)] for name, it in self.engine.rules.phases.items()}

    @property
    def out(self) -> list[int]:
        return [seat for seat in range(self.layout.players) if seat not in self._slots[LIVING]]

    @property
    def extra_turns(self) -> list[int]:
        return list(self._slots[EXTRA])

    @property
    def winners(self) -> list[int]:
        return list(self._slots[WINNERS])

    @property
    def dice(self) -> list[int]:
        """The faces that a position has set for the next dice."""
        return list(self._slots[FORCED])

    def at(self, address: int) -> Any:
        """A counter's value, or the things in a zone with all that they carry."""
        return self._slots[address]

    def is_as_at_start(self, address: int) -> bool:
        return bool(self._slots[address] == self.engine.blank[address])

    def lying_in(self, zone: int) -> list[int]:
        """Without what they carry, and a stack from the top."""
        things = [thing for thing in self._slots[zone] if self.zone_of(thing) == zone]
        return things[::-1] if self.layout.zone_at(zone).is_listed_from_top else things

    def zone_of(self, thing: int) -> int:
        return int(self._slots[thing + self.layout.place])

    def look(self, thing: int) -> int:
        return int(self._slots[thing])

    def face(self, thing: int, kind: int) -> int:
        """The thing's face of that kind, or else its first."""
        looks = self.layout.looks
        faces = looks.faces[self.look(thing)]
        return next((it for it in faces if looks.kind[it] == kind), faces[0]) << FACE_SHIFT | thing

    def kind_of(self, type_: t.Type, value: Any) -> Kind | None:
        """Of a thing, face, space or kind."""
        if value is None or not type_.has_kind:
            return None
        if type_ == t.SPACE:
            return self.engine.rules.kinds[self.engine.geometry.kind[int(value)]]
        look: int = self.look(value) if type_ == t.THING else value >> FACE_SHIFT if type_ == t.FACE else value
        return self.engine.rules.kinds[self.layout.looks.kind[look]]

    def laid_tiles(self) -> dict[int, int]:
        """Each thing that lies on the board as a tile, with its placement."""
        parts, slots, tiling = self.engine.parts, self._slots, self.engine.tiling
        things = {cell: top_tile(parts, slots, cell) for cell in tiling.cells}
        return {it: form_on(parts, slots, cell) * tiling.spaces + cell for cell, it in things.items() if it is not None}

    def links(self) -> Iterator[MadeLink]:
        for link in self.engine.rules.board.links.values():
            for slot, (here, owner) in self.layout.addresses(link.made) if link.made else ():
                ends = (there for there in self._slots[slot] if link.one_way or here <= there)
                yield from (MadeLink(link, here, there, owner) for there in ends)

    def title(self, type_: t.Type, value: Any, lang: str, *, brief: bool = False) -> str:
        return self.engine.names.title(type_, value, lang, self._slots, brief=brief)

    def work_out(self, formula: Routine, you: int, *arguments: Any) -> Any:
        return self.engine.work_out(formula, self._slots, you, *arguments)

    def scored(self, part: ScorePart, seat: int) -> Scored:
        return scored(self.engine, self._slots, part, seat)

    def score_parts(self, seat: int) -> list[Scored]:
        return score_parts(self.engine, self._slots, seat)

    def machine(self) -> Machine:
        """It works on this very table."""
        return Machine(self.engine, self._slots, self._frames)
