"""What can be noticed about a game, worked out from its declarations. Each feature is a named row of the weights.

Names are made of ids and are relative to the seat that looks, as in `ZONE own: KIND`. So all seats share what is
learned, and it still fits after the rules have changed.
"""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from zasady.engine.engine import Engine
from zasady.engine.machine import new_game
from zasady.engine.tables.looks import Look
from zasady.model import types as t
from zasady.model.rules import Counter, Store, Zone

RELATIONS = ("nobody's", "own", "ally", "rival")
NOBODYS, OWN, ALLY, RIVAL = range(4)
BANDS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 19, 26, 36, 51, 71, 101)
"""A number has one feature for its size, and one for the last of these that it reaches."""
LARGEST_GROUP = 4
"""Larger ones count as this large, where groups face each other."""
SIZE, NUMBER, PLAYER, CHOICE, LENGTH = range(5)
"""The ways in which a slot is read."""

_MOST_ROWS = 12_000
"""Of one sort of feature, and one zone or counter. Beyond that, finer distinctions are left out."""
_MOST_FACES = 64
_MOST_TRAITS = 3_000


@frozen(eq=False)
class Gauge:
    """A zone's size or a counter, as one seat reads it."""

    slot: int
    reading: int
    rows: tuple[int, ...]
    """Where its runs of features begin."""
    first: int
    last: int
    """The values of a choice that have features."""


@frozen(eq=False)
class Mark:
    """A counter that things have."""

    slots: int
    """Added to a thing, it gives the slot."""
    rows: list[int]
    """By the zone that the thing lies in: where the run of features begins, or -1."""
    blank: int
    """The value that is no mark: 0, or -1 where that is none."""
    first: int


@frozen(eq=False)
class Border:
    """Between a zone on one space and the same zone on the next. Its features are own groups that face a rival's."""

    here: int
    there: int
    rows: int


@frozen(eq=False)
class Outlook:
    """The features as one seat meets them."""

    relations: list[int]
    """By seat."""
    owners: list[int]
    """By thing: the relation to its owner."""
    places: list[tuple[int, ...]]
    """By zone: where the runs begin that have a feature for each trait. None if the seat cannot see into it."""
    estates: list[int]
    """By zone, in a game where accounts are kept: the run for all that its owner has. Otherwise -1."""
    gauges: list[Gauge]
    marks: list[Mark]
    borders: list[Border]
    bias: int


def turn_titles(engine: Engine) -> list[str]:
    """By point."""
    return [
        f"turn in {point.routine.phase or 'play'}{'' if engine.questions[number].is_menu else ' step'}"
        for number, point in enumerate(engine.code.points)
    ]


