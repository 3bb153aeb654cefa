"""Checks formulas: gives each part a type, and turns it into checked code."""

from __future__ import annotations

import operator
from collections.abc import Callable

from attrs import evolve

from zasady.language.check import convert as c
from zasady.language.check import doubts, names, statements
from zasady.language.check.context import Abort
from zasady.language.check.scope import Scope, var
from zasady.language.parse import parse_formula
from zasady.language.parse import syntax as s
from zasady.language.read.nodes import Scalar
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Const, Expr

_ARITHMETIC: dict[str, tuple[op.Operation, Callable[[int, int], int]]] = {
    "+": (op.ADD, operator.add),
    "-": (op.SUBTRACT, operator.sub),
    "*": (op.MULTIPLY, operator.mul),
    "/": (op.DIVIDE, operator.floordiv),
    "%": (op.REMAINDER, operator.mod),
}
_SORTS = {op.BOTH_SORTS: operator.and_, op.EITHER_SORT: operator.or_, op.OTHER_SORT: operator.xor}
_NOUNS = ("card", "thing")


def parsed(scope: Scope, text: Scalar) -> s.Expr:
    names.refuse_verb(scope.enter(text.span), text)
    node = parse_formula(text, scope.game.report)
    if node is None:
        raise Abort
    return node


def formula(scope: Scope, text: Scalar, wanted: t.Type | None = None) -> Expr:
    node = parsed(scope, text)
    return expect(scope, node, wanted) if wanted else check(scope, node)


def expect(scope: Scope, node: s.Expr, wanted: t.Type) -> Expr:
    if isinstance(node, s.Conditional) and wanted not in (t.ANY_LIST, t.LOOK):
        return conditional(scope, node, c.blank(wanted), wanted)
    if isinstance(node, s.Brackets):
        return expect(scope, node.inner, wanted)
    return c.require(scope, check(scope, node), wanted, node.span)


def check(scope: Scope, node: s.Expr, *, as_flags: bool = False) -> Expr:
    """With `as_flags`, what a `for each` gathers is a condition on each item."""
    match node:
        case s.Number():
            return c.number(node.value)
        case s.Name():
            return names.resolve(scope, s.Access(node.span, node, None, ()))
        case s.Access():
            return names.resolve(scope, node)
        case s.Brackets():
            return check(scope, node.inner)
        case s.ListOf():
            return _list(scope, node)
        case s.Unary(operator="-"):
            return arithmetic(scope, node, "-", c.number(0), expect(scope, node.operand, t.NUMBER))
        case s.Unary():
            return _not(scope, node)
        case s.Binary():
            return _binary(scope, node)
        case s.Where():
            return where(scope, node, "it")
        case s.Conditional():
            return conditional(scope, node)
        case s.Gather():
            inner = scope.child()
            source, item = statements.going_through(inner, node.name, node.source)
            inner.settles = None
            body = expect(inner, node.body, t.FLAG) if as_flags else check(inner, node.body)
            if node.source:
                scope.game.named_players.append((node.name.span, item, (body,)))
            return c.mapped(source, item, body)
        case s.From():
            message = (
                f"Nothing here could use the name '{node.name.text}', so leave out '{node.name.text} from'. It belongs "
                "in a score part's 'each', or before a condition or measure, as in 'any(card from hand, card is ...)'."
            )
            raise scope.fail(node.span, "wrong-phrase", message)
    raise AssertionError(node)


def with_item(scope: Scope, node: s.Expr) -> tuple[Expr, code.Local]:
    """A list to go through and its item, which is `it` unless the list is written as `NAME from LIST`."""
    if not isinstance(node, s.From):
        source = items(scope, node)
        return source, c.item_of(source)
    source = items(scope, node.source, node.name.text)
    return source, scope.new_local(node.name, c.item_of(source).type, certain=True)


