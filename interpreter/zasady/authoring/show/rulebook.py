"""A game's merged rules, with what the expansions changed and where each value was written."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from zasady.authoring.show.entries import Item, items_of
from zasady.authoring.show.lines import leaves, plain
from zasady.errors import Source, Span
from zasady.game import Game, loaded_of
from zasady.language.merge.edits import Edit, Place, apply
from zasady.language.merge.heritage import Heritage
from zasady.language.merge.shapes import Form
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.language.schema.game import BY_ITEM

COMMAND_LINE = Source("--set", "")
DEFAULT = "default"


class Rulebook:
    def __init__(self, game: Game) -> None:
        self.game, self.rules, self.files = game, loaded_of(game).rules, loaded_of(game).files
        self.root = apply(loaded_of(game).merged, list(self._settings()))
        self._heritage = Heritage(self.root)
        self.items = items_of(self.root)
        self._by_path = {item.path: item for item in self.items}

    def _settings(self) -> Iterator[Edit]:
        span = Span(COMMAND_LINE, 0, 0)
        for name, option in self.rules.options.items():
            if option.value != option.default:
                place = Place().down(Scalar("options", span), Form.RECORD).down(Scalar(name, span), Form.TABLE)
                yield Edit(place.down(Scalar("default", span), Form.RECORD), Scalar(setting(option.value), span))

    def place(self, span: Span) -> str:
        """A file's bare name is enough, unless two have the same."""
        if span.source is COMMAND_LINE:
            return span.path
        name, sources = span.source.name, loaded_of(self.game).sources
        return f"{name if sum(it.name == name for it in sources) == 1 else span.path}:{span.cell or span.line}"

    def inside(self, table: Item) -> list[Item]:
        """The entries of a table; for the board, those of its tables."""
        found = [item for item in self.items if item.path[:-1] == table.path]
        return [entry for item in found for entry in (self.inside(item) if item.is_table else [item])]

    def changes(self) -> dict[str, list[Item]]:
        """What differs from the game's own file: the entries of its tables, and its other sections."""
        before, after = _outermost(items_of(self.files[0].root)), _outermost(self.items)
        kept = [(item, before[path]) for path, item in after.items() if path in before]
        return {
            "added": [item for path, item in after.items() if path not in before],
            "changed": [new for new, old in kept if plain(new.entry.value) != plain(old.entry.value)],
            "removed": [item for path, item in before.items() if path not in after],
        }

    def is_kind(self, item: Item) -> bool:
        return len(item.path) == 2 and item.path[0] in self.rules.catalogues

    def completed(self, item: Item) -> tuple[Entry, dict[Node, str]]:
        """A kind with what it inherits and its fields' defaults, and a note for each value that is not its own."""
        if not self.is_kind(item):
            return item.entry, {}
        notes: dict[Node, str] = {}
        fields = self._inherited(item, notes)
        catalogue = self.rules.catalogues[item.path[0]]
        for field in self.items:
            name = field.id.partition("(")[0].strip()
            is_open = field.path[:-1] == ("catalogues", catalogue.id, "fields") and name not in catalogue.printed
            if is_open and name not in fields and (default := field.part("default")):
                fields[name] = Entry(Scalar(name, default.span), default)
                notes |= dict.fromkeys(_nodes(default), DEFAULT)
        return Entry(item.entry.key, Mapping(fields, item.entry.value.span)), notes

    def _inherited(self, item: Item, notes: dict[Node, str]) -> dict[str, Entry]:
        fields = item.shape.index(item.entry.value) or {}
        like = item.part("like")
        if not isinstance(like, Scalar):
            return fields
        for key, entry in self._inherited(self._by_path[item.path[0], like.text], notes).items():
            if not self._heritage.find((*item.path, key)):
                continue
            for node in _nodes(entry.value):
                notes.setdefault(node, f"like {like.text}")
            own = fields.setdefault(key, entry)
            if key in BY_ITEM:
                shape = item.shape.inside(key)
                passed, offered = self._heritage.under((*item.path, key)), shape.index(entry.value) or {}
                both = {name: it for name, it in offered.items() if name in passed}
                if own is entry and both == offered:
                    continue
                both |= {} if own is entry else shape.index(own.value) or {}
                listed = Sequence(tuple(it.key for it in both.values()), own.value.span)
                fields[key] = evolve(own, value=listed if shape.form is Form.IDS else Mapping(both, own.value.span))
        return fields

    def things_with(self, kind: str) -> list[Item]:
        """The entries under `things` that have this kind on a face."""
        return [it for it in self.items if it.path[:-1] == ("things",) and kind in _kinds_on(it.entry.value)]


def setting(value: int | bool | str) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _outermost(items: list[Item]) -> dict[tuple[str, ...], Item]:
    found: dict[tuple[str, ...], Item] = {}
    for item in items:
        if not item.is_table and not any(item.path[:end] in found for end in range(len(item.path))):
            found[item.path] = item
    return found


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Mapping):
        yield from (inner for entry in node.entries.values() for inner in _nodes(entry.value))
    elif isinstance(node, Sequence):
        yield from (inner for item in node.items for inner in _nodes(item))


def _kinds_on(thing: Node) -> list[str]:
    texts = [value.text for path, value in leaves(thing) if path in ((), ("kind",), ("faces",))]
    return [word for text in texts for face in text.split("/") for word in face.replace(",", " ").split()[:1]]
