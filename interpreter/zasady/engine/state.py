"""A game in progress."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Protocol

from zasady.engine.engine import Engine
from zasady.engine.kernel.faults import Declared, Fault, GameOver, Leave
from zasady.engine.kernel.journal import CHOSE
from zasady.engine.kernel.lists import all_best
from zasady.engine.kernel.odds import Odds
from zasady.engine.queries.log import Logger, LogLine
from zasady.engine.queries.view import Viewer
from zasady.engine.save import dump
from zasady.engine.secrets.sample import redraw
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import (
    ANSWER,
    ASK,
    JOURNAL,
    LIVING,
    NOBODY,
    PLAYER,
    STEPS,
    WINNERS,
    Frames,
    Slots,
    thing_meant,
)
from zasady.errors import Error, IllegalMoveError, UsageError, listing, printable
from zasady.files.untrusted import brief
from zasady.model import limits
from zasady.model.code import Ask, Routine
from zasady.model.rules import LANGUAGES
from zasady.model.types import LOOK

_SAMPLE_TRIES = 100


class Source(Protocol):
    """The game that a state belongs to."""

    @property
    def _identity(self) -> dict[str, Any]: ...

    def restore(self, text: str) -> State: ...


class State:
    """Made by `Game.new`, `Game.position` and `Game.restore`."""

    __slots__ = ("_engine", "_fault", "_frames", "_game", "_resume", "_slots", "over", "player")

    def __init__(self, game: Source, engine: Engine, slots: Slots, frames: Frames) -> None:
        self._game, self._engine, self._slots, self._frames = game, engine, slots, frames
        self._resume: list[Callable[..., Frames | None]] = engine.code.resume
        self._fault: Error | None = None
        self.over = False
        self.player: int = NOBODY
        """The seat that decides now; `CHANCE` for explicit luck, and negative once the game is over."""

    @property
    def players(self) -> int:
        return self._engine.layout.players

    @property
    def winners(self) -> list[int]:
        """Empty during play, and if all lost."""
        return list(self._slots[WINNERS])

    def legal(self) -> list[Move]:
        """Never empty until the game is over."""
        if self._fault:
            raise self._fault
        return [*self._slots[ASK]]

    def chances(self) -> list[tuple[Move, Fraction]]:
        """Each outcome with its exact probability, when `player` is `CHANCE`."""
        odds = self._slots[ASK]
        if not isinstance(odds, Odds):
            raise UsageError("Chance does not decide now. It does only with chance='explicit', when player is CHANCE.")
        return odds.chances()

    def apply(self, move: Move | str) -> None:
        """Make a move, given as one of `legal()` or by its key, and play on to the next decision."""
        slots, frames = self._slots, self._frames
        try:
            slots[ANSWER] = meaning = slots[ASK][move]
        except (KeyError, TypeError):
            raise self._refusal(move) from None
        if type(move) is not Move:
            move = next(legal for legal in slots[ASK] if legal == move)
        frame = frames[0]
        slots[JOURNAL] = (slots[JOURNAL], CHOSE, self.player, move, meaning, frame[0], frame)
        # This is `_run`, written out for the many moves after which the innermost routine asks again.
        slots[STEPS] = 0
        try:
            paused = self._resume[frame[0]](slots, *frame)
        except Exception as stop:
            self._interrupt(stop, frames[1:])
            return
        if paused and len(frames) < limits.PAUSED_DEPTH:
            self._frames, self.player = paused + frames[1:], slots[PLAYER]
        elif paused:
            self._interrupt(Fault("too-deep", "Too many verbs and triggers are waiting for one another."), frames)
        else:
            self._run(frames[1:])

    def _space_named(self, move: Move) -> int | None:
        """Where on the board the thing lies that a legal move names."""
        if move._type != LOOK:
            return None
        return self._engine.things.space_of(self._slots, thing_meant(self._slots[ASK][move]))

    def _refusal(self, move: object) -> Error:
        if self._fault or self.over:
            return self._fault or IllegalMoveError("The game is over, so no move is legal.")
        name = move.key if isinstance(move, Move) else move
        keys = listing((legal.key for legal in self.legal()), 20)
        return IllegalMoveError(printable(f"{brief(name, 100)} is not a legal move now. The legal ones are: {keys}."))

    def _run(self, frames: Frames) -> None:
        """Go on with each frame in turn, until one pauses."""
        slots, resume, done = self._slots, self._resume, 0
        try:
            for frame in frames:
                done += 1
                paused = resume[frame[0]](slots, *frame)
                if paused:
                    self._frames, self.player = paused + frames[done:], slots[PLAYER]
                    return
        except Exception as stop:
            self._interrupt(stop, frames[done:])

    def _interrupt(self, stop: Exception, waiting: Frames) -> None:
        engine, slots = self._engine, self._slots
        if isinstance(stop, Leave) and (after := self._after_phase(stop.args[0], waiting)):
            self._run(after)
            return
        slots[ASK], self._frames, self.player = {}, (), NOBODY
        try:
            if not isinstance(stop, GameOver):
                raise engine.code.explain(stop, waiting) from None
            if not isinstance(stop, Declared):
                slots[WINNERS] = self._leaders()
        except Error as fault:
            self._fault = fault
            raise
        self.over = True

    def _after_phase(self, phase: int, waiting: Frames) -> Frames:
        points = self._engine.code.points
        for index, frame in enumerate(waiting):
            inside = points[frame[0]].inside
            if inside and inside.phase == phase:
                way_out = next(number for number in range(frame[0], len(points)) if points[number].statement is inside)
                return ((way_out, *frame[1 : 1 + len(points[way_out].locals)]), *waiting[index + 1 :])
        return ()

    def _leaders(self) -> tuple[int, ...]:
        scores, living = self.scores(), self._slots[LIVING]
        top = (min if self._engine.rules.lowest_wins else max)([scores[seat] for seat in living], default=0)
        leaders = tuple([seat for seat in living if scores[seat] == top])
        for tie_break in self._engine.program.ties if len(leaders) > 1 else ():
            leaders = all_best(leaders, tuple([self._work_out(tie_break, seat) for seat in leaders]))
        return leaders

    def _ask_again(self) -> bool:
        """List the moves anew, after the table was changed from outside. False if there are none."""
        point, *locals_ = self._frames[0]
        self._slots[STEPS] = 0
        self._run(((point - 1, *locals_), *self._frames[1:]))
        return bool(self._slots[ASK])

    def _work_out(self, formula: Routine, *arguments: Any) -> Any:
        return self._engine.work_out(formula, self._slots, *arguments)

    def scores(self) -> list[int]:
        """Each seat's score as it stands."""
        engine = self._engine
        return [engine.work_out(engine.program.score, self._slots, seat) for seat in range(engine.layout.players)]

    def evaluate(self, seat: int) -> int:
        """How well a seat stands, by the game's `evaluate` or else its score. Higher is always better."""
        program = self._engine.program
        value: int = self._work_out(program.evaluate or program.score, self._check_seat(seat))
        return -value if program.rules.lowest_wins and not program.evaluate else value

    def _check_seat(self, seat: Any) -> int:
        if isinstance(seat, bool) or not hasattr(seat, "__index__") or not 0 <= seat < self.players:
            raise UsageError(printable(f"There is no seat {brief(seat)}. The seats are 0 to {self.players - 1}."))
        return int(seat)

    def clone(self) -> State:
        twin = State(self._game, self._engine, self._slots[:], self._frames)
        twin.over, twin.player, twin._fault = self.over, self.player, self._fault
        return twin

    def view(self, seat: int | None) -> dict[str, Any]:
        """All that a seat may know, as plain data. None is an onlooker."""
        viewer = Viewer(self._engine, self._slots, None if seat is None else self._check_seat(seat))
        return viewer.view(self._frames, self.player)

    def log(self, seat: int | None = None, lang: str = "en", *, secrets: bool = False) -> list[LogLine]:
        """What has happened, as a seat or an onlooker saw it; with `secrets`, also what only others saw."""
        if lang not in LANGUAGES:
            raise UsageError(printable(f"There is no language {brief(lang)}. The languages are: {listing(LANGUAGES)}."))
        reader = None if seat is None else self._check_seat(seat)
        return Logger(self._engine, reader, lang, secrets=secrets).lines(self._slots)

    def sample(self, seat: int, seed: int) -> State:
        """A state with the same view for this seat, in which all that it does not know is drawn afresh."""
        seat, seed = self._check_seat(seat), check_seed(seed)
        if self._fault:
            raise self._fault
        passable = None
        for attempt in range(_SAMPLE_TRIES + 1):
            # A draw must ask the same player. As a last resort, they keep what they know.
            keep = self.player if attempt == _SAMPLE_TRIES and self.player >= 0 else None
            if keep is not None and passable:
                break
            drawn = redraw(self._engine, self._slots, self._frames, seat, seed + (attempt << 64), keep)
            twin = State(self._game, self._engine, *drawn)
            twin.over = self.over
            if self.over or (twin._ask_again() and twin.player == self.player):
                if self.over or twin._would_be_asked():
                    return twin
                passable = passable or twin
        return passable or self.clone()

    def _would_be_asked(self) -> bool:
        """Only an action is asked when it is the only one."""
        ask = self._engine.code.points[self._frames[0][0]].statement
        assert isinstance(ask, Ask)
        is_bare_action = ask.always and not any(offer.declines for offer in ask.offers)
        return len(self._slots[ASK]) > 1 or is_bare_action or self.player < 0

    def save(self) -> str:
        """JSON text for `Game.restore`. It holds the whole state with its secrets, but not the log."""
        if self._fault:
            raise self._fault
        return dump(self._game._identity, self._engine, self._slots, self._frames)

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._game.restore, (self.save(),)

    def __repr__(self) -> str:
        now = f"won by {self.winners}" if self.over else f"seat {self.player} to decide"
        return f"<State of {self._engine.rules.id}, {now}>"


def check_seed(seed: Any) -> int:
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise UsageError(printable(f"A seed is a whole number, not {brief(seed)}."))
    return int(seed)
