"""The built-in verbs. Like the table of functions, this drives the checker, the compiler, hints and the manual."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from attrs import evolve, frozen

from zasady.errors import Span
from zasady.language.check import choices, expressions, grants, making, phrases, statements, teams, trials
from zasady.language.check import convert as c
from zasady.language.check.scope import Scope, var
from zasady.language.check.signatures import TYPES, Signature, built_in
from zasady.language.parse import syntax as s
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Block, Expr
from zasady.model.rules import Counter, Link
from zasady.model.tiles import FLIPPED, LAID, TURNED

Handler = Callable[..., Block]

# These name what belongs in a pair of brackets for the manual; the verb's handler reads them itself.
_TYPES = TYPES | dict.fromkeys(
    ["die", "list", "link", "phase", "condition", "effect", "value", "words", "placement"], t.NONE
)


@frozen
class Verb:
    group: str
    signature: Signature
    about: str
    example: str
    code: op.Operation | Handler
    """An operation on its arguments, or a function of the scope, the phrase and what stands in its brackets."""
    form: Literal["plain", "block", "result", "free"] = "plain"
    """`block` has steps below it; `result` ends with `as NAME`; `free` reads all its words itself."""


def match(node: s.Phrase) -> Verb | None:
    for verb in _BY_START.get(s.word(node.items[0]) or "", ()):
        if verb.form == "free" or phrases.fill(verb.signature, node.items) is not None:
            return verb
    return None


def apply(scope: Scope, verb: Verb, node: s.Phrase, result: s.Expr | None) -> Block:
    items = phrases.fill(verb.signature, node.items) or []
    if (verb.form == "result") != (result is not None):
        problem = "gives no result to name" if result else "needs a name for its result"
        raise scope.fail(node.span, "wrong-phrase", f"This {problem}. Write it as in: {verb.example}")
    if verb.form == "block" and (node.block is None or node.otherwise):
        raise scope.fail(node.span, "wrong-phrase", f"This takes ':' and steps, and no 'else', as in: {verb.example}")
    if verb.form in ("plain", "result"):
        phrases.refuse_block(scope, node)
    if isinstance(verb.code, op.Operation):
        args = phrases.arguments(scope, verb.signature, items, f"Write it as in: {verb.example}")
        return (code.Do(node.span, verb.code, args),)
    return verb.code(scope, node) if verb.form == "free" else verb.code(scope, node, *items, *filter(None, [result]))


def _zone(scope: Scope, item: s.Expr) -> Expr:
    """A zone that is only put into, shuffled or dealt from."""
    zone = c.require(scope, expressions.check(scope, item), t.ZONE, item.span)
    scope.game.blind.add(zone)
    return zone


def _move(scope: Scope, node: s.Phrase, what: s.Expr, to: s.Expr, *, under: bool = False) -> Block:
    value, zone = expressions.check(scope, what), _zone(scope, to)
    if value.type in (t.THING, t.FACE) and not under:
        return (code.Do(node.span, op.MOVE if value.type == t.THING else op.MOVE_FACE, (value, zone)),)
    things = phrases.argument(scope, what, t.THINGS, "Only things are moved.")
    by_kind = isinstance(what, s.Binary) and _names_one_kind(scope, what.left)
    if by_kind and isinstance(things, code.Filter) and isinstance(things.source, code.Read):
        scope.game.blind.add(things.source.address)
    return (code.Do(node.span, op.MOVE_UNDER if under else op.MOVE_ALL, (things, zone)),)


def _names_one_kind(scope: Scope, item: s.Expr) -> bool:
    """Taking every copy of a plain kind out of a pile does not depend on the pile's order."""
    index = scope.game.kind_ids.get(s.word(item) or "")
    if index is None or s.word(item) in scope.locals or scope.game.kind_sorts[index] != 1 << index:
        return False
    catalogue = scope.game.catalogues.get(scope.game.kinds[index].catalogue)
    return catalogue is not None and not catalogue.printed


