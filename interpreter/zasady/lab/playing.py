"""Plays batches of games of one version of the rules, in either engine, and gives their readings."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from zasady import Error, Move, PlayError, UsageError
from zasady.bots import make_bots, play_out
from zasady.bots.engines import compiled_for
from zasady.bots.names import players_for
from zasady.bots.player import Player, play_on
from zasady.bots.reading import Reader
from zasady.bots.seeds import seat_seed
from zasady.engine.machine import Machine, new_game
from zasady.engine.queries.usage import Survey
from zasady.engine.state import machine_of
from zasady.lab.measures import Meter, Readings, Subject
from zasady.lab.sums import summed, summed_in_pairs
from zasady.loading.loaded import Loaded
from zasady.wasm import tidy
from zasady.wasm.errors import NativeError

if TYPE_CHECKING:
    from zasady.wasm.native import Native

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
Deal = tuple[int, int]
"""A game's seed, and by how many seats the bots have moved round."""
_STRETCH = 64
_MOST_NUMBERS = 30_000
"""In the readings of one native call, which are copied each time that its memory is tidied."""


class Abandoned(BaseException):
    """Ends a thread's batch once the study has stopped."""


class Venue:
    """Several threads may use it at once. They share its native code, which the first one compiles."""

    def __init__(
        self, loaded: Loaded, bots: Sequence[str], subjects: dict[Subject, int], *, is_native: bool, spares: int
    ) -> None:
        """It adds what its readings are of to `subjects`, and keeps so many `spares` of native code's memories."""
        self._loaded, self._bots, self._is_native, self._most_spares = loaded, tuple(bots), is_native, spares
        self._engine = loaded.playable_engine(len(bots), "seeded")
        self._reader, self._meter = self._engine.derived(Reader), self._engine.derived(Meter)
        self._subjects = [subjects.setdefault(it, len(subjects)) for it in self._meter.subjects]
        self._bot_subjects = [subjects.setdefault(it, len(subjects)) for it in bots]
        self._models = players_for(bots, loaded) if is_native else []
        self._in_python = threading.Lock()
        self._spares: list[Native] = []
        self._busy: set[Native] = set()
        self._is_abandoned = False
        self._width = 1000
        """About how many numbers a game's readings have."""

    def play(self, deals: list[Deal]) -> list[Readings | str]:
        """For a game that fails, the message. Python plays it again to find that."""
        games: list[Readings] = [] if self._is_native else [[] for _ in deals]
        while len(games) < len(deals):
            games += self._play_natively(deals[len(games) : len(games) + _MOST_NUMBERS // self._width + 1])
            self._width = max(100, len(games[-1]))
        return [readings or self._play_in_python(*deal) for readings, deal in zip(games, deals, strict=True)]

    def work_out(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """For the functions of `sums`."""
        with self._native() as native:
            if native:
                return native.call(function, *arguments)
        return function(*arguments)

    def abandon(self) -> None:
        """From any thread."""
        self._is_abandoned = True
        for native in self._busy.copy():
            native.interrupt()

    @contextmanager
    def _native(self) -> Iterator[Native | None]:
        """If native code fails, the block just ends."""
        with self._in_python:
            self._go_on()
            native = self._spares.pop() if self._spares else self._fresh_native()
        if native is None:
            yield None
            return
        self._busy.add(native)
        try:
            yield native
        except NativeError:
            self._go_on()
        finally:
            self._busy.remove(native)
        if len(self._spares) < self._most_spares:
            self._spares.append(native)

    def _fresh_native(self) -> Native | None:
        entries = _whole_games, summed, summed_in_pairs
        shared = compiled_for(self._engine, self._models, entries, self._meter) if self._is_native else None
        return shared.twin() if shared else None

    def _go_on(self) -> None:
        if self._is_abandoned:
            raise Abandoned

    def _play_natively(self, deals: list[Deal]) -> list[Readings]:
        seats, numbers = range(len(self._bots)), list[int]()
        for seed, shift in deals:
            numbers += (seed, shift, *[seat_seed(seed, seat) for seat in seats])
        with self._native() as native:
            if native is None:
                return [[] for _ in deals]
            tables = self._reader, self._meter, self._subjects, self._bot_subjects
            return native.call(_whole_games, *tables, self._models, numbers)
        # Halving finds the game that was too much for native code.
        middle = len(deals) // 2
        return self._play_natively(deals[:middle]) + self._play_natively(deals[middle:]) if middle else [[]]

    def _play_in_python(self, seed: int, shift: int) -> Readings | str:
        names, moves = self._bots[shift:] + self._bots[:shift], list[Move]()
        try:
            with self._in_python:
                self._go_on()
                bots, state = make_bots(names, seed, "python"), self._loaded.new(len(names), seed)
                play_out(state, bots, moves)
                seated = _moved_round(self._bot_subjects, shift)
                machine = machine_of(state)
                return self._meter.read(machine, self._meter.survey(machine), self._subjects, seated, len(moves))
        except UsageError:
            # Such as a bot that a worker does not have: no game would fare better.
            raise
        except Error as error:
            return str(error)
        except Exception as error:
            return f"This is a bug in Zasady: {error!r:.300}"


def _moved_round(by_seat: list[int], shift: int) -> list[int]:
    return by_seat[shift:] + by_seat[:shift]


def _play_watched(reader: Reader, machine: Machine, players: list[Player], survey: Survey) -> int:
    """The survey reads the journal while that is in the processor's cache. If no bot needs it, it is not kept."""
    forgets, decisions, pause = not any(player.searches for player in players), 0, 0
    while decisions == pause:
        pause += _STRETCH
        decisions = play_on(reader, machine, players, decisions, pause if forgets else -1)
        survey.catch_up(machine.slots, forgets)
        tidy()
    return decisions


def _whole_games(
    reader: Reader, meter: Meter, subjects: list[int], bots: list[int], models: list[Player], numbers: list[int]
) -> list[Readings]:
    """`numbers` has each game's deal, and then its bots' seeds. A game that fails has no readings."""
    games: list[Readings] = []
    seats = len(models)
    for at in range(0, len(numbers), seats + 2):
        shift = numbers[at + 1]
        readings: Readings = []
        try:
            machine = new_game(reader.engine, numbers[at])
            players = [models[(seat + shift) % seats].fresh(numbers[at + 2 + seat]) for seat in range(seats)]
            survey = meter.survey(machine)
            decisions = _play_watched(reader, machine, players, survey)
            if machine.over:
                readings = meter.read(machine, survey, subjects, _moved_round(bots, shift), decisions)
        except PlayError:
            pass
        games.append(readings)
        tidy()
    return games
