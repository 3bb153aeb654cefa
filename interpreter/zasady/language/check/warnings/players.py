"""Loops, values and verbs that name a player and then forget them, and so are about `you`."""

from __future__ import annotations

from collections.abc import Iterator

from zasady.errors import Finding
from zasady.language.check.context import Context
from zasady.model import code
from zasady.model.types import PLAYER


def unnamed_players(game: Context) -> Iterator[Finding]:
    for span, local, body in game.named_players:
        used = {node.local for node in code.walk(*body) if isinstance(node, code.Var)}
        if local.type == PLAYER and local not in used and any(it.name == "you" for it in used):
            message = (
                f"Nothing here mentions '{local.name}', so it is all about you. "
                f"For what belongs to that player, write '{local.name}.NAME'."
            )
            yield Finding(span, "unused-player", message, "warning")
