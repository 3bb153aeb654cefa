"""Matches a row of words and formulas to a verb, the game's own or a built-in one."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher

from attrs import evolve

from zasady.check import convert as c
from zasady.check import definitions, expressions, verbs
from zasady.check.context import Abort, Definition
from zasady.check.scope import Scope
from zasady.check.signatures import Parameter, Signature
from zasady.errors import nearest
from zasady.model import code
from zasady.model import types as t
from zasady.model.code import Block, Expr
from zasady.parse import syntax as s


def fill(signature: Signature, items: Sequence[s.Expr]) -> list[s.Expr] | None:
    """The items that stand in the signature's brackets, if its words are all in place."""
    if len(items) != len(signature.parts):
        return None
    pairs = list(zip(signature.parts, items, strict=True))
    if any(isinstance(part, str) and part != s.word(item) for part, item in pairs):
        return None
    return [item for part, item in pairs if isinstance(part, Parameter)]


def phrase(scope: Scope, node: s.Phrase) -> Block:
    first = s.word(node.items[0])
    readings = [(node, None)] + (
        [(evolve(node, items=node.items[:-2]), node.items[-1])]  # type: ignore[list-item]
        if len(node.items) > 2 and s.word(node.items[-2]) == "as"
        else []
    )
    own = [it for it in scope.game.verbs.values() if it.id.partition(" ")[0] == first]
    for reading, result in readings:
        fitting = [it for it in own if it.target and fill(it.target.signature, reading.items) is not None]
        built_in = verbs.match(reading)
        if fitting:
            best = max(fitting, key=lambda it: len(it.id.split()))
            if not built_in or _takes(scope, best.target, reading):
                return _call(scope, best, reading, result)
        if built_in:
            return verbs.apply(scope, built_in, reading, result)
    if any(it.target is None for it in own):
        raise Abort
    raise _no_verb(scope, node, own)


def _takes(scope: Scope, verb: definitions.Defined, node: s.Phrase) -> bool:
    pairs = zip(fill(verb.signature, node.items) or (), verb.signature.parameters, strict=True)
    return all(c.convert(scope, expressions.check(scope, item), wanted.type) for item, wanted in pairs)


def argument(scope: Scope, item: s.Expr, wanted: t.Type, usage: str) -> Expr:
    """A verb that takes a list also takes one item."""
    value = expressions.check(scope, item)
    single = c.convert(scope, value, wanted.item) if wanted.item and not c.as_list(value) else None
    if single:
        return code.Prim(wanted, "(() if {0} is None else ({0},))", (single,))
    return c.require(scope, value, wanted, item.span, usage)


def arguments(scope: Scope, signature: Signature, items: Sequence[s.Expr], usage: str = "") -> tuple[Expr, ...]:
    usage = usage or f"It is written: {signature.text}"
    pairs = zip(items, signature.parameters, strict=True)
    return tuple(argument(scope, item, parameter.type, usage) for item, parameter in pairs)


def refuse_block(scope: Scope, node: s.Phrase) -> None:
    if node.block is not None:
        raise scope.fail(node.span, "effect-syntax", f"'{node.items[0].span.text}' takes no ':' and no steps below it.")


def _call(scope: Scope, definition: Definition, node: s.Phrase, result: s.Expr | None) -> Block:
    verb: definitions.Defined = scope.game.use(node.items[0].span, definition)
    refuse_block(scope, node)
    args = arguments(scope, verb.signature, fill(verb.signature, node.items) or ())
    into = None
    if result:
        routine = definitions.checked_verb(scope.game, verb)
        if routine.result is None:
            if verb.progress == "failed":
                raise Abort
            raise scope.fail(result.span, "wrong-type", f"'{definition.id}' gives no result; it needs a 'return'.")
        into = scope.bind(result, routine.result)
    target = scope.replacing.get(verb.routine, verb.routine)
    return (code.Run(node.span, code.Call(t.NONE, target, (scope.you(node.span), *args)), into),)


def _no_verb(scope: Scope, node: s.Phrase, own: list[Definition]) -> Abort:
    first = node.items[0]
    name = first.span.text
    usages = [it.signature for it in own] + [it.signature.text for it in verbs.VERBS if it.signature.parts[0] == name]
    written = " ".join(node.span.text.split())
    if usages:
        usages.sort(key=lambda usage: -SequenceMatcher(None, usage, written).ratio())
        message = f"No verb is written like '{written}'. Try: {'; or: '.join(usages[:3])}"
        return scope.fail(node.span, "wrong-phrase", message)
    guess = nearest(name, [*(key.partition(" ")[0] for key in scope.game.verbs), *verbs.STARTS, "let", "if", "else"])
    advice = f"Did you mean '{guess}'?" if guess else "A step starts with a verb; define new ones under 'verbs'."
    return scope.fail(first.span, "unknown-verb", f"There is no verb '{name}'. {advice}", guess)
