"""Explicit chance: luck as decisions with probabilities. Cards are decided one at a time, dice as sorted handfuls."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from fractions import Fraction
from typing import Any

from zasady.model import limits
from zasady.model import types as t
from zasady.model.types import Type
from zasady.runtime import luck
from zasady.runtime.faults import too_long
from zasady.runtime.journal import SHUFFLED
from zasady.runtime.layout import Layout
from zasady.runtime.lists import Items
from zasady.runtime.moves import Move, Moves
from zasady.runtime.slots import JOURNAL, UNDECIDED, Slots

MOST_HANDFULS = 256
"""More dice than give this many outcomes are rolled in several steps."""


class Odds(dict[Move, Any]):
    """What each outcome stands for, and in `weights` how many of all equal cases it covers."""

    def __init__(self) -> None:
        self.weights: Counter[Move] = Counter()

    def add(self, move: Move, meaning: object, weight: int = 1) -> None:
        self.setdefault(move, meaning)
        self.weights[move] += weight

    def chances(self) -> list[tuple[Move, Fraction]]:
        total = self.weights.total()
        return [(move, Fraction(weight, total)) for move, weight in self.weights.items()]


class ExplicitChance:
    def __init__(self, layout: Layout, moves: Moves) -> None:
        self._layout, self._moves = layout, moves
        self._handfuls: dict[tuple[Items, int, Type], Odds] = {}

    def dice_odds(self, slots: Slots, faces: Items, count: int, type_: Type) -> Odds:
        odds = Odds()
        if count > limits.LIST:
            too_long()
        if count < 1 or not faces:
            return odds
        if (face := luck.forced(slots, faces, type_)) is not None:
            odds.add(self._moves.of_several("roll", type_, (face,)), (face,))
        elif type_ in (t.THING, t.FACE):
            for move, item in zip(self._moves.alike(slots, "pick", type_, faces), faces, strict=True):
                odds.add(move, (item,))
        else:
            if len(self._handfuls) > MOST_HANDFULS:
                self._handfuls.clear()
            if (faces, count, type_) not in self._handfuls:
                self._handfuls[faces, count, type_] = self._handful(faces, count, type_)
            return self._handfuls[faces, count, type_]
        return odds

    def _handful(self, faces: Items, count: int, type_: Type) -> Odds:
        sides, size, odds = Counter(faces), 1, Odds()
        while size < min(count, MOST_HANDFULS) and math.comb(len(sides) + size, size + 1) <= MOST_HANDFULS:
            size += 1
        for handful in itertools.combinations_with_replacement(sides, size):
            ways = math.factorial(size)
            for face, times in Counter(handful).items():
                ways = ways // math.factorial(times) * sides[face] ** times
            odds.add(self._moves.of_several("roll", type_, handful), handful, ways)
        return odds

    def undecide(self, slots: Slots, zone: int) -> None:
        slots[UNDECIDED] |= frozenset(slots[zone])
        slots[JOURNAL] = (slots[JOURNAL], SHUFFLED, zone, slots[zone])

    def card_odds(self, slots: Slots, zone: int, whole: bool) -> Odds:
        """What the top of the zone may be; with `whole`, its highest place that is still open."""
        odds, things, undecided = Odds(), slots[zone], slots[UNDECIDED]
        if things and (whole or things[-1] in undecided):
            pool = tuple(sorted(thing for thing in things if thing in undecided))
            for move, thing in zip(self._moves.alike(slots, "deal", t.THING, pool, anywhere=True), pool, strict=True):
                odds.add(move, thing)
        return odds

    def decide(self, slots: Slots, zone: int, thing: int) -> None:
        things = list(slots[zone])
        highest = max(index for index, other in enumerate(things) if other in slots[UNDECIDED])
        things[things.index(thing)], things[highest] = things[highest], thing
        slots[zone] = tuple(things)
        slots[UNDECIDED] -= {thing}
