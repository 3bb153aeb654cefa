"""The operations that are short enough to be written out in place of their calls.

Each is one `return`, or statements with none. `slots` is the state, and `parts` the game's tables.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from zasady.engine.kernel.budget import SHALLOW, charged, endless, go_deeper, release_stack
from zasady.engine.kernel.faults import GameOver, Leave, divided_by_zero, missing_field, none_used, too_big, too_long
from zasady.engine.kernel.journal import ANNOUNCED, BEGAN, RESET, SET
from zasady.engine.tables.looks import ABSENT
from zasady.engine.tables.slots import (
    ANSWER,
    ASK,
    DEPTH,
    EXTRA,
    FACE_SHIFT,
    JOURNAL,
    LIVING,
    PLAYER,
    RESULT,
    SUBJECT,
    THING_BITS,
    TURN,
    WINNERS,
    WORK,
    Items,
    Slots,
)
from zasady.model.limits import LIST
from zasady.model.limits import WORK as MOST_WORK
from zasady.wasm import Bits, freeze, natively

if TYPE_CHECKING:
    from zasady.engine.engine import Parts
    from zasady.engine.kernel.offers import Offering
    from zasady.engine.tables.moves import Move, Naming
    from zasady.model.rules import Zone

Question = dict["Move", Any]


def need(value: Any) -> None:
    if value is None:
        none_used()


def certain(value: Any) -> Any:
    return value


def bounded(number: int, most: int) -> int:
    return number if -most <= number <= most else too_big()


def nonzero(number: int) -> int:
    return number or divided_by_zero()


def limited(items: Items) -> Items:
    return items if len(items) <= LIST else too_long()


def add(left: int, right: int) -> int:
    return left + right


def subtract(left: int, right: int) -> int:
    return left - right


def one_less(count: int) -> int:
    return count - 1


def multiply(left: int, right: int) -> int:
    return left * right


def divide(left: int, right: int) -> int:
    return left // right


def remainder(left: int, right: int) -> int:
    return left % right


def higher(left: int, right: int) -> int:
    return left if left > right else right


def lower(left: int, right: int) -> int:
    return left if left < right else right


def absolute(number: int) -> int:
    return abs(number)


def negate(flag: bool) -> bool:
    return not flag


def is_none(value: Any) -> bool:
    return value is None


def equal(left: int | None, right: int | None) -> bool:
    return left == right


def equal_lists(left: Items | None, right: Items | None) -> bool:
    return left == right


def equal_sorts(left: Bits, right: Bits) -> bool:
    return left == right


def less(left: int, right: int) -> bool:
    return left < right


def at_most(left: int, right: int) -> bool:
    return left <= right


def contains(items: Items, item: int | None) -> bool:
    return item in items


def occurrences(items: Items, item: int | None) -> int:
    return items.count(item)


def size(items: Items) -> int:
    return len(items)


def has_items(items: Items) -> bool:
    return True if items else False  # noqa: SIM210


def at(items: tuple[Any, ...], index: int) -> Any:
    return items[index]


def nth(items: tuple[Any, ...], place: int, blank: Any) -> Any:
    return items[place - 1] if len(items) >= place > 0 else blank


def first(items: Items, blank: Any) -> Any:
    return items[0] if items else blank


def last(items: Items, blank: Any) -> Any:
    return items[-1] if items else blank


def rest(items: Items) -> Items:
    return items[1:]


def backwards(items: Items) -> Items:
    return items[::-1]


def joined(left: Items, right: Items) -> Items:
    return left + right


def new_list() -> list[Any]:
    return []


def push(building: list[int], item: Any) -> None:
    building.append(item)


def extend(building: list[int], items: Items) -> None:
    building.extend(items)


def _frozen(building: list[int]) -> Items:
    return freeze(building)


@natively(_frozen)
def finished(building: list[Any]) -> tuple[Any, ...]:
    return tuple(building)


def both_sorts(left: Bits, right: Bits) -> Bits:
    return left & right


def either_sort(left: Bits, right: Bits) -> Bits:
    return left | right


def other_sort(everything: Bits, sort: Bits) -> Bits:
    return everything ^ sort


def kind_sort(parts: Parts, kind: int) -> Bits:
    return parts.kind_sorts[kind]


def shows(parts: Parts, look: int, sort: Bits) -> bool:
    return parts.layout.looks.kinds[look] & sort != 0


def among(members: set[int], item: int) -> bool:
    return item in members


def field(column: list[Any], look: int, name: str) -> Any:
    return value if (value := column[look]) is not ABSENT else missing_field(look, name)


def flag_field(column: list[Any], look: int, name: str) -> Any:
    return (value := column[look]) and (value is not ABSENT or missing_field(look, name))


def thing_look(slots: Slots, thing: int) -> Any:
    return slots[thing]


def face_look(face: int) -> int:
    return face >> FACE_SHIFT


def space_look(parts: Parts, space: int) -> int:
    return parts.geometry.kind[space]


def look_kind(parts: Parts, look: int) -> int:
    return parts.layout.looks.kind[look]


def thing_of(face: int) -> int:
    return face & THING_BITS


def face_of(slots: Slots, thing: int) -> Any:
    return slots[thing] << FACE_SHIFT | thing


def faces(parts: Parts, slots: Slots, thing: int) -> Items:
    return (
        parts.things.own_faces[thing]
        if slots[thing] == parts.layout.own_look[thing]
        else parts.things.faces_of(thing, slots[thing])
    )


def zone_of(parts: Parts, slots: Slots, thing: int) -> Any:
    return slots[thing + parts.layout.place]


def zone_kind(parts: Parts, zone: int) -> int | None:
    return parts.layout.kind_at[zone]


def zone_carrier(parts: Parts, zone: int) -> int | None:
    return parts.layout.carrier_at[zone]


def is_zone(parts: Parts, zone: int, declared: Zone) -> bool:
    return parts.layout.store_at[zone] is declared


def players(slots: Slots) -> Any:
    return slots[LIVING]


def is_out(slots: Slots, player: int | None) -> bool:
    return player not in slots[LIVING]


def owed_turns(slots: Slots) -> Any:
    return slots[EXTRA]


def current(slots: Slots) -> Any:
    return slots[TURN]


def winners(slots: Slots) -> Any:
    return slots[WINNERS]


def set_turn(slots: Slots, player: int) -> None:
    slots[TURN] = player


def begin_pass(slots: Slots, phase: int, player: int, number: int) -> None:
    slots[JOURNAL] = (slots[JOURNAL], BEGAN, phase, player, number)


def announce(slots: Slots, event: int, values: tuple[Any, ...]) -> None:
    slots[JOURNAL] = (slots[JOURNAL], ANNOUNCED, event, values)


def end_game() -> None:
    raise GameOver


def end_phase(phase: int) -> None:
    raise Leave(phase)


def load(slots: Slots, slot: int) -> Any:
    return slots[slot]


def store(slots: Slots, slot: int, value: Any) -> None:
    slots[slot] = value


def set_counter(slots: Slots, slot: int, value: Any) -> None:
    slots[JOURNAL] = (slots[JOURNAL], SET, slot, value, slots[slot])
    slots[slot] = value


def note_written(slots: Slots, chain: int, slot: int) -> None:
    slots[chain] = (slots[chain], slot)


def tell_reset(slots: Slots, first_slot: int) -> None:
    slots[JOURNAL] = (slots[JOURNAL], RESET, first_slot)


def new_question() -> Question:
    return {}


def _number(moves: Naming, item: int) -> Any:
    return moves.number(item)


def _look_number(made: object, moves: Naming, look: int) -> Any:
    return moves.number(look)


@natively(_number)
def naming(moves: Naming, item: int) -> Move:
    return moves[item]


@natively(_look_number)
def naming_look(made: list[Move | None], moves: Naming, look: int) -> Move:
    return made[look] or moves[look]


def offer(question: Question, move: Move, meaning: Any) -> None:
    question[move] = meaning


def offer_things(slots: Slots, offering: Offering, question: Question, items: Items, player: int) -> None:
    offering.add(slots, question, items, player)


def move_count(question: Question) -> int:
    return len(question)


def ask(slots: Slots, question: Question, player: int) -> None:
    slots[ASK] = question
    slots[PLAYER] = player


def ask_about(slots: Slots, look: int | None) -> None:
    slots[SUBJECT] = look


def answer(slots: Slots) -> Any:
    return slots[ANSWER]


def result(slots: Slots) -> Any:
    return slots[RESULT]


def give(slots: Slots, value: Any) -> None:
    slots[RESULT] = value


def spend(slots: Slots, work: int) -> None:
    slots[WORK] = spent = slots[WORK] + work
    if spent > MOST_WORK:
        endless()


def metered(slots: Slots, items: Items, free: int, each: int) -> Items:
    return items if len(items) <= free else charged(slots, items, each)


def descend(slots: Slots) -> None:
    slots[DEPTH] = depth = slots[DEPTH] + 1
    if depth > SHALLOW:
        go_deeper(depth)


def ascend(slots: Slots) -> None:
    slots[DEPTH] = depth = slots[DEPTH] - 1
    if depth == SHALLOW:
        release_stack()


def trace(note: Callable[[object], None], routine: object) -> None:
    note(routine)
