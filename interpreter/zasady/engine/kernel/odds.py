"""Explicit chance: luck as decisions with probabilities. Cards are decided one at a time, dice as sorted handfuls."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from fractions import Fraction
from typing import Any

from zasady.engine.kernel import luck
from zasady.engine.kernel.faults import too_long
from zasady.engine.kernel.journal import SHUFFLED
from zasady.engine.kernel.offers import Offers
from zasady.engine.tables.moves import Move, Moves
from zasady.engine.tables.slots import CHANCE, FACE_SHIFT, JOURNAL, THING_BITS, UNDECIDED, Items, Slots
from zasady.model import limits
from zasady.model import types as t
from zasady.model.types import Type

MOST_HANDFULS = 256
"""More dice than give this many outcomes are rolled in several steps."""


class Odds(dict[Move, Any]):
    """What each outcome stands for, and in `weights` how many of all equal cases it covers."""

    def __init__(self) -> None:
        self.weights: dict[Move, int] = {}

    def add(self, move: Move, meaning: object, weight: int = 1) -> None:
        self.setdefault(move, meaning)
        self.weights[move] = self.weights.get(move, 0) + weight

    def chances(self) -> list[tuple[Move, Fraction]]:
        total = sum(self.weights.values())
        return [(move, Fraction(weight, total)) for move, weight in self.weights.items()]


class ExplicitChance:
    def __init__(self, moves: Moves, offers: Offers) -> None:
        self._moves, self._offers = moves, offers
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
            for move, (item, weight) in self._among(slots, "pick", type_, faces).items():
                odds.add(move, (item,), weight)
        else:
            if len(self._handfuls) > MOST_HANDFULS:
                self._handfuls.clear()
            if (faces, count, type_) not in self._handfuls:
                self._handfuls[faces, count, type_] = self._handful(faces, count, type_)
            return self._handfuls[faces, count, type_]
        return odds

    def _among(self, slots: Slots, label: str, type_: Type, items: Items) -> dict[Move, tuple[int, int]]:
        """A move for each different thing or face, with one of them and how many there are like it."""
        firsts: dict[Move, int] = {}
        self._offers.offering(label, type_, None).add(slots, firsts, items, CHANCE)
        if len(firsts) == len(items):
            return {move: (item, 1) for move, item in firsts.items()}
        likeness = {item: (item >> FACE_SHIFT, self._offers.likeness(slots, item & THING_BITS)) for item in items}
        counts = Counter(likeness[item] for item in items)
        return {move: (item, counts[likeness[item]]) for move, item in firsts.items()}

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
            for move, (thing, weight) in self._among(slots, "deal", t.THING, pool).items():
                odds.add(move, thing, weight)
        return odds

    def decide(self, slots: Slots, zone: int, thing: int) -> None:
        things = list(slots[zone])
        highest = max(index for index, other in enumerate(things) if other in slots[UNDECIDED])
        things[things.index(thing)], things[highest] = things[highest], thing
        slots[zone] = tuple(things)
        slots[UNDECIDED] -= {thing}
