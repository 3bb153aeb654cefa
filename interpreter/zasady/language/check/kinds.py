"""Declares catalogues, their fields and kinds, and tags."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal

from attrs import asdict, evolve, frozen

from zasady.errors import Source
from zasady.language.check import board, size
from zasady.language.check.constants import can_be_data, constant, kind_index
from zasady.language.check.context import Abort, Context
from zasady.language.check.inheritance import heir, refuse_circle
from zasady.language.check.misses import report_lacking
from zasady.language.check.signatures import TYPES, read_signature, read_whole_type, signature_id
from zasady.language.read.nodes import Entry, Joined, Mapping, Node, Scalar
from zasady.language.schema import game as schema
from zasady.language.schema.shapes import EFFECT, FORMULA, Item, Place, Record, explain_key
from zasady.model import code, limits
from zasady.model import types as t
from zasady.model.rules import Catalogue, Display, Field, Kind, Named, sorts_of

_KIND_KEYS = Record(schema.Kind).keys


@frozen
class Row:
    """A kind's entry, with all that it inherits."""

    index: int
    key: Scalar
    catalogue: str
    entry: schema.Kind


@frozen
class Script:
    """Code in a field, for one kind or as the default of several."""

    field: Field
    title: str
    kinds: tuple[int, ...]
    text: Scalar
    own: bool


@frozen
class Kinds:
    rows: list[Row]
    scripts: list[Script]
    tags: dict[str, Named]


def display(shown: schema.Shown) -> Display:
    hints = asdict(shown.display, recurse=False) if shown.display else {}
    return {key: hints[key] for key in Record(schema.Display).keys if hints.get(key) is not None}


def declare_kinds(game: Context) -> Kinds:
    tables = {name: game.draft.tables.get(name, {}) for name in game.draft.game.catalogues}
    rows = [row for name, table in tables.items() for row in _number(game, name, table, weak=False)]
    for name, table, weak in board.implied_kinds(game):
        rows += _number(game, name, table, weak=weak)
    inherited: dict[int, Row] = {}
    rows = [board.with_space_entry(game, _inherit(game, row, rows, (), inherited)) for row in rows]
    _declare_types(game)
    found = Kinds(rows, [], _declare_tags(game, rows))
    defaults: dict[str, dict[str, Node | None]] = {}
    for name, item in game.draft.game.catalogues.items():
        defaults[name] = _declare_catalogue(game, name, item, rows)
    game.kinds = [_kind(game, row, defaults.get(row.catalogue, {}), found.scripts) for row in rows]
    report_lacking(game)
    _add_default_scripts(game, rows, defaults, found.scripts)
    _relate(game)
    _find_originals(game, rows)
    return found


def _number(game: Context, catalogue: str, table: schema.Entries, *, weak: bool) -> list[Row]:
    start, rows = len(game.kind_ids), []
    for name, item in table.items():
        index = len(game.kind_ids)
        if index >= limits.KINDS:
            raise game.too_large(item.key.span, f"A game may have {limits.KINDS:,} kinds, counting its spaces.")
        meaning = code.Const(t.kind_of(catalogue), index)
        if weak:
            game.offer("kind", name, item.key.span, meaning)
        else:
            game.define("kind", item.key, item.value and item.value.about).target = meaning
        if name not in game.kind_ids:
            game.kind_ids[name] = index
            rows.append(Row(index, item.key, catalogue, item.value or schema.Kind(span=item.key.span, broken=True)))
    game.kind_ranges[catalogue] = members = range(start, len(game.kind_ids))
    if catalogue == board.DIRECTIONS and weak:
        listed = code.Const(t.list_of(t.kind_of(catalogue)), tuple(members))
        game.offer("catalogue", catalogue, game.draft.game.span, listed)
    return rows


