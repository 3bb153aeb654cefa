"""Single writes to a game's tree, and the new tree that they give."""

from __future__ import annotations

from attrs import frozen

from zasady.errors import Span
from zasady.language.merge.shapes import GAME, Form, Shape
from zasady.language.read.nodes import Entry, Joined, Mapping, Node, Scalar, Sequence

Path = tuple[str, ...]


@frozen(eq=False)
class Place:
    """A way down from the top of a game, as an expansion wrote it."""

    shape: Shape = GAME
    path: Path = ()
    keys: tuple[Scalar, ...] = ()
    holders: tuple[Form, ...] = ()
    """The form of what each key stands in, for making it where the game has none."""

    def down(self, key: Scalar, holder: Form) -> Place:
        name = self.shape.identity(key.text)
        return Place(self.shape.inside(name), (*self.path, name), (*self.keys, key), (*self.holders, holder))

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def span(self) -> Span:
        return self.keys[-1].span

    def __str__(self) -> str:
        return ".".join(self.path) or "the game"


@frozen(eq=False)
class Edit:
    place: Place
    value: Node | None
    """None takes out what is there."""
    side: str | None = None
    """`before` or `after`, for steps that join an effect."""


def apply(game: Mapping, edits: list[Edit]) -> Mapping:
    """The game after the edits, in their order. What they do not touch is shared with `game`."""
    merged = _apply(game, GAME, edits, 0)
    assert isinstance(merged, Mapping)
    return merged


def _apply(node: Node | None, shape: Shape, edits: list[Edit], depth: int) -> Node | None:
    if not edits or (node is None and all(edit.value is None for edit in edits)):
        return node
    pending: dict[str, list[Edit]] = {}
    for edit in edits:
        pending.setdefault(edit.place.path[depth], []).append(edit)
    results = [
        _edited(entry, shape, pending.pop(shape.identity(entry.key.text), []), depth)
        for entry in shape.entries(node) or []
    ]
    results += [_edited(None, shape, group, depth) for group in pending.values()]
    entries = [entry for entry in results if entry]
    first = edits[0].place
    span = node.span if node else first.keys[depth].span
    if first.holders[depth] is Form.IDS:
        return Sequence(tuple(entry.key for entry in entries), span)
    return Mapping({entry.key.text: entry for entry in entries}, span)


def _edited(entry: Entry | None, holder: Shape, edits: list[Edit], depth: int) -> Entry | None:
    inner: list[Edit] = []
    for edit in edits:
        if len(edit.place.path) == depth + 1:
            value = _joined(entry.value, edit) if entry and edit.side else edit.value
            entry = Entry(edit.place.keys[depth], value) if value else None
            inner = []
        else:
            inner.append(edit)
    if not inner:
        return entry
    first = inner[0].place
    value = _apply(entry.value if entry else None, holder.inside(first.path[depth]), inner, depth + 1)
    return Entry(entry.key if entry else first.keys[depth], value) if value else None


def _joined(old: Node, edit: Edit) -> Node:
    new = edit.value
    if not isinstance(old, Scalar) or old.missing or not isinstance(new, Scalar):
        return old
    own = old.parts if isinstance(old, Joined) else (old,)
    return Joined.of((new, *own) if edit.side == "before" else (*own, new), old.span)
