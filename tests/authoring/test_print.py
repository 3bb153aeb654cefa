"""Printed cards, read back from the PDF."""

import json
from pathlib import Path

import pytest

pytest.importorskip("typst", reason='printing needs: pip install ".[print]"')

import pypdf
from PIL import Image

from manual.page_runner import zasady
from zasady.authoring.printing import inventory

MM = 72 / 25.4
GAME = """
format: 1
game: shed
name: Szopa
players: {min: 2, max: 3}
catalogues: {tools: {one: tool, home: deck, fields: {cost: number}}}
zones: {deck: {}, hand: {per: player}}
tools:
  saw: {name: Piła żółta, copies: 7, cost: 1, text: "Effect: cuts.", display: {symbol: 🦊, color: teal}}
  axe: {name: Axe, copies: 3, cost: 2, text: Chops.}
phases: {turn: {do: win}}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(GAME)


def write(text, name="shed.yaml"):
    Path(name).write_text(text, encoding="utf-8")


def printed(*words, to="cards.pdf"):
    status, said = zasady("print", "shed.yaml", "-o", to, *words)
    assert status == 0, said
    return pypdf.PdfReader(to).pages, said


def text_of(pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def centres(page, word):
    """Where each occurrence begins, in millimetres from the bottom left."""
    found = []

    def note(text, outer, inner, *_):
        if word in text:
            x, y = inner[4] * outer[0] + outer[4], inner[5] * outer[3] + outer[5]
            found.append((x / MM, y / MM))

    page.extract_text(visitor_text=note)
    return found


def test_each_copy_is_printed_at_its_true_size():
    pages, _ = printed()
    assert [round(float(side) / MM) for side in pages[0].mediabox[2:]] == [210, 297]
    assert (len(pages), text_of(pages).count("Piła żółta"), text_of(pages).count("Chops.")) == (2, 7, 3)
    saws = centres(pages[0], "Piła")
    assert (round(saws[1][0] - saws[0][0], 2), round(saws[0][1] - saws[3][1], 2)) == (63, 88)


def test_paper_size_and_bleed():
    pages, _ = printed("--paper", "Letter", "--size", "44 x 67,5", "--bleed", "3")
    assert sorted(round(float(side) / 72, 2) for side in pages[0].mediabox[2:]) == [8.5, 11]
    saws = centres(pages[0], "Piła")
    assert round(saws[1][0] - saws[0][0], 2) == 44 + 2 * 3


def test_a_back_lies_behind_its_front():
    pages, _ = printed("--backs")
    assert [page.extract_text().count("Szopa") for page in pages] == [0, 9, 0, 1]
    # The tenth card is in the left column, so seen from behind it is in the right one.
    ((front, _),), ((back, _),) = centres(pages[2], "Axe"), centres(pages[3], "Szopa")
    assert 10.5 < front < 10.5 + 63 and 210 - 10.5 - 63 < back < 210 - 10.5


def test_cards_that_each_player_has():
    write(GAME.replace("copies: 3,", "copies: 3, home: hand,"))
    assert [text_of(printed(*more)[0]).count("Chops.") for more in ([], ["--players", "2"])] == [9, 6]


def test_markup_stays_text():
    hostile = '#read("/etc/hosts") *b* $x$ <a>'
    write(GAME.replace("Chops.", json.dumps(hostile)).replace("name: Axe", "name: '#panic()'"))
    shown = text_of(printed()[0])
    assert shown.count("#panic()") == 3 and "*b* $x$ <a>" in shown


def test_text_that_cannot_fit_is_reported():
    write(GAME.replace("Chops.", "word " * 120))
    assert "Axe" not in printed()[1]
    write(GAME.replace("Chops.", "WWWWWWWWW " * 195))
    assert "The text of 'Axe' does not fit" in printed("--size", "44x67")[1]


def test_only_an_expansion():
    changes = "add: {tools: {awl: {name: Awl, copies: 2, cost: 1}}}\npatch: {tools: {axe: {cost: 5}}}"
    write(f"format: 1\nexpansion: more\nextends: shed\n{changes}", "more.yaml")
    shown = text_of(printed("--with", "more.yaml", "--only", "more")[0])
    assert [shown.count(name) for name in ("Awl", "Axe", "Piła")] == [2, 3, 0]
    status, said = zasady("print", "shed.yaml", "--only", "sow", "-o", "x.pdf")
    assert status == 2 and "Did you mean 'saw'?" in said


def test_only_what_changed_since_the_last_print():
    printed()
    write(GAME.replace("cost: 2", "cost: 4").replace("copies: 7", "copies: 8"))
    pages, said = printed("--since", "cards.pdf", to="second.pdf")
    assert [text_of(pages).count(name) for name in ("Axe", "Piła")] == [3, 1]
    assert "Take these out of the deck: 3 × Axe." in said
    assert zasady("print", "shed.yaml", "--since", "second.pdf", "-o", "third.pdf")[1].startswith("No card is new")
    assert not Path("third.pdf").exists()


def test_a_print_of_format_1_is_still_understood():
    stored = Path(__file__).parents[1] / "compatibility" / "print_1" / "cards.pdf"
    assert sorted((it.name, it.copies) for it in inventory.read(stored, "shed").values()) == [
        ("Axe", 3),
        ("Piła żółta", 7),
    ]
    assert zasady("print", "shed.yaml", "--since", str(stored), "-o", "new.pdf")[1].startswith("No card is new")


def test_another_pdf_is_refused():
    write("%PDF-1.7 not really", "other.pdf")
    status, said = zasady("print", "shed.yaml", "--since", "other.pdf", "-o", "x.pdf")
    assert status == 2 and "other.pdf: it is not a PDF as 'zasady print' wrote it" in said


def test_a_picture_comes_only_from_the_rule_files_folder():
    Path("game").mkdir()
    for name in ("game/own.png", "private.png"):
        Image.new("RGB", (30, 20), "red").save(name)
    Path("game/link.png").symlink_to(Path("private.png").resolve())
    for name, is_shown in (("own.png", True), ("../private.png", False), ("link.png", False), ("gone.png", False)):
        write(GAME.replace("color: teal", f"picture: {name}"), "game/shed.yaml")
        status, said = zasady("print", "game/shed.yaml", "-o", "cards.pdf")
        images = pypdf.PdfReader("cards.pdf").pages[0].images
        assert (status, len(images) > 0, "warning[no-picture]" in said) == (0, is_shown, not is_shown), name


def test_sheets_for_tabletop_simulator():
    write(GAME.replace("copies: 7", "copies: 68"))
    status, said = zasady("print", "shed.yaml", "-o", "deck.png")
    assert status == 0 and "Width 10, Height 7, Number 69." in said and "deck_2.png" in said and "Number 2." in said
    width, height = Image.open("deck.png").size
    assert max(width, height) <= 4096 and width / height == pytest.approx(10 * 63 / (7 * 88), abs=0.001)
    assert Image.open("deck_back.png").size[0] == pytest.approx(width / 10, abs=1)
