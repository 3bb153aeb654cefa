"""A study is the same numbered games, played in one or more versions of the rules."""

from __future__ import annotations

import time
from typing import Any

from attrs import frozen

from zasady import Error, Game, Move, UsageError
from zasady.bots import make_bots, play_out
from zasady.bots.seeds import game_seed
from zasady.game import load_carried, loaded_of
from zasady.lab import measures
from zasady.lab.measures import Readings
from zasady.lab.tally import Fault, Tally


@frozen
class Version:
    label: str
    game: Game
    own_seeds: bool = False
    """Its games do not share their seeds with the first version's."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _carried_version, (self.label, texts_of(self.game), self.game.options, self.own_seeds)


def texts_of(game: Game) -> list[tuple[str, str | None]]:
    """Bundled files too, as another machine's copy may differ."""
    return [(file.name, file.source.text) for file in loaded_of(game).files]


def _carried_version(
    label: str, texts: list[tuple[str, str | None]], options: dict[str, object], own_seeds: bool
) -> Version:
    return Version(label, load_carried(texts, options), own_seeds)


@frozen
class Played:
    tally: Tally
    seconds: float


@frozen
class Study:
    versions: tuple[Version, ...]
    bots: tuple[str, ...]
    """By seat, in game 0."""
    games: int
    seed: int
    rotate: bool = True

    def check(self) -> None:
        """Raise now what would otherwise spoil every game."""
        make_bots(self.bots, self.seed)
        for version in self.versions:
            loaded_of(version.game).playable_engine(len(self.bots), "seeded")

    def seed_of(self, number: int, version: int) -> int:
        return game_seed(self.seed, number, version if self.versions[version].own_seeds else 0)

    def seating(self, number: int) -> tuple[str, ...]:
        shift = number % len(self.bots) if self.rotate else 0
        return self.bots[shift:] + self.bots[:shift]

    def play(self, numbers: range) -> Played:
        started, tally = time.perf_counter(), Tally.empty(len(self.versions))
        for number in numbers:
            tally.add([self._play_one(number, version) for version in range(len(self.versions))])
        return Played(tally, time.perf_counter() - started)

    def fault(self, number: int, version: int, message: str) -> Fault:
        # Folders are left out, so that a message is the same from any machine.
        for file in loaded_of(self.versions[version].game).files:
            message = message.replace(f"{file.source.path}:", f"{file.name}:")
        return Fault(number, version, self.seed_of(number, version), self.seating(number), message)

    def _play_one(self, number: int, version: int) -> Readings | Fault:
        game, seed, names = self.versions[version].game, self.seed_of(number, version), self.seating(number)
        moves: list[Move] = []
        try:
            bots, state = make_bots(names, seed), game.new(len(names), seed)
            play_out(state, bots, moves)
            return measures.read(state, names, len(moves), lowest_wins=loaded_of(game).rules.lowest_wins)
        except UsageError:
            # Such as a bot that a worker does not have: no game would fare better.
            raise
        except Error as error:
            return self.fault(number, version, str(error))
        except Exception as error:
            return self.fault(number, version, f"This is a bug in Zasady: {error!r:.300}")
