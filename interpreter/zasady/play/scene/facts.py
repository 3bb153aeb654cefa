"""What the rules work out only to tell a seat: the values that are shown, prices, and other names for moves.

As with scores, each is worked out on guesses at what is hidden, and is not told if the guesses disagree.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from zasady import PlayError
from zasady.engine.queries.faces import Meter, Printer
from zasady.engine.queries.guesses import guessed_tables
from zasady.engine.queries.marked_view import MarkedView
from zasady.engine.queries.narration import phrase
from zasady.engine.tabletop import Tabletop, thing_of
from zasady.model import types as t
from zasady.model.code import Routine, Tariff
from zasady.model.rules import Kind
from zasady.play.scene.scores import GUESSES
from zasady.play.scene.targets import Place
from zasady.play.scene.view_model import Price
from zasady.text.wording import capital

_UNKNOWN = object()
_MOST_PRICED = 200


class Facts:
    def __init__(self, view: MarkedView, printer: Printer, lang: str) -> None:
        self._view, self._printer, self._lang = view, printer, lang
        self._showing, self._rules = view.engine.program.showing, view.engine.rules
        self._you = view.tabletop.turn if view.seat is None else view.seat
        self.prices_at: dict[Place, list[Price]] = defaultdict(list)
        """For the reader, whether or not they can pay now."""
        self._printed = list(self._printed_prices()) if self._showing.tariffs else []
        self.price_list = self._printed[:]
        for tariff in self._showing.tariffs:
            self._add_tariff(tariff)

    @cached_property
    def _tables(self) -> list[Tabletop]:
        return guessed_tables(self._view.state, self._view.seat, GUESSES)

    def _known(self, formula: Routine, *arguments: Any) -> Any:
        try:
            first, *others = (table.work_out(formula, *arguments) for table in self._tables)
        except PlayError:
            return _UNKNOWN
        return first if all(it == first for it in others) else _UNKNOWN

    def gauges(self, seat: int | None) -> list[Meter]:
        """A player's, or for None the table's."""
        found = []
        for gauge in self._showing.gauges:
            if gauge.per_player == (seat is not None):
                name, type_ = gauge.named.title(self._lang), gauge.formula.result or t.NUMBER
                value = self._known(gauge.formula, self._you if seat is None else seat)
                if value is not _UNKNOWN and type_.base in ("number", "flag", "kind", "player"):
                    found.append(self._printer.meter(name, type_, value))
                else:
                    found.append(Meter(name, "?" if value is _UNKNOWN else self._title(type_, value)))
        return found

    def alias(self, phase: str | None, label: str) -> str:
        """The label by whose words an action goes just now."""
        others = self._showing.aliases.get((phase or "", label), [])
        return next((word for word, test in others if self._known(test, self._you) not in (_UNKNOWN, False)), label)

    def _title(self, type_: t.Type, value: Any) -> str:
        return self._tables[0].title(type_, value, self._lang, brief=True)

    def _amounts(self, kind: Kind) -> Iterator[str]:
        catalogue = self._rules.catalogues.get(kind.catalogue)
        for field in catalogue.fields.values() if catalogue else ():
            if field.type.base == "amounts" and any(kind.values.get(field.id) or ()):
                yield self._printer.title(field.type, kind.values[field.id])

    def _printed_prices(self) -> Iterator[Price]:
        """Of the kinds that have no card to read them on."""
        on_cards = {face.kind for design in self._rules.designs for face in design.faces}
        for kind in self._rules.kinds:
            if kind.index not in on_cards and len(amounts := list(self._amounts(kind))) == 1:
                yield Price(capital(kind.title(self._lang)), amounts[0])

    def _price(self, tariff: Tariff, *item: Any) -> str:
        type_, value = tariff.price.result or t.NUMBER, self._known(tariff.price, self._you, *item)
        if value is _UNKNOWN or value is None:
            return ""
        if kind := self._tables[0].kind_of(type_, value):
            return "; ".join(self._amounts(kind))
        return self._title(type_, value)

    def _add_tariff(self, tariff: Tariff) -> None:
        engine, lang = self._view.engine, self._lang
        action = capital(phrase(engine, tariff.label, None, lang).rstrip("…"))
        is_printed = tariff.price.result != t.NUMBER
        if tariff.items is None:
            self._list(action, self._price(tariff), is_printed=is_printed)
            return
        items, type_ = self._known(tariff.items, self._you), tariff.price.parameters[1].type
        for item in () if items is _UNKNOWN else items[:_MOST_PRICED]:
            if not (price := self._price(tariff, item)):
                continue
            if type_ == t.SPACE:
                self.prices_at["space", item].append(Price(action, price))
            elif type_ in (t.THING, t.FACE):
                name = (
                    action
                    if type_ == t.THING
                    else capital(phrase(engine, tariff.label, self._title(type_, item), lang))
                )
                self.prices_at["thing", thing_of(item)].append(Price(name, price))
            else:
                self._list(
                    capital(phrase(engine, tariff.label, self._title(type_, item), lang)), price, is_printed=is_printed
                )

    def _list(self, name: str, price: str, *, is_printed: bool) -> None:
        """Unless it is that of a kind, and so listed already."""
        if price and not (is_printed and any(it.text == price for it in self._printed)):
            self.price_list.append(Price(name, price))
