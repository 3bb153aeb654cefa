"""A seat's view as a vector of numbers. It reads nothing but the view, so it gives no secret away."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from zasady import UsageError
from zasady.adapters._outline import Outline
from zasady.model import types as t
from zasady.model.rules import Counter, Store, Zone
from zasady.model.types import Type

Json = dict[str, Any]
Vector = NDArray[np.float32]
Cells = Iterable[tuple[int, float]]
"""Places within a piece, each with what is added there."""

MOST_NUMBERS = 5_000_000
_PLACES = 10
"""Of a row, so many are told one by one."""
_MOST_COUNTED = 100
"""A list of numbers with a wider range is given by its length and its sum."""


@frozen
class _Coder:
    width: int
    cells: Callable[[Any], Cells]


@frozen
class _Piece:
    shape: tuple[int, ...]
    cells: Callable[[Json], Cells]


def _one_of(members: Iterable[Hashable], key: Callable[[Any], Hashable] = lambda it: it) -> _Coder:
    """A cell for each member, and a last one for what is none or unknown."""
    places = {member: place for place, member in enumerate(dict.fromkeys(members))}
    last = len(places)
    return _Coder(last + 1, lambda value: [(last if value is None else places.get(key(value), last), 1)])


def _counted(item: _Coder) -> _Coder:
    return _Coder(item.width, lambda values: [cell for value in values or () for cell in item.cells(value)])


def _spread(coder: _Coder, values: Iterable[Any]) -> Iterator[tuple[int, float]]:
    for row, value in enumerate(values):
        for place, amount in coder.cells(value):
            yield row * coder.width + place, amount


def _leaves(value: Any, depth: int) -> list[Any]:
    """The values under this many levels of owners."""
    return [leaf for inner in value.values() for leaf in _leaves(inner, depth - 1)] if depth else [value]


def _in_view(view: Json, store: Store) -> list[Any]:
    """A store's contents for each of its owners."""
    if store.owner is None:
        return _leaves(view["shared"][store.id], len(store.per))
    owners = view[store.owner.plural]
    tables = owners.values() if isinstance(owners, dict) else owners
    return [leaf for table in tables for leaf in _leaves(table[store.id], len(store.per) - 1)]


