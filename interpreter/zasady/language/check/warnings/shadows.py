"""Names made by steps that look as if they filled a counter, and only hide it."""

from __future__ import annotations

from collections.abc import Iterator

from zasady.errors import Finding
from zasady.language.check.context import Context


def hidden_counters(game: Context) -> Iterator[Finding]:
    for span, name in dict.fromkeys(game.shadows):
        message = (
            f"This makes a new name '{name}', and leaves the counter '{name}' as it is. "
            f"To fill the counter, use another name here, and then write '{name} = THAT_NAME'."
        )
        yield Finding(span, "same-name", message, "warning")
