"""The built-in functions. This table drives the checker, editor hints and the manual."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import frozen

from zasady.errors import Span
from zasady.language.check import convert as c
from zasady.language.check import doubts, expressions, legality, names, paths, phrases, size, teams
from zasady.language.check.scope import Scope, var
from zasady.language.check.signatures import TYPES, Signature, built_in
from zasady.language.parse import syntax as s
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Expr
from zasady.model.lattice import Part
from zasady.model.types import Type

ANYTHING = Type("value")
EFFECT = Type("effect")
_ITEM = Type("item")
_CONDITION, _MEASURE, _LINK, _FIELD = Type("condition"), Type("measure"), Type("link"), Type("field")
_ACTION = Type("action")
_PLACES, _LIKENESS = Type("place"), Type("likeness")
_DIRECTION = t.kind_of("directions")

BUILT_IN_TYPES = TYPES | {
    "list": t.ANY_LIST,
    "item": ANYTHING,
    "anything": t.LOOK,
    "direction": t.KIND,
    "condition": _CONDITION,
    "measure": _MEASURE,
    "link": _LINK,
    "field": _FIELD,
    "action": _ACTION,
    "places": _PLACES,
    "likeness": _LIKENESS,
    "placement": t.PLACEMENT,
}
_PLAYERS, _SPACES, _NUMBERS = t.list_of(t.PLAYER), t.list_of(t.SPACE), t.list_of(t.NUMBER)
_GROUPS, _PLACEMENTS = t.list_of(_SPACES), t.list_of(t.PLACEMENT)
_ALL_LINKS = code.Links(op.TABLE, None)

Builder = Callable[..., Expr]


@frozen
class Function:
    group: str
    signature: Signature
    result: Type
    about: str
    example: str
    code: op.Operation | Builder
    """An operation on its arguments, or a function of the scope, the place and the arguments."""

    @property
    def parameters(self) -> tuple[Type, ...]:
        return tuple(parameter.type for parameter in self.signature.parameters)

    @property
    def reads_syntax(self) -> bool:
        """One of its arguments is not an ordinary value."""
        return any(it in (_CONDITION, _MEASURE, _LINK, _FIELD, _ACTION, _PLACES, _LIKENESS) for it in self.parameters)


@frozen(eq=False)
class OfEach(Expr):
    """A condition or measure on `it`."""

    item: code.Local
    body: Expr


def meaning(scope: Scope, function: Function, span: Span) -> names.Meaning:
    return names.Meaning(function.parameters, lambda you, args: _build(scope, function, span, args))


def _build(scope: Scope, function: Function, span: Span, args: list[Expr]) -> Expr:
    if function.group == "Grids" and not scope.game.board.grid:
        raise scope.fail(span, "wrong-type", f"'{function.signature.id}' needs a board with a 'grid'.")
    if function.group == "Tiles" and not scope.game.board.tiles:
        raise scope.fail(span, "wrong-type", f"'{function.signature.id}' needs a board with 'tiles'.")
    if not isinstance(function.code, op.Operation):
        return function.code(scope, span, *args)
    if function.result == _ITEM:
        return _item(function.code, *args)
    return Apply(args[0].type if function.result == t.ANY_LIST else function.result, function.code, tuple(args))


def _item(operation: op.Operation, items: Expr, *more: Expr) -> Expr:
    """One of the items, or else their type's blank."""
    type_ = items.type.item or t.NONE
    return Apply(type_, operation, (items, *more, c.blank(type_)))


