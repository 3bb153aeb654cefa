"""Triggers, modifiers and replacements.

All three go in one order: players from the one who acts; for each, the catalogues as they are declared, and
in each the `live` list; last, the game's `rules`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import define, evolve, field, frozen

from zasady.errors import Span
from zasady.language.check import choices, definitions, expressions, statements, verbs
from zasady.language.check import convert as c
from zasady.language.check.context import Abort, Context
from zasady.language.check.kinds import Row
from zasady.language.check.scope import Scope, new_you, var
from zasady.language.parse import parse_effect
from zasady.language.parse import syntax as s
from zasady.language.read.nodes import Scalar
from zasady.language.schema import game as schema
from zasady.language.schema.shapes import Item
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Expr, Local, Routine

_AUDIENCES = ("anyone", "opponent", "you")


@frozen(eq=False)
class _Source:
    """A catalogue whose kinds have abilities, or one entry of `rules`."""

    holder: t.Type = t.NONE
    live: Routine | None = None
    react_if: Routine | None = None
    optional: bool = False


@define
class _Group:
    """The abilities of one source on one event, value or verb."""

    tests: code.Dispatch = field(factory=lambda: code.Dispatch("test"))
    bodies: code.Dispatch = field(factory=lambda: code.Dispatch("ability"))
    watches_others: bool = False
    awaits: code.Dispatch = field(factory=lambda: code.Dispatch("pattern"))
    """A quick first look at the event's first argument alone, before `live` is worked out for a kind."""
    has_patterns: bool = False


@frozen
class _Head:
    """An ability's key, such as `opponent played tree if ...`."""

    audience: str
    name: str
    span: Span
    pattern: s.Expr | None
    condition: s.Expr | None


def check_abilities(game: Context, rows: list[Row]) -> None:
    # Keyed by the routine of the event, value or verb; a kind's second ability on it starts another group.
    groups: dict[Routine, dict[tuple[_Source, int], _Group]] = {}
    originals: dict[Routine, Routine] = {}
    for source, index, title, entry in _holders(game, rows):
        seen: list[Routine] = []
        for section in ("when", "changes", "instead"):
            for item in getattr(entry, section).values():
                with game.recovering():
                    head = _head(game, item.key, section)
                    target = _target(game, section, head)
                    if item.value is None:
                        raise Abort
                    test, body = _ability(game, source, index, section, head, target, item, title, originals)
                    group = groups.setdefault(target, {}).setdefault((source, seen.count(target)), _Group())
                    group.tests.routines[index], group.bodies.routines[index] = test, body
                    group.watches_others |= head.audience != "you"
                    group.awaits.routines[index] = _awaits(game, head, target, test)
                    group.has_patterns |= head.pattern is not None
                    seen.append(target)
                    game.abilities.append(body)
    for number, definition in enumerate(game.events.values()):
        if definition.target:
            _wire_event(definition.target, number, groups.pop(definition.target.routine, {}))
    for target, found in groups.items():
        if target.pure:
            _wire_value(game, target, found)
        else:
            _wire_verb(target, originals[target], found)


def _holders(game: Context, rows: list[Row]) -> Iterator[tuple[_Source, int, str, schema.Able]]:
    for name, item in game.draft.game.catalogues.items():
        declared: schema.Abilities | None = item.value.abilities
        able = [
            row for row in rows if row.catalogue == name and (row.entry.when or row.entry.changes or row.entry.instead)
        ]
        if declared and not declared.broken:
            holder = game.catalogues[name].holder
            live = definitions.formula_routine(game, f"the live {name}", declared.live, t.list_of(holder))
            react_if = declared.react_if and definitions.formula_routine(
                game, f"react_if of the {name}", declared.react_if, t.FLAG, Local("this", holder, certain=True)
            )
            source = _Source(holder, live, react_if or None, declared.optional)
            yield from ((source, row.index, row.key.text, row.entry) for row in able)
        elif able and not declared and not item.value.broken:
            message = (
                f"'{able[0].key.text}' has an ability, so the catalogue '{name}' needs 'abilities: {{live: LIST}}'."
            )
            game.fail(able[0].key.span, "missing-key", message)
    for name, item in game.draft.game.rules.items():
        if item.value:
            yield _Source(), 0, f"the rule {name}", item.value


