"""The table as one seat knows it, as plain data in the notation of positions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.queries.plain import link_data, plain_data
from zasady.engine.secrets.knowledge import knowledge_of
from zasady.engine.tables.slots import (
    FACE_SHIFT,
    SUBJECT,
    THING_BITS,
    Frames,
    Slots,
    things_in,
)
from zasady.engine.tabletop import Tabletop
from zasady.model import types as t
from zasady.model.code import Ask, Local, Var
from zasady.model.rules import Counter, Face, Store, Zone
from zasady.model.secrecy import Answer
from zasady.model.types import Type

Json = dict[str, Any]


class Viewer:
    def __init__(self, engine: Engine, slots: Slots, seat: int | None) -> None:
        self._engine, self._layout, self._rules, self._slots = engine, engine.layout, engine.rules, slots
        self._seat, self._known = seat, knowledge_of(slots, seat)
        self._table, self._declared = Tabletop(engine, slots), engine.rules.declared_stores

    def view(self, frames: Frames, player: int) -> Json:
        layout, table = self._layout, Tabletop(self._engine, self._slots, frames)
        view: Json = {
            "seat": self._seat,
            "player": player if frames else None,
            "winners": table.winners,
            "turn": table.turn,
            "phase": table.phase,
            "passes": table.passes,
            "out": table.out,
            "extra_turns": table.extra_turns,
            "shared": self._stores(None, 0),
            "players": [self._stores(t.PLAYER, seat) for seat in range(layout.players)],
            "regions": [self._stores(t.REGION, region) for region in range(layout.regions) if self._rules.board.region],
            "spaces": {self._key(t.SPACE, space): self._stores(t.SPACE, space) for space in range(layout.spaces)},
            "links": [link_data(made, self.value) for made in table.links()],
        }
        if self._engine.secrets.open_marks:
            view["marks"] = list(self._all_marks())
        if frames and player == self._seat:
            view["question"] = self._question(frames)
        return view

    def _question(self, frames: Frames) -> Json:
        """What the deciding seat is asked, and what it has picked on the way there."""
        point = self._engine.code.points[frames[0][0]]
        assert isinstance(point.statement, Ask)
        about = self._slots[SUBJECT] if point.statement.subject else None
        picks = point.statement.picks
        picked = self.value(picks.type, frames[0][1 + point.locals.index(picks)]) if picks else []
        return {
            "labels": [offer.label for offer in point.statement.offers],
            "about": None if about is None else self.look(about),
            "picked": picked,
            "so_far": dict(self._so_far(frames)),
        }

    def _so_far(self, frames: Frames) -> Iterable[tuple[str, Any]]:
        """The choices and rolls that waiting steps still go by, where the seat has made or seen them."""
        for frame in reversed(frames):
            point = self._engine.code.points[frame[0]]
            values = dict(zip(point.locals, frame[1:], strict=True))
            for local, answer in self._engine.secrets.answers(point).items():
                step, value = answer.step, values[local]
                is_own = isinstance(step.player, Var) and values.get(step.player.local, -1) == self._seat
                is_seen = (is_own or not step.secret) and self._lies_open(local.type, value)
                if step is not point.statement and (is_seen or (is_own and isinstance(step, Ask))):
                    yield local.name, self.value(local.type, value)

    def _lies_open(self, type_: Type, value: Any) -> bool:
        things = things_in(value) if (type_.item or type_) in (t.THING, t.FACE) else ()
        return all(self._layout.sees(self._seat, self._slots[thing + self._layout.place]) for thing in things)

    def _key(self, type_: Type, value: int) -> str:
        return str(value) if type_ in (t.PLAYER, t.REGION) else self._engine.names.key(type_, value)

    def _stores(self, owner_type: Type | None, owner: int) -> Json:
        """The zones and counters of one owner; with no type, those that are shared or go by kind."""
        owners = (owner,) if owner_type else ()
        return {store.id: self._nested(store, owners) for store in self._declared if store.owner == owner_type}

    def _nested(self, store: Store, owners: tuple[int, ...]) -> Any:
        if len(owners) < len(store.per):
            type_ = store.per[len(owners)]
            return {self._key(type_, it): self._nested(store, (*owners, it)) for it in self._layout.members(type_)}
        slot = self._layout.address(store, *owners)
        if isinstance(store, Zone):
            return self.zone(slot)
        assert isinstance(store, Counter)
        value = self._slots[slot]
        if slot in self._known.unsure:
            return [None] * len(value) if store.type.is_list else None
        return self.value(store.type, value)

    def zone(self, slot: int) -> list[Json | None]:
        return [None if thing is None else self.thing(thing) for thing in self.listed(slot)]

    def listed(self, zone: int) -> list[int | None]:
        """The things that lie right in a zone, a stack from the top down; None for each that is unknown."""
        layout, known, things = self._layout, self._known, self._table.lying_in(zone)
        if layout.sees(self._seat, zone):
            return list(things)
        if layout.zone_at(zone).stack:
            return [thing if known.recognises(thing) else None for thing in things]
        named = sorted(
            filter(known.recognises, things), key=lambda thing: (layout.own_look[thing], layout.owner[thing])
        )
        return [*named, *[None] * (len(things) - len(named))]

    def marks(self, zone: int) -> list[Json]:
        """For each item of `listed`: the open counters of an unknown thing."""
        store, listed = self._layout.zone_at(zone), self.listed(zone)
        counters = [it for it in self._engine.secrets.open_marks if it.within is store]
        found = [
            {it.id: self._nested(it, (thing,)) for it in counters if self.is_in_use(self._layout.owned_by(it, thing))}
            for thing in self._table.lying_in(zone)
            if thing not in listed
        ]
        # In a heap, their order would tell which came first.
        unknown = iter(found if store.stack else sorted(found, key=str))
        return [next(unknown) if thing is None else {} for thing in listed]

    def _all_marks(self) -> Iterable[Json]:
        layout = self._layout
        for zone in dict.fromkeys(it.within for it in self._engine.secrets.open_marks if it.within):
            for slot, owners in layout.addresses(zone) if zone.owner != t.THING else ():
                of = [self.value(type_, it) for type_, it in zip(zone.per, owners, strict=True)]
                for index, counters in enumerate(self.marks(slot)):
                    if counters:
                        yield {"zone": zone.id, "of": of, "index": index, "counters": counters}

    def thing(self, thing: int) -> Json:
        layout, slots, known = self._layout, self._slots, self._known
        look = slots[thing]
        if not layout.sees(self._seat, slots[thing + layout.place]) and thing not in known.face_down:
            look = layout.looks.whole[look]
        found = self.look(look)
        if known.recognises(thing):
            if thing in known.face_down:
                found["really"] = self.look(layout.own_look[thing])
            if layout.owner[thing] is not None:
                found["owner"] = layout.owner[thing]
        for store in layout.thing_stores:
            if self.is_in_use(layout.owned_by(store, thing)):
                found[store.id] = self._nested(store, (thing,))
        return found

    def is_in_use(self, run: range) -> bool:
        """A thing's own zones and counters are left out while they are as they began."""
        part = slice(run.start, run.stop)
        return self._slots[part] != self._engine.blank[part] or not self._known.unsure.isdisjoint(run)

    def look(self, number: int) -> Json:
        look = self._layout.looks.all[number]
        if look.shown is None:
            return {"faces": [self._face(face, ()) for face in look.faces]}
        return self._face(look.faces[look.shown], look.unknown) | ({"face_down": True} if look.face_down else {})

    def _face(self, face: Face, unknown: tuple[str, ...]) -> Json:
        field_type = self._engine.names.field_type
        printed = {
            name: self.value(field_type(face.kind, name), it) for name, it in face.printed if name not in unknown
        }
        return {"kind": self._rules.kinds[face.kind].id, **printed}

    def value(self, type_: Type, value: Any) -> Any:
        if value is None:
            return None
        match type_.base:
            case "thing" | "face":
                thing = value & THING_BITS
                if thing in self._known.face_down or self._known.recognises(thing):
                    return self.look(value >> FACE_SHIFT if type_ == t.FACE else self._slots[thing])
                return None
            case "zone" if self._layout.carrier_at[value] is not None:
                return self._layout.zone_at(value).id
        return plain_data(self._engine, type_, value, self.value)


def answers_in_views(engine: Engine) -> list[tuple[Local, Answer]]:
    """Every choice and roll that a view may hold under `so_far`."""
    engine.code.function(engine.program.main)
    waiting = [point for point in engine.code.points if point.role in ("answer", "call")]
    return [
        it for point in waiting for it in engine.secrets.answers(point).items() if it[1].step is not point.statement
    ]