def items(scope: Scope, node: s.Expr, name: str = "it") -> Expr:
    """A list to go through. In its `where`, `name` means the same as `it`."""
    source = where(scope, node, name) if isinstance(node, s.Where) else expect(scope, node, t.ANY_LIST)
    if source.type.item is None:
        raise scope.fail(node.span, "wrong-type", "This list is always empty.")
    return source


def where(scope: Scope, node: s.Where, name: str) -> Expr:
    source = items(scope, node.source, name)
    item = c.item_of(source, name)
    test = expect(scope.about(item), node.test, t.FLAG)
    doubts.note_nesting(scope, item, test, node.test)
    doubts.note_bare_cell(scope, source, item, test, node.test)
    return code.Filter(source.type, source, item, test)


def conditional(scope: Scope, node: s.Conditional, fallback: Expr | None = None, wanted: t.Type | None = None) -> Expr:
    """`fallback` is the result of a last `if` that has no `else`."""

    def branch(part: s.Expr) -> Expr:
        return expect(scope, part, wanted) if wanted else check(scope, part)

    then, test = branch(node.then), expect(scope, node.test, t.FLAG)
    if isinstance(node.otherwise, s.Conditional):
        otherwise = conditional(scope, node.otherwise, fallback, wanted)
    elif node.otherwise:
        otherwise = branch(node.otherwise)
    elif then.type.base in ("amounts", "choice"):
        raise scope.fail(node.span, "wrong-type", "This needs an 'else' with the other result.")
    else:
        # With no other zone to give, it is the zone's things, or none of them.
        then = then if wanted or fallback else c.as_list(then) or then
        otherwise = fallback or c.blank(then.type)
    pair = c.common(scope, [then, otherwise])
    if pair is None:
        raise scope.fail(
            node.span, "wrong-type", f"This is {then.type} in one case, but {otherwise.type} in the other."
        )
    if isinstance(test, Const):
        return pair[0] if test.value else pair[1]
    return code.Cond(pair[0].type, test, pair[0], pair[1])


def _list(scope: Scope, node: s.ListOf) -> Expr:
    if not node.items:
        return Const(t.ANY_LIST, ())
    values = c.common(scope, [check(scope, item) for item in node.items])
    if values is None or values[0].type.base in ("list", "none", "choice", "amounts"):
        raise scope.fail(node.span, "wrong-type", "A list holds single items of one type. Join lists with +.")
    type_ = t.list_of(values[0].type)
    constants = [value.value for value in values if isinstance(value, Const)]
    if len(constants) == len(values):
        return Const(type_, tuple(value for value in constants if value is not None))
    listed = c.listed(type_, *values)
    return listed if all(map(c.certain, values)) else c.keep(listed, lambda item: c.negate(c.is_none(item)))


def _is_sort(value: Expr) -> bool:
    return value.type == t.SORT or value.type.base == "kind"


def _not(scope: Scope, node: s.Unary) -> Expr:
    value = check(scope, node.operand)
    if not _is_sort(value):
        return c.negate(c.require(scope, value, t.FLAG, node.operand.span))
    everything = Const(t.SORT, (1 << len(scope.game.kinds)) - 1)
    return _sorts(everything, op.OTHER_SORT, c.require(scope, value, t.SORT, node.span))


def _sorts(left: Expr, operation: op.Operation, right: Expr) -> Expr:
    if isinstance(left, Const) and isinstance(right, Const):
        return Const(t.SORT, _SORTS[operation](left.value, right.value))
    return c.apply(operation, left, right)


