"""Whether things on the table are as a position describes them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.tables.slots import THING_BITS, Slots
from zasady.model import types as t
from zasady.positions.box import box_of
from zasady.positions.model import Contents, Piece, Setting


def lying_in(engine: Engine, slots: Slots, zone: int) -> list[int]:
    """Without what they carry, and a stack from the top."""
    things = [thing for thing in slots[zone] if slots[thing + engine.layout.place] == zone]
    return things[::-1] if engine.layout.zone_at(zone).stack else things


def looks_like(engine: Engine, slots: Slots, thing: int, piece: Piece) -> bool:
    layout, box = engine.layout, box_of(engine.layout)
    look = layout.looks.all[slots[thing]]
    if piece.owner not in (None, layout.owner[thing]):
        return False
    if piece.disguise is not None:
        if not look.face_down or look.faces[0].kind != piece.disguise:
            return False
        look = layout.looks.all[layout.own_look[thing]]
    if piece.faces and not any(look.shown in (None, index) for index in box.firsts(piece.faces, look.faces)):
        return False
    holdings = piece.holdings
    return all(holds(engine, slots, it, thing) for it in holdings.zones) and all(
        is_set(engine, slots, it, thing) for it in holdings.counters
    )


def holds(engine: Engine, slots: Slots, contents: Contents, *carrier: int) -> bool:
    """A zone holds just these, in any order. For a stack, a list tells what lies on top."""
    things = lying_in(engine, slots, engine.layout.address(contents.zone, *carrier, *contents.owners))
    pieces = contents.pieces
    if contents.is_number or not pieces:
        return len(things) == len(pieces)
    if contents.zone.stack:
        pairs = zip(things, pieces, strict=False)
        return len(things) >= len(pieces) and all(looks_like(engine, slots, *pair) for pair in pairs)
    return _are(engine, slots, things, pieces)


def _are(engine: Engine, slots: Slots, things: Sequence[int], pieces: Sequence[Piece]) -> bool:
    if len(things) != len(pieces):
        return False
    # Pieces that are written as one, such as `20 ID`, ask the same of a thing.
    alike = {piece.span: piece for piece in pieces}
    fits = {
        span: [n for n, it in enumerate(things) if looks_like(engine, slots, it, piece)]
        for span, piece in alike.items()
    }
    taker: dict[int, Piece] = {}
    taken: dict[Piece, int] = {}
    for piece in pieces:
        wanted_by: dict[int, Piece] = {}
        queue, asked, free = [piece], set(), None
        for asking in queue:
            if asking.span not in asked:
                asked.add(asking.span)
                new = [index for index in fits[asking.span] if index not in wanted_by]
                free = next((index for index in new if index not in taker), None)
                wanted_by |= dict.fromkeys(new if free is None else [free], asking)
                if free is not None:
                    break
                queue += [taker[index] for index in new]
        if free is None:
            return False
        while free is not None:
            mover = taker[free] = wanted_by[free]
            taken[mover], free = free, taken.get(mover)
    return True


def is_set(engine: Engine, slots: Slots, setting: Setting, *carrier: int) -> bool:
    found: Any = slots[engine.layout.address(setting.counter, *carrier, *setting.owners)]
    wanted, type_ = setting.value, setting.counter.type
    if (type_.item or type_) not in (t.THING, t.FACE) or wanted is None or found is None:
        return bool(found == wanted)
    if type_.is_list:
        return _are(engine, slots, [it & THING_BITS for it in found], wanted)
    return looks_like(engine, slots, found & THING_BITS, wanted)
