"""What search reads from a state beyond the public API. No other module of the bots knows a state's layout."""

from __future__ import annotations

from zasady import Move, State
from zasady.model import types as t
from zasady.model.code import Ask
from zasady.model.rules import Counter, Zone
from zasady.runtime.luck import spread
from zasady.runtime.slots import ASK, LUCK, TURN


def whose_turn(state: State) -> int:
    turn: int = state._slots[TURN]
    return turn


def dice_to_come(state: State) -> int:
    """A number that changes with every roll and shuffle."""
    luck: int = state._slots[LUCK]
    return luck


def set_dice(state: State, seed: int) -> None:
    state._slots[LUCK] = spread(seed)


class Reader:
    """For the states of one game and number of players."""

    def __init__(self, state: State) -> None:
        self._engine = engine = state._engine
        layout = engine.layout
        self.has_formula = engine.program.evaluate is not None
        self.has_score = bool(engine.program.parts)
        self._menus: dict[int, bool] = {}
        self._done = engine.moves.bare("done")
        stores = [store for store in layout.stores if t.THING not in store.per]
        self._zones = [slot for store in stores if isinstance(store, Zone) for slot in layout.slots[store]]
        self._open_counters = [
            slot
            for store in stores
            if isinstance(store, Counter) and store.seen_by == "all" and store.role != "phase"
            if (store.type.item or store.type) not in (t.THING, t.FACE, t.ZONE)
            for slot in layout.slots[store]
        ]

    def reads(self, state: State) -> bool:
        return state._engine is self._engine

    def offers_actions(self, state: State) -> bool:
        """The question is a phase's list of actions, and not a step inside one."""
        point = state._frames[0][0]
        if point not in self._menus:
            question = self._engine.code.points[point].statement
            self._menus[point] = isinstance(question, Ask) and question.always
        return self._menus[point]

    def way_out(self, state: State) -> Move | None:
        """The move that takes no more actions in this phase."""
        return self._done if self._done in state._slots[ASK] and self.offers_actions(state) else None

    def outline(self, state: State) -> tuple[object, ...]:
        """Enough of what everybody sees to tell that a position has come again."""
        slots = state._slots
        return (*[len(slots[zone]) for zone in self._zones], *[slots[slot] for slot in self._open_counters])
