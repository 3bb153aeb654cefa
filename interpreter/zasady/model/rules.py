"""The declarations of a game: everything about it that is not code."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, Protocol

from attrs import Factory, field, frozen

from zasady.errors import Span
from zasady.model.lattice import Lattice
from zasady.model.tiles import Tiles
from zasady.model.types import THING, Type

Words = Mapping[str, str]
"""A text in each language that the author gave."""

Display = Mapping[str, Any]
"""Hints for front ends; play never depends on them."""


def translate(words: Words | None, lang: str, fallback: str) -> str:
    if not words:
        return fallback.replace("_", " ")
    return words.get(lang) or words.get("en") or next(iter(words.values()))


@frozen(eq=False)
class Named:
    id: str
    span: Span = field(repr=False)
    name: Words | None = field(repr=False)
    also_called: tuple[str, ...] = field(default=(), kw_only=True, repr=False)

    def title(self, lang: str) -> str:
        return translate(self.name, lang, self.id)


@frozen(eq=False)
class Option(Named):
    type: Type
    default: int | bool | str
    value: int | bool | str
    choices: tuple[str, ...]
    least: int | None
    most: int | None
    about: Words | None


@frozen(eq=False)
class Field(Named):
    """A column of one or more catalogues."""

    role: Literal["data", "formula", "effect"]
    type: Type
    parameters: tuple[tuple[str, Type], ...]
    holder: Type
    """What `this` is in the field's code."""
    words: Words | None = field(default=None, kw_only=True, repr=False)
    quiet: bool = field(default=False, kw_only=True)


@frozen(eq=False)
class Catalogue(Named):
    one: str
    kinds: range
    fields: Mapping[str, Field]
    printed: tuple[str, ...]
    holder: Type


@frozen(eq=False)
class Kind(Named):
    index: int
    catalogue: str
    tags: tuple[str, ...]
    counts_as: tuple[str, ...]
    values: Mapping[str, Any]
    """Its data fields. One that only its copies have is absent."""
    code: Mapping[str, str]
    """Its effects, formulas and abilities as written, for showing."""
    text: Words | None
    display: Display
    picture_span: Span | None = field(default=None, kw_only=True, repr=False)
    """Where its picture is named, which is relative to that file."""


def sorts_of(kinds: Sequence[Kind]) -> list[int]:
    """For each kind: itself and the kinds that count as it, one bit each."""
    sorts, by_id = [0] * len(kinds), {kind.id: kind for kind in kinds}
    for kind in kinds:
        pending = [kind]
        while pending:
            taken_for = pending.pop()
            if not sorts[taken_for.index] >> kind.index & 1:
                sorts[taken_for.index] |= 1 << kind.index
                pending += [by_id[name] for name in taken_for.counts_as]
    return sorts


@frozen(eq=False)
class Store(Named):
    """A zone or a counter, of which there is one for every combination of `per`."""

    per: tuple[Type, ...]
    within: Zone | None
    """For one that things have: only those in this zone do."""
    seen_by: Literal["all", "owner", "team", "others", "nobody"]
    display: Display

    @property
    def owner(self) -> Type | None:
        """What views and positions list it under: a player, space, region or thing. None if it is shared."""
        return self.per[0] if self.per and self.per[0].base != "kind" else None


@frozen(eq=False)
class Zone(Store):
    stack: bool
    one_face: bool
    holds: int
    """The kinds that may ever lie here, one bit each."""
    is_reserve: bool = field(default=False, kw_only=True)
    """It has the things that are not made yet, or destroyed."""

    @property
    def is_row(self) -> bool:
        """Its holder tells its things apart by their places, from the one that came first."""
        return self.seen_by == "others"

    @property
    def is_listed_from_top(self) -> bool:
        return self.stack and not self.is_row

    @property
    def carried(self) -> bool:
        return self.within is not None


@frozen(eq=False)
class Counter(Store):
    type: Type
    least: int | None = None
    most: int | None = None
    resets: str | None = None
    quiet: bool = False
    role: Literal["counter", "link", "phase", "memory"] = "counter"
    """With `phase`, the flow of play keeps it for itself. A `memory` lies behind a counter `per_position`."""

    @property
    def is_mark(self) -> bool:
        """It is an open mark on the things of a zone that some players cannot see into."""
        zone = self.within
        is_plain = self.per == (THING,) and (self.type.item or self.type).base not in ("thing", "face", "zone")
        return bool(zone and zone.seen_by != "all" and self.seen_by == "all" and is_plain and not self.quiet)

    def within_bounds(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self.within_bounds, value))
        if self.least is not None and value < self.least:
            return self.least
        return self.most if self.most is not None and value > self.most else value