def call_on_syntax(scope: Scope, function: Function, written: Sequence[s.Expr]) -> Expr:
    args: list[Expr] = []
    listed = None
    for part, wanted in zip(written, function.parameters, strict=True):
        if wanted == t.ANY_LIST:
            source, listed = expressions.with_item(scope, part)
            args.append(source)
        elif wanted in (_CONDITION, _MEASURE):
            item = listed or code.Local("it", args[0].type.item or args[0].type, certain=True)
            body = expressions.check(scope.looking_at(item), part)
            if item.name == "it":
                doubts.note_nesting(scope, item, body, part)
            if listed:
                doubts.note_indifference(scope, item, body, part)
            if wanted == _CONDITION or body.type.base != "kind":
                body = c.require(scope, body, t.FLAG if wanted == _CONDITION else t.NUMBER, part.span)
            args.append(OfEach(body.type, item, body))
        elif wanted == _LINK:
            args.append(paths.ways(scope, part))
        elif wanted == _ACTION:
            args.append(legality.can(scope, part.span))
        elif wanted == _PLACES:
            args.append(phrases.argument(scope, part, _SPACES, ""))
        elif wanted == _LIKENESS:
            args.append(_likeness(scope, args[0], part))
        elif wanted == _FIELD:
            field = scope.game.find("field", part.span.text, part.span)
            if field.role == "data":
                raise scope.fail(part.span, "wrong-type", f"'{field.id}' is plain data; compare its value.")
            args.append(code.Const(t.NONE, field.id))
        else:
            args.append(expressions.expect(scope, part, wanted))
    if function.parameters[-1] in (_LINK, _LIKENESS):
        paths.note_uncrossed(scope, written[-1].span, args[0], args[-1])
    return _build(scope, function, written[0].span, args)


def _likeness(scope: Scope, spaces: Expr, written: s.Expr) -> Expr:
    """What the spaces of a group have in common; or else the link that joins them."""
    if not paths.names_link(scope, written):
        item = c.item_of(spaces)
        body = expressions.check(scope.about(item), written)
        if body.type.base in ("number", "flag", "kind", "player", "thing", "space", "region"):
            return OfEach(body.type, item, body)
    return paths.ways(scope, written)


def _reduce(operator: str, result: Type | None = None) -> Builder:
    return lambda scope, span, items: c.reduce(scope, operator, items, result or items.type.item or t.NONE)


def _any(scope: Scope, span: Span, items: Expr, test: OfEach | None = None) -> Expr:
    if test:
        items = code.Filter(items.type, items, test.item, test.body)
    elif items.type.item == t.FLAG:
        items = c.keep(items, lambda flag: flag)
    return c.reduce(scope, "any", items, t.FLAG)


def _all(scope: Scope, span: Span, items: Expr, test: OfEach | None = None) -> Expr:
    failing = code.Filter(items.type, items, test.item, c.negate(test.body)) if test else c.keep(items, c.negate)
    return c.negate(c.reduce(scope, "any", failing, t.FLAG))


def _ranked(operation: op.Operation, *, negated: bool = False) -> Builder:
    def build(scope: Scope, span: Span, items: Expr, by: OfEach) -> Expr:
        measure = c.apply(op.SUBTRACT, c.number(0), by.body) if negated else Apply(t.NUMBER, op.CERTAIN, (by.body,))

        def among(held: Expr) -> Expr:
            args = (held, code.Map(_NUMBERS, held, by.item, measure))
            return _item(operation, *args) if operation is op.BEST else Apply(items.type, operation, args)

        return c.once(items, among)

    return build


def _kinds_of(scope: Scope, span: Span, items: Expr) -> Expr:
    item = c.item_of(items)
    if item.type.base not in ("thing", "face"):
        return items
    return code.Map(t.list_of(t.KIND), items, item, _kind(scope, span, var(item)))