def _inherit(game: Context, row: Row, rows: list[Row], heirs: tuple[int, ...], done: dict[int, Row]) -> Row:
    if row.index not in done:
        entry = row.entry
        if original := entry.reprint_of:
            entry = evolve(entry, like=entry.like or original, counts_as=(*(entry.counts_as or ()), original))
        like = entry.like
        if like:
            try:
                index = kind_index(game, like, row.catalogue)
                if index in (chain := (*heirs, row.index)):
                    raise refuse_circle(game, [(rows[it].key, rows[it].entry) for it in chain[chain.index(index) :]])
                if len(heirs) > limits.NESTING:
                    raise game.too_large(like.span, f"'like' may lead through {limits.NESTING} kinds.")
                entry = heir(game, _inherit(game, rows[index], rows, chain, done).entry, entry)
            except Abort:
                entry = evolve(entry, broken=True)
        elif entry.not_:
            message = "'not' lists what is not inherited, and without 'like' nothing is."
            game.report.warn(entry.not_[0].span, "not-inherited", message)
        size.spend(game, "code", size.characters(entry), row.key.span)
        done[row.index] = evolve(row, entry=entry)
    return done[row.index]


def _declare_types(game: Context) -> None:
    game.types = dict(TYPES)
    if board.DIRECTIONS in game.kind_ranges:
        game.types["direction"] = t.kind_of(board.DIRECTIONS)
    for name in (*game.draft.game.catalogues, *([board.DIRECTIONS] if "direction" in game.types else [])):
        game.types.setdefault(name, t.list_of(t.kind_of(name)))
    taken = dict.fromkeys(TYPES, "a type of the language")
    for name, item in game.draft.game.catalogues.items():
        if item.value is None or item.value.one is None:
            raise Abort
        one = item.value.one
        if one.text in taken:
            message = f"'{one.text}' is already {taken[one.text]}. Call one of the {name} '{one.text}_kind', say."
            raise game.fail(one.span, "duplicate-name", message)
        taken[one.text] = f"the word for one of the {name}"
        game.types[one.text] = t.kind_of(name)


def _declare_tags(game: Context, rows: list[Row]) -> dict[str, Named]:
    tags = {name: Named(name, item.key.span, item.value) for name, item in game.draft.game.tags.items()}
    grid = game.draft.game.board.grid if game.draft.game.board else None
    implied = board.DIRECTION_TAGS if grid and grid.cells == "squares" else ()
    masks = dict.fromkeys((*tags, *implied), 0)
    definitions = {name: game.define("tag", item.key) for name, item in game.draft.game.tags.items()}
    for row in rows:
        for tag in row.entry.tags or ():
            if tag.text not in masks:
                game.unknown(tag.span, "tag", tag.text, tags)
                continue
            masks[tag.text] |= 1 << row.index
            if tag.text in definitions:
                game.references.append((tag.span, definitions[tag.text]))
    for name, mask in masks.items():
        if name in definitions:
            definitions[name].target = code.Const(t.SORT, mask)
        else:
            game.offer("tag", name, grid.span if grid else game.draft.game.span, code.Const(t.SORT, mask))
    return tags