@frozen
class Face:
    kind: int
    printed: tuple[tuple[str, Any], ...]


@frozen(eq=False)
class Design:
    """A printed card or piece, with the number of its copies."""

    faces: tuple[Face, ...]
    copies: int
    home: Zone
    per_player: bool = field(default=Factory(lambda self: bool(self.home.per), takes_self=True))
    """Each player has so many, and owns them."""


@frozen
class End:
    """One end of a printed link."""

    space: int
    region: int = 0
    relative: bool = True


@frozen(eq=False)
class Link(Named):
    pairs: tuple[tuple[End, End], ...]
    one_way: bool
    made: Counter | None
    """For a link made in play: where each player's are kept."""
    display: Display


@frozen(eq=False)
class Board:
    kinds: tuple[int, ...] = ()
    """The kind of each space of one region."""
    places: tuple[tuple[float, float] | None, ...] = ()
    region: Named | None = None
    lattice: Lattice | None = None
    """The grid, whose spaces come first."""
    directions: Mapping[int, tuple[int, int]] = field(factory=dict)
    """For each such kind, its step on the lattice."""
    links: Mapping[str, Link] = field(factory=dict)
    routes: Mapping[int, tuple[int, int]] = field(factory=dict)
    """The spaces that join two others."""
    terrain: Mapping[int, int] = field(factory=dict)
    """The kind that the map shows on a cell."""
    tiles: Tiles | None = None

    @property
    def grid(self) -> tuple[int, int] | None:
        """Its columns and rows."""
        return self.lattice.size if self.lattice else None


@frozen(eq=False)
class Event(Named):
    BLANK: ClassVar[re.Pattern[str]] = re.compile(r"\{(\w+)\}")

    parameters: tuple[tuple[str, Type], ...]
    text: Words | None


@frozen(eq=False)
class Phase(Named):
    parent: str | None
    children: tuple[str, ...]
    each_player: bool
    acts: bool
    """It has an effect or actions of its own."""
    forever: bool
    """It repeats, and has no `until`."""
    passes: Counter


class Describer(Protocol):
    """Puts code into words for players."""

    def card(self, kind: Kind, lang: str) -> tuple[list[str], str]:
        """What its rules do, a line for each; and its text, which is those unless the author wrote one."""

    def field(self, kind: Kind, name: str, lang: str) -> str:
        """What one of its effects or formulas does."""

    def formula(self, text: str, lang: str) -> str: ...


@frozen(eq=False)
class Rules(Named):
    about: Words | None
    players: range
    options: Mapping[str, Option]
    catalogues: Mapping[str, Catalogue]
    kinds: tuple[Kind, ...]
    tags: Mapping[str, Named]
    zones: Mapping[str, Zone]
    counters: tuple[Counter, ...]
    designs: tuple[Design, ...]
    dice: Mapping[str, tuple[Type, tuple[int, ...]]]
    board: Board
    events: tuple[Event, ...]
    phases: Mapping[str, Phase]
    words: Mapping[str, Words]
    lowest_wins: bool
    teams: tuple[Named, ...] = ()
    describer: Describer = field(kw_only=True, repr=False)

    @property
    def declared_stores(self) -> list[Zone | Counter]:
        """Without the counters that are kept for links and phases."""
        return [*self.zones.values(), *(it for it in self.counters if it.role == "counter")]

    def kinds_of(self, catalogue: str | None) -> range:
        """The kinds of a catalogue, be it the game's own or one that the board brings; for None, all."""
        if catalogue is None:
            return range(len(self.kinds))
        if catalogue in self.catalogues:
            return self.catalogues[catalogue].kinds
        found = [kind.index for kind in self.kinds if kind.catalogue == catalogue]
        return range(found[0], found[-1] + 1) if found else range(0)

    def path_to(self, phase: str) -> list[Phase]:
        """The phase and those around it, outermost first."""
        found = self.phases[phase]
        return [*(self.path_to(found.parent) if found.parent else []), found]
