"""A game in progress, as the package itself handles it. `State` is its public face."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.kernel.budget import surface
from zasady.engine.kernel.faults import Declared, Fault, GameOver, Leave
from zasady.engine.kernel.journal import CHOSE, NEW, OPENING, ROOT, Entry, Start
from zasady.engine.kernel.lists import all_best
from zasady.engine.kernel.luck import spread
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import (
    ANSWER,
    ASK,
    DEPTH,
    IS_DRAW,
    JOURNAL,
    LIVING,
    LUCK,
    NOBODY,
    PLAYER,
    TURN,
    WINNERS,
    WORK,
    Frames,
    Items,
    Slots,
)
from zasady.errors import Error, IllegalMoveError, listing, printable
from zasady.files.untrusted import brief
from zasady.model import limits
from zasady.model.code import Routine
from zasady.wasm import NATIVE, Word


class Machine:
    __slots__ = ("_resume", "engine", "fault", "frames", "over", "player", "slots")

    def __init__(self, engine: Engine, slots: Slots, frames: Frames = ()) -> None:
        self.engine, self.slots, self.frames = engine, slots, frames
        self._resume: list[Callable[..., Frames | None]] = engine.resume
        self.fault: Error | None = None
        self.over = False
        self.player: int = NOBODY

    def begin(self, kind: int, frames: Frames) -> None:
        """Run from the root of the journal to the first decision."""
        slots = self.slots
        root = slots[JOURNAL]
        slots[JOURNAL] = (None, ROOT, root[2], root[3], Start(kind, frames, slots[LUCK]))
        self.run(frames)

    def apply(self, move: Move | str) -> None:
        slots, frames = self.slots, self.frames
        question: dict[Any, Any] = slots[ASK]
        try:
            slots[ANSWER] = meaning = question[move]
        except (KeyError, TypeError):
            raise self.refusal(move) from None
        if not NATIVE and type(move) is not Move:
            move = next(legal for legal in question if legal == move)
        frame = frames[0]
        point = frame[0]
        slots[JOURNAL] = (slots[JOURNAL], CHOSE, self.player, move, meaning, point, frame)
        # This is `run`, written out for the many moves after which the innermost routine asks again.
        slots[WORK] = 0
        try:
            paused = self._resume[point](slots, *frame)
        except Exception as stop:
            self._interrupt(stop, frames[1:])
            return
        if paused and len(frames) < limits.PAUSED_DEPTH:
            self.frames, self.player = paused + frames[1:], slots[PLAYER]
        elif paused:
            self._interrupt(Fault("too-deep", "Too many verbs and triggers are waiting for one another."), frames)
        else:
            self.run(frames[1:])

    def refusal(self, move: object) -> Error:
        if self.fault or self.over:
            return self.fault or IllegalMoveError("The game is over, so no move is legal.")
        name = move.key if isinstance(move, Move) else move
        keys = listing((legal.key for legal in self.slots[ASK]), 20)
        return IllegalMoveError(printable(f"{brief(name, 100)} is not a legal move now. The legal ones are: {keys}."))

    def run(self, frames: Frames) -> None:
        """Go on with each frame in turn, until one pauses."""
        slots, resume, done = self.slots, self._resume, 0
        try:
            for frame in frames:
                done += 1
                paused = resume[frame[0]](slots, *frame)
                if paused:
                    self.frames, self.player = paused + frames[done:], slots[PLAYER]
                    return
        except Exception as stop:
            self._interrupt(stop, frames[done:])

    def _interrupt(self, stop: Exception, waiting: Frames) -> None:
        engine, slots = self.engine, self.slots
        if slots[DEPTH]:
            surface(slots)
        if isinstance(stop, Leave) and (after := self._after_phase(stop.args[0], waiting)):
            self.run(after)
            return
        slots[ASK], self.frames, self.player = {}, (), NOBODY
        try:
            if not isinstance(stop, GameOver):
                raise engine.explain(stop, waiting) from stop.with_traceback(None)
            if not isinstance(stop, Declared):
                slots[WINNERS] = self.leaders()
        except Error as fault:
            self.fault = fault
            raise
        self.over = True

    def _after_phase(self, phase: int, waiting: Frames) -> Frames:
        ways_out = self.engine.ways_out
        for index, frame in enumerate(waiting):
            way_out = ways_out.get(frame[0])
            if way_out is not None and way_out[0] == phase:
                return ((way_out[1], *frame[1 : 1 + way_out[2]]), *waiting[index + 1 :])
        return ()

    def leaders(self) -> tuple[int, ...]:
        """Those who would win on points now, with their teams."""
        scores, living = self.scores(), self.slots[LIVING]
        sign = -1 if self.engine.rules.lowest_wins else 1
        top = sign * max([sign * scores[seat] for seat in living], default=0)
        leaders: Items = tuple([seat for seat in living if scores[seat] == top])
        if len(leaders) > 1:
            for tie_break in self.engine.tie_breaks:
                measures = [self.engine.value(tie_break, self.slots, (seat,)) for seat in leaders]
                leaders = all_best(leaders, tuple(measures))
        teams = self.teams()
        ahead = [teams[seat] for seat in leaders]
        return tuple([seat for seat in range(len(teams)) if teams[seat] in ahead])

    def teams(self) -> list[int]:
        """For each seat, a number that it shares with its teammates alone."""
        engine, team = self.engine, self.engine.team
        if team is None:
            return list(range(engine.layout.players))
        return [engine.value(team, self.slots, (seat,)) for seat in range(engine.layout.players)]

    def question(self) -> dict[Move, Any]:
        """Each legal move, with what it stands for."""
        question: dict[Move, Any] = self.slots[ASK]
        return question

    def turn(self) -> int:
        """Whose it is."""
        turn: int = self.slots[TURN]
        return turn

    def luck(self) -> Word:
        """It changes with every roll and shuffle."""
        luck: Word = self.slots[LUCK]
        return luck

    def set_luck(self, luck: Word) -> None:
        self.slots[LUCK] = luck

    def last_entry(self) -> Entry:
        entry: Entry = self.slots[JOURNAL]
        return entry

    def winners(self) -> Items:
        seats: Items = self.slots[WINNERS]
        return seats

    def is_draw(self) -> bool:
        """The winners only share a draw."""
        declared: bool | None = self.slots[IS_DRAW]
        return self.are_rivals(self.slots[WINNERS]) if declared is None else declared

    def are_rivals(self, seats: Items) -> bool:
        if len(seats) < 2:
            return False
        teams = self.teams()
        return any(teams[seat] != teams[seats[0]] for seat in seats)

    def ask_again(self) -> bool:
        """List the moves anew, after the table was changed from outside. False if there are none."""
        point, *locals_ = self.frames[0]
        self.slots[WORK] = 0
        self.run(((point - 1, *locals_), *self.frames[1:]))
        return bool(self.slots[ASK])

    def work_out(self, formula: Routine, *arguments: Any) -> Any:
        return self.engine.work_out(formula, self.slots, *arguments)

    def scores(self) -> list[int]:
        engine = self.engine
        return [engine.value(engine.score, self.slots, (seat,)) for seat in range(engine.layout.players)]

    def evaluate(self, seat: int) -> int:
        function, sign = self.engine.evaluation
        value: int = self.engine.value(function, self.slots, (seat,))
        return sign * value

    def become(self, other: Machine) -> Machine:
        """Turn into a copy of another of its engine. Unlike a clone, that takes no new memory."""
        self.slots[:], self.frames = other.slots, other.frames
        self.over, self.player, self.fault = other.over, other.player, other.fault
        return self

    def clone(self) -> Machine:
        twin = Machine(self.engine, self.slots[:], self.frames)
        twin.over, twin.player, twin.fault = self.over, self.player, self.fault
        return twin


def new_game(engine: Engine, seed: int) -> Machine:
    """At its first decision."""
    return game_with_luck(engine, spread(seed))


def game_with_luck(engine: Engine, luck: Word) -> Machine:
    slots = engine.blank[:]
    slots[LUCK] = luck
    machine = Machine(engine, slots)
    machine.begin(NEW, OPENING)
    return machine
