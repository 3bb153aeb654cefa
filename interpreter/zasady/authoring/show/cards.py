"""A kind as a player would see it."""

from __future__ import annotations

from attrs import frozen

from zasady.authoring.show.entries import Item
from zasady.authoring.show.rulebook import Rulebook
from zasady.engine.queries.faces import Printer
from zasady.game import loaded_of


@frozen
class Card:
    name: str
    symbol: str | None
    tags: list[str]
    fields: dict[str, str]
    text: str
    copies: int
    for_each_player: bool


def card_of(book: Rulebook, item: Item, lang: str) -> Card:
    printer = Printer(loaded_of(book.game).engine(book.game.players.start), lang)
    kind = printer.kinds[item.id]
    face = printer.face(kind)
    fields: dict[str, list[str]] = {}
    for meter in face.fields:
        is_amount = meter.badge and meter.number is not None
        fields.setdefault(meter.name, []).append(
            f"{meter.text} {meter.badge.name}" if meter.badge and is_amount else meter.text
        )
    designs = [it for it in book.rules.designs if any(side.kind == kind.index for side in it.faces)]
    designs = [it for it in designs if not it.home.is_reserve]
    return Card(
        name=face.name,
        symbol=face.symbol,
        tags=face.tags,
        fields={name: ", ".join(texts) for name, texts in fields.items()},
        text=face.text,
        copies=sum(design.copies for design in designs),
        for_each_player=bool(designs) and all(design.home.per for design in designs),
    )
