"""Plays twin games, in the native subset. They share their deal and dice, and differ in which seat gets which cards.

A kind that is dealt is handed out in place of a card that the seat has just drawn. One that players choose is barred
to the seat that does not get it.
"""

from __future__ import annotations

from attrs import frozen

from zasady.bots.luck import Luck
from zasady.bots.player import Player
from zasady.bots.reading import Moves, legal, offers_actions
from zasady.engine.kernel import journal
from zasady.engine.machine import Machine, new_game
from zasady.engine.secrets.knowledge import Knowledge, Recollection, knowledge_of
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import JOURNAL, KNOWLEDGE, Items
from zasady.errors import PlayError
from zasady.lab.worth.taking import Blinkers, Plays, moves_that_play, moves_that_take
from zasady.wasm import tidy

Order = tuple[int, Items, Items, Items, Items]
"""The twins' seed; the seat that is watched, and its rival if any; the two lists of cards; and two seeds a seat.

In the first game the watched seat gets the first list, and in its twin the second. A card is twice the number of a
specimen or a kind, plus `URGED` if the seat must use it as soon as it can."""
URGED = 1
Share = tuple[int, int]
"""For one seat, with a bit for each card of its list: those that it held or might take, and those that it used."""
Course = tuple[float, int, int, list[Share], list[int]]
"""One game: the watched seat's lead over its rival in points, and in half wins; the moves that were offered; a `Share`
for each of the two; and for each kind, how many more of it the watched seat drew by the game's own luck."""


@frozen(eq=False)
class Table:
    """What the twins of one family need to know. The fields after `kinds` are for one that is dealt."""

    kinds: int
    shelf: int
    piled: Items
    """The things that specimens may stand in for."""
    is_hand: list[bool]
    is_unseen: list[bool]
    """By slot."""
    faces: list[Items]
    """By thing: the places of its kinds in the family."""
    chance: float
    """That a card which is drawn gives way to a specimen."""
    has_menus: bool
    is_drafted: bool
    """Then a seat gets one specimen at a time, and must take it before its hand passes on."""


class Endless(Exception):
    pass


class _Seat:
    def __init__(self, seat: int, cards: Items, others: Items, seed: int) -> None:
        self.seat, self.cards, self.others = seat, cards, others
        self.luck: Luck = Luck(seed)
        self.handed: list[int] = []
        self.held = 0
        self.used = 0