def _binary(scope: Scope, node: s.Binary) -> Expr:
    sign = node.operator
    if sign in ("is", "is not"):
        test = _is(scope, node)
        return test if sign == "is" else c.negate(test)
    left = check(scope, node.left)
    if sign == "or else":
        return _or_else(scope, node, left)
    if sign in ("in", "not in"):
        found = among(scope, left, items(scope, node.right), node)
        doubts.note_lost_addition(scope, left, node)
        return found if sign == "in" else c.negate(c.reduce(scope, "any", found, t.FLAG))
    if sign in ("and", "or"):
        return _logic(scope, node, left)
    if sign == "per":
        counted = c.as_list(right := check(scope, without_noun(scope, node.right)))
        times = c.reduce(scope, "count", counted, t.NUMBER) if counted else right
        advice = "Say where to count them, as in '2 per TAG in ZONE'."
        times = c.require(scope, times, t.NUMBER, node.right.span, advice)
        return arithmetic(scope, node, "*", c.require(scope, left, t.NUMBER, node.left.span), times)
    right = check(scope, node.right)
    if sign in ("<", ">", "<=", ">=") and left.type.base == "kind":
        return c.compare(left, sign, c.require(scope, right, left.type, node.right.span))
    if sign in ("+", "-") and c.as_list(left):
        return combine(scope, node, sign, left, right, node.right)
    is_joining = sign == "+" and c.as_list(right) and left.type != t.NUMBER
    advice = f"To join it to a list, write [{node.left.span.text}]." if is_joining else ""
    left = c.require(scope, left, t.NUMBER, node.left.span, advice)
    right = c.require(scope, right, t.NUMBER, node.right.span)
    if sign == "..":
        return c.apply(op.NUMBERS, left, right)
    return arithmetic(scope, node, sign, left, right) if sign in _ARITHMETIC else c.compare(left, sign, right)


def without_noun(scope: Scope, node: s.Expr) -> s.Expr:
    """Where things are counted, `card in hand` is all of `hand`."""
    if isinstance(node, s.Where):
        return evolve(node, source=without_noun(scope, node.source))
    if isinstance(node, s.Binary) and node.operator == "in":
        noun = s.word(node.left)
        if noun in _NOUNS and noun not in scope.locals and noun not in scope.game.names:
            return node.right
        catalogue = scope.game.catalogues.get(noun or "")
        if catalogue and catalogue.one == noun and catalogue.holder == t.THING and noun not in scope.locals:
            items = node.right.span.text
            message = (
                f"This counts every card, also several of one {noun}. For how many different {noun} there are, "
                f"write 'different({items})'. For the cards, write 'card in {items}'."
            )
            scope.game.doubt(node.span, "counts-cards", message)
    return node


def _or_else(scope: Scope, node: s.Binary, left: Expr) -> Expr:
    right = check(scope, node.right)
    pair = c.common(scope, [c.as_list(left) or left, (c.as_list(left) and c.as_list(right)) or right])
    if pair is None or not (pair[0].type.is_list or pair[0].type.may_be_none):
        message = "'or else' stands between two lists of one type, or after something that may be none."
        raise scope.fail(node.span, "wrong-type", message)

    def first_or_second(first: Expr) -> Expr:
        is_there = code.Reduce(t.FLAG, "any", first) if first.type.is_list else c.negate(c.is_none(first))
        return code.Cond(first.type, is_there, first, pair[1])

    return c.once(pair[0], first_or_second)


def _logic(scope: Scope, node: s.Binary, left: Expr) -> Expr:
    is_and = node.operator == "and"
    if _is_sort(left):
        right = check(scope, node.right)
        advice = "Put tags in brackets: '(one or other) in ZONE'."
        pair = c.require(scope, left, t.SORT, node.left.span), c.require(scope, right, t.SORT, node.right.span, advice)
        return _sorts(pair[0], op.BOTH_SORTS if is_and else op.EITHER_SORT, pair[1])
    left, right = c.require(scope, left, t.FLAG, node.left.span), expect(scope, node.right, t.FLAG)
    if isinstance(left, Const):
        return right if left.value == is_and else left
    return code.Logic(t.FLAG, "and" if is_and else "or", left, right)


