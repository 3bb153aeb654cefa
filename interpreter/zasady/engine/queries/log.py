"""The journal in words, for one reader.

A line leaves out what the lines above it have said: whose turn it is, and which things were just chosen.
"""

from __future__ import annotations

from typing import Any, Literal

from attrs import define, field, frozen

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal
from zasady.engine.kernel.journal import Entry
from zasady.engine.queries.narration import Narrator, phrase
from zasady.engine.tables.moves import parts_of
from zasady.engine.tables.slots import CHANCE, FACE_SHIFT, JOURNAL, THING_BITS, Frame, Items, Slots
from zasady.model import types as t
from zasady.model.code import Ask, Offer
from zasady.model.rules import Counter, Event, translate
from zasady.text.wording import capital, say

Role = Literal["phase", "choice", "effect"]


@frozen
class LogLine:
    text: str
    role: Role
    seat: int | None = None
    """Whose phase or choice it is."""
    moves: int = 0
    """How many moves had been made when the last of what it tells happened."""
    depth: int = 0
    """For a phase: how many others lie around it."""

    def __str__(self) -> str:
        return self.text


@define
class _Choice:
    """One or more picks in a row under one label."""

    seat: int
    label: str
    names: list[str | None] = field(factory=list)
    """None for a thing that the reader has not seen."""
    things: dict[int, tuple[int, int]] = field(factory=dict)
    """For each thing picked: its place in `names`, and the look that was picked."""
    arrivals: list[str | None] = field(factory=list)
    """What then went to the space that it names."""
    result: str = ""
    is_one_move: bool = False
    """The names are the several items of one move."""


@define
class _Movement:
    sources: list[int]
    target: int
    names: list[str | None]


@define
class _Changes:
    """Changes in a row to one counter, for its several kinds or spaces."""

    sort: object
    values: dict[int, tuple[Any, Any]]
    """For each kind or space: the value before, and after."""


