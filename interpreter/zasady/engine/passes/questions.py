"""Flattens the listing of a question's moves."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from attrs import evolve

from zasady.engine.passes.formulas import Formulas
from zasady.engine.passes.guards import Bindings, Condition, arranged, case
from zasady.engine.passes.menus import Menus
from zasady.engine.tables.moves import Joining
from zasady.engine.tables.questions import named_type
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Const, Expr
from zasady.model.rules import Zone
from zasady.model.secrecy import may_be_hidden

_MOST_VALUES_FOLLOWED = 8
_MOST_CASES = 30
_LOOKS = {"thing": op.THING_LOOK, "face": op.FACE_LOOK}

_Place = tuple[Zone | None, code.Local | None]
_Names = dict[code.Local, Any]
"""What each name stands for: an expression, and the names in that."""


def list_moves(formulas: Formulas, menus: Menus, ask: code.Ask, bound: Bindings) -> Expr:
    """A table from each move to its item, or with branches to (branch, item)."""
    moves, out = formulas.parts.moves, formulas.out
    pairs = [(offer, index if ask.branch else None) for index, offer in enumerate(ask.offers)]
    if not any(offer.source or offer.test for offer in ask.offers):
        return out.terms.table(
            {moves.bare(it.label): None if branch is None else (branch, None) for it, branch in pairs}
        )
    question, before = out.temporary(op.TABLE), out.taken()
    for offer, branch in pairs:
        for part in filter(None, (offer.source, offer.test)):
            formulas.inlining.note_repeats(part)
        conditions = [Condition(offer.test, bound, out.origin)] if offer.test else []
        found = case(formulas, conditions, partial(_offer, formulas, ask, offer, branch, bound, question))
        out.steps += arranged(out.terms, found)
    offering, out.steps = out.taken(), list(before)
    menus.write(out, question, offering)
    return question


def _new_question(formulas: Formulas) -> Expr:
    question = formulas.out.temporary(op.TABLE)
    formulas.out.assign(question, formulas.out.apply(op.NEW_QUESTION, op.TABLE))
    return question


def _offer_several(
    formulas: Formulas, ask: code.Ask, offer: code.Offer, branch: int, bound: Bindings, question: Expr
) -> None:
    """Each item of a move is offered as if it were the only one, so things that are alike share a move here too."""
    out, firsts, local = formulas.out, _new_question(formulas), code.Local("firsts", op.TABLE)
    _offer(formulas, ask, evolve(offer, then=None), None, bound, firsts)
    whole = next(it.parts for it in ask.offers if any(part is offer for part in it.parts))
    joining = Joining(formulas.parts.moves, offer.label, tuple(map(named_type, whole)), len(whole) - len(offer.parts))

    def add_rest(move: Expr) -> None:
        assert offer.item and offer.then
        item = out.temporary(offer.item.type, certain=True)
        out.assign(item, out.apply(op.MEANING_OF, offer.item.type, firsts, move))
        rest = _new_question(formulas)
        _offer(formulas, ask, offer.then, 0, bound | {offer.item: item}, rest)
        out.do(op.OFFER_JOINED, out.terms.table(joining), question, move, out.terms.number(branch), item, rest)

    moves = code.Apply(t.list_of(op.TABLE), op.MOVES_OF, (code.Var(op.TABLE, local),))
    formulas.loops.each(moves, {local: firsts}, add_rest)


def _offer(
    formulas: Formulas, ask: code.Ask, offer: code.Offer, branch: int | None, bound: Bindings, question: Expr
) -> None:
    out, terms, parts, label, source = formulas.out, formulas.terms, formulas.parts, offer.label, offer.source

    def add(move: Expr, item: Expr) -> None:
        meaning = item if branch is None else terms.apply(op.LISTED, t.NONE, terms.number(branch), item)
        out.do(op.OFFER, question, move, meaning)

    if offer.then:
        _offer_several(formulas, ask, offer, branch or 0, bound, question)
        return
    if source is None:
        add(terms.table(parts.moves.bare(label)), terms.none)
        return
    type_ = source.type.item or t.NONE
    look_of = _LOOKS.get(type_.base)
    zones = list(islice(_Tracing().zones(source, {}), _MOST_CASES)) if look_of else []
    if look_of and not _is_plain(formulas, ask, zones):
        are_open = len(zones) < _MOST_CASES and all(zone and zone.seen_by == "all" for zone, _ in zones)
        offering = terms.table(parts.offers.offering(label, type_, branch, may_be_hidden=not are_open))
        out.do(op.OFFER_THINGS, offering, question, formulas.value(source, bound), formulas.value(ask.player, bound))
        return
    table = terms.table(parts.moves.naming(label, t.LOOK if look_of else type_))

    def add_named(item: Expr) -> None:
        item = out.held(item)
        if look_of:
            made = terms.table(parts.moves.made(label))
            add(out.apply(op.NAMING_LOOK, op.TABLE, made, table, out.apply(look_of, t.LOOK, item)), item)
        else:
            add(
                terms.table(table.value[item.value])
                if isinstance(item, Const)
                else out.apply(op.NAMING, op.TABLE, table, item),
                item,
            )

    formulas.loops.each(source, bound, add_named, splits=True)


def _is_plain(formulas: Formulas, ask: code.Ask, zones: list[_Place]) -> bool:
    """The things come from one zone that the player sees, where their looks tell them apart."""
    zone, owner = zones[0] if len(set(zones)) == 1 and len(zones) < _MOST_CASES else (None, None)
    if zone is None or not formulas.parts.offers.tell_apart_by_look(zone):
        return False
    is_own = isinstance(ask.player, code.Var) and owner is ask.player.local
    return zone.seen_by == "all" or (zone.seen_by == "owner" and is_own)


class _Tracing:
    def __init__(self) -> None:
        self._steps = _MOST_VALUES_FOLLOWED

    def zones(self, source: Expr, names: _Names) -> Iterator[_Place]:
        """Each zone, with its player, that the things may be taken from; None for any other list."""
        source, names = _resolved(source, names)
        match source:
            case code.Filter():
                yield from self.zones(source.source, names)
            case code.Map(body=code.Apply(op=op.FACES, args=(code.Var(local=local),))) if local is source.local:
                yield from self.zones(source.source, names)
            case code.Cond():
                yield from self.zones(source.then, names)
                yield from self.zones(source.otherwise, names)
            case code.Bind():
                yield from self.zones(source.body, names | {source.local: (source.value, names)})
            case code.Call(target=code.Routine() as routine) if self._steps and (formula := code.formula_of(routine)):
                self._steps -= 1
                given = zip(routine.parameters, source.args, strict=True)
                yield from self.zones(formula, {local: (it, names) for local, it in given})
            case code.Read(address=code.Address(store=Zone() as zone, args=())):
                yield zone, None
            case code.Read(address=code.Address(store=Zone() as zone, args=(written,))):
                owner = _resolved(written, names)[0]
                yield (zone, owner.local) if isinstance(owner, code.Var) else (None, None)
            case _:
                yield None, None


def _resolved(node: Expr, names: _Names) -> tuple[Expr, _Names]:
    while isinstance(node, code.Var) and node.local in names:
        node, names = names[node.local]
    return node, names


class Peeking:
    """Whether it may be a secret that a question has only one answer."""

    def __init__(self) -> None:
        self._routines: dict[code.Routine, bool] = {}

    def is_telling(self, ask: code.Ask) -> bool:
        return ask.secret or self._peeks(*ask.offers)

    def _peeks(self, *parts: code.Node) -> bool:
        for node in code.walk(*parts):
            match node:
                case code.Read() if may_be_hidden(node.address):
                    return True
                case code.Var() if node.type.item in (t.THING, t.FACE):
                    return True
                case code.Call() if any(map(self._routine_peeks, code.callees(node))):
                    return True
        return False

    def _routine_peeks(self, routine: code.Routine) -> bool:
        if routine not in self._routines:
            # False until shown otherwise, which ends a recursion.
            self._routines[routine] = False
            self._routines[routine] = self._peeks(*routine.body)
        return self._routines[routine]
