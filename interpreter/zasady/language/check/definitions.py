"""The game's own values, verbs and events. Each is checked when first needed, so their order is free."""

from __future__ import annotations

import re
from typing import Literal

from attrs import define

from zasady.errors import Span
from zasady.language.check import expressions, statements
from zasady.language.check.context import Abort, Context, Definition
from zasady.language.check.scope import Scope, new_you
from zasady.language.check.signatures import Signature, read_signature, signature_id
from zasady.language.read.nodes import Scalar
from zasady.language.schema.shapes import Item
from zasady.model import code
from zasady.model import types as t
from zasady.model.rules import Event


@define(eq=False)
class Defined:
    """A value or a verb."""

    signature: Signature
    routine: code.Routine
    text: Scalar
    progress: Literal["waiting", "checking", "done", "failed"] = "waiting"


@define(eq=False)
class Announced:
    signature: Signature
    routine: code.Routine
    event: Event


def parameters_of(signature: Signature) -> tuple[code.Local, ...]:
    return tuple(code.Local(parameter.name, parameter.type) for parameter in signature.parameters)


def declare_definitions(game: Context) -> None:
    written = game.draft.game
    for item in written.values.values():
        definition = game.define("value", item.key, item.value and item.value.about, signature_id(item.key.text))
        if item.value and not item.value.broken:
            _declare(game, definition, item.key, item.value.is_)
    game.references += [(span, game.names[name]) for span, name in game.early_uses if name in game.names]
    for item in written.verbs.values():
        definition = _register(game, "verb", game.verbs, item)
        game.verbs_by_start.setdefault(definition.id.partition(" ")[0], []).append(definition)
        if item.value and not item.value.broken:
            _declare(game, definition, item.key, item.value.do)
    for item in written.events.values():
        definition = _register(game, "event", game.events, item)
        if item.value:
            with game.recovering():
                definition.target = _event(game, item)


def _register(game: Context, category: str, table: dict[str, Definition], item: Item) -> Definition:
    name = signature_id(item.key.text)
    definition = Definition(category, name, item.key.span, None, item.value and item.value.about, item.key.text)
    game.coin(item.key)
    if table.setdefault(name, definition) is not definition:
        message = f"The {category} at {table[name].span} has the same words. Give one of them another."
        game.fail(item.key.span, "duplicate-name", message)
    return definition


def _declare(game: Context, definition: Definition, key: Scalar, text: Scalar) -> None:
    is_value = definition.category == "value"
    with game.recovering():
        signature = read_signature(game, key, one_word=is_value)
        title = f"{definition.category} '{signature.text}'"
        routine = game.routine(title, key.span, (new_you(), *parameters_of(signature)), pure=is_value)
        definition.target = Defined(signature, routine, text)


def _event(game: Context, item: Item) -> Announced:
    signature = read_signature(game, item.key, one_word=True)
    parameters = tuple((parameter.name, parameter.type) for parameter in signature.parameters)
    known = ["you", *(name for name, _ in parameters)]
    for text in (item.value.text or {}).values():
        for name in Event.BLANK.findall(text):
            if name not in known:
                raise game.unknown(item.key.span, "part of this event to fill in called", name, known)
    routine = game.routine(f"event '{signature.id}'", item.key.span, (new_you(), *parameters_of(signature)), pure=False)
    return Announced(signature, routine, Event(signature.id, item.key.span, None, parameters, item.value.text))


def checked_value(game: Context, value: Defined, user: Span) -> code.Routine:
    if value.progress == "checking":
        raise game.fail(user, "cycle", f"'{value.signature.id}' is worked out from itself, so it would never end.")
    if value.progress == "waiting":
        value.progress = "checking"
        try:
            with game.following(value.routine.span):
                result = expressions.formula(Scope.of(game, value.routine), value.text)
            if result.type.base in ("choice", "effect"):
                raise game.fail(value.text.span, "wrong-type", f"A value cannot be {result.type}.")
        except Abort:
            value.progress = "failed"
            raise
        set_result(value.routine, value.text.span, result)
        _note_players(game, value.routine)
        value.progress = "done"
    if value.progress == "failed":
        raise Abort
    return value.routine


def checked_verb(game: Context, verb: Defined) -> code.Routine:
    if verb.progress == "waiting":
        verb.progress, before = "checking", game.report.errors
        routine = verb.routine
        with game.following(routine.span):
            routine.body = statements.effect(Scope.of(game, routine), verb.text, returns=True)
        _note_players(game, routine)
        if routine.result:
            routine.body += (code.Return(verb.text.span, code.Const(routine.result, routine.result.blank)),)
        verb.progress = "done" if game.report.errors == before else "failed"
    return verb.routine


def late_results(game: Context) -> dict[str, t.Type]:
    """What the verbs give whose results were needed too soon. One that showed no type may yet give a number."""
    routines = {name: game.verbs[name].target for name in game.unsettled}
    valued = {
        name: it.routine for name, it in routines.items() if re.search(r"\breturn +(?!if\b)[^\s#;]", it.text.text)
    }
    return game.results | {name: routine.result or t.NUMBER for name, routine in valued.items()}


def _note_players(game: Context, routine: code.Routine) -> None:
    game.named_players += [(routine.span, it, routine.body) for it in routine.parameters[1:] if it.type == t.PLAYER]


def check_definitions(game: Context) -> None:
    for definition in (*game.names.values(), *game.verbs.values()):
        if isinstance(definition.target, Defined):
            try:
                with game.recovering():
                    if definition.category == "value":
                        checked_value(game, definition.target, definition.span)
                    else:
                        checked_verb(game, definition.target)
            except RecursionError:
                message = f"'{definition.id}' leads through too long a chain of other values and verbs. Shorten it."
                raise game.too_large(definition.span, message) from None


def set_result(routine: code.Routine, span: Span, result: code.Expr) -> None:
    routine.result, routine.body = result.type, (code.Return(span, result),)


def formula_routine(game: Context, title: str, text: Scalar, wanted: t.Type, *parameters: code.Local) -> code.Routine:
    """A formula as a routine of `you` and the parameters."""
    routine = game.routine(title, text.span, (new_you(), *parameters), pure=True)
    fill(game, routine, text, wanted)
    return routine


def fill(game: Context, routine: code.Routine, text: Scalar, wanted: t.Type) -> None:
    routine.result = wanted
    with game.recovering():
        set_result(routine, text.span, expressions.formula(Scope.of(game, routine), text, wanted))