class Features:
    """`engine.derived(Features)` gives it."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._layout = engine, engine.layout
        self.names: list[str] = []
        self.clocks: set[int] = set()
        """The rows that belong to no player, from which the stage of the game is told."""
        self.rounds: set[int] = set()
        """Those of them that count how often a phase has come."""
        self.novelties: set[int] = set()
        """The rows for what the seat may have, and where, which are worth trying out."""
        self.holdings: dict[int, int] = {}
        """The rows that count what a seat has on the board: 1 for its own, and -1 for a rival's."""
        self._kinds: dict[str, list[int]] = {}
        self._runs: dict[str, int] = {}
        self._trait_numbers = {"unseen": 0}
        self.traits: list[list[tuple[int, ...]]] = self._all_traits()
        """By the relation to a thing's owner, and by its look. The first trait is that of a thing not yet seen."""
        self.keeps_accounts: bool = any(
            it.per == (t.PLAYER,) and it.stack and it.seen_by == "nobody" for it in engine.rules.zones.values()
        ) or any(engine.questions[point].is_secret for point in range(len(engine.code.points)))
        """It pays to remember who has what: players have decks of their own, or choose at once, as in a draft."""
        self.scores: int = self._run("score", ["own", "lead"])
        self.turn_runs = {title: self._run(title, RELATIONS) for title in turn_titles(engine)}
        self.turns: list[int] = [self.turn_runs[title] for title in turn_titles(engine)]
        """By point: the run for who is asked there."""
        self._rulers = self._first_rulers()
        self.outlooks: list[Outlook] = [self._outlook(seat) for seat in range(self._layout.players)]

    def __getstate__(self) -> dict[str, object]:
        """A learner may be pickled, and an engine cannot be. It is only needed to make the tables."""
        return {name: it for name, it in vars(self).items() if not name.startswith("_")}

    def _run(self, title: str, labels: Sequence[str]) -> int:
        if title not in self._runs:
            self._runs[title] = len(self.names)
            self.names += [f"{title}: {label}" for label in labels]
        return self._runs[title]

    def _all_traits(self) -> list[list[tuple[int, ...]]]:
        layout = self._layout
        looks = layout.looks.all[: layout.looks.printed_count]
        faces = {face for design in layout.rules.designs for face in design.faces}
        # A kind that is on no card can still be a disguise.
        catalogues = {layout.rules.kinds[face.kind].catalogue for face in faces}
        words = [
            self._words_for(look, names_faces=len(faces) <= _MOST_FACES)
            if layout.rules.kinds[look.faces[0].kind].catalogue in catalogues
            else []
            for look in looks
        ]
        used = {NOBODYS} if None in layout.owner[layout.things.start :] else set()
        if any(owner is not None for owner in layout.owner):
            used |= {self._relation(0, seat) for seat in range(layout.players)} | {RIVAL}
        prefixes = ["" if relation == NOBODYS else f"{name} " for relation, name in enumerate(RELATIONS)]
        return [
            [self._numbered([prefix + word for word in it] if relation in used else []) for it in words]
            for relation, prefix in enumerate(prefixes)
        ]

    def _numbered(self, words: list[str]) -> tuple[int, ...]:
        numbers = self._trait_numbers
        return tuple(
            numbers.setdefault(it, len(numbers)) for it in words if it in numbers or len(numbers) < _MOST_TRAITS
        )

    def _words_for(self, look: Look, *, names_faces: bool) -> list[str]:
        names, words = self._engine.names, list[str]()
        for face in look.showing:
            kind = self._layout.rules.kinds[face.kind]
            words += [kind.id, *(f"#{tag}" for tag in kind.tags)]
            if face.printed and names_faces:
                words.append(names.face_key(face))
            for name, value in self._layout.looks.values(face).items():
                type_ = names.field_type(face.kind, name)
                if type_.base in ("number", "kind", "flag") and value is not False:
                    words.append(f"{name}={names.key(type_, value)}")
        return words

    def _relation(self, seat: int, other: int | None) -> int:
        if other is None:
            return NOBODYS
        return OWN if other == seat else ALLY if self._layout.teams[other] == self._layout.teams[seat] else RIVAL

    def _first_rulers(self) -> list[int | None] | None:
        """Whose home each region is, if the rules say so at the start."""
        layout = self._layout
        for counter in self._engine.program.starts:
            if counter.per == (t.REGION,) and counter.type == t.PLAYER and counter.seen_by == "all":
                slots = new_game(self._engine, 0).slots
                return [slots[slot] for slot in layout.slots[counter]]
        return list(range(layout.players)) if layout.regions == layout.players > 1 else None

    def _titles(self, seat: int, store: Store, owners: tuple[int, ...], width: int) -> list[str]:
        """Of a zone or counter: together with its like all over the board, and then by itself."""
        layout, board = self._layout, self._layout.rules.board
        anywhere, here = [store.id], list[str]()
        is_small = len(layout.slots[store]) * width * layout.players <= _MOST_ROWS * 2
        for type_, owner in zip(store.per, owners, strict=True):
            if type_ == t.PLAYER:
                anywhere.append(RELATIONS[self._relation(seat, owner)])
            elif type_.base == "kind" and is_small:
                anywhere.append(layout.rules.kinds[owner].id)
            elif type_ == t.REGION:
                here.append(self._region(seat, owner))
            elif type_ == t.SPACE:
                region, place = divmod(owner, len(board.kinds))
                here += [self._region(seat, region), layout.rules.kinds[board.kinds[place]].id]
        titles = [" ".join([*anywhere, "in", *here[:count]]) for count in range(1, len(here) + 1)]
        if here and not self._rulers and layout.regions == 1:
            titles = titles[-1:]
        return [" ".join(anywhere), *(titles if is_small else [])]

    def _region(self, seat: int, region: int) -> str:
        if self._rulers:
            return RELATIONS[self._relation(seat, self._rulers[region])]
        # Players may sit at different sides of one board.
        return f"p{seat + 1}@{region + 1}"

    def _outlook(self, seat: int) -> Outlook:
        layout = self._layout
        places: list[tuple[int, ...]] = [()] * layout.size
        estates, gauges, marks = [-1] * layout.size, list[Gauge](), list[Mark]()
        for store in layout.stores:
            if t.THING in store.per or t.PLACEMENT in store.per or (isinstance(store, Zone) and store.is_reserve):
                if isinstance(store, Counter) and store.per == (t.THING,) and (mark := self._mark(seat, store)):
                    marks.append(mark)
                continue
            for slot, owners in layout.addresses(store):
                relation = self._relation(seat, layout.player_at[slot])
                if gauge := self._gauge(seat, store, slot, owners):
                    gauges.append(gauge)
                if isinstance(store, Zone) and layout.sees(seat, slot):
                    titles = self._titles(seat, store, owners, len(self._trait_numbers))
                    places[slot] = tuple(self._run_of_traits(title, is_own=relation == OWN) for title in titles)
                    if t.SPACE in store.per:
                        self.novelties.update(self._rows_of_kinds(places[slot][-1], "own "))
                        self._add_holdings(places[slot][0])
                if isinstance(store, Zone) and self.keeps_accounts and relation != NOBODYS:
                    estates[slot] = self._run_of_traits(f"all {RELATIONS[relation]}", is_own=relation == OWN)
        bias = self._run(f"seat p{seat + 1}", ["always"])
        self.clocks.add(bias)
        relations = [self._relation(seat, other) for other in range(layout.players)]
        return Outlook(
            relations,
            [self._relation(seat, it) for it in layout.owner],
            places,
            estates,
            gauges,
            marks,
            self._borders(seat),
            bias,
        )

    def _borders(self, seat: int) -> list[Border]:
        layout, borders, sizes = self._layout, list[Border](), range(1, LARGEST_GROUP + 1)
        labels = [f"own {own} at rival {other}" for own in sizes for other in sizes]
        for zone in layout.rules.zones.values() if any(it is not None for it in layout.owner) else ():
            if zone.per == (t.SPACE,) and zone.seen_by == "all":
                for space, neighbours in enumerate(self._engine.geometry.links(None)):
                    for other in neighbours:
                        region = self._region(seat, self._engine.geometry.region_of(other))
                        rows = self._run(f"border {zone.id} in {region}", labels)
                        borders.append(Border(layout.address(zone, space), layout.address(zone, other), rows))
        return borders

    def _run_of_traits(self, title: str, *, is_own: bool) -> int:
        is_new = title not in self._runs
        start = self._run(title, list(self._trait_numbers) if is_new else [])
        if is_new and is_own:
            self.novelties.update(self._rows_of_kinds(start, ""))
        return start

    def _add_holdings(self, run: int) -> None:
        for prefix, sign in (("own ", 1), ("rival ", -1)):
            self.holdings.update(dict.fromkeys(self._rows_of_kinds(run, prefix), sign))

    def _rows_of_kinds(self, run: int, prefix: str) -> list[int]:
        if prefix not in self._kinds:
            traits = (self._trait_numbers.get(prefix + kind.id) for kind in self._layout.rules.kinds)
            self._kinds[prefix] = [trait for trait in traits if trait is not None]
        return [run + trait for trait in self._kinds[prefix]]

    def _gauge(self, seat: int, store: Store, slot: int, owners: tuple[int, ...]) -> Gauge | None:
        values = range(0)
        if isinstance(store, Zone):
            bands = [f"{it} {band}" for it in RELATIONS for band in BANDS]
            reading, labels = SIZE, ["size", *bands]
        elif not isinstance(store, Counter) or store.role == "memory" or not self._layout.sees(seat, slot):
            return None
        elif store.type == t.NUMBER:
            reading, labels = NUMBER, ["value", *map(str, BANDS)]
        elif store.type == t.PLAYER:
            reading, labels = PLAYER, list(RELATIONS)
        elif store.type.is_list:
            reading, labels = LENGTH, ["length"]
        elif store.type.base in ("flag", "kind", "space", "region"):
            values = range(1, 2) if store.type == t.FLAG else self._layout.members(store.type)[:_MOST_ROWS]
            reading, labels = CHOICE, [self._engine.names.key(store.type, value) for value in values]
        else:
            return None
        is_phase = isinstance(store, Counter) and store.role == "phase"
        titles = self._titles(seat, store, owners, len(labels))
        rows = tuple(self._run(f"{'phase' if is_phase else 'count'} {title}", labels) for title in titles)
        if not store.per and reading in (SIZE, NUMBER):
            self.clocks.update(run := range(rows[0], rows[0] + len(labels)))
            self.rounds.update(run if is_phase else ())
        if reading == PLAYER and t.SPACE in store.per:
            self.novelties.update(row + OWN for row in rows)
            self.holdings |= {rows[0] + OWN: 1, rows[0] + RIVAL: -1}
        if reading == SIZE and t.SPACE in store.per:
            own = rows[-1] + 1 + OWN * len(BANDS)
            self.novelties.update(range(own, own + len(BANDS)))
        return Gauge(slot, reading, rows, values.start, values.stop - 1)

    def _mark(self, seat: int, counter: Counter) -> Mark | None:
        layout = self._layout
        if counter.resets or counter.seen_by != "all" or counter.type.base not in ("number", "flag", "kind"):
            return None
        rows = [-1] * layout.size
        for zone in [counter.within] if counter.within else layout.rules.zones.values():
            for slot in layout.slots[zone]:
                if counter.is_mark or layout.sees(seat, slot):
                    relation = RELATIONS[self._relation(seat, layout.player_at[slot])]
                    labels = ["value", *map(str, BANDS)]
                    rows[slot] = self._run(f"mark {counter.id} in {zone.id} {relation}", labels)
        blank, first = (-1, layout.members(counter.type).start) if counter.type.base == "kind" else (0, 0)
        return Mark(layout.slots[counter].start - layout.things.start, rows, blank, first)
