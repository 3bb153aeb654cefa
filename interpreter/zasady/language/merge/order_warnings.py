"""Finds what expansions add side by side, where only their ids decide which goes first and play can tell."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations, islice

from attrs import frozen

from zasady.errors import Finding, Report, Span
from zasady.language.merge.edits import Path
from zasady.language.merge.layers import Layer
from zasady.language.merge.shapes import ANY, GAME, KINDS, Shape
from zasady.language.read.limits import MAX_FINDINGS
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar

_ABILITIES = {
    "when": "react to '{}'",
    "changes": "change '{}'",
    "instead": "replace '{}', where only the first to apply counts",
}
_AUDIENCE = re.compile(r"^(anyone|opponent|you) (?=\S)")
_SUM = re.compile(r"\s*value\s*[-+](?!.*\b(value|else)\b)", re.DOTALL)


@frozen
class _Added:
    layer: Layer
    path: Path
    span: Span
    commutes: bool


def warn_of_order(game: Mapping, merged: Mapping, layers: list[Layer], report: Report) -> None:
    if len({layer.owner for layer in layers}) > 1:
        report.extend(islice(_Rivalry(game, merged, layers).findings(), MAX_FINDINGS))


class _Rivalry:
    def __init__(self, game: Mapping, merged: Mapping, layers: list[Layer]) -> None:
        self._game, self._merged = game, merged
        self._indexes: dict[tuple[Shape, Node | None], dict[str, Entry]] = {}
        self._writes: dict[Path, list[tuple[Layer, Node | None]]] = {}
        self._steps: dict[tuple[Path, str], list[_Added]] = {}
        for layer in layers:
            for edit in layer.edits:
                if edit.side:
                    added = _Added(layer, edit.place.path, edit.place.span, False)
                    self._steps.setdefault((added.path, edit.side), []).append(added)
                    continue
                self._writes.setdefault(edit.place.path, []).append((layer, edit.value))

    def findings(self) -> Iterator[Finding]:
        for name in self._under(("phases",)):
            paths = {
                ("phases", name, "phases", it): entry for it, entry in self._under(("phases", name, "phases")).items()
            }
            added = [_Added(layer, it, paths[it].key.span, False) for it in paths if (layer := self._author(it))]
            advice = "patch the list of phases under 'with:'"
            yield from self._rivals(added, "phase-order", f"add a phase to '{name}'", advice)
        for (path, side), added in self._steps.items():
            advice = "patch that effect under 'with:'"
            yield from self._rivals(added, "step-order", f"add steps {side} {'.'.join(path)}", advice)
        groups: dict[tuple[Path, str, str], list[_Added]] = {}
        for row, place, path, entry in self._abilities():
            if layer := self._author(place):
                section, body = path[2], entry.value
                commutes = section == "changes" and isinstance(body, Scalar) and bool(_SUM.match(body.text))
                group = groups.setdefault((row, section, _target(section, path[3])), [])
                group.append(_Added(layer, path, entry.key.span, commutes))
        for (_, section, target), added in groups.items():
            advice = "patch one of the two under 'with:' to say what holds for both"
            yield from self._rivals(added, "ability-order", _ABILITIES[section].format(target), advice)

    def _abilities(self) -> Iterator[tuple[Path, Path, Path, Entry]]:
        """Each ability, once for every row that it takes its turn in: the row, its member there, its path and entry."""
        for table in self._under(()):
            if table != "rules" and GAME.inside(table) is not KINDS:
                continue
            as_listed = table == "rules" or self._lists_kinds(table)
            for holder in self._under((table,)):
                for section in _ABILITIES:
                    for key, entry in self._under((table, holder, section)).items():
                        path = (table, holder, section, key)
                        if table != "rules":
                            yield ("catalogues",), ("catalogues", table), path, entry
                        if as_listed:
                            yield (table,), (table, holder), path, entry
                        yield (table, holder), path, path, entry

    def _lists_kinds(self, catalogue: str) -> bool:
        """Things take their turns as they lie on the table, but a list of the catalogue itself goes as written."""
        live = self._under(("catalogues", catalogue, "abilities")).get("live")
        words = re.findall(r"\w+", live.value.text) if live and isinstance(live.value, Scalar) else []
        return catalogue in words and "home" not in self._under(("catalogues", catalogue))

    def _rivals(self, added: list[_Added], code: str, deed: str, advice: str) -> Iterator[Finding]:
        spokesmen: dict[Layer, _Added] = {}
        for it in added:
            if it.layer not in spokesmen or (spokesmen[it.layer].commutes and not it.commutes):
                spokesmen[it.layer] = it
        for first, second in combinations(spokesmen.values(), 2):
            if (first.commutes and second.commutes) or self._is_settled(first, second):
                continue
            # The finding belongs in a file that the user can change.
            here, other = (first, second) if second.layer.is_bundled and not first.layer.is_bundled else (second, first)
            message = (
                f"{here.layer} (here) and {other.layer} (at {other.span}) both {deed}. {first.layer} goes first, "
                f"but neither file says so. Let one require the other, or {advice}."
            )
            yield Finding(here.span, code, message, "warning")

    def _is_settled(self, one: _Added, other: _Added) -> bool:
        if one.layer.owner == other.layer.owner or one.layer.follows(other.layer) or other.layer.follows(one.layer):
            return True
        writers = [layer for it in (one, other) for _, layer, _ in self._writes_over(it.path)]
        return any(layer.follows(one.layer) and layer.follows(other.layer) for layer in writers)

    def _writes_over(self, path: Path) -> Iterator[tuple[int, Layer, Node | None]]:
        """The writes to this place or to one around it, each with its depth."""
        for depth in range(1, len(path) + 1):
            yield from ((depth, layer, value) for layer, value in self._writes.get(path[:depth], ()))

    def _author(self, path: Path) -> Layer | None:
        """The layer that gave this its place in the order; None if the game did."""
        if self._find(self._game, path, 0)[1]:
            return None
        writers = [layer for depth, layer, value in self._writes_over(path) if self._find(value, path, depth)[1]]
        return min(writers, key=lambda layer: (len(layer.needs), bool(layer.beside)), default=None)

    def _under(self, path: Path) -> dict[str, Entry]:
        return self._index(*self._find(self._merged, path, 0))

    def _find(self, node: Node | None, path: Path, depth: int) -> tuple[Shape, Node | None]:
        """What is at the end of the path, in a node that stands `depth` steps along it."""
        shape = GAME
        for step, name in enumerate(path):
            if step >= depth:
                entry = self._index(shape, node).get(name)
                if entry is None:
                    return ANY, None
                node = entry.value
            shape = shape.inside(name)
        return shape, node

    def _index(self, shape: Shape, node: Node | None) -> dict[str, Entry]:
        if (shape, node) not in self._indexes:
            self._indexes[shape, node] = shape.index(node) or {}
        return self._indexes[shape, node]


def _target(section: str, key: str) -> str:
    """The event, value or verb that an ability's key names."""
    head = re.split(" if | while in | until end of | until your next ", key[:300])[0]
    words = re.sub(r"\(.*\)", " ", _AUDIENCE.sub("", head)).split()
    return " ".join(words[:1] if section == "when" else words)
