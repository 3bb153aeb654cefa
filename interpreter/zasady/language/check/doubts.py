"""Warnings about single formulas that are well typed, but hardly say what was meant."""

from __future__ import annotations

import re

from zasady.language.check.scope import Scope
from zasady.language.parse import syntax as s
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Const, Expr

_COMPARISONS = (op.EQUAL, op.EQUAL_LISTS, op.LESS, op.AT_MOST)
_NAMING = "as in 'any(other from LIST, other.kind is ...)'"


def note_nesting(scope: Scope, item: code.Local, body: Expr, written: s.Expr) -> None:
    """Doubt a comparison of the inner `it` with itself, where an outer one, or `this`, may have been meant."""
    outer = next((it for it in reversed(scope.subjects) if it.type == item.type or it.type.has_kind), None)
    if outer is None or (outer.type != item.type and not item.type.has_kind) or code.mentions(body, outer):
        return
    if len(re.findall(rf"\b(?:its?|{item.name})\b", written.span.text)) > 1 or not _compares_alone(body, item):
        return
    way = "'this.' before what is this card's" if outer.name == "this" else f"a name for one of them, {_NAMING}"
    message = (
        f"Both sides of this comparison are about the item of this inner list, which hides the outer '{outer.name}'. "
        f"If that is meant, write 'it.' on both sides. If not, write {way}."
    )
    scope.game.doubt(written.span, "inner-it", message)


def _compares_alone(body: Expr, item: code.Local) -> bool:
    for node in code.walk(body):
        if isinstance(node, code.Matches) or (isinstance(node, Apply) and node.op in _COMPARISONS):
            sides = [{it.local for it in code.walk(side) if isinstance(it, code.Var)} for side in code.children(node)]
            if all(item in side for side in sides):
                return True
    return False


def note_indifference(scope: Scope, item: code.Local, body: Expr, written: s.Expr) -> None:
    """Doubt a condition or measure that never looks at the item."""
    if isinstance(body, Const) or code.mentions(body, item):
        return
    if item.name != "it":
        advice = f"Write '{item.name}' where that item is meant."
    elif item.type == t.PLAYER:
        advice = (
            "Here 'you' is not each player in turn, and an inner 'where' has an 'it' of its own. "
            "Give the player a name, as in 'best(rival from players, count(LIST where owner is rival))'."
        )
    else:
        advice = f"Write 'it' where the item is meant, or give it a name, {_NAMING}."
    message = f"This is the same for every item of the list, since it never looks at the item. {advice}"
    scope.game.doubt(written.span, "same-for-all", message)


def note_bare_cell(scope: Scope, source: Expr, item: code.Local, test: Expr, written: s.Expr) -> None:
    """Doubt `cells where tile.owner is you`, which fails at the first cell that has no tile."""
    while isinstance(test, code.Logic):
        test = test.left
    while isinstance(written, s.Binary):
        written = written.left
    if not (isinstance(source, Apply) and source.op in (op.ALL_CELLS, op.SPACES) and isinstance(written, s.Access)):
        return
    tiles = (it for it in code.walk(test) if isinstance(it, Apply) and it.op is op.TILE_AT)
    reads_tile = any(code.mentions(it, item) for it in tiles)
    tile = written.receiver.span.text if written.receiver else ""
    if reads_tile and tile.endswith("tile") and written.name.text != "kind":
        message = f"A cell with no tile will stop the game here. Write '{tile} is not none and' before this."
        scope.game.doubt(written.span, "bare-cell", message)


def note_no_such_space(scope: Scope, value: Expr, sort: Expr, node: s.Expr) -> None:
    if value.type != t.SPACE or not isinstance(sort, Const) or not sort.value:
        return
    board = scope.game.board
    if not any(sort.value >> kind & 1 for kind in board.kinds):
        way = "'terrain is KIND'" if board.terrain or board.tiles else "a zone or counter of the space"
        message = f"No space of the board is such, so this never holds. For what lies on a space, ask {way}."
        scope.game.doubt(node.span, "no-such-space", message)


def note_lost_addition(scope: Scope, wanted: Expr, node: s.Binary) -> None:
    """Doubt `rug in hand + first(lamp in stall)`, which looks for rugs among the lamps too."""
    match node.right:
        case s.Binary(operator="+", right=s.Brackets(inner=added) | s.Access(args=[added, *_])):
            other = added.left.span.text if isinstance(added, s.Binary) and added.operator == "in" else ""
        case _:
            return
    kind = scope.game.kind_ids.get(other)
    if isinstance(wanted, Const) and wanted.type.base == "kind" and kind not in (None, wanted.value):
        message = (
            f"'+' is worked out before 'in', so this looks for '{node.left.span.text}' in the whole sum, and leaves "
            f"out the '{other}'. Put brackets around the first part: '(KIND in LIST) + ...'."
        )
        scope.game.doubt(node.span, "in-a-sum", message)
