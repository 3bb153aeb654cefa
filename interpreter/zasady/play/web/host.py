"""Everything that the page shows and can change. It lives in the server, so reloading the page loses nothing."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from attrs import asdict, define, evolve

from zasady import Error, Game, IllegalMoveError, Move, State, UsageError
from zasady.authoring.ruletests import starter_advice
from zasady.bots import BUILT_IN, decide, is_built_in
from zasady.bots.learning.request import SEARCHING_LEARNER
from zasady.game import loaded_of
from zasady.loading.records import Record
from zasady.loading.starts import Hand, Start
from zasady.play.saving.saves import Saves
from zasady.play.scene.match import HUMAN, Cut, Match, first_human
from zasady.play.scene.notes import Note
from zasady.play.scene.problems import Problem, problems_of
from zasady.play.scene.scene import scene_of
from zasady.play.web.sharing.consent import Consent
from zasady.play.web.sharing.links import Links
from zasady.play.web.sharing.visitors import SCREEN, Visitor
from zasady.play.web.threads import aside
from zasady.positions.starts import card_ids
from zasady.text.wording import capital, say

_LOG_LINES = 1_000


def fresh_seed(*, is_shared: bool) -> int:
    """A player could try every short seed until one deals their own hand, and would then know all the others."""
    return secrets.randbits(63) if is_shared else secrets.randbelow(10**9)


class Refusal(Exception):
    """A request that changes nothing."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@define
class Review:
    """A record that is being stepped through, while the game in progress waits."""

    match: Match
    seats: Sequence[str]
    cut: Cut | None
    notes: Sequence[Note]
    state: State
    at: int = 0
    reader: int | None = None

    @classmethod
    def of(cls, record: Record) -> Review:
        # The record's bots are only names here: none is made.
        match = Match(Game(record.loaded), [HUMAN] * record.players, record.seed, start=record.start)
        cut = match.replay(record.moves)
        seats = record.bots if len(record.bots) == record.players else match.seats
        reader = first_human(seats)
        notes = [Note(record.notice_key)] if record.notice_key else []
        return cls(match, seats, cut, notes, match.state_after(0), reader=reader)


