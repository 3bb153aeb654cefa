"""The cards in a game's box, described as the browser describes them."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from attrs import astuple, evolve, frozen

from zasady.engine.queries.faces import Face, Printer
from zasady.errors import UsageError, no_such, printable
from zasady.language.merge import carried
from zasady.loading.loaded import Loaded, from_texts
from zasady.model.rules import Design, Kind

_SIDES = ("top", "left", "right", "bottom")


@frozen(slots=False)
class Card:
    faces: tuple[Face, ...]
    kinds: tuple[Kind, ...]
    """Of each face."""
    pictures: tuple[Path | None, ...]
    back: str | None
    """The colour of the zone that it starts in."""
    copies: int
    is_card: bool
    """False for a piece, and for a kind that has no things."""

    @property
    def name(self) -> str:
        return " / ".join(face.name for face in self.faces)

    @cached_property
    def digest(self) -> str:
        """Of all that is printed on its front. Earlier PDFs hold such digests, so it must stay as it is."""
        shown = [
            [it.name, it.symbol, it.color, it.side, it.tags, it.text]
            + [[field.name, field.text, field.badge and astuple(field.badge)] for field in it.fields]
            for it in self.faces
        ]
        digest = hashlib.sha256(json.dumps(shown).encode())
        for picture in filter(None, self.pictures):
            digest.update(picture.read_bytes())
        return digest.hexdigest()[:16]


def cards_of(loaded: Loaded, players: int, lang: str, pictures: Mapping[str, Path]) -> list[Card]:
    """Every different thing, and then one of each kind that has rules but no things, such as a building."""
    printer, rules = Printer(loaded.engine(players), lang), loaded.rules

    def card(faces: list[Face], kinds: list[Kind], design: Design | None) -> Card:
        pairs = sorted(zip(faces, kinds, strict=True), key=lambda pair: (*_SIDES, None).index(pair[0].side))
        is_piece = bool(design and design.home.per and rules.board.kinds)
        return Card(
            tuple(face for face, _ in pairs),
            tuple(kind for _, kind in pairs),
            tuple(pictures.get(kind.id) for _, kind in pairs),
            design.home.display.get("color") if design else None,
            design.copies * (players if design.home.per else 1) if design else 1,
            design is not None and not is_piece,
        )

    found: dict[tuple[str, str | None], Card] = {}
    for design in rules.designs:
        kinds = [rules.kinds[face.kind] for face in design.faces]
        made = card([printer.face(rules.kinds[it.kind], dict(it.printed)) for it in design.faces], kinds, design)
        earlier = found.get((made.digest, made.back))
        found[made.digest, made.back] = evolve(made, copies=made.copies + earlier.copies) if earlier else made
    dealt = {face.kind for design in rules.designs for face in design.faces}
    others = [it for it in rules.kinds if it.index not in dealt and (it.text or it.code or it.values)]
    return [it for it in found.values() if it.copies] + [card([printer.face(it)], [it], None) for it in others]


def chosen(loaded: Loaded, cards: list[Card], names: Sequence[str], players: int, lang: str) -> list[Card]:
    """Those of some expansions, catalogues or kinds; with no names, the cards proper, or else all that there is."""
    if not names:
        return [it for it in cards if it.is_card] or [it for it in cards if it.copies == 1] or cards
    known = [*loaded.expansions, *loaded.rules.catalogues, *(kind.id for it in cards for kind in it.kinds)]
    for name in names:
        if name not in known:
            raise UsageError(printable(no_such("expansion, catalogue or card to print called", name, known)[0]))
    brought = Counter[object]()
    for place in [place for place, file in enumerate(loaded.files) if place and file.id in names]:
        added = _tally(loaded, place + 1, players, lang) - _tally(loaded, place, players, lang)
        for (identity, _), copies in added.items():
            brought[identity] += copies
    picked = []
    for card in cards:
        if any(kind.id in names or kind.catalogue in names for kind in card.kinds):
            picked.append(card)
        elif copies := min(card.copies, brought[_identity(card)]):
            picked.append(evolve(card, copies=copies))
    return picked


def _identity(card: Card) -> object:
    """What stays when a card's cost or text is changed."""
    badges = [[it.badge.name for it in face.fields if it.badge and it.number is None] for face in card.faces]
    return tuple((kind.id, *marks) for kind, marks in zip(card.kinds, badges, strict=True))


def _tally(loaded: Loaded, files: int, players: int, lang: str) -> Counter[tuple[object, str]]:
    """The cards of the game with only its first so many files."""
    part = from_texts(carried(loaded.files[:files]), {})
    options = {name: value for name, value in loaded.options.items() if name in part.options}
    part = part if options == part.options else from_texts(carried(part.files), options)
    seats = min(max(players, part.rules.players[0]), part.rules.players[-1])
    tally = Counter[tuple[object, str]]()
    for card in cards_of(part, seats, lang, {}):
        tally[_identity(card), card.digest] += card.copies
    return tally
