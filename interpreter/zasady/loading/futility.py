"""Whether a change to one field of one kind can have the effect that it seems to have."""

from __future__ import annotations

from zasady.language.check.warnings.additions import copies_beside_things, overprinted_fields
from zasady.loading.loaded import Loaded


def why_futile(before: Loaded, after: Loaded, kind: str, field: str) -> str | None:
    """`after` is `before` with that change. None if it can."""
    entry, earlier = (
        next((table[kind].value for table in game.context.draft.tables.values() if kind in table), None)
        for game in (after, before)
    )
    if entry is None or earlier is None:
        return None
    if field == "copies":
        # Where the rules themselves give plain copies, their number is a fair thing to vary.
        span = None if earlier.copies else entry.copies.span
        doubts = copies_beside_things(after.context, after.rules)
    else:
        span = entry.others[field].key.span if field in entry.others else None
        doubts = overprinted_fields(after.context, after.rules)
    return next((doubt.message for doubt in doubts if doubt.span == span), None)