class Features:
    """The vector is made of named pieces, each with a shape."""

    def __init__(self, outline: Outline) -> None:
        self._outline, rules = outline, outline.rules
        self._printed = sorted({name for catalogue in rules.catalogues.values() for name in catalogue.printed})
        looks = outline.looks()
        self._look = _one_of(map(self._look_key, looks), self._look_key)
        self._has_disguises = any(look.get("face_down") for look in looks)
        self._of_things = [store for store in rules.declared_stores if store.owner == t.THING]
        self._pieces = dict(self._of_play())
        for store in rules.declared_stores:
            if store.owner != t.THING:
                self._pieces.update(self._of_zone(store) if isinstance(store, Zone) else self._of_counter(store))
        self._pieces.update(self._of_links())
        self.shapes = {name: piece.shape for name, piece in self._pieces.items()}
        self._starts = [*accumulate(map(math.prod, self.shapes.values()), initial=0)]
        self.size = self._starts[-1]
        if self.size > MOST_NUMBERS:
            raise UsageError(f"An observation of {rules.id} would be more than {MOST_NUMBERS:,} numbers.")

    def encode(self, view: Json) -> Vector:
        vector = np.zeros(self.size, np.float32)
        for start, piece in zip(self._starts, self._pieces.values(), strict=False):
            for place, amount in piece.cells(view):
                vector[start + place] += amount
        return vector

    def split(self, vector: Vector) -> dict[str, Vector]:
        """Each piece in its shape, sharing the vector's memory."""
        spans = zip(self.shapes.items(), self._starts, self._starts[1:], strict=False)
        return {name: vector[start:stop].reshape(shape) for (name, shape), start, stop in spans}

    def _look_key(self, look: Json) -> Hashable:
        if "faces" in look:
            return tuple(map(self._look_key, look["faces"]))
        return look["kind"], look.get("face_down"), *(str(look.get(name)) for name in self._printed)

    def _of_play(self) -> Iterator[tuple[str, _Piece]]:
        outline = self._outline
        seat, phases = self._coder(t.PLAYER), list(outline.rules.phases)
        kind = self._coder(t.KIND)
        moves = self._any_of(outline.picked_types)

        def piece(coder: _Coder, read: Callable[[Json], Any]) -> _Piece:
            return _Piece((coder.width,), lambda view: coder.cells(read(view)))

        def asked(name: str) -> Callable[[Json], Any]:
            return lambda view: view.get("question", {}).get(name)

        yield from ((name, piece(seat, itemgetter(name))) for name in ("seat", "player", "turn"))
        yield from ((name, piece(_counted(seat), itemgetter(name))) for name in ("winners", "out", "extra_turns"))
        yield "phase", piece(_one_of(phases), itemgetter("phase"))
        yield "passes", _Piece((len(phases),), lambda view: enumerate(view["passes"][name] for name in phases))
        yield "question.labels", piece(_counted(_one_of(outline.labels)), asked("labels"))
        if outline.asks_about:
            yield "question.about", piece(kind, lambda view: (asked("about")(view) or {}).get("kind"))
        if outline.picked_types:
            yield "question.picked", piece(_counted(moves), asked("picked"))
        for name, (types, pips) in outline.answers.items():
            yield f"question.so_far.{name}", self._of_answer(name, types, pips)

    def _of_answer(self, name: str, types: list[Type], pips: list[int]) -> _Piece:
        """Its items as counts, and then the sum of those that are numbers."""
        item = self._any_of([it for it in types if it != t.NUMBER], pips)

        def cells(view: Json) -> Iterator[tuple[int, float]]:
            known = view.get("question", {}).get("so_far", {})
            value = known.get(name, [])
            for each in value if isinstance(value, list) else [value]:
                yield from item.cells(each)
                yield item.width, each if isinstance(each, int) else 0

        return _Piece((item.width + 1,), cells)

    def _any_of(self, types: Iterable[Type], numbers: Iterable[int] = ()) -> _Coder:
        """For whatever can be chosen of these types."""
        members: list[Hashable] = [*numbers]
        for type_ in types:
            if type_ in (t.THING, t.FACE):
                members += map(self._look_key, self._outline.looks())
            else:
                members += self._outline.items(type_)
        return _one_of(members, lambda it: self._look_key(it) if isinstance(it, dict) else it)

    def _coder(self, type_: Type, counter: Counter | None = None) -> _Coder:
        match type_.base:
            case "number" | "flag" if counter and counter.seen_by != "all":
                return _Coder(2, lambda value: [(1, 1) if value is None else (0, value)])
            case "number" | "flag":
                return _Coder(1, lambda value: [(0, value)])
            case "thing" | "face":
                return self._look
            case "zone":
                return _one_of(self._outline.rules.zones, lambda key: key.split()[0])
            case "sort":
                return _counted(self._coder(t.KIND))
            case "list" if type_.item == t.NUMBER:
                least, most = (counter.least, counter.most) if counter else (None, None)
                if least is not None and most is not None and most - least < _MOST_COUNTED:
                    return _counted(_one_of(range(least, most + 1)))
                return _Coder(2, lambda values: [(0, len(values)), (1, sum(filter(None, values)))])
            case "list":
                return _counted(self._coder(type_.item or t.NUMBER, counter))
        return _one_of(self._outline.members(type_))

    def _sizes(self, owners: Sequence[Type]) -> tuple[int, ...]:
        return tuple(len(self._outline.members(owner)) for owner in owners)

    def _per_owner(self, store: Store, shape: tuple[int, ...], cells: Callable[[Any], Cells]) -> _Piece:
        coder = _Coder(math.prod(shape), cells)
        return _Piece((*self._sizes(store.per), *shape), lambda view: _spread(coder, _in_view(view, store)))

    def _of_counter(self, counter: Counter) -> Iterator[tuple[str, _Piece]]:
        coder = self._coder(counter.type, counter)
        yield f"counter.{counter.id}", self._per_owner(counter, (coder.width,), coder.cells)

    def _of_zone(self, zone: Zone) -> Iterator[tuple[str, _Piece]]:
        look, name = self._look, f"zone.{zone.id}"
        yield name, self._per_owner(zone, (look.width,), _counted(look).cells)
        if zone.is_row:
            yield from self._of_row(zone)
        elif zone.stack:
            yield f"{name}.top", self._per_owner(zone, (look.width,), lambda things: _counted(look).cells(things[:1]))
        if self._has_disguises:
            really = _Coder(look.width, lambda thing: look.cells(thing["really"]) if "really" in (thing or ()) else ())
            yield f"{name}.really", self._per_owner(zone, (look.width,), _counted(really).cells)
        if self._outline.has_owned_things:
            yield f"{name}.owner", self._of_things_in(zone, "owner", self._coder(t.PLAYER), by_look=True)
        for store in self._of_things:
            if store.within in (None, zone):
                coder = self._coder(store.type, store) if isinstance(store, Counter) else _counted(look)
                # A look for the carrier and one for what it carries would square the size.
                by_look = isinstance(store, Counter)
                yield f"{name}.{store.id}", self._of_things_in(zone, store.id, coder, store.per[1:], by_look=by_look)

    def _of_row(self, zone: Zone) -> Iterator[tuple[str, _Piece]]:
        """Its holder's moves name places, so each place has cells of its own."""
        look, name = self._look, f"zone.{zone.id}.places"
        yield name, self._per_owner(zone, (_PLACES, look.width), lambda things: _spread(look, things[:_PLACES]))
        for mark in self._of_things:
            if isinstance(mark, Counter) and mark.is_mark and mark.within is zone and len(zone.per) == 1:
                yield f"{name}.{mark.id}", self._of_marks(zone, mark)

    def _of_marks(self, zone: Zone, mark: Counter) -> _Piece:
        coder = self._coder(mark.type, mark)

        def cells(view: Json) -> Iterator[tuple[int, float]]:
            marked = [
                (it["of"][0], it["index"], it["counters"]) for it in view.get("marks", ()) if it["zone"] == zone.id
            ]
            marked += [(seat, *it) for seat, things in enumerate(_in_view(view, zone)) for it in enumerate(things)]
            for seat, index, counters in marked:
                if index < _PLACES and mark.id in (counters or ()):
                    start = (seat * _PLACES + index) * coder.width
                    yield from ((start + at, amount) for at, amount in coder.cells(counters[mark.id]))

        return _Piece((self._outline.players, _PLACES, coder.width), cells)

    def _of_things_in(self, zone: Zone, key: str, coder: _Coder, per: Sequence[Type] = (), *, by_look: bool) -> _Piece:
        """What the things in a zone say under a key, summed over all or for each look."""
        shape = (*self._sizes(per), coder.width)
        width = math.prod(shape)

        def cells(things: list[Json | None]) -> Iterator[tuple[int, float]]:
            for thing in self._with_riders(things):
                if key in thing:
                    ((row, _),) = self._look.cells(thing) if by_look else [(0, 1)]
                    yield from ((row * width + at, n) for at, n in _spread(coder, _leaves(thing[key], len(per))))

        return self._per_owner(zone, (self._look.width, *shape) if by_look else shape, cells)

    def _with_riders(self, things: list[Json | None]) -> Iterator[Json]:
        for thing in filter(None, things):
            yield thing
            for store in self._of_things:
                if isinstance(store, Zone) and store.id in thing:
                    for carried in _leaves(thing[store.id], len(store.per) - 1):
                        yield from self._with_riders(carried)

    def _of_links(self) -> Iterator[tuple[str, _Piece]]:
        spaces = {key: place for place, key in enumerate(self._outline.members(t.SPACE))}
        size = len(spaces)

        def piece(link_id: str) -> _Piece:
            return _Piece(
                (self._outline.players, size, size),
                lambda view: [
                    ((link["owner"] * size + spaces[link["from"]]) * size + spaces[link["to"]], 1)
                    for link in view["links"]
                    if link["link"] == link_id
                ],
            )

        yield from ((f"link.{it.id}", piece(it.id)) for it in self._outline.rules.board.links.values() if it.made)
