"""Plays batches of games of one version of the rules, in either engine, and adds them up."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from attrs import define, field, frozen

from zasady import Error, Move, PlayError, UsageError
from zasady.bots import bots_knowing, play_out
from zasady.bots.engines import compiled_for
from zasady.bots.learning.novice import Learned
from zasady.bots.names import players_for
from zasady.bots.player import Player, fresh_players, play_on
from zasady.bots.reading import Reader
from zasady.engine.machine import Machine, new_game
from zasady.engine.queries.usage import Survey
from zasady.engine.state import machine_of
from zasady.lab.measures import Meter, Readings, Subject
from zasady.lab.sums import Ledger, Summed, fits_words
from zasady.loading.loaded import Loaded
from zasady.wasm import tidy
from zasady.wasm.errors import NativeError

if TYPE_CHECKING:
    from zasady.wasm.native import Native

_STRETCH = 64


@frozen
class Deal:
    seed: int
    shift: int
    """By how many seats the bots have moved round."""
    before: Readings
    """As for `Ledger.add`."""


@define
class Batch:
    sums: list[Summed] = field(factory=list)
    faults: dict[int, str] = field(factory=dict)
    readings: dict[int, Readings] = field(factory=dict)
    """If they were asked for. These two are by a game's place in the batch."""


class Abandoned(BaseException):
    """Ends a thread's batch once the study has stopped."""


class Venue:
    """Several threads may use it at once. They share its native code, which the first one compiles."""

    def __init__(
        self,
        loaded: Loaded,
        bots: Sequence[str],
        subjects: dict[Subject, int],
        *,
        is_native: bool,
        spares: int,
        learned: Learned | None = None,
    ) -> None:
        """It adds what its readings are of to `subjects`, and keeps so many `spares` of native code's memories."""
        self._loaded, self._bots, self._is_native, self._most_spares = loaded, tuple(bots), is_native, spares
        self._engine = loaded.playable_engine(len(bots), "seeded")
        self._reader, self._meter = self._engine.derived(Reader), self._engine.derived(Meter)
        self._subjects = [subjects.setdefault(it, len(subjects)) for it in self._meter.subjects]
        self._bot_subjects = [subjects.setdefault(it, len(subjects)) for it in bots]
        self._learned = learned or {}
        self._models = players_for(bots, loaded, learned) if is_native else []
        self._in_python = threading.Lock()
        self._spares: list[Native] = []
        self._busy: set[Native] = set()
        self._is_abandoned = False

    def play(self, deals: list[Deal], *, wants_readings: bool) -> Batch:
        """A game that fails in native code is played again in Python, which finds its fault."""
        batch, ledger = Batch(), Ledger()
        for place, given in self._play_natively(deals, 0, batch, wants_readings).items():
            readings = given or self._play_in_python(deals[place])
            if isinstance(readings, str):
                batch.faults[place] = readings
                continue
            ledger.add(readings, deals[place].before)
            if wants_readings:
                batch.readings[place] = readings
        batch.sums.append(ledger.summed())
        return batch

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
        shared = compiled_for(self._engine, self._models, [_whole_games], self._meter) if self._is_native else None
        return shared.twin() if shared else None

    def _go_on(self) -> None:
        if self._is_abandoned:
            raise Abandoned

    def _play_natively(self, deals: list[Deal], first: int, batch: Batch, wants_readings: bool) -> dict[int, Readings]:
        """Gives the games that are left to Python, as `_whole_games` does. The deals begin at the place `first`."""
        with self._native() as native:
            if native is None:
                return {place: [] for place in range(first, first + len(deals))}
            numbers = [number for deal in deals for number in (deal.seed, deal.shift)]
            befores = {place: deal.before for place, deal in enumerate(deals, first) if deal.before}
            tables = self._reader, self._meter, self._subjects, self._bot_subjects, self._models
            summed, left, readings = native.call(_whole_games, *tables, numbers, first, befores, wants_readings)
            batch.sums.append(summed)
            batch.readings |= readings
            return left
        # Halving finds the game that was too much for native code.
        if not (middle := len(deals) // 2):
            return {first: []}
        left = self._play_natively(deals[:middle], first, batch, wants_readings)
        return left | self._play_natively(deals[middle:], first + middle, batch, wants_readings)

    def _play_in_python(self, deal: Deal) -> Readings | str:
        seed, shift = deal.seed, deal.shift
        names, moves = self._bots[shift:] + self._bots[:shift], list[Move]()
        try:
            with self._in_python:
                self._go_on()
                bots, state = bots_knowing(names, seed, "python", self._learned), self._loaded.new(len(names), seed)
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
    reader: Reader,
    meter: Meter,
    subjects: list[int],
    bots: list[int],
    models: list[Player],
    numbers: list[int],
    first: int,
    befores: dict[int, Readings],
    wants_readings: bool,
) -> tuple[Summed, dict[int, Readings], dict[int, Readings]]:
    """`numbers` has each game's seed and shift.

    Gives the sums; the games that are not in them, with no readings if they failed; and the readings of those that are.
    """
    ledger = Ledger()
    left: dict[int, Readings] = {}
    wanted: dict[int, Readings] = {}
    nothing: Readings = []
    for place, at in enumerate(range(0, len(numbers), 2), first):
        shift, readings, before = numbers[at + 1], nothing, befores.get(place, nothing)
        try:
            machine = new_game(reader.engine, numbers[at])
            players = fresh_players(models[shift:] + models[:shift], numbers[at])
            survey = meter.survey(machine)
            decisions = _play_watched(reader, machine, players, survey)
            if machine.over:
                readings = meter.read(machine, survey, subjects, _moved_round(bots, shift), decisions)
        except PlayError:
            pass
        if readings and fits_words(readings) and fits_words(before):
            ledger.add(readings, before)
            if wants_readings:
                wanted[place] = readings
        else:
            left[place] = readings
        tidy()
    return ledger.summed(), left, wanted
