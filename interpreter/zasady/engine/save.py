"""Saves: a whole state as JSON text. Everything read back is checked against the game's own types."""

from __future__ import annotations

import hashlib
import json
from collections import Counter as Tally
from typing import Any

from zasady.engine.engine import Engine, Point
from zasady.engine.kernel import journal, luck
from zasady.engine.machine import Machine
from zasady.engine.queries.plain import plain_data
from zasady.engine.secrets import past
from zasady.engine.secrets.knowledge import Knowledge, Recollection, face_down_things, knowledge_of
from zasady.engine.secrets.paused import Paused
from zasady.engine.secrets.replay import has_hidden_values
from zasady.engine.tables import slots as head
from zasady.engine.tables.looks import Look
from zasady.engine.tables.slots import FACE_SHIFT, FIRST_THING, THING_BITS, Frames, Slots
from zasady.errors import Error, printable
from zasady.files.untrusted import brief, json_size, parse_json
from zasady.model import limits
from zasady.model import types as t
from zasady.model.rules import Counter, Face, Zone
from zasady.model.types import Type

FORMAT = 1
MOST_CHARACTERS = 20_000_000
MOST_VALUES = 2_000_000

Json = dict[str, Any]

_SEATS = t.list_of(t.PLAYER)
_HEAD = {
    "turn": (head.TURN, t.PLAYER),
    "winners": (head.WINNERS, _SEATS),
    "living": (head.LIVING, _SEATS),
    "extra_turns": (head.EXTRA, _SEATS),
    "dice": (head.FORCED, t.list_of(t.NUMBER)),
}


def dump(identity: Json, engine: Engine, slots: Slots, frames: Frames) -> str:
    layout, codec, places = engine.layout, _Codec(engine), _point_names(engine.code.points)
    paused = [Paused(engine, slots, frames, seat) for seat in _readers(engine)]
    data = {
        "save": FORMAT,
        **identity,
        "players": layout.players,
        "chance": "explicit" if engine.explicit else "seeded",
        "luck": f"{slots[head.LUCK]:016x}",
        **{name: codec.write(type_, slots[slot]) for name, (slot, type_) in _HEAD.items()},
        "undecided": codec.write(t.THINGS, sorted(slots[head.UNDECIDED])),
        "looks": [
            [thing - FIRST_THING, codec.write(t.LOOK, slots[thing])]
            for thing in layout.things
            if slots[thing] != layout.own_look[thing]
        ],
        "stores": [
            [codec.write(t.ZONE, slot), codec.write(_type_of(store), slots[slot])]
            for store in layout.stores
            for slot in layout.slots[store]
            if slots[slot] != engine.blank[slot]
        ],
        "waiting": [[places[frame[0]], *_write_locals(engine, codec, frame)] for frame in frames],
        "knowledge": [_write_knowledge(engine, codec, knowledge_of(slots, seat)) for seat in _readers(engine)],
        "hidden_picks": [codec.write(t.THINGS, sorted(it.hidden_picks & set(layout.things))) for it in paused],
    }
    machine, seats = Machine(engine, slots, frames), range(layout.players)
    if slots[head.IS_DRAW] not in (None, machine.are_rivals(slots[head.WINNERS])):
        data["draw"] = slots[head.IS_DRAW]
    # Samples draw hidden values by playing the game again, so a state that has some keeps the way there.
    if any(has_hidden_values(machine, knowledge_of(slots, seat), paused[seat]) for seat in seats):
        story = past.story(slots)
        if story and len(story[1]) <= past.MOST_MOVES:
            data["past"] = {"luck": f"{story[0]:016x}", "moves": story[1]}
    return json.dumps(data | {"checksum": _checksum(data)}, separators=(",", ":"))


def _checksum(data: Json) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def _type_of(store: object) -> Type:
    return store.type if isinstance(store, Counter) else t.THINGS


def _readers(engine: Engine) -> list[int | None]:
    return [*range(engine.layout.players), None]


def _point_names(points: list[Point]) -> dict[int, str]:
    """Names for the places where play can wait, which do not depend on how the compiler numbers them."""
    seen: Tally[tuple[str, str]] = Tally()
    names = {}
    for number, point in enumerate(points):
        if point.role in ("answer", "call", "mark"):
            seen[point.routine.title, point.role] += 1
            names[number] = f"{point.routine.title}: {point.role} {seen[point.routine.title, point.role]}"
    return names


def _write_locals(engine: Engine, codec: _Codec, frame: head.Frame) -> list[Any]:
    pairs = list(zip(engine.code.points[frame[0]].locals, frame[1:], strict=True))
    is_brief = all(value == local.type.blank for local, value in pairs if local.optional)
    return [codec.write(local.type, value) for local, value in pairs if not (is_brief and local.optional)]


def _write_knowledge(engine: Engine, codec: _Codec, known: Knowledge) -> Json:
    groups: dict[int, list[int]] = {}
    for thing in engine.layout.things:
        if not known.is_pinned(thing):
            groups.setdefault(known.may_be[thing], []).append(thing - FIRST_THING)
    return {
        "may_be": {f"{mask >> FIRST_THING:x}": things for mask, things in groups.items()},
        "unsure": [codec.write(t.ZONE, slot) for slot in sorted(known.unsure)],
    }


