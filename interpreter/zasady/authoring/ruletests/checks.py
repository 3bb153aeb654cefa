"""Reads what a test expects into checks, each of which says what is wrong with a state, if anything."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import frozen

from zasady.authoring.ruletests import moves
from zasady.authoring.ruletests.shape import CHECK_KEYS
from zasady.authoring.ruletests.showing import flow, legal_moves, show_value
from zasady.engine.engine import Engine
from zasady.engine.state import State, machine_of
from zasady.engine.tables.slots import EXTRA, LIVING, TURN
from zasady.errors import Report, Span, listing
from zasady.game import Game, loaded_of
from zasady.language.parse import syntax
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.language.schema.shapes import FLAG, FORMULA
from zasady.model import types as t
from zasady.model.code import Local, Routine
from zasady.positions.describing import Describer, current_phase
from zasady.positions.formulas import Formulas
from zasady.positions.matching import holds, is_set, lying_in
from zasady.positions.model import Contents, Made, Position, Setting
from zasady.positions.notation import TABLE_KEYS, read_keys, report_key
from zasady.positions.values import Values, items_of

_COMPARING = ("is", "is not", "<", ">", "<=", ">=", "in", "not in", "and", "or")


@frozen
class Check:
    span: Span
    complaint: Callable[[State, int], str | None]
    """Gets the state and `you`."""


def _differs(what: str, wanted: object, found: object) -> str | None:
    return None if wanted == found else f"Expected {what} {flow(wanted)}, but found {flow(found)}."


def _seats(seats: Any) -> list[str]:
    return [f"p{seat + 1}" for seat in sorted(seats)]


class CheckReader:
    def __init__(self, game: Game, engine: Engine, known_words: moves.Known, report: Report) -> None:
        self._game, self._engine, self._known_words, self._report = game, engine, known_words, report
        self._values = Values(engine, report)
        names = {f"p{seat + 1}": seat for seat in range(engine.layout.players)}
        self._seats = {
            Local(it, t.PLAYER, certain=True): seat
            for it, seat in names.items()
            if it not in loaded_of(game).context.names
        }

    def read(self, node: Node, key: Scalar) -> list[Check]:
        errors, checks = self._report.errors, list[Check]()
        for item in items_of(node):
            with self._values.recovering():
                checks += self._mapping(item) if isinstance(item, Mapping) else self._formula(item, key)
        if not checks and self._report.errors == errors:
            self._report.error(key.span, "missing-value", "This checks nothing. Say what must hold.")
        return checks

    def move(self, node: Node, key: Scalar) -> Scalar:
        move = self._values.place(key).scalar(node, "a move's key")
        moves.check_spelling(move, self._known_words, self._report)
        return move

    def _listed(self, entry: Entry) -> tuple[Node, ...]:
        """A key that is left blank would check nothing."""
        if isinstance(entry.value, Scalar):
            self._values.place(entry.key).scalar(entry.value, "what is to be checked")
        return items_of(entry.value)

    def _mapping(self, node: Mapping) -> Iterator[Check]:
        for name, entry in node.entries.items():
            with self._values.recovering():
                if name in TABLE_KEYS:
                    yield from self._table(read_keys(self._engine, node, [entry], self._report), name)
                elif name in CHECK_KEYS:
                    yield from self._entry(entry)
                else:
                    report_key(self._engine.rules, "'then'", entry.key, list(CHECK_KEYS), self._report)

    def _entry(self, entry: Entry) -> Iterator[Check]:
        values, key, node = self._values, entry.key, entry.value
        match key.text:
            case "check":
                for item in self._listed(entry):
                    yield from self._formula(item, key)
            case "scores":
                yield self._scores(node, key)
            case "over":
                over = FLAG.convert(node, values.place(key))
                complaint = (
                    "Expected the game to be over, but it goes on."
                    if over
                    else "Expected the game to go on, but it is over."
                )
                yield Check(node.span, lambda state, _: None if state.over == over else complaint)
            case "decides":
                seat = values.read(t.PLAYER, node, key)
                yield Check(node.span, partial(_decides, seat))
            case "legal" | "illegal":
                for item in self._listed(entry):
                    yield Check(item.span, partial(_legality, self.move(item, key).text, key.text == "legal"))
            case "moves":
                texts = [self.move(item, key).text for item in self._listed(entry)]
                yield Check(key.span, partial(_all_moves, texts))

    def _scores(self, node: Node, key: Scalar) -> Check:
        values, players = self._values, self._engine.layout.players
        if isinstance(node, Mapping) and node.entries:
            entries = node.entries.values()
            wanted = {values.read(t.PLAYER, it.key, it.key): values.read(t.NUMBER, it.value, it.key) for it in entries}

            def some(scores: Any) -> dict[str, int]:
                return {f"p{seat + 1}": scores[seat] for seat in wanted}

            return Check(key.span, lambda state, _: _differs("the scores", some(wanted), some(state.scores())))
        if not isinstance(node, Sequence) or len(node.items) != players:
            raise values.place(key).refuse(node, f"a list of {players} numbers, or some players' as {{p1: 5}}")
        scores = list(values.read(t.list_of(t.NUMBER), node, key))
        return Check(key.span, lambda state, _: _differs("the scores", scores, state.scores()))

    def _table(self, wanted: Position, name: str) -> Iterator[Check]:
        yield from (Check(it.span, partial(_contents, it)) for it in wanted.holdings.zones)
        yield from (Check(it.span, partial(_setting, it)) for it in wanted.holdings.counters)
        layout, span = self._engine.layout, wanted.spans[name]

        def compare(what: str, value: object, found: Callable[[State], object]) -> Check:
            return Check(span, lambda state, _: _differs(what, value, found(state)))

        if wanted.turn is not None:
            yield compare("the turn of", f"p{wanted.turn + 1}", lambda state: f"p{machine_of(state).slots[TURN] + 1}")
        if name == "phase":
            yield compare("the phase", wanted.phase, current_phase)
        if wanted.passes:
            slots = {it: layout.address(layout.rules.phases[it].passes) for it in wanted.passes}
            yield compare(
                "the passes", wanted.passes, lambda state: {it: machine_of(state).slots[slots[it]] for it in slots}
            )
        if wanted.out is not None:
            everyone = set(range(layout.players))
            yield compare(
                "to be out:", _seats(wanted.out), lambda state: _seats(everyone - {*machine_of(state).slots[LIVING]})
            )
        if wanted.extra_turns is not None:
            yield compare(
                "extra turns for", _seats(wanted.extra_turns), lambda state: _seats(machine_of(state).slots[EXTRA])
            )
        if wanted.winners is not None:
            yield compare("the winners", _seats(wanted.winners), lambda state: _seats(state.winners))
        if wanted.links is not None:
            yield compare("the links", sorted(map(self._link, wanted.links)), _links)

    def _link(self, made: Made) -> str:
        key = self._engine.names.key
        return f"{made.link.id} of p{made.owner + 1} from {key(t.SPACE, made.start)} to {key(t.SPACE, made.end)}"

    def _formula(self, node: Node, key: Scalar) -> Iterator[Check]:
        formulas = Formulas(loaded_of(self._game), self._report)
        parsed = formulas.parsed(FORMULA.convert(node, self._values.place(key)))
        routine = parsed and formulas.routine(parsed, t.FLAG, *self._seats)
        if parsed and routine:
            yield Check(node.span, partial(self._unless_true, parsed, routine))

    def _unless_true(self, parsed: syntax.Expr, routine: Routine, state: State, you: int) -> str | None:
        if machine_of(state).work_out(routine, you, *self._seats.values()):
            return None
        found = {}
        for side in _sides(parsed):
            value = Formulas(loaded_of(self._game), Report()).value(
                side, machine_of(state).engine, machine_of(state).slots, you, self._seats
            )
            if value and not value.is_constant:
                found[" ".join(side.span.text.split())] = show_value(state, value.type, value.value)
        sides = " and ".join(f"{text} is {shown}" for text, shown in found.items())
        return f"Expected: {parsed.span.text}. Found: {sides or 'it is false'}."


def _sides(node: syntax.Expr) -> Iterator[syntax.Expr]:
    match node:
        case syntax.Binary(operator="and" | "or"):
            yield from (*_sides(node.left), *_sides(node.right))
        case syntax.Binary() if node.operator in _COMPARING:
            yield from (node.left, node.right)
        case syntax.Unary(operator="not"):
            yield from _sides(node.operand)
        case syntax.Brackets():
            yield from _sides(node.inner)
        case _:
            yield node


def _decides(seat: int, state: State, _: int) -> str | None:
    found = "the game is over" if state.over else f"p{state.player + 1} does"
    return None if state.player == seat else f"Expected p{seat + 1} to decide, but {found}."


def _legality(text: str, is_legal: bool, state: State, _: int) -> str | None:
    found = moves.fitting(state, text)
    if is_legal:
        return None if found else f"Expected '{text}' to be legal. {legal_moves(state)}"
    return f"Expected '{text}' to be illegal, but found: {listing(it.key for it in found)}." if found else None


def _all_moves(texts: list[str], state: State, _: int) -> str | None:
    found = {text: moves.fitting(state, text) for text in texts}
    for text, fits in found.items():
        if not fits:
            return f"Expected '{text}' to be legal. {legal_moves(state)}"
        if len(fits) > 1 and not moves.is_wild(text):
            return f"'{text}' stands for one move, but fits: {listing(it.key for it in fits)}."
    others = [move.key for move in state.legal() if not any(move in fits for fits in found.values())]
    return f"Expected no other moves, but found: {listing(others, 20)}." if others else None


def _place(state: State, slot: int) -> str:
    store, owners = machine_of(state).engine.layout.describe(slot)
    keys = [machine_of(state).engine.names.key(type_, it) for type_, it in zip(store.per, owners, strict=True)]
    return f"'{store.id}'" + (f" of {', '.join(keys)}" if keys else "")


def _contents(contents: Contents, state: State, _: int) -> str | None:
    engine, slots = machine_of(state).engine, machine_of(state).slots
    if holds(engine, slots, contents):
        return None
    slot = engine.layout.address(contents.zone, *contents.owners)
    things, count = lying_in(engine, slots, slot), len(contents.pieces)
    is_top = contents.zone.stack and count and not contents.is_number
    found = flow(Describer(engine, slots).things(things[: count if is_top else 30], engine.layout.player_at[slot]))
    if contents.is_number:
        return f"Expected {count} in {_place(state, slot)}, but found {len(things)}: {found}."
    return f"Expected {'the top of ' * bool(is_top)}{_place(state, slot)} to be as written here, but found {found}."


def _setting(setting: Setting, state: State, _: int) -> str | None:
    if is_set(machine_of(state).engine, machine_of(state).slots, setting):
        return None
    slot = machine_of(state).engine.layout.address(setting.counter, *setting.owners)
    found = show_value(state, setting.counter.type, machine_of(state).slots[slot])
    return f"Expected {_place(state, slot)} to be {setting.span.text}, but found {found}."


def _links(state: State) -> list[str]:
    links = Describer(machine_of(state).engine, machine_of(state).slots).links()
    return sorted(f"{it['link']} of {it['owner']} from {it['from']} to {it['to']}" for it in links)
