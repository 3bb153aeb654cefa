"""Which kinds can be measured against one another, and by which experiment. Some random games tell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from zasady.bots.luck import Luck
from zasady.bots.reading import legal
from zasady.engine.engine import Engine
from zasady.engine.machine import Machine, new_game
from zasady.errors import PlayError
from zasady.lab.worth.taking import Blinkers, kinds_named, moves_that_take
from zasady.model.rules import Zone

_GAMES = 12
_LONGEST_GAME = 600
_FEWEST_GAMES, _MOST_GAMES = 6_000, 30_000
_MOVES_IN_ALL = 6_000_000
_MOST_TRIALS = 12
"""How often the moves are tried that name one kind at one question."""
_LEAST_SHARE = 0.2
"""Of the cards that come to players unseen, a zone must get so many to count as a hand."""
_PASSED_IN_A_DRAFT = 0.4


@frozen
class Family:
    """Kinds of one catalogue that players come by in the same way."""

    catalogue: str
    kinds: tuple[int, ...]
    homes: tuple[str, ...] = ()
    """The hidden piles that they are dealt from. There are none if players choose them."""
    hands: tuple[str, ...] = ()
    dealt: float = 0.0
    """How many a player is dealt in a game."""
    is_drafted: bool = False
    """Hands pass on, so to be dealt a card is not to have it."""

    @property
    def is_dealt(self) -> bool:
        return bool(self.homes)


def families_of(engine: Engine) -> list[Family]:
    pilot, rules = _Pilot(engine), engine.rules
    found = list(pilot.dealt())
    dealt = {kind for family in found for kind in family.kinds}
    for catalogue in pilot.chosen(dealt):
        found.append(Family(catalogue, tuple(it for it in rules.catalogues[catalogue].kinds if it not in dealt)))
    return found


def affordable_games(engine: Engine) -> int:
    """About as many as take the same time in any game. It is the same number on every machine."""
    offered = _Pilot(engine).moves_offered()
    return max(_FEWEST_GAMES, min(round(_MOVES_IN_ALL // max(1, offered), -3), _MOST_GAMES))


class _Pilot:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._rules, self._layout = engine, engine.rules, engine.layout
        self._passed = Counter[str]()
        """By catalogue: the things that went straight from a player's zone to another's like it."""

    def _games(self) -> Iterator[Iterator[Machine]]:
        return (self._states(seed) for seed in range(_GAMES))

    def _states(self, seed: int) -> Iterator[Machine]:
        # The real games will report a fault, with its place.
        with suppress(PlayError):
            machine, luck = new_game(self._engine, seed), Luck(seed)
            for _ in range(_LONGEST_GAME):
                if machine.over:
                    return
                yield machine
                machine.apply(luck.pick(legal(machine)))

    def moves_offered(self) -> int:
        """In a game, on average."""
        return sum(len(machine.question()) for game in self._games() for machine in game) // _GAMES

    def _catalogue(self, thing: int) -> str:
        return self._rules.kinds[self._layout.looks.kind[self._layout.own_look[thing]]].catalogue

    def _arrivals(self) -> Counter[tuple[str, Zone, Zone]]:
        """By catalogue, home and zone: the things that first came to light in a zone of a player."""
        layout, found = self._layout, Counter[tuple[str, Zone, Zone]]()
        homes = {thing: layout.zone_at(layout.home(thing)) for thing in layout.things}
        piled = [thing for thing, home in homes.items() if home.seen_by == "nobody" and not home.is_reserve]
        for game in self._games() if piled else ():
            unseen, arrived = piled, dict[int, int]()
            for machine in game:
                self._follow(machine, arrived)
                places = {thing: machine.slots[thing + layout.place] for thing in unseen}
                unseen = [thing for thing, slot in places.items() if layout.zone_at(slot).seen_by == "nobody"]
                for thing in places.keys() - unseen:
                    if layout.player_at[places[thing]] is not None:
                        found[self._catalogue(thing), homes[thing], layout.zone_at(places[thing])] += 1
                        arrived[thing] = places[thing]
        return found

    def _follow(self, machine: Machine, arrived: dict[int, int]) -> None:
        layout = self._layout
        for thing in [thing for thing, slot in arrived.items() if machine.slots[thing + layout.place] != slot]:
            is_passed = layout.zone_at(machine.slots[thing + layout.place]) is layout.zone_at(arrived.pop(thing))
            self._passed[self._catalogue(thing)] += is_passed

    def dealt(self) -> Iterator[Family]:
        arrivals = self._arrivals()
        for name, catalogue in self._rules.catalogues.items():
            zones, homes = Counter[str](), set[str]()
            for (of, home, zone), times in arrivals.items():
                if of == name:
                    zones[zone.id] += times
                    homes.add(home.id)
            hands = sorted(zone for zone, times in zones.items() if times >= _LEAST_SHARE * zones.total())
            piled = {face.kind for it in self._rules.designs if it.home.id in homes for face in it.faces}
            kinds = tuple(kind for kind in catalogue.kinds if kind in piled)
            if hands and len(kinds) > 1:
                each = sum(zones[it] for it in hands) / _GAMES / self._layout.players
                is_drafted = self._passed[name] > _PASSED_IN_A_DRAFT * zones.total()
                yield Family(name, kinds, tuple(sorted(homes)), tuple(hands), each, is_drafted)

    def chosen(self, dealt: set[int]) -> list[str]:
        """The catalogues with a kind that is not dealt, and that some move takes."""
        reader, kinds = self._engine.derived(Blinkers), self._rules.kinds
        waiting = {name for name, it in self._rules.catalogues.items() if set(it.kinds) - dealt}
        found, trials = set[str](), Counter[tuple[int, int]]()
        for game in self._games() if waiting else ():
            for machine in game:
                named = {kind for move in legal(machine) for kind in kinds_named(reader.tables, machine, move)}
                for kind in sorted(named - dealt):
                    trial, catalogue = (machine.frames[0][0], kind), kinds[kind].catalogue
                    if catalogue in waiting - found and trials[trial] < _MOST_TRIALS:
                        trials[trial] += 1
                        if moves_that_take(reader, machine, kind):
                            found.add(catalogue)
        return [name for name in self._rules.catalogues if name in found]
