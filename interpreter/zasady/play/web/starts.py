"""How the page offers to begin a new game."""

from __future__ import annotations

from typing import Any

from zasady.game import loaded_of
from zasady.loading.starts import Hand, Written
from zasady.play.scene.match import Match, first_human
from zasady.positions.starts import dealable
from zasady.text.wording import capital, say


def starts_offered(match: Match, lang: str) -> dict[str, Any]:
    """The present game's start, if it had one of its own, and the cards that can be dealt to a hand."""
    kinds, start, same = loaded_of(match.game).rules.kinds, match.start, None
    if isinstance(start, Hand):
        titles = {kind.id: kind.title(lang) for kind in kinds}
        same = say("page.inHand", lang, ", ".join(titles.get(card, card) for card in start.cards))
    elif isinstance(start, Written):
        same = start.test or start.name
    usual = match.game.new(len(match.seats), 0)
    cards = [(kinds[kind].id, capital(kinds[kind].title(lang))) for kind in dealable(usual, first_human(match.seats))]
    return {"same": same, "cards": sorted(cards, key=lambda it: it[1])}
