"""A study is the same numbered games, played in one or more versions of the rules."""

from __future__ import annotations

import threading
import time
from functools import cached_property
from typing import Any, Generic, TypeVar

from attrs import evolve, field, frozen

from zasady import Game
from zasady.bots import make_bots
from zasady.bots.engines import EngineName, may_be_native
from zasady.bots.learning.novice import Learned, learned_for
from zasady.bots.seeds import game_seed
from zasady.bots.trial import is_worth_compiling
from zasady.game import load_carried, loaded_of
from zasady.lab.measures import Readings, Subject
from zasady.lab.playing import Deal, Venue
from zasady.lab.sums import MOST_GAMES
from zasady.lab.tally import Fault, GameRow, Tally

_SPARES = 128
"""Memories of native code that are kept between batches, for all versions together."""
_preparing = threading.Lock()
_Tally = TypeVar("_Tally")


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
    return loaded_of(game).texts()


def _carried_version(
    label: str, texts: list[tuple[str, str | None]], options: dict[str, object], own_seeds: bool
) -> Version:
    return Version(label, load_carried(texts, options), own_seeds)


@frozen
class Played(Generic[_Tally]):
    tally: _Tally
    seconds: float


@frozen
class Study:
    versions: tuple[Version, ...]
    bots: tuple[str, ...]
    """By seat, in game 0."""
    games: int
    seed: int
    rotate: bool = True
    engine: EngineName | None = None
    lists_games: bool = False
    learned: Learned = field(factory=dict, eq=False)
    """What its learners know. It travels with the study, so workers never train."""

    def check(self) -> None:
        """Raise now what would otherwise spoil every game."""
        make_bots(self.bots, self.seed, self.engine)
        for version in self.versions:
            loaded_of(version.game).playable_engine(len(self.bots), "seeded")

    def seed_of(self, number: int, version: int) -> int:
        return game_seed(self.seed, number, version if self.versions[version].own_seeds else 0)

    def seating(self, number: int) -> tuple[str, ...]:
        return self.bots[self._shift(number) :] + self.bots[: self._shift(number)]

    def _shift(self, number: int) -> int:
        return number % len(self.bots) if self.rotate else 0

    def settled(self, jobs: int | None = None, lang: str = "en") -> Study:
        """The same study, naming the engine that will play it. Its learners are trained now, if need be."""
        rules = [loaded_of(version.game) for version in self.versions]
        learned = self.learned or learned_for(self.bots, rules, len(self.bots), jobs, lang)
        is_native = self.engine != "python" and may_be_native(self.bots)
        if is_native and self.engine is None:
            is_native = is_worth_compiling(rules[0], self.bots, self.games, learned)
        return evolve(self, engine="native" if is_native else "python", learned=learned)

    @cached_property
    def _venues(self) -> tuple[list[Venue], list[Subject]]:
        """One for each version, and the subjects of all their readings."""
        subjects: dict[Subject, int] = {}
        settled = self.settled()
        is_native, spares = settled.engine == "native", max(1, _SPARES // len(self.versions))
        venues = [
            Venue(loaded_of(it.game), self.bots, subjects, is_native=is_native, spares=spares, learned=settled.learned)
            for it in self.versions
        ]
        return venues, list(subjects)

    def play(self, numbers: range) -> Played[Tally]:
        """Several threads may call it at once."""
        started, tally = time.perf_counter(), Tally.empty(len(self.versions))
        for start in range(0, len(numbers), MOST_GAMES):
            self._play_batch(numbers[start : start + MOST_GAMES], tally)
        return Played(tally, time.perf_counter() - started)

    def abandon(self) -> None:
        """Stop the threads that are playing it, for good."""
        for venue in self._venues[0]:
            venue.abandon()

    def _play_batch(self, numbers: range, tally: Tally) -> None:
        with _preparing:
            venues, subjects = self._venues
        first: dict[int, Readings] = {}
        for index, venue in enumerate(venues):
            deals = [Deal(self.seed_of(it, index), self._shift(it), first.get(at, [])) for at, it in enumerate(numbers)]
            batch = venue.play(deals, wants_readings=self.lists_games or (not index and len(venues) > 1))
            first = first if index else batch.readings
            tally.fail([self.fault(numbers[place], index, message) for place, message in batch.faults.items()])
            for summed in batch.sums:
                tally.add(index, summed, subjects)
            if self.lists_games:
                tally.games += [GameRow.of(index, numbers[at], it, subjects) for at, it in batch.readings.items()]
        tally.tried += len(numbers)

    def fault(self, number: int, version: int, message: str) -> Fault:
        # Folders are left out, so that a message is the same from any machine.
        for source in loaded_of(self.versions[version].game).sources:
            message = message.replace(f"{source.path}:", f"{source.name}:")
        return Fault(number, version, self.seed_of(number, version), self.seating(number), message)
