"""The ways that a formula may go along, and the built-ins that follow them."""

from __future__ import annotations

from zasady.errors import Span
from zasady.language.check import builtins, expressions, names
from zasady.language.check import convert as c
from zasady.language.check.scope import Scope, var
from zasady.language.parse import syntax as s
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Expr
from zasady.model.lattice import Part
from zasady.model.rules import Counter, Link

ALL_LINKS = code.Links(op.TABLE, None)
SPACES = t.list_of(t.SPACE)
GROUPS = t.list_of(SPACES)
_NUMBERS = t.list_of(t.NUMBER)
_PARTS: dict[op.Operation, Part] = {op.ALL_CELLS: "cell", op.ROWS: "cell", op.COLUMNS: "cell", op.ALL_EDGES: "edge"}


def names_link(scope: Scope, written: s.Expr) -> bool:
    name = written.name.text if isinstance(written, s.Access) and not written.args else s.word(written)
    definition = scope.game.names.get(name or "")
    return name not in scope.locals and definition is not None and definition.category == "link"


def ways(scope: Scope, written: s.Expr) -> Expr:
    """Where each space leads: along a link, in some directions, across edges, or through a list of spaces."""
    name, board = s.word(written), scope.game.board
    if crossed := _crossed(scope, written):
        spaces = c.apply(op.SPACES)
        space = c.item_of(spaces)
        return c.once(crossed, lambda it: code.Map(GROUPS, spaces, space, across(scope, written.span, var(space), it)))
    is_unknown = name and not any(name in known for known in (scope.locals, scope.game.names, builtins.FUNCTIONS))
    if name and (is_unknown or names_link(scope, written)):
        link: Link = scope.game.find("link", name, written.span)
        if link.made is None:
            return code.Links(op.TABLE, link)
        return _made(link.made, c.listed(t.list_of(t.PLAYER), names.player_meant(scope, written.span)))
    if isinstance(written, s.Access) and written.receiver and names_link(scope, written):
        link, whose = scope.game.find("link", written.name.text, written.name.span), written.receiver
        owners = expressions.check(scope, whose)
        if link.made and t.PLAYER in (owners.type, owners.type.item):
            return _made(link.made, owners if owners.type.is_list else c.alone(owners, t.list_of(t.PLAYER)))
    value = expressions.check(scope, written)
    if through := c.convert(scope, value, SPACES):
        return c.apply(op.WAYS, through, ALL_LINKS, c.apply(op.ALL_ENDS))
    advice = "This needs a link, " + "directions such as [north, south], " * bool(board.grid) + "or a list of spaces."
    sort = c.convert(scope, value, t.SORT) if board.grid else None
    if sort is None or (isinstance(sort, code.Const) and not any(sort.value >> way & 1 for way in board.directions)):
        raise scope.fail(written.span, "wrong-type", advice)
    return c.apply(op.ALONG, sort)


def _crossed(scope: Scope, written: s.Expr) -> Expr | None:
    """The list in `across(EDGES)`."""
    match written:
        case s.Access(name=s.Name(text="across"), receiver=None, args=[edges]) if "across" not in scope.game.names:
            return expressions.expect(scope, edges, SPACES)
    return None


def across(scope: Scope, span: Span, start: Expr, edges: Expr) -> Expr:
    def beyond(cell: Expr, passable: Expr) -> Expr:
        def is_way_out(side: Expr) -> Expr:
            return c.both(c.apply(op.CONTAINS, c.apply(op.CELLS_AT, side), cell), c.apply(op.CONTAINS, passable, side))

        sides = c.keep(builtins.of_grid("edge", op.EDGES_AT)(scope, span, cell), is_way_out)
        side = c.item_of(sides)
        return c.keep(c.mapped(sides, side, c.apply(op.CELLS_AT, var(side))), lambda it: c.negate(c.equal(it, cell)))

    return c.once(start, lambda cell: c.once(edges, lambda passable: beyond(cell, passable)))


