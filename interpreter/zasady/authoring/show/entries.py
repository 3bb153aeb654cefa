"""All that can be asked for in a game's file, and finding it by what people type."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from zasady.errors import UsageError, printable
from zasady.language.merge.shapes import GAME, WORDING, Form, Shape
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar
from zasady.model.rules import Words, translate
from zasady.positions.spelling import Vocabulary, fold

_ABILITIES = ("when", "changes", "instead")
"""Their keys are uses of names, and define nothing."""


@frozen
class Item:
    """A section of the file, or an entry of a table at any depth."""

    path: tuple[str, ...]
    entry: Entry
    shape: Shape

    @property
    def id(self) -> str:
        return self.path[-1]

    @property
    def address(self) -> str:
        return ".".join(self.path)

    @property
    def is_table(self) -> bool:
        return self.shape.form is Form.TABLE or self.path == ("board",)

    def part(self, key: str) -> Node | None:
        entry = (self.shape.index(self.entry.value) or {}).get(key)
        return entry.value if entry else None

    def words(self, key: str) -> Words:
        """A text for readers. A tag or a word is nothing but its name."""
        node = self.entry.value if self.shape is WORDING and key == "name" else self.part(key)
        versions = WORDING.entries(node) if not self.is_table else None
        return {it.key.text: it.value.text.strip() for it in versions or () if isinstance(it.value, Scalar)}

    def text(self, key: str, lang: str) -> str:
        return translate(self.words(key), lang, "")


def items_of(root: Mapping) -> list[Item]:
    return list(_inside((), root, GAME))


def _inside(path: tuple[str, ...], node: Node, shape: Shape) -> Iterator[Item]:
    for name, entry in (shape.index(node) or {}).items():
        item = Item((*path, name), entry, shape.inside(name))
        is_entry = shape is GAME or shape.form is Form.TABLE or path == ("board",)
        if is_entry:
            yield item
        if is_entry or (item.is_table and name not in (*_ABILITIES, "between")):
            yield from _inside(item.path, entry.value, item.shape)


def find(items: list[Item], wanted: str) -> list[Item]:
    """By address, id or printed name. One word may well name several, such as an action and its verb."""
    folded = fold(wanted)
    if "." in wanted and (exact := [item for item in items if item.address == wanted]):
        return exact
    by_id = [item for item in items if item.id == wanted or folded in (fold(item.id), fold(item.entry.key.text))]
    by_name = [item for item in items if len(item.path) > 1 and folded in map(fold, item.words("name").values())]
    if found := folded and (by_id or by_name):
        return found
    if "." in wanted:
        guess = Vocabulary((it, [it.address]) for it in items).guess(wanted)
    else:
        guess = Vocabulary((it, [it.id, *it.words("name").values()]) for it in items).guess(wanted)
    advice = f"Did you mean '{guess}'?" if guess else "Leave it out to see all the ids."
    raise UsageError(printable(f"Nothing in these rules is called {wanted[:100]!r}. {advice}"))
