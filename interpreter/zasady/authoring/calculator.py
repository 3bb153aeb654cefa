"""The score calculator: every point of a table, with its reason, from the formulas that play uses."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

from zasady.engine.queries.scoring import Scored
from zasady.errors import PlayError, Report, Source, Span
from zasady.language.parse import syntax
from zasady.language.read.nodes import Scalar
from zasady.model import types as t
from zasady.model.code import Local, ScorePart
from zasady.positions import Opening
from zasady.positions.formulas import Formulas, Value
from zasady.positions.setup import set_table
from zasady.text.phrases import worded
from zasady.text.wording import say

Json = dict[str, Any]

_REDRAWS = 8


def calculate(opening: Opening, lang: str) -> Json:
    """The scores, the winners, and for each seat the parts of its score; as plain data."""
    table, sheet = opening.setup.table, _Sheet(opening, lang)
    try:
        scores = table.machine().scores()
        parts = [[sheet.part(it, seat) for it in table.score_parts(seat)] for seat in range(len(scores))]
    except PlayError as error:
        raise opening.setup.blame(error, table) from None
    winners = table.winners or (table.machine().leaders() if opening.game.program.parts else ())
    breakdown = [{"seat": seat, "total": total, "parts": parts[seat]} for seat, total in enumerate(scores)]
    return {"scores": scores, "winners": list(winners), "breakdown": breakdown}


def doubt_unspecified(opening: Opening, scores: list[int], report: Report) -> None:
    """Warn if other draws of the unspecified things give other scores."""
    setup, table = opening.setup, opening.setup.table
    unspecified = {thing: it.span for thing, it in setup.pieces.items() if not it.faces and it.disguise is None}
    for seed in range(1, _REDRAWS + 1) if unspecified else ():
        other = set_table(table.engine, setup.position, seed, Report())
        if other and other.table.machine().scores() != scores:
            shown = min(unspecified, key=lambda thing: not table.layout.sees(None, table.zone_of(thing)))
            message = "The scores depend on things that are given only as a number. Name them."
            report.warn(unspecified[shown], "score-by-chance", message)
            return


class _Sheet:
    def __init__(self, opening: Opening, lang: str) -> None:
        self._game, self._table, self._pieces = opening.game, opening.setup.table, opening.setup.pieces
        self._formulas, self._lang = Formulas(opening.game, Report()), lang
        self._parsed, self._counted = cache(self._parse), cache(self._formulas.counted)
        self._this = cache(lambda type_: Local("this", type_))

    def _parse(self, text: str) -> syntax.Expr | None:
        return self._formulas.parsed(Scalar(text, Span(Source("formula", text), 0, len(text)))) if text else None

    def part(self, scored: Scored, seat: int) -> Json:
        part = scored.part
        found = {"id": part.id, "name": part.title(self._lang), "points": scored.points}
        if part.items is None:
            return found | self._reason(part, seat)
        listed = {item for item, _ in scored.items}
        return found | {"items": [self._item(part, seat, *pair, listed) for pair in scored.items]}

    def _item(self, part: ScorePart, seat: int, item: Any, points: int, listed: set[Any]) -> Json:
        table, type_ = self._table, part.points.parameters[1].type
        kind, piece = table.kind_of(type_, item), self._pieces.get(item) if type_ == t.THING else None
        carrier = table.layout.carrier_at[table.zone_of(item)] if type_ == t.THING else None
        return {
            "kind": kind and kind.id,
            "name": table.title(type_, item, self._lang),
            "line": piece and piece.span.line,
            "carried": carrier in listed,
            "points": points,
            **self._reason(part, seat, item),
        }

    def _reason(self, part: ScorePart, seat: int, item: Any = None) -> Json:
        """Where a part only names a field, such as `score`, the reason is in the item's own formula."""
        text, bound = part.formula, dict.fromkeys(part.points.parameters[1:], item)
        type_ = next((local.type for local in bound), t.NONE)
        kind = self._table.kind_of(type_, item)
        catalogue = self._game.rules.catalogues.get(kind.catalogue) if kind else None
        field = catalogue.fields.get(_field_named(self._parsed(text))) if catalogue else None
        if kind and field and field.role == "formula" and not field.parameters and field.holder == type_:
            text, bound = kind.code.get(field.id) or self._default(kind.catalogue, field.id), {self._this(type_): item}
        parsed = self._parsed(text)
        values = {written: self._shown(it) for written, it in (self._values(parsed, seat, bound) if parsed else ())}
        formula = " ".join(text.split())
        declared = self._game.context.draft.game.score[part.id].value
        own = declared.words.get(self._lang) if declared.words else None
        return {"formula": formula, "values": values, "reason": self._in_words(formula, values, own)}

    def _in_words(self, formula: str, values: Mapping[str, Any], own: str | None) -> str:
        lang, describer = self._lang, self._game.rules.describer

        def shown(value: object) -> str:
            if isinstance(value, list):
                return ", ".join(map(str, value)) or "–"
            return say(str(value).lower(), lang) if isinstance(value, bool) else str(value)

        if not formula or formula.lstrip("-").isdecimal():
            return own or ""
        rule = own or describer.formula(formula, lang)
        if list(values) == [formula] or not values:
            return rule
        if len(values) == 1:
            return f"{rule}  ({worded('here', lang, *map(shown, values.values()))})"
        return f"{rule}  ({', '.join(f'{describer.formula(text, lang)}: {shown(it)}' for text, it in values.items())})"

    def _default(self, catalogue: str, field: str) -> str:
        declared = self._game.context.draft.game.catalogues[catalogue].value.fields[field].value
        return declared.default.text if isinstance(declared.default, Scalar) else ""

    def _values(self, node: syntax.Expr, seat: int, bound: Mapping[Local, Any]) -> list[tuple[str, Value]]:
        """Of the parts that a formula is worked out from, each as it is written."""
        parts = _parts(node)
        if isinstance(node, syntax.Binary) and node.operator == "per":
            parts = node.left, self._counted(node.right)
        inner = [pair for part in parts for pair in self._values(part, seat, bound)]
        if isinstance(node, syntax.Access):
            # Of `table(n, ...)` the n is what a reader wants to know, but of `count(...)` the count.
            inner = [(text, it) for text, it in inner if t.NUMBER in (it.type, it.type.item)]
        value = None if inner else self._formulas.value(node, self._table, seat, bound)
        return [(" ".join(node.span.text.split()), value)] if value and not value.is_constant else inner

    def _shown(self, found: Value) -> Any:
        """Lists of things are counted, as formulas do with them."""
        type_, value = found.type, found.value
        if type_ == t.ZONE and value is not None:
            return len(self._table.at(value))
        if type_.is_list:
            return list(value) if type_.item == t.NUMBER else len(value)
        return value if type_ in (t.NUMBER, t.FLAG) else self._table.title(type_, value, self._lang) or value


def _field_named(node: syntax.Expr | None) -> str:
    """The name in `score`, `it.score` or `its score`; otherwise empty."""
    match node:
        case syntax.Name(text=name) | syntax.Access(name=syntax.Name(text=name), receiver=syntax.Name(text="it")):
            return name
    return ""


def _parts(node: syntax.Expr) -> tuple[syntax.Expr, ...]:
    match node:
        case syntax.Brackets():
            return (node.inner,)
        case syntax.Unary():
            return (node.operand,)
        case syntax.Binary() if node.operator not in ("in", "not in"):
            return node.left, node.right
        case syntax.Conditional():
            return (node.test, node.then, *([node.otherwise] if node.otherwise else []))
        case syntax.Gather():
            return (node.source,) if node.source else ()
        case syntax.Access():
            return node.args
    return ()
