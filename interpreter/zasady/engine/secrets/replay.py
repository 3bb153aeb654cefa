"""Draws hidden values by playing the game again, from before the oldest secret that still matters.

Luck and the other seats' secret choices are drawn afresh, and a run is kept only if the seat would have seen just
what it saw. Nothing else of the true game goes in, so nothing else can come out. Two repairs spare most runs from
rejection: dice that the seat saw are forced, and a thing that it saw changes places with the one that the run dealt.
"""

from __future__ import annotations

from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal, luck
from zasady.engine.kernel.journal import NEW, PAUSED
from zasady.engine.kernel.luck import WORD
from zasady.engine.kernel.odds import Odds
from zasady.engine.machine import Machine
from zasady.engine.secrets.dealing import guess, redraw
from zasady.engine.secrets.knowledge import Knowledge, knowledge_of
from zasady.engine.secrets.past import Stride, strides
from zasady.engine.secrets.paused import Paused
from zasady.engine.secrets.sights import Sights, can_be_forced, move_seen
from zasady.engine.secrets.swapping import Swapping
from zasady.engine.tables.moves import Move, amount_of
from zasady.engine.tables.slots import ASK, CHANCE, FIRST_THING, FORCED, JOURNAL, LUCK, Items, Slots, thing_meant
from zasady.errors import PlayError
from zasady.wasm import NATIVE, Word, members, tidy

_LONGEST = 200
"""Strides in a run. Of a longer past, only the beginning is played again."""
_WORK = 8000
"""How many entries of the journal a search may write, beside `_LAPS` for each item that the seat saw."""
_LAPS = 4
_PATIENCE = 40
_QUICK = 1500
"""If a run takes more, and its last strides do not seem to matter, they are left out."""


def has_hidden_values(machine: Machine, known: Knowledge, paused: Paused) -> bool:
    return bool(known.unsure) or paused.has_values or _has_clues(machine, known)


def _has_clues(machine: Machine, known: Knowledge) -> bool:
    """The seat may have heard or seen something of a thing that it cannot name."""
    engine = machine.engine
    if engine.secrets.hints and known.loose():
        return True
    for slot in engine.secrets.marks:
        if machine.slots[slot] != engine.blank[slot] and not known.recognises(engine.layout.carrier_at[slot] or 0):
            return True
    return False


class Replay:
    """For one state and seat."""

    def __init__(self, machine: Machine, seat: int) -> None:
        self.engine: Engine = machine.engine
        self.seat = seat
        self._slots: Slots = machine.slots[:]
        self._known: Knowledge = knowledge_of(machine.slots, seat)
        past = strides(machine)
        self._past: list[Stride] = past[self._checkpoint(machine, past) :]
        self.strides: list[Stride] = self._past[:_LONGEST]
        self.sights: list[Sights] = [Sights(it, seat, with_table=it is past[-1]) for it in self.strides]
        self.is_whole: bool = len(self._past) <= _LONGEST
        """Runs get to the present. If not, they only give values for the counters in `borrowed`."""
        self.borrowed: list[int] = []
        self.follows_things: bool = self.engine.secrets.from_things or (
            Paused(self.engine, machine.slots, machine.frames, seat).has_values
        )
        # One run with a seed of its own shows how far runs get, and stands in for any that fail.
        probe = _Run(self, luck.spread(0))
        self._proof: list[Stride] = probe.finish() if self.strides else []
        is_worth_it = probe.spent < _QUICK or self.follows_things or probe.written == len(self.strides)
        if self.strides and not (self._proof and self.is_whole and is_worth_it):
            self.is_whole = False
            self._borrow_up_to(probe.written)
            self._proof = _Run(self, luck.spread(0)).finish() if self.borrowed else []

    def _checkpoint(self, machine: Machine, past: list[Stride]) -> int:
        """The last stride before which the unknown values of the present were not yet there."""
        tables, wanted = self.engine.secrets, self._known.unsure.copy()
        if tables.from_counters or _has_clues(machine, self._known):
            return 0
        for index in range(len(past) - 1, 0, -1):
            before = past[index].before
            wanted -= self._rewritten(past[index])
            if not wanted and not Paused(self.engine, before.slots, before.frames, self.seat).has_values:
                return index
        return 0

    def _rewritten(self, stride: Stride) -> set[int]:
        """The counters that everybody knows to have been written."""
        tables = self.engine.secrets
        found: set[int] = set()
        for entry in stride.entries:
            if entry[1] == journal.SET and entry[2] not in tables.veiled:
                found.add(entry[2])
            elif entry[1] == journal.RESET:
                found.update(range(entry[2], tables.stores[entry[2]].stop))
        return found

    def _borrow_up_to(self, count: int) -> None:
        tables = self.engine.secrets
        stale: set[int] = set()
        for stride in self._past[count:]:
            stale |= self._rewritten(stride)
        for slot in tables.hidden if count else []:
            place = tables.stores[slot]
            if slot not in stale and not place.width and not place.shape.item:
                self.borrowed.append(slot)
        self.strides, self.follows_things = self.strides[:count], False

    def agrees(self, slots: Slots) -> bool:
        """The borrowed counters are as far as the seat knows them."""
        for slot in self.borrowed:
            own, true = slots[slot], self._slots[slot]
            if (own != true and slot not in self._known.unsure) or (isinstance(own, tuple) and len(own) != len(true)):
                return False
        return True

    def run(self, seed: Word) -> list[Stride]:
        """Nothing if no run is found."""
        return (_Run(self, seed).finish() or self._proof) if self._proof else []


