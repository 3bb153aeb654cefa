"""Writes a state's table down as a position."""

from __future__ import annotations

import itertools
from typing import Any

from zasady.engine.queries.plain import link_data, plain_data
from zasady.engine.state import State, machine_of, tabletop_of
from zasady.engine.tabletop import Tabletop, thing_of
from zasady.model import types as t
from zasady.model.rules import Counter, Face, Store, Zone
from zasady.model.types import Type
from zasady.positions.box import box_of

Json = dict[str, Any]


def describe(state: State) -> Json:
    """The whole table with its secrets, leaving out what is as at the start. Play from it begins the phase anew."""
    table = tabletop_of(state)
    layout, rules, writer, seats = table.layout, table.engine.rules, Describer(table), t.list_of(t.PLAYER)
    named_dice = any(type_ != t.NUMBER for type_, _ in rules.dice.values())
    position = {
        "turn": writer.value(t.PLAYER, table.turn),
        "phase": table.phase,
        "passes": {name: count for name, count in table.passes.items() if count},
        "out": writer.value(seats, table.out),
        "extra_turns": writer.value(seats, table.extra_turns),
        "winners": writer.value(seats, table.winners),
        "dice": writer.value(t.list_of(t.KIND if named_dice else t.NUMBER), table.dice),
        "players": [writer.holdings(t.PLAYER, seat) for seat in range(layout.players)],
        "regions": writer.of_each(t.REGION),
        "spaces": writer.of_each(t.SPACE),
        "links": [link_data(made, writer.value) for made in table.links()],
        "shared": writer.holdings(None, 0),
    }
    is_draw = "draw" in state.results() if state.over else False
    is_implied = is_draw == machine_of(state).are_rivals(tuple(table.winners))
    return {key: value for key, value in position.items() if value} | ({} if is_implied else {"draw": is_draw})


def flow(data: object) -> str:
    """Plain data on one line, as people write it in YAML."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{key}: {flow(value)}" for key, value in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(map(flow, data)) + "]"
    return str(data).lower() if data is None or isinstance(data, bool) else str(data)


class Describer:
    def __init__(self, table: Tabletop) -> None:
        self._table, self._layout, self._names = table, table.layout, table.engine.names
        self._looks, self._box, self._stores = (
            table.layout.looks,
            box_of(table.layout),
            table.engine.rules.declared_stores,
        )

    def of_each(self, type_: Type) -> Json:
        found = {self._names.key(type_, owner): self.holdings(type_, owner) for owner in self._layout.members(type_)}
        return {name: holdings for name, holdings in found.items() if holdings}

    def holdings(self, owner_type: Type | None, owner: int) -> Json:
        owners = (owner,) if owner_type else ()
        found = {store.id: self._nested(store, owners) for store in self._stores if store.owner == owner_type}
        return {name: written for name, written in found.items() if written != {}}

    def _nested(self, store: Store, owners: tuple[int, ...]) -> Any:
        """An empty dict where there is nothing to say."""
        layout, table = self._layout, self._table
        if len(owners) < len(store.per):
            type_ = store.per[len(owners)]
            found = {self._names.key(type_, it): self._nested(store, (*owners, it)) for it in layout.members(type_)}
            return {name: written for name, written in found.items() if written != {}}
        slot = layout.address(store, *owners)
        if isinstance(store, Counter):
            return {} if table.is_as_at_start(slot) else self.value(store.type, table.at(slot))
        assert isinstance(store, Zone)
        things = table.lying_in(slot)
        if not store.stack:
            things = [thing for thing in things if not self._is_at_rest(thing, slot)]
        return self.things(things, layout.player_at[slot]) or {}

    def _is_at_rest(self, thing: int, zone: int) -> bool:
        layout = self._layout
        as_printed = self._table.look(thing) == layout.own_look[thing]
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
        layout, number = self._layout, self._table.look(thing)
        look, owner = self._looks.all[number], layout.owner[thing]
        more = self.holdings(t.THING, thing)
        if look.face_down:
            really = self._written(layout.own_look[thing])
            found: Json = {"kind": layout.rules.kinds[look.faces[0].kind].id, "really": really}
        else:
            line = self._written(number)
            found = {"kind": line} if isinstance(line, str) else {"faces": line}
            shows_all = not layout.zone_at(self._table.zone_of(thing)).one_face
            if shows_all and len(look.faces) > 1 and look.shown is not None:
                found["turned"] = True
        is_foreign = owner not in (None, seat)
        if list(found) == ["kind"] and not more:
            return f"{found['kind']} of {self._names.key(t.PLAYER, owner)}" if is_foreign else str(found["kind"])
        return found | ({"owner": self._names.key(t.PLAYER, owner)} if is_foreign else {}) | more

    def _written(self, number: int) -> str | list[Json]:
        """The shortest description that fits only this look."""
        look, box = self._looks.all[number], self._box
        first = look.shown or 0
        faces = [box.in_full(it) for it in (look.faces[first], *look.faces[:first], *look.faces[first + 1 :])]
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
        return " / ".join(" ".join([name, *map(flow, it.values())]) for name, it in zip(ids, fields, strict=True))

    def _field(self, face: Face, name: str, value: Any) -> Any:
        return self.value(self._names.field_type(face.kind, name), value)

    def value(self, type_: Type, value: Any) -> Any:
        if value is None:
            return "none"
        if type_ in (t.PLAYER, t.REGION):
            return self._names.key(type_, value)
        if type_ not in (t.THING, t.FACE):
            return plain_data(self._table.engine, type_, value, self.value)
        line, owner = self._written(self._table.look(thing_of(value))), self._layout.owner[thing_of(value)]
        if not isinstance(line, str):
            return {"faces": line}
        return line if owner is None else f"{line} of {self._names.key(t.PLAYER, owner)}"
