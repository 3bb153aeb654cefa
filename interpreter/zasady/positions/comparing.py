"""Whether things on the table are as a position describes them."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Sequence

from zasady.engine.tabletop import Tabletop, thing_of
from zasady.model import types as t
from zasady.positions.bipartite import match
from zasady.positions.box import box_of
from zasady.positions.position import Contents, Piece, Setting


def looks_like(table: Tabletop, thing: int, piece: Piece) -> bool:
    layout, box = table.layout, box_of(table.layout)
    look = layout.looks.all[table.look(thing)]
    if piece.owner not in (None, layout.owner[thing]):
        return False
    if piece.disguise is not None:
        if not look.face_down or look.faces[0].kind != piece.disguise:
            return False
        look = layout.looks.all[layout.own_look[thing]]
    if piece.faces and not any(look.shown in (None, index) for index in box.firsts(piece.faces, look.faces)):
        return False
    holdings = piece.holdings
    return all(holds(table, it, thing) for it in holdings.zones) and all(
        is_set(table, it, thing) for it in holdings.counters
    )


def holds(table: Tabletop, contents: Contents, *carrier: int) -> bool:
    """A zone holds just these, in any order. For a stack, a list tells what lies on top; for a row, each place."""
    things = table.lying_in(table.layout.address(contents.zone, *carrier, *contents.owners))
    pieces = contents.pieces
    if contents.is_number or not pieces:
        return len(things) == len(pieces)
    if contents.zone.stack:
        pairs = zip(things, pieces, strict=False)
        is_long_enough = len(things) == len(pieces) if contents.zone.is_row else len(things) >= len(pieces)
        return is_long_enough and all(looks_like(table, *pair) for pair in pairs)
    return _are(table, things, pieces)


def _are(table: Tabletop, things: Sequence[int], pieces: Sequence[Piece]) -> bool:
    if len(things) != len(pieces):
        return False
    # Pieces that are written as one, such as `20 ID`, ask the same of a thing.
    alike = {piece.span: piece for piece in pieces}
    fits = {n: [it for it in alike if looks_like(table, thing, alike[it])] for n, thing in enumerate(things)}
    return sum(map(len, match(fits, Tally(piece.span for piece in pieces)).values())) == len(things)


def is_set(table: Tabletop, setting: Setting, *carrier: int) -> bool:
    found = table.at(table.layout.address(setting.counter, *carrier, *setting.owners))
    wanted, type_ = setting.value, setting.counter.type
    if (type_.item or type_) not in (t.THING, t.FACE) or wanted is None or found is None:
        return bool(found == wanted)
    if type_.is_list:
        return _are(table, [thing_of(it) for it in found], wanted)
    return looks_like(table, thing_of(found), wanted)