def _part_of(scope: Scope, spaces: Expr) -> Part | None:
    """Whether these are sure to be cells, or edges."""
    lattice = scope.game.board.lattice
    match spaces:
        case code.Filter(source=inner) | code.Call(target=code.Routine(body=[code.Return(value=Expr() as inner)])):
            return _part_of(scope, inner)
        case Apply(op=op.LISTED, args=[inner]) | Apply(op=op.NTH | op.WITHOUT, args=[inner, *_]):
            return _part_of(scope, inner)
        case Apply(op=operation):
            return _PARTS.get(operation)
        case code.Const(value=int(space) | [int(space)]) if lattice and space < len(lattice.parts):
            return lattice.parts[space]
    return None


def note_uncrossed(scope: Scope, span: Span, starts: Expr, links: Expr) -> None:
    """Doubt a search that starts on cells and goes along edges, where no cell ever is."""
    is_along_edges = isinstance(links, Apply) and links.op is op.WAYS and _part_of(scope, links.args[0]) == "edge"
    if is_along_edges and _part_of(scope, starts) == "cell":
        message = (
            "This way runs along edges, from corner to corner, so it leads nowhere from a cell. "
            "To go from cell to cell over those edges, write 'across(EDGES)'."
        )
        scope.game.doubt(span, "along-edges", message)


def _made(link: Counter, owners: Expr) -> Expr:
    """The table of all that these players have linked."""

    def table(held: Expr) -> Expr:
        spaces = c.apply(op.SPACES)
        space, player = c.item_of(spaces), c.item_of(held)
        ends = code.Map(SPACES, held, player, names.read(link, var(space), var(player)), flatten=True)
        return code.Map(GROUPS, spaces, space, ends)

    return c.once(owners, table)


def connected(scope: Scope, span: Span, starts: Expr, goals: Expr, links: Expr) -> Expr:
    board = scope.game.board
    have_ends = board.routes or (board.lattice and "corner" in board.lattice.parts)
    if isinstance(links, Apply) and links.op is op.WAYS and not have_ends:
        return c.apply(op.CONNECTED_WITHIN, starts, goals, links.args[0], ALL_LINKS)
    return c.apply(op.CONNECTED, starts, goals, links)


def groups(scope: Scope, span: Span, spaces: Expr, by: Expr = ALL_LINKS, links: Expr | None = None) -> Expr:
    if not isinstance(by, builtins.OfEach):
        if links:
            raise scope.fail(span, "wrong-arguments", "It is written: groups(SPACES, WHAT IS ALIKE, LINK)")
        return c.apply(op.GROUPS, spaces, code.Const(_NUMBERS, ()), by)
    item, key = by.item, by.body
    if key.type.may_be_none:
        spaces = code.Filter(SPACES, spaces, item, c.negate(c.is_none(key)))

    def grouped(held: Expr) -> Expr:
        return c.apply(op.GROUPS, held, code.Map(t.list_of(key.type), held, item, key), links or ALL_LINKS)

    return c.once(spaces, grouped)


def longest_by_link(scope: Scope, span: Span, links: Expr) -> Expr:
    if isinstance(links, Apply) and links.op is op.WAYS:
        return longest_path(scope, span, links.args[0])
    made = next((it.store.id for it in code.walk(links) if isinstance(it, code.Address) and _is_link(it)), None)
    link = links.link if isinstance(links, code.Links) else scope.game.board.links.get(made or "")
    return c.apply(op.LONGEST_TRAIL, links, code.Const(t.FLAG, bool(link and link.one_way)))


def _is_link(address: code.Address) -> bool:
    return isinstance(address.store, Counter) and address.store.role == "link"


def longest_path(
    scope: Scope, span: Span, spaces: Expr, length: builtins.OfEach | None = None, stop: builtins.OfEach | None = None
) -> Expr:
    def longest(held: Expr) -> Expr:
        item = length.item if length else c.item_of(held)
        measure = c.require(scope, length.body, t.NUMBER, span) if length else c.number(1)
        stops: Expr = code.Const(SPACES, ())
        if stop:
            space = c.item_of(held)
            joints = code.Map(SPACES, held, space, c.apply(op.JOINTS, var(space)), flatten=True)
            stops = code.Filter(SPACES, joints, stop.item, stop.body)
        lengths = code.Map(_NUMBERS, held, item, Apply(t.NUMBER, op.BOUNDED, (measure, c.number(10**8))))
        return c.apply(op.LONGEST_PATH, held, lengths, stops, ALL_LINKS, c.apply(op.ALL_ENDS))

    return c.once(spaces, longest)
