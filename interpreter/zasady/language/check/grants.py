"""Abilities that last `until end of PHASE` or `until your next PHASE`.

Counters list the kinds that each player and thing has been granted.
"""

from __future__ import annotations

import re

from zasady.errors import Span
from zasady.language.check import convert as c
from zasady.language.check import expressions, names, phrases
from zasady.language.check.context import Context, Grants
from zasady.language.check.kinds import Row
from zasady.language.check.scope import Scope, var
from zasady.language.parse import syntax as s
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Const, Expr, Local
from zasady.model.rules import Counter, Zone, translate
from zasady.text.wording import LANGUAGES, say

_KINDS = t.list_of(t.KIND)
_UNTIL = re.compile(r"\buntil +(?:end +of|(?P<next>your +next)) +(?P<phase>\w+)")


def next_of(phase: str) -> str:
    return f"next {phase}"


def declare_grants(game: Context, rows: list[Row]) -> None:
    written, found = game.draft.game, dict[tuple[str, bool], dict[int, Span]]()
    for row in rows:
        for item in (*row.entry.when.values(), *row.entry.changes.values(), *row.entry.instead.values()):
            if (until := _UNTIL.search(item.key.text)) and until["phase"] in (*written.phases, "game"):
                found.setdefault((until["phase"], bool(until["next"])), {})[row.index] = item.key.span
                game.ungranted.setdefault(item.key.span, set()).add(row.index)
    lives = {
        item.value.abilities.live.text.strip()
        for name, item in written.catalogues.items()
        if item.value.abilities and item.value.abilities.live and game.catalogues[name].holder == t.THING
    }
    # Where things work in just one zone, they lose what they were granted on leaving it.
    zone = game.zones.get(next(iter(lives))) if len(lives) == 1 else None
    for (phase, is_next), kinds in found.items():
        span, words = next(iter(kinds.values())), "until next" if is_next else "until end of"
        of_players = _counter(game, words, span, phase, t.PLAYER, None)
        of_things = _counter(game, words, span, phase, t.THING, zone) if lives and not is_next else None
        game.grants[next_of(phase) if is_next else phase] = Grants(frozenset(kinds), of_players, of_things)


def _counter(game: Context, until: str, span: Span, phase: str, owner: t.Type, within: Zone | None) -> Counter:
    name = f"{'yours ' * (owner == t.PLAYER)}{until} {phase}".replace(" ", "_")
    item = game.draft.game.phases.get(phase)
    titles = {
        lang: say(
            until,
            lang,
            translate(item.value and item.value.name, lang, phase) if item else say("whole game", lang),
        )
        for lang in LANGUAGES
    }
    counter = Counter(game.free_id(name), span, titles, (owner,), within, "all", {}, _KINDS)
    game.counters.append(counter)
    game.offer("counter", counter.id, span, counter)
    return counter


def beginning(game: Context, phase: str, span: Span, you: Expr) -> Block:
    """At the start of a player's pass."""
    over = game.grants.get(next_of(phase))
    if over is None:
        return ()
    return (code.Write(span, over.of_players, names.read(over.of_players, you).address, c.blank(_KINDS)),)


def ending(game: Context, phase: str, span: Span) -> Block:
    """At the end of a pass. `end` may have skipped that of the phases inside it."""

    def is_within(inner: str | None) -> bool:
        return inner is not None and inner in game.outline and (inner == phase or is_within(game.outline[inner].parent))

    over = [it for name, it in game.grants.items() if is_within(name)]
    return tuple(code.Reset(span, counter) for it in over for counter in (it.of_players, it.of_things) if counter)


def grant(scope: Scope, node: s.Phrase, what: s.Expr, to: s.Expr) -> Block:
    span, given = node.span, expressions.expect(scope, what, t.LOOK)
    kind = given if given.type.base == "kind" else c.unless_none(given, lambda it: c.apply(op.LOOK_KIND, c.look(it)))
    lasting = [it for it in scope.game.grants.values() if not isinstance(kind, Const) or kind.value in it.kinds]
    waiting = scope.game.ungranted
    for key in [key for key, kinds in waiting.items() if not isinstance(kind, Const) or kind.value in kinds]:
        del waiting[key]
    if not lasting:
        message = "This has no ability to grant. Write one with how long it lasts, as in 'price until end of turn:'."
        raise scope.fail(what.span, "wrong-value", message)
    found = expressions.check(scope, to).type
    is_player = t.PLAYER in (found, found.item)
    if not is_player:
        for_players = [scope.game.grants.get(next_of(phase)) for phase in scope.game.phases]
        lasting = [it for it in lasting if it not in for_players]
        if not lasting:
            message = "What lasts 'until your next ...' is granted to a player, since it waits for that player's turn."
            raise scope.fail(to.span, "wrong-type", message)
    takers = phrases.argument(scope, to, t.list_of(t.PLAYER) if is_player else t.THINGS, "Name players or things.")
    granted, taker, steps = Local("granted", t.KIND, fleeting=True), c.item_of(takers), []
    for grants in lasting:
        counter = grants.of_players if is_player else grants.of_things
        if counter is None:
            message = "A thing's abilities work where its catalogue says, so that needs 'abilities: {live: LIST}'."
            raise scope.fail(to.span, "missing-key", message)
        so_far = names.read(counter, var(taker))
        more: Expr = code.Concat(_KINDS, so_far, c.listed(_KINDS, var(granted)))
        has_one = c.apply(op.CONTAINS, Const(_KINDS, tuple(sorted(grants.kinds))), var(granted))
        steps.append(code.If(span, has_one, (code.Write(span, counter, so_far.address, more),)))
    return code.Let(span, granted, kind), code.ForEach(span, taker, takers, tuple(steps))
