"""The card lists, loaded games, and a look at the table with every card face up."""

import csv
import functools
import random
from pathlib import Path

import zasady
from zasady.engine.state import machine_of

DATA = Path(__file__).parent / "data"
BOXES = [(), ("alpine",), ("woodland_edge",), ("alpine", "woodland_edge")]
WINTER = (("winter", None),)


def box_id(expansions):
    return "+".join(expansions) or "base"


@functools.cache
def lesne(expansions=()):
    return zasady.load("lesne", expansions=expansions)


def rows(name, expansions):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if row["set"] in ("base", *expansions)]


def listed_cards(expansions):
    """Each card of the box as its halves, each half as (species, symbol)."""
    cards = [
        tuple((row[f"species_{n}"], row[f"symbol_{n}"]) for n in (1, 2) if row[f"species_{n}"])
        for row in rows("cards.csv", expansions)
    ]
    return [card or WINTER for card in cards]


def printed(rules, face, field):
    value = (rules.kinds[face.kind].values | dict(face.printed)).get(field)
    return None if value is None else rules.kinds[value].id


class OpenTable:
    """Where every card really is. Only this class reads a state's private layout."""

    def __init__(self, state):
        self._slots, self._layout = machine_of(state).slots, machine_of(state).engine.layout

    def zone(self, name, seat=None):
        """The numbers of the cards there, a stack from the bottom up. A forest includes its dwellers."""
        owners = () if seat is None else (seat,)
        return list(self._slots[self._layout.address(self._layout.rules.zones[name], *owners)])

    def card(self, number):
        rules, look = self._layout.rules, self._layout.looks.all[self._layout.own_look[number]]
        return tuple((rules.kinds[face.kind].id, printed(rules, face, "symbol")) for face in look.faces)

    def everywhere(self):
        shared = [self.zone(name) for name in ("deck", "clearing", "winters", "box")]
        own = [self.zone(name, seat) for name in ("hand", "cave", "forest") for seat in range(self._layout.players)]
        return [number for zone in shared + own for number in zone]


def choose(state, luck):
    """Mostly a move that plays a card face up or uses it, as uniform chance seldom reaches the deeper effects."""
    moves = state.legal()
    lively = [move for move in moves if not move.key.startswith(("sapling", "skip", "done"))]
    return luck.choice(lively if lively and luck.random() < 0.7 else moves)


def decisions(game, players, seed):
    """One state, at each decision of a random game and at its end."""
    state, luck = game.new(players=players, seed=seed), random.Random(seed)
    for _ in range(5_000):
        yield state
        if state.over:
            return
        state.apply(choose(state, luck))
    raise AssertionError("The game does not end.")


def future(state, seed):
    """Plays the state out, and returns every list of legal moves on the way with the result."""
    luck, offered = random.Random(seed), []
    while not state.over:
        offered.append([state.player, *(move.key for move in state.legal())])
        state.apply(choose(state, luck))
    return [offered, state.scores(), state.winners]