def _head(game: Context, key: Scalar, section: str) -> _Head:
    parsed = parse_effect(key, game.report)
    if not parsed:
        raise Abort
    node, condition = parsed[0], None
    if isinstance(node, s.If):
        condition, node = node.test, node.then[0]
    if len(parsed) > 1 or not isinstance(node, s.Phrase):
        raise game.fail(key.span, "wrong-phrase", "This key is written: [anyone | opponent] NAME [if CONDITION]")
    items, audience = list(node.items), "you"
    if len(items) > 1 and s.word(items[0]) in _AUDIENCES:
        audience = s.word(items.pop(0)) or audience
    pattern = items.pop() if section == "when" and len(items) == 2 else None
    name = " ".join(item.span.text for item in items if not isinstance(item, s.Brackets))
    return _Head(audience, name, items[0].span.to(items[-1].span), pattern, condition)


def _target(game: Context, section: str, head: _Head) -> Routine:
    game.awaited.add(head.span)
    if section == "when" and head.name not in game.events and head.name in game.phases:
        advice = "Declare one under 'events', and 'announce' it in that phase's 'do'."
        raise game.fail(
            head.span, "unknown-name", f"'{head.name}' is a phase, and a trigger waits for an event. {advice}"
        )
    if section == "changes" and head.name in game.fields:
        message = f"'{head.name}' is a field, which is printed and never changes. Change a value that reads it"
        readers = [name for name, it in game.draft.game.values.items() if it.value and it.value.is_]
        reader = next((it for it in readers if game.draft.game.values[it].value.is_.text.endswith(f".{head.name}")), "")
        raise game.fail(head.span, "unknown-name", f"{message}, such as '{reader}'." if reader else f"{message}.")
    if section == "instead" and head.name not in game.verbs and head.name in verbs.STARTS:
        message = f"'{head.name}' is built in, and only the game's own verbs can be replaced. Wrap it in one."
        raise game.fail(head.span, "unknown-name", message)
    found: Any = game.find({"when": "event", "changes": "value", "instead": "verb"}[section], head.name, head.span)
    routine: Routine = definitions.checked_value(game, found, head.span) if section == "changes" else found.routine
    return routine


def _ability(
    game: Context,
    source: _Source,
    kind: int,
    section: str,
    head: _Head,
    target: Routine,
    item: Item,
    title: str,
    originals: dict[Routine, Routine],
) -> tuple[Routine, Routine]:
    """Two routines of (you, this, actor, arguments): whether it applies, and what it does."""
    this = Local("this" if source.live else "no holder", source.holder, certain=True)
    parameters = (new_you(), this, Local("actor", t.PLAYER, certain=True), *target.parameters[1:])
    title, span, text = f"'{section} {item.key.text}' of {title}", item.key.span, item.value
    test = game.routine(title, span, parameters, pure=True)
    definitions.set_result(test, span, _applies(Scope.of(game, test), source, section, head, parameters))
    if section == "changes":
        so_far = Local("value", target.result or t.NONE)
        body = game.routine(title, span, (*parameters, so_far), pure=True)
        scope = Scope.of(game, body)
        node = expressions.parsed(scope, text)
        if isinstance(node, s.Conditional):
            definitions.set_result(body, text.span, expressions.conditional(scope, node, var(so_far), so_far.type))
        else:
            definitions.set_result(body, text.span, expressions.expect(scope, node, so_far.type))
        return test, body
    body = game.routine(title, span, parameters, pure=False)
    scope = Scope.of(game, body)
    if section == "instead":
        if target not in originals:
            originals[target] = evolve(target)
            game.routines.append(originals[target])
        scope.replacing, body.result = {target: originals[target]}, target.result
    body.body = statements.effect(scope, text, returns=True)
    if body.result:
        body.body += (code.Return(span),)
    if section == "when" and source.optional:
        look = c.look(var(this))
        is_able = code.Matches(t.FLAG, look, code.Const(t.SORT, 1 << kind)) if this.type == t.THING else None
        use = choices.Branch(choices.naming("use", look, is_able), None, body.body)
        body.body = choices.ask(scope, span, [use, choices.Branch(choices.SKIP, None, ())])
    return test, body


def _awaits(game: Context, head: _Head, target: Routine, test: Routine) -> Routine:
    routine = Routine(test.title, test.span, target.parameters[:2], pure=True)
    fits: Expr = c.TRUE
    if head.pattern:
        scope = Scope.of(game, test)
        wanted = expressions.check(scope, head.pattern)
        if isinstance(wanted, code.Const):
            fits = expressions.same(scope, var(target.parameters[1]), wanted, head.pattern)
    definitions.set_result(routine, test.span, fits)
    return routine


