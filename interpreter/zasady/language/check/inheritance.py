"""What a kind takes from the one that it is `like`."""

from __future__ import annotations

from typing import Any

from attrs import evolve

from zasady.language.check.context import Abort, Context
from zasady.language.read.nodes import Scalar
from zasady.language.schema import game as schema


def heir(game: Context, parent: schema.Kind, own: schema.Kind) -> schema.Kind:
    refused = {_spaced(item.text): item for item in own.not_ or ()}
    offered: set[str] = set()

    def passes(*way: str) -> bool:
        names = {way[0], _spaced(" ".join(way))}
        offered.update(names)
        return names.isdisjoint(refused)

    merged: dict[str, Any] = {"others": {name: it for name, it in parent.others.items() if passes(name)} | own.others}
    for key in ("when", "changes", "instead", "fits_in"):
        merged[key] = {name: it for name, it in getattr(parent, key).items() if passes(key, name)} | getattr(own, key)
    for key in ("tags", "counts_as"):
        merged[key] = (*(it for it in getattr(parent, key) or () if passes(key, it.text)), *(getattr(own, key) or ()))
    for key in ("display", "home"):
        inherited = getattr(parent, key)
        inherited = inherited if inherited and passes(key) else None
        merged[key] = getattr(own, key) or inherited
    for name, item in refused.items():
        if name not in offered and own.like and not parent.broken:
            message = f"'{own.like.text}' (at {parent.span}) hands down no '{name}', so this changes nothing."
            game.report.warn(item.span, "not-inherited", message)
    return evolve(own, broken=own.broken or parent.broken, **merged)


def _spaced(text: str) -> str:
    return " ".join(text.split())


def refuse_circle(game: Context, circle: list[tuple[Scalar, schema.Kind]]) -> Abort:
    """Each of these kinds is like the next, and the last like the first."""
    links = [(key, like) for key, entry in circle if (like := entry.like or entry.reprint_of)]
    # A `like` that another file patched in is what closed the circle.
    patched = [at for at, (key, like) in enumerate(links) if like.span.source is not key.span.source]
    start = patched[-1] if patched else len(links) - 1
    (key, like), *others = links[start:] + links[:start]
    steps = "".join(f", which is like '{it.text}' (at {it.span})" for _, it in others)
    message = f"'like' leads in a circle: this makes '{key.text}' like '{like.text}'{steps}. Take one 'like' out."
    return game.fail(like.span, "cycle", message)
