"""What kinds inherit through `like`, as far as an expansion's changes must know of it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from zasady.errors import Report, listing
from zasady.language.merge.edits import Edit, Path, Place
from zasady.language.merge.shapes import GAME, IDS, KINDS, Form, Shape
from zasady.language.read.limits import MAX_FINDINGS
from zasady.language.read.nodes import Entry, Mapping, Scalar
from zasady.language.schema.game import BY_ITEM, NOT_INHERITED
from zasady.model.limits import NESTING

_KIND = KINDS.inside("")


class Heritage:
    """A path here is a catalogue, a kind, a key, and perhaps an item under that key."""

    def __init__(self, game: Mapping) -> None:
        self._game, self._index = game, cache(Shape.index)

    def find(self, path: Path) -> Entry | None:
        """What the kind would inherit there, with its place in the kind that gives it."""
        return self.under(path[:-1]).get(path[-1])

    def under(self, path: Path) -> dict[str, Entry]:
        is_kind = len(path) in (2, 3) and GAME.inside(path[0]) is KINDS
        if not is_kind or (len(path) == 3 and path[2] not in BY_ITEM):
            return {}
        found: dict[str, Entry] = {}
        for keys, refused in self._ancestors(*path[:2]):
            heading = path[2:]
            if heading and (heading[0] not in keys or heading[0] in refused):
                continue
            entries = self._index(_KIND.inside(heading[0]), keys[heading[0]].value) if heading else keys
            for name, entry in (entries or {}).items():
                if " ".join((*heading, name)) not in refused and (heading or name not in NOT_INHERITED):
                    found.setdefault(name, entry)
        return found

    def warn_of_leftovers(self, edits: list[Edit], report: Report) -> None:
        """Of removals and new lists that reach only what the kind writes itself."""
        said = {edit.place.path for edit in edits}
        said |= {(*edit.place.path, name) for edit in edits for name in self._refusals_in(edit)}
        doubts = 0
        for edit in edits:
            path = edit.place.path
            if len(path) < 3 or doubts > MAX_FINDINGS or (*path[:2], "like") in said:
                continue
            left = {name: it for name, it in self._left_by(edit) if (*path[:2], "not", name) not in said}
            if left and (*path[:2], "not", path[2]) not in said:
                doubts += 1
                places = listing(f"'{name}' (from {entry.key.span})" for name, entry in left.items())
                message = (
                    f"'{path[1]}' still inherits {places} through 'like'. "
                    f"To be rid of that too, patch it with: not: [{listing(left)}]"
                )
                report.warn(edit.place.span, "still-inherited", message)

    def _refusals_in(self, edit: Edit) -> list[str]:
        return list(self._index(IDS, edit.value) or ()) if edit.place.path[2:] == ("not",) else []

    def _left_by(self, edit: Edit) -> Iterator[tuple[str, Entry]]:
        path = edit.place.path
        if edit.value is None:
            if entry := self.find(path):
                yield " ".join(path[2:]), entry
        elif edit.place.shape is IDS:
            written = self._index(IDS, edit.value) or {}
            yield from ((f"{path[2]} {name}", it) for name, it in self.under(path).items() if name not in written)

    def _ancestors(self, catalogue: str, kind: str) -> Iterator[tuple[dict[str, Entry], set[str]]]:
        """Each one's keys, nearest first, with what is refused on the way down from it."""
        table = self._index(KINDS, self._game.get(catalogue)) or {}
        refused: set[str] = set()
        keys = self._keys(table, kind)
        for _ in range(NESTING + 1):
            like = next((keys[it].value for it in ("like", "reprint_of") if it in keys), None)
            if not isinstance(like, Scalar):
                return
            refused = refused | set(self._index(IDS, keys["not"].value if "not" in keys else None) or ())
            keys = self._keys(table, like.text)
            yield keys, refused

    def _keys(self, table: dict[str, Entry], kind: str) -> dict[str, Entry]:
        return (self._index(_KIND, table[kind].value) or {}) if kind in table else {}


def refusal(place: Place) -> Edit:
    """The edit that lists what is at this place under its kind's `not`."""
    kind = Place(_KIND, place.path[:2], place.keys[:2], place.holders[:2])
    item = Scalar(" ".join(place.path[2:]), place.span)
    listed = kind.down(Scalar("not", place.span), Form.RECORD).down(item, Form.IDS)
    return Edit(listed, Scalar("", place.span))
