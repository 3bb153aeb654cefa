"""Checks effects: blocks, conditions, loops and assignments. Phrases are matched in phrases.py."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from attrs import evolve

from zasady.errors import Span
from zasady.language.check import convert as c
from zasady.language.check import expressions, phrases, recurrence
from zasady.language.check.context import ALWAYS_MEANS, Abort
from zasady.language.check.scope import Scope, new_you, var
from zasady.language.parse import parse_effect
from zasady.language.parse import syntax as s
from zasady.language.read.nodes import Joined, Scalar
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block
from zasady.model.rules import Counter

T = TypeVar("T")


def effect(scope: Scope, text: Scalar, *, returns: bool = False) -> Block:
    """`returns` says that it is a routine's whole body, which `return` may leave."""
    game, before = scope.game, scope.game.report.errors
    for part in text.parts if isinstance(text, Joined) else (text,):
        scope.enter(part.span)
    if text in game.faulty_effects:
        return ()
    checked = block(evolve(scope.child(in_loop=False), returns=returns), parse_effect(text, game.report) or ())
    if game.report.errors > before:
        game.faulty_effects.add(text)
    return checked


def block(scope: Scope, written: s.Block) -> Block:
    """Names bound here stay in `scope`."""
    checked: list[code.Statement] = []
    for node in written:
        try:
            settles, statements = settled(scope, node.span, lambda node=node: statement(scope, node))  # type: ignore[misc]
            checked += [*settles, *statements]
        except Abort:
            _forgive(scope, node)
    return tuple(checked)


def settled(scope: Scope, span: Span, check: Callable[[], T]) -> tuple[Block, T]:
    """What `check` gives, after the steps that decide the tops of the zones it reads."""
    outer, zones = scope.settles, list[code.Expr]()
    scope.settles = zones
    try:
        result = check()
    finally:
        scope.settles = outer
    return tuple(code.Settle(span, zone) for zone in zones), result


def _forgive(scope: Scope, node: s.Statement) -> None:
    """Silence later uses of any name that a faulty step may have meant to bind."""
    if isinstance(node, s.Phrase | s.Assignment):
        for item in node.items[1:]:
            if isinstance(item, s.Name) and item.text not in ALWAYS_MEANS:
                scope.locals[item.text] = None
    if isinstance(node, s.Phrase):
        for inner in node.block or ():
            _forgive(scope, inner)


def statement(scope: Scope, node: s.Statement) -> Block:
    scope.visit(node.span)
    match node:
        case s.Phrase():
            return phrases.phrase(scope, node)
        case s.Assignment() if s.word(node.items[0]) == "let" and len(node.items) > 1:
            return (_let(scope, node),)
        case s.Assignment():
            return (_assign(scope, node),)
        case s.If():
            test: code.Expr = c.TRUE
            with scope.game.recovering():
                test = expressions.expect(scope, node.test, t.FLAG)
            return (code.If(node.span, test, block(scope.child(), node.then), block(scope.child(), node.otherwise)),)
        case s.ForEach():
            return (_for_each(scope, node),)
    raise AssertionError(node)


def players_from(player: code.Expr) -> code.Expr:
    return c.apply(op.PLAYERS_FROM, player)


def sits_out(scope: Scope, span: Span) -> code.Expr:
    """Whether you are asked nothing: you are out, and not just finishing the turn in which that happened."""
    you, vacant = scope.you(span), code.Read(t.FLAG, code.Address(t.NONE, scope.game.vacant, ()))
    is_finishing = c.both(c.equal(you, c.apply(op.CURRENT)), c.negate(vacant))
    return c.both(c.apply(op.IS_OUT, you), c.negate(is_finishing))


def until_out(scope: Scope, span: Span, body: Block) -> Block:
    """The body of a loop with no set end. One that asks you is left once you cannot answer."""
    you = scope.locals.get("you")
    asks = any(isinstance(it, code.Ask) and you and code.mentions(it.player, you) for it in code.steps(body))
    return (*body, code.If(span, sits_out(scope, span), (code.Break(span),))) if asks else body


def assign(span: Span, local: code.Local, value: code.Expr) -> code.Assign:
    is_number = local.type == t.NUMBER
    return code.Assign(span, local, c.apply(op.BOUNDED, value, c.number(limits.NUMBER)) if is_number else value)


def going_through(inner: Scope, name: s.Name, written: s.Expr | None) -> tuple[code.Expr, code.Local]:
    """The list of a `for each`, and its item, which is bound in `inner`."""
    if written:
        source = expressions.items(inner, written, name.text)
        return source, inner.bind(name, c.item_of(source).type, certain=True)
    if name.text not in ("player", "opponent"):
        raise inner.fail(name.span, "effect-syntax", f"Say where they come from: 'for each {name.text} in LIST'.")
    everyone = players_from(inner.you(name.span))
    source = everyone if name.text == "player" else expressions.check(inner, s.Name(name.span, "opponents"))
    item = inner.locals["you"] = inner.locals[name.text] = new_you()
    return source, item


