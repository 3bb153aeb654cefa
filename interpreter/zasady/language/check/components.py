"""Declares what lies on the table: zones, counters, dice and things."""

from __future__ import annotations

import itertools
import math
import re
from typing import Any

from attrs import evolve

from zasady.language.check import expressions, recurrence, size
from zasady.language.check.constants import amount, constant, expand, kind_index
from zasady.language.check.context import Abort, Context
from zasady.language.check.kinds import Row, display
from zasady.language.check.scope import Scope
from zasady.language.check.signatures import read_whole_type
from zasady.language.read.nodes import Mapping, Node, Scalar, Sequence
from zasady.language.schema import game as schema
from zasady.language.schema.limits import FIELDS
from zasady.language.schema.shapes import WORD, Item, Place, unknown_key, whole_number
from zasady.model import code, limits
from zasady.model import types as t
from zasady.model.rules import Catalogue, Counter, Design, Face, Kind, Zone

_DASHED = re.compile(r"([0-9]+) *(?:[-–—…]|\.\.\.|to) *([0-9]+)")


def declare_stores(game: Context) -> None:
    written = game.draft.game
    # Zones that things carry name the zone in which they do, so they come second.
    zones = sorted(written.zones.values(), key=lambda item: bool(item.value and item.value.in_))
    definitions = {item.key: game.define("zone", item.key, item.value and item.value.about) for item in zones}
    for item in zones:
        if item.value and not item.value.broken:
            with game.recovering():
                definitions[item.key].target = game.zones[item.key.text] = _zone(game, item.key, item.value)
    # Likewise counters that name the others under `per_position`.
    for item in sorted(written.counters.values(), key=lambda item: bool(item.value and item.value.per_position)):
        definition = game.define("counter", item.key, item.value and item.value.about)
        if item.value and not item.value.broken:
            with game.recovering():
                if item.value.per_position:
                    per = _owners(game, item.key, item.value)[0]
                    definition.target = recurrence.declare(game, item.key, item.value, per)
                    continue
                definition.target = _counter(game, item.key, item.value)
                game.counters.append(definition.target)


def _owners(game: Context, key: Scalar, entry: schema.Owned) -> tuple[tuple[t.Type, ...], Zone | None]:
    per = tuple(read_whole_type(game, word) for word in entry.per)
    for place, (word, owner) in enumerate(zip(entry.per, per, strict=True)):
        if place > 1 or not (
            owner in (t.PLAYER, t.SPACE, t.REGION) or owner.catalogue or (owner, place) == (t.THING, 0)
        ):
            message = "'per' takes one or two of: thing (first only), player, space, region, or a catalogue's word."
            raise game.fail(word.span, "wrong-type", message)
    if entry.seen_by not in ("all", "nobody") and t.PLAYER not in per:
        raise game.fail(key.span, "wrong-value", f"'seen_by: {entry.seen_by}' needs 'per: player'.")
    if entry.seen_by == "team" and not game.draft.game.teams:
        raise game.fail(key.span, "missing-key", "'seen_by: team' needs the section 'teams', to say who is with whom.")
    if entry.in_ is None:
        return per, None
    named = game.draft.game.zones.get(entry.in_.text)
    if per[:1] != (t.THING,) or (named and named.value and named.value.in_):
        message = "'in' goes with 'per: thing', and names a zone that no thing carries."
        raise game.fail(entry.in_.span, "wrong-value", message)
    return per, game.find("zone", entry.in_.text, entry.in_.span)


def _zone(game: Context, key: Scalar, entry: schema.Zone) -> Zone:
    per, within = _owners(game, key, entry)
    if per[:1] == (t.THING,) and within is None:
        raise game.fail(key.span, "missing-key", "A zone that things carry needs 'in': the zone where they carry it.")
    if within and (entry.seen_by != "all" or within.seen_by != "all"):
        raise game.fail(key.span, "wrong-value", "Carried zones, and the zone they are in, are seen by all.")
    holds: int = (1 << len(game.kinds)) - 1
    if entry.holds:
        sort = expressions.formula(Scope(game), entry.holds, t.SORT)
        if not isinstance(sort, code.Const):
            raise game.fail(entry.holds.span, "wrong-type", "'holds' takes tags and kinds only; use 'accepts'.")
        holds = sort.value
    seen_by: Any = entry.seen_by
    # Their holder can tell such things apart only by their places.
    stack = entry.order == "stack" or seen_by == "others"
    return Zone(
        key.text,
        key.span,
        entry.name,
        per,
        within,
        seen_by,
        display(entry),
        stack,
        entry.one_face,
        holds,
        also_called=entry.also_called,
    )


