"""Finds the bundled expansion that brings a name which the loaded game lacks."""

from __future__ import annotations

from functools import lru_cache

from zasady.errors import Report
from zasady.files import bundled
from zasady.language.merge.shapes import GAME, KINDS, WORDING
from zasady.language.read import read_file
from zasady.language.read.nodes import Mapping, Scalar
from zasady.model.rules import Rules
from zasady.positions.spelling import fold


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
