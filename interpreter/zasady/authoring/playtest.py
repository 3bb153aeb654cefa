"""Plays random games, to find the mistakes that only play shows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from time import thread_time

from attrs import frozen

from zasady.bots import decide, make_bots
from zasady.engine.queries.endless import check_ending, never_ends
from zasady.engine.queries.events import Moved, latest
from zasady.engine.queries.usage import usage_of
from zasady.engine.state import State, machine_of
from zasady.engine.tables.looks import bits
from zasady.engine.tables.moves import Move
from zasady.errors import Finding, PlayError
from zasady.game import Game, loaded_of
from zasady.language.schema.limits import FINDINGS
from zasady.loading.loaded import Loaded
from zasady.loading.records import Record
from zasady.model import types as t

SECONDS = 10
"""Of processor time for one game, after which it is taken not to end."""
_SCORED_EVERY = 32
_ENDLESS = ("endless", "never-ends", "too-deep")


@frozen
class Trouble:
    finding: Finding
    chain: tuple[str, ...]
    record: Record


def playtest(game: Game, games: int, counts: Sequence[int], seed: int) -> list[Trouble]:
    """Each fault once, with the shortest game that showed it. Game number n has the seed `seed + n`."""
    found: dict[object, Trouble] = {}
    seen, record = _Seen(loaded_of(game)), None
    for number in range(games):
        for players in counts:
            moves: list[Move] = []
            try:
                seen.add(_play(game, players, seed + number, moves))
                record = record or Record.of(loaded_of(game), players, seed + number, moves, ["random"] * players)
            except PlayError as error:
                fault, failed = (
                    error.findings[0],
                    Record.of(loaded_of(game), players, seed + number, moves, ["random"] * players),
                )
                known = found.get((fault.span, fault.code))
                if known is None or len(moves) < len(known.record.moves):
                    found[fault.span, fault.code] = Trouble(fault, error.chain, failed)
                # Every further game would take as long to show the same.
                if fault.code in _ENDLESS or len(found) >= FINDINGS:
                    return list(found.values())
    if found or record is None:
        return list(found.values())
    return [Trouble(finding, (), record) for finding in seen.never(games * len(counts))][:FINDINGS]


def _play(game: Game, players: int, seed: int, moves: list[Move]) -> State:
    started = thread_time()
    state, bots = game.new(players, seed), make_bots(["random"] * players, seed)
    while True:
        # Bots and front ends ask for these in the middle of a game too.
        if state.over or len(moves) % _SCORED_EVERY == 0:
            state.scores()
            state.evaluate(len(moves) // _SCORED_EVERY % players)
        if state.over:
            return state
        check_ending(state, len(moves))
        if thread_time() - started > SECONDS:
            raise never_ends(state, len(moves))
        moves.append(decide(bots[state.player], state))
        state.apply(moves[-1])


class _Seen:
    def __init__(self, game: Loaded) -> None:
        self._game, self._rules = game, game.rules
        self._moved = 0
        """The kinds of which a copy has left its home, one bit each."""
        self._played: set[str] = set()

    def add(self, state: State) -> None:
        layout = machine_of(state).engine.layout
        self._played.update(usage_of(state).kinds)
        moved = {thing for event in latest(state) if isinstance(event, Moved) for thing in event.things}
        for thing in layout.things:
            if thing in moved or layout.sees(None, layout.home(thing)):
                self._moved |= layout.looks.kinds[layout.own_look[thing]]

    def never(self, games: int) -> Iterator[Finding]:
        rules, asked = self._rules, {it for file in self._game.files if file.asked_for for it in file.sources}
        printed = {face.kind for design in rules.designs if design.copies for face in design.faces}
        on_board = {
            it for catalogue in rules.catalogues.values() if catalogue.holder == t.SPACE for it in catalogue.kinds
        }
        # Where players play some of a catalogue's kinds, merely being dealt is not coming into play.
        playable = {kind.catalogue for kind in rules.kinds if kind.id in self._played}
        # A card that acts from the hand has its use without being played.
        acting = {it.kind for it in self._game.context.held if it.has_own_place and not it.target.pure}
        stayed = printed - set(bits(self._moved))
        count = f"{games:,} random game{'s' * (games != 1)}"
        for kind in (rules.kinds[index] for index in sorted(printed | on_board.intersection(rules.board.kinds))):
            if kind.id in self._played or kind.span.source not in asked:
                continue
            if kind.index in stayed:
                message = f"No '{kind.id}' left its home in {count}. Does any rule deal or draw it?"
            elif kind.catalogue in playable and kind.index not in acting:
                message = f"Nobody played '{kind.id}' in {count}. Can it be paid for and placed? More games may tell."
            else:
                continue
            yield Finding(kind.span, "never-played", message, "warning")