def _counter(game: Context, key: Scalar, entry: schema.Counter) -> Counter:
    per, within = _owners(game, key, entry)
    type_ = read_whole_type(game, entry.type) if entry.type else t.NUMBER
    item = type_.item or type_
    if item.base == "amounts":
        raise game.fail(key.span, "wrong-type", "For an amount of each kind, add the catalogue's word to 'per'.")
    if item == t.PLACEMENT:
        raise game.fail(key.span, "wrong-type", "A counter cannot hold a placement. Keep its 'space' or its 'spaces'.")
    least, most = (amount(game, it, name) if it else None for name, it in (("min", entry.min), ("max", entry.max)))
    if (entry.min or entry.max) and item != t.NUMBER:
        raise game.fail(key.span, "wrong-type", "Only a counter of numbers has 'min' and 'max'.")
    if least is not None and most is not None and least > most:
        raise game.fail(key.span, "wrong-value", f"'min' ({least}) is above 'max' ({most}).")
    drawable = item.base in ("flag", "player", "space", "region") or item.catalogue or None not in (least, most)
    if entry.seen_by != "all" and not drawable:
        message = "A hidden counter needs known possibilities: a number with 'min' and 'max', a flag, a player, "
        raise game.fail(key.span, "wrong-type", message + "a space, a region or a catalogue's word.")
    if entry.resets and entry.resets.text not in game.draft.game.phases:
        raise game.unknown(entry.resets.span, "phase", entry.resets.text, game.draft.game.phases)
    seen_by: Any = entry.seen_by
    resets = entry.resets.text if entry.resets else None
    return Counter(
        key.text, key.span, entry.name, per, within, seen_by, display(entry), type_, least, most, resets, entry.quiet
    )


def declare_dice(game: Context) -> dict[str, tuple[t.Type, tuple[int, ...]]]:
    dice = {}
    for name, item in game.draft.game.dice.items():
        definition = game.define("die", item.key)
        with game.recovering():
            if item.value is None:
                raise Abort
            for node in item.value:
                if dashed := _DASHED.fullmatch(node.text):
                    meant = f"{dashed[1]}..{dashed[2]}"
                    raise game.fail(node.span, "wrong-value", f"Write a range of faces with two dots: {meant}", meant)
            faces = [face for node in item.value for face in expand(game, node) if isinstance(face, Scalar)]
            if not 0 < len(faces) <= limits.LIST:
                raise game.fail(item.key.span, "wrong-value", f"A die has from 1 to {limits.LIST:,} faces.")
            size.spend(game, "faces", len(faces), item.key.span)
            type_ = t.KIND if whole_number(faces[0].text) is None else t.NUMBER
            values = tuple(kind_index(game, face) if type_ == t.KIND else amount(game, face, name) for face in faces)
            catalogues = {game.kinds[value].catalogue for value in values} if type_ == t.KIND else set()
            if len(catalogues) == 1:
                type_ = t.kind_of(catalogues.pop())
            dice[name] = (type_, values)
            definition.target = code.Const(t.list_of(type_), values)
    return dice


def declare_things(game: Context, rows: list[Row]) -> tuple[Design, ...]:
    designs: list[Design] = []
    total = 0

    def add(made: list[Design], node: Node) -> None:
        nonlocal total
        designs.extend(made)
        game.designs_at += [(it, node.span) for it in made if it.home is not game.reserve]
        total += sum(max(1, it.copies) * (_most_players(game) if it.per_player else 1) for it in made)
        if total > limits.THINGS:
            raise game.too_large(node.span, f"A game may have {limits.THINGS:,} things.")

    for name, item in game.draft.game.catalogues.items():
        if item.value.home:
            with game.recovering():
                _home(game, item.value.home, name, item.key)
    for row in rows:
        if row.entry.copies:
            with game.recovering():
                copies = amount(game, row.entry.copies, "copies", 0, limits.THINGS)
                home = _home(game, row.entry.home, row.catalogue, row.entry.copies)
                add([Design((_face(game, row.key, {}),), copies, home)], row.entry.copies)
    for item in game.draft.game.things.values():
        with game.recovering():
            add(_designs(game, item), item.key)
    printed: dict[int, list[Design]] = {}
    for design in designs:
        for kind in {face.kind for face in design.faces}:
            printed.setdefault(kind, []).append(design)
    stocked: set[tuple[Face, ...]] = set()
    for row in rows:
        catalogue = game.draft.game.catalogues.get(row.catalogue)
        if limit := row.entry.made_in_play or (catalogue and catalogue.value.made_in_play):
            with game.recovering():
                count = amount(game, limit, "made_in_play", 0, limits.THINGS)
                for design in printed.get(row.index) or [_token(game, row)]:
                    if design.faces not in stocked:
                        stocked.add(design.faces)
                        game.makeable |= sum(1 << kind for kind in {face.kind for face in design.faces})
                        add([evolve(design, copies=count, home=game.reserve)], limit)
    return tuple(designs)


def _token(game: Context, row: Row) -> Design:
    """Of a kind that has no copies at the start."""
    has_home = row.entry.home or game.draft.game.catalogues[row.catalogue].value.home
    home = _home(game, row.entry.home, row.catalogue, row.key) if has_home else game.reserve
    return Design((_face(game, row.key, {}),), 0, home)


def _most_players(game: Context) -> int:
    return game.draft.game.players.max or game.draft.game.players.min