class Logger(Narrator):
    def __init__(self, engine: Engine, seat: int | None, lang: str, *, secrets: bool) -> None:
        super().__init__(engine, seat, lang, secrets=secrets)
        self._looks_before: dict[int, int] = {}
        """Of things that were turned on their way out of a zone."""
        self._being_made: set[int] = set()
        """Things that the reader is told of, on their way from the reserve to a hidden zone."""
        self._lines: list[LogLine] = []
        self._moves = 0
        self._headings: dict[int, tuple[str, int | None]] = {}
        """Phases in which nothing has happened yet, by their depth."""
        self._last: _Choice | _Movement | _Changes | None = None
        """What the last line tells, while it can still grow."""
        self._choices: list[tuple[int, _Choice]] = []
        """The choices since the last effect, with the numbers of their lines."""
        self._spaces: set[int] = set()
        """The spaces that were chosen since the action began."""
        self._phases = list(engine.rules.phases.values())
        self._read_to: Entry | None = None

    def lines(self, slots: Slots) -> list[LogLine]:
        """Asked again, of a later state of the same game, it reads only what is new and extends the same list."""
        entries, self._read_to = journal.since(slots[JOURNAL], self._read_to), slots[JOURNAL]
        if entries and entries[0][1] == journal.ROOT:
            root = entries.pop(0)
            self._table = list(root[2])
            zones = [it.within for it in self._engine.secrets.open_marks if it.within and it.within.stack]
            self._rows = {slot: self._table[slot] for zone in zones for slot in self._layout.slots[zone]}
            self._known, self._unlearnt = root[3].knowledge(self._seat).copy(), list[Entry]()
        for entry in entries:
            self._unlearnt.append(entry)
            self._read(entry)
            if self._rows:
                self._follow_rows(entry)
        return self._lines

    def _follow_rows(self, entry: Entry) -> None:
        match entry[1:]:
            case (journal.MOVED, things, source, target, before) if things:
                if source in self._rows:
                    self._rows[source] = tuple(it for it in before if it not in things)
                if target in self._rows:
                    self._rows[target] += things
            case (journal.SHUFFLED, zone, things) if zone in self._rows:
                # With explicit luck, the order is decided later and gets no entry.
                self._rows[zone] = (0,) * len(things) if self._engine.explicit else things

    def _tells_places(self) -> bool:
        """Everybody sees where a mark is put."""
        entry = self._unlearnt[-1]
        return entry[1] == journal.SET and self._layout.store_at[entry[2]] in self._engine.secrets.open_marks

    def _is_named(self, thing: int) -> bool:
        """A view shows the counters of each thing that the reader can name, so their changes name it too."""
        is_seen = self._is_seen(thing)
        if is_seen or self._unlearnt[-1][1] not in (journal.SET, journal.TOLD):
            return is_seen
        for entry in self._unlearnt[:-1]:
            self._known.learn(entry)
        del self._unlearnt[:-1]
        return bool(self._known.recognises(thing))

    def _read(self, entry: Entry) -> None:
        match entry[1:]:
            case (journal.MOVED, things, source, target, *_):
                self._moved(things, source, target)
            case (journal.TURNED, thing, look, zone, *_):
                self._turned(thing, look, zone)
            case (journal.SHUFFLED, zone, *_) if not self._is_backstage(zone) and zone != self._layout.reserve:
                self._say("shuffled", self._store(zone))
            case (journal.SHOWN, things, seats, *_) if self._is_for_reader(seats):
                self._shown(things, seats)
            case (journal.TOLD, slot, value, seats, *_) if self._is_for_reader(seats):
                counter = self._layout.store_at[slot]
                assert isinstance(counter, Counter)
                self._names_actor = True
                self._tell_shown(seats, f"{self._store(slot)} – {self._title(counter.type, value)}")
            case (journal.SET, slot, new, old, *_):
                self._set(slot, new, old)
            case (journal.CHOSE, seat, move, meaning, point, frame):
                self._moves += 1
                if seat != CHANCE:
                    self._chose(seat, move, meaning, point, frame)
            case (journal.ONLY, seat, move, meaning, point, frame):
                self._chose(seat, move, meaning, point, frame, was_asked=False)
            case (journal.ROLLED, seat, faces, type_, secret, *_) if faces:
                is_told = not secret or self._is_for_reader((seat,))
                result = self._title(t.list_of(type_), faces) if is_told else say("hidden", self._lang)
                told = say("rolls" if type_.base in ("number", "kind") else "picks", self._lang, result)
                self._add(self._by(seat, told))
            case (journal.BEGAN, number, seat, count, *_):
                self._began(number, seat, count)
            case (journal.ANNOUNCED, number, values, *_):
                self._announced(self._engine.rules.events[number], values)
            case (journal.LINKED, slot, there, is_made, *_):
                link, (here, owner) = self._layout.describe(slot)
                ends = " – ".join(self._title(t.SPACE, end) for end in (here, there))
                text = f"{link.title(self._lang)}{self._owned_by([owner])}: {ends}"
                self._add(text if is_made else say("unlinked", self._lang, text))
            case (journal.ELIMINATED, seat):
                self._say("out", self._title(t.PLAYER, seat))
            case (journal.READMITTED, seat):
                self._say("back", self._title(t.PLAYER, seat))
            case (journal.GRANTED, seat):
                self._say("extra turn", self._title(t.PLAYER, seat))

    def _add(self, text: str, seat: int | None = None) -> None:
        for depth, (title, actor) in self._headings.items():
            self._lines.append(LogLine(title, "phase", actor, self._moves, depth))
        self._lines.append(LogLine(text, "effect" if seat is None else "choice", seat, self._moves))
        self._headings, self._last = {}, None
        if seat is None:
            self._choices = []

    def _say(self, key: str, *blanks: object) -> None:
        self._add(say(key, self._lang, *blanks))

    def _grow(self, told: _Movement | _Changes, text: str) -> None:
        if told is self._last:
            self._lines.pop()
        self._add(text)
        self._last = told

    def _rewrite(self, number: int, choice: _Choice) -> None:
        is_listed = choice.is_one_move or choice.names == [None]
        deed, listed = self._deed(choice.label), [it or say("hidden", self._lang) for it in choice.names]
        names = listed if is_listed else self._several(choice.names, in_sentence=deed != choice.label)
        text = phrase(self._engine, deed, names, self._lang) + choice.result
        if choice.arrivals:
            text += (" ({})" if choice.is_one_move else " ← {}").format(self._several(choice.arrivals))
        moves = self._moves if number == len(self._lines) - 1 else self._lines[number].moves
        self._lines[number] = LogLine(self._by(choice.seat, text), "choice", choice.seat, moves)

    def _began(self, number: int, seat: int, count: int) -> None:
        phase = self._phases[number]
        depth, title = len(self._engine.rules.path_to(phase.id)) - 1, phase.title(self._lang)
        self._actors = {outer: actor for outer, actor in self._actors.items() if outer < depth}
        if phase.each_player:
            self._actors[depth] = seat
            title = f"{self._title(t.PLAYER, seat)}: {title}" + ("" if phase.parent else f" {count}")
        elif count > 1 or phase.children:
            title = f"{title} {count}"
        # An empty phase gets no heading, unless one inside it does.
        self._headings = {outer: it for outer, it in self._headings.items() if outer < depth}
        self._headings[depth] = capital(title), seat if phase.each_player else None
        self._in_setup, self._names_actor, self._last, self._choices, self._spaces = False, False, None, [], set()

    def _chose(self, seat: int, move: Any, meaning: Any, point: int, frame: Frame, *, was_asked: bool = True) -> None:
        ask = self._engine.code.points[point].statement
        assert isinstance(ask, Ask)
        is_own, item = self._secrets or seat == self._seat, meaning[1] if ask.branch else meaning
        self._names_actor = False
        if ask.always:
            self._spaces = set()
        if ask.secret and not is_own:
            # One line, however many picks there were.
            line = self._by(seat, say("secret", self._lang))
            if self._headings or not self._lines or self._lines[-1].text != line:
                self._add(line, seat)
            return
        picks = []
        if ask.picks:
            # A pick with only one answer may have no entry of its own.
            picks = list(frame[1 + self._engine.code.points[point].locals.index(ask.picks)])
        if parts_of(move).type is None and not picks:
            self._chose_word(seat, ask.offers[meaning[0] if ask.branch else -1], ask, tells_skip=is_own and was_asked)
        else:
            offer, locals_ = ask.offers[meaning[0] if ask.branch else 0], self._engine.code.points[point].locals
            if offer.about in locals_ and not is_own and not self._is_seen(frame[1 + locals_.index(offer.about)]):
                self._add(
                    self._by(
                        seat, phrase(self._engine, self._deed(offer.label), say("hidden", self._lang), self._lang)
                    ),
                    seat,
                )
                return
            items = list(meaning[1:]) if offer.then else [*picks, item] if parts_of(move).type else picks
            self._picked(seat, offer, items, bool(picks), is_own=is_own)

    def _chose_word(self, seat: int, chosen: Offer, ask: Ask, *, tells_skip: bool) -> None:
        label = chosen.label
        if not chosen.declines:
            self._add(self._by(seat, self._names.label(self._deed(label), self._lang)), seat)
        elif label == "skip" and tells_skip:
            # To the others it would tell what the player could have done.
            offers = [it for it in ask.offers if it.source or it.label != label]
            offered = ", ".join(self._offer(it) for it in offers)
            self._add(self._by(seat, say("declined", self._lang, offered)), seat)

    def _offer(self, offer: Offer) -> str:
        if offer.source:
            return phrase(self._engine, offer.label, None, self._lang)
        return self._names.label(offer.label, self._lang)

    def _picked(self, seat: int, offer: Offer, items: list[Any], goes_on: bool, *, is_own: bool) -> None:
        last = self._last
        if not (goes_on and isinstance(last, _Choice) and (last.seat, last.label) == (seat, offer.label)):
            self._add("", seat)
            last = self._last = _Choice(seat, offer.label, is_one_move=bool(offer.then))
            self._choices.append((len(self._lines) - 1, last))
        for item in items[len(last.names) :]:
            source = offer.parts[len(last.names) if offer.then else 0].source
            assert source and source.type.item
            type_ = source.type.item
            if type_ in (t.THING, t.FACE):
                thing = item & THING_BITS
                look = self._table[thing] if type_ == t.THING else item >> FACE_SHIFT
                last.things[thing] = len(last.names), look
                last.names.append(self._look(look) + self._whence(thing) if is_own or self._is_seen(thing) else None)
            else:
                last.names.append(self._title(type_, item))
                self._spaces |= {item} if type_ == t.SPACE else set()
        self._rewrite(len(self._lines) - 1, last)

    def _whence(self, thing: int) -> str:
        """The space that it lies on, unless that was just chosen."""
        space = self._layout.space_at[self._table[thing + self._layout.place]]
        return "" if space is None or space in self._spaces else f" ({self._title(t.SPACE, space)})"

    def _choice_of(self, thing: int) -> tuple[int, _Choice] | None:
        return next((pair for pair in reversed(self._choices) if thing in pair[1].things), None)

    def _name_pick(self, thing: int, name: str | None = None) -> bool:
        """A thing has come to light. False unless it was just chosen, and so has its line already."""
        found = self._choice_of(thing)
        if found:
            place, look = found[1].things[thing]
            found[1].names[place] = found[1].names[place] or name or self._look(look)
            self._rewrite(*found)
        return found is not None

    def _shown(self, things: Items, seats: Items) -> None:
        by_zone: dict[int, list[str]] = {}
        for thing in things:
            if self._table[thing + self._layout.place] == self._layout.reserve:
                self._being_made.add(thing)
            elif not self._name_pick(thing):
                by_zone.setdefault(self._table[thing + self._layout.place], []).append(self._look(self._table[thing]))
        self._names_actor |= len(by_zone) > 1
        for zone, names in by_zone.items():
            is_plain = len(by_zone) == 1 and self._layout.player_at[zone] in (None, self._actor)
            self._tell_shown(seats, ("" if is_plain else f"{self._store(zone)} – ") + self._several(names))

    def _tell_shown(self, seats: Items, what: str) -> None:
        if len(seats) == self._layout.players:
            self._say("revealed", what)
        else:
            self._say("shown", self._title(t.list_of(t.PLAYER), seats), what)

    def _turned(self, thing: int, look: int, zone: int | None) -> None:
        before, self._table[thing] = self._table[thing], look
        if zone is None:
            self._looks_before.setdefault(thing, before)
        elif self._sees(zone):
            place = "" if self._layout.space_at[zone] is None else f" ({self._store(zone)})"
            self._say("turned", self._look(before) + place, self._look(look))

    def _moved(self, things: Items, source: int, target: int) -> None:
        table, names = self._table, []
        for thing in things:
            # A face-down thing that is turned up on its way into a hidden zone was never seen.
            before = self._looks_before.pop(thing, table[thing])
            is_told = self._sees(target) or thing in self._being_made
            self._being_made.discard(thing)
            look = table[thing] if is_told else before if self._sees(source) else None
            names.append(None if look is None else self._look(look))
            table[thing + self._layout.place] = target
        is_idle, reserve = source == target and not self._layout.zone_at(source).stack, self._layout.reserve
        if is_idle or self._is_backstage(source, target):
            return
        if not things:
            self._say("none to create", self._store(target))
            return
        if reserve not in (source, target) and self._joins_choice(things, names, source, target):
            return
        told, owners = self._last, {self._layout.player_at[source], self._layout.player_at[target]}
        self._names_actor |= bool(owners - {None, self._actor})
        if not (isinstance(told, _Movement) and told.target == target and self._are_alike(told.sources[0], source)):
            told = _Movement([], target, [])
        told.sources += [source] * (source not in told.sources)
        told.names += names
        place, what = self._store(target), self._several(told.names)
        if target == reserve:
            self._grow(told, say("destroyed", self._lang, self._sources(told), what))
        elif told.sources in ([target], [reserve]):
            self._grow(told, say("created" if source == reserve else "put back", self._lang, place, what))
        else:
            self._grow(told, f"{self._sources(told)} → {place}: {what}")

    def _are_alike(self, one: int, other: int) -> bool:
        zone = self._layout.zone_at(one)
        return one == other or (zone is self._layout.zone_at(other) and zone.per == (t.PLAYER,))

    def _sources(self, told: _Movement) -> str:
        if len(told.sources) == 1:
            return self._store(told.sources[0])
        seats = [self._layout.describe(source)[1][0] for source in told.sources]
        return self._layout.zone_at(told.sources[0]).title(self._lang) + self._owned_by(seats)

    def _joins_choice(self, things: Items, names: list[str | None], source: int, target: int) -> bool:
        """Tell a movement in the line of the choice that led to it, if that says it as well."""
        if not self._choices or self._choices[-1][0] != len(self._lines) - 1:
            return False
        number, choice = self._choices[-1]
        layout, chosen = self._layout, all(map(self._choice_of, things))
        if choice.result and not (chosen and choice.result == self._arrow(choice, target)):
            return False
        if layout.space_at[target] in self._spaces and len(layout.zone_at(target).per) == 1 == self._space_zones:
            if not chosen and layout.space_at[source] not in (None, *self._spaces):
                return False
            for thing, name in zip(things, names, strict=True):
                if not self._choice_of(thing):
                    (choice.names if choice.things and not choice.is_one_move else choice.arrivals).append(name)
        elif not chosen:
            return False
        elif layout.carrier_at[target] in choice.things:
            earlier = self._choice_of(things[0])
            if not earlier or earlier[0] != number - 1 or earlier[1].result:
                return False
            # "play X" and "attach to Y" become "play X → Y".
            del self._lines[-1], self._choices[-1]
            number, choice = earlier
            choice.result = self._arrow(choice, target)
        elif all(thing in choice.things for thing in things):
            choice.result = self._arrow(choice, target)
        else:
            return False
        for thing, name in zip(things, names, strict=True):
            if name and not layout.looks.all[self._table[thing]].face_down:
                self._name_pick(thing, name)
        self._rewrite(number, choice)
        self._last = None
        return True

    def _arrow(self, choice: _Choice, target: int) -> str:
        title = self._store(target)
        return "" if title in self._names.label(choice.label, self._lang) else f" → {title}"

    def _set(self, slot: int, new: Any, old: Any) -> None:
        counter, owners = self._layout.describe(slot)
        assert isinstance(counter, Counter)
        if new == old or counter.quiet or not (self._secrets or self._sees(slot)):
            return
        if counter.type == t.PLAYER and new == self._actor and {self._layout.space_at[slot]} == self._spaces:
            return
        is_number, is_spread = counter.type == t.NUMBER, bool(owners) and counter.per[-1].base in ("kind", "space")
        sort, told = (counter, owners[:-1] if is_spread else owners, is_number or new), self._last
        key = owners[-1] if is_spread else 0
        # A change that undoes the last one gets a line of its own, or neither would show.
        if not (isinstance(told, _Changes) and told.sort == sort) or told.values.get(key, (old,))[0] == new:
            told = _Changes(sort, {})
        told.values[key] = told.values.get(key, (old, new))[0], new
        names = {it: self._title(counter.per[-1], it) if is_spread else "" for it in sorted(told.values)}
        if is_number:
            changes = ", ".join("{} {} → {}".format(name, *told.values[it]).strip() for it, name in names.items())
        else:
            changes = " – ".join(filter(None, [", ".join(names.values()), self._title(counter.type, new)]))
        self._grow(told, f"{self._store(slot, but_last=is_spread)}: {changes}")

    def _announced(self, event: Event, values: tuple[Any, ...]) -> None:
        parameters = (("you", t.PLAYER), *event.parameters)
        blanks = {name: self._title(type_, value) for (name, type_), value in zip(parameters, values, strict=True)}
        self._add(Event.BLANK.sub(lambda found: blanks[found[1]], translate(event.text, self._lang, event.id)))
