"""Choosing among things that only the others see: the moves name their places, and show the chooser nothing."""

from __future__ import annotations

from attrs import evolve, frozen

from zasady.language.check import convert as c
from zasady.language.check.scope import var
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Expr, Offer
from zasady.model.rules import Store
from zasady.model.secrecy import is_yours, names_things


@frozen
class Blind:
    offer: Offer
    row: Expr

    def thing_at(self, place: Expr) -> Expr:
        return code.Apply(t.THING, op.NTH, (self.row, place, c.blank(t.THING)))


def by_place(offer: Offer) -> Blind | None:
    """None unless the things come from your own zone with `seen_by: others`."""
    row, filters = offer.source, list[code.Filter]()
    while isinstance(row, code.Filter):
        filters.insert(0, row)
        row = row.source
    if not (isinstance(row, code.Read) and row.type == t.THINGS and isinstance(row.address, code.Address)):
        return None
    if row.address.store.seen_by != "others" or not is_yours(row.address):
        return None
    blind = Blind(offer, row)
    places: Expr = c.apply(op.NUMBERS, c.number(1), code.Reduce(t.NUMBER, "count", row))
    for step in filters:
        place = c.item_of(places)
        test = code.Bind(t.FLAG, step.local, blind.thing_at(var(place)), step.test)
        places = code.Filter(places.type, places, place, test)
    return evolve(blind, offer=evolve(offer, source=places, row=row.address.store))


def own_row_in(source: Expr) -> Store | None:
    """Your own zone with `seen_by: others`, if some of these things or faces come from it."""
    if not names_things(source.type) or source.type.item == t.ZONE:
        return None
    if isinstance(source, code.Address):
        return source.store if source.store.seen_by == "others" and is_yours(source) else None
    parts = [it for it in code.children(source) if isinstance(it, Expr)]
    return next(filter(None, map(own_row_in, parts)), None)
