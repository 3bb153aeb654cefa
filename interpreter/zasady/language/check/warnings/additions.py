"""Parts that are valid, and yet unlikely to do what their author meant."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from zasady.errors import Finding, Span, listing
from zasady.language.check.context import Context
from zasady.language.read.nodes import Scalar
from zasady.model.rules import Kind, Rules


def misplaced_phases(game: Context, rules: Rules) -> Iterator[Finding]:
    outermost = [game.draft.game.phases[name] for name, phase in game.outline.items() if phase.parent is None]
    for before, item in pairwise(outermost):
        name, earlier, entry = item.key.text, before.value, item.value
        if earlier.repeat and earlier.repeat.text == "forever" and not (earlier.until or earlier.if_):
            message = f"'{name}' never starts, because '{before.key.text}' before it repeats forever."
        elif item.key.span.source is not rules.span.source and not (entry.before or entry.after):
            if item.key.span.source is before.key.span.source:
                continue
            message = f"'{name}' is played just once, after all of '{before.key.text}' is over."
        else:
            continue
        advice = "Give it its place with 'before:' or 'after:', or list it under the 'phases' of another."
        yield Finding(item.key.span, "late-phase", f"{message} {advice}", "warning")


def rival_phases(game: Context) -> Iterator[Finding]:
    """Two expansions that put a phase in one place."""
    placed: dict[tuple[bool, str], Scalar] = {}
    for name, item in game.draft.game.phases.items():
        anchor = item.value.before or item.value.after
        other = placed.setdefault((anchor is item.value.before, anchor.text), item.key) if anchor else item.key
        if other.span.source is not item.key.span.source:
            message = (
                f"'{name}' and '{other.text}' (at {other.span}) are both put beside '{anchor.text}', and nothing says "
                "which comes first. Put one beside the other, under 'with:' if they may also be played apart."
            )
            yield Finding(item.key.span, "phase-order", message, "warning")


def copies_beside_things(game: Context, rules: Rules) -> Iterator[Finding]:
    """An expansion's `copies` looks as if it set the number of a kind's printed cards."""
    designs = Counter(kind for design in rules.designs for kind in {face.kind for face in design.faces})
    for table in game.draft.tables.values():
        for name, item in table.items():
            copies = item.value.copies
            # One of its designs is that of the plain copies.
            if copies and copies.span.source is not item.key.span.source and designs[game.kind_ids[name]] > 1:
                message = (
                    f"'{name}' is printed on cards under 'things'{_where_printed(game, name)}, and 'copies' only adds "
                    "plain ones beside those. To change the printed cards, add, replace or remove them under 'things'."
                )
                yield Finding(copies.span, "plain-copies", message, "warning")


def overprinted_fields(game: Context, rules: Rules) -> Iterator[Finding]:
    """An expansion changes a kind's field, but each of its cards has a value of its own."""
    shown: dict[tuple[int, str], list[object]] = {}
    for face in (face for design in rules.designs for face in design.faces):
        for field, value in face.printed:
            shown.setdefault((face.kind, field), []).append(value)
    for (index, field), values in shown.items():
        kind = rules.kinds[index]
        item = game.draft.tables.get(kind.catalogue, {}).get(kind.id)
        entry = item.value.others.get(field) if item else None
        if item and entry and entry.key.span.source is not item.key.span.source and _is_unseen(kind, field, values):
            message = (
                f"Every '{kind.id}' has its own '{field}' under 'things'{_where_printed(game, kind.id)}, so this "
                "changes no card. Replace the cards there."
            )
            yield Finding(entry.key.span, "overprinted", message, "warning")


def _is_unseen(kind: Kind, field: str, on_cards: list[object]) -> bool:
    return kind.values.get(field) not in on_cards


def _where_printed(game: Context, kind: str) -> str:
    """The first such card in each file."""
    word, firsts = re.compile(rf"\b{re.escape(kind)}\b"), dict[str, Span]()
    for item in game.draft.game.things.values():
        if word.search(item.value.span.text):
            firsts.setdefault(item.key.span.path, item.key.span)
    return f" (see {listing(firsts.values())})" if firsts else ""
