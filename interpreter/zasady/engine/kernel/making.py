"""Things that are made in play. Each is a spare from the reserve, so that a game's things stay the same throughout."""

from __future__ import annotations

from typing import TYPE_CHECKING

from zasady.engine.kernel.faults import none_used
from zasady.engine.kernel.journal import MOVED, SHOWN, SHUFFLED
from zasady.engine.tables.slots import FACE_SHIFT, JOURNAL, Items, Slots

if TYPE_CHECKING:
    from zasady.engine.engine import Parts


def spares(parts: Parts, slots: Slots, look: int, seat: int, count: int) -> Items:
    """Up to so many that this player can have: of a kind, or printed as the look's thing is."""
    layout, looks = parts.layout, parts.layout.looks
    is_plain = look <= looks.disguise(looks.kind[look])
    found: list[int] = []
    reserve: Items = slots[layout.reserve]
    for thing in reserve:
        own, owner = layout.own_look[thing], layout.owner[thing]
        fits = looks.kinds[own] >> looks.kind[look] & 1 == 1 if is_plain else own == looks.whole[look]
        if fits and len(found) < count and (owner is None or owner == seat):
            found.append(thing)
    return tuple(found)


def onlookers(parts: Parts, slots: Slots, thing: int) -> Items:
    layout = parts.layout
    return tuple([seat for seat in range(layout.players) if layout.sees(seat, slots[thing + layout.place])])


def create(parts: Parts, slots: Slots, things: Items, zone: int | None, look: int, wanted: int, told: Items) -> None:
    if zone is None:
        none_used()
    layout, looks = parts.layout, parts.layout.looks
    for thing in things:
        parts.things.renew(slots, thing)
    if things and not layout.sees(None, zone):
        _make_known(parts, slots, things, told)
    for thing in things:
        shown: int = slots[thing]
        for face in looks.faces[shown]:
            if face == look or (looks.kind[face] == looks.kind[look] and shown == slots[thing]):
                shown = face
        parts.things.move_face(slots, shown << FACE_SHIFT | thing, zone)
    if len(things) < wanted:
        slots[JOURNAL] = (slots[JOURNAL], MOVED, (), layout.reserve, zone, slots[layout.reserve])


def _make_known(parts: Parts, slots: Slots, things: Items, told: Items) -> None:
    """To the others, the new things might be any of their owner's spares."""
    layout = parts.layout
    reserve: Items = slots[layout.reserve]
    if len(told) < layout.players:
        owner = layout.owner[things[0]]
        alike = tuple([thing for thing in reserve if layout.owner[thing] == owner])
        slots[JOURNAL] = (slots[JOURNAL], SHUFFLED, layout.reserve, alike)
    slots[JOURNAL] = (slots[JOURNAL], SHOWN, things, told, [(layout.reserve, reserve) for _ in things])
