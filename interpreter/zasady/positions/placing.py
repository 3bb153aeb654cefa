"""Puts the allocated things, the counters and the links on the table."""

from __future__ import annotations

from typing import Any

from zasady.engine.arrangement import Arrangement
from zasady.engine.engine import Engine
from zasady.errors import Report
from zasady.model import types as t
from zasady.positions.allocation import Pick
from zasady.positions.comparing import looks_like
from zasady.positions.position import Holdings, Piece, Position


def name_of(engine: Engine, piece: Piece) -> str:
    """For messages; empty for an unspecified thing."""
    if piece.disguise is not None and not piece.faces:
        return engine.rules.kinds[piece.disguise].id
    return " / ".join(map(engine.names.face_key, piece.faces))


def place(table: Arrangement, position: Position, picks: dict[Piece, Pick], order: list[int], report: Report) -> None:
    """`order` holds all things, in the order that those left in a hidden zone get."""
    layout, things = table.layout, {piece: pick.thing or 0 for piece, pick in picks.items()}
    placed = set(things.values())
    table.clear([thing for thing in order if thing not in placed], position.rest)

    def put(holdings: Holdings, *carrier: int) -> None:
        for contents in holdings.zones:
            for piece in reversed(contents.pieces) if contents.zone.is_listed_from_top else contents.pieces:
                table.set_look(things[piece], picks[piece].look)
                table.put(things[piece], layout.address(contents.zone, *carrier, *contents.owners))
                put(piece.holdings, things[piece])

    def resolved(type_: t.Type, value: Any, taken: tuple[int, ...] = ()) -> Any:
        """A counter's value, with a thing in place of each piece."""
        if isinstance(value, tuple):
            for item in value:
                taken += (resolved(type_.item or type_, item, taken),)
            return taken
        if not isinstance(value, Piece):
            return value
        for thing in (*things.values(), *layout.things):
            if thing not in taken and looks_like(table, thing, value):
                return table.face(thing, value.faces[0].kind) if type_ == t.FACE else thing
        report.error(value.span, "wrong-value", f"There is no '{name_of(table.engine, value)}' in this position.")
        return None

    put(position.holdings)
    for holdings, carrier in [(position.holdings, ()), *((it.holdings, (thing,)) for it, thing in things.items())]:
        for it in holdings.counters:
            table.set_counter(layout.address(it.counter, *carrier, *it.owners), resolved(it.counter.type, it.value))
    for made in position.links or ():
        table.add_link(made)
    table.set_players(position.out or (), position.extra_turns or (), position.winners or ())
    if position.draw is not None:
        table.set_draw(position.draw)
    table.set_dice(position.dice)
    for name, count in position.passes.items():
        table.set_counter(layout.address(layout.rules.phases[name].passes), count)
