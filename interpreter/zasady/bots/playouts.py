"""Whole games between bots, of which only the results are kept."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any, overload

from attrs import frozen

from zasady import Move, UsageError
from zasady.bots import make_bots, play_out
from zasady.bots.engines import compiled_for, may_be_native
from zasady.bots.names import players_for
from zasady.bots.player import Player, fresh_players, play_on
from zasady.bots.reading import Reader
from zasady.bots.seeds import game_seed
from zasady.engine.machine import Machine, new_game
from zasady.engine.state import check_seed, machine_of
from zasady.errors import printable
from zasady.files.untrusted import brief
from zasady.loading.loaded import Loaded
from zasady.wasm import tidy
from zasady.wasm.errors import NativeError

_BATCH = 4096


@frozen
class Result:
    scores: list[int]
    winners: list[int]
    decisions: int
    seed: int
    results: list[str]
    """For each seat, "win", "loss" or "draw"."""


class Results(Sequence[Result]):
    """Kept as plain numbers, since there may be millions."""

    def __init__(self, players: int, seed: int, numbers: Sequence[int]) -> None:
        self._players, self._seed, self._numbers = players, seed, numbers

    def __len__(self) -> int:
        return len(self._numbers) // (self._players + 2)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> list[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | list[Result]:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no game {index} among {len(self)}.")
        number, width = index % len(self), self._players + 2
        decisions, won, *scores = self._numbers[number * width : (number + 1) * width]
        winners = [seat for seat in range(self._players) if won >> seat & 1]
        best = "draw" if won >> self._players & 1 else "win"
        results = [best if seat in winners else "loss" for seat in range(self._players)]
        return Result(scores, winners, decisions, game_seed(self._seed, number), results)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Results of {len(self):,} games>"


def _numbers_of(machine: Machine, decisions: int) -> list[int]:
    """The winners are bits, and the bit above all seats marks a draw."""
    draw = 1 << machine.engine.layout.players if machine.is_draw() else 0
    return [decisions, draw + sum(1 << seat for seat in machine.winners()), *machine.scores()]


def whole_games(reader: Reader, models: list[Player], seeds: list[int]) -> list[int]:
    numbers: list[int] = []
    for seed in seeds:
        machine = new_game(reader.engine, seed)
        players = fresh_players(models, seed)
        decisions = play_on(reader, machine, players)
        assert machine.over
        numbers += _numbers_of(machine, decisions)
        tidy()
    return numbers


def playouts(loaded: Loaded, count: Any, players: Any, seed: Any, bots: Any, engine_name: Any) -> Results:
    if isinstance(count, bool) or not hasattr(count, "__index__") or count < 0:
        raise UsageError(printable(f"The number of games is a whole number from 0, not {brief(count)}."))
    names, seed = _seating(loaded, players, bots), check_seed(seed)
    engine, numbers = loaded.playable_engine(len(names), "seeded"), array("q")
    make_bots(names, 0, engine_name)
    native = None
    if count and engine_name != "python" and may_be_native(names):
        models = players_for(names, loaded)
        native = compiled_for(engine, models, [whole_games], journal=any(it.searches for it in models))

    def play(seeds: list[int]) -> None:
        if native:
            try:
                numbers.extend(native.call(whole_games, engine.derived(Reader), models, seeds))
                return
            except NativeError:
                # Halving finds the game that failed. Python then names its fault, or else plays it to the end.
                if len(seeds) > 1:
                    play(seeds[: len(seeds) // 2])
                    play(seeds[len(seeds) // 2 :])
                    return
        for own_seed in seeds:
            state, moves = loaded.new(len(names), own_seed), list[Move]()
            play_out(state, make_bots(names, own_seed, "python"), moves)
            numbers.extend(_numbers_of(machine_of(state), len(moves)))

    for start in range(0, count, _BATCH):
        play([game_seed(seed, number) for number in range(start, min(start + _BATCH, count))])
    return Results(len(names), seed, numbers)


def _seating(loaded: Loaded, players: Any, bots: Any) -> list[str]:
    names = [name.strip() for name in bots.split(",")] if isinstance(bots, str) else bots
    if not isinstance(names, list | tuple) or not names or not all(isinstance(name, str) for name in names):
        raise UsageError(printable(f"The bots are one name or a name for each seat, not {brief(bots)}."))
    default = len(names) if len(names) > 1 else loaded.rules.players.start
    seats = loaded.check_players(default if players is None else players)
    if len(names) not in (1, seats):
        raise UsageError(f"There are {len(names)} bots for {seats} players. Give one name, or one for each seat.")
    return list(names) * (seats // len(names))
