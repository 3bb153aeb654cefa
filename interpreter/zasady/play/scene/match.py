"""One game among people and bots: its seats, its moves so far, and taking them back."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from attrs import evolve, frozen

from zasady import Game, IllegalMoveError, LogLine, Move, PlayError, State
from zasady.bots import Bot, decide, make_bots
from zasady.bots.engines import EngineName
from zasady.bots.learning.request import is_learner
from zasady.engine.queries.endless import never_ends
from zasady.engine.queries.events import Rolled, Shown, latest
from zasady.engine.queries.reader import Reader
from zasady.engine.queries.revealed import keeps_secrets, knowing_clone, was_revealed
from zasady.game import loaded_of
from zasady.loading.records import Record
from zasady.loading.starts import Start, Written, start_in
from zasady.model import limits
from zasady.play.scene.notes import Note
from zasady.positions.starts import first_state
from zasady.text.wording import say

HUMAN = "human"
_ADVISER = "greedy"
_KEPT_STATES = 80


@frozen
class Cut:
    """Where moves that were made under other rules stopped being playable."""

    kept: int
    total: int
    seat: int | None
    """Whose move it was, or failing that, who decides there; None if the game is over."""
    move: str | None
    """Its key, unless that could tell somebody at the screen a secret."""
    fault: PlayError | None = None

    def text(self, lang: str) -> str:
        if self.seat is None:
            return say("cut by end", lang, self.kept, self.total)
        who = say("player", lang, self.seat + 1)
        return say("cut", lang, self.kept + 1, self.total, f"{who}: {self.move}" if self.move else who)


def first_human(seats: Sequence[str]) -> int:
    return seats.index(HUMAN) if HUMAN in seats else 0


class Match:
    def __init__(
        self,
        game: Game,
        seats: Sequence[str],
        seed: int,
        engine: EngineName | None = None,
        start: Start | None = None,
        hints: str | None = None,
    ) -> None:
        """`hints` names the bot that gives them. By default that is a learner at the table, or else `greedy`."""
        self.hints = hints
        self.game, self.seats, self.seed, self.engine = game, tuple(seats), seed, engine
        self.humans = [seat for seat, name in enumerate(seats) if name == HUMAN]
        self.start = start
        self._first = first_state(loaded_of(game), len(seats), seed, start)
        self.state = self._first.clone()
        self.moves: list[str] = []
        self.deciders: list[int] = []
        self.undos = 0
        self._made_by: list[list[int]] = [[] for _ in seats]
        """For each seat: how many moves came before each of its own."""
        self._earlier: deque[State] = deque(maxlen=_KEPT_STATES)
        """The table before each of the last moves."""
        self._searched: State | None = None
        """The last state in whose past nothing was shown to some players only."""
        self._has_whispered = False
        self._loggers: dict[tuple[int | None, str], Reader] = {}
        adviser = hints or next(filter(is_learner, seats), _ADVISER)
        self._bots = make_bots([adviser if name == HUMAN else name for name in seats], seed, engine)

    @property
    def has_secrets(self) -> bool:
        """The rules keep something for one player's eyes, or have shown something to some players only."""
        return keeps_secrets(self.state) or self._whispered()

    def _whispered(self) -> bool:
        if not self._has_whispered:
            self._has_whispered = any(
                len(it.seats) < len(self.seats) if isinstance(it, Shown) else isinstance(it, Rolled) and it.secret
                for it in latest(self.state, self._searched)
            )
            self._searched = self.state
        return self._has_whispered

    def log(self, reader: int | None, lang: str) -> Sequence[LogLine]:
        """As `State.log`, but only what is new since the last call is put into words."""
        # One that is interrupted halfway is not kept.
        logger = self._loggers.pop((reader, lang), None) or Reader(self.state, reader, lang)
        lines = logger.lines(self.state)
        self._loggers[reader, lang] = logger
        return lines

    def has_rules_of(self, saved: Mapping[str, Any]) -> bool:
        start = evolve(self.start, path=self.start.name) if isinstance(self.start, Written) else self.start
        return start == start_in(saved) and all(
            saved.get(key) == own for key, own in loaded_of(self.game).identity.items()
        )

    @property
    def waits_for_human(self) -> bool:
        return self.state.player in self.humans

    @property
    def waits_for_bot(self) -> bool:
        return not self.state.over and not self.waits_for_human

    @property
    def bot(self) -> Bot:
        """The bot of the seat that decides; for a human, the one that gives hints."""
        return self._bots[self.state.player]

    def copy_for_bot(self) -> State:
        return knowing_clone(self.state, self.state.player)

    def suggestion(self) -> Move:
        return decide(self.bot, self.copy_for_bot())

    def play(self, move: Move | str) -> None:
        """If the move is illegal or the rules fail on it, the game stays as it was."""
        if len(self.moves) >= limits.DECISIONS:
            raise never_ends(self.state, len(self.moves))
        after = self.state.clone()
        after.apply(move)
        self._made_by[self.state.player].append(len(self.moves))
        self.deciders.append(self.state.player)
        self.moves.append(move.key if isinstance(move, Move) else move)
        self._earlier.append(self.state)
        self.state = after

    @property
    def oldest_kept(self) -> int:
        return len(self.moves) - len(self._earlier)

    def recent_moves(self, since: int) -> list[tuple[int, State, State]]:
        """Each after the first `since` that is still kept: how many came before it, and the table before and after."""
        pairs = enumerate(pairwise([*self._earlier, self.state]), self.oldest_kept)
        return [(number, *pair) for number, pair in pairs if number >= since]

    def replay(self, moves: Sequence[str], deciders: Sequence[int] = ()) -> Cut | None:
        """Make these moves for as long as they are legal, and fall to the same seats, if those are given."""
        for at, move in enumerate(moves):
            seat, fault = deciders[at] if deciders else self.state.player, None
            try:
                if seat == self.state.player:
                    self.play(move)
                    continue
            except (IllegalMoveError, PlayError) as error:
                fault = error if isinstance(error, PlayError) else None
            # Without the seats, the move may be a rival's that has slipped into the human's turn.
            is_told = (deciders and self.humans == [seat]) or not self.has_secrets
            return Cut(at, len(moves), None if self.state.over else seat, move if is_told else None, fault)
        return None

    def state_after(self, moves: int) -> State:
        state = self._first.clone()
        for move in self.moves[:moves]:
            state.apply(move)
        return state

    def last_move_of(self, seats: Sequence[int]) -> int | None:
        """How many moves came before the last one that any of these seats made."""
        return max((self._made_by[seat][-1] for seat in seats if self._made_by[seat]), default=None)

    @property
    def can_undo(self) -> bool:
        return self.last_move_of(self.humans) is not None

    def undo(self, seat: int | None = None) -> Note | None:
        """Go back to before the last move of this seat, or of any human. Warns if they now know what will come."""
        kept = self.last_move_of(self.humans if seat is None else [seat])
        assert kept is not None
        before = self.state_after(kept)
        after = before.clone()
        for move in self.moves[kept:]:
            after.apply(move)
        is_spoilt = any(was_revealed(before, after, human) for human in self.humans)
        self.undos += 1
        self._earlier.clear()
        self.state, self._searched, self._has_whispered, self._loggers = before, None, False, {}
        self._made_by = [[at for at in own if at < kept] for own in self._made_by]
        del self.moves[kept:], self.deciders[kept:]
        return Note("undo spoils") if is_spoilt else None

    def record(self) -> Record:
        record = Record.of(loaded_of(self.game), len(self.seats), self.seed, self.moves, self.seats)
        return evolve(record, start=self.start)