def _move_under(scope: Scope, node: s.Phrase, what: s.Expr, to: s.Expr) -> Block:
    return _move(scope, node, what, to, under=True)


def _deal(scope: Scope, node: s.Phrase, count: s.Expr, source: s.Expr, to: s.Expr) -> Block:
    number = expressions.expect(scope, count, t.NUMBER)
    return (code.Deal(node.span, number, _zone(scope, source), _zone(scope, to)),)


def _everyone_passes(scope: Scope, node: s.Phrase, what: s.Expr, to: s.Expr) -> Block:
    you = code.Local("you", t.PLAYER, certain=True)
    inner = evolve(scope.child(you), settles=None)
    parcel = c.listed(op.TABLE, phrases.argument(inner, what, t.THINGS, ""), _zone(inner, to))
    parcels = code.Map(t.ANY_LIST, statements.players_from(scope.you(node.span)), you, parcel)
    return (code.Do(node.span, op.MOVE_TOGETHER, (parcels,)),)


def _swap(scope: Scope, node: s.Phrase, one: s.Expr, other: s.Expr) -> Block:
    zones = tuple(expressions.expect(scope, item, t.ZONE) for item in (one, other))
    parcels = [c.listed(op.TABLE, code.Read(t.THINGS, here), there) for here, there in (zones, zones[::-1])]
    return (code.Do(node.span, op.MOVE_TOGETHER, (c.listed(t.ANY_LIST, *parcels),)),)


def _show(scope: Scope, node: s.Phrase, what: s.Expr, to: s.Expr | None = None) -> Block:
    players = t.list_of(t.PLAYER)
    seats = phrases.argument(scope, to, players, "") if to else c.apply(op.SEATS)
    counters = _hidden_counters(expressions.check(scope, what))
    if counters:
        return (code.Do(node.span, op.TELL, (counters, seats)),)
    things = phrases.argument(scope, what, t.THINGS, "Only things and hidden counters are shown.")
    return (code.Do(node.span, op.SHOW, (things, seats)),)


def _hidden_counters(value: Expr) -> Expr | None:
    """Where they are kept, if the value is that of a hidden counter or of several owners' such counters."""
    if isinstance(value, code.Filter) and isinstance(value.source, code.Map):
        value = value.source
    if isinstance(value, code.Map):
        inner = _hidden_counters(value.body)
        return inner and code.Map(inner.type, value.source, value.local, inner, flatten=True)
    address = value.address if isinstance(value, code.Read) else None
    if isinstance(address, code.Address) and isinstance(address.store, Counter) and address.store.seen_by != "all":
        return c.listed(t.list_of(t.NUMBER), address)
    return None


def _shuffle(scope: Scope, node: s.Phrase, zone: s.Expr) -> Block:
    return (code.Shuffle(node.span, _zone(scope, zone)),)


def _roll(scope: Scope, node: s.Phrase, count: s.Expr, die: s.Expr, result: s.Expr) -> Block:
    faces, times = expressions.items(scope, die), expressions.expect(scope, count, t.NUMBER)
    if not isinstance(faces, code.Const):
        raise scope.fail(
            die.span, "wrong-type", "Name one of the game's 'dice' here, or use 'pick from LIST at random'."
        )
    return (code.Roll(node.span, scope.you(node.span), faces, times, scope.bind(result, faces.type), scope.secret),)


def _pick(scope: Scope, node: s.Phrase, source: s.Expr, result: s.Expr) -> Block:
    faces = expressions.items(scope, source)
    rolled, type_ = code.Local("rolled", faces.type, fleeting=True), c.item_of(faces).type
    if type_.base not in choices.CHOOSABLE:
        raise scope.fail(source.span, "wrong-type", f"One cannot pick from {faces.type}.")
    roll = code.Roll(node.span, scope.you(node.span), faces, None, rolled, scope.secret)
    return roll, code.Let(node.span, scope.bind(result, type_), code.Reduce(type_, "first", var(rolled)))