class _Run:
    def __init__(self, replay: Replay, seed: Word) -> None:
        self._replay, self._seed = replay, seed
        self._engine: Engine = replay.engine
        self._seat: int = replay.seat
        self._dice: Slots = [0] * FIRST_THING
        self._tries: list[int] = [0] * len(replay.strides)
        """For each stride: how often it was given up. Its luck follows from that."""
        self._swaps: list[list[tuple[int, int]]] = [[] for _ in replay.strides]
        self._picks: list[int] = []
        """The thing, or 0, of each move in the stride that is being tried."""
        self._clue: object = None
        """What the seat saw where a run last went wrong."""
        self._was_free = False
        """That stride could have gone otherwise."""
        self.spent = self._budget = 0
        self.written = 0
        """The most strides that were matched up to one that matters."""

    def finish(self) -> list[Stride]:
        found = self._search([], _WORK)
        late = [pair for swaps in self._swaps[1:] for pair in swaps]
        if found and late and self._replay.follows_things:
            # Values were worked out from things that changed places afterwards. So let them lie right from the start.
            return self._search([*self._swaps[0], *late], 0) or found
        return found

    def _search(self, swaps: list[tuple[int, int]], budget: int) -> list[Stride]:
        """After a failure it goes back over 1, 2, 1, 4, 1, 2, 1, 8... strides that could have gone otherwise."""
        replay = self._replay
        free: list[int] = []
        done: list[Stride] = []
        furthest = failures = 0
        self._budget = self.spent + budget + _LAPS * sum([len(it.items) for it in replay.sights[: len(replay.strides)]])
        while self.spent < self._budget:
            tidy()
            index = len(done)
            self.spent += 1
            self._was_free = False
            stride = self._match(index, done[-1].after if done else self._start(swaps))
            free += [index] * self._was_free
            if stride:
                done.append(stride)
                if self._matters(stride):
                    self.written = max(self.written, len(done))
                if len(done) > furthest:
                    furthest, failures = len(done), 0
                if len(done) < len(replay.strides):
                    continue
                if replay.agrees(stride.after.slots):
                    return done
            failures += 1
            back = failures & -failures
            index = free[-back] if back <= len(free) else 0
            free, done = free[:-back], done[:index]
            for later in range(index, min(furthest + 1, len(self._tries))):
                self._tries[later] += 1
        return []

    def _matters(self, stride: Stride) -> bool:
        """It writes a hidden counter, or may announce one."""
        for entry in stride.entries:
            if entry[1] == journal.SET and not self._engine.layout.sees(None, entry[2]):
                return True
            if entry[1] == journal.ANNOUNCED and any(n for n, _ in self._engine.secrets.blanks[entry[2]]):
                return True
        return False

    def _start(self, swaps: list[tuple[int, int]]) -> Machine | None:
        first, engine = self._replay.strides[0], self._engine
        seed, before = luck.spread(self._seed), first.before
        if self._tries[0]:
            seed = luck.spread(seed ^ self._tries[0] << 8)
        if first.kind == PAUSED:
            start: Machine | None = guess(before, self._seat, seed, {})
        else:
            slots = engine.blank[:] if first.kind == NEW else redraw(engine, before.slots, self._seat, seed)
            start = Machine(engine, slots, before.frames)
        for one, other in swaps:
            if start and (first.kind == NEW or _may_swap(knowledge_of(start.slots, self._seat), one, other)):
                start = self._swapped(0, start, one, other)
        return start

    def _match(self, index: int, before: Machine | None) -> Stride | None:
        wanted, reached, stalls = self._replay.sights[index], -1, 0
        forced: Items = ()
        self._picks, self._swaps[index] = [], []
        while before and stalls < 3 and self.spent < self._budget:
            stride = self._play(index, before, forced)
            if stride is None:
                return None
            self.spent += len(stride.entries)
            seen = Sights(stride, self._seat, with_table=wanted.with_table)
            if seen.items == wanted.items:
                return stride
            at = 0
            while at < min(len(seen.items), len(wanted.items)) and seen.items[at] == wanted.items[at]:
                at += 1
            stalls, reached = stalls + (at <= reached), at
            count = len([end for end in seen.ends if end <= at])
            if at in seen.things and at in wanted.things:
                one = seen.things[at]
                other = self._stand_in(stride, count, one, wanted.items[at][1], seen, at)
                if not other:
                    return None
                self._swaps[index].append((one, other))
                self._picks = [other if it == one else one if it == other else it for it in self._picks]
                before = self._swapped(index, before, one, other)
            elif at in seen.dice and at in wanted.dice:
                forced = (*[n for it in stride.entries[:count] if can_be_forced(it) for n in it[3]], *wanted.items[at])
            else:
                self._clue = wanted.items[at] if at < len(wanted.items) else None
                return None
        return None

    def _stand_in(self, stride: Stride, count: int, one: int, copy: int, seen: Sights, at: int) -> int:
        """A copy of the thing that was seen which, for all that the seat knew, could have been where `one` was."""
        layout, slots, entry = self._engine.layout, stride.before.slots, stride.entries[count]
        known = knowledge_of(slots, self._seat).copy()
        for earlier in stride.entries[:count]:
            known.learn(earlier)
        taken = [seen.things.get(place, 0) for place in range(seen.ends[count - 1] if count else 0, at + 1)]
        zone = slots[one + layout.place]
        options = [
            other
            for other in members(layout.twins[copy])
            if other not in taken
            and (
                _may_swap(known, one, other)
                or (slots[other + layout.place] == zone and known.is_jumbled(zone))
                or (entry[1] == journal.SHUFFLED and other in entry[3])
            )
        ]
        return options[luck.below(self._dice, len(options))] if options else 0

    def _swapped(self, index: int, machine: Machine, one: int, other: int) -> Machine | None:
        twin, is_paused = machine.clone(), self._replay.strides[index].kind == PAUSED
        swapping = Swapping(self._engine, machine.slots, [one, other])
        swaps = [0] * len(self._engine.secrets.own)
        swaps[one], swaps[other] = other, one
        frames = swapping.rewrite(machine.slots, twin.slots, twin.frames if is_paused else (), swaps)
        twin.slots[JOURNAL] = (twin.slots[JOURNAL], journal.SWAPPED, one, other)
        if not is_paused:
            return twin
        twin.frames = frames
        try:
            return twin if twin.ask_again() and twin.player == machine.player else None
        except PlayError:
            return None

    def _play(self, index: int, before: Machine, forced: tuple[int, ...]) -> Stride | None:
        true, machine, made = self._replay.strides[index], before.clone(), 0
        self._dice[LUCK] = luck.spread(self._seed + (index << 32) + self._tries[index] & WORD)
        dice = machine.slots[LUCK] = luck.spread(self._dice[LUCK])
        machine.slots[FORCED] = forced
        # A state in which chance decides may be the last.
        most = len([it for it in true.entries if it[1] == journal.CHOSE]) if true.after.player == CHANCE else -1
        try:
            if true.kind != PAUSED:
                machine.run(machine.frames)
            while made != most and (machine.player == CHANCE or (true.kind == PAUSED and not made)):
                moves = self._moves(index, machine)
                if not moves:
                    return None
                machine.apply(self._pick(machine, moves, made))
                made += 1
                self.spent += 3 + len(moves) // 50
        except PlayError:
            self._was_free = True
            return None
        self._was_free |= machine.slots[LUCK] != dice
        machine.slots[FORCED] = ()
        return Stride(true.kind, before, machine)

    def _moves(self, index: int, machine: Machine) -> list[Move]:
        """Those that the seat would have seen as it saw the true one. For chance, one drawn by its odds."""
        asked: dict[Move, Any] = machine.slots[ASK]
        player = machine.player
        if not NATIVE and isinstance(asked, Odds):
            at = luck.below(self._dice, sum(asked.weights.values()))
            likely = [move for move in asked if (at := at - asked.weights[move]) < 0]
            self._was_free = True
            return likely[:1]
        wanted = self._replay.sights[index].items[0]
        frame, slots = machine.frames[0], machine.slots
        # A number out of very many that was told later is not found by luck.
        is_stuck = self._tries[index] > _PATIENCE and self._tries[index] % 2
        pool = [it for it in asked if is_stuck and self._clue is not None and amount_of(it) == self._clue]
        return [
            it
            for it in pool or list(asked)
            if (player, move_seen(machine, slots, self._seat, player, it, asked[it], frame)) == wanted
        ]

    def _pick(self, machine: Machine, moves: list[Move], number: int) -> Move:
        """In a repaired stride, the thing that has taken the place of the one picked before."""
        asked: dict[Move, Any] = machine.slots[ASK]
        copies = self._engine.secrets.first_copy
        self._was_free |= len(moves) > 1
        if number < len(self._picks) and self._picks[number]:
            pool = list(asked) if machine.player == CHANCE else moves
            moves = [it for it in pool if copies[_thing(machine, it)] == copies[self._picks[number]]] or moves
        move = moves[luck.below(self._dice, len(moves))]
        self._picks += [0] * (number == len(self._picks))
        self._picks[number] = _thing(machine, move)
        return move


def _thing(machine: Machine, move: Move) -> int:
    asked: dict[Move, Any] = machine.slots[ASK]
    meaning = asked[move]
    if machine.engine.questions[machine.frames[0][0]].named(move, meaning) != "look":
        return 0
    return thing_meant((0, meaning[0]) if machine.player == CHANCE and isinstance(meaning, tuple) else meaning)


def _may_swap(known: Knowledge, one: int, other: int) -> bool:
    return bool(known.may_be[one] >> other & 1 and known.may_be[other] >> one & 1)