class Host:
    def __init__(
        self,
        match: Match,
        lang: str,
        pace: float,
        saves: Saves | None = None,
        notes: Sequence[Note | Cut] = (),
        links: Links | None = None,
    ) -> None:
        """With `links`, the table is shared."""
        self.links = links
        self._links_trouble: Note | None = None
        self._consent = Consent()
        self._hint: tuple[State, asyncio.Future[Move]] | None = None
        self.match, self.lang, self._pace, self._saves = match, lang, pace, saves
        self._notes = notes
        """About the resumed game or the last undo, until a human plays on."""
        self.review: Review | None = None
        self.version = secrets.token_hex(8)
        """Changes with anything on the page. A request names the one that it saw."""
        self._bots = list(dict.fromkeys([HUMAN, *BUILT_IN, SEARCHING_LEARNER, *match.seats]))
        self._changed = asyncio.Event()
        self._hurried = asyncio.Event()
        """Until a human moves, the bots do not wait for the pace."""
        self._at_screen: int | None = None
        """Of several humans, the one who last said that the screen is theirs."""
        self._mistakes: list[Problem] = []
        """In the files as they are now."""
        self._warnings: list[Problem] = []
        self._fault: list[Problem] = []
        """What went wrong in play. The bots wait while there is one."""
        self._reloaded = False
        self._cut: Cut | None = None
        self._uncut: Match | None = None
        """The game from before new rules cut it short, kept until a human plays on."""

    @property
    def whole_match(self) -> Match:
        """The game to save: never one that new rules have cut short, until a human plays on in it."""
        return self._uncut or self.match

    def keep(self) -> None:
        if self._saves and not self._uncut:
            self._saves.keep(self.match)
            self.keep_links()

    def keep_links(self) -> None:
        if self.links and self._saves and self._saves.path:
            try:
                self.links.keep_beside(self._saves.path, self.whole_match.seed)
                self._links_trouble = None
            except UsageError as error:
                self._links_trouble = Note("links not saved", str(error))

    def announce(self) -> None:
        # Once a hand is put away, the screen may be in anybody's hands.
        if self.review or self.match.state.player != self._at_screen:
            self._at_screen = None
        self.version = secrets.token_hex(8)
        self._changed.set()
        self._changed = asyncio.Event()

    async def news(self) -> None:
        await self._changed.wait()

    # The page

    @property
    def _curtain(self) -> int | None:
        """The human to whom the screen has to be handed before their secrets are shown."""
        match = self.match
        is_other = match.waits_for_human and len(match.humans) > 1 and match.state.player != self._at_screen
        return match.state.player if is_other and not self.links and match.has_secrets else None

    @property
    def _reader(self) -> int | None:
        match = self.match
        if len(match.humans) == 1:
            return match.humans[0]
        return match.state.player if match.waits_for_human and self._curtain is None else None

    @property
    def shown(self) -> State:
        return self.review.state if self.review else self.match.state

    def page(self, lang: str, visitor: Visitor = SCREEN) -> dict[str, Any]:
        """Whatever a guest must not learn belongs in `_for_host`."""
        match, review = self.match, None if visitor.is_guest else self.review
        state = review.state if review else match.state
        reader = review.reader if review else self._reader if visitor == SCREEN else visitor.seat
        last_move = review.at - 1 if review else match.last_move_of(match.humans if reader is None else [reader])
        lines = state.log(reader, lang) if review else match.log(reader, lang)
        log = [
            {"text": it.text, "role": it.role, "seat": it.seat, "depth": it.depth, "fresh": it.moves > (last_move or 0)}
            for it in lines[-_LOG_LINES:]
        ]
        scene = scene_of(state, reader, lang, asking=not review)
        if visitor.is_guest and scene.faults:
            scene = evolve(scene, faults=[Problem(say("ask the host", lang))])
        return {
            "version": self.version,
            "lang": lang,
            "scene": asdict(scene),
            "pace": round(self._pace * 1000),
            "can_replay": not review and any(it.moves > max(match.oldest_kept, last_move or 0) for it in lines[-1:]),
            "expansions": loaded_of((review.match if review else match).game).titles(lang)[1:],
            "log": log,
            "log_start": len(lines) - len(log),
            "players": [match.game.players[0], match.game.players[-1]],
            "thinking": self._bot_may_move,
            "curtain": None if review else self._curtain,
            "can_undo": self._can_undo(visitor),
            "review": {"at": review.at, "moves": len(review.match.moves)} if review else None,
            "visitor": None if visitor == SCREEN else asdict(visitor),
            "waits_for_human": match.waits_for_human,
            "undo_request": self._consent.seen_by(visitor.seat),
            **(self._for_guest(lang) if visitor.is_guest else self._for_host(lang)),
        }

    def _for_guest(self, lang: str) -> dict[str, Any]:
        """A finding may quote a hidden card, a cut names a move, and a bot of the host's own goes by its path."""
        is_cut = bool(self._cut)
        notice = {"text": say("cut for guests" if is_cut else "reloaded", lang), "is_cut": is_cut}
        notes = [say("cut for guests", lang) if isinstance(it, Cut) else it.text(lang) for it in self._notes]
        return {
            "seats": [
                name.partition(":")[0] if name == HUMAN or is_built_in(name) else "bot" for name in self.match.seats
            ],
            "bots": [],
            "problems": [asdict(Problem(say("ask the host", lang)))] if self._fault else [],
            "old_rules": False,
            "notice": notice if self._reloaded else None,
            "notes": [capital(text) for text in notes],
            "saved_in": None,
            "test_advice": None,
            "save_trouble": None,
        }

    def _for_host(self, lang: str) -> dict[str, Any]:
        review, saves = self.review, self._saves
        trouble = (saves and saves.trouble) or self._links_trouble
        return {
            "seats": list(review.seats if review else self.match.seats),
            "bots": self._bots,
            "problems": [asdict(it) for it in (*self._mistakes, *self._fault, *self._warnings)],
            "old_rules": bool(self._mistakes),
            "notice": self._notice(lang),
            "notes": [capital(note.text(lang)) for note in (review.notes if review else self._notes)],
            "test_advice": starter_advice(self.shown, lang),
            "saved_in": str(saves.path) if saves and saves.path and saves.is_in_use else None,
            "save_trouble": trouble.text(lang) if trouble else None,
        }

    def _notice(self, lang: str) -> dict[str, Any] | None:
        if self.review:
            return {"text": self.review.cut.text(lang), "is_cut": True} if self.review.cut else None
        if not self._reloaded or self._mistakes:
            return None
        more = self._cut.text(lang) if self._cut else say("replayed", lang) if self.match.moves else ""
        return {"text": f"{say('reloaded', lang)} {more}".strip(), "is_cut": bool(self._cut)}

    # What the people at the screen do

    @property
    def _is_paused(self) -> bool:
        """At a shared table only the host sees a record, and the game goes on."""
        return bool(self.review) and not self.links

    def _need_game(self) -> None:
        if self._is_paused:
            raise Refusal(409, "A record is open. Close it to go on with the game.")

    def _need_turn(self, visitor: Visitor) -> None:
        self._need_game()
        seat = self._reader if visitor == SCREEN else visitor.seat
        if not self.match.waits_for_human or seat != self.match.state.player:
            raise Refusal(409, "The game is over." if self.match.state.over else "It is not your move.")

    def _played_on(self, note: Note | None = None) -> None:
        if self._uncut and self._saves:
            self._saves.let_go()
        self._fault, self._reloaded, self._cut, self._uncut = [], False, None, None
        self._hurried.clear()
        self._notes, self._consent = [note] if note else [], Consent()
        if self.links or self.match.moves or self.match.undos or (self._saves and self._saves.is_in_use):
            self.keep()
        self.announce()

    def move(self, move: str, visitor: Visitor = SCREEN) -> None:
        self._need_turn(visitor)
        seat = self.match.state.player
        try:
            self.match.play(move)
        except IllegalMoveError as error:
            raise Refusal(422, str(error)) from None
        except Error as error:
            self._fault = problems_of(error)
            self.announce()
        else:
            self._at_screen = seat
            self._played_on()

    async def hint(self, visitor: Visitor = SCREEN) -> str:
        """Worked out once for each decision, however often it is asked for."""
        self._need_turn(visitor)
        if not self._hint or self._hint[0] is not self.match.state:
            bot, state = self.match.bot, self.match.copy_for_bot()
            self._hint = self.match.state, asyncio.ensure_future(aside(lambda: decide(bot, state)))
        return (await asyncio.shield(self._hint[1])).key

    def _can_undo(self, visitor: Visitor) -> bool:
        if visitor.seat is None:
            return visitor == SCREEN and not self.review and self.match.can_undo
        return self.match.last_move_of([visitor.seat]) is not None and self._consent.may_ask(visitor.seat)

    def undo(self, visitor: Visitor = SCREEN) -> None:
        self._need_game()
        if not self._can_undo(visitor):
            raise Refusal(409, "There is no move to take back.")
        if visitor.seat is None:
            self._played_on(self.match.undo())
        else:
            self._consent.ask(visitor.seat, self.match.humans)
            self._heed_consent()

    def answer_undo(self, visitor: Visitor, agrees: bool) -> None:
        if visitor.seat is None or not self._consent.may_answer(visitor.seat, agrees):
            raise Refusal(409, "Nobody is asking you to agree.")
        self._consent.answer(visitor.seat, agrees)
        self._heed_consent()

    def _heed_consent(self) -> None:
        if self._consent.is_given:
            self._played_on(self.match.undo(self._consent.asker))
        else:
            self.announce()

    def take_screen(self) -> None:
        self._need_game()
        if self._curtain is None:
            raise Refusal(409, "Nobody is waiting for the screen.")
        self._at_screen = self._curtain
        self.announce()

    def start(self, seats: list[Any], hand: Sequence[Any] = (), *, same_start: bool = False) -> None:
        game = self.match.game
        if not all(name in self._bots for name in seats):
            raise Refusal(422, f"A seat takes one of: {', '.join(self._bots)}.")
        loaded_of(game).check_players(len(seats))
        if not all(isinstance(name, str) for name in hand):
            raise Refusal(400, "A hand is a list of cards' ids.")
        start = self.match.start if same_start else None
        if cards := card_ids(loaded_of(game), hand) or (start.cards if isinstance(start, Hand) else ()):
            start = Hand(first_human(seats), cards)
        match = Match(game, seats, fresh_seed(is_shared=bool(self.links)), self.match.engine, start, self.match.hints)
        if self._saves:
            self._saves.make_way(self.whole_match)
        self.match, self.review, self._at_screen, self._uncut = match, None, None, None
        self._played_on()

    def open(self, review: Review) -> None:
        self.review = review
        self.announce()

    def _need_review(self) -> Review:
        if not self.review:
            raise Refusal(409, "No record is open.")
        return self.review

    def close(self) -> None:
        self._need_review()
        self.review = None
        self.announce()

    def look_back(self) -> None:
        self._need_game()
        if not self.match.state.over:
            raise Refusal(409, "A game can be stepped through once it is over.")
        self.open(Review.of(self.match.record()))

    def step(self, to: int, seat: int | None) -> None:
        review = self._need_review()
        if not 0 <= to <= len(review.match.moves) or seat not in (None, *range(len(review.seats))):
            raise Refusal(422, "The record has no such move or seat.")
        review.state, review.at, review.reader = review.match.state_after(to), to, seat
        self.announce()

    # New rules

    def adopt(self, game: Game, start: Start | None = None) -> None:
        """Play the game so far again under these rules. If they cannot seat or set it up, that raises."""
        old = self.whole_match
        self.match = Match(game, old.seats, old.seed, old.engine, start or old.start, old.hints)
        cut = self._cut = self.match.replay(old.moves, old.deciders)
        self._uncut, self._reloaded, self._mistakes, self._warnings = old if cut else None, True, [], []
        self._fault, self._consent = problems_of(cut.fault) if cut and cut.fault else [], Consent()
        self.announce()

    def report(self, mistakes: list[Problem]) -> None:
        self._mistakes, self._warnings = mistakes, []
        self.announce()

    def warn(self, warnings: list[Problem]) -> None:
        if warnings != self._warnings:
            self._warnings = warnings
            self.announce()

    # The bots

    @property
    def _bot_may_move(self) -> bool:
        return self.match.waits_for_bot and not self._is_paused and not self._fault

    async def run_bots(self) -> None:
        while True:
            if self._bot_may_move:
                await self._move_bot()
            else:
                await self._changed.wait()

    def hurry(self) -> None:
        self._hurried.set()

    async def _dawdle(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurried.wait(), self._pace)

    async def _move_bot(self) -> None:
        state, bot = self.match.state, self.match.bot
        own = self.match.copy_for_bot()
        try:
            move, _ = await asyncio.gather(aside(lambda: decide(bot, own)), self._dawdle())
            if state is self.match.state and self._bot_may_move:
                self.match.play(move)
                self.keep()
                self.announce()
        except Error as error:
            if state is self.match.state:
                self._fault = problems_of(error)
                self.announce()
