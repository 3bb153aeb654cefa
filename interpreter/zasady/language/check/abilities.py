"""Checks triggers, modifiers and replacements, and finds where each works."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from attrs import evolve, frozen

from zasady.errors import Span
from zasady.language.check import choices, definitions, expressions, grants, statements, verbs
from zasady.language.check import convert as c
from zasady.language.check.ability_order import (
    MARKS,
    Group,
    Replaced,
    Source,
    live_for,
    wire_event,
    wire_value,
    wire_verb,
)
from zasady.language.check.context import Abort, Context, Held, Replacement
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
from zasady.model.code import Expr, Local, Routine
from zasady.model.rules import Design

_AUDIENCES = ("anyone", "opponent", "you")
_FORM = (
    "This key is written: [anyone | opponent] NAME [while in LIST | until end of PHASE | until your next PHASE] "
    "[if CONDITION]"
)
_LIMIT_AFTER_IF = re.compile(r"\bif .{1,500}? (while +in|until +end +of|until +your +next)\b")
_LIMIT_WORDS = re.compile(r"(while|until|this|during|from|in|for)\b")


@frozen
class Head:
    """An ability's key, such as `opponent played tree if ...`."""

    audience: str
    name: str
    span: Span
    pattern: s.Expr | None
    condition: s.Expr | None
    place: s.Expr | None = None
    """The list after `while in`."""
    until: s.Expr | None = None
    """The phase after `until end of` or `until your next`."""
    is_next: bool = False

    @property
    def expiry(self) -> str:
        """Its key among the game's grants."""
        phase = self.until.span.text if self.until else ""
        return grants.next_of(phase) if self.is_next else phase


def check_abilities(game: Context, rows: list[Row], designs: Sequence[Design]) -> None:
    # Keyed by the routine of the event, value or verb; a kind's second ability on it starts another group.
    groups: dict[Routine, dict[tuple[Source, int], Group]] = {}
    originals: dict[Routine, Replaced] = {}
    sources = _Sources(game, designs)
    for row, title, entry in _holders(game, rows):
        index, rule, seen = row.index if row else 0, Source(), list[tuple[Source, Routine]]()
        for section in ("when", "changes", "instead"):
            for item in getattr(entry, section).values():
                with game.recovering():
                    head = read_head(game, item.key, section)
                    target = _target(game, section, head)
                    if item.value is None:
                        raise Abort
                    if row is None and (limit := head.place or head.until):
                        raise game.fail(limit.span, "wrong-phrase", "The 'rules' always work. This is for a kind.")
                    source = sources.of(row, head) if row else rule
                    test, body = _ability(game, source, index, section, head, target, item, title, originals)
                    group = groups.setdefault(target, {}).setdefault((source, seen.count((source, target))), Group())
                    group.tests.routines[index], group.bodies.routines[index] = test, body
                    group.watches_others |= head.audience != "you"
                    group.watches_own |= head.audience == "you"
                    group.awaits.routines[index] = _awaits(game, head, target, test)
                    group.has_patterns |= head.pattern is not None
                    seen.append((source, target))
                    if source.live and source.holder.base in ("thing", "face") and not source.grants:
                        game.held.append(Held(index, source.live, target, test, body, head.place is not None))
                    game.abilities.append(body)
    for target, found in groups.items():
        if target.pure:
            wire_value(target, found)
        elif target in originals:
            wire_verb(target, originals[target], found)
    # Last, since triggers look into the values that `live` uses, as those are with their modifiers.
    for number, definition in enumerate(game.events.values()):
        if definition.target:
            wire_event(definition.target, number, groups.get(definition.target.routine, {}))


def _holders(game: Context, rows: list[Row]) -> Iterator[tuple[Row | None, str, schema.Able]]:
    yield from ((row, row.key.text, row.entry) for row in rows if row.catalogue in game.catalogues)
    for name, item in game.draft.game.rules.items():
        if item.value:
            yield None, f"the rule {name}", item.value


