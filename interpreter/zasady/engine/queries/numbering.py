"""Each move as a number below a bound that the rules fix, for learning libraries.

The numbers depend only on the rules, the number of players and the window: not on a state, a process or the compiler.
"""

from __future__ import annotations

import collections
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from attrs import evolve

from zasady.engine.engine import Engine
from zasady.engine.kernel.odds import MOST_HANDFULS
from zasady.engine.tables.moves import Move, parts_of, singles_of
from zasady.errors import UsageError, printable
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.rules import Counter, Zone
from zasady.model.types import Type

WINDOW = range(101)
"""The numbers that a move may name where the rules do not spell out their range."""
MOST_MOVES = 200_000
_MOST_FOLLOWED = 500
"""Parts of one formula that are traced; what lies beyond counts as unknown."""

_Bound = Mapping[code.Local, tuple[code.Expr, "_Bound"]]


class Numbering:
    def __init__(self, engine: Engine, window: range = WINDOW) -> None:
        self._engine, self._layout, self._window = engine, engine.layout, window
        self.steps = engine.program.steps
        self._disguises = self._find_disguises()
        self._turns_in_place = any(isinstance(step, code.Do) and step.op is op.TURN_TO for step in self.steps)
        self._numbers: dict[Move, int] = {}
        for ask in [step for step in self.steps if isinstance(step, code.Ask)]:
            for offer in ask.offers:
                for move in self._offered(offer):
                    if self._numbers.setdefault(move, len(self._numbers)) >= MOST_MOVES:
                        raise UsageError(f"{ask.span}: With this, there are more than {MOST_MOVES:,} moves to number.")
        self.moves = tuple(self._numbers)
        """Every move that a player might be offered, at its number."""

    def number(self, move: Move) -> int:
        try:
            return self._numbers[move]
        except KeyError:
            advice = "It cannot come from these rules and their own things."
            if any(parts_of(it).type == t.NUMBER for it in singles_of(move)):
                advice = (
                    "Where the rules do not spell out a range, moves may name the numbers from "
                    f"{self._window[0]} to {self._window[-1]}. Give a wider one, as in numbers=(-100, 1000)."
                )
            raise UsageError(printable(f"The move '{move.key}' has no number. {advice}")) from None

    def looks(self) -> list[int]:
        """Every look that a thing can have."""
        return list(self._showing(None, faces=False))

    def most_outcomes(self) -> int:
        """With explicit chance, no step of luck has more outcomes than this."""
        rolls = [self._outcomes(step) for step in self.steps if isinstance(step, code.Roll)]
        shuffles = any(isinstance(step, code.Shuffle) for step in self.steps)
        return max([len(self._layout.things) if shuffles else 0, *rolls])

    def _outcomes(self, roll: code.Roll) -> int:
        type_ = roll.faces.type.item or t.NUMBER
        if type_ in (t.THING, t.FACE):
            return sum(self._showing(None, faces=type_ == t.FACE).values())
        listed = _constants(roll.faces)
        sides = len(listed) if listed else limits.LIST if type_ == t.NUMBER else len(self._members(type_))
        if roll.count is None:
            return sides
        dice = max(roll.count.value, 1) if isinstance(roll.count, code.Const) else MOST_HANDFULS
        return max(sides, min(MOST_HANDFULS, math.comb(sides + dice - 1, sides - 1)))

    def _offered(self, offer: code.Offer) -> Iterator[Move]:
        moves = self._engine.moves
        if offer.then:
            rest = list(islice(self._offered(offer.then), MOST_MOVES + 1))
            yield from (moves.joined(first, it) for first in self._offered(evolve(offer, then=None)) for it in rest)
            return
        if offer.source is None:
            yield moves.bare(offer.label)
            return
        type_ = offer.source.type.item or t.NONE
        for source, _ in _origins(offer.source, {}) if type_ in (t.THING, t.FACE) else ():
            zone = _zone_read(source)
            for look, things in self._showing(zone, faces=type_ == t.FACE).items():
                apart = 1 if zone and self._engine.offers.tell_apart_by_look(zone) else things
                yield from (moves.naming(offer.label, t.LOOK, nth + 1)[look] for nth in range(apart))
        if type_ not in (t.THING, t.FACE):
            items = {item for origin in _origins(offer.source, {}) for item in self._items(type_, *origin)}
            yield from (moves.naming(offer.label, type_)[item] for item in sorted(items))

    def _items(self, type_: Type, source: code.Expr, bound: _Bound) -> Iterable[int]:
        if isinstance(source, code.Const):
            return tuple(source.value)
        if type_ != t.NUMBER:
            return self._members(type_)
        if isinstance(source, code.Apply) and source.op is op.NUMBERS:
            low, high = self._extent(source.args[0], bound)[0], self._extent(source.args[1], bound)[1]
        else:
            low, high = self._extent(source, bound)
        if high - low < limits.LIST:
            return range(int(low), int(high) + 1)
        return range(int(max(low, self._window[0])), int(min(high, self._window[-1])) + 1)

    def _extent(self, number: code.Expr, bound: _Bound, depth: int = 4) -> tuple[float, float]:
        """The least and the most that a number, or an item of a list of numbers, can be."""
        ends: list[float] = []
        for origin, inner in _origins(number, bound):
            match origin:
                case code.Const(value=value):
                    ends += value if isinstance(value, tuple) else [value]
                case code.Read(address=code.Address(store=Counter(least=least, most=most))):
                    ends += [-math.inf if least is None else least, math.inf if most is None else most]
                case code.Reduce(operator="count", source=source) if _zone_read(source):
                    ends += [0, len(self._layout.things)]
                case code.Apply(op=op.ADD | op.SUBTRACT as sign, args=args) if depth:
                    (low, high), (least_added, most_added) = (self._extent(arg, inner, depth - 1) for arg in args)
                    if sign is op.SUBTRACT:
                        least_added, most_added = -most_added, -least_added
                    ends += [low + least_added, high + most_added]
                case _:
                    return -math.inf, math.inf
        return min(ends, default=0), max(ends, default=0)

    def _members(self, type_: Type) -> Sequence[int]:
        if type_ == t.PLACEMENT:
            return self._engine.tiling.every_placement()
        if type_ == t.ZONE:
            return [slot for zone in self._layout.rules.zones.values() for slot in self._layout.slots[zone]]
        return self._layout.members(type_)

    def _find_disguises(self) -> list[int]:
        kinds: set[int] = set()
        for step in self.steps:
            if isinstance(step, code.Do) and step.op in (op.MOVE_DISGUISED, op.TURN_INTO):
                kind = next(arg for arg in step.args if arg.type.base == "kind")
                kinds.update(_constants(kind) or self._layout.members(kind.type))
        return [self._layout.looks.disguise(kind) for kind in sorted(kinds)]

    def _showing(self, zone: Zone | None, *, faces: bool) -> collections.Counter[int]:
        """For each look that a thing or a face can have in the zone, how many of them can have it."""
        layout, found = self._layout, collections.Counter[int]()
        may_be_turned = zone is None or zone.one_face or self._turns_in_place
        for thing in layout.things:
            whole = layout.own_look[thing]
            sides = layout.looks.faces[whole]
            found.update(sides if faces else dict.fromkeys((whole, *sides), 1) if may_be_turned else (whole,))
        found.update(dict.fromkeys(self._disguises, len(layout.things)))
        return found


