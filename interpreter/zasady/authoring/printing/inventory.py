"""The list of cards that each PDF carries, so that a later print can leave out those that have not changed."""

from __future__ import annotations

import io
import json
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve, frozen

from zasady.authoring.printing.deck import Card
from zasady.errors import UsageError, printable
from zasady.files.untrusted import brief, parse_json

FORMAT = 1
NAME = "zasady-cards.json"
_MOST_BYTES = 500_000_000


@frozen
class Held:
    name: str
    copies: int


Inventory = dict[str, Held]
"""By each card's digest."""


def missing(cards: Sequence[Card], held: Inventory) -> list[Card]:
    left, wanted = {digest: it.copies for digest, it in held.items()}, []
    for card in cards:
        there = min(card.copies, left.get(card.digest, 0))
        left[card.digest] = left.get(card.digest, 0) - there
        wanted += [evolve(card, copies=card.copies - there)] * (card.copies > there)
    return wanted


def of_cards(cards: Sequence[Card], kept: Inventory) -> Inventory:
    held = dict(kept)
    for card in cards:
        held[card.digest] = Held(card.name, card.copies + held.get(card.digest, Held("", 0)).copies)
    return held


def divided(held: Inventory, box: Sequence[Card]) -> tuple[Inventory, list[Held]]:
    """What is still in the game, and what is not."""
    current, kept, outdated = of_cards(box, {}), Inventory(), []
    for digest, it in held.items():
        copies = min(it.copies, current[digest].copies) if digest in current else 0
        kept |= {digest: Held(it.name, copies)} if copies else {}
        outdated += [Held(it.name, it.copies - copies)] * (copies < it.copies)
    return kept, outdated


def written(game: str, held: Inventory) -> str:
    cards = {digest: [it.name, it.copies] for digest, it in held.items()}
    return json.dumps({"print": FORMAT, "game": game, "cards": cards}, ensure_ascii=False)


def read(path: Path, game: str) -> Inventory:
    import logging

    import pypdf

    def refuse(reason: str) -> UsageError:
        return UsageError(printable(f"Cannot compare with {path}: {reason}."))

    if not path.is_file() or path.stat().st_size > _MOST_BYTES:
        raise refuse("it is too large" if path.is_file() else "there is no such file")
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        data = parse_json(pypdf.PdfReader(io.BytesIO(path.read_bytes())).attachments[NAME][0])
        version, its_game = data["print"], data["game"]
        cards = data["cards"].items() if version == FORMAT else ()
        held = {digest: Held(str(name), max(0, int(copies))) for digest, (name, copies) in cards}
    except Exception:
        # A damaged PDF can fail in many ways.
        raise refuse("it is not a PDF as 'zasady print' wrote it") from None
    if version != FORMAT:
        raise refuse(f"it has format {brief(version, 20)}, and this version of Zasady reads {FORMAT}")
    if its_game != game:
        raise refuse(f"it has the cards of {brief(its_game)}, not of '{game}'")
    return held