class _Sources:
    def __init__(self, game: Context, designs: Sequence[Design]) -> None:
        self._game = game
        self._split = {game.kinds[face.kind].catalogue for it in designs if len(it.faces) > 1 for face in it.faces}
        self._found: dict[tuple[str, str], Source] = {}
        """By catalogue, and the list after `while in`; or without a catalogue, by the expiry."""
        self._refused: set[str] = set()
        for rank, (name, item) in enumerate(game.draft.game.catalogues.items()):
            declared: schema.Abilities | None = item.value.abilities
            if declared and not declared.broken:
                holder = game.catalogues[name].holder
                live = definitions.formula_routine(game, f"the live {name}", declared.live, t.list_of(holder))
                react_if = declared.react_if and definitions.formula_routine(
                    game, f"react_if of the {name}", declared.react_if, t.FLAG, Local("this", holder, certain=True)
                )
                self._found[name, ""] = Source((rank, 0), holder, live, react_if or None, declared.optional)
            elif declared or item.value.broken:
                self._refused.add(name)

    def of(self, row: Row, head: Head) -> Source:
        game, name = self._game, row.catalogue
        if head.until:
            key, make = ("", head.expiry), partial(self._granted, head.until, head.expiry)
        elif head.place:
            key, make = (name, " ".join(head.place.span.text.split())), partial(self._elsewhere, name, head.place)
        elif (name, "") in self._found:
            return self._found[name, ""]
        elif name in self._refused:
            raise Abort
        else:
            self._refused.add(name)
            message = f"'{row.key.text}' has an ability, so the catalogue '{name}' needs 'abilities: {{live: LIST}}'."
            raise game.fail(row.key.span, "missing-key", message)
        if key not in self._found:
            self._found[key] = make()
        return self._found[key]

    def _elsewhere(self, name: str, written: s.Expr) -> Source:
        game, holder = self._game, self._game.catalogues[name].holder
        live = game.routine(f"'while in {written.span.text}'", written.span, (new_you(),), pure=True)
        items = expressions.expect(Scope.of(game, live), written, t.list_of(holder))
        if holder == t.THING and name in self._split:
            # Each face of a whole card has its own abilities, and is `this` in them.
            thing, holder = c.item_of(items), t.FACE

            def shows(face: Expr) -> Expr:
                return c.matches(var(thing), c.apply(op.KIND_SORT, c.apply(op.LOOK_KIND, c.look(face))))

            items = c.mapped(items, thing, c.keep(c.apply(op.FACES, var(thing)), shows))
        definitions.set_result(live, written.span, items)
        rank = list(game.catalogues).index(name), len(self._found) + 1
        return evolve(self._found.get((name, ""), Source()), rank=rank, holder=holder, live=live)

    def _granted(self, phase: s.Expr, expiry: str) -> Source:
        game, name = self._game, phase.span.text
        known = [*game.phases, *["game"] * (expiry == name)]
        if expiry not in game.grants or name not in known:
            raise game.unknown(phase.span, "phase", name, known)
        live = game.routine("the live things", phase.span, (new_you(),), pure=True)
        items: Expr = c.blank(t.THINGS)
        for (catalogue, place), source in self._found.items():
            if catalogue and not place and source.holder == t.THING:
                more = live_for(source, var(live.parameters[0]))
                joined = code.Apply(t.THINGS, op.DIFFERENT, (code.Concat(t.THINGS, items, more),))
                items = more if isinstance(items, code.Const) else joined
        definitions.set_result(live, phase.span, items)
        return Source((len(game.catalogues), len(self._found)), t.THING, live, grants=game.grants[expiry])


