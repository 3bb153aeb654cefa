"""The turn and phase engine: each phase becomes a routine, made of the same checked code as any effect."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import reduce

from attrs import evolve

from zasady.errors import Span
from zasady.language.check import choices, definitions, expressions, grants, names, showing, statements, trials, turns
from zasady.language.check import convert as c
from zasady.language.check.context import Abort, Context
from zasady.language.check.scope import Scope, new_you, var
from zasady.language.parse import parse_effect
from zasady.language.parse import syntax as s
from zasady.language.read.nodes import Scalar
from zasady.language.schema import game as schema
from zasady.language.schema.shapes import Item
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Expr, Local, Statement
from zasady.model.rules import Phase

_MOST_PARTS = 4


class Flow:
    def __init__(self, game: Context, phases: Mapping[str, Phase]) -> None:
        self._game, self._phases = game, phases
        self.first_players: dict[str, code.Routine] = {}
        self._unfinished: list[Callable[[], None]] = []
        """Phases are put together last, when it is known whether any rule eliminates or gives extra turns."""

    def main(self) -> code.Routine:
        written = self._game.draft.game
        routine = self._game.routine("the game", written.span, (new_you(),), pure=False)
        scope = Scope.of(self._game, routine)
        steps: list[Statement] = []
        if written.setup:
            setup = self._game.routine("setup", written.setup.span, (new_you(),), pure=False)
            setup.body = statements.effect(Scope.of(self._game, setup), written.setup, returns=True)
            steps += self._between_turns((code.Run(setup.span, code.Call(t.NONE, setup, (scope.you(setup.span),))),))
        steps += self._run(scope, [name for name, phase in self._phases.items() if phase.parent is None])
        routine.body = (*steps, code.Do(written.span, op.END_GAME))
        for finish in self._unfinished:
            finish()
        return routine

    def _run(self, scope: Scope, phases: list[str] | tuple[str, ...]) -> Iterator[Statement]:
        for name in phases:
            span = self._phases[name].span
            yield code.Run(span, code.Call(t.NONE, self._routine(self._phases[name]), (scope.you(span),)))
            yield code.Mark(span, f"after {name}")

    def _formula(self, scope: Scope, text: Scalar, wanted: t.Type) -> Expr:
        with self._game.recovering():
            return expressions.formula(scope, text, wanted)
        return c.blank(wanted)

    def _routine(self, phase: Phase) -> code.Routine:
        game, span = self._game, phase.span
        entry: schema.Phase = game.phases[phase.id].target
        routine = game.routine(f"phase '{phase.id}'", span, (new_you(),), pure=False)
        routine.phase = phase.id
        outer = Scope.of(game, routine)
        _refuse_mismatch(game, entry)
        if (waiting := game.grants.get(grants.next_of(phase.id))) and not self._is_in_turn(phase.id):
            message = f"'{phase.id}' is no one player's. Name a phase with 'each: player', or write 'until end of'."
            game.fail(waiting.of_players.span, "wrong-value", message)
        you = new_you()
        scope, passes = outer.child(you), names.read(phase.passes)
        # Names that `do` binds end with it: a position may start at a phase inside.
        do = statements.effect(scope, entry.do) if entry.do else ()
        own: Block = (code.If(span, c.TRUE, do), *self._actions(scope, phase, entry))
        inner = tuple(self._run(scope, phase.children))
        then = statements.effect(scope, entry.then) if entry.then else ()
        if not self._is_in_turn(phase.id):
            own, then = self._between_turns(own), self._between_turns(then)
        names_player = bool(entry.each or entry.by)

        def finish() -> None:
            number = list(game.phases).index(phase.id)
            one_pass = (
                *([code.Do(span, op.SET_TURN, (var(you),))] if names_player else []),
                code.Write(span, phase.passes, passes.address, c.apply(op.ADD, passes, c.number(1))),
                *(code.Reset(span, counter) for counter in game.counters if counter.resets == phase.id),
                *grants.beginning(game, phase.id, span, var(you)),
                code.Mark(span, "start"),
                *(self._note_vacancy(scope, span) if names_player or phase.parent is None else ()),
                code.Do(span, op.BEGIN_PASS, (c.number(number), var(you), passes)),
                code.Pass(span, number, (*own, *inner)),
                *then,
                *grants.ending(game, phase.id, span),
            )
            if entry.each:
                steps = self._turns(outer, scope, phase, entry, one_pass)
            else:
                player = self._formula(outer, entry.by, t.PLAYER) if entry.by else outer.you(span)
                steps = (code.Let(span, you, player), *self._repeats(scope, entry, passes, one_pass))
            if names_player:
                steps = (*steps, code.Do(span, op.SET_TURN, (outer.you(span),)), *self._note_vacancy(outer, span))
            steps = (code.Reset(span, phase.passes), *steps)
            routine.body = (code.If(span, self._formula(outer, entry.if_, t.FLAG), steps),) if entry.if_ else steps

        self._unfinished.append(finish)
        return routine

    def _is_in_turn(self, phase: str | None) -> bool:
        entry = phase and self._game.phases[phase].target
        return bool(phase and entry and (entry.each or entry.by or self._is_in_turn(self._phases[phase].parent)))

    def _between_turns(self, steps: Block) -> Block:
        """The first seat counts as current there, but has no turn to finish if it goes out."""
        vacant, nodes = self._game.vacant, code.reachable(*steps) if self._game.eliminates else ()
        if not any(isinstance(node, code.Do) and node.op is op.ELIMINATE for node in nodes):
            return steps
        return code.Write(steps[0].span, vacant, names.read(vacant).address, c.TRUE), *steps

    def _note_vacancy(self, scope: Scope, span: Span) -> Block:
        vacant = self._game.vacant
        noting = code.Write(span, vacant, names.read(vacant).address, c.apply(op.IS_OUT, scope.you(span)))
        return (noting,) if self._game.eliminates else ()

    def _exits(self, scope: Scope, entry: schema.Phase, done: Expr) -> Block:
        """Leave the loop when `until` holds, or when `done` has reached the number of repeats."""
        tests = [self._formula(scope, entry.until, t.FLAG)] if entry.until else []
        if entry.repeat and entry.repeat.text != "forever":
            tests.append(c.compare(done, ">=", self._formula(scope, entry.repeat, t.NUMBER)))
        elif not entry.repeat and not entry.until:
            tests.append(c.compare(done, ">=", c.number(1)))
        return tuple(code.If(entry.span, test, (code.Break(entry.span),)) for test in tests)

    def _repeats(self, scope: Scope, entry: schema.Phase, passes: Expr, one_pass: Block) -> Block:
        if not entry.repeat and not entry.until:
            return one_pass
        if not entry.phases and (not entry.repeat or entry.repeat.text == "forever"):
            one_pass = statements.until_out(scope, entry.span, one_pass)
        return (code.Loop(entry.span, (*self._exits(scope, entry, passes), *one_pass)),)

    def _turns(self, outer: Scope, scope: Scope, phase: Phase, entry: schema.Phase, one_pass: Block) -> Block:
        span, game = phase.span, self._game
        you = scope.locals["you"]
        assert you
        start: Expr = code.Const(t.PLAYER, 0)
        if entry.first:
            routine = definitions.formula_routine(game, f"the first player of '{phase.id}'", entry.first, t.PLAYER)
            self.first_players[phase.id] = routine
            start = code.Call(t.PLAYER, routine, (outer.you(span),))
        is_the_turn = phase.id == "turn" or not ("turn" in self._phases and self._phases["turn"].each_player)
        order = turns.Order(
            span,
            you,
            following=self._formula(scope, entry.next, t.PLAYER) if entry.next else None,
            counts_laps=entry.repeat.text != "forever" if entry.repeat else not entry.until,
            has_until=bool(entry.until),
            has_extra_turns=game.extra_turns and is_the_turn,
        )
        return order.going_round(start, self._exits(scope, entry, var(order.laps)), one_pass)

    def _actions(self, scope: Scope, phase: Phase, entry: schema.Phase) -> Block:
        span, branches = phase.span, []
        for item in entry.actions.values():
            with self._game.recovering():
                branches.append(self._action(scope, item))
        if not entry.actions:
            return ()
        otherwise = statements.effect(scope, entry.otherwise) if entry.otherwise else None
        scope, is_asked = evolve(scope, secret=entry.secret), c.negate(statements.sits_out(scope, span))
        if entry.take == "one":
            stuck = (code.Do(span, op.NO_MOVE, (scope.you(span),)),)
            instead = (code.If(span, is_asked, stuck if otherwise is None else otherwise),)
            return choices.ask(scope, span, branches, instead, always=True)
        leave, instead = (code.Break(span),), (code.If(span, is_asked, otherwise or ()),)
        if entry.take == "any":
            if choices.DONE.label in entry.actions:
                self._game.fail(span, "duplicate-name", "With 'take: any', the move 'done' is already there.")
            branches.append(choices.Branch(choices.DONE, None, leave))
        return (code.Loop(span, choices.ask(scope, span, branches, (*instead, *leave), always=True)),)

    def _action(self, scope: Scope, item: Item) -> choices.Branch:
        game, entry = self._game, item.value
        if entry is None or entry.broken:
            raise Abort
        label, span = item.key.text, item.key.span
        if not entry.name:
            game.labels.setdefault(label, span)
        lists = self._for(scope, entry.for_) if entry.for_ else []
        items = [item for _, item in lists]
        for text in (entry.name or {}).values() if len(items) > 1 else ():
            if text.count("{}") not in (0, 1, len(items)):
                message = f"The move names {len(items)} items, so its name needs as many '{{}}', or none: '{text}'."
                raise scope.fail(span, "wrong-value", message)
        asking, doing = reduce(Scope.offering, items, scope), evolve(scope.child(*items), in_action=True)
        tests = [self._formula(asking, entry.if_, t.FLAG)] if entry.if_ else []
        paying: Block = ()
        if entry.cost:
            affordable, paying = self._cost(asking, doing, entry.cost)
            showing.note_cost(game, item, scope.locals["you"] or new_you(), lists, affordable.args[1])
            fixed = not any(isinstance(node, code.Var | code.Read) for node in code.walk(affordable.args[1]))
            tests.insert(0 if fixed else len(tests), affordable)
        written = statements.effect(doing, entry.do) if entry.do else ()
        is_legal, body = trials.split(scope, label, span, items, (*paying, *written))
        offer = choices.narrowed(label, lists, [*tests, is_legal] if is_legal else tests)
        game.offers[label] = scope.locals["you"] or new_you(), offer
        return choices.Branch(offer, offer.item, body)

    def _for(self, scope: Scope, text: Scalar) -> list[tuple[Expr, Local]]:
        """Each list with its item. A later list may mention the earlier items, by their names."""
        parsed = parse_effect(evolve(text, text=_commas_as_semicolons(text.text)), self._game.report)
        if parsed is None:
            raise Abort
        if len(parsed) > _MOST_PARTS:
            message = f"A move names at most {_MOST_PARTS} items. For more, write 'choose NAME from LIST' in its 'do'."
            raise scope.fail(text.span, "too-large", message)
        lists: list[tuple[Expr, Local]] = []
        for node in parsed:
            if not isinstance(node, s.Phrase) or len(node.items) != 3 or s.word(node.items[1]) != "from":
                message = "'for' is written: NAME from LIST. Put a comma between two: 'card from hand, n from 1..3'."
                raise scope.fail(text.span, "wrong-phrase", message)
            source = choices.options(scope, node.items[2], s.word(node.items[0]) or "it")
            item = scope.new_local(node.items[0], c.item_of(source).type, certain=True)
            if any(item.name == other.name for _, other in lists):
                raise scope.fail(node.items[0].span, "duplicate-name", f"Two items are called '{item.name}'.")
            lists.append((source, item))
            scope = scope.child(item)
        return lists

    def _cost(self, asking: Scope, doing: Scope, text: Scalar) -> tuple[code.Call, Block]:
        """Whether the cost can be paid, and the steps that pay it and bind `paid`."""
        game, span = self._game, text.span
        if "can_pay" not in game.names or "pay" not in game.verbs:
            message = "A 'cost' needs the value 'can_pay (TYPE price)' and the verb 'pay (TYPE price)'. Define both."
            raise game.fail(span, "missing-key", message)
        can_pay = definitions.checked_value(game, game.find("value", "can_pay", span), span)
        pay = definitions.checked_verb(game, game.find("verb", "pay", span))
        wanted = [local.type for local in can_pay.parameters[1:]]
        if len(wanted) != 1 or wanted != [local.type for local in pay.parameters[1:]] or can_pay.result != t.FLAG:
            message = "'can_pay' must be a condition, and it and 'pay' must each take one price of the same type."
            raise game.fail(can_pay.span, "wrong-type", message)
        args = (asking.you(span), expressions.formula(asking, text, wanted[0]))
        paid = doing.bind(s.Name(span, "paid"), pay.result) if pay.result else None
        return code.Call(t.FLAG, can_pay, args), (code.Run(span, code.Call(t.NONE, pay, args), paid),)


def _commas_as_semicolons(text: str) -> str:
    """Those before a further `NAME from`, so that each list is parsed as a step. One that ends a line can go."""
    return re.sub(r",(?=(\s*)\w+\s+from\b)", lambda comma: " " if "\n" in comma[1] else ";", text)


def _refuse_mismatch(game: Context, entry: schema.Phase) -> None:
    if entry.broken:
        return
    for text in (entry.first, entry.next):
        if text and not entry.each:
            game.fail(text.span, "wrong-value", "'first' and 'next' go with 'each: player'. For one player, use 'by'.")
    if entry.secret and not entry.actions:
        game.fail(entry.span, "wrong-value", "'secret' goes with 'actions'. In an effect, write 'secretly choose'.")
    if entry.by and entry.each:
        game.fail(entry.by.span, "wrong-value", "With 'each: player', say who begins with 'first'.")
    if entry.otherwise and (entry.take == "any" or not entry.actions):
        game.fail(entry.otherwise.span, "wrong-value", "'otherwise' needs 'actions', and does not go with 'take: any'.")
