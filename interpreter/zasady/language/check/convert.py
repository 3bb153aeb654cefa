"""Which types stand in for which, and the small expressions that everything else is made of."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import evolve

from zasady.errors import Span
from zasady.language.check import size
from zasady.language.check.scope import Scope, var
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Const, Expr
from zasady.model.types import Type

TRUE = Const(t.FLAG, True)
NOTHING = Const(t.NONE, None)

_LOOKS = {"thing": op.THING_LOOK, "face": op.FACE_LOOK, "space": op.SPACE_LOOK, "kind": op.CERTAIN}


def number(value: int) -> Const:
    return Const(t.NUMBER, value)


def blank(type_: Type) -> Const:
    return Const(type_, type_.blank)


def apply(operation: op.Operation, *args: Expr) -> Apply:
    """For an operation whose row gives the very type of its result."""
    assert operation.gives
    return Apply(operation.gives, operation, args)


def listed(type_: Type, *items: Expr) -> Apply:
    return Apply(type_, op.LISTED, items)


def alone(item: Expr, type_: Type) -> Expr:
    """A list of the item, or an empty one for none."""
    return unless_none(item, lambda found: listed(type_, found))


def certain(value: Expr) -> bool:
    """It is never none."""
    if isinstance(value, Const):
        return value.value is not None
    return value.local.certain if isinstance(value, code.Var) else not value.type.may_be_none


def negate(test: Expr) -> Expr:
    return Const(t.FLAG, not test.value) if isinstance(test, Const) else apply(op.NEGATE, test)


def both(left: Expr | None, right: Expr) -> Expr:
    return code.Logic(t.FLAG, "and", left, right) if left else right


def equal(left: Expr, right: Expr) -> Expr:
    by_type = {"list": op.EQUAL_LISTS, "amounts": op.EQUAL_LISTS, "sort": op.EQUAL_SORTS}
    return apply(by_type.get(left.type.base, op.EQUAL), left, right)


def compare(left: Expr, sign: str, right: Expr) -> Expr:
    operation = op.LESS if sign in ("<", ">") else op.AT_MOST
    return apply(operation, left, right) if sign in ("<", "<=") else apply(operation, right, left)


def is_none(value: Expr) -> Expr:
    return apply(op.IS_NONE, value)


def once(value: Expr, build: Callable[[Expr], Expr]) -> Expr:
    """Build an expression that may mention `value` many times, while working it out once."""
    if isinstance(value, Const | code.Var):
        return build(value)
    local = code.Local("value", value.type)
    body = build(var(local))
    return code.Bind(body.type, local, value, body)


def unless_none(value: Expr, build: Callable[[Expr], Expr]) -> Expr:
    if certain(value):
        return build(value)

    def guarded(bound: Expr) -> Expr:
        result = build(bound)
        return code.Cond(result.type, is_none(bound), blank(result.type), result)

    return once(value, guarded)


def look(value: Expr) -> Expr:
    return Apply(t.LOOK, _LOOKS[value.type.base], (value,))


def matches(value: Expr, sort: Expr) -> Expr:
    return unless_none(value, lambda found: code.Matches(t.FLAG, look(found), sort))


def item_of(source: Expr, name: str = "it") -> code.Local:
    return code.Local(name, source.type.item or t.NONE, certain=True)


def keep(source: Expr, test: Callable[[Expr], Expr]) -> code.Filter:
    item = item_of(source)
    return code.Filter(source.type, source, item, test(var(item)))


def mapped(source: Expr, item: code.Local, body: Expr) -> Expr:
    """`body` for each item; lists are joined into one, and each none is left out."""
    if body.type == t.ZONE:
        body = code.Read(t.THINGS, body)
    if body.type.is_list:
        return code.Map(body.type, source, item, body, flatten=True)
    result = code.Map(t.list_of(body.type), source, item, body)
    return result if certain(body) else keep(result, lambda found: negate(is_none(found)))


def reduce(scope: Scope, operator: str, source: Expr, result: Type) -> Expr:
    if operator in ("count", "any") and isinstance(source, code.Read):
        scope.game.blind.add(source.address)
    return code.Reduce(result, operator, source)  # type: ignore[arg-type]


def as_list(value: Expr) -> Expr | None:
    if value.type == t.ZONE:
        return code.Read(t.THINGS, value)
    return value if value.type.is_list else None


def convert(scope: Scope, value: Expr, wanted: Type) -> Expr | None:
    """`value` as the wanted type, or None if it cannot be one."""
    found = value.type
    if found == wanted:
        return value
    if found == t.NONE:
        return Const(wanted, None) if wanted.may_be_none else None
    if wanted.is_list:
        return _to_list(scope, value, wanted)
    if wanted == t.FLAG:
        items = as_list(value)
        return reduce(scope, "any", items, t.FLAG) if items and items.type.item != t.FLAG else None
    if wanted == t.SORT:
        return _to_sort(scope, value)
    if wanted == t.LOOK:
        return value if found.has_kind else None
    if (found, wanted) == (t.FACE, t.THING):
        return unless_none(value, lambda face: apply(op.THING_OF, face))
    if (found, wanted) == (t.THING, t.FACE):
        return unless_none(value, lambda thing: apply(op.FACE_OF, thing))
    if found.base == "kind":
        return _from_kind(scope, value, wanted)
    return None


def _count_items(scope: Scope, value: Const) -> None:
    if value.type.is_list:
        span = scope.routine.span if scope.routine else scope.game.draft.game.span
        size.spend(scope.game, "items", len(value.value), span)


def _to_list(scope: Scope, value: Expr, wanted: Type) -> Expr | None:
    items = as_list(value)
    if items is None or wanted.item is None or items.type == wanted:
        return items
    if items.type.item is None:
        return Const(wanted, ())
    if isinstance(items, Const):
        _count_items(scope, items)
        each = [convert(scope, Const(items.type.item, value), wanted.item) for value in items.value]
        if each and all(isinstance(value, Const) for value in each):
            return Const(wanted, tuple(value.value for value in each if isinstance(value, Const)))
    item = item_of(items)
    body = convert(scope, var(item), wanted.item) if wanted.item != t.FLAG else None
    return code.Map(wanted, items, item, body) if body else None


def _to_sort(scope: Scope, value: Expr) -> Expr | None:
    if (value.type.item or value.type).base != "kind":
        return None
    if not isinstance(value, Const):
        return apply(op.SORT_OF, value) if value.type.is_list else unless_none(value, partial(apply, op.KIND_SORT))
    _count_items(scope, value)
    mask = 0
    for kind in value.value if value.type.is_list else [value.value]:
        mask |= 0 if kind is None else scope.game.kind_sorts[kind]
    return Const(t.SORT, mask)


def _from_kind(scope: Scope, value: Expr, wanted: Type) -> Expr | None:
    board = scope.game.board
    if wanted == t.KIND:
        return evolve(value, type=wanted)
    if wanted == t.SPACE and isinstance(value, Const) and value.value in board.kinds and not board.region:
        return Const(t.SPACE, board.kinds.index(value.value))
    own = scope.game.kind_ranges.get(value.type.catalogue or "")
    if wanted == t.SPACE and own and not board.region and set(own) <= set(board.kinds):
        return unless_none(value, partial(apply, op.REGION_SPACE, Const(t.REGION, 0)))
    if wanted.base != "kind" or not wanted.catalogue:
        return None
    members = scope.game.kind_ranges[wanted.catalogue]
    if isinstance(value, Const):
        return Const(wanted, value.value) if value.value is None or value.value in members else None
    if value.type == t.KIND:

        def if_member(kind: Expr) -> Expr:
            is_member = both(compare(number(members.start), "<=", kind), compare(kind, "<", number(members.stop)))
            return code.Cond(wanted, is_member, evolve(kind, type=wanted), blank(wanted))

        return unless_none(value, if_member)
    return None


def require(scope: Scope, value: Expr, wanted: Type, span: Span, advice: str = "") -> Expr:
    converted = convert(scope, value, wanted)
    if converted is not None:
        return converted
    text = " ".join(span.text.split())
    if hidden := hidden_it(scope, value):
        advice = hidden
    elif value.type == t.PLACEMENT and wanted in (t.SPACE, t.ZONE):
        advice = f"Its first cell is '{text}.space'." if wanted == t.SPACE else f"Write 'lay TILE at {text}'."
    elif value.type == t.SPACE and wanted in (t.ZONE, t.THINGS):
        zone = next((it.id for it in scope.game.zones.values() if it.per == (t.SPACE,)), None)
        advice = f"Things lie in its zone: '{text}.{zone}'." if zone else "Declare a zone with 'per: space' for things."
    elif not advice and wanted == t.NUMBER and as_list(value):
        advice = f"For how many there are, write count({text})."
    elif t.THING in (wanted, wanted.item) and (value.type == t.SORT or value.type.base == "kind"):
        advice = f"Say which: 'first({text} in ZONE)' for one, or '{text} in ZONE' for all."
    elif wanted == t.ANY_LIST and value.type == t.SORT:
        advice = f"Say where to find them, as in '{text} in {_list_with(scope, value)}'."
    elif wanted == t.ZONE and value.type == t.THINGS and " or else " in text:
        advice = "'or else' gives things, not a zone. Write 'ONE if any(ONE) else OTHER'."
    elif not advice and wanted == t.FLAG and value.type == t.NUMBER:
        advice = f"Compare it, as in '{text} > 0'."
    elif (
        not advice and wanted == t.FLAG and (value.type == t.SORT or (isinstance(value, Const) and value.type.has_kind))
    ):
        advice = f"Write 'it is {text}' or '{text} in ZONE'; put several in brackets: 'it is (one or other)'."
    elif not advice and wanted == t.FLAG and value.type.may_be_none:
        advice = f"Write '{text} is not none'."
    raise scope.fail(span, "wrong-type", f"This needs {wanted}, but '{text}' is {value.type}. {advice}".strip())


def hidden_it(scope: Scope, value: Expr) -> str:
    """Advice for an `it` of the wrong type, if it hides another."""
    each = [local for local in scope.subjects if local.name == "it"]
    if not (isinstance(value, code.Var) and len(each) > 1 and value.local is each[-1] and each[-2].type != value.type):
        return ""
    return (
        f"This 'it' hides the outer one, which is {each[-2].type}. "
        "Give that one a name, by writing its list as 'NAME from LIST' in a function or in a score part's 'each'."
    )


def _list_with(scope: Scope, sort: Expr) -> str:
    """A catalogue that has kinds of this sort."""
    kinds = sort.value if isinstance(sort, Const) else 0
    return next((name for name, span in scope.game.kind_ranges.items() if any(kinds >> it & 1 for it in span)), "LIST")


def common(scope: Scope, values: list[Expr]) -> list[Expr] | None:
    """The values converted to one type, if there is one that they all fit."""
    found = list(dict.fromkeys(value.type for value in values))
    if len(found) == 1:
        return values
    items = {(it.item or it).base for it in found} - {"none", "list"}
    wider = [t.THING, t.THINGS, t.KIND, t.list_of(t.KIND)] if items <= {"kind"} or items <= {"thing", "face"} else []
    for wanted in (*wider, *found):
        if wanted in (t.FLAG, t.ANY_LIST):
            continue
        narrowest = [it for it in found if it not in (t.NONE, t.ANY_LIST)]
        wanted = narrowest[0] if len(narrowest) == 1 else wanted
        converted = [convert(scope, value, wanted) for value in values]
        if all(converted):
            return [value for value in converted if value]
    return None
