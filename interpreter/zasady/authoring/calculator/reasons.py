"""Why a formula gives its points: the values of the parts that it is worked out from."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import frozen

from zasady.errors import Report, Source, Span
from zasady.language.parse import syntax
from zasady.language.read.nodes import Scalar
from zasady.loading.loaded import Loaded
from zasady.model import types as t
from zasady.model.code import Local, ScorePart
from zasady.positions.formulas import Formulas, Value
from zasady.positions.table import Table


@frozen
class Reason:
    formula: str
    values: dict[str, Value]
    """Under the parts as they are written."""


class Reasons:
    def __init__(self, game: Loaded, table: Table) -> None:
        self._rules, self._table = game.rules, table
        self._draft = game.context.draft
        self._formulas = Formulas(game, Report())
        self._parsed, self._counted = cache(self._parse), cache(self._formulas.counted)
        self._this = cache(lambda type_: Local("this", type_))

    def _parse(self, text: str) -> syntax.Expr | None:
        return self._formulas.parsed(Scalar(text, Span(Source("formula", text), 0, len(text))))

    def of(self, part: ScorePart, seat: int, item: Any = None) -> Reason:
        """Where a part only names a field, such as `score`, the reason is in the item's own formula."""
        text, bound = part.formula, dict.fromkeys(part.points.parameters[1:], item)
        type_ = next((local.type for local in bound), t.NONE)
        kind = self._table.kind_of(type_, item)
        catalogue = self._rules.catalogues.get(kind.catalogue) if kind else None
        field = catalogue.fields.get(text.removeprefix("it.").removeprefix("its ")) if catalogue else None
        if kind and field and field.role == "formula" and not field.parameters and field.holder == type_:
            text, bound = kind.code.get(field.id) or self._default(kind.catalogue, field.id), {self._this(type_): item}
        parsed = self._parsed(text) if text else None
        return Reason(" ".join(text.split()), dict(self._values(parsed, seat, bound)) if parsed else {})

    def _default(self, catalogue: str, field: str) -> str:
        declared = self._draft.game.catalogues[catalogue].value.fields[field].value
        return declared.default.text if isinstance(declared.default, Scalar) else ""

    def _values(self, node: syntax.Expr, seat: int, bound: Mapping[Local, Any]) -> list[tuple[str, Value]]:
        parts = (
            (node.left, self._counted(node.right))
            if isinstance(node, syntax.Binary) and node.operator == "per"
            else _parts(node)
        )
        inner = [pair for part in parts for pair in self._values(part, seat, bound)]
        if isinstance(node, syntax.Access):
            # Of `table(n, ...)` the n is what a reader wants to know, but of `count(...)` the count.
            inner = [(text, it) for text, it in inner if t.NUMBER in (it.type, it.type.item)]
        value = None if inner else self._formulas.value(node, self._table.engine, self._table.slots, seat, bound)
        return [(" ".join(node.span.text.split()), value)] if value and not value.is_constant else inner

    def shown(self, value: Value) -> tuple[t.Type, Any]:
        """Lists of things are counted, as formulas do with them."""
        if value.type == t.ZONE and value.value is not None:
            return t.NUMBER, len(self._table.slots[value.value])
        if value.type.is_list and value.type.item != t.NUMBER:
            return t.NUMBER, len(value.value)
        return value.type, value.value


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
