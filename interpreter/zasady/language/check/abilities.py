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
from zasady.language.check.context import Abort, Context, Replacement
from zasady.language.check.kinds import Row
from zasady.language.check.scope import Scope, new_you, var
from zasady.language.parse import parse_effect
from zasady.language.parse import syntax as s
from zasady.language.read.nodes import Scalar
from zasady.language.schema import game as schema
from zasady.language.schema.shapes import Item
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Expr, Local, Routine

_AUDIENCES = ("anyone", "opponent", "you")
_VALUES_FOLLOWED = 3
_MARKS = t.list_of(t.NUMBER)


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
    watches_own: bool = False
    awaits: code.Dispatch = field(factory=lambda: code.Dispatch("pattern"))
    """A quick first look at the event's first argument alone, before `live` is worked out for a kind."""
    has_patterns: bool = False


@frozen
class _Replaced:
    """A verb that has replacements."""

    as_written: Routine
    onward: Routine | None
    """With `replacements: all`: it takes also the marks of those that have applied, and tries the others."""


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
    originals: dict[Routine, _Replaced] = {}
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
                    group.watches_own |= head.audience == "you"
                    group.awaits.routines[index] = _awaits(game, head, target, test)
                    group.has_patterns |= head.pattern is not None
                    seen.append(target)
                    game.abilities.append(body)
    for target, found in groups.items():
        if target.pure:
            _wire_value(game, target, found)
        elif target in originals:
            _wire_verb(target, originals[target], found)
    # Last, since triggers look into the values that `live` uses, as those are with their modifiers.
    for number, definition in enumerate(game.events.values()):
        if definition.target:
            _wire_event(definition.target, number, groups.get(definition.target.routine, {}))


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
    originals: dict[Routine, _Replaced],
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
    if section == "instead":
        _replacement(game, head, target, body, text, originals)
        return test, body
    scope = Scope.of(game, body)
    body.body = statements.effect(scope, text, returns=True)
    if body.result:
        body.body += (code.Return(span),)
    if source.optional:
        look = c.look(var(this))
        is_able = code.Matches(t.FLAG, look, code.Const(t.SORT, 1 << kind)) if this.type == t.THING else None
        use = choices.Branch(choices.naming("use", look, is_able), None, body.body)
        body.body = choices.ask(scope, span, [use, choices.Branch(choices.SKIP, None, ())])
    return test, body


def _replacement(
    game: Context, head: _Head, verb: Routine, body: Routine, text: Scalar, originals: dict[Routine, _Replaced]
) -> None:
    which = game.draft.game.verbs[game.verbs[head.name].signature].value.replacements
    if verb not in originals:
        marks = (*verb.parameters, Local("already applied", _MARKS))
        originals[verb] = _Replaced(evolve(verb), evolve(verb, parameters=marks) if which == "all" else None)
        game.routines += filter(None, [originals[verb].as_written, originals[verb].onward])
    meant = originals[verb].onward or originals[verb].as_written
    more = meant.parameters[len(verb.parameters) :]
    body.parameters, body.result = (*body.parameters, *more), verb.result
    scope = Scope.of(game, body)
    scope.replacing = {verb: (meant, tuple(map(var, more)))}
    body.body = statements.effect(scope, text, returns=True)
    if body.result:
        body.body += (code.Return(body.span),)
    if which is None:
        passes_on = any(isinstance(it, code.Run) and it.call.target is meant for it in code.steps(body.body))
        found = Replacement(body.title, body.span, head.condition.span.text if head.condition else "", passes_on)
        game.replacements.setdefault(head.name, []).append(found)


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


def _applies(scope: Scope, source: _Source, section: str, head: _Head, parameters: tuple[Local, ...]) -> Expr:
    you, this, actor, *arguments = map(var, parameters)
    is_own = c.equal(you, actor)
    test = {"you": is_own, "opponent": c.negate(is_own)}.get(head.audience)
    if source.live or head.audience != "you":
        # One of the game's rules still answers to what an eliminated player does.
        test = c.both(test, c.negate(c.apply(op.IS_OUT, you)))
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


