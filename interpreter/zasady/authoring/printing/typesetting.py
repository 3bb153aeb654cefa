"""Hands cards to Typst. Users' text goes in as JSON, which `cards.typ` never reads as markup."""

from __future__ import annotations

import json
import re
import shutil
import tempfile
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from attrs import frozen

from zasady.authoring.printing.deck import Card
from zasady.authoring.printing.inventory import NAME
from zasady.engine.queries.faces import Face
from zasady.errors import UsageError, printable

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MOST_CARDS = 5_000
_MARGIN = 5.0
"""In millimetres. Most printers leave this much unprinted."""
_SHEET = (10, 7)
_SHEET_PIXELS = 4096
"""Tabletop Simulator's limits for one picture."""
_PICTURE_PIXELS = 900
_MOST_CHARACTERS = 2_000
_PARAGRAPH = re.compile(r"\n|(?<=\.) (?=[^\W\d_][^\W\d_]+: )")
_LABEL = re.compile(r"[^\W\d_]+:(?= )")


@frozen
class Style:
    size: tuple[float, float]
    paper: str
    bleed: float
    backs: bool
    saves_ink: bool


@frozen
class Typeset:
    files: list[bytes]
    overfull: list[Card]
    """Their text does not fit even at the smallest size."""
    grid: tuple[int, int]


def on_paper(cards: Sequence[Card], style: Style, title: str, lang: str, inventory: str) -> Typeset:
    cell = [side + 2 * style.bleed for side in style.size]
    pages = [PAPERS[style.paper], PAPERS[style.paper][::-1]]
    grids = [(int((page[0] - 2 * _MARGIN) // cell[0]), int((page[1] - 2 * _MARGIN) // cell[1])) for page in pages]
    page, grid = max(zip(pages, grids, strict=True), key=lambda pair: pair[1][0] * pair[1][1])
    if 0 in grid:
        raise UsageError(
            f"A card of {cell[0]:g} × {cell[1]:g} mm, with its bleed, does not fit on {style.paper} paper."
        )
    data = {"page": page, "bleed": style.bleed, "backs": style.backs, "inventory": {"name": NAME, "text": inventory}}
    return _typeset(cards, style, grid, data | {"title": title, "lang": lang}, None)


def as_sheets(cards: Sequence[Card], style: Style, title: str, lang: str) -> Typeset:
    """The sheets of fronts, each with a back in its last place, and then one back alone."""
    places = sum(card.copies for card in cards) + 1
    columns = min(_SHEET[0], max(2, places))
    grid = columns, min(_SHEET[1], max(2, -(-places // columns)))
    ppi = (_SHEET_PIXELS - 1) * 25.4 / max(style.size[0] * _SHEET[0], style.size[1] * _SHEET[1])
    return _typeset(cards, style, grid, {"page": None, "bleed": 0, "title": title, "lang": lang}, ppi)


def _typeset(cards: Sequence[Card], style: Style, grid: tuple[int, int], more: Any, ppi: float | None) -> Typeset:
    import typst

    if sum(card.copies for card in cards) > MOST_CARDS:
        raise UsageError(f"This is more than {MOST_CARDS:,} cards. Print a part of them, with --only.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pictures = {path: None for card in cards for path in card.pictures if path}
        copied = {path: _copy(path, folder / f"{number}.png") for number, path in enumerate(pictures)}
        described = [
            {
                "faces": [
                    _face(face, copied[path] if path else None)
                    for face, path in zip(it.faces, it.pictures, strict=True)
                ],
                "back": _colour(it.back),
                "copies": it.copies,
            }
            for it in cards
        ]
        data = {"cards": described, "size": style.size, "grid": grid, "saves_ink": style.saves_ink, **more}
        (folder / "cards.json").write_bytes(json.dumps(data, ensure_ascii=False).encode("utf-8", "replace"))
        source = shutil.copyfile(Path(__file__).with_name("cards.typ"), folder / "cards.typ")
        compiler = typst.Compiler(str(source), root=name, font_paths=[str(files("manimgx_fonts"))])
        made = compiler.compile(format="png", ppi=ppi) if ppi else compiler.compile(format="pdf", pdf_tags=False)
        overfull = sorted(set(json.loads(compiler.query("<overfull>", field="value"))))
    assert made
    return Typeset(made if isinstance(made, list) else [made], [cards[it] for it in overfull], grid)


def _copy(source: Path, target: Path) -> str:
    """Typst gets only pixels, and no more of them than paper can show."""
    from PIL import Image, ImageOps

    try:
        with Image.open(source, formats=("PNG", "JPEG", "WEBP")) as opened:
            if opened.width * opened.height > 50_000_000:
                raise ValueError
            picture = (ImageOps.exif_transpose(opened) or opened).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        message = f"Cannot use {source}: it is damaged, is not a picture, or has more than 50 million pixels."
        raise UsageError(printable(message)) from None
    picture.thumbnail((_PICTURE_PIXELS, _PICTURE_PIXELS))
    picture.save(target)
    return target.name


def _colour(text: str | None) -> tuple[int, ...] | None:
    from PIL import ImageColor

    try:
        return tuple(min(255, it) for it in ImageColor.getrgb(text)[:3]) if text else None
    except ValueError:
        return None


def _face(face: Face, picture: str | None) -> dict[str, Any]:
    marks = [it.badge for it in face.fields if it.badge and it.number is None]
    lines = [line for line in _PARAGRAPH.split(face.text[:_MOST_CHARACTERS]) if line.strip()]
    labels = [found[0] if (found := _LABEL.match(line)) else "" for line in lines]
    others = [it for it in face.fields if not it.badge and it.number is None]
    return {
        "name": face.name[:200],
        "symbol": face.symbol and face.symbol[:8],
        "color": _colour(face.color),
        "side": face.side,
        "picture": picture,
        "tags": " · ".join(face.tags)[:_MOST_CHARACTERS],
        "marks": [
            {"name": it.name[:200], "symbol": it.symbol and it.symbol[:8], "color": _colour(it.color)} for it in marks
        ],
        "numbers": [
            {"name": it.name, "text": it.text, "unit": it.badge and (it.badge.symbol or it.badge.name)}
            for it in face.fields
            if it.number is not None
        ],
        "lines": [
            *([f"{it.name[:1].upper()}{it.name[1:]}:", f" {it.text}"[:_MOST_CHARACTERS]] for it in others),
            *([label, line[len(label) :]] for label, line in zip(labels, lines, strict=True)),
        ],
    }