def parse(text: object) -> Json:
    """The save's data, once it is known to be whole."""
    if not isinstance(text, str | bytes) or len(text) > MOST_CHARACTERS:
        raise Error(f"A save is the text that state.save() gave, of at most {MOST_CHARACTERS:,} characters.")
    if json_size(text) > MOST_VALUES:
        raise Error(f"This is too large: a save has at most {MOST_VALUES:,} keys and values.")
    try:
        data = parse_json(text)
        checksum = data.pop("checksum", None) if isinstance(data, dict) else None
        is_whole = checksum is not None and checksum == _checksum(data)
    except (ValueError, RecursionError):
        raise Error("This save is damaged or cut short: it is not valid JSON.") from None
    if not isinstance(data, dict) or "save" not in data:
        raise Error("This is not a save. A save is the text that state.save() gave.")
    if data["save"] != FORMAT:
        raise Error(
            printable(f"This save has format {brief(data['save'], 20)}; this version of Zasady reads {FORMAT}.")
        )
    if not is_whole:
        raise Error("This save is damaged: its contents do not match its checksum.")
    return data


def read(data: Json, engine: Engine) -> tuple[Slots, Frames]:
    try:
        slots, frames = _read_table(data, engine), _read_frames(data["waiting"], engine)
        table = slots[:]
        known = {
            seat: _read_knowledge(engine, table, seat, entry)
            for seat, entry in zip(_readers(engine), data["knowledge"], strict=True)
        }
        start = journal.Start(journal.PAUSED, frames, slots[head.LUCK])
        start.hidden_picks = [_Codec(engine).read(t.THINGS, things) for things in data["hidden_picks"]]
        _require(len(start.hidden_picks) == len(known))
        if "past" in data:
            moves = data["past"]["moves"]
            _require(isinstance(moves, list) and len(moves) <= past.MOST_MOVES and all(type(it) is str for it in moves))
            start.story = int(data["past"]["luck"], 16) & luck.WORD, moves
    except (ValueError, TypeError, KeyError, IndexError, AttributeError):
        raise Error("This save is damaged: it does not describe a state of this game.") from None
    slots[head.JOURNAL] = (None, journal.ROOT, table, Recollection(known), start)
    return slots, frames


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _read_table(data: Json, engine: Engine) -> Slots:
    layout, codec, slots = engine.layout, _Codec(engine), engine.blank[:]
    slots[head.LUCK], slots[head.ASK] = int(data["luck"], 16) & luck.WORD, {}
    for name, (slot, type_) in _HEAD.items():
        slots[slot] = codec.read(type_, data[name], certain=True)
    if "draw" in data:
        slots[head.IS_DRAW] = codec.read(t.FLAG, data["draw"])
    slots[head.UNDECIDED] = frozenset(codec.read(t.THINGS, data["undecided"]))
    _require(len(data["looks"]) <= len(layout.things) and len(data["stores"]) <= layout.size)
    for thing, look in data["looks"]:
        slots[codec.read(t.THING, thing)] = codec.read(t.LOOK, look)
    for place, value in data["stores"]:
        slot = codec.slot(place)
        slots[slot] = codec.read(_type_of(layout.store_at[slot]), value)
    placed: list[int] = []
    # Carried zones come last, since their things are also listed in the zone around them.
    for zone in sorted(engine.rules.zones.values(), key=lambda zone: zone.carried):
        for slot in layout.slots[zone]:
            placed += () if zone.carried else slots[slot]
            for thing in slots[slot]:
                _require(not zone.carried or layout.carrier_at[slots[thing + layout.place]] is None)
                slots[thing + layout.place] = slot
    _require(sorted(placed) == list(layout.things))
    for thing in layout.things:
        zone_slot, carriers = slots[thing + layout.place], {thing}
        while (carrier := layout.carrier_at[zone_slot]) is not None:
            _require(carrier not in carriers)
            carriers.add(carrier)
            zone_slot = slots[carrier + layout.place]
        _require(len(carriers) == 1 or thing in slots[zone_slot])
    return slots


def _read_frames(written: Any, engine: Engine) -> Frames:
    codec, points = _Codec(engine), engine.code.points
    numbers = {name: number for number, name in _point_names(points).items()}
    frames: list[tuple[Any, ...]] = []
    for name, *values in written:
        if name in numbers and len(whole := _in_full(points[numbers[name]], values)) == len(
            points[numbers[name]].locals
        ):
            number, values = numbers[name], whole
        else:
            number, values = _from_unfolded(engine, name, values)
        _require((points[number].role == "answer") == (not frames))
        pairs = zip(points[number].locals, values, strict=True)
        frames.append((number, *(codec.read(local.type, value) for local, value in pairs)))
    _require(not frames or engine.code.points[frames[-1][0]].routine is engine.program.main)
    return tuple(frames)


def _in_full(point: Point, values: list[Any]) -> list[Any]:
    """With the optional locals, if they were left out."""
    if len(values) != sum(not local.optional for local in point.locals):
        return values
    given = iter(values)
    return [([] if it.type.is_list else it.type.blank) if it.optional else next(given) for it in point.locals]