class _Round:
    """Steps that go through the abilities on one event, value or verb in order, and `use` each that applies."""

    def __init__(self, target: Routine, groups: Groups, use: Callable[[code.Call, Expr], Block]) -> None:
        """`use` gets the call of an ability's body, and a number that tells this copy's ability from all others."""
        self._span, self._groups, self._use = target.span, groups, use
        self._arguments = tuple(map(var, target.parameters))

    def steps(self) -> Block:
        actor, result = self._arguments[0], list[code.Statement]()
        sources = list(dict.fromkeys(source for source, _ in self._groups))
        for chosen in ([it for it in sources if it.live], [it for it in sources if not it.live]):
            groups = [group for source in chosen for group in self._of(source)]
            if not any(group.watches_others for group in groups):
                result += (step for source in chosen for step in self._for_player(actor, source))
                continue
            player, players = new_you(), statements.players_from(actor)
            if not chosen[0].live and any(group.watches_own for group in groups):
                players = code.Concat(players.type, c.listed(players.type, actor), c.apply(op.OPPONENTS, actor))
            result += self._before_going_round(chosen)
            steps = tuple(step for source in chosen for step in self._for_player(var(player), source))
            result.append(code.ForEach(self._span, player, players, steps))
        return tuple(result)

    def _of(self, source: _Source) -> list[_Group]:
        return [group for (owner, _), group in self._groups.items() if owner is source]

    def _for_player(self, player: Expr, source: _Source) -> Block:
        span, own = self._span, self._of(source)
        if source.live is None:
            args = (player, c.NOTHING, *self._arguments)
            return tuple(
                code.If(
                    span,
                    code.Call(t.FLAG, group.tests.routines[0], args),
                    self._use(code.Call(t.NONE, group.bodies.routines[0], args), self._mark(group, player, None)),
                )
                for group in own
            )
        this = Local("this", source.holder, certain=True)
        args, look, steps = (player, var(this), *self._arguments), c.look(var(this)), []
        for group in own:
            applies: Expr = code.Call(t.FLAG, group.tests, args, look)
            applies = applies if group is own[0] else c.both(code.Has(t.FLAG, look, group.tests), applies)
            using = self._use(code.Call(t.NONE, group.bodies, args, look), self._mark(group, player, var(this)))
            steps.append(self._when(source, group, player, var(this), applies, using))
        able = c.keep(_live(source, player), partial(self._may_apply, own))
        return (code.ForEach(span, this, able, tuple(steps)),)

    def _mark(self, group: _Group, player: Expr, this: Expr | None) -> Expr:
        """A thing is the same copy whoever holds it."""
        parts = [
            (c.number(list(self._groups.values()).index(group)), limits.SLOTS * limits.PLAYERS),
            (this or c.number(0), limits.PLAYERS),
            (c.number(0) if this and this.type == t.THING else player, 1),
        ]
        first, second, third = (c.apply(op.MULTIPLY, evolve(it, type=t.NUMBER), c.number(by)) for it, by in parts)
        return c.apply(op.ADD, c.apply(op.ADD, first, second), third)

    def _may_apply(self, groups: list[_Group], holder: Expr) -> Expr:
        look = c.look(holder)
        has_any = code.Has(t.FLAG, look, groups[0].tests)
        if len(groups) > 1 or not groups[0].has_patterns:
            return has_any
        return c.both(has_any, code.Call(t.FLAG, groups[0].awaits, self._arguments[:2], look))

    def _before_going_round(self, sources: list[_Source]) -> Block:
        return ()

    def _when(self, source: _Source, group: _Group, player: Expr, this: Expr, applies: Expr, using: Block) -> code.If:
        return code.If(self._span, applies, using)