def _origins(value: code.Expr, bound: _Bound) -> Iterator[tuple[code.Expr, _Bound]]:
    """Formulas such that the value always is one of them, or for a list, is part of one of them."""
    pending = [(value, bound)]
    for node, names in pending:
        match node:
            case _ if len(pending) > _MOST_FOLLOWED:
                yield node, names
            case code.Var(local=local) if local in names:
                pending.append(names[local])
            case code.Filter(source=source):
                pending.append((source, names))
            case code.Apply(op=op.WITHOUT, args=args):
                pending.append((args[0], names))
            case code.Map(source=source, body=code.Apply(op=op.FACES, args=(code.Var(local=it),))) if it is node.local:
                pending.append((source, names))
            case code.Cond():
                pending += [(node.then, names), (node.otherwise, names)]
            case code.Bind():
                pending.append((node.body, {**names, node.local: (node.value, names)}))
            case code.Call(target=code.Routine(body=(code.Return(value=code.Expr() as result),), parameters=given)):
                pending.append((result, {local: (arg, names) for local, arg in zip(given, node.args, strict=False)}))
            case _:
                yield node, names


def _constants(value: code.Expr) -> set[int] | None:
    """All that a value or its items can be, if the rules spell that out."""
    found: set[int] = set()
    for origin, _ in _origins(value, {}):
        if not isinstance(origin, code.Const):
            return None
        found.update(origin.value if isinstance(origin.value, tuple) else [origin.value])
    return found - {None}


def _zone_read(source: code.Expr) -> Zone | None:
    """The zone, if the list is the things in one."""
    match source:
        case code.Read(address=code.Address(store=Zone() as zone)):
            return zone
    return None
