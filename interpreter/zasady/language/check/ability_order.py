"""Puts the abilities on an event, a value or a verb into its routine, in the order in which they apply.

That is: players from the one who acts; for each, the catalogues as they are declared, in each the `live` list and then
those after `while in`, and then what is granted; last, the game's `rules`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import define, evolve, field, frozen

from zasady.language.check import convert as c
from zasady.language.check import definitions, names, statements
from zasady.language.check.context import Grants
from zasady.language.check.scope import new_you, var
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Expr, Local, Routine

MARKS = t.list_of(t.NUMBER)
_ONE = c.number(1)
_VALUES_FOLLOWED = 3


@frozen(eq=False)
class Source:
    """Where abilities work: a catalogue's `live`, a list after `while in`, what is granted, or one of the `rules`."""

    rank: tuple[int, ...] = ()
    holder: t.Type = t.NONE
    live: Routine | None = None
    react_if: Routine | None = None
    optional: bool = False
    grants: Grants | None = None


@define
class Group:
    """The abilities of one source on one event, value or verb."""

    tests: code.Dispatch = field(factory=lambda: code.Dispatch("test"))
    bodies: code.Dispatch = field(factory=lambda: code.Dispatch("ability"))
    watches_others: bool = False
    watches_own: bool = False
    awaits: code.Dispatch = field(factory=lambda: code.Dispatch("pattern"))
    """A quick first look at the event's first argument alone, before `live` is worked out for a kind."""
    has_patterns: bool = False


@frozen
class Replaced:
    """A verb that has replacements."""

    as_written: Routine
    onward: Routine | None
    """With `replacements: all`: it takes also the marks of those that have applied, and tries the others."""


Groups = dict[tuple[Source, int], Group]


@frozen
class _Copy:
    """One card's ability, at its place in the order."""

    call: code.Call
    mark: Expr
    """A number that only this ability has, and its twins in one list of kinds."""
    twins: Expr


