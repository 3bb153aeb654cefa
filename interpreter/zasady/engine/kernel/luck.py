"""Seeded luck: a 64-bit linear congruential generator, whose whole state is one slot.

The constants are Knuth's (MMIX), and seeds are spread by Steele, Lea and Flood's SplitMix64. Records depend on
every detail here.
"""

from __future__ import annotations

from collections.abc import Sequence

from zasady.engine.kernel.budget import charge
from zasady.engine.kernel.faults import WrongDie, too_long
from zasady.engine.kernel.journal import ROLLED, SHUFFLED
from zasady.engine.tables.slots import FORCED, JOURNAL, LUCK, Items, Slots
from zasady.model import limits
from zasady.model.types import Type

WORD = (1 << 64) - 1
_FACTOR = 6364136223846793005
_STEP = 1442695040888963407
_MOST_DICE = 12
_MOST_OUTCOMES = 8000


def spread(seed: int) -> int:
    """A generator's state, such that neighbouring seeds give unrelated games."""
    luck = (seed + 0x9E3779B97F4A7C15) & WORD
    luck = (luck ^ luck >> 30) * 0xBF58476D1CE4E5B9 & WORD
    luck = (luck ^ luck >> 27) * 0x94D049BB133111EB & WORD
    luck ^= luck >> 31
    beyond = seed >> 64
    return luck if beyond in (0, -1) else spread(luck ^ beyond % 0xFFFFFFFFFFFFFFC5)


def below(slots: Slots, bound: int) -> int:
    luck: int = (slots[LUCK] * _FACTOR + _STEP) & WORD
    slots[LUCK] = luck
    return luck * bound >> 64


def scramble(slots: Slots, items: list[int]) -> None:
    luck = slots[LUCK]
    for last in range(len(items) - 1, 0, -1):
        luck = (luck * _FACTOR + _STEP) & WORD
        other = luck * (last + 1) >> 64
        items[last], items[other] = items[other], items[last]
    slots[LUCK] = luck


def shuffle(slots: Slots, zone: int) -> None:
    things = list(slots[zone])
    charge(slots, 30 * len(things))
    scramble(slots, things)
    slots[zone] = shuffled = tuple(things)
    slots[JOURNAL] = (slots[JOURNAL], SHUFFLED, zone, shuffled)


def forced(slots: Slots, faces: Items, type_: Type) -> int | None:
    """The face that a position has set for the next die."""
    if not slots[FORCED] or type_.base not in ("number", "kind"):
        return None
    face: int = slots[FORCED][0]
    if face not in faces:
        raise WrongDie("wrong-value", "The next of the position's 'dice' is not a face of what is rolled here.")
    slots[FORCED] = slots[FORCED][1:]
    return face


def roll(slots: Slots, seat: int, faces: Items, count: int, type_: Type, secret: bool) -> Items:
    if count > limits.LIST:
        too_long()
    charge(slots, 50 * max(0, count))
    rolled: list[int] = []
    while faces and len(rolled) < count and (face := forced(slots, faces, type_)) is not None:
        rolled.append(face)
    while faces and len(rolled) < count:
        # One draw decides a handful, as the digits of a number.
        handful = _handful(len(faces), count - len(rolled))
        rolled += _digits(below(slots, len(faces) ** handful), faces, handful)
    return land(slots, seat, faces, rolled, type_, secret)


def _handful(sides: int, count: int) -> int:
    size = 1
    while size < min(count, _MOST_DICE) and sides ** (size + 1) <= _MOST_OUTCOMES:
        size += 1
    return size


def _digits(number: int, faces: Items, count: int) -> list[int]:
    return [faces[number // len(faces) ** place % len(faces)] for place in range(count)]


class Dice:
    """A roll that is always the same, whose results can be looked up."""

    def __init__(self, faces: Items, count: int, type_: Type, secret: bool) -> None:
        self.faces, self.count, self.type, self.secret = faces, count, type_, secret
        self.outcomes: int = len(faces) ** count if faces and _handful(len(faces), count) == count else 0
        self.results: list[Items] = [()] * self.outcomes
        """Each is filled in when first rolled."""


def throw(slots: Slots, seat: int, dice: Dice) -> Items:
    if slots[FORCED] or not dice.outcomes:
        return roll(slots, seat, dice.faces, dice.count, dice.type, dice.secret)
    luck = slots[LUCK] = (slots[LUCK] * _FACTOR + _STEP) & WORD
    number = luck * dice.outcomes >> 64
    result: Items = dice.results[number]
    if not result:
        result = dice.results[number] = tuple(sorted(_digits(number, dice.faces, dice.count), key=dice.faces.index))
    slots[JOURNAL] = (slots[JOURNAL], ROLLED, seat, result, dice.type, dice.secret)
    return result


def land(slots: Slots, seat: int, faces: Items, rolled: Sequence[int], type_: Type, secret: bool) -> Items:
    """The result of a roll, in the die's order."""
    if len(rolled) < 2:
        result = tuple(rolled)
    elif len(faces) < 100:
        result = tuple(sorted(rolled, key=faces.index))
    else:
        places = {face: index for index, face in enumerate(faces)}
        result = tuple(sorted(rolled, key=places.__getitem__))
    slots[JOURNAL] = (slots[JOURNAL], ROLLED, seat, result, type_, secret)
    return result
