"""Whether the rules keep secrets, and whether a stretch of play showed a seat anything hidden or left to luck."""

from __future__ import annotations

from zasady.engine.kernel import journal
from zasady.engine.secrets.knowledge import knowledge_of
from zasady.engine.state import State, machine_of
from zasady.engine.tables.slots import JOURNAL
from zasady.model.code import Ask


def keeps_secrets(state: State) -> bool:
    """The rules have something that some players see and others do not, or a secret choice."""
    engine = machine_of(state).engine
    return any(store.seen_by not in ("all", "nobody") for store in engine.layout.stores) or any(
        isinstance(point.statement, Ask) and point.statement.secret for point in engine.code.points
    )


def knowing_clone(state: State, seat: int) -> State:
    """What the seat knows is worked out first, or each clone would do so anew from the first move."""
    knowledge_of(machine_of(state).slots, seat)
    return state.clone()


def was_revealed(before: State, after: State, seat: int) -> bool:
    """`after` was cloned from `before`, and played on."""
    slots = machine_of(before).slots
    known, things = knowledge_of(slots, seat).copy(), machine_of(before).engine.layout.things
    for entry in journal.since(machine_of(after).slots[JOURNAL], slots[JOURNAL]):
        match entry[1:]:
            case (journal.ROLLED, roller, faces, _, secret, *_) if faces and (not secret or roller == seat):
                return True
            case (journal.TOLD, slot, _, seats, *_) if seat in seats and slot in known.unsure:
                return True
        # Step by step, since a card may be seen and then shuffled away again.
        unknown = [thing for thing in things if not known.recognises(thing)]
        known.learn(entry)
        if any(map(known.recognises, unknown)):
            return True
    return False