class _Game:
    def __init__(self, reader: Blinkers, table: Table, models: list[Player], order: Order, twin: int) -> None:
        seed, seats, one, other, seeds = order
        self._reader, self._table = reader, table
        self._machine: Machine = new_game(reader.engine, seed)
        count = reader.engine.layout.players
        self._players: list[Player] = [models[seat].fresh(seeds[seat]) for seat in range(count)]
        lists = [other, one] if twin else [one, other]
        self._seats: list[_Seat] = [
            _Seat(seat, lists[side], lists[1 - side], seeds[count + seat]) for side, seat in enumerate(seats)
        ]
        self._unseen: list[int] = list(table.piled)
        self._drawn: list[int] = [0] * table.kinds
        self._plays: Plays = Plays(reader.tables, self._machine.slots)

    def play(self) -> Course:
        machine, reader, decisions, offered = self._machine, self._reader, 0, 0
        while not machine.over:
            if reader.patience.is_spent(machine, decisions):
                raise Endless
            decisions, offered = decisions + 1, offered + len(machine.question())
            if self._table.piled and (offers_actions(machine) or not self._table.has_menus):
                self._hand_out()
            if not machine.over:
                machine.apply(self._move())
            tidy()
        self._plays.catch_up(machine.slots, False)
        for side in self._seats:
            for place, specimen in enumerate(side.handed):
                side.held |= 1 << place
                side.used |= ((side.seat, specimen) in self._plays.played) << place
        scores, points, wins = machine.scores(), 0.0, 0
        for sign, side in zip([1, -1][: len(self._seats)], self._seats, strict=True):
            points += sign * _team_score(machine, scores, side.seat)
            if side.seat in machine.winners():
                wins += sign if machine.is_draw() else 2 * sign
        return points, wins, offered, [(side.held, side.used) for side in self._seats], self._drawn

    def _side(self) -> _Seat | None:
        return next((side for side in self._seats if side.seat == self._machine.player), None)

    def _move(self) -> Move:
        machine, reader, side = self._machine, self._reader, self._side()
        player = self._players[machine.player]
        reader.barred = ()
        if side is None:
            return player.move(reader, machine)
        if self._table.piled:
            return self._move_among(side, player, self._urged_plays(side) or legal(machine))
        barred = [move for card in side.others for move in moves_that_take(reader, machine, card >> 1)]
        allowed: Moves = tuple([move for move in legal(machine) if move not in barred]) or legal(machine)
        taking: list[Moves] = [
            () if side.used >> place & 1 else moves_that_take(reader, machine, card >> 1)
            for place, card in enumerate(side.cards)
        ]
        urged = [move for card, moves in zip(side.cards, taking, strict=True) if card & URGED for move in moves]
        move = self._move_among(side, player, tuple(urged) or allowed)
        for place, moves in enumerate(taking):
            side.held |= 1 << place
            side.used |= (move in moves) << place
        return move

    def _move_among(self, side: _Seat, player: Player, allowed: Moves) -> Move:
        machine, reader = self._machine, self._reader
        if len(allowed) < len(machine.question()):
            reader.barred = tuple([move for move in legal(machine) if move not in allowed])
        move = player.move(reader, machine)
        if move in reader.barred:
            # It was part of an earlier plan, or picked at random.
            move = player.move(reader, machine)
        return side.luck.pick(allowed) if move in reader.barred else move

    def _urged_plays(self, side: _Seat) -> Moves:
        for place, specimen in enumerate(side.handed):
            is_urged = side.cards[place] & URGED > 0 or self._table.is_drafted
            if is_urged and (moves := moves_that_play(self._reader, self._machine, specimen)):
                return moves
        return ()

    def _hand_out(self) -> None:
        """Look at the cards that have come to light, and swap some of those that the deciding seat has drawn."""
        machine, table, side, layout = self._machine, self._table, self._side(), self._machine.engine.layout
        slots, has_swapped = machine.slots, False
        unseen: list[int] = []
        for thing in self._unseen:
            zone: int = slots[thing + layout.place]
            if table.is_unseen[zone] or (table.is_hand[zone] and layout.player_at[zone] != machine.player):
                unseen.append(thing)
            elif side is not None and table.is_hand[zone] and slots[thing] == layout.own_look[thing]:
                has_room = len(side.handed) < len(side.cards) and not (has_swapped and table.is_drafted)
                if side.luck.fraction() < table.chance and has_room:
                    self._swap(side, thing, zone)
                    has_swapped = True
                else:
                    for face in table.faces[thing]:
                        self._drawn[face] += 1 if side is self._seats[0] else -1
        self._unseen = unseen
        if has_swapped:
            machine.ask_again()
            self._plays.catch_up(slots, False)
            _begin_journal(machine)

    def _swap(self, side: _Seat, thing: int, zone: int) -> None:
        engine, specimen = self._machine.engine, side.cards[len(side.handed)] >> 1
        if engine.layout.owner[specimen] is not None:
            specimen += side.seat
        side.handed.append(specimen)
        engine.things.move(self._machine.slots, thing, self._table.shelf)
        engine.things.move(self._machine.slots, specimen, zone)


def _begin_journal(machine: Machine) -> None:
    """Samples may play the past again, and no move leads to a swap. So the past begins here, as after a save."""
    slots = machine.slots
    known: dict[int | None, Knowledge] = {None: knowledge_of(slots, None)}
    for seat in range(machine.engine.layout.players):
        known[seat] = knowledge_of(slots, seat)
    slots[JOURNAL] = slots[KNOWLEDGE] = None
    start = journal.Start(journal.PAUSED, machine.frames, machine.luck())
    slots[JOURNAL] = (None, journal.ROOT, slots[:], Recollection(known), start)


def _team_score(machine: Machine, scores: list[int], seat: int) -> float:
    """The average of its players. Higher is better."""
    teams = machine.engine.layout.teams
    own = [score for other, score in enumerate(scores) if teams[other] == teams[seat]]
    return (-1 if machine.engine.rules.lowest_wins else 1) * sum(own) / len(own)


def play_twins(reader: Blinkers, table: Table, models: list[Player], order: Order) -> list[Course]:
    """Raises `PlayError` or `Endless`."""
    return [_Game(reader, table, models, order, twin).play() for twin in range(2)]


def play_orders(reader: Blinkers, table: Table, models: list[Player], orders: list[Order]) -> list[list[Course]]:
    """Twins of which one failed have no courses."""
    found: list[list[Course]] = []
    for order in orders:
        try:
            found.append(play_twins(reader, table, models, order))
        except (PlayError, Endless):
            found.append([])
        tidy()
    return found
