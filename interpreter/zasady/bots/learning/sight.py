"""Reads the features of a state, as far as one seat may see them."""

from __future__ import annotations

from zasady.bots.learning.features import (
    BANDS,
    CHOICE,
    LARGEST_GROUP,
    LENGTH,
    NOBODYS,
    NUMBER,
    OWN,
    RIVAL,
    SIZE,
    Border,
    Features,
    Gauge,
    Outlook,
    turn_titles,
)
from zasady.engine.machine import Machine
from zasady.engine.secrets.knowledge import knowledge_of
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.slots import Items, Slots
from zasady.wasm import NATIVE, Bits

ROW_BITS = 24
ROW = (1 << ROW_BITS) - 1
Noticed = list[int]
"""Each number has a feature's row in its low bits, and how much there is of it above them. A row may come twice."""

_LARGEST = 100_000
_UNSEEN: Items = (0,)
_BAND: Items = tuple(max(band for band, least in enumerate(BANDS) if least <= it) for it in range(BANDS[-1] + 1))
_BANDS = len(BANDS)


class Sight:
    """From one decision, for the states that may follow it.

    What the seat could not see at the decision stays a thing without traits, even once it is drawn. So the cards that a
    sample happens to have on top of the deck do not sway the choice.
    """

    def __init__(self, features: Features, start: Machine, seat: int) -> None:
        self._features = features
        self._outlook: Outlook = features.outlooks[seat]
        self._layout: Layout = start.engine.layout
        self._start: Slots = start.slots
        self._turns: list[int] = features.turns
        if not NATIVE and start.engine.explicit:
            # Such an engine has further points, at which chance decides.
            self._turns = [features.turn_runs.get(title, 0) for title in start.engine.derived(turn_titles)]
        self._accounted: list[bool] = self._accounted_for(seat) if features.keeps_accounts else []

    def everything(self, state: Machine) -> Noticed:
        found: Noticed = [self._outlook.bias + (1 << ROW_BITS)]
        slots = state.slots
        for thing in self._layout.things:
            self._add_thing(found, slots, thing, 1 << ROW_BITS)
        for gauge in self._outlook.gauges:
            self._add_gauge(found, slots, gauge, 1 << ROW_BITS)
        for border in self._outlook.borders:
            self._add_border(found, slots, border, 1 << ROW_BITS)
        self._add_marks(found, slots, 1 << ROW_BITS)
        return found

    def changes(self, state: Machine) -> Noticed:
        """What must be added to everything at the start, to give everything in this state."""
        found: Noticed = []
        slots, start, place = state.slots, self._start, self._layout.place
        for thing in self._layout.things:
            here: int = slots[thing + place]
            there: int = start[thing + place]
            look: int = slots[thing]
            earlier: int = start[thing]
            if here != there or look != earlier:
                self._add_thing(found, start, thing, -1 << ROW_BITS)
                self._add_thing(found, slots, thing, 1 << ROW_BITS)
        for gauge in self._outlook.gauges:
            if slots[gauge.slot] is not start[gauge.slot]:
                self._add_gauge(found, start, gauge, -1 << ROW_BITS)
                self._add_gauge(found, slots, gauge, 1 << ROW_BITS)
        for border in self._outlook.borders:
            if slots[border.here] is not start[border.here] or slots[border.there] is not start[border.there]:
                self._add_border(found, start, border, -1 << ROW_BITS)
                self._add_border(found, slots, border, 1 << ROW_BITS)
        self._add_marks(found, start, -1 << ROW_BITS)
        self._add_marks(found, slots, 1 << ROW_BITS)
        return found

    def add_standing(self, found: Noticed, state: Machine, score: int, lead: int) -> None:
        """Who is asked next, and the points."""
        features = self._features
        point: int = state.frames[0][0]
        found.append(self._turns[point] + self._outlook.relations[state.player] + (1 << ROW_BITS))
        if score or lead:
            found.append(features.scores + (_bounded(score) << ROW_BITS))
            found.append(features.scores + 1 + (_bounded(lead) << ROW_BITS))

    def _accounted_for(self, seat: int) -> list[bool]:
        """By thing: the seat knows who has it, if not where. That is how one knows a built deck or a passed hand."""
        layout, slots, known = self._layout, self._start, knowledge_of(self._start, seat)
        holders = [layout.player_at[self._zone_of(slots, thing)] for thing in layout.things]
        accounted = [False] * layout.things[0] if layout.things else []
        estates: list[Bits] = [0 for _ in range(layout.players)]
        for thing, holder in zip(layout.things, holders, strict=True):
            if holder is not None:
                estates[holder] |= 1 << thing
        for thing, holder in zip(layout.things, holders, strict=True):
            accounted.append(holder is not None and not known.may_be[thing] & ~estates[holder])
        return accounted

    def _zone_of(self, slots: Slots, thing: int) -> int:
        return self._layout.root(slots, slots[thing + self._layout.place])

    def _add_thing(self, found: Noticed, slots: Slots, thing: int, one: int) -> None:
        outlook, zone = self._outlook, self._zone_of(slots, thing)
        runs, estate = outlook.places[zone], outlook.estates[zone]
        if not runs and estate < 0:
            return
        by_look = self._features.traits[outlook.owners[thing]]
        look: int = slots[thing]
        traits = by_look[look if look < len(by_look) else self._layout.looks.kind[look]]
        was_seen = len(outlook.places[self._zone_of(self._start, thing)]) > 0
        if estate >= 0:
            for trait in traits if was_seen or self._accounted[thing] else _UNSEEN:
                found.append(estate + trait + one)
        for run in runs:
            for trait in traits if was_seen else _UNSEEN:
                found.append(run + trait + one)

    def _add_gauge(self, found: Noticed, slots: Slots, gauge: Gauge, one: int) -> None:
        amount, label = 0, -1
        if gauge.reading == SIZE:
            things: Items = slots[gauge.slot]
            if things:
                is_open = len(self._outlook.places[gauge.slot]) > 0
                owner = self._outlook.owners[things[-1]] if is_open else NOBODYS
                amount, label = len(things), 1 + owner * _BANDS + _band(len(things))
        elif gauge.reading == LENGTH:
            items: Items = slots[gauge.slot]
            amount = len(items)
        else:
            value: int | None = slots[gauge.slot]
            if value is None:
                return
            if gauge.reading == NUMBER:
                amount, label = _bounded(value), 1 + _band(value) if value else -1
            elif gauge.reading != CHOICE:
                label = self._outlook.relations[value]
            elif gauge.first <= value <= gauge.last:
                label = value - gauge.first
        for row in gauge.rows:
            if amount:
                found.append(row + amount * one)
            if label >= 0:
                found.append(row + label + one)

    def _add_border(self, found: Noticed, slots: Slots, border: Border, one: int) -> None:
        ours: Items = slots[border.here]
        theirs: Items = slots[border.there]
        owners = self._outlook.owners
        if ours and theirs and owners[ours[-1]] == OWN and owners[theirs[-1]] == RIVAL:
            label = (min(len(ours), LARGEST_GROUP) - 1) * LARGEST_GROUP + min(len(theirs), LARGEST_GROUP) - 1
            found.append(border.rows + label + one)

    def _add_marks(self, found: Noticed, slots: Slots, one: int) -> None:
        for mark in self._outlook.marks:
            for thing in self._layout.things:
                value: int | None = slots[mark.slots + thing]
                if value is not None and value != mark.blank:
                    row = mark.rows[self._zone_of(slots, thing)]
                    if row >= 0:
                        found.append(row + (_bounded(value) if mark.blank == 0 else 1) * one)
                        found.append(row + 1 + _band(value - mark.first) + one)


def _band(number: int) -> int:
    return _BAND[max(0, min(number, len(_BAND) - 1))]


def _bounded(number: int) -> int:
    return max(-_LARGEST, min(number, _LARGEST))
