"""Reads what a test expects into checks, each of which says what is wrong with a state, if anything."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from attrs import frozen

from zasady.authoring.ruletests import moves
from zasady.authoring.ruletests.suite import CHECK_KEYS
from zasady.engine.state import State, tabletop_of
from zasady.engine.tabletop import MadeLink, Tabletop
from zasady.errors import Report, Span, listing
from zasady.language.parse import syntax
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.language.schema.shapes import FLAG, FORMULA
from zasady.loading.loaded import Loaded
from zasady.model import types as t
from zasady.model.code import Local, Routine
from zasady.model.rules import Store
from zasady.positions.comparing import holds, is_set
from zasady.positions.formulas import Formulas
from zasady.positions.position import Contents, Position, Setting
from zasady.positions.reading.keys import TABLE_KEYS, read_keys, report_key
from zasady.positions.reading.values import Values, items_of
from zasady.positions.recurring import read_recurring
from zasady.positions.writing import Describer, flow

_COMPARING = ("is", "is not", "<", ">", "<=", ">=", "in", "not in")
_MOST_SHOWN = 30


@frozen
class Check:
    span: Span
    complaint: Callable[[State, int], str | None]
    """Gets the state and `you`."""


def _differs(what: str, wanted: object, found: object) -> str | None:
    return None if wanted == found else f"Expected {what} {flow(wanted)}, but found {flow(found)}."


def _seats(seats: Any) -> list[str]:
    return [f"p{seat + 1}" for seat in sorted(seats)]


def _recurring(game: Loaded, setting: Setting, state: State, you: int) -> str | None:
    return _differs(f"'{setting.counter.id}' to be", setting.value, read_recurring(game, tabletop_of(state), setting))


def _drawn(wanted: bool, state: State, you: int) -> str | None:
    if not state.over:
        return "Expected a result, but the game goes on."
    found = state.results()
    return None if ("draw" in found) == wanted else f"Expected {'a' if wanted else 'no'} draw, but found {flow(found)}."


def _team_won(team: Routine, state: State, you: int) -> str | None:
    table = tabletop_of(state)
    if not state.over:
        return "Expected this team to have won, but the game goes on."
    return _differs("the winners", _seats(table.work_out(team, you)), _seats(table.winners))


class CheckReader:
    def __init__(self, game: Loaded, values: Values) -> None:
        self._game, self._values, self._engine, self._report = game, values, values.engine, values.report
        names = {f"p{seat + 1}": seat for seat in range(values.layout.players)}
        self._seats = {Local(it, t.PLAYER, certain=True): n for it, n in names.items() if it not in game.context.names}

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
        moves.check_spelling(move, moves.known_words(self._game), self._report)
        return move

    def _listed(self, entry: Entry) -> tuple[Node, ...]:
        """A key that is left blank would check nothing."""
        if isinstance(entry.value, Scalar):
            self._values.place(entry.key).scalar(entry.value, "what is to be checked")
        return items_of(entry.value)

    def _mapping(self, node: Mapping) -> Iterator[Check]:
        for name, entry in node.entries.items():
            with self._values.recovering():
                if name == "winners" and (team := self._team(entry.value)):
                    yield Check(entry.value.span, partial(_team_won, team))
                elif name in TABLE_KEYS:
                    yield from self._table(read_keys(self._engine, node, [entry], self._report), name)
                elif name in CHECK_KEYS:
                    yield from self._entry(entry)
                else:
                    report_key(self._engine.rules, "'then'", entry.key, list(CHECK_KEYS), self._report)

    def _team(self, node: Node) -> Routine | None:
        """Gives the players of the team that is named here, if one is."""
        if not isinstance(node, Scalar) or all(team.id != node.text for team in self._game.rules.teams):
            return None
        return Formulas(self._game, self._report).routine(node, t.list_of(t.PLAYER))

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
                complaint = f"Expected the game to {'be over, but it goes on' if over else 'go on, but it is over'}."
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
        yield from (Check(it.span, partial(_recurring, self._game, it)) for it in wanted.holdings.recurring)

        def compare(what: str, value: object, found: Callable[[Tabletop], object]) -> Check:
            return Check(wanted.spans[name], lambda state, _: _differs(what, value, found(tabletop_of(state))))

        if wanted.turn is not None:
            yield compare("the turn of", f"p{wanted.turn + 1}", lambda table: f"p{table.turn + 1}")
        if name == "phase":
            yield compare("the phase", wanted.phase, lambda table: table.phase)
        if wanted.passes:
            yield compare("the passes", wanted.passes, lambda table: {it: table.passes[it] for it in wanted.passes})
        if wanted.out is not None:
            yield compare("to be out:", _seats(wanted.out), lambda table: _seats(table.out))
        if wanted.extra_turns is not None:
            yield compare("extra turns for", _seats(wanted.extra_turns), lambda table: _seats(table.extra_turns))
        if wanted.winners is not None:
            yield compare("the winners", _seats(wanted.winners), lambda table: _seats(table.winners))
        if wanted.draw is not None:
            yield Check(wanted.spans[name], partial(_drawn, wanted.draw))
        if wanted.links is not None:
            yield compare("the links", self._links(wanted.links), lambda table: self._links(table.links()))

    def _links(self, links: Iterable[MadeLink]) -> list[str]:
        space = partial(self._engine.names.key, t.SPACE)
        return sorted(f"{it.link.id} of p{it.owner + 1} from {space(it.start)} to {space(it.end)}" for it in links)

    def _formula(self, node: Node, key: Scalar) -> Iterator[Check]:
        formulas = Formulas(self._game, self._report)
        parsed = formulas.parsed(FORMULA.convert(node, self._values.place(key)))
        routine = parsed and formulas.routine(parsed, t.FLAG, *self._seats)
        if parsed and routine:
            yield Check(node.span, partial(self._unless_true, parsed, routine))

    def _unless_true(self, parsed: syntax.Expr, routine: Routine, state: State, you: int) -> str | None:
        table = tabletop_of(state)
        if table.work_out(routine, you, *self._seats.values()):
            return None
        found = {}
        for side in _sides(parsed):
            value = Formulas(self._game, Report()).value(side, table, you, self._seats)
            if value and not value.is_constant:
                found[" ".join(side.span.text.split())] = _shown(table, value.type, value.value)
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
        return None if found else f"Expected '{text}' to be legal. {moves.on_offer(state)}"
    return f"Expected '{text}' to be illegal, but found: {listing(it.key for it in found)}." if found else None


def _all_moves(texts: list[str], state: State, _: int) -> str | None:
    found = {text: moves.fitting(state, text) for text in texts}
    for text, fits in found.items():
        if not fits:
            return f"Expected '{text}' to be legal. {moves.on_offer(state)}"
        if len(fits) > 1 and not moves.is_wild(text):
            return f"'{text}' stands for one move, but fits: {listing(it.key for it in fits)}."
    others = [move.key for move in state.legal() if not any(move in fits for fits in found.values())]
    return f"Expected no other moves, but found: {listing(others, 20)}." if others else None


def _shown(table: Tabletop, type_: t.Type, value: Any) -> str:
    """In the notation that tests are written in."""
    if type_ == t.ZONE and value is not None:
        type_, value = t.THINGS, table.lying_in(value) if table.layout.zone_at(value).stack else table.at(value)
    is_long = type_.is_list and len(value) > _MOST_SHOWN
    return flow(Describer(table).value(type_, value[:_MOST_SHOWN] if is_long else value)) + " ..." * is_long


def _place(table: Tabletop, store: Store, owners: tuple[int, ...]) -> str:
    return f"'{store.id}'" + (f" of {', '.join(map(table.engine.names.key, store.per, owners))}" if owners else "")


def _contents(contents: Contents, state: State, _: int) -> str | None:
    table = tabletop_of(state)
    if holds(table, contents):
        return None
    zone, place = table.layout.address(contents.zone, *contents.owners), _place(table, contents.zone, contents.owners)
    things, count = table.lying_in(zone), len(contents.pieces)
    is_top = contents.zone.is_listed_from_top and count and not contents.is_number
    found = flow(Describer(table).things(things[: count if is_top else _MOST_SHOWN], table.layout.player_at[zone]))
    if contents.is_number:
        return f"Expected {count} in {place}, but found {len(things)}: {found}."
    return f"Expected {'the top of ' * bool(is_top)}{place} to be as written here, but found {found}."


def _setting(setting: Setting, state: State, _: int) -> str | None:
    table, counter = tabletop_of(state), setting.counter
    if is_set(table, setting):
        return None
    found = _shown(table, counter.type, table.at(table.layout.address(counter, *setting.owners)))
    return f"Expected {_place(table, counter, setting.owners)} to be {setting.span.text}, but found {found}."
