"""Which moves play a card, or take a kind as by buying or building it; and play without some moves."""

from __future__ import annotations

from zasady.bots.reading import Moves, Reader, first_legal, offers_actions
from zasady.engine.engine import Engine
from zasady.engine.machine import Machine
from zasady.engine.queries.usage import Survey, SurveyTables
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import ASK, FACE_SHIFT, THING_BITS, Slots
from zasady.errors import PlayError

_LONGEST_ACTION = 24


class Blinkers(Reader):
    """Its samples lack the barred moves, so a bot finds the best of the others. `engine.derived(Blinkers)` gives it."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.tables: SurveyTables = engine.derived(SurveyTables)
        self.barred: Moves = ()

    def sample(self, state: Machine, seed: int) -> Machine:
        world = super().sample(state, seed)
        if self.barred:
            world.slots[ASK] = {move: it for move, it in world.question().items() if move not in self.barred}
        return world


class Plays(Survey):
    """It notes which things a seat has played as what they are, and not face down."""

    def __init__(self, tables: SurveyTables, slots: Slots) -> None:
        self.played: set[tuple[int, int]] = set()
        super().__init__(tables, slots)

    def _count_look(self, seat: int, look: int, thing: int) -> None:
        if look == self._layout.own_look[thing]:
            self.played.add((seat, thing))


def kinds_named(tables: SurveyTables, state: Machine, move: Move) -> list[int]:
    question, meaning = state.engine.questions[state.frames[0][0]], state.question()[move]
    bases = question.several(meaning) or (question.named(move, meaning),)
    kinds: list[int] = []
    for place, base in enumerate(bases, 1):
        if base in ("kind", "space", "look"):
            item: int = meaning[place] if isinstance(meaning, tuple) else meaning
            if base == "look":
                look: int = item >> FACE_SHIFT or state.slots[item & THING_BITS]
                kinds += tables.showing[look]
            else:
                kinds.append(item if base == "kind" else tables.space_kinds[item % len(tables.space_kinds)])
    return kinds


def moves_that_take(reader: Blinkers, state: Machine, kind: int) -> Moves:
    naming = [move for move in state.question() if kind in kinds_named(reader.tables, state, move)]
    if not naming:
        return ()
    # A sample's journal starts here, so a survey of it reads only the move that is tried.
    world = reader.sample(state, 0)
    return tuple([move for move in naming if _takes(reader.tables, world, move, kind)])


def moves_that_play(reader: Blinkers, state: Machine, thing: int) -> Moves:
    layout, tables = state.engine.layout, reader.tables
    if layout.player_at[state.slots[thing + layout.place]] != state.player:
        return ()
    kind: int = layout.looks.kind[layout.own_look[thing]]
    naming = [move for move in state.question() if kind in kinds_named(tables, state, move)]
    if not naming:
        return ()
    world, found = reader.sample(state, 0), (state.player, thing)
    return tuple(
        [move for move in naming if (after := _after(world, move)) and found in Plays(tables, after.slots).played]
    )


def _after(world: Machine, move: Move) -> Machine | None:
    """At the end of the action. None if the rules failed."""
    seat, after = world.player, world.clone()
    try:
        after.apply(move)
        for _ in range(_LONGEST_ACTION):
            if after.player != seat or offers_actions(after):
                break
            after.apply(first_legal(after))
    except PlayError:
        return None
    return after


def _takes(tables: SurveyTables, world: Machine, move: Move, kind: int) -> bool:
    seat, after = world.player, _after(world, move)
    if after is None:
        return False
    had, has = _held(tables, world, seat, kind), _held(tables, after, seat, kind)
    if had or has:
        return has > had
    # It is no thing, so what ties it to a player is a counter.
    uses = Survey(tables, after.slots).uses
    return kind in uses and seat in uses[kind]


def _held(tables: SurveyTables, state: Machine, seat: int, kind: int) -> int:
    slots, layout, things = state.slots, state.engine.layout, state.engine.things
    return sum(
        1
        for thing in layout.things
        if kind in tables.showing[slots[thing]] and things.zone_owner(slots, slots[thing + layout.place]) == seat
    )
