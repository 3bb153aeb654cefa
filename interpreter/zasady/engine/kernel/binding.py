"""Finds the one function that carries out each operation."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from zasady.engine.engine import Parts
from zasady.engine.kernel import (
    board,
    budget,
    counters,
    faults,
    lists,
    luck,
    making,
    paths,
    primitives,
    questions,
    seats,
    tiles,
    what_if,
)
from zasady.engine.kernel.odds import ExplicitChance
from zasady.engine.tables.slots import FIRST_THING
from zasady.model.operations import Operation


class Bound(NamedTuple):
    function: Callable[..., Any]
    is_primitive: bool
    takes_parts: bool
    takes_slots: bool


class Kernel:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        chance = ExplicitChance(parts.moves, parts.offers)
        modules = (primitives, lists, board, counters, luck, making, questions, seats, faults, budget, what_if)
        self._homes = (*modules, paths, tiles, parts.things, parts.geometry, chance)
        self._bound: dict[Operation, Bound] = {}

    def __getitem__(self, operation: Operation) -> Bound:
        if operation not in self._bound:
            name = operation.name
            home = next(home for home in self._homes if callable(getattr(home, name, None)))
            function = getattr(home, name)
            names = function.__code__.co_varnames[: function.__code__.co_argcount]
            self._bound[operation] = Bound(function, home is primitives, "parts" in names, "slots" in names)
        return self._bound[operation]

    def fold(self, operation: Operation, *values: Any) -> Any:
        """Its result on the state before set-up."""
        function, _, takes_parts, takes_slots = self[operation]
        return function(
            *[self.parts] * takes_parts, *([self.parts.blank[:FIRST_THING]] if takes_slots else ()), *values
        )