def arithmetic(scope: Scope, node: s.Expr | s.Statement, sign: str, left: Expr, right: Expr) -> Expr:
    operation, fold = _ARITHMETIC[sign]
    if isinstance(right, Const) and sign in "/%" and right.value == 0:
        raise scope.fail(node.span, "wrong-value", "This divides by zero.")
    if isinstance(left, Const) and isinstance(right, Const):
        if abs(fold(left.value, right.value)) > limits.NUMBER:
            raise scope.fail(node.span, "too-large", f"Numbers go up to {limits.NUMBER:,}.")
        return c.number(fold(left.value, right.value))
    return c.apply(operation, left, right)


def combine(scope: Scope, node: s.Expr | s.Statement, sign: str, left: Expr, right: Expr, written: s.Expr) -> Expr:
    """A list with more items, or with fewer."""
    first = c.require(scope, left, t.ANY_LIST, node.span)
    second = c.as_list(right)
    if second is None or first.type.item == t.ZONE:
        item = c.require(scope, right, first.type.item or right.type, written.span)
        second = c.alone(item, t.list_of(item.type))
    pair = c.common(scope, [first, second])
    if pair is None:
        raise scope.fail(node.span, "wrong-type", f"This mixes {first.type} with {second.type}.")
    if sign == "+":
        return code.Concat(pair[0].type, pair[0], pair[1])
    return Apply(pair[0].type, op.WITHOUT, tuple(pair))


def _is(scope: Scope, node: s.Binary) -> Expr:
    left, word = check(scope, node.left), s.word(node.right)
    if left.type.base == "choice" and isinstance(left, Const):
        choices = scope.game.options[left.type.catalogue or ""].choices
        if word not in choices:
            raise scope.game.unknown(
                node.right.span, f"setting of '{left.type.catalogue}' called", node.right.span.text, choices
            )
        return Const(t.FLAG, left.value == choices.index(word))
    if word == "empty":
        return c.negate(c.reduce(scope, "any", c.require(scope, left, t.ANY_LIST, node.left.span), t.FLAG))
    return same(scope, left, check(scope, node.right), node)


def same(scope: Scope, left: Expr, right: Expr, node: s.Expr) -> Expr:
    """What `left is right` means for these types."""
    if right.type == t.NONE and left.type.may_be_none:
        return c.is_none(left)
    if right.type.has_kind and right.type.base != "kind" and _is_sort(left):
        left, right = right, left
    is_group = right.type == t.SORT or (right.type.is_list and isinstance(right, Const))
    if left.type.has_kind and (is_group or (right.type.base == "kind" and left.type.base != "kind")):
        sort = c.require(scope, right, t.SORT, node.span)
        doubts.note_no_such_space(scope, left, sort, node)
        return c.matches(left, sort)
    pair = c.common(scope, [left, right])
    apart = left.type.base == right.type.base and len({left.type.catalogue, right.type.catalogue} - {None}) > 1
    if pair is None or apart or pair[0].type.base == "choice":
        advice = "To ask whether it is in a list, write 'in'." if c.as_list(right) else ""
        if c.as_list(left) and _is_sort(right):
            advice = "To ask whether it has such a thing, write 'KIND in LIST'."
        advice = advice or c.hidden_it(scope, left) or c.hidden_it(scope, right)
        message = f"This compares {left.type} with {right.type}, which are never alike. {advice}"
        raise scope.fail(node.span, "wrong-type", message.strip())
    if isinstance(pair[0], Const) and isinstance(pair[1], Const):
        return Const(t.FLAG, pair[0].value == pair[1].value)
    return c.equal(pair[0], pair[1])


def among(scope: Scope, wanted: Expr, source: Expr, node: s.Expr) -> Expr:
    """The items of a list that are `wanted`."""

    def build(needle: Expr) -> Expr:
        item = c.item_of(source)
        return code.Filter(source.type, source, item, same(scope, var(item), needle, node))

    held = source.type.item or t.NONE
    is_group = wanted.type.is_list and isinstance(wanted, Const)
    if held.has_kind and (is_group or (wanted.type.base == "kind" and held.base != "kind")):
        wanted = c.require(scope, wanted, t.SORT, node.span)
    return c.once(wanted, build)