def _kind(scope: Scope, span: Span, value: Expr) -> Expr:
    if value.type.base == "kind":
        return value

    def original(found: Expr) -> Expr:
        kind, originals = c.apply(op.LOOK_KIND, c.look(found)), scope.game.originals
        if not originals:
            return kind
        size.spend(scope.game, "items", len(scope.game.kinds) // 10, span)
        table = code.Const(t.list_of(t.KIND), tuple(originals.get(it, it) for it in range(len(scope.game.kinds))))
        return Apply(t.KIND, op.AT, (table, kind))

    return c.unless_none(value, original)


def _one_of_each(scope: Scope, span: Span, things: Expr) -> Expr:
    firsts = c.apply(op.ONE_OF_EACH, things)

    def without_reprints(held: Expr) -> Expr:
        def is_first(thing: Expr) -> Expr:
            alike = c.keep(held, lambda other: c.equal(_kind(scope, span, other), _kind(scope, span, thing)))
            return c.equal(thing, code.Reduce(t.THING, "first", alike))

        return c.keep(held, is_first)

    return c.once(firsts, without_reprints) if scope.game.originals else firsts


def _different(scope: Scope, span: Span, items: Expr) -> Expr:
    kinds = _kinds_of(scope, span, items)
    return Apply(kinds.type, op.DIFFERENT, (kinds,))


def _of_kinds(operation: op.Operation) -> Builder:
    return lambda scope, span, items: c.apply(operation, _kinds_of(scope, span, items))


def _position(scope: Scope, span: Span, items: Expr, item: Expr) -> Expr:
    return c.apply(op.POSITION, items, c.require(scope, item, items.type.item or item.type, span))


def _leading(scope: Scope, span: Span, items: Expr, test: OfEach) -> Expr:
    return code.Filter(items.type, items, test.item, test.body, leading=True)


def _line(scope: Scope, span: Span, space: Expr, test: OfEach) -> Expr:
    axis = code.Local("axis", op.TABLE)
    length: Expr = c.number(1)
    for way in (0, 1):
        run = _leading(scope, span, Apply(_SPACES, op.AT, (var(axis), c.number(way))), test)
        length = c.apply(op.ADD, length, code.Reduce(t.NUMBER, "count", run))
    return code.Reduce(t.NUMBER, "max", code.Map(_NUMBERS, c.apply(op.AXES, space), axis, length))


def _between(scope: Scope, span: Span, start: Expr, goal: Expr) -> Expr:
    def up_to(end: Expr) -> Expr:
        axis, short_of = code.Local("axis", op.TABLE), code.Local("it", t.SPACE, certain=True)

        def along(ray: Expr) -> Expr:
            run = code.Filter(_SPACES, ray, short_of, c.negate(c.equal(var(short_of), end)), leading=True)
            return code.Cond(_SPACES, c.apply(op.CONTAINS, ray, end), run, c.blank(_SPACES))

        ways = c.listed(_NUMBERS, c.number(0), c.number(1))
        way = c.item_of(ways)
        both = c.mapped(ways, way, c.once(Apply(_SPACES, op.AT, (var(axis), var(way))), along))
        return code.Map(_SPACES, c.apply(op.AXES, start), axis, both, flatten=True)

    return c.unless_none(goal, up_to)


def _area(scope: Scope, span: Span, space: Expr, test: OfEach, links: Expr = _ALL_LINKS) -> Expr:
    return c.apply(op.AREA, space, code.Filter(_SPACES, c.apply(op.SPACES), test.item, test.body), links)


def _distance(scope: Scope, span: Span, start: Expr, goal: Expr, links: Expr = _ALL_LINKS) -> Expr:
    return Apply(t.NUMBER, op.AT, (c.apply(op.DISTANCES, links, start), goal))


def _ahead(scope: Scope, span: Span, space: Expr, steps: Expr, links: Expr | None = None) -> Expr:
    track = scope.game.board.links.get("track")
    if links is None and track is None:
        raise scope.fail(span, "wrong-arguments", "The board has no 'track', so name a link: ahead(SPACE, N, LINK).")
    return c.apply(op.AHEAD, space, steps, links or code.Links(op.TABLE, track))


def _neighbours(scope: Scope, span: Span, space: Expr) -> Expr:
    return Apply(_SPACES, op.AT, (_ALL_LINKS, space))


def _top(scope: Scope, span: Span, zone: Expr) -> Expr:
    if scope.settles is not None and isinstance(zone, code.Address):
        scope.settles.append(zone)
        scope.game.blind.add(zone)
    return _item(op.LAST, code.Read(t.THINGS, zone))


def _top_few(scope: Scope, span: Span, zone: Expr, count: Expr) -> Expr:
    return Apply(t.THINGS, op.BACKWARDS, (Apply(t.THINGS, op.LAST_FEW, (code.Read(t.THINGS, zone), count)),))


def _accepts(scope: Scope, span: Span, zone: Expr, face: Expr) -> Expr:
    def by_zone(found: Expr, offered: Expr) -> Expr:
        result: Expr = c.TRUE
        for declared, routine in scope.game.accepts.items():
            test = code.Call(t.FLAG, routine, (scope.you(span), found, offered))
            if isinstance(zone, code.Address) and zone.store is declared:
                return test
            if not isinstance(zone, code.Address):
                is_it = c.apply(op.IS_ZONE, found, code.Const(op.TABLE, declared))
                result = code.Cond(t.FLAG, is_it, test, result)
        return result

    if not isinstance(zone, code.Address):
        size.spend(scope.game, "items", 4 * len(scope.game.accepts), span)
    return c.once(face, lambda offered: c.once(zone, lambda found: by_zone(found, offered)))


def _has(scope: Scope, span: Span, *args: Expr) -> Expr:
    subjects = [args[0]] if len(args) > 1 else [var(it) for it in reversed(scope.subjects) if it.type.has_kind]
    if not subjects or not isinstance(args[-1], code.Const):
        raise scope.fail(span, "wrong-arguments", "Say what has it, as in 'card.has(effect)'.")
    dispatch = scope.game.own_code[args[-1].value]

    def has(subject: Expr) -> Expr:
        return code.Has(t.FLAG, c.look(subject), dispatch)

    return c.unless_none(subjects[0], has) if subjects[0].type.base == "kind" else has(subjects[0])


def _points(scope: Scope, span: Span, player: Expr) -> Expr:
    assert scope.game.score
    return code.Call(t.NUMBER, scope.game.score, (player,))


def _directed(operation: op.Operation, result: Type) -> Builder:
    """For a function whose last argument is a direction."""
    return lambda scope, span, *args: Apply(
        result, operation, (*args[:-1], c.require(scope, args[-1], _DIRECTION, span))
    )


def _line_of(lines: op.Operation) -> Builder:
    return lambda scope, span, number: Apply(_SPACES, op.NTH, (c.apply(lines), number, c.blank(_SPACES)))


def _cell(scope: Scope, span: Span, column: Expr, row: Expr) -> Expr:
    return _item(op.NTH, _line_of(op.CELL_TABLE)(scope, span, row), column)


def of_grid(part: Part, operation: op.Operation) -> Builder:
    """All cells, corners or edges, or those at one space."""

    def build(scope: Scope, span: Span, *space: Expr) -> Expr:
        lattice = scope.game.board.lattice
        if lattice is None or part not in lattice.parts:
            raise scope.fail(span, "wrong-type", f"The grid's {part}s are not spaces. Give it '{part}s: true'.")
        return c.apply(operation, *space)

    return build


def _terrain(scope: Scope, span: Span, space: Expr) -> Expr:
    board = scope.game.board
    forms = [forms[0] for forms in board.tiles.forms.values()] if board.tiles else []
    on_tiles = [kind for form in forms for kind in (*form.terrain, *form.edges)]
    if not on_tiles and not board.terrain:
        message = "Nothing gives a terrain. Give the grid a 'legend' or its tiles a 'terrain', or declare a counter."
        raise scope.fail(span, "wrong-type", message)
    catalogues = {scope.game.kinds[kind].catalogue for kind in (*on_tiles, *board.terrain.values())}
    type_ = t.kind_of(catalogues.pop()) if len(catalogues) == 1 else t.KIND
    if not (on_tiles and board.terrain):
        return Apply(type_, op.TILE_TERRAIN if on_tiles else op.MAP_TERRAIN, (space,))

    def uppermost(held: Expr) -> Expr:
        below = Apply(type_, op.MAP_TERRAIN, (held,))
        return c.once(Apply(type_, op.TILE_TERRAIN, (held,)), lambda top: code.Cond(type_, c.is_none(top), below, top))

    return c.once(space, uppermost)


def _placed_terrain(scope: Scope, span: Span, placement: Expr, space: Expr) -> Expr:
    return Apply(_terrain(scope, span, space).type, op.PLACED_TERRAIN, (placement, space))


def _placements(scope: Scope, span: Span, tile: Expr, within: Expr | None = None) -> Expr:
    cells, tiles = within or c.apply(op.ALL_CELLS), scope.game.board.tiles
    if tiles and tile.type.catalogue and scope.game.kind_ranges[tile.type.catalogue] != tiles.kinds:
        raise scope.fail(span, "wrong-type", f"The {tile.type.catalogue} are not the board's tiles.")
    return c.unless_none(tile, lambda found: c.apply(op.PLACEMENTS, _kind(scope, span, found), cells))


def _on_edges(operation: op.Operation) -> Builder:
    def build(scope: Scope, span: Span, *args: Expr) -> Expr:
        tiles = scope.game.board.tiles
        if tiles is None or not any(forms[0].edges for forms in tiles.forms.values()):
            raise scope.fail(span, "wrong-type", "This needs tiles that have 'edges'.")
        return c.apply(operation, *args)

    return build


def _path(name: str) -> Builder:
    """That module is still being imported when the table is made."""
    return lambda *args: getattr(paths, name)(*args)


def _region_space(scope: Scope, span: Span, region: Expr, kind: Expr) -> Expr:
    return c.unless_none(kind, lambda found: c.apply(op.REGION_SPACE, region, found))


_TABLE: dict[str, list[tuple[str, Type, str, str, op.Operation | Builder]]] = {
    "Players": [
        ("players", _PLAYERS, "The players still in the game, in seat order.", "count(players)", op.PLAYERS),
        ("seats", _PLAYERS, "All players, eliminated ones too.", "count(seats)", op.SEATS),
        ("opponents (player)", _PLAYERS, "The other players still in the game, clockwise.", "first(opponents)",
         op.OPPONENTS),
        ("team (player)", _PLAYERS, "The player's whole team, with them and with any who are out.", "count(team)",
         lambda scope, span, player: teams.team_of(scope, span, player)),
        ("teammates (player)", _PLAYERS, "The others of the team who are still in, clockwise.", "first(teammates)",
         lambda scope, span, player: teams.teammates(scope, span, player)),
        ("rivals (player)", _PLAYERS, "Those still in who are not on the player's team, clockwise.", "first(rivals)",
         lambda scope, span, player: teams.rivals(scope, span, player)),
        ("current", t.PLAYER, "The player whose turn it is.", "you is current", op.CURRENT),
        ("winners", _PLAYERS, "Those who have won; empty during play.", "you in winners", op.WINNERS),
        ("seat (player)", t.NUMBER, "The player's number, from 1.", "seat(you)",
         lambda scope, span, player: c.apply(op.ADD, player, c.number(1))),
        ("after (player)", t.PLAYER, "The next player clockwise.", "after(you)", op.AFTER),
        ("before (player)", t.PLAYER, "The next player anticlockwise.", "before(you)",
         op.BEFORE),
        ("points (player)", t.NUMBER, "The player's whole score now.", "points >= 10", _points),
        ("can (action)", t.FLAG, "Whether you would be offered this action now.", "can(wait)",
         lambda scope, span, is_offered: is_offered),
    ],
    "Lists": [
        ("count (list)", t.NUMBER, "How many items there are.", "count(hand)", _reduce("count", t.NUMBER)),
        ("any (list)", t.FLAG, "Whether there is an item; for conditions, whether one holds.", "any(hand)", _any),
        ("any (list) (condition)", t.FLAG, "Whether it holds for some item.", "any(players, seat > 1)", _any),
        ("all (flags conditions)", t.FLAG, "Whether all hold.", "all(n > 0 for each n in 1..3)", _all),
        ("all (list) (condition)", t.FLAG, "Whether it holds for every item.", "all(players, any(hand))", _all),
        ("first (list)", _ITEM, "The first item (in a zone, the one that came first), or its type's blank.",
         "first(hand)",
         _reduce("first")),
        ("first (list) (n)", t.ANY_LIST, "The first so many items, as a list.", "first(hand, 2)",
         op.FIRST_FEW),
        ("last (list)", _ITEM, "The last item, or its type's blank.", "last(hand)", op.LAST),
        ("last (list) (n)", t.ANY_LIST, "The last so many items, as a list.", "last(hand, 2)",
         op.LAST_FEW),
        ("item (list) (n)", _ITEM, "The item at this place, from 1, or its type's blank.", "item(seats, 2)",
         op.NTH),
        ("position (list) (item)", t.NUMBER, "The item's place, from 1; 0 if it is absent.", "position(seats, you)",
         _position),
        ("best (list) (measure)", _ITEM, "The first item with the highest measure, or its type's blank.",
         "best(players, count(hand))", _ranked(op.BEST)),
        ("worst (list) (measure)", _ITEM, "The first item with the lowest measure, or its type's blank.",
         "worst(players, count(hand))", _ranked(op.BEST, negated=True)),
        ("all_best (list) (measure)", t.ANY_LIST, "All items that share the highest measure.",
         "all_best(players, count(hand))", _ranked(op.ALL_BEST)),
        ("all_worst (list) (measure)", t.ANY_LIST, "All items that share the lowest measure.",
         "all_worst(players, count(hand))", _ranked(op.ALL_BEST, negated=True)),
        ("sorted (list) (measure)", t.ANY_LIST, "The items from the lowest measure up.", "sorted(players, points)",
         _ranked(op.RANKED)),
        ("reversed (list)", t.ANY_LIST, "The items from last to first.", "reversed(players)", op.BACKWARDS),
        ("leading (list) (condition)", t.ANY_LIST, "The items before the first for which it fails.",
         "leading(seats, it is not you)", _leading),
        ("different (list)", t.ANY_LIST, "Each item once; for things and faces, each of their kinds once.",
         "count(different(hand))", _different),
        ("sets (list)", _NUMBERS, "The sizes of the sets of different kinds that the items make, largest first.",
         "max(sets(hand))", _of_kinds(op.SET_SIZES)),
        ("frequencies (list)", _NUMBERS, "How often each item or kind occurs, largest first: [3, 2] for a full house.",
         "max(frequencies(hand))", _of_kinds(op.FREQUENCIES)),
        ("one_of_each (things)", t.THINGS, "The first thing of each kind.", "one_of_each(hand)", _one_of_each),
    ],
    "Numbers": [
        ("sum (numbers)", t.NUMBER, "The total.", "sum(players.seat)", _reduce("sum", t.NUMBER)),
        ("max (numbers)", t.NUMBER, "The highest, or 0 if there is none.", "max(players.seat)", _reduce("max")),
        ("min (numbers)", t.NUMBER, "The lowest, or 0 if there is none.", "min(players.seat)", _reduce("min")),
        ("max (n a) (n b)", t.NUMBER, "The higher.", "max(seat, 2)", op.HIGHER),
        ("min (n a) (n b)", t.NUMBER, "The lower.", "min(seat, 2)", op.LOWER),
        ("abs (n)", t.NUMBER, "The number without its minus.", "abs(seat - 2)", op.ABSOLUTE),
        ("table (n) (numbers)", t.NUMBER, "The n-th number; 0 below 1, and the last one for any higher n.",
         "table(count(hand), [1, 4, 9])", op.TABLE_ENTRY),
    ],
    "Things and zones": [
        ("things", t.THINGS, "Every thing in the game, zone by zone.", "count(things)", op.ALL_THINGS),
        ("kind (anything)", t.KIND, "The very kind that a thing, face or space is; for a reprint, its original.",
         "first(hand).kind", _kind),
        ("kind (zone)", t.KIND, "For a zone that exists per kind: which.", "first(hand).zone.kind", op.ZONE_KIND),
        ("faces (thing)", t.list_of(t.FACE), "The faces that it can be played as.", "hand.faces", op.FACES),
        ("zone (thing)", t.ZONE, "Where it lies.", "first(hand).zone", op.ZONE_OF),
        ("owner (thing)", t.PLAYER, "Whose piece it is; for other things, whose zone it lies in.", "first(hand).owner",
         op.OWNER),
        ("owner (zone)", t.PLAYER, "Whose zone it is, or none.", "hand.owner", op.ZONE_OWNER),
        ("carrier (thing)", t.THING, "The thing that carries it, or none.", "first(hand).carrier",
         lambda scope, span, thing: c.apply(op.ZONE_CARRIER, c.apply(op.ZONE_OF, thing))),
        ("carrier (zone)", t.THING, "The thing that carries the zone, or none.", "first(hand).zone.carrier",
         op.ZONE_CARRIER),
        ("carried (thing)", t.THINGS, "All that it carries.", "first(hand).carried", op.CARRIED),
        ("top (zone)", t.THING, "The thing on top, which came last, or none.", "top of deck", _top),
        ("top (zone) (n)", t.THINGS, "So many things from the top down, as a list.", "top(deck, 3)", _top_few),
        ("accepts (zone) (face)", t.FLAG, "Whether the zone's 'accepts', and its own 'fits_in', hold for it now.",
         "deck.accepts(first(hand))",
         _accepts),
        ("has (field)", t.FLAG, "Whether 'it' gives this effect or formula itself.", "hand where has(effect)", _has),
        ("has (anything) (field)", t.FLAG, "The same for a named one.", "first(hand).has(effect)", _has),
    ],
    "Boards": [
        ("spaces", _SPACES, "Every space.", "count(spaces)", op.SPACES),
        ("spaces (region)", _SPACES, "The spaces of one region.", "first(regions).spaces", op.REGION_SPACES),
        ("regions", t.list_of(t.REGION), "Every region.", "count(regions)", op.REGIONS),
        ("region (space)", t.REGION, "The region that it is in.", "first(spaces).region", op.REGION_OF),
        ("space (region) (kind)", t.SPACE, "The region's space with this id, or none.", "first(regions).space(a1)",
         _region_space),
        ("space (thing)", t.SPACE, "The space that it lies on, or none.", "first(things).space", op.SPACE_OF),
        ("neighbours (space)", _SPACES,
         "The spaces along printed links and routes, and on a grid those next to it.",
         "first(spaces).neighbours", _neighbours),
        ("distance (space start) (space goal)", t.NUMBER,
         "The fewest steps between neighbours, or -1 if there is no way.",
         "distance(first(spaces), last(spaces))", _distance),
        ("distance (space start) (space goal) (link)", t.NUMBER,
         "The same along one [sort of link](maps.md#what-is-joined).",
         "distance(first(spaces), last(spaces), road)", _distance),
        ("ahead (space) (n)", t.SPACE, "The space this far along the track, or back if below 0; none past its ends.",
         "ahead(first(spaces), 3)", _ahead),
        ("ahead (space) (n) (link)", t.SPACE, "The same along a one-way link, by the first way out of each space.",
         "ahead(first(spaces), 3, road)", _ahead),
        ("area (space) (condition)", _SPACES, "The space, and all joined to it by neighbours for which it holds.",
         "area(first(spaces), row is 1)", _area),
        ("area (space) (condition) (link)", _SPACES,
         "The same along one sort of link.",
         "area(first(spaces), it is not last(spaces), road)", _area),
        ("ends (space)", _SPACES, "The two spaces that a route joins, or the two corners of an edge.",
         "first(spaces).ends", op.ENDS),
        ("connected (places start) (places goal) (link)", t.FLAG,
         "Whether a way leads from the start to the goal. For lists of spaces, any one of each will do.",
         "connected(first(spaces), last(spaces), tunnel)", _path("connected")),
        ("groups (places spaces)", _GROUPS, "The spaces, split into groups of neighbours. Each group is a list.",
         "count(groups(spaces))", _path("groups")),
        ("groups (places spaces) (likeness alike)", _GROUPS,
         "Groups of neighbours that are alike in this; those where it is none are left out. Or name a link here.",
         "count(groups(spaces, row))", _path("groups")),
        ("groups (places spaces) (likeness alike) (link)", _GROUPS,
         "Groups that are alike, joined by one sort of link.",
         "count(groups(spaces, row, road))", _path("groups")),
        ("longest_path (link)", t.NUMBER,
         "The most links, or listed routes, edges or other spaces, that can be followed without using one twice.",
         "longest_path(tunnel)", _path("longest_by_link")),
        ("longest_path (places spaces) (measure length)", t.NUMBER, "The same, when each has a length of its own.",
         "longest_path(cells, row)", _path("longest_path")),
        ("longest_path (places spaces) (measure length) (condition stop)", t.NUMBER,
         "The same, when it cannot pass through a space for which the condition holds, though it may end there.",
         "longest_path(cells, 1, row is 2)", _path("longest_path")),
    ],
    "Grids": [
        ("row (space)", t.NUMBER, "Its row, from 1 at the bottom.", "first(spaces).row", op.ROW_OF),
        ("column (space)", t.NUMBER, "Its column, from 1 on the left.", "first(spaces).column", op.COLUMN_OF),
        ("row (n)", _SPACES, "The spaces of a row, from the left.", "row(1)", _line_of(op.ROWS)),
        ("column (n)", _SPACES, "The spaces of a column, from the bottom.", "column(1)", _line_of(op.COLUMNS)),
        ("cell (n column) (n row)", t.SPACE, "The space there, or none.", "cell(2, 1)", _cell),
        ("step (space) (direction)", t.SPACE, "The next space that way, or none.", "step(cell(1, 1), north)",
         _directed(op.STEP, t.SPACE)),
        ("ray (space) (direction)", _SPACES, "The spaces that way, up to the edge.", "ray(cell(1, 1), north_east)",
         _directed(op.RAY, _SPACES)),
        ("between (space start) (space goal)", _SPACES,
         "The spaces between two on one straight line, from the start on. Empty if no line joins them.",
         "between(cell(1, 1), cell(3, 3))", _between),
        ("opposite (direction)", _DIRECTION, "The way back.", "opposite(north)", _directed(op.OPPOSITE, _DIRECTION)),
        ("around (space)", _SPACES, "The cells that touch it: up to eight squares, or six hexes.",
         "around(cell(1, 1))", op.AROUND),
        ("line (space) (condition)", t.NUMBER,
         "The length of the longest straight line through it whose other spaces all meet the condition.",
         "line(cell(1, 1), row < 3)", _line),
        ("cells", _SPACES, "Every square or hex.", "count(cells)", op.ALL_CELLS),
        ("corners", _SPACES, "Every corner.", "count(corners)", of_grid("corner", op.ALL_CORNERS)),
        ("edges", _SPACES, "Every edge.", "count(edges)", of_grid("edge", op.ALL_EDGES)),
        ("cells (space)", _SPACES, "The cells that meet at a corner or an edge.", "first(corners).cells",
         op.CELLS_AT),
        ("corners (space)", _SPACES, "The corners of a cell or an edge.", "cell(1, 1).corners",
         of_grid("corner", op.CORNERS_AT)),
        ("edges (space)", _SPACES, "The edges of a cell, or those that meet at a corner.", "cell(1, 1).edges",
         of_grid("edge", op.EDGES_AT)),
        ("across (space cell) (spaces edges)", _SPACES,
         "The cells next to it beyond these edges. Without the cell, it is a [way](maps.md#walls).",
         "across(cell(1, 1), edges)", lambda scope, span, cell, edges: paths.across(scope, span, cell, edges)),
        ("terrain (space)", t.KIND, "What a tile shows on this cell or edge, or else the map; none if neither does.",
         "cell(1, 1).terrain", _terrain),
    ],
    "Tiles": [
        ("placements (anything tile)", _PLACEMENTS, "Every way to lay it now. Turns that look alike count once.",
         "count(placements(first(hand)))", _placements),
        ("placements (anything tile) (spaces)", _PLACEMENTS, "Those that cover only these spaces.",
         "count(placements(first(hand), row(2)))", _placements),
        ("spaces (placement)", _SPACES, "The cells that it would cover.", "first(placements(token)).spaces",
         op.PLACED_SPACES),
        ("space (placement)", t.SPACE, "The first of them, from the top left.", "first(placements(token)).space",
         op.PLACED_SPACE),
        ("terrain (placement) (space)", t.KIND, "What it would show on this cell or edge, or none.",
         "first(placements(token)).terrain(cell(1, 1))", _placed_terrain),
        ("size (anything tile)", t.NUMBER, "How many cells it covers.", "first(hand).size",
         lambda scope, span, tile: c.apply(op.TILE_SIZE, _kind(scope, span, tile))),
        ("tile (space)", t.THING, "The tile that covers it, or none.", "cell(1, 1).tile", op.TILE_AT),
        ("parts (space)", _SPACES, "One edge for each separate part of the tile there.", "cell(1, 1).parts",
         _on_edges(op.TILE_PARTS)),
        ("feature (space edge)", _SPACES, "All edges that are joined to it across tiles, as those of one road are.",
         "first(edges).feature", _on_edges(op.FEATURE)),
        ("features", _GROUPS, "Every feature on the table, each as its list of edges.", "count(features)",
         _on_edges(op.FEATURES)),
    ],
}  # fmt: skip

FUNCTIONS: dict[str, list[Function]] = {}
for _group, _rows in _TABLE.items():
    for _text, _result, _about, _example, _code in _rows:
        _signature = built_in(_text, BUILT_IN_TYPES)
        FUNCTIONS.setdefault(_signature.id, []).append(Function(_group, _signature, _result, _about, _example, _code))
