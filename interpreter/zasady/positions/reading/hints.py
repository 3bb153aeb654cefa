"""Two likely reasons why a name is not known: a list typed without its brackets, and an expansion not loaded."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from zasady.errors import Report
from zasady.files import bundled
from zasady.language.merge.shapes import GAME, KINDS, WORDING
from zasady.language.read import read_file
from zasady.language.read.nodes import Mapping, Scalar
from zasady.model.rules import Rules
from zasady.positions.spelling import fold, spellings

# Round brackets hold one thing's printed fields, and `+2` is a number.
_MARK = re.compile(r"\([^()]*\)|([,;&|\n]|\+(?![0-9]))")
_NEAR = 60

_Joint = tuple[str, str, str]
"""A mark, between the words on either side of it."""


def _joints(text: str) -> Iterator[tuple[int, _Joint]]:
    for found in _MARK.finditer(text):
        if found[1]:
            at = found.start()
            before, after = fold(text[max(0, at - _NEAR) : at]), fold(text[at + 1 : at + _NEAR])
            yield at, (before.rpartition("_")[2], found[1], after.partition("_")[0])


@lru_cache(maxsize=16)
def _in_names(rules: Rules) -> set[_Joint]:
    return {joint for kind in rules.kinds for name in spellings(kind) for _, joint in _joints(name[:200])}


def loose_items(rules: Rules, text: str) -> list[str]:
    """The items, if the text has several. A comma within a printed name parts nothing."""
    text = text[:2_000].strip()
    cuts = [at for at, joint in _joints(text) if joint not in _in_names(rules)]
    parts = (text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True))
    items = [part for part in parts if part]
    return items if len(items) > 1 else []


def expansion_with(rules: Rules, name: str) -> str | None:
    """For the id or a printed name of a kind, a zone or a counter."""
    expansion, id_ = _added(rules.id).get(fold(name), (None, None))
    is_loaded = any(it.id == id_ for it in (*rules.kinds, *rules.zones.values(), *rules.counters)) if id_ else False
    return None if is_loaded else expansion


@lru_cache(maxsize=16)
def _added(game_id: str) -> dict[str, tuple[str, str]]:
    """The expansion and the id, by each spelling."""
    found: dict[str, tuple[str, str]] = {}
    for expansion in bundled.expansion_ids(game_id):
        root = read_file(bundled.expansion_path(game_id, expansion), Report())
        for section, table in (GAME.index(root.get("add") if isinstance(root, Mapping) else None) or {}).items():
            shape = GAME.inside(section)
            if shape is not KINDS and section not in ("zones", "counters"):
                continue
            for id_, entry in (shape.index(table.value) or {}).items():
                names = WORDING.entries(entry.value.get("name")) if isinstance(entry.value, Mapping) else None
                for text in [id_, *(it.value.text for it in names or () if isinstance(it.value, Scalar))]:
                    found.setdefault(fold(text), (expansion, id_))
    return found
