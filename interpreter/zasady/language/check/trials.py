"""`illegal if`: the steps of an action up to it are tried beforehand, and then the table is put back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from zasady.errors import Span
from zasady.language.check import convert as c
from zasady.language.check.context import Context
from zasady.language.check.scope import Scope, var
from zasady.language.parse import syntax as s
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Expr, Local, Routine, Statement
from zasady.model.rules import Counter, Zone
from zasady.model.secrecy import disguises, names_things

_LOOPS = (code.Loop, code.ForEach, code.Repeat)
_LATER = "Put that step below the last 'illegal'"


@frozen(eq=False)
class _Illegal(code.Return):
    pass


def illegal(scope: Scope, node: s.Phrase) -> Block:
    if not scope.in_action:
        message = "'illegal' belongs right in the 'do' of an action. To share its condition, make that a value."
        raise scope.fail(node.span, "wrong-phrase", message)
    return (_Illegal(node.span, c.negate(c.TRUE)),)


def split(scope: Scope, label: str, span: Span, items: Sequence[Local], body: Block) -> tuple[Expr | None, Block]:
    """Whether the action would get past its every `illegal`, if it has any; and its steps without them."""
    steps = _up_to_last(body)
    if not steps:
        return None, body
    game, you = scope.game, scope.locals["you"]
    assert you
    parameters = (you, *items)
    trial = game.routine(f"trying the action '{label}'", span, parameters, pure=False)
    trial.result, trial.body = t.FLAG, (*steps, code.Return(span, c.TRUE))
    game.trials.append(trial)
    args, table = tuple(map(var, parameters)), Local("table", op.TABLE, certain=True)
    is_legal, outcome = Local("is legal", t.FLAG), Local("outcome", t.FLAG)
    trying = code.Run(span, code.Call(t.NONE, trial, args), outcome), code.Assign(span, is_legal, var(outcome))
    test = game.routine(f"the action '{label}'", span, parameters, pure=True)
    test.result = t.FLAG
    test.body = (
        code.Let(span, table, c.apply(op.COPY_TABLE)),
        code.Let(span, is_legal, c.TRUE),
        code.Pass(span, code.TRIAL, trying),
        code.Do(span, op.PUT_BACK, (var(table),)),
        code.Return(span, var(is_legal)),
    )
    return code.Call(t.FLAG, test, args), _for_real(body)


def _has_illegal(step: Statement) -> bool:
    return any(isinstance(it, _Illegal) for it in code.steps([step]))


def _up_to_last(block: Block) -> Block:
    end = max((place + 1 for place, step in enumerate(block) if _has_illegal(step)), default=0)
    match block[:end]:
        case (*before, code.If() as last):
            return (*before, evolve(last, then=_up_to_last(last.then), otherwise=_up_to_last(last.otherwise)))
    return block[:end]


def _for_real(block: Block) -> Block:
    """Each step is a copy, since analyses tell steps apart by identity."""
    steps: list[Statement] = []
    for step in block:
        if isinstance(step, code.If):
            then, otherwise = _for_real(step.then), _for_real(step.otherwise)
            steps += [evolve(step, then=then, otherwise=otherwise)] if then or otherwise else []
        elif isinstance(step, _LOOPS):
            steps.append(evolve(step, body=_for_real(step.body)))
        elif not isinstance(step, _Illegal):
            steps.append(evolve(step))
    return tuple(steps)


def refuse_unforeseeable(game: Context) -> None:
    """A trial may do and look at only what its player could work out for themselves."""
    if not game.trials:
        return
    foresight = _Foresight(game)
    for trial in game.trials:
        for span, what, advice in foresight.obstacles(trial):
            message = f"This is part of {trial.title} for its 'illegal', so it cannot {what}. {advice}."
            game.fail(span, "unforeseeable", message)
            break


class _Foresight:
    def __init__(self, game: Context) -> None:
        self._has_hidden_things = any(zone.seen_by != "all" for zone in game.zones.values())
        steps = [step for routine in game.routines for step in code.steps(routine.body)]
        self._has_face_down = any(map(disguises, steps))
        self._turns_by_moving = self._has_face_down and any(zone.one_face for zone in game.zones.values())

    def obstacles(self, trial: Routine) -> Iterator[tuple[Span, str, str]]:
        # A routine is read once for each way of passing it the player who acts.
        visits = [(trial, frozenset(trial.parameters[:1]))]
        seen = set(visits)
        for routine, given in visits:
            own = given - code.assigned(routine.body)
            for step in code.steps(routine.body):
                if obstacle := self._in_step(step):
                    yield step.span, *obstacle
                for node in _looked_at(step):
                    if what := self._hidden(node, own):
                        yield step.span, f"look at {what}", f"{_LATER}, or test only what the player sees"
                    for called in code.callees(node) if isinstance(node, code.Call) else ():
                        pairs = zip(called.parameters, node.args, strict=False)  # type: ignore[attr-defined]
                        visit = called, frozenset(local for local, it in pairs if _is_one_of(it, own))
                        visits += [visit] * (visit not in seen)
                        seen.add(visit)

    def _in_step(self, step: Statement) -> tuple[str, str] | None:
        match step:
            case code.Ask():
                return "ask a question", f"{_LATER}, or name the choice in the action's 'for'"
            case code.Roll() | code.Shuffle():
                return "use luck", _LATER
            case code.Do(op=op.TURN_UP) if self._has_face_down:
                return "turn up a thing that may lie face down", _LATER
            case code.Do() | code.Deal() if self._turns_by_moving and (zone := _target(step)):
                store = zone.store if isinstance(zone, code.Address) else None
                if not (isinstance(store, Zone) and store.one_face):
                    return "move a thing that may lie face down, which would turn it up", _LATER
        return None

    def _hidden(self, node: Expr, own: frozenset[Local]) -> str | None:
        match node:
            case code.Address(store=store) if store.seen_by != "all":
                is_own = store.seen_by in ("owner", "team") and _is_one_of(node.args[store.per.index(t.PLAYER)], own)
                return None if is_own else f"'{store.id}', which the player may not see"
            case _ if not self._has_hidden_things:
                return None
            case code.Read(address=code.Address(store=Counter() as counter)) if names_things(counter.type):
                return f"'{counter.id}', which may name something hidden"
            case code.Apply(op=op.ALL_THINGS):
                return "'things', among which are hidden ones"
            case code.Read(address=code.Apply()):
                return "a zone that it does not name, which may be hidden"
        return None


def _is_one_of(value: Expr, locals_: frozenset[Local]) -> bool:
    return isinstance(value, code.Var) and value.local in locals_


def _target(step: Statement) -> Expr | None:
    """The zone that a step puts things into."""
    if isinstance(step, code.Do) and op.Area.PLACES in step.op.writes and step.op.takes[1:2] == (t.ZONE,):
        return step.args[1]
    return step.zone if isinstance(step, code.Deal) else None


def _looked_at(step: Statement) -> Iterator[Expr]:
    """The formulas in a step, but for zones and counters that are only put into, and zones that are only counted."""
    blind = _target(step) or (step.address if isinstance(step, code.Write) else None)
    if isinstance(step, code.Settle):
        return
    pending = [it for it in code.children(step) if isinstance(it, Expr) and it is not blind]
    pending += _owners(blind) if blind else []
    seen = set(pending)
    for node in pending:
        yield node
        match node:
            case code.Reduce(operator="count" | "any", source=code.Read(address=code.Address(store=Zone()) as zone)):
                inner = _owners(zone)
            case _:
                inner = [it for it in code.children(node) if isinstance(it, Expr)]
        pending += [it for it in inner if it not in seen]
        seen.update(inner)


def _owners(address: Expr) -> list[Expr]:
    return list(address.args) if isinstance(address, code.Address) else [address]
