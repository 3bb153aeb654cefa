"""Puts the picked things, the counters and the links into a state's slots."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.tables.slots import EXTRA, FACE_SHIFT, FORCED, LIVING, WINNERS, Slots
from zasady.errors import Report
from zasady.model import types as t
from zasady.positions.matching import looks_like
from zasady.positions.model import Holdings, Piece, Position, Setting
from zasady.positions.picking import Pick


def name_of(engine: Engine, piece: Piece) -> str:
    """For messages; empty for an unspecified thing."""
    kinds, names = engine.rules.kinds, engine.names
    faces = (
        " ".join(
            [kinds[face.kind].id, *(names.key(names.field_type(face.kind, name), it) for name, it in face.printed)]
        )
        for face in piece.faces
    )
    return kinds[piece.disguise].id if piece.disguise is not None and not piece.faces else " / ".join(faces)


def lay(engine: Engine, position: Position, picks: dict[Piece, Pick], at_home: list[int], report: Report) -> Slots:
    """`at_home` holds all things, in the order that those left in a hidden zone get."""
    layer = _Layer(engine, position, picks, report)
    layer.lay_unplaced(at_home)
    layer.lay_holdings(position.holdings, ())
    layer.lay_counters()
    layer.lay_flow()
    return layer.slots


class _Layer:
    def __init__(self, engine: Engine, position: Position, picks: dict[Piece, Pick], report: Report) -> None:
        self._engine, self._layout, self._position = engine, engine.layout, position
        self._picks, self._report = picks, report
        self.slots = engine.blank[:]

    def lay_unplaced(self, at_home: list[int]) -> None:
        layout, slots, rest = self._layout, self.slots, self._position.rest
        placed = {pick.thing for pick in self._picks.values()}
        zones: dict[int, list[int]] = {layout.home(thing): [] for thing in layout.things}
        for thing in at_home:
            if thing not in placed:
                leaves = rest and thing not in self._engine.things.barred[rest]
                slots[thing + layout.place] = zone = layout.address(rest) if rest and leaves else layout.home(thing)
                zones.setdefault(zone, []).append(thing)
        for zone, things in zones.items():
            slots[zone] = tuple(sorted(things) if layout.zone_at(zone).seen_by == "all" else things)

    def lay_holdings(self, holdings: Holdings, carrier: tuple[int, ...]) -> None:
        layout, slots = self._layout, self.slots
        for contents in holdings.zones:
            zone = layout.address(contents.zone, *carrier, *contents.owners)
            for piece in reversed(contents.pieces) if contents.zone.stack else contents.pieces:
                thing = self._picks[piece].thing or 0
                slots[thing], slots[thing + layout.place] = self._picks[piece].look, zone
                for slot in {zone, layout.root(slots, zone)}:
                    slots[slot] += (thing,)
                self.lay_holdings(piece.holdings, (thing,))

    def lay_counters(self) -> None:
        for setting, owners in self._settings():
            self.slots[self._layout.address(setting.counter, *owners)] = self._value(setting, setting.value)

    def _settings(self) -> Iterator[tuple[Setting, tuple[int, ...]]]:
        yield from ((setting, setting.owners) for setting in self._position.holdings.counters)
        for piece, pick in self._picks.items():
            yield from ((setting, (pick.thing or 0, *setting.owners)) for setting in piece.holdings.counters)

    def _value(self, setting: Setting, value: Any, taken: tuple[int, ...] = ()) -> Any:
        if isinstance(value, tuple):
            found: tuple[Any, ...] = ()
            for item in value:
                found += (self._value(setting, item, found),)
            return found
        if not isinstance(value, Piece):
            return value
        placed = [pick.thing or 0 for pick in self._picks.values()]
        things = (it for it in (*placed, *self._layout.things) if it not in taken)
        thing = next((it for it in things if looks_like(self._engine, self.slots, it, value)), None)
        if thing is None:
            self._report.error(
                value.span, "wrong-value", f"There is no '{name_of(self._engine, value)}' in this position."
            )
        elif (setting.counter.type.item or setting.counter.type) == t.FACE:
            faces = self._layout.looks.faces[self.slots[thing]]
            face = next((it for it in faces if self._layout.looks.kind[it] == value.faces[0].kind), faces[0])
            return face << FACE_SHIFT | thing
        return thing

    def lay_flow(self) -> None:
        layout, slots, position = self._layout, self.slots, self._position
        for made in position.links or ():
            assert made.link.made
            for here, there in [(made.start, made.end), (made.end, made.start)][: 1 if made.link.one_way else 2]:
                slot = layout.address(made.link.made, here, made.owner)
                slots[slot] = tuple(sorted({*slots[slot], there}))
        slots[LIVING] = tuple(seat for seat in range(layout.players) if seat not in (position.out or ()))
        slots[EXTRA], slots[FORCED] = position.extra_turns or (), position.dice
        slots[WINNERS] = tuple(sorted(set(position.winners or ())))
        for name, count in position.passes.items():
            slots[layout.address(layout.rules.phases[name].passes)] = count
