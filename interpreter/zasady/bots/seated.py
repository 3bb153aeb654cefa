"""A built-in player as a public bot, which thinks in native code once that is worth compiling.

Native code keeps its own copy of the game and of the player. Only the moves made since the last decision cross the
border. To change engines, a new player is asked all the earlier decisions again, and so comes to the same mind.
"""

from __future__ import annotations

import threading
import time
import weakref
from collections import deque
from typing import TYPE_CHECKING, Any, cast

from zasady.bots.engines import COMPILING_SECONDS, EngineName, compiled_for
from zasady.bots.player import Player
from zasady.bots.protocol import Decision
from zasady.bots.reading import Reader
from zasady.engine.engine import Engine
from zasady.engine.kernel import journal
from zasady.engine.machine import Machine, game_with_luck
from zasady.engine.state import State, machine_of, source_of
from zasady.engine.tables.moves import Move
from zasady.errors import PlayError
from zasady.loading.loaded import Loaded
from zasady.wasm import Word, tidy
from zasady.wasm.errors import NativeError

if TYPE_CHECKING:
    from zasady.wasm.native import Native

_SLOW_DECISION = COMPILING_SECONDS / 20

Way = tuple[bool, Word, list[Move]]
"""To a decision: whether it starts at a new game and not at the last decision, that game's luck, and the moves."""


class _Mirror:
    """A player, and the game as it stood at that player's last decision."""

    player: Player
    machine: Machine

    def follow(self, reader: Reader, way: Way) -> None:
        if way[0]:
            self.machine = game_with_luck(reader.engine, way[1])
        for move in way[2]:
            self.machine.apply(move)
            tidy()


_MIRROR = _Mirror()
"""Each sandbox has its own copy."""


def _recall(mirror: _Mirror, reader: Reader, model: Player, seed: int, ways: list[Way]) -> None:
    mirror.player = model.fresh(seed)
    for way in ways:
        mirror.follow(reader, way)
        try:  # noqa: SIM105 (the subset has no `with`)
            mirror.player.move(reader, mirror.machine)
        except PlayError:
            pass
        tidy()


def _think(mirror: _Mirror, reader: Reader, way: Way, dice: Word) -> Move:
    mirror.follow(reader, way)
    assert mirror.machine.luck() == dice
    return mirror.player.move(reader, mirror.machine)


class _Clock:
    """How long the bots of one engine have thought in Python."""

    def __init__(self, engine: Engine) -> None:
        self.seconds = self.longest = 0.0


class _Spares:
    """Native memories whose bots are gone. Touching a new one's pages takes as long as a decision."""

    def __init__(self, engine: Engine) -> None:
        self._most = engine.layout.players
        self._idle: dict[Native, deque[Native]] = {}

    def lend(self, shared: Native, borrower: object) -> Native:
        idle = self._idle.setdefault(shared, deque(maxlen=self._most))
        try:
            native = idle.pop()
        except IndexError:
            native = shared.twin()
        weakref.finalize(borrower, idle.append, native)
        return native


class Seated:
    def __init__(self, player: Player, seed: int, engine: EngineName | None, company: list[Player]) -> None:
        """`company` has all the table's players, so that their code is compiled together."""
        self._player, self._seed, self._company = player, seed, company
        self._as_named, self._company_as_named = player, company
        """Before they were fitted to any rules."""
        self._is_eager = engine == "native" or any(it.is_slow() for it in company)
        self._may_go_native = engine != "python" and player.searches
        self._reader: Reader | None = None
        self._ways: list[Way] = []
        self._last: journal.Entry | None = None
        self._native: Native | None = None
        self._is_behind = False
        """Decisions were made that the Python player knows nothing of."""
        self._turn = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        is_new = self._may_go_native and not self._ways
        engine = ("native" if self._is_eager else None) if is_new else "python"
        return Seated, (self._python_player(), self._seed, engine, self._company)

    def choose(self, decision: Decision) -> Move:
        machine = machine_of(decision.__wrapped__)
        with self._turn:
            if self._reader is None or self._reader.engine is not machine.engine:
                self._sit_down(decision.__wrapped__)
            assert self._reader
            if self._may_go_native:
                way = self._way_to(machine)
                if way and (move := self._move_either_way(self._reader, machine, way)) is not None:
                    return move
                self._stay_in_python()
            return self._player.move(self._reader, machine)

    def _sit_down(self, state: State) -> None:
        if self._reader:
            self._stay_in_python()
        loaded = cast(Loaded, source_of(state))
        if (fitted := self._as_named.for_game(loaded, state.players)) is not self._as_named:
            self._player = fitted
        self._company = [it.for_game(loaded, state.players) for it in self._company_as_named]
        self._reader = machine_of(state).engine.derived(Reader)

    def _way_to(self, machine: Machine) -> Way | None:
        """None unless the game can be played again from its seed."""
        entries = journal.since(machine.last_entry(), self._last)
        self._last, moves = machine.last_entry(), [entry[3] for entry in entries if entry[1] == journal.CHOSE]
        if not entries or entries[0][1] != journal.ROOT:
            return False, 0, moves
        start: journal.Start | None = entries[0][4]
        return (
            (True, start.luck, moves) if start and start.kind == journal.NEW and not machine.engine.explicit else None
        )

    def _move_either_way(self, reader: Reader, machine: Machine, way: Way) -> Move | None:
        """None if native code has failed, and Python must go on."""
        clock = machine.engine.derived(_Clock)
        if not (self._is_eager or clock.seconds > COMPILING_SECONDS or clock.longest > _SLOW_DECISION):
            self._ways.append(way)
            started = time.thread_time()
            move = self._player.move(reader, machine)
            seconds = time.thread_time() - started
            # A first decision also pays for tables that are made once.
            clock.seconds, clock.longest = clock.seconds + seconds, max(clock.longest, seconds * bool(clock.seconds))
            return move
        try:
            if self._native is None:
                shared = compiled_for(machine.engine, self._company, [_recall, _think], _MIRROR)
                if shared is None:
                    return None
                self._native, self._is_behind = machine.engine.derived(_Spares).lend(shared, self), True
                self._native.call(_recall, _MIRROR, reader, self._player, self._seed, self._ways)
            move = self._native.call(_think, _MIRROR, reader, way, machine.luck())
        except NativeError:
            return None
        except KeyboardInterrupt:
            # Native code has lost its memory, and will recall it if asked again.
            self._ways.append(way)
            self._native = None
            raise
        self._ways.append(way)
        return move

    def _python_player(self) -> Player:
        if not (self._is_behind and self._reader):
            return self._player
        _recall(mirror := _Mirror(), self._reader, self._player, self._seed, self._ways)
        return mirror.player

    def _stay_in_python(self) -> None:
        self._player = self._python_player()
        self._may_go_native, self._is_behind, self._native, self._ways = False, False, None, []