def _home(game: Context, word: Scalar | None, catalogue: str, user: Scalar) -> Zone:
    declared = game.draft.game.catalogues.get(catalogue)
    word = word or (declared.value.home if declared else None)
    if word is None:
        if declared and declared.value.broken:
            raise Abort
        if declared is None:
            raise game.fail(
                user.span, "missing-key", f"'{user.text}' is made from the {catalogue}, so it needs a 'home'."
            )
        span = declared.key.span
        raise game.fail(
            span, "missing-key", f"The {catalogue} have copies, so they need a 'home': the zone they start in."
        )
    zone: Zone = game.find("zone", word.text, word.span)
    if zone.per not in ((), (t.PLAYER,)):
        raise game.fail(word.span, "wrong-value", "Things start in a shared zone, or in one that each player has.")
    return zone


def _designs(game: Context, item: Item) -> list[Design]:
    node: Node = item.value
    place = Place(game.report, item.key.text, item.key.span)
    given = {name: entry.value for name, entry in node.entries.items()} if isinstance(node, Mapping) else {}
    copies = amount(game, given.pop("copies"), "copies", 0, limits.THINGS) if "copies" in given else 1
    home = WORD.convert(given.pop("home"), place) if "home" in given else None
    sets: list[tuple[Face, ...]]
    if isinstance(node, Mapping) and "faces" not in given:
        if "kind" not in given:
            raise game.fail(item.key.span, "missing-key", f"'{item.key.text}' needs a 'kind', or its 'faces'.")
        choices = [expand(game, value) for value in given.values()]
        count = math.prod(map(len, choices))
        if count > limits.THINGS:
            raise game.too_large(item.key.span, f"A game may have {limits.THINGS:,} things.")
        if count == 0:
            raise game.fail(
                item.key.span, "wrong-value", f"An empty list here means that '{item.key.text}' is no thing."
            )
        size.spend(game, "values", count * len(choices), item.key.span)
        rows = [dict(zip(given, values, strict=True)) for values in itertools.product(*choices)]
        sets = [(_face(game, WORD.convert(row.pop("kind"), place), row, node),) for row in rows]
    else:
        written = given.pop("faces", node)
        for name in given:
            assert isinstance(node, Mapping)
            unknown_key(node.entries[name].key, ["faces", "copies", "home"], place)
        lines = written.items if isinstance(written, Sequence) and written.items else (written,)
        wanted = "a kind and its printed fields, with '/' between faces"
        sets = [tuple(face for line in lines for face in _faces(game, place.scalar(line, wanted)))]
    return [Design(faces, copies, _home(game, home, game.kinds[faces[0].kind].catalogue, item.key)) for faces in sets]


def _catalogue(game: Context, kind: Kind) -> Catalogue | None:
    declared = game.draft.game.catalogues.get(kind.catalogue)
    if declared and declared.value.broken:
        raise Abort
    return game.catalogues.get(kind.catalogue)


def _faces(game: Context, line: Scalar) -> list[Face]:
    faces: list[Face] = []
    start = 0
    for part in line.text.split("/"):
        found = re.compile(r"[^\s,]+").finditer(line.text, start, start + len(part))
        words = [Scalar(word[0], line.locate(*word.span())) for word in itertools.islice(found, FIELDS + 2)]
        start += len(part) + 1
        size.spend(game, "faces", 1, line.span)
        if not words or len(faces) >= limits.NESTING:
            raise game.fail(line.span, "wrong-value", f"A thing has 1 to {limits.NESTING} faces, each naming a kind.")
        catalogue = _catalogue(game, game.kinds[kind_index(game, words[0])])
        printed = catalogue.printed if catalogue else ()
        if len(words) > 1 + len(printed):
            message = f"A face is written as: {' '.join(['kind', *printed])}. Is a '/' missing before this?"
            raise game.fail(words[1 + len(printed)].span, "wrong-value", message)
        faces.append(_face(game, words[0], dict(zip(printed, words[1:], strict=False))))
    return faces


def _face(game: Context, word: Scalar, given: dict[str, Node], holder: Mapping | None = None) -> Face:
    kind = game.kinds[kind_index(game, word)]
    catalogue = _catalogue(game, kind)
    names = catalogue.printed if catalogue else ()
    for name in given:
        if name not in names and holder:
            unknown_key(
                holder.entries[name].key, ["kind", "copies", "home", *names], Place(game.report, kind.id, word.span)
            )
            raise Abort
    size.spend(game, "values", len(names), word.span)
    printed = []
    for name in names:
        if catalogue is None or name not in catalogue.fields:
            raise Abort
        if name in given:
            printed.append((name, constant(game, given[name], catalogue.fields[name].type, name)))
        elif name in kind.values:
            printed.append((name, kind.values[name]))
        elif (kind.index, name) in game.faulty_fields or catalogue.fields[name].role != "data":
            raise Abort
        else:
            raise game.fail(word.span, "missing-key", f"This copy of '{kind.id}' needs its '{name}'.")
    return Face(kind.index, tuple(printed))
