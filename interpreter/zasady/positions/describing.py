"""Writes a state's table down as a position."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.state import State, machine_of
from zasady.engine.tables.looks import bits
from zasady.engine.tables.slots import EXTRA, FORCED, LIVING, THING_BITS, TURN, WINNERS, Slots
from zasady.model import types as t
from zasady.model.rules import Counter, Face, Store, Zone
from zasady.model.types import Type
from zasady.positions.box import box_of
from zasady.positions.faces import printed_fields
from zasady.positions.matching import lying_in

Json = dict[str, Any]


def describe(state: State) -> Json:
    """The whole table with its secrets, leaving out what is as at the start. Play from it begins the phase anew."""
    engine, slots = machine_of(state).engine, machine_of(state).slots
    layout, rules, writer = engine.layout, engine.rules, Describer(engine, slots)
    phase = current_phase(state)
    passes = {name: slots[layout.address(it.passes)] for name, it in rules.phases.items()}
    named_dice = any(type_ != t.NUMBER for type_, _ in rules.dice.values())
    position = {
        "turn": writer.value(t.PLAYER, slots[TURN]),
        "phase": phase,
        "passes": {name: count for name, count in passes.items() if count},
        "out": [writer.value(t.PLAYER, seat) for seat in range(layout.players) if seat not in slots[LIVING]],
        "extra_turns": writer.value(t.list_of(t.PLAYER), slots[EXTRA]),
        "winners": writer.value(t.list_of(t.PLAYER), slots[WINNERS]),
        "dice": writer.value(t.list_of(t.KIND if named_dice else t.NUMBER), slots[FORCED]),
        "players": [writer.holdings(t.PLAYER, seat) for seat in range(layout.players)],
        "regions": writer.of_each(t.REGION),
        "spaces": writer.of_each(t.SPACE),
        "links": list(writer.links()),
        "shared": writer.holdings(None, 0),
    }
    return {key: value for key, value in position.items() if value}


def current_phase(state: State) -> str | None:
    phases = (machine_of(state).engine.code.points[frame[0]].routine.phase for frame in machine_of(state).frames)
    return next(filter(None, phases), None)


class Describer:
    def __init__(self, engine: Engine, slots: Slots) -> None:
        self._engine, self._layout, self._slots, self._names = engine, engine.layout, slots, engine.names
        self._looks, self._box = engine.layout.looks, box_of(engine.layout)

    def of_each(self, type_: Type) -> Json:
        found = {self._names.key(type_, owner): self.holdings(type_, owner) for owner in self._layout.members(type_)}
        return {name: holdings for name, holdings in found.items() if holdings}

    def holdings(self, owner_type: Type | None, owner: int) -> Json:
        found = {}
        for store in self._layout.stores:
            first = store.per[0] if store.per and store.per[0].base != "kind" else None
            if first == owner_type and (not isinstance(store, Counter) or store.role == "counter"):
                written = self._nested(store, (owner,) if first else ())
                if written != {}:
                    found[store.id] = written
        return found

    def _nested(self, store: Store, owners: tuple[int, ...]) -> Any:
        """An empty dict where there is nothing to say."""
        layout, slots = self._layout, self._slots
        if len(owners) < len(store.per):
            type_ = store.per[len(owners)]
            found = {self._names.key(type_, it): self._nested(store, (*owners, it)) for it in layout.members(type_)}
            return {name: written for name, written in found.items() if written != {}}
        slot = layout.address(store, *owners)
        if isinstance(store, Counter):
            return {} if slots[slot] == self._engine.blank[slot] else self.value(store.type, slots[slot])
        assert isinstance(store, Zone)
        things = lying_in(self._engine, slots, slot)
        if not store.stack:
            things = [thing for thing in things if not self._is_at_rest(thing, slot)]
        return self.things(things, layout.player_at[slot]) or {}

    def _is_at_rest(self, thing: int, zone: int) -> bool:
        layout = self._layout
        as_printed = self._slots[thing] == layout.own_look[thing]
        return zone == layout.home(thing) and as_printed and not self.holdings(t.THING, thing)

    def things(self, things: list[int], seat: int | None) -> list[Any]:
        written: list[Any] = []
        for item, run in itertools.groupby(self.thing(thing, seat) for thing in things):
            count = len(list(run))
            written.append(
                item if count == 1 else f"{count} {item}" if isinstance(item, str) else item | {"copies": count}
            )
        return written

    def thing(self, thing: int, seat: int | None = None) -> str | Json:
        layout, number = self._layout, self._slots[thing]
        look, owner = self._looks.all[number], layout.owner[thing]
        more = self.holdings(t.THING, thing)
        if look.face_down:
            really = self._written(layout.own_look[thing])
            found: Json = {"kind": layout.rules.kinds[look.faces[0].kind].id, "really": really}
        else:
            line = self._written(number)
            found = {"kind": line} if isinstance(line, str) else {"faces": line}
            if (
                len(look.faces) > 1
                and look.shown is not None
                and not layout.zone_at(self._slots[thing + layout.place]).one_face
            ):
                found["turned"] = True
        is_foreign = owner not in (None, seat)
        if list(found) == ["kind"] and not more:
            return f"{found['kind']} of {self._names.key(t.PLAYER, owner)}" if is_foreign else str(found["kind"])
        return found | ({"owner": self._names.key(t.PLAYER, owner)} if is_foreign else {}) | more

    def _written(self, number: int) -> str | list[Json]:
        """The shortest description that fits only this look."""
        look, box = self._looks.all[number], self._box
        first = look.shown or 0
        faces = [self._in_full(it) for it in (look.faces[first], *look.faces[:first], *look.faces[first + 1 :])]
        bare = [Face(face.kind, ()) for face in faces]
        if look.unknown:
            faces = [Face(faces[0].kind, tuple(it for it in faces[0].printed if it[0] not in look.unknown))]
        tries = [bare] if look.shown is None else [bare[:1], faces[:1], [faces[0], *bare[1:]]]
        for short in [] if look.unknown else tries:
            if [it.look for it in box.printed(tuple(short), one_face=look.shown is not None)] == [number]:
                faces = short
                break
        fields = [{name: self._field(face, name, it) for name, it in face.printed} for face in faces]
        ids = [self._layout.rules.kinds[face.kind].id for face in faces]
        if any(isinstance(value, list | dict) for printed in fields for value in printed.values()):
            return [{"kind": name, **printed} for name, printed in zip(ids, fields, strict=True)]
        words = (
            [name, *(str(it).lower() if isinstance(it, bool) else str(it) for it in printed.values())]
            for name, printed in zip(ids, fields, strict=True)
        )
        return " / ".join(map(" ".join, words))

    def _in_full(self, face: Face) -> Face:
        values = self._looks.values(face)
        names = [field.id for field in printed_fields(self._layout.rules, face.kind) if field.id in values]
        return Face(face.kind, tuple((name, values[name]) for name in names))

    def _field(self, face: Face, name: str, value: Any) -> Any:
        return self.value(self._names.field_type(face.kind, name), value)

    def value(self, type_: Type, value: Any) -> Any:
        kinds = self._layout.rules.kinds
        if value is None:
            return "none"
        match type_.base:
            case "number" | "flag":
                return value
            case "list":
                return [self.value(type_.item or t.NUMBER, item) for item in value]
            case "amounts":
                ids = (kinds[kind].id for kind in self._layout.rules.kinds_of(type_.catalogue))
                return dict(zip(ids, value, strict=True))
            case "sort":
                return [kinds[kind].id for kind in bits(value)]
            case "thing" | "face":
                thing, owner = value & THING_BITS, self._layout.owner[value & THING_BITS]
                line = self._written(self._slots[thing])
                if not isinstance(line, str):
                    return {"faces": line}
                return line if owner is None else f"{line} of {self._names.key(t.PLAYER, owner)}"
        return self._names.key(type_, value)

    def links(self) -> Iterator[Json]:
        for link in self._layout.rules.board.links.values():
            for slot, (here, owner) in self._layout.addresses(link.made) if link.made else ():
                for there in self._slots[slot]:
                    if link.one_way or here <= there:
                        ends = {"from": self._names.key(t.SPACE, here), "to": self._names.key(t.SPACE, there)}
                        yield {"link": link.id, **ends, "owner": self._names.key(t.PLAYER, owner)}
