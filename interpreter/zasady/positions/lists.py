"""Finds a list that was typed without its brackets, which YAML reads as one text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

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
