"""Moves that have been made, cut into steps that a seat can follow one by one. Each holds only what the seat saw."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import define, frozen

from zasady import LogLine, State
from zasady.engine.queries.events import Announced, Began, Changed, Event, Moved, Rolled, Shown, Turned, events
from zasady.engine.queries.reader import Reader
from zasady.engine.queries.stills import stills
from zasady.engine.state import tabletop_of
from zasady.engine.tables.layout import Layout
from zasady.model.rules import Counter
from zasady.play.scene.match import Match
from zasady.play.scene.scene import scene_of, still_of
from zasady.play.scene.scores import Scores
from zasady.play.scene.view_model import Scene

_MOST_IN_A_MOVE = 12
_MOST_LINES = 5
_MOST_SWEPT = 16


@frozen
class Step:
    seat: int
    """Who acts in it."""
    lines: list[str]
    """What the log says of it."""
    is_choice: bool
    """It is what the player chose, with no luck in it."""
    is_notable: bool
    """Dice are thrown, something is announced, or what was just laid down is about to go."""
    scene: Scene | None
    """At its end; None if that is the table as it is now."""


@define
class _Cut:
    last: int
    """The place of its last event among those of the move."""
    seat: int
    phase: str | None
    is_notable: bool = False


class Playback:
    """For one reader of one match, until a move is taken back."""

    def __init__(self, match: Match, reader: int | None, lang: str) -> None:
        self._match, self._reader, self._lang = match, reader, lang
        self._log: Reader | None = None
        self._made: dict[tuple[int, bool], list[Step]] = {}
        """By a move's number, and whether it was the last."""
        self._read_to = 0
        self._lines: Sequence[LogLine] = []

    def steps(self, since: int) -> list[Step]:
        """Of the moves after the first `since`, as far back as the match keeps them."""
        found, earlier = [], self._made
        self._made = {key: it for key, it in earlier.items() if key[0] >= self._match.oldest_kept}
        for number, before, after in self._match.recent_moves(since):
            key = number, after is self._match.state
            if key not in self._made:
                self._made[key] = list(self._of_move(number, before, after))
            found += self._made[key]
        return found

    def _of_move(self, number: int, before: State, after: State) -> Iterator[Step]:
        if self._log is None or number < self._read_to:
            self._log = Reader(before, self._reader, self._lang)
        self._read_to = number + 1
        self._news(before)
        cuts = _cuts(before, events(after, before), self._reader)
        del cuts[_MOST_IN_A_MOVE - 1 : -1]
        moments = stills(before, after, {cut.last for cut in cuts[:-1]}) if cuts[1:] else {}
        # In the middle of a move, a formula of the score may make no sense.
        scores = Scores(before, self._reader, self._lang) if moments else None
        for cut in cuts:
            moment = moments.get(cut.last, after)
            if not (lines := self._news(moment)):
                continue
            scene = None
            if scores and moment is not after:
                scene = still_of(moment, self._reader, self._lang, cut.phase, cut.seat, scores)
            elif after is not self._match.state:
                scene = scene_of(after, self._reader, self._lang, asking=False)
            yield Step(cut.seat, lines, cut is cuts[0] and not cut.is_notable, cut.is_notable, scene)

    def _news(self, state: State) -> list[str]:
        """The lines that are new since the last call, or have grown."""
        assert self._log
        start = max(0, len(self._lines) - _MOST_LINES)
        known = [line.text for line in self._lines[start:]]
        self._lines = self._log.lines(state)
        fresh = [it for at, it in enumerate(self._lines[start:]) if known[at : at + 1] != [it.text]]
        texts = [line.text for line in fresh if line.role != "phase"]
        return texts if len(texts) <= _MOST_LINES else [*texts[: _MOST_LINES - 1], "…"]


def _cuts(before: State, happened: Sequence[Event], reader: int | None) -> list[_Cut]:
    """Where a cut falls depends only on what the reader sees, so the number of steps tells nothing more."""
    table = tabletop_of(before)
    seat, phase = before.player, table.phase
    cuts, filled, has_effects, is_new_phase = [_Cut(0, seat, phase)], set[int](), False, False
    for at, event in enumerate(happened[1:], 1):
        if isinstance(event, Began):
            phase, is_new_phase = event.phase.id, True
            seat = event.seat if event.phase.each_player else seat
        if not _is_told(event, table.layout, reader):
            continue
        is_caption = isinstance(event, Announced) and isinstance(happened[at - 1], Rolled)
        is_news = isinstance(event, Rolled | Announced)
        # Or a card would be played and swept away between two steps, and never be seen where it lay.
        takes_back = any(it.source in filled for it in _sweep(happened, at))
        if is_new_phase or takes_back or (is_news and has_effects and not is_caption):
            cuts[-1].is_notable |= takes_back
            cuts.append(_Cut(at, event.seat if isinstance(event, Rolled | Announced) else seat, phase))
            filled, is_new_phase = set(), False
        cuts[-1].last, has_effects = at, True
        cuts[-1].is_notable |= is_news
        if isinstance(event, Moved) and event.source != event.target and table.layout.sees(reader, event.target):
            filled.add(event.target)
    return cuts


def _sweep(happened: Sequence[Event], start: int) -> Iterator[Moved]:
    """The movements to one zone that begin here."""
    first = happened[start]
    for event in islice(happened, start, start + _MOST_SWEPT):
        if not (isinstance(first, Moved) and isinstance(event, Moved) and event.target == first.target):
            return
        yield event


def _is_told(event: Event, layout: Layout, reader: int | None) -> bool:
    match event:
        case Changed(target, new, old):
            counter = layout.store_at[target]
            return isinstance(counter, Counter) and not counter.quiet and layout.sees(reader, target) and new != old
        case Announced():
            return bool(event.event.text)
        case Shown(seats):
            return reader in seats or len(seats) == layout.players
        case Turned(_, zone):
            return zone is not None and layout.sees(reader, zone)
    return isinstance(event, Moved | Rolled)