class _Triggers(_Round):
    """Each trigger may change the table under those that follow."""

    def __init__(self, target: Routine, groups: Groups) -> None:
        super().__init__(target, groups, lambda call, _: (code.Run(target.span, call),))
        self._spent: dict[t.Type, Local] = {}
        """Those that were set off while just one player held them."""

    def _before_going_round(self, sources: list[_Source]) -> Block:
        holders = dict.fromkeys(source.holder for source in sources if source.live)
        self._spent = {holder: Local("set off", t.list_of(holder), optional=True) for holder in holders}
        return tuple(code.Let(self._span, local, c.blank(local.type)) for local in self._spent.values())

    def _may_apply(self, groups: list[_Group], holder: Expr) -> Expr:
        test, spent = super()._may_apply(groups, holder), self._spent.get(holder.type)
        return c.both(test, c.negate(c.apply(op.CONTAINS, var(spent), holder))) if spent else test

    def _when(self, source: _Source, group: _Group, player: Expr, this: Expr, applies: Expr, using: Block) -> code.If:
        span, is_live = self._span, partial(_is_live, source, this)
        if this.type == t.THING and group is self._of(source)[0]:
            # It may have been turned into another kind.
            applies = c.both(code.Has(t.FLAG, c.look(this), group.tests), applies)
        if spent := self._spent.get(this.type):
            is_shared = code.Reduce(t.FLAG, "any", c.keep(c.apply(op.OPPONENTS, player), is_live))
            noting = code.Assign(span, spent, code.Concat(spent.type, var(spent), c.listed(spent.type, this)))
            using = (code.If(span, c.negate(is_shared), (noting,)), *using)
        return code.If(span, c.both(is_live(player), applies), using)


def _live(source: _Source, player: Expr) -> Expr:
    assert source.live
    return code.Call(t.list_of(source.holder), source.live, (player,))


def _is_live(source: _Source, this: Expr, player: Expr) -> Expr:
    return _is_in(this, _live(source, player), _VALUES_FOLLOWED)


def _is_in(item: Expr, items: Expr, depth: int) -> Expr:
    """Where it can, without working out the whole list."""
    match items:
        case code.Filter(leading=False):
            return c.both(_is_in(item, items.source, depth), code.Bind(t.FLAG, items.local, item, items.test))
        case code.Concat():
            return code.Logic(t.FLAG, "or", _is_in(item, items.left, depth), _is_in(item, items.right, depth))
        case code.Bind():
            return evolve(items, type=t.FLAG, body=_is_in(item, items.body, depth))
        case code.Call(target=Routine() as value) if depth and (formula := code.formula_of(value)):
            given = Local("item", item.type, certain=True)
            test = Routine(value.title, value.span, (*value.parameters, given), pure=True)
            definitions.set_result(test, value.body[0].span, _is_in(var(given), formula, depth - 1))
            return code.Call(t.FLAG, test, (*items.args, item))
    return c.apply(op.CONTAINS, items, item)


def _wire_event(announced: definitions.Announced, number: int, groups: Groups) -> None:
    routine = announced.routine
    span, values = routine.span, tuple(map(var, routine.parameters))
    logged = code.Do(span, op.ANNOUNCE, (c.number(number), c.listed(op.TABLE, *values)))
    triggers = _Triggers(routine, groups).steps()
    routine.body = (logged, *triggers) if announced.event.text else triggers


def _wire_value(game: Context, routine: Routine, groups: Groups) -> None:
    span, base = routine.span, routine.body[0]
    assert isinstance(base, code.Return) and base.value
    so_far = Local("value", base.value.type)

    def change(call: code.Call, mark: Expr) -> Block:
        return (statements.assign(span, so_far, evolve(call, type=so_far.type, args=(*call.args, var(so_far)))),)

    changes = _Round(routine, groups, change).steps()
    routine.body = (code.Let(base.span, so_far, base.value), *changes, code.Return(span, var(so_far)))


def _wire_verb(routine: Routine, replaced: _Replaced, groups: Groups) -> None:
    span, arguments, onward = routine.span, tuple(map(var, routine.parameters)), replaced.onward

    def instead(call: code.Call, mark: Expr | None = None) -> Block:
        result = Local("result", routine.result) if routine.result else None
        return code.Run(span, call, result), code.Return(span, var(result) if result else None)

    as_written = instead(code.Call(t.NONE, replaced.as_written, arguments))
    if onward is None:
        routine.body = (*_Round(routine, groups, instead).steps(), *as_written)
        return
    applied = var(onward.parameters[-1])

    def once(call: code.Call, mark: Expr) -> Block:
        marks = code.Concat(_MARKS, applied, c.listed(_MARKS, mark))
        is_fresh = c.negate(c.apply(op.CONTAINS, applied, mark))
        return (code.If(span, is_fresh, instead(evolve(call, args=(*call.args, marks)))),)

    onward.body = (*_Round(routine, groups, once).steps(), *as_written)
    routine.body = instead(code.Call(t.NONE, onward, (*arguments, c.blank(_MARKS))))
