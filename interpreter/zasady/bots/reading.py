"""What bots read from a state. No other module of theirs knows a state's layout."""

from __future__ import annotations

from functools import cached_property

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal
from zasady.engine.kernel.luck import WORD, spread
from zasady.engine.machine import Machine
from zasady.engine.queries.endless import Patience
from zasady.engine.secrets.sample import Sampler, sample, sampler_for
from zasady.engine.tables.moves import Move
from zasady.model import types as t
from zasady.model.code import Ask
from zasady.model.rules import Counter, Zone
from zasady.wasm import NATIVE, Word, freeze

Moves = tuple[Move, ...]
Moment = tuple[Word, int, journal.Entry]


def legal(state: Machine) -> Moves:
    return tuple(state.question())


def first_legal(state: Machine) -> Move:
    return next(iter(state.question()))


def may_make(state: Machine, seat: int, move: Move) -> bool:
    return state.player == seat and move in state.question()


def other_dice(seed: Word) -> Word:
    return spread(seed & WORD)


def moment_of(state: Machine) -> Moment:
    return state.luck(), state.turn(), state.last_entry()


def took_a_risk(before: Moment, after: Machine) -> bool:
    """Dice fell in between, other than those that the next player rolls as their turn begins."""
    if after.luck() == before[0]:
        return False
    turn = after.turn()
    if after.over or turn == before[1]:
        return True
    for entry in journal.since(after.last_entry(), before[2]):
        if entry[1] in (journal.ROLLED, journal.SHUFFLED):
            return True
        if entry[1] == journal.BEGAN and entry[3] == turn:
            break
    return False


def offers_actions(state: Machine) -> bool:
    """The question is a phase's list of actions, and not a step inside one."""
    return state.engine.questions[state.frames[0][0]].is_menu


def asks_in_secret(state: Machine) -> bool:
    return state.engine.questions[state.frames[0][0]].is_secret


def uncovers(state: Machine, move: Move) -> bool:
    """Make the move, and say whether it may have shown its player something new."""
    seat, before, layout = state.player, state.last_entry(), state.engine.layout
    state.apply(move)
    return any(
        entry[1] in (journal.TOLD, journal.ROLLED)
        or (entry[1] == journal.TURNED and entry[4] is not None)
        or (entry[1] == journal.MOVED and not layout.sees(seat, entry[3]) and layout.sees(seat, entry[4]))
        or (entry[1] == journal.SHOWN and not all(layout.sees(seat, zone) for zone, _ in entry[4]))
        for entry in journal.since(state.last_entry(), before)
    )


class Reader:
    """For the states of one engine, once a game has begun. `engine.derived(Reader)` gives it."""

    def __init__(self, engine: Engine) -> None:
        self.engine, layout = engine, engine.layout
        self.patience: Patience = engine.derived(Patience)
        self.has_formula: bool = engine.program.evaluate is not None
        self.has_score: bool = bool(engine.program.parts)
        self.has_secrets: bool = any(store.seen_by != "all" for store in layout.stores) or any(
            isinstance(point.statement, Ask) and point.statement.secret for point in engine.code.points
        )
        self._done: Move = engine.moves.bare("done")
        stores = [store for store in layout.stores if t.THING not in store.per]
        self._zones: list[int] = [slot for store in stores if isinstance(store, Zone) for slot in layout.slots[store]]
        self._open_counters: list[int] = [
            slot
            for store in stores
            if isinstance(store, Counter) and store.seen_by == "all" and store.role != "phase"
            if (store.type.item or store.type) not in (t.THING, t.FACE, t.ZONE)
            for slot in layout.slots[store]
        ]
        own = [store for store in stores if store.seen_by not in ("all", "nobody")]
        self._own: list[list[tuple[int, bool]]] = [
            [
                (slot, isinstance(store, Zone))
                for store in own
                for slot in layout.slots[store]
                if layout.sees(seat, slot)
            ]
            for seat in range(layout.players)
        ]

    @cached_property
    def _sampler(self) -> Sampler:
        return sampler_for(self.engine)

    def sample(self, state: Machine, seed: int) -> Machine:
        """For the seat that decides."""
        return (self._sampler if NATIVE else sample)(state, state.player, spread(seed))

    def way_out(self, state: Machine) -> Move | None:
        """The move that takes no more actions in this phase."""
        return self._done if self._done in state.question() and offers_actions(state) else None

    def outline(self, state: Machine) -> tuple[object, ...]:
        """Enough of what everybody sees to tell that a position has come again."""
        slots = state.slots
        return freeze([len(slots[it]) for it in self._zones]), freeze([slots[it] for it in self._open_counters])

    def own_secrets(self, state: Machine) -> tuple[object, ...]:
        """What only the deciding seat sees."""
        slots = state.slots
        return freeze(
            [
                freeze(sorted([slots[thing] for thing in slots[slot]])) if is_zone else slots[slot]
                for slot, is_zone in self._own[state.player]
            ]
        )
