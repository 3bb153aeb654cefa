"""What the merged rules say as text, where the checked rules keep only its meaning."""

from __future__ import annotations

import re
from collections.abc import Iterator

from zasady.language.read.nodes import Mapping, Node, Scalar
from zasady.loading.loaded import Loaded


def words_of_score(loaded: Loaded) -> set[str]:
    """Those in its formulas."""
    return set(_words(loaded.merged.get("score")))


def evaluate_of(loaded: Loaded) -> str:
    """The fingerprint leaves it out, though bots play by it."""
    node = loaded.merged.get("evaluate")
    return node.text if isinstance(node, Scalar) else ""


def default_of(loaded: Loaded, catalogue: str, field: str) -> str | None:
    node: Node | None = loaded.merged
    for key in ("catalogues", catalogue, "fields", field, "default"):
        node = node.get(key) if isinstance(node, Mapping) else None
    return node.text if isinstance(node, Scalar) else None


def _words(node: Node | None) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield from re.findall(r"\w+", node.text)
    elif isinstance(node, Mapping):
        for key, entry in node.entries.items():
            yield from () if key in ("name", "words", "about") else _words(entry.value)
