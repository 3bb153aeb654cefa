"""Finds where layers that do not know of each other disagree."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations

from attrs import frozen

from zasady.errors import Report
from zasady.language.merge.edits import Edit, Path
from zasady.language.merge.layers import Layer
from zasady.language.merge.shapes import GAME, VALUE, Form, Shape, is_empty
from zasady.language.read.limits import MAX_FINDINGS
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence

_LONGEST_VALUE = 70


@frozen(eq=False)
class _Write:
    layer: Layer
    edit: Edit


_Writes = dict[Path, list[_Write]]
_Index = Callable[[Shape, Node | None], dict[str, Entry] | None]


def settled_edits(layers: list[Layer], report: Report) -> list[Edit]:
    """The layers' edits in order. Every disagreement that no layer settles is reported."""
    writes: _Writes = {}
    for layer in layers:
        for edit in layer.edits:
            writes.setdefault(edit.place.path, []).append(_Write(layer, edit))
    void: set[Edit] = set()
    unsettled = []
    index = cache(Shape.index)
    for outer, inner in _overlaps(writes):
        if (outer.edit.side or inner.edit.side) and outer.edit.value and inner.edit.value:
            continue
        for path in _disagreements(outer.edit, inner.edit, index):
            later = [write.layer for end in range(len(path)) for write in writes.get(path[: end + 1], [])]
            if not any(layer.follows(outer.layer) or layer.follows(inner.layer) for layer in later):
                unsettled.append((outer, inner, path))
            # What one removes and another changes stays, so that a `with` part has something to decide on.
            removal, change = (outer, inner) if outer.edit.value is None else (inner, outer)
            if removal.edit.value is None:
                withdrawn = any(layer.follows(change.layer) and not layer.follows(removal.layer) for layer in later)
                if not withdrawn:
                    void.add(removal.edit)
                elif change is inner:
                    void.add(change.edit)
    for outer, inner, path in unsettled[:MAX_FINDINGS]:
        _report(outer, inner, path, report)
    for layer, edit in [(it, edit) for it in layers for edit in it.edits if edit.side]:
        over = (write for end in range(len(edit.place.path)) for write in writes.get(edit.place.path[: end + 1], []))
        if any(write.layer.follows(layer) and not write.edit.side for write in over):
            void.add(edit)
    # Steps join an effect as all the others leave it, unless one who knew of them writes it anew.
    edits = [edit for layer in layers for edit in layer.edits if edit not in void]
    return sorted(edits, key=lambda edit: bool(edit.side))


def _overlaps(writes: _Writes) -> Iterator[tuple[_Write, _Write]]:
    """Pairs of unrelated writes, of which the second is to the first's place or inside it."""
    for path, here in writes.items():
        above = [write for end in range(1, len(path)) for write in writes.get(path[:end], [])]
        for outer, inner in [*combinations(here, 2), *((outer, inner) for outer in above for inner in here)]:
            if not outer.layer.follows(inner.layer) and not inner.layer.follows(outer.layer):
                yield outer, inner


def _disagreements(outer: Edit, inner: Edit, index: _Index) -> Iterator[Path]:
    path = inner.place.path
    node, shape = outer.value, outer.place.shape
    for name in path[len(outer.place.path) :]:
        entry = (index(shape, node) or {}).get(name)
        node, shape = entry.value if entry else None, shape.inside(name)
    if node and inner.value and path == outer.place.path and _signature(outer) != _signature(inner):
        yield path
    else:
        yield from _differences(node, inner.value, shape, path)


def _signature(edit: Edit) -> str:
    place = edit.place
    return "".join(place.keys[-1].text.split()) if GAME.inside(place.path[0]).signatures else ""


def _differences(one: Node | None, other: Node | None, shape: Shape, path: Path) -> Iterator[Path]:
    if one is None or other is None:
        if one is not other:
            yield path
        return
    ours, theirs = shape.index(one), shape.index(other)
    if ours is None or theirs is None or {shape.form_of(one), shape.form_of(other)} & {Form.IDS, Form.VALUE}:
        same = list(ours or ()) == list(theirs or ()) if shape.form is Form.IDS else _plain(one) == _plain(other)
        if not same:
            yield path
        return
    for name in ours | theirs:
        our, their = (side[name].value if name in side else None for side in (ours, theirs))
        yield from _differences(our, their, shape.inside(name), (*path, name))


def _plain(node: Node) -> object:
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Sequence):
        return [_plain(item) for item in node.items]
    assert isinstance(node, Mapping)
    return {key: _plain(entry.value) for key, entry in node.entries.items()}


def _report(outer: _Write, inner: _Write, path: Path, report: Report) -> None:
    if inner.layer.is_bundled and not outer.layer.is_bundled:
        # The finding belongs in the file that the user can change.
        outer, inner = inner, outer
    own, other = _deed(inner.edit, path), f"{_deed(outer.edit, path)} at {outer.edit.place.span}"
    if outer.layer is inner.layer:
        message = f"This {own}, but the same expansion {other}. Keep one of the two."
    else:
        others = sorted({outer.layer.owner, *outer.layer.beside, *inner.layer.beside} - {inner.layer.owner})
        message = (
            f"{inner.layer} and {outer.layer} disagree on {'.'.join(path)}: "
            f"this {own}, and {outer.layer} {other}. "
            f"Leave one out, or say here what holds for both, under 'with:' and '{' and '.join(others)}:'."
        )
    report.error(inner.edit.place.span, "conflict", message)


def _deed(edit: Edit, path: Path) -> str:
    """What the edit does to the place in dispute, which may lie inside what it writes."""
    node, shape, place = edit.value, edit.place.shape, edit.place
    if node is None:
        return f"removes {place}"
    if edit.side:
        return f"adds steps {edit.side} {place}"
    if path == place.path and len(path) == 2 and "(" in _signature(edit):
        return f"writes '{place.keys[-1].text}' as {_quoted(node)}"
    for name in path[len(place.path) :]:
        entry = (shape.index(node) or {}).get(name)
        if entry is None:
            return f"writes {place} without '{name}'"
        node, shape = entry.value, shape.inside(name)
    if shape is VALUE and is_empty(node):
        return f"puts '{path[-1]}' in {'.'.join(path[:-1])}"
    return f"sets {'.'.join(path)} to {_quoted(node)}"


def _quoted(node: Node) -> str:
    text = " ".join((node.text if isinstance(node, Scalar) else node.span.text).split())
    return f"'{text[:_LONGEST_VALUE]}{'…' * (len(text) > _LONGEST_VALUE)}'"