def read_head(game: Context, key: Scalar, section: str) -> Head:
    if (late := _LIMIT_AFTER_IF.search(key.text)) and late[1].split()[0] not in game.names:
        message = f"'{late[1]} ...' comes before the 'if'. {_FORM}"
        raise game.fail(key.locate(*late.span(1)), "wrong-phrase", message)
    parsed = parse_effect(key, game.report)
    if not parsed:
        raise Abort
    node, condition = parsed[0], None
    if isinstance(node, s.If):
        condition, node = node.test, node.then[0]
    if len(parsed) > 1 or not isinstance(node, s.Phrase):
        raise game.fail(key.span, "wrong-phrase", _FORM)
    items, audience = list(node.items), "you"
    if len(items) > 1 and s.word(items[0]) in _AUDIENCES:
        audience = s.word(items.pop(0)) or audience
    limits_ = _pop_limit(game, items)
    pattern = items.pop() if section == "when" and len(items) == 2 else None
    name = " ".join(item.span.text for item in items if not isinstance(item, s.Brackets))
    return Head(audience, name, items[0].span.to(items[-1].span), pattern, condition, *limits_)


def _pop_limit(game: Context, items: list[s.Expr]) -> tuple[s.Expr | None, s.Expr | None, bool]:
    """Take a closing `while in LIST`, `until end of PHASE` or `until your next PHASE` off the key."""
    last = items[-1]
    source = last.source if isinstance(last, s.Where) else last
    is_placed = isinstance(source, s.Binary) and source.operator == "in" and s.word(source.left) == "while"
    if len(items) > 1 and is_placed and isinstance(source, s.Binary) and "while" not in game.names:
        items.pop()
        return evolve(last, source=source.right) if isinstance(last, s.Where) else source.right, None, False
    if len(items) > 2 and s.word(items[-2]) == "until" and isinstance(last, s.Access) and last.name.text == "end":
        del items[-2:]
        return None, last.receiver or next(iter(last.args), last), False
    if len(items) > 3 and s.word(items[-3]) == "until" and items[-2].span.text.split() == ["your", "next"]:
        del items[-3:]
        return None, last, True
    return None, None, False


def _target(game: Context, section: str, head: Head) -> Routine:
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
    category = {"when": "event", "changes": "value", "instead": "verb"}[section]
    first, _, rest = head.name.partition(" ")
    known = game.definitions(category)
    if head.name not in known and first in known and _LIMIT_WORDS.match(rest):
        raise game.fail(head.span, "wrong-phrase", f"'{rest}' does not fit after '{first}'. {_FORM}")
    found: Any = game.find(category, head.name, head.span)
    routine: Routine = definitions.checked_value(game, found, head.span) if section == "changes" else found.routine
    return routine


def _ability(
    game: Context,
    source: Source,
    kind: int,
    section: str,
    head: Head,
    target: Routine,
    item: Item,
    title: str,
    originals: dict[Routine, Replaced],
) -> tuple[Routine, Routine]:
    """Two routines of (you, this, actor, arguments): whether it applies, and what it does."""
    this = Local("this" if source.live else "no holder", source.holder, certain=not source.grants)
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
    game: Context, head: Head, verb: Routine, body: Routine, text: Scalar, originals: dict[Routine, Replaced]
) -> None:
    which = game.draft.game.verbs[game.verbs[head.name].signature].value.replacements
    if verb not in originals:
        marks = (*verb.parameters, Local("already applied", MARKS))
        originals[verb] = Replaced(evolve(verb), evolve(verb, parameters=marks) if which == "all" else None)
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


def _awaits(game: Context, head: Head, target: Routine, test: Routine) -> Routine:
    routine = Routine(test.title, test.span, target.parameters[:2], pure=True)
    fits: Expr = c.TRUE
    if head.pattern:
        scope = Scope.of(game, test)
        wanted = expressions.check(scope, head.pattern)
        if isinstance(wanted, code.Const):
            fits = expressions.same(scope, var(target.parameters[1]), wanted, head.pattern)
    definitions.set_result(routine, test.span, fits)
    return routine


def _applies(scope: Scope, source: Source, section: str, head: Head, parameters: tuple[Local, ...]) -> Expr:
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
        test = c.both(test, code.Call(t.FLAG, source.react_if, (you, c.convert(scope, this, t.THING) or this)))
    if head.condition:
        test = c.both(test, expressions.expect(scope, head.condition, t.FLAG))
    return test or c.TRUE
