"""What stays in view after it has happened: throws of the dice, battles and tricks, as far as a seat saw them."""

from __future__ import annotations

from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from zasady.engine.queries.events import (
    Announced,
    Began,
    Changed,
    Chose,
    Eliminated,
    Event,
    Forced,
    Moved,
    Rolled,
    Turned,
    latest,
)
from zasady.engine.queries.faces import Badge, Printer
from zasady.engine.queries.marked_view import MarkedView
from zasady.engine.tables.moves import parts_of
from zasady.engine.tabletop import thing_of
from zasady.model import rules
from zasady.model import types as t
from zasady.play.scene.prices import purse_name
from zasady.play.scene.targets import DECLINING
from zasady.play.scene.view_model import Card, Episode, Part
from zasady.text.wording import capital, say

_MOST_EVENTS = 1_500
"""Looking further back would slow each move of a long game."""
_MOST_BATTLES = 4
_MOST_ROLLS = 8
_MOST_IN_A_ROW = 12
"""One player's throws for one purpose share a row, up to so many dice."""


class Chronicler:
    def __init__(self, view: MarkedView, printer: Printer, lang: str) -> None:
        self._view, self._printer, self._lang = view, printer, lang
        self._layout, self._rules = view.engine.layout, view.engine.rules
        self._events: list[Event] = []
        """Oldest first: two rounds of the table."""
        self._round = 0
        """Where the last round begins."""
        self._read()

    def _read(self) -> None:
        rounds, changes, later, reader = list[int](), 0, None, self._view.seat
        for event in islice(latest(self._view.state), _MOST_EVENTS):
            self._events.append(event)
            if isinstance(event, Chose) and event.seat != later:
                changes, is_first, later = changes + 1, later is None, event.seat
                if not is_first and (event.seat == reader or (reader is None and changes % self._layout.players == 0)):
                    rounds.append(len(self._events))
                if len(rounds) == 2:
                    break
        self._events.reverse()
        self._round = len(self._events) - rounds[0] if rounds else 0

    def episodes(self) -> list[Episode]:
        """Oldest first: the battles of the last round, and the last of the other throws or tricks."""
        starts = [0, *(at for at, it in enumerate(self._events) if at and isinstance(it, Chose | Began))]
        found: list[Episode] = []
        for span in map(range, starts[::-1], [len(self._events), *starts[:0:-1]]):
            is_battle, battles = self._is_battle(span), sum(it.battle for it in found)
            is_wanted = span.start >= self._round and battles < _MOST_BATTLES if is_battle else battles == len(found)
            if is_wanted and (episode := self._throws(span, is_battle) or self._trick(span)):
                found.append(episode)
        return found[::-1]

    def _shows(self, event: Event) -> bool:
        if not isinstance(event, Rolled) or (event.secret and event.seat != self._view.seat):
            return False
        return bool(event.faces) and event.type.base in ("number", "kind")

    def _is_battle(self, span: range) -> bool:
        """Players roll against each other, or a roll puts one out."""
        events = self._events[span.start : span.stop]
        seats = {it.seat for it in events if isinstance(it, Rolled) and self._shows(it)}
        return len(seats) + any(isinstance(it, Eliminated) for it in events) > 1

    def _throws(self, span: range, is_battle: bool) -> Episode | None:
        first = next((at for at in span if self._shows(self._events[at])), None)
        if first is None:
            return None
        episode, captions = Episode(battle=is_battle), set[int]()
        for at in span:
            event = self._events[at]
            if isinstance(event, Rolled) and self._shows(event):
                # What the player announces straight after a roll is what the roll came to.
                following = self._events[at + 1] if at + 1 in span else None
                said = self._sentence(at + 1) if isinstance(following, Announced) else ""
                captions |= {at + 1} if said else set()
                dice = [self._die(event.type, face) for face in event.faces]
                part = Part(event.seat, capital(said or self._occasion(at)), dice=dice)
                last = episode.parts[-1] if episode.parts and not said else None
                if last and (last.seat, last.text) == (part.seat, part.text) and len(last.dice) < _MOST_IN_A_ROW:
                    last.dice.extend(dice)
                else:
                    episode.parts.append(part)
            elif at not in captions and (said := self._sentence(at)):
                (episode.outcome if episode.parts else episode.opening).append(said)
        del episode.parts[:-_MOST_ROLLS]
        episode.changes.extend(self._changes(range(first, span.stop)))
        return episode

    def _die(self, type_: t.Type, face: int) -> Badge:
        return Badge(str(face)) if type_ == t.NUMBER else self._printer.badge(self._rules.kinds[face])

    def _occasion(self, at: int) -> str:
        """The move that a roll follows at once, or else its phase."""
        before = self._events[at - 1] if at else None
        for event in reversed(self._events[:at]):
            if isinstance(event, Began):
                return event.phase.title(self._lang)
            if isinstance(event, Chose) and (event is before or event.ask.always) and not event.ask.secret:
                label, type_, *_ = parts_of(event.move)
                if type_ is None and label not in DECLINING:
                    return event.move.text(self._lang)
        return say("roll", self._lang)

    def _sentence(self, at: int) -> str:
        event = self._events[at]
        if isinstance(event, Eliminated):
            return say("out", self._lang, self._printer.title(t.PLAYER, event.seat))
        if not isinstance(event, Announced) or not event.event.text:
            return ""
        text, blanks = rules.translate(event.event.text, self._lang, ""), {}
        for (name, type_), value in zip((("you", t.PLAYER), *event.event.parameters), event.values, strict=True):
            if f"{{{name}}}" in text and not self._may_name(type_, value, at):
                return ""
            blanks[name] = self._view.tabletop.title(type_, value, self._lang, brief=True)
        return rules.Event.BLANK.sub(lambda found: blanks[found[1]], text)

    def _may_name(self, type_: t.Type, value: Any, at: int) -> bool:
        if value is None:
            return True
        if type_.item:
            return all(self._may_name(type_.item, it, at) for it in value)
        if type_ == t.ZONE:
            return self._layout.carrier_at[value] is None
        return type_.base not in ("thing", "face") or self._was_seen(thing_of(value), at)

    def _was_seen(self, thing: int, at: int) -> bool:
        """Just before that event it lay in plain sight, and looked as it does now."""
        later = self._events[at:]
        if any(isinstance(it, Turned) and it.thing == thing for it in later):
            return False
        sources = (it.source for it in later if isinstance(it, Moved) and thing in it.things)
        return self._layout.sees(self._view.seat, next(sources, self._view.tabletop.zone_of(thing)))

    def _changes(self, span: range) -> Iterator[Part]:
        """For each player: their pieces that have left the board or come onto it, and their counters' net changes."""
        layout, lang = self._layout, self._lang
        pieces, counters = defaultdict[int, Tally[str]](Tally), defaultdict[int, Tally[str]](Tally)
        for at in span:
            match self._events[at]:
                case Moved(things, source, target):
                    way = (layout.space_at[target] is not None) - (layout.space_at[source] is not None)
                    for thing in things:
                        if way and (owner := layout.owner[thing]) is not None and self._was_seen(thing, at):
                            pieces[owner][self._view.tabletop.title(t.THING, thing, lang, brief=True)] += way
                case Changed(target, new, old) if layout.sees(self._view.seat, target):
                    if (name := purse_name(layout, target, lang)) and (owner := layout.player_at[target]) is not None:
                        counters[owner][name] += new - old
        for seat in sorted({*pieces, *counters}):
            lost, gained = (", ".join(f"{n} × {it}" for it, n in way.items()) for way in (-pieces[seat], +pieces[seat]))
            told = [say(key, lang, what) for key, what in (("loses", lost), ("gains", gained)) if what]
            told += [f"{name} {change:+}".replace("-", "−") for name, change in counters[seat].items() if change]
            if told:
                yield Part(seat, " · ".join(told))

    def _trick(self, span: range) -> Episode | None:
        """Several players have each laid down one thing, and those are swept up together."""
        target_of: Callable[[int], int | None] = lambda at: getattr(self._events[at], "target", None)  # noqa: E731
        for target, run in groupby(span, target_of):
            swept = [(at, thing) for at in run for thing in getattr(self._events[at], "things", ())]
            if target is None or not 1 < len(swept) <= self._layout.players:
                continue
            laid = sorted(filter(None, (self._laying(thing, at) for at, thing in swept)))
            if len({seat for _, seat, _ in laid}) == len(swept):
                return self._swept_up(laid, target, span)
        return None

    def _laying(self, thing: int, before: int) -> tuple[int, int, int] | None:
        """When and by whom it was chosen to lie where it is swept from; and the thing."""
        sweep = self._events[before]
        assert isinstance(sweep, Moved)
        if self._layout.space_at[sweep.source] is not None or not self._was_seen(thing, before):
            return None
        for at in reversed(range(before)):
            event = self._events[at]
            if isinstance(event, Moved) and thing in event.things:
                choice = next((it for it in reversed(self._events[:at]) if isinstance(it, Chose | Forced)), None)
                is_chosen = choice and choice.named and choice.named.thing == thing
                return (at, choice.seat, thing) if choice and is_chosen else None
        return None

    def _swept_up(self, laid: Sequence[tuple[int, int, int]], target: int, span: range) -> Episode:
        looks = (self._view.look(self._view.tabletop.look(thing)) for _, _, thing in laid)
        parts = [
            Part(seat, "", card=Card(self._printer.faces(it))) for (_, seat, _), it in zip(laid, looks, strict=True)
        ]
        taker = self._layout.player_at[target]
        outcome = [] if taker is None else [say("swept up", self._lang, self._printer.title(t.PLAYER, taker))]
        return Episode(parts=parts, outcome=outcome, changes=list(self._changes(span)))
