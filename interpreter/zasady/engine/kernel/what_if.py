"""The operations that put the table back after a trial, and that keep a number for each position."""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING, Any

from attrs import frozen

from zasady.engine.kernel.budget import charge
from zasady.engine.kernel.faults import Fault, too_big
from zasady.engine.kernel.luck import WORD
from zasady.engine.tables.slots import FACE_SHIFT, FIRST_THING, THING_BITS, WORK, Items, Slots
from zasady.model import limits
from zasady.model import types as t
from zasady.model.rules import Counter, Store, Zone

if TYPE_CHECKING:
    from zasady.engine.engine import Parts

MOST_POSITIONS = limits.LIST // 2
_PLAIN, _THING, _FACE = range(3)
_LOWEST = 1 << 52
"""A fingerprint has 53 bits, so that any reader of JSON keeps it, and is above every number that a counter holds."""


def copy_table(slots: Slots) -> Slots:
    charge(slots, len(slots))
    return slots[:]


def put_back(slots: Slots, copy: Slots) -> None:
    copy[WORK] = slots[WORK]
    slots[:] = copy


@frozen(eq=False)
class _Run:
    """The slots of a zone or counter; for one that things have, those of the first thing."""

    start: int
    width: int
    item: int
    is_list: bool
    is_zone: bool
    is_ordered: bool


@frozen(eq=False)
class Watched:
    """What a position is made of. Saves keep fingerprints, so the way to work them out must never change."""

    runs: tuple[_Run, ...]
    own_runs: tuple[_Run, ...]
    looks: list[int]
    """A thing that was turned into a kind counts as a plain one of that kind."""
    owners: list[int]
    place: int


def watched(parts: Parts, stores: tuple[Store, ...]) -> Watched:
    layout, names = parts.layout, parts.names

    def run(store: Store) -> _Run:
        type_ = store.type if isinstance(store, Counter) else t.THINGS
        slots = layout.owned_by(store, FIRST_THING) if store in own else layout.slots[store]
        item = {t.THING: _THING, t.FACE: _FACE}.get(type_.item or type_, _PLAIN)
        is_zone = isinstance(store, Zone)
        return _Run(slots.start, len(slots), item, type_.is_list, is_zone, not isinstance(store, Zone) or store.stack)

    def look(number: int) -> int:
        return zlib.crc32("/".join(map(names.face_key, layout.looks.all[number].showing)).encode())

    own = [store for store in stores if store in layout.thing_stores]
    runs = tuple(run(store) for store in stores if store not in own)
    owners = [0 if owner is None else owner + 1 for owner in layout.owner]
    return Watched(runs, tuple(map(run, own if layout.things else ())), layout.looks.table(look), owners, layout.place)


def fingerprint(slots: Slots, watch: Watched) -> int:
    found = 0
    for run in watch.runs:
        found = _mixed(found, _of_run(slots, watch, run, run.start))
    return found >> 10 | _LOWEST


def _mixed(so_far: int, number: int) -> int:
    word = (so_far * 0x2545F4914F6CDD1D + number + 1) & WORD
    word = (word ^ word >> 32) * 0x5851F42D4C957F2D & WORD
    # Without its top bits, it is the same number in both engines.
    return (word ^ word >> 29) & 0x3FFFFFFFFFFFFFFF


def _of_run(slots: Slots, watch: Watched, run: _Run, start: int) -> int:
    charge(slots, 40 * run.width)
    found = 0
    for place in range(run.width):
        value = slots[start + place]
        if not run.is_list:
            if value is not None:
                found = _mixed(_mixed(found, place), _of_item(slots, watch, run, value))
        elif value:
            charge(slots, 80 * len(value))
            items = 0
            for item in value:
                number = _of_item(slots, watch, run, item)
                items = _mixed(items, number) if run.is_ordered else (items + number) & 0x3FFFFFFFFFFFFFFF
            found = _mixed(_mixed(found, place), items)
    return found


def _of_item(slots: Slots, watch: Watched, run: _Run, item: Any) -> int:
    if run.item == _PLAIN:
        return int(item)
    thing = item & THING_BITS
    found = _mixed(watch.looks[item >> FACE_SHIFT if run.item == _FACE else slots[thing]], watch.owners[thing])
    if not run.is_zone:
        return _mixed(found, slots[thing + watch.place])
    for own in watch.own_runs:
        found = _mixed(found, _of_run(slots, watch, own, own.start + (thing - FIRST_THING) * own.width))
    return found


def recall(memory: Items, position: int) -> int:
    return memory[memory.index(position) + 1] if position in memory else 0


def memorise(slots: Slots, slot: int, position: int, number: int) -> None:
    memory: Items = slots[slot]
    charge(slots, len(memory))
    if abs(number) > limits.NUMBER:
        too_big()
    at = memory.index(position) if position in memory else len(memory)
    if at == 2 * MOST_POSITIONS:
        raise Fault("too-large", f"A counter can keep a number for up to {MOST_POSITIONS:,} positions.")
    slots[slot] = (*memory[:at], position, number, *memory[at + 2 :])
