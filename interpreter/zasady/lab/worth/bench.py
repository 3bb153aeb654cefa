"""One family's experiment, ready to be played in either engine."""

from __future__ import annotations

import functools
import json
import threading
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from zasady import Error
from zasady.bots.engines import EngineName, compiled_for
from zasady.bots.player import Player
from zasady.lab.playing import Abandoned
from zasady.lab.running import DIED
from zasady.lab.worth.families import Family
from zasady.lab.worth.judges import Judge
from zasady.lab.worth.specimens import SHELF, stocked
from zasady.lab.worth.taking import Blinkers
from zasady.lab.worth.twins import Course, Endless, Order, Table, play_orders, play_twins
from zasady.loading.loaded import Loaded, from_texts
from zasady.model import limits
from zasady.model.rules import Zone
from zasady.wasm.errors import NativeError

if TYPE_CHECKING:
    from zasady.wasm.native import Native

_SWAPPED = 1 / 3
"""The share of a seat's cards that give way to specimens. More would tell more, of a game less like the real one."""
_LONGEST_LIST = 24


class Bench:
    """Several threads may use it at once."""

    def __init__(self, loaded: Loaded, players: int, family: Family, engine: EngineName) -> None:
        self.loaded, self.players, self.family, self.engine = loaded, players, family, engine
        stock = stocked(loaded, family) if family.is_dealt else None
        self._playing = stock.loaded if stock else loaded
        self._engine = self._playing.playable_engine(players, "seeded")
        self._reader, layout = self._engine.derived(Blinkers), self._engine.layout
        self.cards = stock.things(layout) if stock else [[kind] for kind in family.kinds]
        """For each kind of the family, the specimens or the kind that an `Order` may name for it."""
        # With few kinds, long lists would always hold the same ones.
        self.list_length = max(1, min(round(_SWAPPED * family.dealt), len(family.kinds) // 4, _LONGEST_LIST))
        self.teams = layout.teams
        self.has_score = self._reader.has_score
        self._table = self._laid(self.list_length / max(self.list_length, family.dealt))
        printed = Counter(place for thing in self._table.piled for place in self._table.faces[thing])
        self.frequencies = [printed[place] for place in range(len(family.kinds))]
        """How many of each kind there are to be dealt."""
        shares = [0.0] * len(family.kinds)
        for faces in (self._table.faces[thing] for thing in self._table.piled):
            for place in faces:
                shares[place] += 1 / len(faces)
        self.commonness = [share * len(shares) / sum(shares) if any(shares) else 1 for share in shares]
        """The share of the pile that each kind makes up, where 1 is the average."""
        self._models: dict[tuple[Judge, ...], list[Player]] = {}
        self._in_python = threading.Lock()
        self._spares: list[Native] = []
        self._busy: set[Native] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        rules = json.dumps([self.loaded.texts(), self.loaded.options])
        return _carried_bench, (rules, self.players, self.family, self.engine)

    def _laid(self, chance: float) -> Table:
        layout, family = self._engine.layout, self.family
        zones = [store if isinstance(store, Zone) else None for store in layout.store_at]
        places = {kind: place for place, kind in enumerate(family.kinds)}
        faces = [
            tuple(places[face.kind] for face in layout.looks.all[look].faces if face.kind in places)
            for look in layout.own_look[layout.things.start :]
        ]
        faces = [()] * layout.things.start + faces
        return Table(
            len(family.kinds) if family.is_dealt else 0,
            layout.address(layout.rules.zones[SHELF]) if family.is_dealt else 0,
            tuple(it for it in layout.things if faces[it] and layout.zone_at(layout.home(it)).id in family.homes),
            [bool(zone and zone.id in family.hands) for zone in zones],
            [bool(zone and zone.seen_by == "nobody") for zone in zones],
            faces,
            chance,
            any(self._engine.questions[point].is_menu for point in range(len(self._engine.code.points))),
            family.is_drafted,
        )

    def _seated(self, judges: Sequence[Judge]) -> list[Player]:
        if (key := tuple(judges)) not in self._models:
            made = {judge: judge.player(self._playing, self.players) for judge in set(judges)}
            self._models = {key: [made[judge] for judge in judges]}
        return self._models[key]

    def play(self, judges: Sequence[Judge], orders: list[Order], abandoned: threading.Event) -> list[list[Course]]:
        with self._in_python:
            if abandoned.is_set():
                raise Abandoned
            models = self._seated(judges)
            native = self._spares.pop() if self._spares else self._fresh_native(models)
            if native is None:
                return play_orders(self._reader, self._table, models, orders)
        self._busy.add(native)
        try:
            return native.call(play_orders, self._reader, self._table, models, orders)
        except NativeError:
            pass
        finally:
            self._busy.remove(native)
            self._spares.append(native)
        # Halving finds the twins that were too much for native code.
        if middle := len(orders) // 2:
            return self.play(judges, orders[:middle], abandoned) + self.play(judges, orders[middle:], abandoned)
        with self._in_python:
            if abandoned.is_set():
                raise Abandoned
            return play_orders(self._reader, self._table, models, orders)

    def _fresh_native(self, models: list[Player]) -> Native | None:
        if self.engine == "python":
            return None
        shared = compiled_for(self._engine, models, [play_orders], self._reader, self._table)
        return shared.twin() if shared else None

    def interrupt(self) -> None:
        for native in self._busy.copy():
            native.interrupt()

    def fault(self, judges: Sequence[Judge], order: Order) -> str:
        """Why these twins failed. Python plays them again to find that."""
        try:
            play_twins(self._reader, self._table, self._seated(judges), order)
        except Error as error:
            return str(error)
        except Endless:
            return f"A game has not ended after {limits.DECISIONS:,} decisions, or no rule can end it."
        return DIED


@functools.lru_cache(1)
def _carried_bench(rules: str, players: int, family: Family, engine: EngineName) -> Bench:
    """A worker keeps it from round to round, and with it the compiled code."""
    texts, options = json.loads(rules)
    return Bench(from_texts([(name, text) for name, text in texts], options), players, family, engine)
