"""A seat's view for a front end: its things and zones bear their numbers, so that moves can be found on it."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from zasady.engine.queries.question import Named
from zasady.engine.queries.view import Json, Viewer
from zasady.engine.state import State, machine_of, tabletop_of
from zasady.model.types import Type

THING = "@thing"
"""A key of each thing in the view. The number tells copies apart, so it must not reach a player."""


class Listed(list[Json | None]):
    """A zone's things."""

    address: int
    closed: bool


class MarkedView(Viewer):
    def __init__(self, state: State, seat: int | None) -> None:
        self._machine = machine = machine_of(state)
        super().__init__(machine.engine, machine.slots, seat)
        self.state, self.seat, self.engine = state, seat, machine.engine
        self.tabletop = tabletop_of(state)
        self._kept: Container[int] = ()

    def read(self, kept: Container[int]) -> Json:
        """The zones in `kept` are listed even where empty ones are left out."""
        self._kept = kept
        return self.view(self._machine.frames, self.state.player)

    def zone(self, slot: int) -> Listed:
        listed = Listed(super().zone(slot))
        listed.address, listed.closed = slot, not self._layout.sees(self._seat, slot)
        return listed

    def thing(self, thing: int) -> Json:
        return super().thing(thing) | {THING: thing}

    def is_in_use(self, run: range) -> bool:
        return super().is_in_use(run) or any(slot in self._kept for slot in run)

    def value(self, type_: Type, value: Any) -> Any:
        """What hides nothing stays as the engine has it, ready for `Names.title`."""
        return super().value(type_, value) if type_.base in ("list", "thing", "face", "zone") else value

    def half(self, named: Named) -> int | None:
        """Which face it is, if it is one of several that its thing shows."""
        if named.thing is None or named.look is None:
            return None
        face, whole = (self._layout.looks.all[it] for it in (named.look, self._slots[named.thing]))
        return face.shown if len(face.faces) > 1 and whole.shown is None else None

    def alike(self, thing: int) -> list[int]:
        """The things of its zone that differ from it in nothing, and so share its move."""
        slots, likeness = self._slots, self.engine.offers.likeness
        return [
            other for other in slots[self.tabletop.zone_of(thing)] if likeness(slots, other) == likeness(slots, thing)
        ]
