"""The bots whose play measures the cards, in a form that can be sent to a worker."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from zasady.bots.learning.novice import learned_for
from zasady.bots.learning.request import with_file
from zasady.bots.learning.weights import Weights
from zasady.bots.names import player_named
from zasady.bots.player import Player
from zasady.lab.speech import LANGUAGE
from zasady.loading.loaded import Loaded


@frozen
class Judge:
    name: str
    weights: Weights | None = None

    @property
    def title(self) -> str:
        """The name by which the same bot is had again."""
        return with_file(self.name, self.weights.file_name) if self.weights else self.name

    def player(self, loaded: Loaded, players: int) -> Player:
        player = player_named(self.name, 0, {self.name: self.weights} if self.weights else None)
        assert player
        return player.for_game(loaded, players)


def judges_for(names: Sequence[str], loaded: Loaded, jobs: int | None) -> tuple[Judge, ...]:
    """Learners train on these rules now, unless they know them."""
    learned = learned_for(names, [loaded], len(names), jobs, LANGUAGE.get())
    return tuple(Judge(name, learned.get(name)) for name in names)
