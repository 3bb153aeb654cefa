"""Gives each described piece one of the game's things: a real copy wherever the box has one left."""

from __future__ import annotations

from collections import Counter as Tally
from collections import deque
from typing import Literal

from attrs import define

from zasady.engine.tables.layout import Layout
from zasady.positions.bipartite import match
from zasady.positions.box import Box, Option, Sort
from zasady.positions.position import Contents, Piece


@define(eq=False)
class Pick:
    piece: Piece
    contents: Contents
    carrier: Pick | None
    seat: int | None
    """Whose pieces it is taken from, if players have their own."""
    options: list[Option]
    source: Literal["printed", "invented", "any"]
    disguise: int | None
    thing: int | None = None
    """None if no thing is left for it."""
    look: int = 0
    is_real: bool = False
    """The thing is printed as described."""


def assign(layout: Layout, box: Box, picks: list[Pick], shuffled: list[int]) -> None:
    """`shuffled` holds all things, in the order in which spare ones are taken."""
    for pick in picks:
        pick.thing, pick.is_real = None, False
    sorts: dict[Pick, list[Sort]] = {
        pick: [sort for it in pick.options for owner in (pick.seat, None) if (sort := (it.whole, owner)) in box.copies]
        for pick in picks
        if pick.source == "printed"
    }
    for sort, matched in match(sorts, {sort: len(things) for sort, things in box.copies.items()}).items():
        # Spares for 'create' come last in the box, and are the first to lie in the reserve.
        things = deque(box.copies[sort])
        for pick in sorted(matched, key=lambda it: it.piece.span.start):
            pick.thing, pick.is_real = things.pop() if pick.contents.zone.is_reserve else things.popleft(), True
            pick.look = next(option.look for option in pick.options if option.whole == sort[0])
    _give_spares(layout, picks, shuffled)
    for pick in picks:
        if pick.disguise is not None:
            pick.look = layout.looks.disguise(pick.disguise)


def _give_spares(layout: Layout, picks: list[Pick], shuffled: list[int]) -> None:
    taken = {pick.thing for pick in picks}
    homes: dict[int, dict[int, None]] = {}
    for thing in shuffled:
        if thing not in taken:
            homes.setdefault(layout.home(thing), {})[thing] = None
    waiting = [pick for pick in picks if pick.thing is None]
    own_zone = {pick: layout.address(pick.contents.zone, *pick.contents.owners) for pick in waiting if not pick.carrier}
    claimed = Tally(own_zone.values())
    allowed = _allowed(layout, waiting)
    for pick in sorted(waiting, key=lambda it: len(allowed[it])):
        here, looks = own_zone.get(pick), allowed[pick]
        claimed[here or 0] -= 1
        # Things come from their own zone if this is it, and otherwise from the home that has most to spare.
        usable = [home for home in homes if layout.player_at[home] in (None, pick.seat)]
        usable.sort(key=lambda it: (it != here, layout.player_at[it] is not None, claimed[it] - len(homes[it])))
        usable.sort(key=lambda it: it == layout.reserve and it != here)
        free = [first for home in usable if (first := _first(layout, homes[home], looks)) is not None]
        if not free and pick.source != "any":
            free = [thing for home in usable for thing in homes[home]]
        if free:
            pick.thing = free[0]
            pick.look = looks[layout.own_look[pick.thing]] if pick.source == "any" else pick.options[0].look
            del homes[layout.home(pick.thing)][pick.thing]


def _first(layout: Layout, things: dict[int, None], looks: dict[int, int]) -> int | None:
    return next((thing for thing in things if layout.own_look[thing] in looks), None)


def _allowed(layout: Layout, picks: list[Pick]) -> dict[Pick, dict[int, int]]:
    """For each, the looks of the spare things that will do, and what they would then show."""
    looks, kinds = layout.looks, layout.rules.kinds
    shared: dict[object, dict[int, int]] = {}
    allowed = {}
    for pick in picks:
        catalogue = kinds[looks.kind[pick.options[0].whole]].catalogue if pick.source != "any" else None
        key = catalogue or id(pick.options)
        if key not in shared and catalogue:
            shared[key] = {it: it for it in looks.designs if kinds[looks.kind[it]].catalogue == catalogue}
        elif key not in shared:
            shared[key] = {option.whole: option.look for option in reversed(pick.options)}
        allowed[pick] = shared[key]
    return allowed
