"""All that generated code can reach. Python's own built-ins are not among it."""

from __future__ import annotations

from typing import Any

from zasady.engine.engine import Parts
from zasady.engine.kernel import faults, journal, lists, luck, seats
from zasady.engine.kernel.odds import ExplicitChance
from zasady.engine.tables import geometry, slots
from zasady.model.code import Program

ATTRIBUTES = frozenset(["append", "args", "count", "get", "values"])
"""The only attributes that it may name."""

_HELPERS = {
    faults: "GameOver Leave check_budget counted no_move too_big too_long",
    geometry: "ahead area link unlink",
    lists: "all_best all_worst best bounded clamped different frequencies numbers position ranked set_sizes "
    "table without worst",
    luck: "land roll shuffle",
    seats: "announce declare eliminate grant_turn neighbour readmit spend_turn still_in tell",
}
_THING_HELPERS = (
    "all_things carried deal move move_all move_disguised move_face move_together move_under one_of_each owner "
    "show space_of turn_into turn_to turn_up zone_owner"
)


def template_constants(program: Program, parts: Parts) -> dict[str, object]:
    """What stands for `{NAME}` in the checker's templates."""
    layout = parts.layout
    return {
        "FACE_SHIFT": slots.FACE_SHIFT,
        "THING_BITS": slots.THING_BITS,
        "PLACE": layout.place,
        "PLAYERS": f"S[{slots.LIVING}]" if program.eliminates else "SEATS",
        "ELIMINATES": program.eliminates,
        "EXTRA_TURNS": program.extra_turns,
        "ALL_OWNED": all(layout.owner[thing] is not None for thing in layout.things),
        "BEGAN": journal.BEGAN,
        **{name: getattr(slots, name) for name in ("TURN", "WINNERS", "LIVING", "EXTRA", "JOURNAL")},
    }


def namespace(program: Program, parts: Parts) -> dict[str, Any]:
    layout, board, everyone = parts.layout, parts.geometry, tuple(range(parts.layout.players))
    chance = ExplicitChance(parts.moves, parts.offers)

    def sort_of(kinds: lists.Items) -> int:
        sort = 0
        for kind in kinds:
            sort |= program.kind_sorts[kind]
        return sort

    return {
        "__builtins__": {},
        **{function.__name__: function for function in (abs, len, min, range, tuple, sort_of)},
        **{name: getattr(module, name) for module, names in _HELPERS.items() for name in names.split()},
        **{name: getattr(parts.things, name) for name in _THING_HELPERS.split()},
        **{name: getattr(chance, name) for name in ("card_odds", "decide", "dice_odds", "undecide")},
        "along": board.along,
        "distance": board.distance,
        "SEATS": everyone,
        "FROM": tuple(everyone[seat:] + everyone[:seat] for seat in everyone),
        "AFTER": tuple(everyone[seat + 1 :] + everyone[:seat] for seat in everyone),
        "NEXT": everyone[1:] + everyone[:1],
        "FACES": parts.things.faces,
        "OWNER": layout.owner,
        "KIND_AT": layout.kind_at,
        "CARRIER_AT": layout.carrier_at,
        "STORE_AT": layout.store_at,
        "LOOK_KIND": layout.looks.kind,
        "LOOK_KINDS": layout.looks.kinds,
        "KIND_SORT": program.kind_sorts,
        "SPACES": board.spaces,
        "SPACE_KIND": board.kind,
        "SPACE_REGION": board.region,
        "REGIONS": tuple(range(layout.regions)),
        "REGION_SPACES": board.region_spaces,
        "REGION_SPACE": board.region_space,
        "ROW": board.row,
        "COLUMN": board.column,
        "ROWS": board.rows,
        "COLUMNS": board.columns,
        "CELLS": board.cells,
        "STEPS": board.steps,
        "RAYS": board.rays,
        "OPPOSITE": board.opposite,
        "AROUND": board.around,
        "AXES": board.axes,
    }