def _linker(operation: op.Operation) -> Handler:
    def handle(scope: Scope, node: s.Phrase, start: s.Expr, end: s.Expr, name: s.Expr) -> Block:
        link: Link = scope.game.find("link", name.span.text, name.span)
        if link.made is None:
            raise scope.fail(name.span, "not-changeable", f"The link '{link.id}' needs 'made_in_play: true'.")
        ends = [expressions.expect(scope, item, t.SPACE) for item in (start, end)]
        return tuple(
            code.Do(
                node.span,
                operation,
                (
                    code.Address(t.NONE, link.made, (here, scope.you(node.span))),
                    there,
                    code.Const(t.FLAG, here is ends[0]),
                ),
            )
            for here, there in [ends, ends[::-1]][: 1 if link.one_way else 2]
        )

    return handle


def _lay(scope: Scope, node: s.Phrase, what: s.Expr, where: s.Expr) -> Block:
    game, span = scope.game, node.span
    if game.board.tiles is None or game.board.lattice is None:
        raise scope.fail(span, "wrong-phrase", "'lay' needs a board with 'tiles'.")
    tile, spot = code.Local("tile", t.THING, fleeting=True), code.Local("spot", t.PLACEMENT, fleeting=True)
    pose, space = code.Local("pose", t.NUMBER, fleeting=True), code.Local("space", t.SPACE, fleeting=True)
    thing, kind = expressions.expect(scope, what, t.THING), c.apply(op.LOOK_KIND, c.look(var(tile)))
    given, sides = expressions.check(scope, where), c.number(len(game.board.lattice.pattern.edges))
    if as_space := c.convert(scope, given, t.SPACE):
        given = c.apply(op.UNTURNED_AT, kind, as_space)
    steps: list[code.Statement] = [
        code.Let(span, tile, thing),
        code.Let(span, spot, c.require(scope, given, t.PLACEMENT, where.span, "Take one from placements(TILE).")),
        code.Let(span, pose, c.apply(op.POSE_FOR, var(spot), kind)),
        code.Let(span, space, c.apply(op.PLACED_SPACE, var(spot))),
    ]
    values = {TURNED: c.apply(op.REMAINDER, var(pose), sides)}
    values |= {FLIPPED: c.apply(op.AT_MOST, sides, var(pose))} if game.board.tiles.flip else {}
    for name, value in values.items():
        counter = game.find("counter", name, game.names[name].span)
        steps.append(code.Write(span, counter, code.Address(t.NONE, counter, (var(space),)), value))
    laid = code.Address(t.ZONE, game.find("zone", LAID, game.names[LAID].span), (var(space),))
    return (*steps, code.Do(span, op.MOVE, (var(tile), laid)))


def _announce(scope: Scope, node: s.Phrase) -> Block:
    phrases.refuse_block(scope, node)
    if len(node.items) < 2:
        raise scope.fail(node.span, "wrong-phrase", "Say which event: 'announce EVENT'.")
    name, *items = node.items[1:]
    if isinstance(name, s.Access) and not name.receiver and not items:
        items, name = list(name.args), name.name
    event = scope.game.find("event", name.span.text, name.span)
    if len(items) != len(event.signature.parameters):
        raise scope.fail(node.span, "wrong-phrase", f"It is written: announce {event.signature.text}")
    args = phrases.arguments(scope, event.signature, items)
    return (code.Run(node.span, code.Call(t.NONE, event.routine, (scope.you(node.span), *args))),)


def effect_call(scope: Scope, item: s.Expr) -> code.Call:
    call = expressions.check(scope, item)
    if not isinstance(call, code.Call) or call.type.base != "effect":
        raise scope.fail(item.span, "wrong-type", "'run' takes a field of type effect, as in 'run card.effect'.")
    return call


def _run(scope: Scope, node: s.Phrase, item: s.Expr) -> Block:
    return (code.Run(node.span, effect_call(scope, item)),)


def _run_for(scope: Scope, node: s.Phrase, item: s.Expr, holder: s.Expr) -> Block:
    call = effect_call(scope, item)
    this = expressions.expect(scope, holder, call.args[1].type)
    return (code.Run(node.span, evolve(call, args=(call.args[0], this, *call.args[2:]))),)


