"""What a name means: a local, something the game declares, or a built-in; and whose it is."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from attrs import frozen

from zasady.errors import Span, nearest, one_slip_apart
from zasady.language.check import builtins, definitions, expressions, teams, verbs
from zasady.language.check import convert as c
from zasady.language.check.context import Abort, Definition
from zasady.language.check.recurrence import PerPosition
from zasady.language.check.scope import Scope, var
from zasady.language.parse import syntax as s
from zasady.language.read.nodes import Scalar
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Const, Expr
from zasady.model.rules import Counter, Field, Link, Option, Zone
from zasady.model.types import Type

_OWNERS = ("player", "thing", "face", "space", "region", "zone", "kind", "look", "placement")
_HABITS = {
    **dict.fromkeys(
        ["largest", "biggest", "longest", "highest", "most"], "For that item, write 'best(LIST, MEASURE)'."
    ),
    **dict.fromkeys(["smallest", "shortest", "lowest", "fewest"], "For that item, write 'worst(LIST, MEASURE)'."),
    **dict.fromkeys(["adjacent", "touching", "next_to"], "The spaces next to one are its 'neighbours'."),
    **dict.fromkeys(["len", "length"], "For how many there are, write 'count(LIST)'."),
}
_ONE_LIST = {
    "count": "count(LIST where CONDITION)",
    **{name: f"{name}(NUMBER for each NAME in LIST)" for name in ("sum", "max", "min")},
}
_WORDS = {"none": c.NOTHING, "true": c.TRUE, "false": Const(t.FLAG, False)}


@frozen
class Meaning:
    """One way to read a name."""

    parameters: tuple[Type, ...]
    build: Callable[[Expr | None, list[Expr]], Expr]
    """Gets the player it is asked for, and the arguments."""
    personal: bool = False
    """It is worked out for a player, as a value is."""
    field: Field | None = None


def refuse_verb(scope: Scope, text: Scalar) -> None:
    """Catch a step written where a formula belongs, before it fails as mere syntax."""
    found = re.match(r"\s*(\w+) +(?!(?:if|is|in|of|per|and|or|not|where|for)\b)[\w(]", text.text)
    if found and (found[1] in scope.game.verbs_by_start or found[1] in verbs.STARTS):
        message = f"'{found[1]}' does something, but a formula only works out a value. Put it in an effect."
        raise scope.fail(text.locate(*found.span(1)), "effect-in-formula", message)


def resolve(scope: Scope, node: s.Access) -> Expr:
    name, game = node.name.text, scope.game
    scope.visit(node.name.span)
    if node.receiver is None:
        local = _local(scope, node)
        if local:
            return local
    definition = game.names.get(name)
    functions = builtins.FUNCTIONS.get(name, [])
    if definition is None and not functions:
        raise _unknown(scope, node)
    written = [*([node.receiver] if node.receiver else []), *node.args]
    if name == "count" and definition is None:
        written = [expressions.without_noun(scope, part) for part in written]
    for function in functions if definition is None else ():
        if function.reads_syntax and len(function.parameters) == len(written):
            return builtins.call_on_syntax(scope, function, written)
    given: list[Expr] = []
    for part in written:
        # After a dot, `prices.max(2)` goes through the list.
        if len(given) == 1 and not (definition or node.receiver) and name in _ONE_LIST and c.as_list(given[0]):
            raise scope.fail(node.span, "wrong-arguments", f"'{name}' takes a list alone. Write: {_ONE_LIST[name]}")
        given.append(expressions.check(scope, part, as_flags=name == "all" and not definition))
    own = [_meaning(scope, definition, node)] if definition else []
    # The game's own word wins wherever it fits, so that a new built-in never changes an old file.
    for meanings in (own, [builtins.meaning(scope, it, node.span) for it in functions if not it.reads_syntax]):
        result = _apply(scope, meanings, node, given)
        if result:
            return result
    raise _misuse(scope, node, written, given, own, functions)


def _local(scope: Scope, node: s.Access) -> Expr | None:
    name = node.name.text
    if name in _WORDS and not node.args:
        return _WORDS[name]
    if name not in scope.locals:
        return None
    local = scope.locals[name]
    if local is None:
        raise Abort
    if node.args and local.type.base == "amounts":
        return _amount(scope, var(local), [expressions.check(scope, arg) for arg in node.args], node.span)
    return None if node.args else var(local)


def _amount(scope: Scope, amounts: Expr, args: list[Expr], span: Span) -> Expr:
    catalogue = amounts.type.catalogue or ""
    kind = c.convert(scope, args[0], t.kind_of(catalogue)) if len(args) == 1 else None
    if kind is None:
        raise scope.fail(span, "wrong-type", f"The brackets need one of the {catalogue}.")
    start = c.number(scope.game.kind_ranges[catalogue].start)
    return code.Apply(t.NUMBER, op.AT, (amounts, c.apply(op.SUBTRACT, kind, start)))


def _meaning(scope: Scope, definition: Definition, node: s.Access) -> Meaning:
    target = scope.game.use(node.name.span, definition)
    match target:
        case Const():
            return Meaning((), lambda you, args: target)
        case Option():
            value = target.choices.index(str(target.value)) if target.choices else target.value
            return Meaning((), lambda you, args: Const(target.type, value))
        case teams.Team():
            return Meaning((), lambda you, args: teams.members(scope, node.span, target))
        case Zone():
            return Meaning(target.per, lambda you, args: code.Address(t.ZONE, target, tuple(args)))
        case Counter():
            return Meaning(target.per, lambda you, args: read(target, *args))
        case PerPosition():
            return Meaning(target.memory.per, lambda you, args: target.read(args))
        case Link(made=None):
            table = code.Links(op.TABLE, target)
            return Meaning((t.SPACE,), lambda you, args: code.Apply(t.list_of(t.SPACE), op.AT, (table, args[0])))
        case Link(made=Counter() as made):
            return Meaning((t.SPACE,), lambda you, args: read(made, args[0], you or c.NOTHING), personal=True)
        case Field(role="data"):
            return Meaning((t.LOOK,), lambda you, args: code.Lookup(target.type, target, c.look(args[0])), field=target)
        case Field():
            parameters = (t.LOOK, *(type_ for _, type_ in target.parameters))
            return Meaning(parameters, lambda you, args: _field_call(scope, target, you, args), True, target)
    routine = definitions.checked_value(scope.game, target, node.name.span)
    result = routine.result or t.NONE
    parameters = tuple(local.type for local in routine.parameters[1:])
    return Meaning(parameters, lambda you, args: code.Call(result, routine, (you or c.NOTHING, *args)), personal=True)


def read(counter: Counter, *owners: Expr) -> code.Read:
    return code.Read(counter.type, code.Address(t.NONE, counter, owners))


def _field_call(scope: Scope, field: Field, you: Expr | None, args: list[Expr]) -> Expr:
    def call(holder: Expr) -> Expr:
        this = c.convert(scope, holder, field.holder) or Const(field.holder, None)
        type_ = builtins.EFFECT if field.role == "effect" else field.type
        return code.Call(type_, scope.game.dispatches[field.id], (you or c.NOTHING, this, *args[1:]), c.look(holder))

    return call(args[0]) if field.role == "effect" else c.once(args[0], call)


def _apply(scope: Scope, meanings: list[Meaning], node: s.Access, given: list[Expr]) -> Expr | None:
    # An exact fit goes before one that needs owners filled in, and that before going through a list.
    for meaning in sorted(meanings, key=lambda it: len(it.parameters) != len(given)):
        result = _fit(scope, meaning, node, given)
        if result:
            return result
    source = c.as_list(given[0]) if node.receiver else None
    if source and source.type.item:
        item = c.item_of(source)
        body = _apply(scope, meanings, node, [var(item), *given[1:]]) if item.type != t.ZONE else None
        if body and body.type != builtins.EFFECT:
            return c.mapped(source, item, body)
    return None


def _fit(scope: Scope, meaning: Meaning, node: s.Access, given: list[Expr]) -> Expr | None:
    parameters, you = meaning.parameters, None
    if meaning.personal:
        for_player = given and given[0].type == t.PLAYER
        if for_player and (len(given) > len(parameters) or t.PLAYER not in parameters):
            you, given = given[0], given[1:]
        elif t.PLAYER in parameters:
            # A player at hand is its argument, and must not also become its `you`.
            you = scope.you(node.span)
        else:
            you = _implied(scope, t.PLAYER, meaning) or scope.you(node.span)
    if meaning.field and meaning.field.type.base == "amounts" and len(node.args) == 1 and given[-1].type.base == "kind":
        whole = _fit(scope, meaning, s.Access(node.span, node.name, node.receiver, ()), given[:-1])
        if whole:
            return _amount(scope, whole, given[-1:], node.span)
    args = _arguments(scope, meaning, given)
    return None if args is None else meaning.build(you, args)


def _arguments(scope: Scope, meaning: Meaning, given: list[Expr]) -> list[Expr] | None:
    """Give each argument to the next parameter that takes it; the others are implied."""
    parameters, pending, args = meaning.parameters, list(given), []
    for index, wanted in enumerate(parameters):
        taken = _take(scope, pending[0], wanted, meaning) if pending else None
        if taken:
            pending.pop(0)
        elif len(pending) < len(parameters) - index:
            taken = _implied(scope, wanted, meaning)
        if taken is None:
            return None
        args.append(taken)
    return None if pending else args


def _take(scope: Scope, value: Expr, wanted: Type, meaning: Meaning) -> Expr | None:
    if wanted == builtins.ANYTHING:
        return value
    catalogue = value.type.catalogue if wanted == t.LOOK and meaning.field else None
    if catalogue and meaning.field:
        declared = scope.game.catalogues.get(catalogue)
        if declared is None or meaning.field.id not in declared.fields:
            return None
    return c.convert(scope, value, wanted)


def _implied(scope: Scope, wanted: Type, meaning: Meaning) -> Expr | None:
    if wanted.base not in _OWNERS:
        return None
    you = scope.locals.get("you")
    for subject in (*reversed(scope.subjects), *([you] if you else [])):
        taken = _take(scope, var(subject), wanted, meaning)
        if taken:
            return taken
    arguments = scope.routine.parameters[1:] if scope.routine else ()
    fitting = [taken for it in arguments if (taken := _take(scope, var(it), wanted, meaning))]
    return fitting[0] if len(fitting) == 1 else None


def player_meant(scope: Scope, span: Span) -> Expr:
    """The one whom a name without an owner is about."""
    return _implied(scope, t.PLAYER, Meaning((), lambda you, args: c.NOTHING)) or scope.you(span)


def _unknown(scope: Scope, node: s.Access) -> Abort:
    name, span = node.name.text, node.name.span
    if name in ("it", "this"):
        places = "in a 'where' or an 'each'" if name == "it" else "in a kind's own fields and abilities"
        return scope.fail(span, "unknown-name", f"'{name}' has a meaning only {places}.")
    if name in scope.game.verbs or name in verbs.STARTS:
        message = f"'{name}' is a verb, so it cannot be part of a formula. Start a step of its own with it."
        return scope.game.miss(span, "effect-in-formula", name, lambda: (message, None))

    def explain() -> tuple[str, str | None]:
        known = [*([] if node.receiver else scope.locals), *scope.game.names, *builtins.FUNCTIONS, *_WORDS]
        guess = nearest(name, known)
        if name == "opponent" and "actor" in scope.locals:
            return "Nothing is called 'opponent'. The player who set this off is 'actor'.", "actor"
        advice = _not_on_the_grid(scope, name) or ("" if guess and one_slip_apart(name, guess) else _HABITS.get(name))
        if advice and name not in scope.game.local_names:
            return f"Nothing is called '{name}'. {advice}", None
        if name in scope.game.local_names and not node.receiver and not (guess and one_slip_apart(name, guess)):
            advice = "A name ends with the block that made it. To use its value later, keep it in a counter."
            return f"Nothing is called '{name}' here. {advice}", None
        advice = "Check the spelling, or declare it: under 'zones', 'counters' or 'values', say, or with 'let'."
        return f"Nothing is called '{name}'. " + (f"Did you mean '{guess}'?" if guess else advice), guess

    return scope.game.miss(span, "unknown-name", name, explain)


def _not_on_the_grid(scope: Scope, name: str) -> str:
    game = scope.game
    if not game.board.grid:
        return ""
    if name in ("north", "south") and "directions" in game.kind_ranges:
        return f"Hexes have a point at the top, so go '{name}_east' or '{name}_west'."
    if re.fullmatch(r"[a-z]{1,2}[0-9]+", name):
        return "The grid has no such cell. Each keeps the name of its column and row, also where there are gaps."
    return ""


def _misuse(
    scope: Scope,
    node: s.Access,
    written: Sequence[s.Expr],
    given: list[Expr],
    own: list[Meaning],
    functions: list[builtins.Function],
) -> Abort:
    name = node.name.text
    parameters = own[0].parameters if own else functions[0].parameters
    usage = f"Write it as in: {functions[0].example}" if not own else ""
    if name in ("max", "min") and len(given) > 2 and not own:
        usage = f"For more than two, give a list: {name}([a, b, c])"
    listed = c.as_list(given[0]) if len(given) == 1 else None
    if name in _ONE_LIST and not own and listed and listed.type.item != t.NUMBER:
        usage = f"Say which number of each is meant: {_ONE_LIST[name]}"
    is_group = not given and any(it.type.is_list for it in scope.subjects)
    if name == "size" and not own and is_group:
        usage = "For how many there are in the group, write 'count(it)'."
    if name == "size" and not own and given and c.as_list(given[0]):
        usage = "For how many there are, write 'count(LIST)'."
    if len(parameters) == len(given) and len(own or functions) == 1:
        for part, value, wanted in zip(written, given, parameters, strict=True):
            if wanted != builtins.ANYTHING:
                c.require(scope, value, wanted, part.span, usage)
    needs = " and ".join(map(str, parameters)) or "nothing"
    found = " and ".join(str(value.type) for value in given) or "nothing"
    if own and own[0].field and given and given[0].type.catalogue:
        return scope.fail(node.span, "wrong-arguments", f"The {given[0].type.catalogue} have no field '{name}'.")
    if not given and own and all(it.base in _OWNERS for it in parameters):
        usage = f"Say whose it is, as in 'OWNER.{name}' or '{name}(OWNER)'."
    return scope.fail(node.span, "wrong-arguments", f"'{name}' takes {needs}, but is given {found}. {usage}".strip())
