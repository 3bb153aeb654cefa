"""Where secrets flow in checked code: the one analysis behind samples, knowledge and the warnings about leaks.

It errs on the side of secrecy. A routine is analysed once for all its callers, so what it finds may depend on its
parameters.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from attrs import frozen

from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Expr, Local, Routine, Statement, callees
from zasady.model.rules import Counter, Event, Store, Zone


class Source(NamedTuple):
    """A secret, or else whatever decides a parameter's `value` or hides its `things`."""

    sort: Literal["secret", "value", "things"]
    holder: Local | int | None
    """The player who knows the secret, if that is plain; or the parameter. A number counts among the parameters."""
    store: Store | None = None
    """Where it was read. None for a secret choice or roll."""
    is_sure: bool = True


Sources = frozenset[Source]
NONE: Sources = frozenset()


class Taint(NamedTuple):
    value: Sources = NONE
    """What decides the value. For things: which places they are taken from."""
    things: Sources = NONE
    """What hides the things that it names. That reaches a value only when a formula looks at them."""


_OPEN = Taint()
_PATIENCE = 4
Locals = dict[Local, Taint]


@frozen
class Wait:
    """How things stand at a question or a call."""

    locals: Locals
    control: Sources
    """What decides that play gets here."""
    loops: tuple[tuple[t.Type, Taint], ...]
    """What each loop around it has still to go through."""
    arguments: tuple[Taint, ...]


class _Summary(NamedTuple):
    result: Taint = _OPEN
    told: frozenset[int] = frozenset()
    """The parameters whose values are open once it returns."""
    shown: frozenset[int] = frozenset()
    """Likewise their things."""


@frozen
class Answer:
    step: code.Ask | code.Roll
    options: Expr | None
    """None for the number of a menu's line."""


def answers_in(routine: Routine) -> dict[Local, Answer]:
    """The locals that hold a choice or a roll as it was made."""
    made: dict[Local, Answer] = {}
    lines: dict[Local, list[Expr]] = {}
    steps = list(code.steps(routine.body))
    for step in steps:
        if isinstance(step, code.Ask):
            made[step.picks or step.answer] = Answer(step, step.offers[0].source if step.offers else None)
            lines[step.answer] = [offer.source for offer in step.offers if offer.source and step.branch]
            made |= {it.item: Answer(step, it.source) for offer in step.offers for it in offer.parts[1:] if it.item}
        elif isinstance(step, code.Roll):
            made[step.into] = Answer(step, step.faces)
        elif isinstance(step, code.Let) and (local := local_behind(step.value)) in made and local and local.fleeting:
            # The lines of a menu bind their items in the order of their offers.
            made[step.local] = Answer(made[local].step, lines[local].pop(0)) if lines.get(local) else made[local]
    for step in steps:
        # A choice of several collects its own picks by assigning.
        if isinstance(step, code.Assign) and step.local in made and step.span != made[step.local].step.span:
            del made[step.local]
    return made


def local_behind(value: Expr) -> Local | None:
    value = value.source if isinstance(value, code.Reduce) and value.operator == "first" else value
    return value.local if isinstance(value, code.Var) else None


def names_things(type_: t.Type) -> bool:
    return (type_.item or type_).base in ("thing", "face", "zone")


def may_be_hidden(address: Expr) -> bool:
    return not isinstance(address, code.Address) or address.store.seen_by != "all"


def reads_secrets(formula: Routine) -> bool:
    """It reads a hidden zone or counter, or looks at things, which may lie face down."""
    return any(
        (isinstance(it, code.Read) and may_be_hidden(it.address)) or (isinstance(it, Expr) and names_things(it.type))
        for it in code.reachable(*formula.body)
        if not isinstance(it, code.Address)
    )


def is_yours(address: code.Address) -> bool:
    return any(isinstance(it, code.Var) and it.local.name == "you" for it in address.args)


def blanks_told(event: Event) -> list[tuple[int, t.Type]]:
    """Among `you` and the parameters: the number and type of each that the event's text tells."""
    named = {name for text in (event.text or {}).values() for name in Event.BLANK.findall(text)}
    return [(n, type_) for n, (name, type_) in enumerate([("you", t.PLAYER), *event.parameters]) if name in named]


