"""Abilities that are valid, and yet may not get their chance."""

from __future__ import annotations

from collections.abc import Iterator

from zasady.errors import Finding
from zasady.language.check.context import Context, Replacement


def rival_replacements(game: Context) -> Iterator[Finding]:
    for verb, found in game.replacements.items():
        # Kinds that are `like` one another share the line.
        first, *others = {it.span: it for it in found}.values()
        if rival := next((it for it in others if _may_clash(first, it)), None):
            message = (
                f"Where this and {first.title} (at {first.span}) both fit, only one of them applies. Give the verb "
                f"'{verb}' 'replacements: all' to let them pass on, or 'replacements: first' if this is meant."
            )
            yield Finding(rival.span, "rival-replacements", message, "warning")


def _may_clash(one: Replacement, other: Replacement) -> bool:
    are_set_apart = one.condition and other.condition and one.condition != other.condition
    return one.passes_on or other.passes_on or not are_set_apart
