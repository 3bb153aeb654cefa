"""The local names that an effect or formula is given by where it stands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from attrs import frozen

from zasady.authoring.json_schemas.known import NAMED_BY, table_of
from zasady.editor.layout import Piece
from zasady.language.check.context import Context
from zasady.language.check.signatures import signature_id

_PARAMETER = re.compile(r"\(([^()]*?(\w+))\s*\)")


@frozen
class Local:
    name: str
    start: int | None = None
    """Where this file binds it, if it does."""
    about: str = ""


def given_locals(piece: Piece, game: Context | None) -> dict[str, Local]:
    return {local.name: local for local in _given(piece, game)}


def _given(piece: Piece, game: Context | None) -> Iterator[Local]:
    keys = [piece] if piece.is_key else []
    while piece.parent:
        piece = piece.parent
        keys.insert(0, piece)
    for above, key in pairwise(keys):
        if above.text in ("verbs", "values", "fields"):
            written = list(_PARAMETER.finditer(key.text))
            yield from (Local(it[2], key.start + it.start(2), f"The parameter ({it[1]}).") for it in written)
            if game and not written:  # A patch may leave the brackets out.
                yield from _parameters(game, above.text[:-1], key.text)
        elif above.text in ("when", "changes", "instead") and game:
            yield from _of_ability(game, above.text, key.text)
        elif above.text == "actions":
            for value in key.values("for"):
                yield from (
                    Local(word, value.start, "The item that the action is for.") for word in value.text.split()[:1]
                )
            if key.values("cost"):
                yield Local("paid", None, "What the verb 'pay' gave as its result.")
        elif above.text == "counters":
            yield from (Local(it.text, it.start, "Whose counter it is.") for it in key.values("per"))
        elif above.text == "zones":
            yield Local("zone", None, "The zone that is asked.")
        elif game and above.parent and above.parent.text in game.catalogues:
            yield from _parameters(game, "field", key.text)


def _of_ability(game: Context, section: str, key: str) -> Iterator[Local]:
    yield Local("actor", None, "The player who set this off.")
    if section == "changes":
        yield Local("value", None, "The value so far.")
    name = re.sub(r"^(anyone|opponent|you) +| if .*", "", key)
    yield from _parameters(game, NAMED_BY[section], name if section == "instead" else name.partition(" ")[0])


def _parameters(game: Context, category: str, name: str) -> Iterator[Local]:
    found = table_of(game, category).get(signature_id(name))
    for it in _PARAMETER.finditer(found.signature if found else ""):
        yield Local(it[2], None, f"The parameter ({it[1]}) of '{signature_id(name)}'.")
