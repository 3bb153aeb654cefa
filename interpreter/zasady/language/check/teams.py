"""Teams. A player is on the first team whose condition holds for them, and otherwise plays alone."""

from __future__ import annotations

from attrs import frozen

from zasady.errors import Span
from zasady.language.check import convert as c
from zasady.language.check import definitions
from zasady.language.check.context import Abort, Context
from zasady.language.check.scope import Scope, new_you, var
from zasady.language.check.signatures import Signature
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Expr
from zasady.model.rules import Named

_THE_REST = ("everyone", "otherwise")


@frozen
class Team:
    number: int
    condition: definitions.Defined | None
    """None for the team of all who are left."""


def declare_teams(game: Context) -> tuple[Named, ...]:
    found: list[Named] = []
    takes_rest = None
    for name, item in game.draft.game.teams.items():
        definition = game.define("team", item.key, item.value and item.value.about)
        if takes_rest:
            message = f"Nobody can be in '{name}', since '{takes_rest}' takes all who are left. Put that team last."
            game.fail(item.key.span, "wrong-value", message)
        elif item.value and not item.value.broken:
            text, condition = item.value.if_, None
            if text is None or text.text.strip() in _THE_REST:
                takes_rest = name
            else:
                routine = game.routine(f"the team '{name}'", item.key.span, (new_you(),), pure=True)
                condition = definitions.Defined(Signature((name,), name), routine, text)
            definition.target = Team(len(found), condition)
            found.append(Named(name, item.key.span, item.value.name))
    return tuple(found)


def number_of(scope: Scope, span: Span, player: Expr) -> Expr:
    """Teams are numbered as they are written. After them, each player who has none counts as one."""
    game = scope.game
    number: Expr = c.apply(op.ADD, player, c.number(len(game.draft.game.teams)))
    for name in reversed(game.draft.game.teams):
        team = game.names[name].target if name in game.names else None
        if not isinstance(team, Team):
            raise Abort
        if team.condition is None:
            number = c.number(team.number)
            continue
        routine = definitions.checked_value(game, team.condition, span)
        value = code.Call(routine.result or t.NONE, routine, (player,))
        holds = c.require(scope, _naming(value, player), t.FLAG, team.condition.text.span)
        number = code.Cond(t.NUMBER, holds, c.number(team.number), number)
    return number


def _naming(value: Expr, player: Expr) -> Expr:
    """A list of seats or players takes just those. As a condition, it would hold for everyone."""
    if value.type.item not in (t.NUMBER, t.PLAYER):
        return value
    wanted = player if value.type.item == t.PLAYER else c.apply(op.ADD, player, c.number(1))
    return c.keep(value, lambda it: c.equal(it, wanted))


def _those(scope: Scope, span: Span, players: Expr, number: Expr, *, inside: bool = True) -> Expr:
    def build(wanted: Expr) -> Expr:
        def test(player: Expr) -> Expr:
            is_in = c.equal(number_of(scope, span, player), wanted)
            return is_in if inside else c.negate(is_in)

        return c.keep(players, test)

    return c.once(number, build)


def members(scope: Scope, span: Span, team: Team) -> Expr:
    return _those(scope, span, c.apply(op.SEATS), c.number(team.number))


def team_of(scope: Scope, span: Span, player: Expr) -> Expr:
    if not scope.game.draft.game.teams:
        return c.listed(t.list_of(t.PLAYER), player)
    return c.once(player, lambda it: _those(scope, span, c.apply(op.SEATS), number_of(scope, span, it)))


def teammates(scope: Scope, span: Span, player: Expr) -> Expr:
    return c.once(player, lambda it: _those(scope, span, c.apply(op.OPPONENTS, it), number_of(scope, span, it)))


def rivals(scope: Scope, span: Span, player: Expr) -> Expr:
    return c.once(
        player, lambda it: _those(scope, span, c.apply(op.OPPONENTS, it), number_of(scope, span, it), inside=False)
    )


def other_teams(scope: Scope, span: Span, player: Expr) -> Expr:
    """All the players of each other team that has somebody still in."""
    if not scope.game.draft.game.teams:
        return c.apply(op.OPPONENTS, player)
    still_in = rivals(scope, span, player)
    rival = c.item_of(still_in)
    return c.mapped(still_in, rival, team_of(scope, span, var(rival)))


def check_teams(game: Context) -> code.Routine | None:
    """The number of your team."""
    if not game.draft.game.teams:
        return None
    span = next(iter(game.draft.game.teams.values())).key.span
    routine = game.routine("the teams", span, (new_you(),), pure=True)
    with game.recovering():
        number = number_of(Scope(game), span, var(routine.parameters[0]))
        definitions.set_result(routine, span, number)
        for store in (*game.zones.values(), *game.counters):
            if store.seen_by == "team" and not code.is_fixed(routine):
                message = (
                    "'seen_by: team' needs teams that go by the seat alone. For teams that are dealt or can change, "
                    "write 'seen_by: owner', and a step such as 'show hand to teammates'."
                )
                game.fail(store.span, "wrong-value", message)
    return routine
