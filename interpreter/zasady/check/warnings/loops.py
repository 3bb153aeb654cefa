"""Loops over players whose steps forget to name the player, and so are about `you` each time."""

from __future__ import annotations

from collections.abc import Iterator

from zasady.check.context import Context
from zasady.errors import Finding
from zasady.model import code
from zasady.model.types import PLAYER


def unnamed_players(game: Context) -> Iterator[Finding]:
    for span, local, body in game.named_loops:
        used = {node.local for node in code.walk(*body) if isinstance(node, code.Var)}
        if local.type == PLAYER and local not in used and any(it.name == "you" for it in used):
            message = (
                f"Nothing here mentions '{local.name}', so it is all about you, once for each of them. For their "
                f"things write '{local.name}.NAME', or use 'for each player' or 'for each opponent' with no 'in'."
            )
            yield Finding(span, "unused-player", message, "warning")