def _declare_catalogue(game: Context, name: str, item: Item, rows: list[Row]) -> dict[str, Node | None]:
    """Returns the default of each field that it declares."""
    entry: schema.Catalogue = item.value
    members = game.kind_ranges[name]
    listed = code.Const(t.list_of(t.kind_of(name)), tuple(members))
    game.define("catalogue", item.key, entry.about).target = listed
    on_board = board.space_ids(game)
    holder = t.kind_of(name)
    if entry.home or entry.broken or entry.made_in_play or any(rows[it].entry.made_in_play for it in members):
        holder = t.THING
    elif any(rows[index].key.text in on_board for index in members):
        holder = t.SPACE
    fields, defaults = {}, {}
    for declared in entry.fields.values():
        field_id = signature_id(declared.key.text)
        defaults[field_id] = declared.value and declared.value.default
        with game.recovering():
            fields[field_id] = _field(game, declared, holder)
    for word in entry.printed:
        if word.text not in defaults:
            game.unknown(word.span, "field", word.text, defaults)
        elif word.text in fields and fields[word.text].role != "data":
            game.fail(word.span, "wrong-type", f"'{word.text}' holds code, which cannot differ from copy to copy.")
    printed = tuple(word.text for word in entry.printed)
    for field in fields.values():
        size.spend(game, "values", len(members) * (1 + size.characters(defaults[field.id]) // 20), field.span)
    game.catalogues[name] = Catalogue(name, item.key.span, entry.name, entry.one.text, members, fields, printed, holder)
    return defaults


def _field(game: Context, item: Item, holder: t.Type) -> Field:
    name, entry = signature_id(item.key.text), item.value
    earlier = game.fields.get(name)
    definition = game.names[name] if earlier else game.define("field", item.key, entry and entry.about, name)
    if entry is None or entry.broken:
        raise Abort
    if name in _KIND_KEYS and name not in schema.YIELDING:
        raise game.fail(item.key.span, "duplicate-name", f"Every kind already has '{name}'. Name the field otherwise.")
    parameters = tuple((it.name, it.type) for it in read_signature(game, item.key, one_word=True).parameters)
    role: Literal["data", "formula", "effect"]
    if entry.type.text == "effect":
        role, type_ = "effect", t.NONE
    elif entry.type.text.split()[-1:] == ["formula"]:
        end = entry.type.text.rindex("formula")
        role, type_ = "formula", read_whole_type(game, entry.type, end) if end else t.NUMBER
    else:
        role, type_ = "data", read_whole_type(game, entry.type)
        if parameters or not can_be_data(type_):
            raise game.fail(
                entry.type.span, "wrong-type", f"This cannot be plain data. Try '{entry.type.text} formula'."
            )
    field = Field(
        name, item.key.span, entry.name, role, type_, parameters, holder, words=entry.words, quiet=entry.quiet
    )
    if earlier is None:
        definition.target = game.fields[name] = field
        if role != "data":
            game.dispatches[name], game.own_code[name] = code.Dispatch(name), code.Dispatch(name)
        return field
    if (earlier.role, earlier.type, earlier.parameters) != (role, type_, parameters) or (
        role != "data" and earlier.holder != holder
    ):
        raise game.fail(item.key.span, "duplicate-name", f"The field '{name}' at {earlier.span} differs. Rename one.")
    return earlier


def _kind(game: Context, row: Row, defaults: dict[str, Node | None], scripts: list[Script]) -> Kind:
    entry, name = row.entry, row.key.text
    catalogue = game.catalogues.get(row.catalogue)
    given, whole = _given_fields(game, row, defaults)
    values: dict[str, Any] = {}
    written = dict(_abilities_as_written(entry))
    for field in catalogue.fields.values() if catalogue else ():
        own = given.get(field.id)
        node = own.value if own else defaults[field.id]
        if (node or not whole) and field.role == "data":
            game.faulty_fields.add((row.index, field.id))
        with game.recovering():
            if own and field.role != "data":
                text = _code(game, field, own.value, own.key)
                scripts.append(Script(field, f"{field.id} of {name}", (row.index,), text, own=True))
                written[field.id] = text.text.strip()
            elif node and field.role == "data":
                values[field.id] = constant(game, node, field.type, field.id)
                game.faulty_fields.remove((row.index, field.id))
            elif not node and field.role != "effect" and whole and catalogue and field.id not in catalogue.printed:
                game.lacking.setdefault((catalogue.id, field.id), []).append(row.key)
    counts_as = []
    for word in entry.counts_as or ():
        with game.recovering():
            kind_index(game, word)
            counts_as.append(word.text)
    tags = tuple(dict.fromkeys(tag.text for tag in entry.tags or ()))
    picture = entry.display.node.get("picture") if entry.display and isinstance(entry.display.node, Mapping) else None
    prose = None if _is_outdated(row, written) else entry.text
    return Kind(
        name, row.key.span, entry.name, row.index, row.catalogue, tags, tuple(counts_as), values, written, prose,
        display(entry), picture_span=picture.span if picture and "picture" in display(entry) else None,
    )  # fmt: skip


def _is_outdated(row: Row, written: dict[str, str]) -> bool:
    """Another file changes what the kind does, and leaves its text as it was."""
    node, own = row.entry.node, {row.key.span.source}
    if not isinstance(node, Mapping) or _sources(node.get("text")) != own:
        return False
    return any(_sources(node.get(key)) - own for key in {name.partition(" ")[0] for name in written})


def _sources(node: Node | None) -> set[Source]:
    if isinstance(node, Mapping):
        return {source for entry in node.entries.values() for source in _sources(entry.value)}
    if isinstance(node, Joined):
        return {part.span.source for part in node.parts}
    return {node.span.source} if node else set()


def _given_fields(game: Context, row: Row, declared: dict[str, Node | None]) -> tuple[dict[str, Entry], bool]:
    """The fields that a kind gives, and whether its entry is free of mistakes."""
    given, whole, own_keys = {}, not row.entry.broken, board.keys_of(game, row.catalogue)
    for name, entry in row.entry.others.items():
        if name in declared:
            given[name] = entry
            if name in game.names:
                game.references.append((entry.key.span, game.names[name]))
        elif name not in own_keys:
            _unknown_field(game, row, entry.key, declared | dict.fromkeys(own_keys))
            whole = False
    return given, whole


def _unknown_field(game: Context, row: Row, key: Scalar, declared: dict[str, Node | None]) -> None:
    if game.draft.game.catalogues[row.catalogue].value.broken:
        return
    # A heading that is indented too far is taken for a field of the kind above it.
    value = row.entry.others[key.text].value
    is_kind = (
        isinstance(value, Mapping) and value.entries and all(it in declared or it in _KIND_KEYS for it in value.entries)
    )

    def explain() -> tuple[str, str | None]:
        if is_kind:
            return f"'{key.text}' looks like a kind, but stands inside '{row.key.text}'. Check its indent.", None
        return explain_key(key.text, [*declared, *_KIND_KEYS], Place(game.report, row.key.text, key.span, schema.GAME))

    game.miss(key.span, "unknown-key", key.text, explain)


def _abilities_as_written(entry: schema.Kind) -> Iterator[tuple[str, str]]:
    for section in ("when", "changes", "instead", "fits_in"):
        table = getattr(entry, section)
        yield from ((f"{section} {key}", item.value.text.strip()) for key, item in table.items() if item.value)


def _code(game: Context, field: Field, node: Node, key: Scalar | None = None) -> Scalar:
    shape = EFFECT if field.role == "effect" else FORMULA
    return shape.convert(node, Place(game.report, field.id, key.span if key else node.span))


def _add_default_scripts(
    game: Context, rows: list[Row], defaults: dict[str, dict[str, Node | None]], scripts: list[Script]
) -> None:
    for catalogue in game.catalogues.values():
        for field in catalogue.fields.values():
            node = defaults[catalogue.id][field.id]
            if node and field.role != "data":
                kinds = tuple(index for index in catalogue.kinds if field.id not in rows[index].entry.others)
                with game.recovering():
                    scripts.append(Script(field, f"the default {field.id}", kinds, _code(game, field, node), own=False))


def _relate(game: Context) -> None:
    # At worst, each kind that counts as another follows every further 'counts_as'.
    targets = {name for kind in game.kinds for name in kind.counts_as}
    further = sum(len(kind.counts_as) for kind in game.kinds if kind.id in targets)
    for kind in game.kinds:
        size.spend(game, "values", further if kind.counts_as else 0, kind.span)
    game.kind_sorts = sorts_of(game.kinds)


def _find_originals(game: Context, rows: list[Row]) -> None:
    for row in rows:
        chain = [row.index]
        with game.recovering():
            while word := rows[chain[-1]].entry.reprint_of:
                chain.append(kind_index(game, word, row.catalogue))
                if len(chain) > limits.NESTING:
                    raise game.fail(word.span, "cycle", "'reprint_of' leads in a circle, or through too many kinds.")
                game.originals[row.index] = chain[-1]
