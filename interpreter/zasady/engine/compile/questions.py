"""Writes the code that lists a question's moves."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from zasady.engine.compile.analysis import formula_of
from zasady.engine.compile.formulas import Formulas
from zasady.engine.compile.guards import Condition, case, write_cases
from zasady.engine.compile.values import Bindings, Value
from zasady.engine.tables.slots import FACE_SHIFT
from zasady.model import code
from zasady.model import types as t
from zasady.model.rules import Zone

_MOST_VALUES_FOLLOWED = 8
_MOST_CASES = 30
_Place = tuple[Zone | None, code.Local | None]
_Names = dict[code.Local, Any]
"""What each name stands for: an expression, and the names in that."""


def write_moves(formulas: Formulas, ask: code.Ask, bound: Bindings) -> Value:
    """A dict from each move to its item, or with branches to (branch, item)."""
    moves, out = formulas.unit.parts.moves, formulas.out
    branches = [index if ask.branch else None for index in range(len(ask.offers))]
    if not any(offer.source or offer.test for offer in ask.offers):
        pairs = zip(ask.offers, branches, strict=True)
        fixed = {moves.bare(offer.label): None if branch is None else (branch, None) for offer, branch in pairs}
        return formulas.constant(fixed)
    question = out.name()
    out.line(f"{question} = {{}}")
    for offer, branch in zip(ask.offers, branches, strict=True):
        conditions = [Condition(offer.test, bound, out.origin)] if offer.test else []
        write_cases(out, case(formulas, conditions, _Offering(formulas, ask, offer, branch, bound, question).write))
    return Value(question)


class _Offering:
    def __init__(
        self, formulas: Formulas, ask: code.Ask, offer: code.Offer, branch: int | None, bound: Bindings, question: str
    ) -> None:
        self._formulas, self._ask, self._offer = formulas, ask, offer
        self._branch, self._bound, self._question = branch, bound, question
        self._steps = _MOST_VALUES_FOLLOWED

    def _add(self, move: str, item: str) -> None:
        meaning = item if self._branch is None else f"({self._branch}, {item})"
        self._formulas.out.line(f"{self._question}[{move}] = {meaning}")

    def write(self) -> None:
        formulas, label, source = self._formulas, self._offer.label, self._offer.source
        unit, moves = formulas.unit, formulas.unit.parts.moves
        if source is None:
            self._add(unit.share(moves.bare(label)), "None")
            return
        type_ = source.type.item or t.NONE
        by_look = {t.THING: "S[{}]", t.FACE: f"({{}} >> {FACE_SHIFT})"}.get(type_)
        zones = list(islice(self._zones(source, {}), _MOST_CASES)) if by_look else []
        if by_look and not self._is_plain(zones):
            items, player = formulas.value(source, self._bound), formulas.value(self._ask.player, self._bound)
            formulas.out.cost += 20 * items.size
            offering = unit.parts.offers.offering(label, type_, self._branch, may_be_hidden=not _are_open(zones))
            offer = unit.share(offering)
            formulas.out.line(f"{offer}(S, {self._question}, {items.text}, {player.text})")
            return
        table = moves.naming(label, t.LOOK if by_look else type_)

        def add(item: Value) -> None:
            text = formulas.held(item).text
            if item.known and not by_look:
                self._add(unit.share(table[item.value]), text)
            elif by_look:
                look = by_look.format(text)
                self._add(f"{unit.share(moves.made(label))}[{look}] or {unit.share(table)}[{look}]", text)
            else:
                self._add(f"{unit.share(table)}[{text}]", text)

        formulas.loops.each(source, self._bound, add)

    def _is_plain(self, zones: list[_Place]) -> bool:
        """The things come from one zone that the player sees, where their looks tell them apart."""
        zone, owner = zones[0] if len(set(zones)) == 1 and len(zones) < _MOST_CASES else (None, None)
        if zone is None or not self._formulas.unit.parts.offers.tell_apart_by_look(zone):
            return False
        player = self._ask.player
        return zone.seen_by == "all" or (
            zone.seen_by == "owner" and isinstance(player, code.Var) and owner is player.local
        )

    def _zones(self, source: code.Expr, names: _Names) -> Iterator[_Place]:
        """Each zone, with its player, that the things may be taken from; None for any other list."""
        source, names = _resolved(source, names)
        routine = source.target if isinstance(source, code.Call) else None
        if isinstance(source, code.Filter) or (isinstance(source, code.Map) and _is_faces(source)):
            yield from self._zones(source.source, names)
        elif isinstance(source, code.Cond):
            yield from self._zones(source.then, names)
            yield from self._zones(source.otherwise, names)
        elif isinstance(source, code.Bind):
            yield from self._zones(source.body, names | {source.local: (source.value, names)})
        elif (
            isinstance(source, code.Call) and isinstance(routine, code.Routine) and self._steps and formula_of(routine)
        ):
            self._steps -= 1
            arguments = {local: (it, names) for local, it in zip(routine.parameters, source.args, strict=True)}
            yield from self._zones(formula_of(routine) or source, arguments)
        else:
            yield _zone_read(source, names)


def _are_open(zones: list[_Place]) -> bool:
    """Everyone sees all the zones that the things may come from."""
    return len(zones) < _MOST_CASES and all(zone and zone.seen_by == "all" for zone, _ in zones)


def _resolved(node: code.Expr, names: _Names) -> tuple[code.Expr, _Names]:
    while isinstance(node, code.Var) and node.local in names:
        node, names = names[node.local]
    return node, names


def _zone_read(node: code.Expr, names: _Names) -> tuple[Zone | None, code.Local | None]:
    address = node.address if isinstance(node, code.Read) else None
    if not isinstance(address, code.Address) or not isinstance(address.store, Zone) or len(address.args) > 1:
        return None, None
    owner = _resolved(address.args[0], names)[0] if address.args else None
    if owner and not isinstance(owner, code.Var):
        return None, None
    return address.store, owner.local if isinstance(owner, code.Var) else None


def _is_faces(node: code.Map) -> bool:
    body = node.body
    if not isinstance(body, code.Prim) or not body.template.startswith("FACES["):
        return False
    return isinstance(body.args[0], code.Var) and body.args[0].local is node.local