def _repeat(scope: Scope, node: s.Phrase, times: s.Expr | None = None) -> Block:
    count = expressions.expect(scope, times, t.NUMBER) if times else None
    body = statements.block(scope.child(in_loop=True), node.block or ())
    return (
        code.Repeat(node.span, count, body)
        if count
        else code.Loop(node.span, statements.until_out(scope, node.span, body)),
    )


def _while(scope: Scope, node: s.Phrase, condition: s.Expr) -> Block:
    settles, test = statements.settled(scope, node.span, lambda: expressions.expect(scope, condition, t.FLAG))
    body = statements.until_out(scope, node.span, statements.block(scope.child(in_loop=True), node.block or ()))
    return (code.Loop(node.span, (*settles, code.If(node.span, c.negate(test), (code.Break(node.span),)), *body)),)


def _as(scope: Scope, node: s.Phrase, player: s.Expr) -> Block:
    return statements.acting_as(scope, node.span, expressions.expect(scope, player, t.PLAYER), node.block or ())


def _stop(scope: Scope, node: s.Phrase) -> Block:
    if not scope.in_loop:
        raise scope.fail(
            node.span, "wrong-phrase", "'stop' leaves a loop, and there is none. Try 'return' or 'end turn'."
        )
    return (code.Break(node.span),)


def _return(scope: Scope, node: s.Phrase, item: s.Expr | None = None) -> Block:
    routine = scope.routine
    if routine is None or not scope.returns:
        raise scope.fail(
            node.span, "wrong-phrase", "'return' leaves a verb or a kind's effect. Here, write 'end PHASE'."
        )
    if item is None:
        return (code.Return(node.span),)
    if routine.result:
        return (code.Return(node.span, expressions.expect(scope, item, routine.result)),)
    value = expressions.check(scope, item)
    value = c.as_list(value) or value
    if value.type.base in ("choice", "effect"):
        raise scope.fail(item.span, "wrong-type", f"A result cannot be {value.type}.")
    if value.type in (t.NONE, t.ANY_LIST):
        return (code.Return(node.span),)
    routine.result = value.type
    return (code.Return(node.span, value),)


def _end_phase(scope: Scope, node: s.Phrase, name: s.Expr) -> Block:
    if name.span.text not in scope.game.phases:
        raise scope.game.unknown(name.span, "phase", name.span.text, [*scope.game.phases, "game"])
    scope.game.find("phase", name.span.text, name.span)
    return (code.Do(node.span, op.END_PHASE, (c.number(list(scope.game.phases).index(name.span.text)),)),)


def _eliminate(scope: Scope, node: s.Phrase, player: s.Expr) -> Block:
    scope.game.eliminates = True
    return (code.Do(node.span, op.ELIMINATE, (phrases.argument(scope, player, t.list_of(t.PLAYER), ""),)),)


def _extra_turn(scope: Scope, node: s.Phrase) -> Block:
    scope.game.extra_turns = True
    return (code.Do(node.span, op.GRANT_TURN, (scope.you(node.span),)),)


def _declaring(winners: Callable[[Scope, Span, Expr], Expr]) -> Handler:
    return lambda scope, node: (code.Do(node.span, op.DECLARE, (winners(scope, node.span, scope.you(node.span)),)),)


_WIN = _declaring(lambda scope, span, you: teams.team_of(scope, span, you))
_LOSE = _declaring(lambda scope, span, you: teams.other_teams(scope, span, you))


def _always(scope: Scope, node: s.Phrase) -> Block:
    if len(node.items) < 2 or s.word(node.items[1]) not in ("choose", "may", "secretly"):
        raise scope.fail(node.span, "wrong-phrase", "'always' goes before 'choose' or 'may'.")
    outer, scope.insists = scope.insists, True
    try:
        return phrases.phrase(scope, evolve(node, items=node.items[1:]))
    finally:
        scope.insists = outer


