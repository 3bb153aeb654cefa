"""The keys under `words`: a move's label, or a form and the name that it belongs to."""

from __future__ import annotations

from zasady.errors import listing
from zasady.language.check.context import Context
from zasady.language.schema.shapes import ID, Item

_FORMS = ("did", "each", "many", "count", "in", "to", "from")


def check_word(game: Context, key: str, item: Item) -> None:
    form, _, name = key.rpartition(" ")
    if not ID.fullmatch(name) or form not in ("", *_FORMS):
        message = f"'{key}' is neither a move's label, nor one of {listing(_FORMS)} followed by an id."
        game.fail(item.key.span, "bad-id", message)