class _Round:
    """Steps that go through the abilities on one event, value or verb in order, and `use` each that applies."""

    def __init__(self, target: Routine, groups: Groups, use: Callable[[_Copy], Block]) -> None:
        self._span, self._groups, self._use = target.span, groups, use
        self._arguments = tuple(map(var, target.parameters))

    def steps(self) -> Block:
        actor, result = self._arguments[0], list[code.Statement]()
        sources = sorted(dict.fromkeys(source for source, _ in self._groups), key=lambda source: source.rank)
        for chosen in ([it for it in sources if it.live], [it for it in sources if not it.live]):
            groups = [group for source in chosen for group in self._of(source)]
            goes_round = any(group.watches_others for group in groups)
            result += self._begin(chosen, goes_round=goes_round)
            if not goes_round:
                result += (step for source in chosen for step in self._for_player(actor, source))
                continue
            player, players = new_you(), statements.players_from(actor)
            if not chosen[0].live and any(group.watches_own for group in groups):
                players = code.Concat(players.type, c.listed(players.type, actor), c.apply(op.OPPONENTS, actor))
            steps = tuple(step for source in chosen for step in self._for_player(var(player), source))
            result.append(code.ForEach(self._span, player, players, steps))
        return tuple(result)

    def _of(self, source: Source) -> list[Group]:
        return [group for (owner, _), group in self._groups.items() if owner is source]

    def _for_player(self, player: Expr, source: Source) -> Block:
        span, own, steps = self._span, self._of(source), list[code.Statement]()
        if source.live is None:
            args = (player, c.NOTHING, *self._arguments)
            for group in own:
                copy = _Copy(code.Call(t.NONE, group.bodies.routines[0], args), self._mark(group, player), _ONE)
                steps.append(code.If(span, code.Call(t.FLAG, group.tests.routines[0], args), self._use(copy)))
            return tuple(steps)
        this, live = Local("this", source.holder, certain=True), live_for(source, player)
        if source.grants:
            if counter := source.grants.of_things:
                able = c.keep(live, lambda thing: self._if_unspent(source, thing, _any(names.read(counter, thing))))
                granted = self._granted(source, player, var(this), names.read(counter, var(this)))
                steps.append(code.ForEach(span, this, able, (granted,)))
            return *steps, self._granted(source, player, None, names.read(source.grants.of_players, player))
        twins = _count(var(this), live) if source.holder.base == "kind" else _ONE
        able = c.keep(live, lambda holder: self._if_unspent(source, holder, self._may_apply(own, holder)))
        return (code.ForEach(span, this, able, self._abilities(source, player, var(this), var(this), twins)),)

    def _granted(self, source: Source, player: Expr, this: Expr | None, kinds: Expr) -> code.ForEach:
        kind, able = Local("granted", t.KIND, certain=True), c.keep(kinds, partial(self._may_apply, self._of(source)))
        steps = self._abilities(source, player, this, var(kind), _count(var(kind), kinds))
        return code.ForEach(self._span, kind, able, steps)

    def _abilities(self, source: Source, player: Expr, this: Expr | None, giver: Expr, twins: Expr) -> Block:
        """Those of `giver`, which is `this` itself or a kind that it, or else the player, was granted."""
        args, look, steps = (player, this or c.blank(t.THING), *self._arguments), c.look(giver), []
        for group in self._of(source):
            # By its moment, a thing may have been turned into another kind.
            applies = c.both(code.Has(t.FLAG, look, group.tests), code.Call(t.FLAG, group.tests, args, look))
            mark = self._mark(group, player, this, giver if source.grants else None)
            using = self._use(_Copy(code.Call(t.NONE, group.bodies, args, look), mark, twins))
            steps.append(
                self._when(source, player, this, applies, using) if this else code.If(self._span, applies, using)
            )
        return tuple(steps)

    def _mark(self, group: Group, player: Expr, this: Expr | None = None, granted: Expr | None = None) -> Expr:
        """A thing is the same copy whoever holds it."""
        this = this and _as_thing(this)
        mark: Expr = c.number(list(self._groups.values()).index(group))
        seat = None if this and this.type == t.THING else player
        for digit, base in ((granted, limits.KINDS), (this, 2 * limits.THINGS), (seat, limits.PLAYERS)):
            mark = c.apply(op.MULTIPLY, mark, c.number(base))
            mark = c.apply(op.ADD, mark, evolve(digit, type=t.NUMBER)) if digit else mark
        return mark

    def _may_apply(self, groups: list[Group], holder: Expr) -> Expr:
        look = c.look(holder)
        has_any = code.Has(t.FLAG, look, groups[0].tests)
        if len(groups) > 1 or not groups[0].has_patterns:
            return has_any
        return c.both(has_any, code.Call(t.FLAG, groups[0].awaits, self._arguments[:2], look))

    def _begin(self, sources: list[Source], *, goes_round: bool) -> Block:
        return ()

    def _if_unspent(self, source: Source, holder: Expr, test: Expr) -> Expr:
        return test

    def _when(self, source: Source, player: Expr, this: Expr, applies: Expr, using: Block) -> code.If:
        return code.If(self._span, applies, using)


