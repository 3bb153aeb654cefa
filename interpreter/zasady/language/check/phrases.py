"""Matches a row of words and formulas to a verb, the game's own or a built-in one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from attrs import evolve

from zasady.errors import nearest, one_slip_apart
from zasady.language.check import convert as c
from zasady.language.check import definitions, expressions, verbs
from zasady.language.check.context import Abort, Definition
from zasady.language.check.scope import Scope
from zasady.language.check.signatures import Parameter, Signature
from zasady.language.parse import syntax as s
from zasady.model import code
from zasady.model import types as t
from zasady.model.code import Block, Expr

_HABITS = {
    **dict.fromkeys(["elif", "elseif", "elsif"], "Write 'else if'."),
    "pass": "For a step that does nothing, write 'do nothing'.",
    "break": "To leave a loop, write 'stop'.",
    "you": "Every step is yours already, so leave 'you' out.",
}
_ENDINGS = {
    **dict.fromkeys(["win", "wins"], "declare {} winners"),
    **dict.fromkeys(["lose", "loses"], "declare (players - {}) winners"),
}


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
    readings: list[tuple[s.Phrase, s.Expr | None]] = [(node, None)]
    if len(node.items) > 2 and s.word(node.items[-2]) == "as":
        readings.append((evolve(node, items=node.items[:-2]), node.items[-1]))
    own = scope.game.verbs_by_start.get(first or "", [])
    found = [[it for it in own if it.target and fill(it.target.signature, at.items) is not None] for at, _ in readings]
    gives_way = first in verbs.YIELDING and (any(found) or any(it.target is None for it in own))
    for (reading, result), fitting in zip(readings, found, strict=True):
        built_in = None if gives_way else verbs.match(reading)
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
        return c.alone(single, wanted)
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
        if routine.result is None and verb.progress == "checking" and "return" in verb.text.text:
            routine.result = scope.game.results.get(definition.id)
            scope.game.unsettled.add(definition.id)
        if routine.result is None:
            if scope.game.report.failed and "return" in verb.text.text:
                raise Abort
            raise scope.fail(result.span, "wrong-type", f"'{definition.id}' gives no result; it needs a 'return'.")
        into = scope.bind(result, routine.result)
    target, more = scope.replacing.get(verb.routine, (verb.routine, ()))
    return (code.Run(node.span, code.Call(t.NONE, target, (scope.you(node.span), *args, *more)), into),)


def _misspelt_words(signatures: list[Signature], items: Sequence[s.Expr]) -> Iterator[tuple[s.Name, str, Signature]]:
    """For each verb that fits but for a slip in one later word: that word, and the right one."""
    for signature in signatures:
        if len(items) in (len(signature.parts), len(signature.parts) + 2) and signature.parts[0] == s.word(items[0]):
            pairs = zip(signature.parts, items, strict=False)
            match [(part, item) for part, item in pairs if isinstance(part, str) and part != s.word(item)]:
                case [(meant, s.Name() as item)] if one_slip_apart(meant, item.text):
                    yield item, meant, signature


def _no_verb(scope: Scope, node: s.Phrase, own: list[Definition]) -> Abort:
    first = node.items[0]
    name = first.span.text
    signatures = [it.target.signature for it in own] + [it.signature for it in verbs.VERBS]
    ending = _ENDINGS.get(s.word(node.items[-1]) or "") if len(node.items) > 1 else None
    if ending and not own and name not in verbs.STARTS and name != "you" and not nearest(name, ["everyone", "your"]):
        who = first.span.to(node.items[-2].span).text
        message = f"A step starts with a verb. To end the game like this, write '{ending.format(who)}'."
        return scope.fail(node.span, "wrong-phrase", message)
    if slip := next(_misspelt_words(signatures, node.items), None):
        item, meant, signature = slip
        advice = f"No verb has the word '{item.text}' here. Did you mean '{meant}', as in '{signature.text}'?"
        return scope.game.miss(item.span, "wrong-phrase", item.text, lambda: (advice, meant))
    if unless := next((it for it in node.items[1:] if s.word(it) == "unless"), None):
        return scope.fail(unless.span, "wrong-phrase", "There is no 'unless'. Write 'if not (CONDITION)'.")
    for article, what in pairwise(node.items[1:]):
        is_placed = isinstance(what, s.Binary) and what.operator == "in"
        if name in ("destroy", "move", "reveal", "show") and s.word(article) in ("a", "an", "one") and is_placed:
            message = f"Say which one: 'first({what.span.text})', or let a player 'choose' it."
            return scope.fail(article.span.to(what.span), "wrong-phrase", message)
    usages = [it.signature for it in own] + [it.signature.text for it in verbs.VERBS if it.signature.parts[0] == name]
    written = " ".join(node.span.text.split())
    if usages:
        words = set(written.split())
        usages.sort(key=lambda usage: -len(words.intersection(usage.split())))
        usages = sorted(usages[:8], key=lambda usage: -SequenceMatcher(None, usage[:100], written[:100]).ratio())
        message = f"No verb is written like '{written}'. Try: {'; or: '.join(usages[:3])}"
        example = next((it.example for it in verbs.VERBS if it.signature.text == usages[0]), None)
        message += f". For example: {example}" if example else ""
        return scope.fail(node.span, "wrong-phrase", message)

    def explain() -> tuple[str, str | None]:
        if name in _HABITS:
            return f"There is no verb '{name}'. {_HABITS[name]}", None
        guess = nearest(name, [*scope.game.verbs_by_start, *sorted(verbs.STARTS), "let", "if", "else"])
        advice = f"Did you mean '{guess}'?" if guess else "A step starts with a verb; define new ones under 'verbs'."
        return f"There is no verb '{name}'. {advice}", guess

    return scope.game.miss(first.span, "unknown-verb", name, explain)