def _may_apply(holder: Expr, groups: list[_Group], arguments: tuple[Expr, ...]) -> Expr:
    look = c.look(holder)
    has_any = code.Has(t.FLAG, look, groups[0].tests)
    if len(groups) > 1 or not groups[0].has_patterns:
        return has_any
    return c.both(has_any, code.Call(t.FLAG, groups[0].awaits, arguments[:2], look))


def _applies(scope: Scope, source: _Source, section: str, head: _Head, parameters: tuple[Local, ...]) -> Expr:
    you, this, actor, *arguments = map(var, parameters)
    is_own = c.equal(you, actor)
    test = {"you": is_own, "opponent": c.negate(is_own)}.get(head.audience)
    if head.pattern:
        if not arguments:
            raise scope.fail(head.pattern.span, "wrong-phrase", f"'{head.name}' comes with nothing to compare this to.")
        wanted = expressions.check(scope, head.pattern)
        test = c.both(test, expressions.same(scope, arguments[0], wanted, head.pattern))
    if source.react_if and section == "when":
        test = c.both(test, code.Call(t.FLAG, source.react_if, (you, this)))
    if head.condition:
        test = c.both(test, expressions.expect(scope, head.condition, t.FLAG))
    return test or c.TRUE


Groups = dict[tuple[_Source, int], _Group]


def _each_ability(target: Routine, groups: Groups, use: Callable[[code.Call], Block]) -> Block:
    """Steps that `use` the body of each ability that applies, in order."""
    span, actor = target.span, var(target.parameters[0])
    arguments = (actor, *map(var, target.parameters[1:]))
    sources = list(dict.fromkeys(source for source, _ in groups))

    def for_player(player: Expr, chosen: list[_Source]) -> Iterator[code.Statement]:
        for source in chosen:
            own = [group for (owner, _), group in groups.items() if owner is source]
            this = Local("this", source.holder, certain=True)
            args = (player, var(this) if source.live else c.NOTHING, *arguments)
            steps: list[code.Statement] = []
            for group in own:
                if source.live:
                    look = c.look(var(this))
                    applies: Expr = code.Call(t.FLAG, group.tests, args, look)
                    applies = applies if group is own[0] else c.both(code.Has(t.FLAG, look, group.tests), applies)
                    steps.append(code.If(span, applies, use(code.Call(t.NONE, group.bodies, args, look))))
                else:
                    applies = code.Call(t.FLAG, group.tests.routines[0], args)
                    steps.append(code.If(span, applies, use(code.Call(t.NONE, group.bodies.routines[0], args))))
            if source.live is None:
                yield from steps
                continue
            live = code.Call(t.list_of(source.holder), source.live, (player,))
            able = c.keep(live, partial(_may_apply, groups=own, arguments=arguments))
            yield code.ForEach(span, this, able, tuple(steps))

    result: list[code.Statement] = []
    for chosen in ([it for it in sources if it.live], [it for it in sources if not it.live]):
        if any(group.watches_others for (source, _), group in groups.items() if source in chosen):
            player = new_you()
            steps = tuple(for_player(var(player), chosen))
            result.append(code.ForEach(span, player, statements.players_from(actor), steps))
        else:
            result += for_player(actor, chosen)
    return tuple(result)


def _wire_event(announced: definitions.Announced, number: int, groups: Groups) -> None:
    routine = announced.routine
    span, values = routine.span, tuple(map(var, routine.parameters))
    logged = code.Do(span, op.ANNOUNCE, (c.number(number), c.listed(op.TABLE, *values)))
    triggers = _each_ability(routine, groups, lambda call: (code.Run(span, call),))
    routine.body = (logged, *triggers) if announced.event.text else triggers


def _wire_value(game: Context, routine: Routine, groups: Groups) -> None:
    span, base = routine.span, routine.body[0]
    assert isinstance(base, code.Return) and base.value
    so_far = Local("value", base.value.type)

    def change(call: code.Call) -> Block:
        return (statements.assign(span, so_far, evolve(call, type=so_far.type, args=(*call.args, var(so_far)))),)

    changes = _each_ability(routine, groups, change)
    routine.body = (code.Let(base.span, so_far, base.value), *changes, code.Return(span, var(so_far)))


def _wire_verb(routine: Routine, original: Routine, groups: Groups) -> None:
    span = routine.span

    def instead(call: code.Call) -> Block:
        result = Local("result", routine.result) if routine.result else None
        return code.Run(span, call, result), code.Return(span, var(result) if result else None)

    as_written = code.Call(t.NONE, original, tuple(map(var, routine.parameters)))
    routine.body = (*_each_ability(routine, groups, instead), *instead(as_written))