def _secretly(scope: Scope, node: s.Phrase) -> Block:
    if len(node.items) < 2 or s.word(node.items[1]) not in ("choose", "may", "roll", "pick", "always"):
        raise scope.fail(node.span, "wrong-phrase", "'secretly' goes before 'choose', 'may', 'roll' or 'pick'.")
    outer, scope.secret = scope.secret, True
    try:
        return phrases.phrase(scope, evolve(node, items=node.items[1:]))
    finally:
        scope.secret = outer


def _choose(scope: Scope, node: s.Phrase) -> Block:
    return choices.choose(scope, node)


def _may(scope: Scope, node: s.Phrase) -> Block:
    return choices.may(scope, node)


_Row = (
    tuple[str, str, str, op.Operation | Handler]
    | tuple[str, str, str, op.Operation | Handler, Literal["block", "result", "free"]]
)
_TABLE: dict[str, list[_Row]] = {
    "Things": [
        ("move (things) to (zone)", "Put things, or a face, on top of a zone. Moving none does nothing.",
         "move top of deck to hand", _move),
        ("move (things) under (zone)", "Put things below all that is there.", "move hand under deck", _move_under),
        ("move (thing) to (zone) face down as (kind)", "Move it unseen; there it is a thing of this kind.",
         "move first(hand) to deck face down as token", op.MOVE_DISGUISED),
        ("deal (n) from (zone source) to (zone)", "Move the top things one by one, as far as they last.",
         "deal 2 from deck to hand", _deal),
        ("everyone passes (things) to (zone)", "All players move things at the same moment; each is 'you' for theirs.",
         "everyone passes hand to after(you).hand", _everyone_passes),
        ("swap (zone one) with (zone other)", "The two zones exchange all their things.",
         "swap hand with after(you).hand", _swap),
        ("turn (thing) into (kind)", "Where it lies, it becomes a thing of this kind.", "turn first(hand) into token",
         op.TURN_INTO),
        ("turn (thing) face up", "It is itself again.", "turn first(hand) face up", op.TURN_UP),
        ("turn to (face)", "Where it lies, the thing shows this face.", "turn to first(hand.faces)", op.TURN_TO),
        ("create (words)", "Make new things: 'create 2 KIND in ZONE', or 'create a copy of THING in ZONE'.",
         "create 2 token in hand", lambda scope, node: making.create(scope, node), "free"),
        ("destroy (things)", "Take them out of the game.", "destroy first(hand)",
         lambda scope, node, what: making.destroy(scope, node, what)),
        ("grant (kind) to (value)", "Give things or players a kind's abilities that last 'until' some time.",
         "grant token to you", lambda scope, node, what, to: grants.grant(scope, node, what, to)),
        ("reveal (things)", "Show things or hidden counters to everyone; they stay where they are.", "reveal hand",
         _show),
        ("show (things) to (players)", "Show them to some players.", "show top of deck to you", _show),
        ("lay (thing tile) at (placement)", "Put a tile on the board as the placement says, or unturned on a space.",
         "lay first(hand) at first(placements(first(hand)))", _lay),
        ("link (space start) to (space end) by (link)", "Make a link of your own.",
         "link first(spaces) to last(spaces) by tunnel", _linker(op.LINK)),
        ("unlink (space start) from (space end) by (link)", "Remove a link of your own.",
         "unlink first(spaces) from last(spaces) by tunnel", _linker(op.UNLINK)),
    ],
    "Luck": [
        ("shuffle (zone)", "Put its things in a random order.", "shuffle deck", _shuffle),
        ("roll (n) (die)", "Roll dice; the result lists their faces in the die's order.", "roll 2 die as dice", _roll,
         "result"),
        ("roll (die)", "Roll one die.", "roll die as pips", _pick, "result"),
        ("pick from (list) at random", "Take one item blindly; its type's blank if there is none.",
         "pick from hand at random as card", _pick, "result"),
    ],
    "Choices": [
        ("choose (words)", "Ask you to pick from a list, or with 'choose one:' from the lines below.",
         "choose card from hand to discard", _choose, "free"),
        ("may (words)", "Ask whether you want to do a step, or with 'may LABEL:' the steps below.",
         "may deal 1 from deck to hand", _may, "free"),
        ("secretly (words)", "Keep a choice or a roll out of the other players' logs.", "secretly choose bid from 0..3",
         _secretly, "free"),
        ("always (words)", "Ask even with one answer or none, so that being asked tells the others nothing.",
         "always may choose card from hand to show", _always, "free"),
        ("illegal", "In an action: it is not offered if its steps would get here.", "illegal if count(hand) > 7",
         trials.illegal),
    ],
    "Steps": [
        ("repeat", "Do the steps until 'stop'.", "repeat: stop", _repeat, "block"),
        ("repeat (n)", "Do the steps this many times.", "repeat 2: deal 1 from deck to hand", _repeat, "block"),
        ("while (condition)", "Do the steps as long as it holds.", "while any(deck): deal 1 from deck to hand", _while,
         "block"),
        ("do nothing", "For a line of a menu that needs no step.", "do nothing", lambda scope, node: ()),
        ("stop", "Leave the nearest 'repeat', 'while' or 'for each'.", "repeat: stop", _stop),
        ("as (player)", "In these steps, this player is 'you'.", "as after(you): deal 1 from deck to hand", _as,
         "block"),
        ("run (effect)", "Do a kind's effect, if it has one.", "run first(hand).effect", _run),
        ("run (effect) for (thing)", "Do it with another thing as 'this', as a card that copies an effect does.",
         "run first(hand).effect for last(hand)", _run_for),
        ("announce (words)", "Raise an event with its arguments, and do its triggers.", "announce played first(hand)",
         _announce, "free"),
        ("return", "Leave this verb or effect.", "return", _return),
        ("return (value)", "Leave this verb with a result, which its user names with 'as'.", "return 3", _return),
    ],
    "Flow": [
        ("extra turn", "You take a turn right after the present one. They add up.", "extra turn", _extra_turn),
        ("eliminate (players)", "They take no more turns, and cannot win on points.", "eliminate you", _eliminate),
        ("readmit (players)", "Those of them who were eliminated are back in.", "readmit seats", op.READMIT),
        ("win", "End the game at once; you win, and so does your team.", "win", _WIN),
        ("lose", "End the game at once; all your rivals win, and so do their teams.", "lose", _LOSE),
        ("your team wins", "The same as 'win'.", "your team wins", _WIN),
        ("your team loses", "The same as 'lose'.", "your team loses", _LOSE),
        ("everyone wins", "End the game at once; all win, even those who are out.", "everyone wins",
         _declaring(lambda scope, span, you: c.apply(op.SEATS))),
        ("everyone loses", "End the game at once; nobody wins.", "everyone loses",
         _declaring(lambda scope, span, you: c.blank(t.list_of(t.PLAYER)))),
        ("declare a draw", "End the game at once; all who are still in share the result.", "declare a draw",
         op.DECLARE_DRAW),
        ("declare (players) winner", "End the game at once with this winner.", "declare after(you) winner",
         op.DECLARE),
        ("declare (players) winners", "End the game at once; these win, and with [] all lose.",
         "declare players winners", op.DECLARE),
        ("end game", "End the game at once; the score decides.", "end game", op.END_GAME),
        ("end (phase)", "End this pass of a running phase; its 'then' still happens.", "end turn", _end_phase),
    ],
}  # fmt: skip

VERBS = [Verb(group, built_in(row[0], _TYPES), *row[1:]) for group, rows in _TABLE.items() for row in rows]
STARTS = {str(verb.signature.parts[0]) for verb in VERBS}
YIELDING = frozenset(["create", "destroy", "grant"])
"""A verb of the game's own that is written alike always goes before these, whatever it is given."""
_BY_START = {start: [verb for verb in VERBS if verb.signature.parts[0] == start] for start in STARTS}
