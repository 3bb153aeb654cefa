"""A position as it was written, with its names resolved."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import define, evolve, field, frozen

from zasady.engine.tabletop import MadeLink
from zasady.errors import Span
from zasady.model.rules import Counter, Face, Store, Zone

FORMAT = 1


@define(eq=False)
class Holdings:
    """The zones and counters that were written: all on the table, or one thing's."""

    zones: list[Contents] = field(factory=list)
    counters: list[Setting] = field(factory=list)
    recurring: list[Setting] = field(factory=list)
    """Of counters `per_position`: their number for this very position."""
    written: set[tuple[Store, tuple[int, ...]]] = field(factory=set)


@define(eq=False)
class Piece:
    """A thing, as far as it is described."""

    span: Span
    faces: tuple[Face, ...] = ()
    """Each has only the fields that were written. None at all means any thing."""
    disguise: int | None = None
    """The kind that it is while face down."""
    turned: bool = False
    """It shows only its first face, whatever the zone."""
    owner: int | None = None
    holdings: Holdings = field(factory=Holdings)

    def copy(self) -> Piece:
        """Another such thing, carrying others such as this one does."""
        zones = [evolve(it, pieces=tuple(piece.copy() for piece in it.pieces)) for it in self.holdings.zones]
        return evolve(self, holdings=evolve(self.holdings, zones=zones))


@frozen(eq=False)
class Contents:
    zone: Zone
    owners: tuple[int, ...]
    """Without the thing that carries it."""
    span: Span
    pieces: tuple[Piece, ...]
    is_number: bool
    is_whole: bool
    """Nothing in it was left out for a mistake."""


@frozen(eq=False)
class Setting:
    counter: Counter
    owners: tuple[int, ...]
    span: Span
    value: Any
    """A `Piece` stands for a thing."""


@define(eq=False)
class Position:
    """What is None was left out."""

    span: Span
    holdings: Holdings = field(factory=Holdings)
    links: list[MadeLink] | None = None
    turn: int | None = None
    phase: str | None = None
    passes: dict[str, int] = field(factory=dict)
    out: tuple[int, ...] | None = None
    extra_turns: tuple[int, ...] | None = None
    winners: tuple[int, ...] | None = None
    draw: bool | None = None
    dice: tuple[int, ...] = ()
    dice_spans: tuple[Span, ...] = ()
    rest: Zone | None = None
    spans: dict[str, Span] = field(factory=dict)
    """Of the value under each key."""


def all_contents(holdings: Holdings, carrier: Piece | None = None) -> Iterator[tuple[Contents, Piece | None]]:
    """Each zone with the piece that carries it, a carrier's zone before those that it carries."""
    for contents in holdings.zones:
        yield contents, carrier
        for piece in contents.pieces:
            yield from all_contents(piece.holdings, piece)
