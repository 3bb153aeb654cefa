"""What is known of each question before it is asked."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from attrs import frozen

from zasady.engine.tables.moves import Move, parts_of
from zasady.engine.tables.slots import THING_BITS, thing_meant
from zasady.model import code
from zasady.model import types as t
from zasady.wasm import NATIVE

if TYPE_CHECKING:
    from zasady.engine.engine import Point


@frozen(eq=False)
class Question:
    is_secret: bool = False
    is_menu: bool = False
    """It is a phase's list of actions, and not a step inside one."""
    is_always_asked: bool = False
    about: int = -1
    """The local with the thing whose kind its move names, or -1."""
    has_branches: bool = False
    """What a move stands for starts with its offer's number."""
    bases: tuple[str, ...] = ()
    """For each offer: the base of the type that its moves name, 'look' for a thing or face, or 'none'."""
    all_bases: tuple[tuple[str, ...], ...] = ()
    """For each offer whose moves name several items: the base of each. Empty if there is no such offer."""

    def several(self, meaning: Any) -> tuple[str, ...]:
        """The bases, if the move names several items."""
        return self.all_bases[meaning[0]] if self.all_bases else ()

    def things_named(self, move: Move, meaning: Any) -> list[int]:
        if bases := self.several(meaning):
            return [meaning[place + 1] & THING_BITS for place, base in enumerate(bases) if base == "look"]
        return [thing_meant(meaning)] if self.named(move, meaning) == "look" else []

    def named(self, move: Move, meaning: Any) -> str:
        """The base for one move. A move in native code does not tell it, and chance has no offers."""
        if not NATIVE and not self.bases:
            type_ = parts_of(move).type
            return type_.base if type_ else "none"
        return self.bases[meaning[0]] if self.has_branches else "none" if meaning is None else self.bases[0]


def question_at(point: Point) -> Question:
    ask = point.statement
    if not isinstance(ask, code.Ask):
        return Question()
    about = next((point.locals.index(it.about) for it in ask.offers if it.about in point.locals), -1)
    named = tuple(map(_base, ask.offers))
    all_bases = tuple(tuple(map(_base, it.parts)) if it.then else () for it in ask.offers)
    if not ask.branch:
        named = tuple(sorted(named, key=lambda base: base == "none"))
    several = all_bases if any(all_bases) else ()
    return Question(ask.secret, ask.always, ask.is_always_asked, about, ask.branch is not None, named, several)


def _base(offer: code.Offer) -> str:
    return named_type(offer).base if offer.source else "none"


def named_type(offer: code.Offer) -> t.Type:
    """As in `MoveParts`."""
    type_ = (offer.source and offer.source.type.item) or t.NONE
    return t.LOOK if type_.base in ("thing", "face") else type_
