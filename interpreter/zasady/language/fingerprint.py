"""A digest of a game's merged rules, by which saves and records tell whether the rules have changed."""

from __future__ import annotations

import hashlib
import json

from zasady.language.read.nodes import Mapping, Node, Scalar, Sequence
from zasady.language.schema.game import GAME, KINDS, has_teams_catalogue
from zasady.language.schema.shapes import Shape, Words

_NOT_RULES = ("name", "about", "text", "display", "at", "words", "evaluate")
_NOT_RULES_WITHIN = (*_NOT_RULES, "real_cards", "shown", "called")
"""At the top of a file, the last three are free for a game's own catalogues."""


def fingerprint(root: Mapping) -> str:
    """Layout, comments, and all that only readers and bots see, are left out."""
    sections = {**GAME.parts(), **({"teams": KINDS} if has_teams_catalogue(root) else {})}
    rules = {key: _plain(entry.value, sections.get(key, KINDS)) for key, entry in root.entries.items()}
    kept = {key: value for key, value in sorted(rules.items()) if key not in _NOT_RULES}
    return hashlib.sha256(json.dumps(kept).encode()).hexdigest()[:16]


def _plain(node: Node, shape: Shape | None) -> object:
    if isinstance(shape, Words):
        return None
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Sequence):
        return [_plain(item, None) for item in node.items]
    parts = shape.parts() if shape else {}
    return {
        key: _plain(entry.value, parts.get("ID") or parts.get(key))
        for key, entry in node.entries.items()
        if not (key in _NOT_RULES_WITHIN and key in parts)
    }
