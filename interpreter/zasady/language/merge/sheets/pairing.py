"""Makes cards of the faces that a sheet asks for. No luck is used, so the same sheet always gives the same cards.

Records carry the sheet and not its cards, so which faces meet and what they are handed must never change.
"""

from __future__ import annotations

from collections import Counter
from itertools import cycle, islice, zip_longest

from attrs import frozen

from zasady.errors import Report, Span, listing
from zasady.language.merge.sheets.outline import Catalogue, Outline, entries_of, texts_in
from zasady.language.merge.sheets.printed import Card, Face, own_value, usual_value


@frozen
class Order:
    """What one row asks for."""

    kind: str
    copies: int
    values: dict[str, list[str]]
    """For some printed fields, a value for each copy."""
    span: Span


def joining_field(catalogue: Catalogue) -> str | None:
    """The printed field that says which faces share a card."""
    return next(
        (it for it, allowed in catalogue.real_cards.items() if allowed.joins_faces and it in catalogue.printed), None
    )


class Pairing:
    """For one catalogue. Cards that exist stay as they are, as far as the orders allow."""

    def __init__(self, game: Outline, catalogue: Catalogue, report: Report) -> None:
        self._game, self._catalogue, self._report = game, catalogue, report
        self._side = joining_field(catalogue) or ""
        self._loose: list[Face] = []
        self._dropped: set[Face] = set()
        self.withdrawn: dict[Card, Span] = {}
        """Cards that are taken apart or printed anew, each with the cell that is the cause."""

    def take(self, order: Order, present: list[Face]) -> bool:
        """Whether the order changes anything."""
        sides = [it.values.get(self._side, "") for it in present]
        usual = [usual_value(self._catalogue, order.kind, self._side) if self._side else ""]
        wanted = order.values.get(self._side) or [*sides, *islice(cycle(dict.fromkeys(sides or usual)), order.copies)]
        surplus, lacking = _difference(present, self._side, wanted[: order.copies])
        self._dropped.update(surplus)
        new = [Face(order.kind, {self._side: side}, order.span) for side in lacking]
        self._loose += new
        faces = [it for it in present if it not in self._dropped] + new
        for field, values in order.values.items():
            wrong, free = _difference(faces, field, values)
            surplus += wrong
            for face, value in zip(wrong, free, strict=True):
                face.values[field], face.span = value, order.span
        self.withdrawn |= {face.card: order.span for face in surplus if face.card}
        return bool(surplus or new)

    def cards(self) -> list[list[Face]]:
        made = [card.faces for card in self.withdrawn if self._dropped.isdisjoint(card.faces)]
        loose = list(self._loose)
        for card, cause in self.withdrawn.items():
            if not self._dropped.isdisjoint(card.faces):
                loose += [Face(it.kind, it.values, cause) for it in card.faces if it not in self._dropped]
        choices = self._catalogue.real_cards[self._side].choices if self._side else ()
        for choice in [it for it in choices if len(it) > 1]:
            piles = [[it for it in loose if it.values.get(self._side) == side] for side in dict.fromkeys(choice)]
            piles = [_in_rounds(pile, turn) for turn, pile in enumerate(piles)]
            dealt = {side: iter(pile) for side, pile in zip(dict.fromkeys(choice), piles, strict=True)}
            count = min(len(pile) // choice.count(side) for side, pile in zip(dealt, piles, strict=True))
            joined = [[next(dealt[side]) for side in choice] for _ in range(count)]
            used = {face for card in joined for face in card}
            loose = [it for it in loose if it not in used]
            made += self._completed(joined)
        halves = {side for it in choices if len(it) > 1 for side in it} - {it[0] for it in choices if len(it) == 1}
        for side in sorted(halves):
            self._refuse([it for it in loose if it.values.get(self._side) == side], side)
        return made + self._completed([[it] for it in loose if it.values.get(self._side) not in halves])

    def _refuse(self, left: list[Face], side: str) -> None:
        if not left:
            return
        choices = self._catalogue.real_cards[self._side].choices
        partners = " or ".join(dict.fromkeys(it for choice in choices if side in choice for it in choice if it != side))
        kinds = listing(f"{count} × {kind}" for kind, count in Counter(it.kind for it in left).items())
        counted = f"1 {side} half is" if len(left) == 1 else f"{len(left)} {side} halves are"
        message = (
            f"{counted} left over, with no {partners or side} half to share a card with: {kinds}. "
            f"Change 'copies' to give {len(left)} more {partners or side}, or {len(left)} fewer {side}."
        )
        self._report.error(left[-1].span, "unpaired-halves", message)

    def _completed(self, cards: list[list[Face]]) -> list[list[Face]]:
        """Hands out, in turn, what the faces do not say: the symbols of a card's halves lie far apart in the list."""
        for field in self._catalogue.printed:
            stock = [] if field == self._side else self._stock(field)
            for number, card in enumerate(cards):
                for place, face in enumerate(card):
                    if face.values.get(field):
                        continue
                    if not stock or own_value(self._catalogue, face.kind, field):
                        face.values[field] = usual_value(self._catalogue, face.kind, field)
                    else:
                        at = number + number // len(stock) + place * max(1, (len(stock) - 1) // len(card))
                        face.values[field] = stock[at % len(stock)]
        return cards

    def _stock(self, field: str) -> list[str]:
        """The values that `real_cards` lists one by one, or else the kinds of the tags and catalogues that it lists."""
        game, allowed = self._game, self._catalogue.real_cards.get(field)
        words = [it for it in allowed.words if it != "none"] if allowed else []
        named = [it for it in words if it in game.homes or not it.isidentifier()]
        tags = {kind: entries_of(it.kinds[kind].value).get("tags") for kind, it in game.homes.items()}
        return named or [
            kind
            for kind, own in tags.items()
            if not set(words).isdisjoint([game.homes[kind].id, *texts_in(own.value if own else None)])
        ]


def _difference(faces: list[Face], field: str, wanted: list[str]) -> tuple[list[Face], list[str]]:
    """The faces whose value is not wanted, and the values that no face has."""
    lacking, surplus = Counter(wanted), []
    for face in faces:
        if lacking[face.values.get(field, "")] > 0:
            lacking[face.values.get(field, "")] -= 1
        else:
            surplus.append(face)
    return surplus, list(lacking.elements())


def _in_rounds(pile: list[Face], turn: int) -> list[Face]:
    """One of each kind, again and again. Each round starts `turn` kinds later, so that a kind gets new partners."""
    kinds: dict[str, list[Face]] = {}
    for face in pile:
        kinds.setdefault(face.kind, []).append(face)
    dealt: list[Face] = []
    for number, faces in enumerate(zip_longest(*kinds.values())):
        round_ = [face for face in faces if face]
        start = number * turn % len(round_)
        dealt += round_[start:] + round_[:start]
    return dealt
