"""`zasady print`: cards to print and cut, or deck sheets for Tabletop Simulator."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

from zasady.authoring.printing import deck, inventory, typesetting
from zasady.cli import options
from zasady.cli.output import show_finding
from zasady.errors import Report, UsageError, listing, one_line, printable
from zasady.files.extras import need
from zasady.files.writing import write_atomically
from zasady.game import loaded_of
from zasady.loading.pictures import pictures_of
from zasady.text.wording import say

_NUMBER = r"\s*(\d{1,3}(?:[.,]\d{1,3})?)\s*"
_SIDES = (20, 250)
_MOST_BLEED = 10


def _size(text: str) -> tuple[float, float]:
    found = re.fullmatch(f"{_NUMBER}[x×X*]{_NUMBER}(?:mm)?", text)
    width, height = (float(it.replace(",", ".")) for it in found.groups()) if found else (0, 0)
    if not _SIDES[0] <= min(width, height) <= max(width, height) <= _SIDES[1]:
        raise argparse.ArgumentTypeError(f"give two sides of {_SIDES[0]} to {_SIDES[1]} millimetres, as in 63x88")
    return width, height


def _bleed(text: str) -> float:
    found = re.fullmatch(f"{_NUMBER}(?:mm)?", text)
    if not found or float(found[1].replace(",", ".")) > _MOST_BLEED:
        raise argparse.ArgumentTypeError(f"give 0 to {_MOST_BLEED} millimetres, as in 3")
    return float(found[1].replace(",", "."))


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", type=Path, required=True, help="a .pdf, or for Tabletop Simulator a .png")
    add("--only", metavar="ID", action="append", default=[], help="an expansion, a catalogue or a card; repeatable")
    add("--since", metavar="PDF", type=Path, help="only the cards that have changed since this earlier print")
    add("--paper", type=str.lower, choices=typesetting.PAPERS, default="a4", help="default: a4")
    add("--size", metavar="WxH", type=_size, default=(63.0, 88.0), help="of a card, in millimetres (default: 63x88)")
    add("--bleed", metavar="MM", type=_bleed, default=0.0, help="how far the colour goes beyond each cut (default: 0)")
    add("--backs", action="store_true", help="follow each page with its backs, for printing on both sides")
    add("--ink-saving", action="store_true", help="leave the backgrounds white")
    add(
        "--players", metavar="N", type=options.whole_number(), help="for cards that each player has (default: the most)"
    )


def run(args: argparse.Namespace) -> int:
    suffix = args.output.suffix.lower()
    if suffix not in (".pdf", ".png"):
        raise UsageError(printable(f"Cannot write {args.output}: its name must end in .pdf or .png."))
    for module in ("typst", "manimgx_fonts", "PIL", "pypdf"):
        need("print", "zasady print", module)
    game = options.load_game(args)
    options.check_output(args.output, [game])
    loaded, report = loaded_of(game), Report()
    players = game.players[-1] if args.players is None else loaded.check_players(args.players)
    pictures = pictures_of(loaded, report)
    for finding in report.findings:
        show_finding(finding, sys.stderr)
    if args.output.resolve() in pictures.values():
        raise UsageError(printable(f"Cannot write {args.output}: it is a card's picture."))
    box = deck.cards_of(loaded, players, args.lang, pictures)
    if not box:
        raise UsageError(f"{game.id} has no cards to print.")
    kept, outdated = inventory.divided(inventory.read(args.since, game.id) if args.since else {}, box)
    cards = inventory.missing(deck.chosen(loaded, box, args.only, players, args.lang), kept)
    if outdated:
        print(one_line(say("print outdated", args.lang, listing((f"{it.copies} × {it.name}" for it in outdated), 100))))
    if not cards:
        print(say("print nothing", args.lang))
        return 0
    style = typesetting.Style(args.size, args.paper, args.bleed, args.backs, args.ink_saving)
    if suffix == ".pdf":
        held = inventory.written(game.id, inventory.of_cards(cards, kept))
        made = typesetting.on_paper(cards, style, game.name(args.lang), args.lang, held)
        _write_pdf(args, made, sum(card.copies for card in cards))
    else:
        made = typesetting.as_sheets(cards, style, game.name(args.lang), args.lang)
        _write_sheets(args, made, sum(card.copies for card in cards))
    for card in made.overfull:
        print(one_line(say("print overfull", args.lang, card.name[:100])), file=sys.stderr)
    return 0


def _write_pdf(args: argparse.Namespace, made: typesetting.Typeset, count: int) -> None:
    write_atomically(args.output, made.files[0])
    sheets = -(-count // (made.grid[0] * made.grid[1]))
    print(printable(say("print paper", args.lang, args.output, count, sheets)))
    if args.backs:
        print(say("print duplex", args.lang))


def _write_sheets(args: argparse.Namespace, made: typesetting.Typeset, count: int) -> None:
    *fronts, back = made.files
    room = made.grid[0] * made.grid[1] - 1
    for number, sheet in enumerate(fronts):
        path = args.output.with_stem(f"{args.output.stem}_{number + 1}") if number else args.output
        write_atomically(path, sheet)
        print(printable(say("print sheet", args.lang, path, *made.grid, min(room, count - number * room))))
    write_atomically(path := args.output.with_stem(f"{args.output.stem}_back"), back)
    print(printable(say("print back", args.lang, path)))
