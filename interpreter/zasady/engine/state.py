"""A game in progress."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Literal, Protocol

from zasady.engine.kernel.luck import spread
from zasady.engine.kernel.odds import Odds
from zasady.engine.machine import Machine
from zasady.engine.queries.log import Logger, LogLine
from zasady.engine.queries.view import Viewer
from zasady.engine.save import dump
from zasady.engine.secrets.sample import sample
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import (
    ASK,
    WINNERS,
)
from zasady.engine.tabletop import Tabletop
from zasady.errors import UsageError, listing, printable
from zasady.files.untrusted import brief
from zasady.text.wording import LANGUAGES


class Source(Protocol):
    """The loaded rules that a state belongs to."""

    @property
    def identity(self) -> dict[str, Any]: ...

    def restore(self, text: str) -> State: ...


class State:
    """Made by `Game.new`, `Game.position` and `Game.restore`."""

    __slots__ = ("_machine", "_source", "over", "player")

    def __init__(self, source: Source, machine: Machine) -> None:
        self._source, self._machine = source, machine
        self.over = machine.over
        self.player = machine.player
        """The seat that decides now; `CHANCE` for explicit luck, and negative once the game is over."""

    @property
    def players(self) -> int:
        return self._machine.engine.layout.players

    @property
    def winners(self) -> list[int]:
        """Empty during play, and if all lost."""
        return list(self._machine.slots[WINNERS])

    def results(self) -> list[Literal["win", "loss", "draw"]]:
        """How the game has ended for each seat; empty during play."""
        if not self.over:
            return []
        winners, is_draw = self.winners, self._machine.is_draw()
        return ["loss" if seat not in winners else "draw" if is_draw else "win" for seat in range(self.players)]

    def teams(self) -> list[str | None]:
        """The id of each seat's team as things stand, even a secret one; None for a seat that plays alone."""
        teams = self._machine.engine.rules.teams
        return [teams[number].id if number < len(teams) else None for number in self._machine.teams()]

    def legal(self) -> list[Move]:
        """Never empty until the game is over."""
        machine = self._machine
        if machine.fault:
            raise machine.fault
        return [*machine.slots[ASK]]

    def chances(self) -> list[tuple[Move, Fraction]]:
        """Each outcome with its exact probability, when `player` is `CHANCE`."""
        odds = self._machine.slots[ASK]
        if not isinstance(odds, Odds):
            raise UsageError("Chance does not decide now. It does only with chance='explicit', when player is CHANCE.")
        return odds.chances()

    def apply(self, move: Move | str) -> None:
        """Make a move, given as one of `legal()` or by its key, and play on to the next decision."""
        machine = self._machine
        try:
            machine.apply(move)
        finally:
            self.over, self.player = machine.over, machine.player

    def scores(self) -> list[int]:
        """Each seat's score as it stands."""
        return self._machine.scores()

    def evaluate(self, seat: int) -> int:
        """How well a seat stands, by the game's `evaluate` or else its score. Higher is always better."""
        return self._machine.evaluate(self._check_seat(seat))

    def _check_seat(self, seat: Any) -> int:
        if isinstance(seat, bool) or not hasattr(seat, "__index__") or not 0 <= seat < self.players:
            raise UsageError(printable(f"There is no seat {brief(seat)}. The seats are 0 to {self.players - 1}."))
        return int(seat)

    def clone(self) -> State:
        return State(self._source, self._machine.clone())

    def view(self, seat: int | None) -> dict[str, Any]:
        """All that a seat may know, as plain data. None is an onlooker."""
        viewer = Viewer(self._machine.engine, self._machine.slots, None if seat is None else self._check_seat(seat))
        return viewer.view(self._machine.frames, self.player)

    def log(self, seat: int | None = None, lang: str = "en", *, secrets: bool = False) -> list[LogLine]:
        """What has happened, as a seat or an onlooker saw it; with `secrets`, also what only others saw."""
        if lang not in LANGUAGES:
            raise UsageError(printable(f"There is no language {brief(lang)}. The languages are: {listing(LANGUAGES)}."))
        reader = None if seat is None else self._check_seat(seat)
        return Logger(self._machine.engine, reader, lang, secrets=secrets).lines(self._machine.slots)

    def sample(self, seat: int, seed: int) -> State:
        """A state with the same view for this seat, in which all that it does not know is drawn afresh."""
        seat, seed = self._check_seat(seat), check_seed(seed)
        if self._machine.fault:
            raise self._machine.fault
        return State(self._source, sample(self._machine, seat, spread(seed)))

    def save(self) -> str:
        """JSON text for `Game.restore`. It holds the whole state with its secrets, but not the log."""
        if self._machine.fault:
            raise self._machine.fault
        return dump(self._source.identity, self._machine.engine, self._machine.slots, self._machine.frames)

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._source.restore, (self.save(),)

    def __repr__(self) -> str:
        now = f"won by {self.winners}" if self.over else f"seat {self.player} to decide"
        return f"<State of {self._machine.engine.rules.id}, {now}>"


def machine_of(state: State) -> Machine:
    """For the package's own use. Moves are still made through the state."""
    return state._machine  # noqa: SLF001


def tabletop_of(state: State) -> Tabletop:
    machine = machine_of(state)
    return Tabletop(machine.engine, machine.slots, machine.frames)


def source_of(state: State) -> Source:
    return state._source  # noqa: SLF001


def check_seed(seed: Any) -> int:
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise UsageError(printable(f"A seed is a whole number, not {brief(seed)}."))
    return int(seed)