def _is_one_of(node: Expr | Statement, *operations: op.Operation) -> bool:
    return isinstance(node, code.Apply | code.Do) and node.op in operations


def shows(step: Statement) -> bool:
    """It shows things or counters to the players in its last argument."""
    return isinstance(step, code.Do) and step.op.tells is op.Audience.NAMED


def disguises(step: Statement) -> bool:
    return _is_one_of(step, op.MOVE_DISGUISED)


def _announced(step: code.Do) -> Sequence[Expr]:
    return step.args[1].args if step.op is op.ANNOUNCE and isinstance(step.args[1], code.Apply) else ()


def _reveals(step: code.Do) -> bool:
    return shows(step) and _is_one_of(step.args[1], op.SEATS)


def _moves(step: code.Do) -> bool:
    """It moves its first argument to its second."""
    return op.Area.PLACES in step.op.writes and step.op.takes[1:2] == (t.ZONE,)


def _only_converts(node: code.Node) -> bool:
    """It gives the same thing in another form."""
    if isinstance(node, code.Apply):
        return node.op in (op.LISTED, op.THING_OF, op.FACE_OF, op.IS_NONE, op.CERTAIN)
    return isinstance(node, code.Cond | code.Bind | code.Var | code.Const)


def _looks_at_things(node: Expr) -> bool:
    """What it gives depends on what its things are, and not only on where they lie."""
    return _is_one_of(node, op.ONE_OF_EACH) or not (names_things(node.type) or _is_one_of(node, op.IS_NONE))


def _finds_things(node: Expr) -> bool:
    """It gives things without being told their zone."""
    return _is_one_of(node, op.ALL_THINGS)


class Secrecy:
    def __init__(self, program: code.Program) -> None:
        self.rules = program.rules
        self.waits: dict[Statement, Wait] = {}
        self.summaries: dict[Routine, _Summary] = {}
        self.veiled: set[Counter] = set()
        """Hidden counters of which others cannot tell when they are written, or whose."""
        self.may_hide_none: set[Counter] = set()
        """Others cannot tell whether these were given a value or none."""
        self.origins: set[Store] = set()
        """The hidden zones and counters that the values of hidden counters may come from."""
        self.marks: dict[code.Write, Sources] = {}
        """Writes to an open counter of a hidden thing, each with the secrets that pick the thing."""
        self.hints = False
        """An event tells a value that was worked out from hidden things."""
        self.peeks: dict[code.Ask, Sources] = {}
        """What a question's moves depend on, though its player may not know it."""
        self._flows: dict[Routine, _Flow] = {}
        self._solve(program.main)
        self._judge_writes()

    def _solve(self, main: Routine) -> None:
        callers: dict[Routine, dict[Routine, None]] = {}
        waiting = {main: None}
        while waiting:
            routine = waiting.popitem()[0]
            flow = self._flows[routine] = self._flows.get(routine) or _Flow(self, routine)
            summary = flow.run()
            if flow.runs_made > _PATIENCE:
                # Routines that call one another could pass a stale taint round for ever.
                summary = summary._replace(result=_join([summary.result, self.summaries[routine].result]))
            if summary != self.summaries.get(routine):
                self.summaries[routine] = summary
                # Callers come last, so that each is done again only once its callees are.
                waiting = callers.get(routine, {}) | waiting
            for callee in flow.called:
                callers.setdefault(callee, {})[routine] = None
                if callee not in self.summaries:
                    waiting[callee] = None

    def _judge_writes(self) -> None:
        """Follow secrets down the calls, to the counters that are written and the events that are told there."""
        given: dict[Routine, dict[Source | None, Sources]] = {routine: {} for routine in self._flows}

        def resolve(routine: Routine, sources: Sources) -> Sources:
            found = [
                [it._replace(holder=None)] if it.sort == "secret" else given[routine].get(it, ()) for it in sources
            ]
            return NONE.union(*found)

        pending = dict.fromkeys(
            self._flows if any(flow.writes or flow.announced for flow in self._flows.values()) else ()
        )
        while pending:
            routine = pending.popitem()[0]
            for step in self._flows[routine].runs:
                wait = self.waits[step]
                passed: dict[Source | None, Sources] = {
                    None: resolve(routine, wait.control) | given[routine].get(None, NONE)
                }
                for index, taint in enumerate(wait.arguments):
                    passed[Source("value", index)] = resolve(routine, taint.value)
                    passed[Source("things", index)] = resolve(routine, taint.things)
                for callee in callees(step.call):
                    for key, sources in passed.items():
                        if not sources <= given[callee].get(key, NONE):
                            given[callee][key], pending[callee] = sources | given[callee].get(key, NONE), None
        for routine, flow in self._flows.items():
            for sources in flow.announced.values():
                self.hints |= any(isinstance(it.store, Zone) for it in resolve(routine, sources))
            for write, (control, owner, value) in flow.writes.items():
                picker = resolve(routine, owner.value)
                when = resolve(routine, control | owner.things) | picker | given[routine].get(None, NONE)
                if write.counter.seen_by == "all":
                    within = write.counter.within
                    if resolve(routine, owner.things) and (within is None or within.seen_by != "all"):
                        told = when | resolve(routine, value) if write.counter.is_mark else NONE
                        self.marks[write] = picker | {it for it in told if isinstance(it.store, Zone)}
                    continue
                self.veiled |= {write.counter} if when else set()
                self.may_hide_none |= set() if flow.is_plain(write.value) else {write.counter}
                self.origins |= {it.store for it in when | resolve(routine, value) if it.store}
        self.may_hide_none |= self.veiled


