"""Where everything is kept in a state's flat list, for one number of players.

After the head come the things: a thing's number is the slot of its look, and `place` slots further on is the
slot of the zone it lies in. Then comes a run of slots for each zone and counter, one for each owner.
A zone holds a tuple of things with the top last, among them all that those things carry.
"""

from __future__ import annotations

import collections
import itertools
import math
from collections.abc import Iterator
from functools import cached_property

from zasady.engine.tables import slots as head
from zasady.engine.tables.looks import Looks
from zasady.engine.tables.slots import FIRST_THING, Slots
from zasady.errors import Finding, RulesError
from zasady.model import limits
from zasady.model import types as t
from zasady.model.rules import Counter, Rules, Store, Zone
from zasady.model.types import Type
from zasady.wasm import Bits

_LONG_RUN = 50


class Layout:
    def __init__(self, looks: Looks, players: int, regions: int) -> None:
        self.looks = looks
        self.rules: Rules = looks.rules
        self.players = players
        self.regions = regions
        self.teams: list[int] = list(range(players))
        """Each seat's team, in a game whose teams go by the seat alone."""
        self.spaces: int = regions * len(self.rules.board.kinds)
        self.own_look: list[int] = [0] * FIRST_THING
        self.owner: list[int | None] = [None] * FIRST_THING
        self._homes: list[Zone] = []
        for design, look in zip(self.rules.designs, looks.designs, strict=True):
            for seat in range(players) if design.per_player else [None]:
                self.own_look += [look] * design.copies
                self.owner += [seat] * design.copies
                self._homes += [design.home] * design.copies
        self.things: range = range(FIRST_THING, len(self.own_look))
        self.place: int = len(self.things)
        self.most_faces: int = max((len(design.faces) for design in self.rules.designs), default=1)
        self.stores: tuple[Store, ...] = (*self.rules.zones.values(), *self.rules.counters)
        self.slots: dict[Store, range] = {}
        self.size: int = FIRST_THING + 2 * self.place
        for store in self.stores:
            count = math.prod(len(self.members(owner)) for owner in store.per)
            self.slots[store] = range(self.size, self.size + count)
            self.size += count
            if self.size > limits.SLOTS:
                message = (
                    f"With this, the game has more than {limits.SLOTS:,} zones and counters, counting each owner's."
                )
                raise RulesError([Finding(store.span, "too-large", message)])
        self.store_at: list[Store | None] = [None] * (FIRST_THING + 2 * self.place)
        for store in self.stores:
            self.store_at += [store] * len(self.slots[store])
        self.changes: dict[Counter, int] = {}
        """For a long counter that resets: the slot of a chain `(earlier, slot)` of what was written since.

        It ends in `()`, or in None if any may have been."""
        for counter in self.rules.counters:
            if counter.resets and len(self.slots[counter]) >= _LONG_RUN:
                self.changes[counter] = self.size
                self.size += 1
                self.store_at.append(None)
        self.reserve: int = next((self.slots[it].start for it in self.rules.zones.values() if it.is_reserve), -1)
        """The slot of the zone of things that are not in the game, or -1."""
        self.player_at: list[int | None] = self._owners_of("player")
        self.carrier_at: list[int | None] = self._owners_of("thing")
        self.space_at: list[int | None] = self._owners_of("space")
        self.kind_at: list[int | None] = self._owners_of("kind")
        self.thing_stores: tuple[Store, ...] = tuple(store for store in self.stores if store.per[:1] == (t.THING,))

    @cached_property
    def twins(self) -> list[Bits]:
        """For each thing, its copies and itself, one bit each."""
        designs, copies = list(zip(self.own_look, self.owner, strict=True)), collections.Counter[object]()
        for thing in self.things:
            copies[designs[thing]] |= 1 << thing
        return [copies[design] for design in designs]

    @cached_property
    def inside(self) -> dict[Zone, frozenset[int]]:
        """For each zone, its slots and those of the zones that things carry there."""
        zones = self.rules.zones.values()
        return {
            zone: frozenset(slot for it in zones if zone in (it, it.within) for slot in self.slots[it])
            for zone in zones
        }

    def members(self, type_: Type) -> range:
        """All values of a type that can own a zone or counter."""
        if type_.base == "kind":
            return self.rules.kinds_of(type_.catalogue)
        if type_.base == "thing":
            return self.things
        if type_ == t.PLACEMENT:
            forms = self.rules.board.tiles.forms.values() if self.rules.board.tiles else ()
            return range(sum(map(len, forms)) * self.spaces)
        return range({"player": self.players, "space": self.spaces, "region": self.regions}[type_.base])

    def address(self, store: Store, *owners: int) -> int:
        offset = 0
        for type_, owner in zip(store.per, owners, strict=True):
            members = self.members(type_)
            offset = offset * len(members) + owner - members.start
        return self.slots[store].start + offset

    def addresses(self, store: Store) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Each slot of a zone or counter, with its owners."""
        return zip(self.slots[store], itertools.product(*map(self.members, store.per)), strict=True)

    def owned_by(self, store: Store, owner: int) -> range:
        """The slots that belong to one first owner."""
        members, slots = self.members(store.per[0]), self.slots[store]
        width = len(slots) // len(members)
        start = slots.start + (owner - members.start) * width
        return range(start, start + width)

    def describe(self, slot: int) -> tuple[Store, tuple[int, ...]]:
        """The zone or counter in a slot, and its owners."""
        store = self.store_at[slot]
        assert store
        offset, owners = slot - self.slots[store].start, []
        for type_ in reversed(store.per):
            members = self.members(type_)
            offset, index = divmod(offset, len(members))
            owners.append(members[index])
        return store, tuple(reversed(owners))

    def zone_at(self, slot: int) -> Zone:
        zone = self.store_at[slot]
        assert isinstance(zone, Zone)
        return zone

    def _owners_of(self, base: str) -> list[int | None]:
        found: list[int | None] = [None] * self.size
        for store in self.stores:
            index = next((index for index, owner in enumerate(store.per) if owner.base == base), None)
            if index is not None:
                for slot, owners in self.addresses(store):
                    found[slot] = owners[index]
        return found

    def sees(self, seat: int | None, slot: int) -> bool:
        """Whether the zone or counter is open to a seat; None is an onlooker."""
        store = self.store_at[slot]
        assert store
        if store.seen_by == "all":
            return True
        owner = self.player_at[slot]
        if seat is None or owner is None:
            return False
        if store.seen_by == "team":
            return self.teams[owner] == self.teams[seat]
        return store.seen_by == ("owner" if owner == seat else "others")

    def root(self, slots: Slots, zone: int) -> int:
        """The zone itself, or for a carried one, the zone in which its carriers lie."""
        while (carrier := self.carrier_at[zone]) is not None:
            zone = slots[carrier + self.place]
        return zone

    def home(self, thing: int) -> int:
        zone = self._homes[thing - FIRST_THING]
        return self.slots[zone].start + ((self.owner[thing] or 0) if zone.per else 0)

    def blank(self) -> Slots:
        """A state with every thing at home, before any counter's `start`."""
        slots: Slots = [None] * self.size
        slots[head.WORK] = slots[head.DEPTH] = slots[head.TURN] = slots[head.LUCK] = 0
        slots[head.WINNERS] = slots[head.EXTRA] = slots[head.FORCED] = ()
        slots[head.UNDECIDED] = frozenset()
        slots[head.LIVING] = tuple(range(self.players))
        for store, run in self.slots.items():
            empty = store.within_bounds(store.type.blank) if isinstance(store, Counter) else ()
            slots[run.start : run.stop] = [empty] * len(run)
        for zone, things in itertools.groupby(self.things, self.home):
            slots[zone] += tuple(things)
        for thing in self.things:
            slots[thing], slots[thing + self.place] = self.own_look[thing], self.home(thing)
        return slots