class _Triggers(_Round):
    """Each trigger may change the table under those that follow."""

    def __init__(self, target: Routine, groups: Groups) -> None:
        super().__init__(target, groups, lambda copy: (code.Run(target.span, copy.call),))
        self._goes_round = False
        self._spent: dict[Source, Local] = {}
        """Those that were set off while just one player held them, where they might come up again."""

    def _begin(self, sources: list[Source], *, goes_round: bool) -> Block:
        self._goes_round, alike = goes_round, dict[tuple[Grants | None, t.Type], list[Source]]()
        for source in sources:
            if source.live:
                alike.setdefault((source.grants, t.THING if source.holder == t.FACE else source.holder), []).append(
                    source
                )
        made = []
        for (_, holder), sharing in alike.items():
            if goes_round or len(sharing) > 1:
                spent = Local("set off", t.list_of(holder), optional=True)
                self._spent |= dict.fromkeys(sharing, spent)
                made.append(code.Let(self._span, spent, c.blank(spent.type)))
        return tuple(made)

    def _if_unspent(self, source: Source, holder: Expr, test: Expr) -> Expr:
        spent = self._spent.get(source)
        return c.both(test, c.negate(c.apply(op.CONTAINS, var(spent), _as_thing(holder)))) if spent else test

    def _when(self, source: Source, player: Expr, this: Expr, applies: Expr, using: Block) -> code.If:
        span, is_live = self._span, partial(_is_live, source, this)
        if spent := self._spent.get(source):
            is_shared = _any(c.keep(c.apply(op.OPPONENTS, player), is_live)) if self._goes_round else c.blank(t.FLAG)
            noting = code.Assign(
                span, spent, code.Concat(spent.type, var(spent), c.listed(spent.type, _as_thing(this)))
            )
            using = (code.If(span, c.negate(is_shared), (noting,)), *using)
        return code.If(span, c.both(is_live(player), applies), using)


def _any(items: Expr) -> Expr:
    return code.Reduce(t.FLAG, "any", items)


def _count(item: Expr, items: Expr) -> Expr:
    return code.Reduce(t.NUMBER, "count", c.keep(items, partial(c.equal, item)))


def _as_thing(holder: Expr) -> Expr:
    return c.apply(op.THING_OF, holder) if holder.type == t.FACE else holder


def live_for(source: Source, player: Expr) -> Expr:
    assert source.live
    return code.Call(t.list_of(source.holder), source.live, (player,))


def _is_live(source: Source, this: Expr, player: Expr) -> Expr:
    return _is_in(this, live_for(source, player), _VALUES_FOLLOWED)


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


def wire_event(announced: definitions.Announced, number: int, groups: Groups) -> None:
    routine = announced.routine
    span, values = routine.span, tuple(map(var, routine.parameters))
    logged = code.Do(span, op.ANNOUNCE, (c.number(number), c.listed(op.TABLE, *values)))
    triggers = _Triggers(routine, groups).steps()
    routine.body = (logged, *triggers) if announced.event.text else triggers


def wire_value(routine: Routine, groups: Groups) -> None:
    span, base = routine.span, routine.body[0]
    assert isinstance(base, code.Return) and base.value
    so_far = Local("value", base.value.type)

    def change(copy: _Copy) -> Block:
        call = copy.call
        return (statements.assign(span, so_far, evolve(call, type=so_far.type, args=(*call.args, var(so_far)))),)

    changes = _Round(routine, groups, change).steps()
    routine.body = (code.Let(base.span, so_far, base.value), *changes, code.Return(span, var(so_far)))


def wire_verb(routine: Routine, replaced: Replaced, groups: Groups) -> None:
    span, arguments, onward = routine.span, tuple(map(var, routine.parameters)), replaced.onward

    def instead(call: code.Call) -> Block:
        result = Local("result", routine.result) if routine.result else None
        return code.Run(span, call, result), code.Return(span, var(result) if result else None)

    as_written = instead(code.Call(t.NONE, replaced.as_written, arguments))
    if onward is None:
        routine.body = (*_Round(routine, groups, lambda copy: instead(copy.call)).steps(), *as_written)
        return
    applied = var(onward.parameters[-1])

    def once(copy: _Copy) -> Block:
        call, marks = copy.call, code.Concat(MARKS, applied, c.listed(MARKS, copy.mark))
        is_fresh = c.compare(_count(copy.mark, applied), "<", copy.twins)
        return (code.If(span, is_fresh, instead(evolve(call, args=(*call.args, marks)))),)

    onward.body = (*_Round(routine, groups, once).steps(), *as_written)
    routine.body = instead(code.Call(t.NONE, onward, (*arguments, c.blank(MARKS))))
