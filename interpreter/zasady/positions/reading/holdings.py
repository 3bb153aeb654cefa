"""Reads zones with their things, and counters with their values."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from attrs import evolve

from zasady.errors import listing
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar
from zasady.language.schema.shapes import FLAG, Integer, Refused, whole_number
from zasady.model import types as t
from zasady.model.rules import Counter, Face, Rules, Store, Zone
from zasady.model.types import Type
from zasady.positions.box import printed_fields
from zasady.positions.position import Contents, Holdings, Piece, Setting, all_contents
from zasady.positions.reading.shorthand import read_line
from zasady.positions.reading.values import Values, is_null, items_of, kinds_of
from zasady.positions.spelling import Vocabulary, fold, spellings

THING_KEYS = {
    "kind": "What it is.",
    "faces": "In place of 'kind': each of its faces.",
    "copies": "How many such things there are.",
    "owner": "Whose it is, where each player has their own.",
    "face_down": "It is some other thing, lying face down as this kind.",
    "really": "What a face-down thing is.",
    "turned": "It shows only its first face, in a zone that shows all.",
}


@lru_cache(maxsize=16)
def stores_of(rules: Rules) -> Vocabulary[Store]:
    return Vocabulary((store, spellings(store)) for store in (*rules.declared_stores, *_recurring(rules)))


def _recurring(rules: Rules) -> list[Counter]:
    return [counter for counter in rules.counters if counter.role == "memory"]


def home_of(store: Store) -> str:
    """Where a position has it."""
    owner = store.owner
    return "in a thing" if owner == t.THING else f"under one of the '{owner.plural}'" if owner else "under 'shared'"


class HoldingsReader:
    def __init__(self, values: Values) -> None:
        self._values, self._rules = values, values.rules
        self._stores, self._by_name = values.rules.declared_stores, stores_of(values.rules)
        self._room = len(values.layout.things)

    def _stores_of(self, owner: Type | None) -> list[Store]:
        return [store for store in self._stores if store.owner == owner]

    def read(self, into: Holdings, owner: Type | None, owners: tuple[int, ...], node: Node, key: Scalar) -> None:
        """All that is written for one player, space or region, or as shared."""
        stores = self._stores_of(owner)
        # Where a space has just one zone, or just one counter and no zone, its id may be left out.
        only = [store for store in stores if isinstance(store, Zone)] or stores
        if isinstance(node, Mapping):
            for entry in node.entries.values():
                with self._values.recovering():
                    self._entry(into, owner, owners, entry, [])
        elif len(only) == 1 and owner == t.SPACE:
            self._store(into, only[0], owners, node, key)
        elif not is_null(node):
            raise self._values.place(key).refuse(node, f"keys such as {listing(it.id for it in stores)}")

    def _entry(
        self, into: Holdings, owner: Type | None, owners: tuple[int, ...], entry: Entry, also: list[str]
    ) -> None:
        values, stores, key = self._values, self._stores_of(owner), entry.key
        named = self._by_name.get(key.text)
        if named in stores or (named in _recurring(self._rules) and named.owner == owner):
            assert named
            self._store(into, named, owners, entry.value, key)
            return
        depth = 0 if owner is None else 1
        deeper = [store for store in stores if len(store.per) > depth]
        found = [(it, member) for it in deeper if (member := values.peek(it.per[depth], key.text)) is not None]
        if len(found) == 1:
            self._store(into, found[0][0], (*owners, found[0][1]), entry.value, key)
        elif found:
            message = f"'{key.text}' may be meant for any of: {listing(it.id for it, _ in found)}. Put it under one."
            raise values.fail(key.span, "unknown-key", message)
        elif named:
            home = home_of(named) + ", beside its 'kind'" * (named.owner == t.THING)
            raise values.fail(key.span, "unknown-key", f"'{named.id}' belongs {home}. Check its indent.")
        else:
            values.check_loaded(key)
            known = [*([name] for name in also), *map(spellings, stores)]
            for type_ in (store.per[depth] for store in deeper):
                known += [spellings(self._rules.kinds[it]) for it in self._rules.kinds_of(type_.catalogue or "")]
            raise values.fail(key.span, "unknown-key", *Vocabulary((0, it) for it in known).miss("key", key.text))

    def _store(self, into: Holdings, store: Store, owners: tuple[int, ...], node: Node, key: Scalar) -> None:
        values = self._values
        per = store.per[1:] if store.owner == t.THING else store.per
        if len(owners) < len(per):
            if not isinstance(node, Mapping):
                raise values.place(key).refuse(
                    node, f"a key for each of the {per[len(owners)].plural} that it concerns"
                )
            for entry in node.entries.values():
                with values.recovering():
                    owner = values.read(per[len(owners)], entry.key, entry.key)
                    self._store(into, store, (*owners, owner), entry.value, entry.key)
            return
        if (store, owners) in into.written:
            raise values.fail(key.span, "duplicate-key", f"This gives the same '{store.id}' a second time.")
        into.written.add((store, owners))
        if isinstance(store, Zone):
            is_number = isinstance(node, Scalar) and whole_number(node.text) is not None
            skipped, pieces = values.skipped, self._zone(node, key)
            into.zones.append(Contents(store, owners, key.span, pieces, is_number, values.skipped == skipped))
        elif isinstance(store, Counter) and store.role == "memory":
            into.recurring.append(Setting(store, owners, node.span, values.read(t.NUMBER, node, key)))
        elif isinstance(store, Counter) and not self._is_unknown(store, node):
            into.counters.append(Setting(store, owners, node.span, self._value(store, node, key)))

    @staticmethod
    def _is_unknown(counter: Counter, node: Node) -> bool:
        """A view has null for what its seat cannot see."""
        items = items_of(node) if counter.type.is_list else (node,)
        return counter.seen_by != "all" and any(is_null(it) and it.span.text not in ("", "none") for it in items)

    def _value(self, counter: Counter, node: Node, key: Scalar) -> Any:
        type_ = counter.type
        if (type_.item or type_).base in ("thing", "face"):
            items = self._things(node, key, "the name of a kind")
            names = [it for it in items if not is_null(it) and not (isinstance(it, Scalar) and it.text == "none")]
            pieces = tuple(piece for it in names for piece in self._pieces(it, key, counted=False))
            if not type_.is_list and len(pieces) > 1:
                raise self._values.place(key).refuse(node, "one thing")
            return pieces if type_.is_list else pieces[0] if pieces else None
        value = self._values.optional(type_, node, key)
        if counter.within_bounds(value) != value:
            bounds = [
                f"{word} {it}" for word, it in (("least", counter.least), ("most", counter.most)) if it is not None
            ]
            raise self._values.fail(node.span, "wrong-value", f"'{counter.id}' is at {' and at '.join(bounds)}.")
        return value

    def _things(self, node: Node, key: Scalar, wanted: str) -> tuple[Node, ...]:
        """Commas are left to the reader of a thing's line, which knows both of their meanings."""
        items = items_of(node)
        for it in (node, *items):
            if isinstance(it, Scalar) and it.missing:
                if it is node:
                    raise self._values.place(key).refuse(node, f"{wanted}, or [] for none")
                raise self._values.fail(it.span, "missing-value", "Nothing follows this '-'. Name a thing, or drop it.")
        return items

    def _zone(self, node: Node, key: Scalar) -> tuple[Piece, ...]:
        pieces: list[Piece] = []
        for item in self._things(node, key, "its things or their number"):
            with self._values.recovering():
                pieces += self._pieces(item, key)
        return tuple(pieces)

    def _take(self, count: int, node: Node) -> range:
        """Counts the things, so that a huge number is refused before any is made."""
        if self._room < 0:
            raise Refused
        self._room -= count
        if self._room < 0:
            message = f"With this, the position has more things than the game's {len(self._values.layout.things)}."
            raise self._values.fail(node.span, "too-many-things", message)
        return range(count)

    def _pieces(self, node: Node, key: Scalar, *, counted: bool = True) -> list[Piece]:
        values = self._values
        if isinstance(node, Mapping):
            copies, first = self._piece(node)
            if not counted:
                return [first]
            inner = sum(len(contents.pieces) for contents, _ in all_contents(first.holdings))
            self._take(copies + inner * (copies - 1), node)
            return [first.copy() for _ in range(copies)]
        if not counted and isinstance(node, Scalar) and (is_null(node) or whole_number(node.text) is not None):
            raise values.place(key).refuse(node, "the name of a kind")
        if is_null(node):
            return [Piece(node.span) for _ in self._take(1, node)]
        line = values.place(key).scalar(node, "a thing, or a number of unspecified things")
        if whole_number(line.text) is not None:
            if not line.text.isdigit():
                raise values.fail(line.span, "wrong-value", "A number of things is 0 or more, with no sign.")
            return [Piece(node.span) for _ in self._take(int(line.text), node)]
        copies, faces, owner = read_line(values, line)
        return [Piece(node.span, faces, owner=owner) for _ in (self._take(copies, node) if counted else [0])]

    def _piece(self, node: Mapping) -> tuple[int, Piece]:
        values, entries = self._values, dict(node.entries)
        own = {fold(name): entries.pop(name) for name in node.entries if self._is_thing_key(name)}
        hidden = own.get("face_down")
        face_down = bool(hidden and FLAG.convert(hidden.value, values.place(hidden.key)))
        if "kind" in own:
            line = values.place(own["kind"].key).scalar(own["kind"].value, "the name of a kind")
            try:
                copies, faces, owner = read_line(values, line, any_kind=face_down)
            except Refused:
                values.skipped += 1
                return 1, self._stand_in(line, entries)
            piece = Piece(line.span, (self._with_fields(faces[0], entries), *faces[1:]), owner=owner)
        elif "faces" in own:
            copies, piece = 1, Piece(own["faces"].key.span, self._faces(own["faces"]))
        else:
            first = next(iter(node.entries.values()), None)
            message = "A thing needs its 'kind', as in {kind: ID}. Is this line's indent right?"
            raise values.fail(first.key.span if first else node.span, "missing-key", message)
        if "kind" in own and "faces" in own:
            raise values.fail(own["faces"].key.span, "duplicate-key", "A thing has either a 'kind' or its 'faces'.")
        if face_down:
            piece.disguise, piece.faces = piece.faces[0].kind, ()
        if really := own.get("really"):
            piece.disguise = piece.faces[0].kind if piece.disguise is None else piece.disguise
            piece.faces = self._faces(really)
        if entry := own.get("turned"):
            piece.turned = FLAG.convert(entry.value, values.place(entry.key))
        if entry := own.get("owner"):
            piece.owner = values.read(t.PLAYER, entry.value, entry.key)
        if entry := own.get("copies"):
            copies = Integer(0).convert(entry.value, values.place(entry.key))
        also = [
            *THING_KEYS,
            *(field.id for face in piece.faces[:1] for field in printed_fields(self._rules, face.kind)),
        ]
        for entry in entries.values():
            with values.recovering():
                self._entry(piece.holdings, t.THING, (), entry, also)
        return copies, piece

    def _stand_in(self, line: Scalar, entries: dict[str, Entry]) -> Piece:
        """Any thing, in place of one whose name is wrong, so that what it carries is still checked."""
        piece, catalogues = Piece(line.span), self._rules.catalogues.values()
        printed = {fold(name) for it in catalogues for field in it.printed for name in spellings(it.fields[field])}
        for name, entry in entries.items():
            if fold(name) not in printed:
                with self._values.recovering():
                    self._entry(piece.holdings, t.THING, (), entry, [*THING_KEYS])
        return piece

    def _is_thing_key(self, name: str) -> bool:
        """The game's own word wins, except for `kind`."""
        store = self._by_name.ids.get(name)
        return fold(name) in THING_KEYS and (name == "kind" or store is None or store.owner != t.THING)

    def _faces(self, entry: Entry) -> tuple[Face, ...]:
        faces: list[Face] = []
        for item in items_of(entry.value):
            faces += [face for piece in self._pieces(item, entry.key, counted=False) for face in piece.faces]
        if not faces:
            raise self._values.place(entry.key).refuse(entry.value, "at least one kind")
        return tuple(faces)

    def _with_fields(self, face: Face, entries: dict[str, Entry]) -> Face:
        """Takes the printed fields out of `entries`."""
        fields = printed_fields(self._rules, face.kind)
        given = dict(face.printed)
        for field in fields:
            names = set(map(fold, spellings(field)))
            for entry in [entries.pop(name) for name in list(entries) if fold(name) in names]:
                if field.id in given:
                    raise self._values.fail(entry.key.span, "duplicate-key", f"The '{field.id}' is given twice.")
                given[field.id] = self._field_value(field.type, entry)
        return evolve(face, printed=tuple((field.id, given[field.id]) for field in fields if field.id in given))

    def _field_value(self, type_: Type, entry: Entry) -> Any:
        values = self._values
        if type_.base != "amounts":
            return values.optional(type_, entry.value, entry.key)
        if not isinstance(entry.value, Mapping):
            raise values.place(entry.key).refuse(entry.value, f"{type_}, as {{ID: 1}}")
        amounts = dict.fromkeys(kinds_of(self._rules, type_.catalogue).ids.values(), 0)
        for part in entry.value.entries.values():
            kind = values.read(t.kind_of(type_.catalogue or ""), part.key, part.key)
            amounts[kind] = values.read(t.NUMBER, part.value, part.key)
        return tuple(amounts.values())