def _for_each(scope: Scope, node: s.ForEach) -> code.Statement:
    inner = scope.child(in_loop=True)
    source, item = going_through(inner, node.name, node.source)
    body = block(inner, node.body)
    if node.source:
        scope.game.named_players.append((node.name.span, item, body))
    return code.ForEach(node.span, item, source, body)


def _let(scope: Scope, node: s.Assignment) -> code.Statement:
    if node.operator != "=" or len(node.items) > 3:
        raise scope.fail(node.span, "effect-syntax", "Write 'let NAME = FORMULA', or 'let TYPE NAME = FORMULA'.")
    if len(node.items) == 3:
        written = node.items[1].span
        if written.text not in scope.game.types:
            raise scope.game.unknown(written, "type", written.text, scope.game.types)
        value = expressions.expect(scope, node.value, scope.game.types[written.text])
    else:
        value = expressions.check(scope, node.value)
        value = c.as_list(value) or value
        if value.type in (t.NONE, t.ANY_LIST) or value.type.base in ("choice", "effect"):
            example = "let things NAME = []" if value.type.is_list else "let player NAME = none"
            raise scope.fail(node.span, "wrong-type", f"Say what this will hold, as in '{example}'.")
    return code.Let(node.span, scope.bind(node.items[-1], value.type), value)


def _assign(scope: Scope, node: s.Assignment) -> code.Statement:
    written = node.items[0]
    if len(node.items) > 1:
        advice = "Write 'let NAME = ...' for a new name, and 'is' to compare."
        if s.word(written) == "may":
            advice = f"To ask first, give the move a word: 'may LABEL: {node.span.text.removeprefix('may').strip()}'."
        raise scope.fail(node.span, "effect-syntax", f"One counter or name belongs before '{node.operator}'. {advice}")
    name = s.word(written)
    if name and name not in scope.locals and name not in scope.game.names and node.operator == "=":
        scope.locals[name] = None
        known = [*scope.locals.keys() - {name}, *(it.id for it in scope.game.counters if it.role == "counter")]
        raise scope.game.unknown(written.span, "counter or name (make one with 'let') called", name, sorted(known))
    hidden = scope.game.names.get(name or "")
    if name in scope.locals and hidden and hidden.category == "counter":
        message = f"Here '{name}' is a name of your own, which hides the counter, so the counter would not change."
        raise scope.fail(written.span, "not-changeable", f"{message} Choose another name.")
    target = expressions.check(scope, written)
    if node.operator == "=":
        if target.type.is_list and node.repeated and not (isinstance(node.value, s.ListOf) and not node.value.items):
            message = (
                f"This could mean two things. To put all the results in '{written.span.text}', put brackets around "
                "all that follows '='. To set it once for each, begin with 'for each ...:'."
            )
            raise scope.fail(node.span, "effect-syntax", message)
        value = expressions.expect(scope, node.value, target.type)
    elif target.type.is_list:
        changed = expressions.combine(
            scope, node, node.operator[0], target, expressions.check(scope, node.value), node.value
        )
        value = c.require(scope, changed, target.type, node.value.span)
    else:
        advice = "Things come and go with 'move'." if target.type == t.ZONE else ""
        change = expressions.expect(scope, node.value, t.NUMBER) if target.type != t.ZONE else target
        value = expressions.arithmetic(
            scope, node, node.operator[0], c.require(scope, target, t.NUMBER, written.span, advice), change
        )
    if isinstance(target, code.Var) and not target.local.certain and target.local.name not in ALWAYS_MEANS:
        return assign(node.span, target.local, value)
    if memorising := recurrence.write(node.span, target, value):
        return memorising
    if isinstance(target, code.Read) and isinstance(target.address, code.Address):
        counter = target.address.store
        if isinstance(counter, Counter) and counter.role == "counter":
            return code.Write(node.span, counter, target.address, value)
    message = f"'{written.span.text}' cannot be changed: only counters and 'let' names can."
    if hidden and hidden.category == "value":
        message += f" A card changes a value under 'changes', as in '{name} until end of turn: value + 1'."
    raise scope.fail(written.span, "not-changeable", message)


def acting_as(scope: Scope, span: Span, player: code.Expr, written: s.Block) -> Block:
    outer, you = scope.locals["you"], new_you()
    scope.locals["you"] = you
    body = block(scope, written)
    scope.locals["you"] = outer
    return (code.Let(span, you, code.Apply(t.PLAYER, op.CERTAIN, (player,))), *body)


def is_branch(branch: code.Local, number: int) -> code.Expr:
    return c.equal(var(branch), c.number(number))
