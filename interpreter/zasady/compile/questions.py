"""Writes the code that lists a question's moves."""

from __future__ import annotations

from zasady.compile.formulas import Formulas
from zasady.compile.guards import Condition, case, write_cases
from zasady.compile.values import Bindings, Value
from zasady.model import code
from zasady.model import types as t
from zasady.model.rules import Zone
from zasady.runtime.slots import FACE_SHIFT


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
        if by_look and not self._is_plain(source):
            items, player = formulas.value(source, self._bound), formulas.value(self._ask.player, self._bound)
            formulas.out.cost += 20 * items.size
            offer = unit.share(unit.parts.offers.offering(label, type_, self._branch))
            formulas.out.line(f"{offer}(S, {self._question}, {items.text}, {player.text})")
            return
        table = moves.naming(label, t.LOOK if by_look else type_)

        def add(item: Value) -> None:
            text = formulas.held(item).text
            if item.known and not by_look:
                self._add(unit.share(table[item.value]), text)
            else:
                self._add(f"{unit.share(table)}[{(by_look or '{}').format(text)}]", text)

        formulas.loops.each(source, self._bound, add)

    def _is_plain(self, source: code.Expr) -> bool:
        """The things come from one zone that the player sees, where their looks tell them apart."""
        while isinstance(source, code.Filter) or (isinstance(source, code.Map) and _is_faces(source)):
            source = source.source
        address = source.address if isinstance(source, code.Read) else None
        if not isinstance(address, code.Address) or not isinstance(address.store, Zone):
            return False
        zone, player = address.store, self._ask.player
        owner = address.args[zone.per.index(t.PLAYER)] if zone.seen_by == "owner" else None
        is_own = isinstance(owner, code.Var) and isinstance(player, code.Var) and owner.local is player.local
        return (is_own or zone.seen_by == "all") and self._formulas.unit.parts.offers.tell_apart_by_look(zone)


def _is_faces(node: code.Map) -> bool:
    body = node.body
    if not isinstance(body, code.Prim) or not body.template.startswith("FACES["):
        return False
    return isinstance(body.args[0], code.Var) and body.args[0].local is node.local
