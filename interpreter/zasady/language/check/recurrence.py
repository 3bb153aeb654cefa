"""Counters `per_position`, which have a number for each way that some zones and counters can stand."""

from __future__ import annotations

from attrs import frozen

from zasady.errors import Span
from zasady.language.check import convert as c
from zasady.language.check.context import Context
from zasady.language.read.nodes import Scalar
from zasady.language.schema import game as schema
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Expr
from zasady.model.rules import Counter, Store

_NUMBERS = t.list_of(t.NUMBER)


@frozen(eq=False)
class PerPosition:
    memory: Counter
    """Each position's fingerprint, followed by its number."""
    stores: tuple[Store, ...]

    def fingerprint(self) -> Expr:
        return c.apply(op.FINGERPRINT, c.apply(op.WATCHED, code.Const(op.TABLE, self.stores)))

    def read(self, owners: list[Expr]) -> Expr:
        memory = code.Read(_NUMBERS, code.Address(t.NONE, self.memory, tuple(owners)))
        return c.apply(op.RECALL, memory, self.fingerprint())


def declare(game: Context, key: Scalar, entry: schema.Counter, per: tuple[t.Type, ...]) -> PerPosition:
    given = {"type": entry.type, "start": entry.start, "min": entry.min, "max": entry.max}
    given |= {"seen_by": key if entry.seen_by != "all" else None, "per: thing": key if t.THING in per else None}
    for name, written in given.items():
        if written:
            message = f"A counter with 'per_position' is an open number that starts at 0, so it takes no '{name}'."
            raise game.fail(written.span, "wrong-value", message)
    stores = tuple(_store(game, word) for word in entry.per_position)
    if all(store.per[:1] == (t.THING,) for store in stores):
        raise game.fail(entry.per_position[0].span, "wrong-value", "Also name the zone in which those things lie.")
    if entry.resets and entry.resets.text not in game.draft.game.phases:
        raise game.unknown(entry.resets.span, "phase", entry.resets.text, game.draft.game.phases)
    resets = entry.resets.text if entry.resets else None
    memory = Counter(
        key.text, key.span, entry.name, per, None, "all", {}, _NUMBERS, resets=resets, quiet=True, role="memory"
    )
    game.counters.append(memory)
    return PerPosition(memory, stores)


def _store(game: Context, word: Scalar) -> Store:
    written = game.draft.game
    if word.text not in written.zones and word.text not in written.counters:
        raise game.unknown(word.span, "zone or counter", word.text, [*written.zones, *written.counters])
    entry = written.counters[word.text].value if word.text in written.counters else None
    if entry and entry.per_position:
        raise game.fail(word.span, "wrong-value", f"'{word.text}' goes by positions, so it cannot be part of one.")
    store: Store = game.find("zone" if word.text in written.zones else "counter", word.text, word.span)
    if store.seen_by != "all":
        message = f"'{word.text}' is hidden, and a position is only what everyone sees. Leave it out."
        raise game.fail(word.span, "wrong-value", message)
    if isinstance(store, Counter) and (store.type.item or store.type) == t.SORT:
        raise game.fail(word.span, "wrong-type", f"'{word.text}' holds a sort. For a position, keep kinds in it.")
    return store


def write(span: Span, target: Expr, value: Expr) -> code.Statement | None:
    """The step that sets such a counter, if the target is one."""
    match target:
        case code.Apply(op=op.RECALL, args=(code.Read(address=address), position)):
            return code.Do(span, op.MEMORISE, (address, position, value))
    return None
