"""What search reads from a state beyond the public API. No other module of the bots knows a state's layout."""

from __future__ import annotations

from zasady import Move, State
from zasady.engine.kernel import journal
from zasady.engine.kernel.luck import spread
from zasady.engine.state import machine_of
from zasady.engine.tables.slots import ASK, JOURNAL, LUCK, TURN
from zasady.model import types as t
from zasady.model.code import Ask
from zasady.model.rules import Counter, Zone


def teams_in(state: State) -> list[int]:
    """For each seat, a number that it shares with its teammates. In a sample, these are only a guess."""
    return machine_of(state).teams()


def whose_turn(state: State) -> int:
    turn: int = machine_of(state).slots[TURN]
    return turn


def dice_to_come(state: State) -> int:
    """A number that changes with every roll and shuffle."""
    luck: int = machine_of(state).slots[LUCK]
    return luck


def set_dice(state: State, dice: int) -> None:
    machine_of(state).slots[LUCK] = dice


def other_dice(seed: int) -> int:
    return spread(seed)


def took_a_risk(before: State, after: State) -> bool:
    """Dice fell in between, other than those that the next player rolls as their turn begins."""
    if machine_of(after).slots[LUCK] == machine_of(before).slots[LUCK]:
        return False
    turn = machine_of(after).slots[TURN]
    if after.over or turn == machine_of(before).slots[TURN]:
        return True
    for entry in journal.since(machine_of(after).slots[JOURNAL], machine_of(before).slots[JOURNAL]):
        if entry[1] in (journal.ROLLED, journal.SHUFFLED):
            return True
        if entry[1] == journal.BEGAN and entry[3] == turn:
            break
    return False


class Reader:
    """For the states of one game and number of players."""

    def __init__(self, state: State) -> None:
        self._engine = engine = machine_of(state).engine
        layout = engine.layout
        self.has_formula = engine.program.evaluate is not None
        self.has_score = bool(engine.program.parts)
        self.has_secrets = any(store.seen_by != "all" for store in layout.stores) or any(
            isinstance(point.statement, Ask) and point.statement.secret for point in engine.code.points
        )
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
        own = [store for store in stores if store.seen_by not in ("all", "nobody")]
        self._own = [
            [
                (slot, isinstance(store, Zone))
                for store in own
                for slot in layout.slots[store]
                if layout.sees(seat, slot)
            ]
            for seat in range(layout.players)
        ]

    def offers_actions(self, state: State) -> bool:
        """The question is a phase's list of actions, and not a step inside one."""
        point = machine_of(state).frames[0][0]
        if point not in self._menus:
            question = self._engine.code.points[point].statement
            self._menus[point] = isinstance(question, Ask) and question.always
        return self._menus[point]

    def way_out(self, state: State) -> Move | None:
        """The move that takes no more actions in this phase."""
        return self._done if self._done in machine_of(state).slots[ASK] and self.offers_actions(state) else None

    def outline(self, state: State) -> tuple[object, ...]:
        """Enough of what everybody sees to tell that a position has come again."""
        slots = machine_of(state).slots
        return (*[len(slots[zone]) for zone in self._zones], *[slots[slot] for slot in self._open_counters])

    def own_secrets(self, state: State) -> tuple[object, ...]:
        """What only the deciding seat sees."""
        slots = machine_of(state).slots
        return tuple(
            tuple(sorted([slots[thing] for thing in slots[slot]])) if is_zone else slots[slot]
            for slot, is_zone in self._own[state.player]
        )

    def asks_in_secret(self, state: State) -> bool:
        question = self._engine.code.points[machine_of(state).frames[0][0]].statement
        return isinstance(question, Ask) and question.secret

    def uncovers(self, state: State, move: Move) -> bool:
        """Make the move, and say whether it may have shown its player something new."""
        seat, before, sees = state.player, machine_of(state).slots[JOURNAL], self._engine.layout.sees
        state.apply(move)
        return any(
            entry[1] in (journal.TOLD, journal.ROLLED)
            or (entry[1] == journal.TURNED and entry[4] is not None)
            or (entry[1] == journal.MOVED and not sees(seat, entry[3]) and sees(seat, entry[4]))
            or (entry[1] == journal.SHOWN and not all(sees(seat, zone) for zone, _ in entry[4]))
            for entry in journal.since(machine_of(state).slots[JOURNAL], before)
        )