def _from_unfolded(engine: Engine, name: str, values: list[Any]) -> tuple[int, list[Any]]:
    """The first release kept more in the frames of a huge game, as it gave up folding values there."""
    unfolded = engine.code.unfolded_points()
    old = unfolded[{name: number for number, name in _point_names(unfolded).items()}[name]]
    spot = (old.role, old.routine, old.statement and old.statement.span)
    for number, point in enumerate(engine.code.points):
        if (point.role, point.routine, point.statement and point.statement.span) == spot:
            kept = iter(zip(old.locals, _in_full(old, values), strict=True))
            return number, [next((it for local, it in kept if local.name == own.name), None) for own in point.locals]
    raise ValueError


def _read_knowledge(engine: Engine, slots: Slots, seat: int | None, written: Json) -> Knowledge:
    known, codec, things = Knowledge.of_everything(engine, seat), _Codec(engine), engine.layout.things
    for digits, members in written["may_be"].items():
        mask = int(digits, 16) << FIRST_THING
        for thing in codec.read(t.THINGS, members):
            _require(0 < mask < 1 << things.stop and mask >> thing & 1)
            known.may_be[thing] = mask
    known.face_down = face_down_things(engine, slots)
    known.unsure = set(map(codec.slot, written["unsure"]))
    stores = [engine.layout.store_at[slot] for slot in known.unsure]
    _require(all(isinstance(store, Counter) and store.seen_by != "all" for store in stores))
    return known


class _Codec:
    """Values by their types. Kinds go by id, things by their place in the box, and the rest by number."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._layout, self._kinds = engine, engine.layout, engine.rules.kinds
        self._kind_numbers = {kind.id: kind.index for kind in self._kinds}
        self._stores = {self._store_name(store): store for store in self._layout.stores}

    @staticmethod
    def _store_name(store: Any) -> str:
        return f"{store.role} {store.id}" if isinstance(store, Counter) and store.role != "counter" else str(store.id)

    def write(self, type_: Type, value: Any) -> Any:
        if value is None:
            return None
        match type_.base:
            case "amounts":
                return list(value)
            case "space" | "placement":
                return value
            case "thing":
                return value - FIRST_THING
            case "face":
                return [(value & THING_BITS) - FIRST_THING, self.write(t.LOOK, value >> FACE_SHIFT)]
            case "zone":
                store, owners = self._layout.describe(value)
                return [self._store_name(store), *map(self.write, store.per, owners)]
            case "look":
                look, field_type = self._layout.looks.all[value], self._engine.names.field_type
                faces = [
                    [self._kinds[kind].id, {name: self.write(field_type(kind, name), it) for name, it in printed}]
                    for kind, printed in ((face.kind, face.printed) for face in look.faces)
                ]
                return [faces, look.shown, look.face_down, list(look.unknown)]
        return plain_data(self._engine, type_, value, self.write)

    def slot(self, written: Any) -> int:
        store = self._stores[written[0]]
        pairs = zip(store.per, written[1:], strict=True)
        return self._layout.address(store, *(self.read(type_, owner, certain=True) for type_, owner in pairs))

    def read(self, type_: Type, written: Any, *, certain: bool = False) -> Any:
        if written is None and not certain and (type_.may_be_none or type_.base == "amounts"):
            return None
        match type_.base:
            case "list" | "amounts":
                _require(isinstance(written, list) and len(written) <= limits.LIST)
                _require(type_.is_list or len(written) == len(self._engine.rules.kinds_of(type_.catalogue)))
                return tuple(self.read(type_.item or t.NUMBER, item, certain=True) for item in written)
            case "kind":
                _require(self._kind_numbers[written] in self._layout.members(type_))
                return self._kind_numbers[written]
            case "sort":
                return sum(1 << kind for kind in set(self.read(t.list_of(t.KIND), written)))
            case "face":
                return self.read(t.LOOK, written[1]) << FACE_SHIFT | self.read(t.THING, written[0], certain=True)
            case "zone":
                _require(isinstance(self._stores[written[0]], Zone))
                return self.slot(written)
            case "look":
                return self._look(*written)
            case "flag":
                _require(isinstance(written, bool))
                return written
        _require(type(written) is int)
        if type_ == t.NUMBER:
            return written
        number = written + FIRST_THING if type_ == t.THING else written
        _require(number in self._layout.members(type_))
        return number

    def _look(self, written: Any, shown: Any, face_down: Any, unknown: Any) -> int:
        faces, field_type = [], self._engine.names.field_type
        for name, printed in written:
            kind = self._kind_numbers[name]
            faces.append(Face(kind, tuple((key, self.read(field_type(kind, key), it)) for key, it in printed.items())))
        _require(0 < len(faces) <= limits.NESTING and all(isinstance(name, str) for name in unknown))
        _require((type(shown) is int and shown in range(len(faces))) or (shown is None and len(faces) > 1))
        return self._layout.looks.number(Look(tuple(faces), shown, bool(face_down), tuple(unknown)))