_FOUND: WeakKeyDictionary[code.Program, Secrecy] = WeakKeyDictionary()


def secrecy_of(program: code.Program) -> Secrecy:
    if program not in _FOUND:
        _FOUND[program] = Secrecy(program)
    return _FOUND[program]


def _join(taints: Iterable[Taint]) -> Taint:
    value = things = NONE
    for taint in taints:
        if taint is not _OPEN:
            value, things = value | taint.value, things | taint.things
    return Taint(value, things) if value or things else _OPEN


def _merge(*ways: Locals | None) -> Locals | None:
    """None stands for a place that play does not get to."""
    merged: Locals | None = None
    for way in ways:
        if merged is None or way is None:
            merged = merged if way is None else dict(way)
            continue
        for local, taint in way.items():
            if merged.setdefault(local, taint) != taint:
                merged[local] = _join([merged[local], taint])
    return merged


class _Flow:
    """Goes through one routine, with the taint of each local at each step."""

    def __init__(self, secrecy: Secrecy, routine: Routine) -> None:
        self._secrecy, self._routine = secrecy, routine
        self.runs_made = 0
        self.called: dict[Routine, None] = {}
        self.runs: dict[code.Run, None] = {}
        self.writes: dict[code.Write, tuple[Sources, Taint, Sources]] = {}
        """For a hidden counter or a thing's: what decides that it is written, whose it is, and its value."""
        self.announced: dict[Expr, Sources] = {}
        steps = list(code.steps(routine.body))
        self._answers = {} if routine.pure else answers_in(routine)
        self._assigned = {step.local for step in steps if isinstance(step, code.Assign)}
        self._lets = {step.local: step.value for step in steps if isinstance(step, code.Let)}
        self._laps: dict[Statement, tuple[Locals | None, Sources]] = {}
        """For each loop: the locals at the end of a lap, and what decides that it is left."""
        self._control: list[Sources] = []
        self._depths: dict[Local, int] = {}
        self._loops: list[tuple[t.Type, Taint]] = []
        self._breaks: list[tuple[Locals, list[Sources]]] = []
        self._returns: list[Locals | None] = []
        self._result, self._cut = _OPEN, NONE

    def run(self) -> _Summary:
        parameters, laps, self._laps = self._routine.parameters, None, {}
        self.runs_made += 1
        while laps != (laps := (dict(self._laps), self._cut)):
            self._returns, self._result, self._cut = [], _OPEN, NONE
            start = {
                it: Taint(frozenset([Source("value", n)]), frozenset([Source("things", n)] * names_things(it.type)))
                for n, it in enumerate(parameters)
            }
            end = _merge(self._block(self._routine.body, start), *self._returns) or start
            if not self._laps:
                break
        kept = [(n, end[it]) for n, it in enumerate(parameters) if it not in self._assigned]
        numbers: dict[object, int] = {parameters[n]: n for n, _ in kept}
        value, things = (
            frozenset(it._replace(holder=numbers.get(it.holder)) if it.sort == "secret" else it for it in sources)
            for sources in self._result
        )
        told = frozenset(n for n, taint in kept if not taint.value)
        return _Summary(Taint(value, things), told, frozenset(n for n, taint in kept if not taint.things))

    def is_plain(self, value: Expr) -> bool:
        """It is plain to all whether the value is none."""
        local = local_behind(value)
        if local in self._answers:
            step = self._answers[local].step
            return local.certain or not (isinstance(step, code.Ask) and any(it.declines for it in step.offers))
        if local in self._lets and local not in self._assigned:
            return self.is_plain(self._lets[local])
        return local.certain if local else isinstance(value, code.Const)

    def _block(self, block: code.Block, locals_: Locals | None) -> Locals | None:
        for step in block:
            if locals_ is not None:
                locals_ = self._step(step, locals_)
        return locals_

    def _decide(self, step: Statement, control: Sources) -> None:
        """Go into a branch or a lap. Everybody sees which phases are played, whatever decides that."""
        is_open = control and self._routine.phase and any(isinstance(it, code.Mark) for it in code.steps([step]))
        self._control.append(NONE if is_open else control)

    def _branches(self, first: code.If, locals_: Locals) -> Locals | None:
        """A menu is a chain of hundreds of these, too long to recurse on."""
        depth, ends = len(self._control), []
        rest: code.Block = (first,)
        while len(rest) == 1 and isinstance(step := rest[0], code.If):
            self._decide(step, self._taint(step.test, locals_).value)
            ends.append(self._block(step.then, dict(locals_)))
            rest = step.otherwise
        ends.append(self._block(rest, locals_))
        del self._control[depth:]
        return _merge(*ends)

    def _step(self, step: Statement, locals_: Locals) -> Locals | None:
        match step:
            case code.Let():
                answer = self._answers.get(step.local)
                taint = self._answer(answer, locals_) if answer else self._taint(step.value, locals_)
                is_series = answer and isinstance(answer.step, code.Ask) and answer.step.picks
                self._bind(step.local, _OPEN if is_series else taint, locals_)
            case code.Assign():
                depth = self._depths.get(step.local, 0)
                control = Taint(NONE.union(*self._control[depth:]))
                self._bind(step.local, _join([self._taint(step.value, locals_), control]), locals_)
                self._depths[step.local] = depth
            case code.Ask():
                self._ask(step, locals_)
            case code.Roll():
                self._bind(step.into, self._answer(Answer(step, step.faces), locals_), locals_)
            case code.Write():
                self._write(step, locals_)
            case code.Do():
                self._do(step, locals_)
            case code.Run():
                self._run(step, locals_)
            case code.Mark():
                return dict.fromkeys(locals_, _OPEN)
            case code.Return():
                self._cut = self._cut.union(*self._control)
                given = self._taint(step.value, locals_) if step.value else _OPEN
                self._result = _join([self._result, given, Taint(self._cut)])
                self._returns.append(locals_)
                return None
            case code.Break():
                self._breaks.append((locals_, self._control[:]))
                return None
            case code.If():
                return self._branches(step, locals_)
            case code.Pass():
                return _merge(self._block(step.body, dict(locals_)), locals_)
            case code.Loop() | code.ForEach() | code.Repeat():
                return self._loop(step, locals_)
        return locals_

    def _loop(self, step: code.Loop | code.ForEach | code.Repeat, locals_: Locals) -> Locals | None:
        """One lap. `run` goes round again until no lap ends differently."""
        source = step.source if isinstance(step, code.ForEach) else getattr(step, "times", None)
        taint, (lapped, exits) = self._taint(source, locals_) if source else _OPEN, self._laps.get(step, (None, NONE))
        start = _merge(locals_, lapped) or {}
        self._control.append(NONE)
        if isinstance(step, code.ForEach):
            self._bind(step.local, taint, start)
        outer, self._breaks, depth = self._breaks, [], len(self._control)
        self._loops.append((source.type if source else t.NONE, taint))
        self._decide(step, taint.value | exits)
        end = self._block(step.body, start)
        self._loops.pop()
        del self._control[-2:]
        breaks, self._breaks = self._breaks, outer
        exits = exits.union(*(sources for _, control in breaks for sources in control[depth:]))
        self._laps[step] = _merge(lapped, end), exits
        return _merge(*(way for way, _ in breaks), *([locals_, end] if source else []))

    def _bind(self, local: Local, taint: Taint, locals_: Locals) -> None:
        locals_[local], self._depths[local] = taint, len(self._control)
        for other, parts in locals_.items() if local.type == t.PLAYER else ():
            # The local names another player now, who need not know what the last one did.
            if any(it.holder is local for sources in parts for it in sources):
                locals_[other] = Taint(
                    *(frozenset(it._replace(holder=None) if it.holder is local else it for it in by) for by in parts)
                )

    def _holder(self, player: Expr | None) -> Local | None:
        local = player.local if isinstance(player, code.Var) else None
        same = self._holder(self._lets.get(local)) if local and local not in self._assigned else None
        return same if same and same not in self._assigned else local

    def _answer(self, answer: Answer, locals_: Locals) -> Taint:
        step, holder = answer.step, self._holder(answer.step.player)
        offered = self._taint(answer.options, locals_) if answer.options else _OPEN
        unseen = offered.things
        if isinstance(step, code.Ask):
            unseen = frozenset(it._replace(holder=holder) if it.sort == "secret" else it for it in unseen)
        elif step.secret and step.count:
            offered = _join([offered, self._taint(step.count, locals_)])
        return Taint(unseen | {Source("secret", holder)} if step.secret else unseen, unseen)

    def _wait(self, step: Statement, locals_: Locals, control: Sources, arguments: Sequence[Taint] = ()) -> None:
        control = control.union(self._cut, *self._control)
        self._secrecy.waits[step] = Wait(dict(locals_), control, tuple(self._loops), tuple(arguments))

    def _ask(self, step: code.Ask, locals_: Locals) -> None:
        self._tell(step.player, locals_)
        self._wait(step, locals_, NONE)
        # Things that are offered are shown, so the chooser sees what they were chosen by.
        offers = [part for offer in step.offers for part in offer.parts]
        lists = [it.source for it in offers if it.source and not names_things(it.source.type)]
        parts = [self._taint(it, locals_) for it in [*lists, *(it.test for it in offers)] if it]
        filters = [it.source for it in offers if it.source and it.source not in lists]
        parts += [Taint(it.value - it.things) for it in (self._taint(source, locals_) for source in filters)]
        own = self._holder(step.player)
        self._secrecy.peeks[step] = frozenset(it for it in _join(parts).value if it.holder is not own)
        answers = [self._answer(Answer(step, offer.source), locals_) for offer in step.offers]
        self._bind(step.answer, _join(answers), locals_)
        if step.branch:
            self._bind(step.branch, self._answer(Answer(step, None), locals_), locals_)

    def _tell(self, value: Expr, locals_: Locals, things: Sources | None = None) -> None:
        """From here on, everybody knows the value. `things` is what hides its things now."""
        if things is not None and all(map(_only_converts, code.walk(value))):
            named = {it.local: it for it in code.walk(value) if isinstance(it, code.Var) and it.local in locals_}
            singles = [it for it in named.values() if it.type in (t.THING, t.FACE) and len(named) == 1]
            value = singles[0] if singles else value
        if isinstance(value, code.Var) and (things is not None or not names_things(value.type)):
            locals_[value.local] = Taint(NONE, things) if things else _OPEN

    def _write(self, step: code.Write, locals_: Locals) -> None:
        counter, address = step.counter, step.address
        owner = _join(
            self._taint(it, locals_) for it in (address.args if isinstance(address, code.Address) else [address])
        )
        if counter.seen_by != "all" or t.THING in counter.per:
            self.writes[step] = self._cut.union(*self._control), owner, self._taint(step.value, locals_).value
        is_exact = counter.least is None and counter.most is None
        if counter.seen_by == "all" and is_exact and not (counter.quiet or owner.things):
            self._tell(step.value, locals_)

    def _do(self, step: code.Do, locals_: Locals) -> None:
        if (values := _announced(step)) and isinstance(step.args[0], code.Const):
            for index, type_ in blanks_told(self._secrecy.rules.events[step.args[0].value]):
                if not names_things(type_):
                    self.announced[values[index]] = self._taint(values[index], locals_).value
                self._tell(values[index], locals_)
        elif _reveals(step):
            self._tell(step.args[0], locals_, NONE)
        elif _moves(step):
            # The table keeps the secret from here on.
            self._tell(step.args[0], locals_, self._taint(step.args[1], locals_).things)

    def _run(self, step: code.Run, locals_: Locals) -> None:
        call = step.call
        self.runs[step] = None
        arguments = [self._taint(it, locals_) for it in call.args]
        self._wait(step, locals_, self._taint(call.look, locals_).value if call.look else NONE, arguments)
        result = self._call(call, arguments, locals_)
        summary = self._secrecy.summaries.get(call.target) if isinstance(call.target, Routine) else None
        for index, value in enumerate(call.args):
            if summary and index in summary.told:
                self._tell(value, locals_, NONE if index in summary.shown else arguments[index].things)
        if step.into:
            self._bind(step.into, result, locals_)

    def _call(self, call: code.Call, arguments: Sequence[Taint], locals_: Locals) -> Taint:
        def given(source: Source) -> Iterable[Source]:
            if not isinstance(source.holder, int):
                return [source]
            if source.sort == "secret":
                return [source._replace(holder=self._holder(call.args[source.holder])), *arguments[source.holder].value]
            return arguments[source.holder].value if source.sort == "value" else arguments[source.holder].things

        routines, summaries = dict.fromkeys(callees(call)), self._secrecy.summaries
        self.called |= routines
        result = _join({summaries[routine].result for routine in routines if routine in summaries})
        picked = self._taint(call.look, locals_).value if call.look else NONE
        return Taint(picked.union(*map(given, result.value)), NONE.union(*map(given, result.things)))

    def _taint(self, node: Expr, locals_: Locals) -> Taint:
        match node:
            case code.Const():
                return _OPEN
            case code.Var():
                return locals_.get(node.local, _OPEN)
            case code.Call():
                return self._call(node, [self._taint(it, locals_) for it in node.args], locals_)
            case code.Bind():
                return self._taint(node.body, locals_ | {node.local: self._taint(node.value, locals_)})
            case code.Filter():
                source = self._taint(node.source, locals_)
                return _join([source, self._taint(node.test, locals_ | {node.local: source})])
            case code.Map():
                source = self._taint(node.source, locals_)
                return _join([Taint(source.value), self._taint(node.body, locals_ | {node.local: source})])
            case code.Reduce(operator="count" | "any"):
                return Taint(self._taint(node.source, locals_).value)
        taint = _join([self._taint(it, locals_) for it in code.children(node) if isinstance(it, Expr)])
        if isinstance(node, code.Address):
            player = next((it for it in node.args if it.type == t.PLAYER), None)
            seen_by = node.store.seen_by
            holder = self._holder(player) if seen_by in ("owner", "team") else None
            # Whether one of these is hidden from a player depends on who they are to its owner.
            is_sure = seen_by != "team" and (seen_by != "others" or (is_yours(node) and not self._routine.pure))
            hiding = frozenset([Source("secret", holder, node.store, is_sure)] * (seen_by != "all"))
            return Taint(taint.value, taint.things | hiding)
        is_counter = isinstance(node, code.Read) and isinstance(getattr(node.address, "store", None), Counter)
        value = taint.value | taint.things if is_counter or _looks_at_things(node) else taint.value
        if not names_things(node.type):
            return Taint(value) if value else _OPEN
        return Taint(value, self._anywhere() if is_counter or _finds_things(node) else taint.things)

    def _anywhere(self) -> Sources:
        """What hides things that may lie in any zone."""
        return frozenset(
            Source("secret", None, it, False) for it in self._secrecy.rules.zones.values() if it.seen_by != "all"
        )
