"""What a built-in bot is inside: code of the native subset that answers a `Machine`."""

from __future__ import annotations

from zasady.bots.luck import Luck
from zasady.bots.reading import Reader, legal
from zasady.bots.seeds import seat_seed
from zasady.engine.machine import Machine
from zasady.engine.tables.moves import Move
from zasady.loading.loaded import Loaded
from zasady.wasm import tidy


class Player:
    """It plays one seat of one game. This one moves at random."""

    searches = False
    """It tries moves on samples, which need the game's journal."""

    def __init__(self, seed: int) -> None:
        self._luck: Luck = Luck(seed)

    def fresh(self, seed: int) -> Player:
        """One like it for another game. Native code makes its players so, from the host's."""
        return Player(seed)

    def start_with(self, other: Player) -> None:
        self._luck.start_with(other._luck)

    def for_game(self, loaded: Loaded, players: int) -> Player:
        """Called in Python before it plays: the place to fetch what it needs to know about these rules."""
        return self

    def is_slow(self) -> bool:
        """Even one of its decisions is not worth trying in Python."""
        return False

    def parts(self) -> list[object]:
        """Itself and the objects in it whose classes native code must know."""
        return [self]

    def move(self, reader: Reader, machine: Machine) -> Move:
        """The machine is the real game: a player reads only its question, and tries moves on samples."""
        return self._luck.pick(legal(machine))


def fresh_players(models: list[Player], seed: int) -> list[Player]:
    """For the game with this seed."""
    players = [model.fresh(seat_seed(seed, seat)) for seat, model in enumerate(models)]
    for seat in range(1, len(players), 2):
        players[seat].start_with(players[seat - 1])
    return players


def play_on(reader: Reader, machine: Machine, players: list[Player], decisions: int = 0, pause: int = -1) -> int:
    """Counts the decisions on, up to a pause. Without one the game is over then, unless it is taken not to end."""
    while not machine.over and decisions != pause and not reader.patience.is_spent(machine, decisions):
        machine.apply(players[machine.player].move(reader, machine))
        decisions += 1
        tidy()
    return decisions
