"""XLSX and ODS. The samples were saved by LibreOffice.

`river` has a tab of notes, a title, computed and merged cells, a comment, a total, and notes with a date and an error.
"""

import zipfile
from pathlib import Path

import pytest
import xlsxwriter

import zasady
from zasady.game import loaded_of

HERE = Path(__file__).parent
TAB, CONTENT = "xl/worksheets/sheet1.xml", "content.xml"
TEXTS = "xl/sharedStrings.xml"
ROW = b"<table:table-row "
CELL = b'<table:table-cell table:number-columns-repeated="%d" office:value-type="float" office:value="1"/>'
LAUGHS = b'<!DOCTYPE a [<!ENTITY a "ha">]>'


@pytest.mark.parametrize("name", ["river.xlsx", "river.ods"])
def test_a_workbook_gives_the_game_that_was_typed_from_it(name, load):
    loaded = load(HERE / name, "lesne")
    assert loaded.identity == loaded_of(zasady.load("lesne", [HERE / "river.yaml"])).identity
    assert loaded.files[1].news.notes == ("the tab Read me", "Notes", "row 16")


@pytest.mark.parametrize("name", ["slips.xlsx", "slips.ods"])
def test_findings_name_the_tab_and_the_cell(name, load):
    with pytest.raises(zasady.RulesError) as caught:
        load(HERE / name, "lesne")
    date, failed, verb = (str(it).partition(f"{name}:")[2] for it in caught.value.findings)
    assert date.startswith("Birds!B2: error[sheet-cell]: This cell holds a date")
    assert failed.startswith("Birds!B3: error[sheet-cell]") and "#DIV/0!" in failed
    assert verb.startswith("Birds!C4:3:3: error[unknown-verb]")


def test_a_formula_without_its_result_is_not_taken_for_an_empty_cell(refusal):
    with xlsxwriter.Workbook("cards.xlsx") as book:
        tab = book.add_worksheet("New")
        tab.write_column(0, 0, ["id", "oak"])
        tab.write(0, 1, "cost")
        tab.write_formula(1, 1, "=1+1", None, "")
    assert refusal(Path("cards.xlsx")).startswith("cards.xlsx:New!B2: error[sheet-cell]")


def test_a_tab_names_its_catalogue_and_a_hidden_one_is_passed_over(load):
    with xlsxwriter.Workbook("cards.xlsx") as book:
        book.add_worksheet("Foods").write_column(0, 0, ["id", "seed"])
        hidden = book.add_worksheet("Old")
        hidden.write_column(0, 0, ["id", "yew"])
        hidden.hide()
    loaded = load(Path("cards.xlsx"))
    assert loaded.files[1].news.added == ("seed",)
    assert loaded.rules.kinds[-1].catalogue == "foods"


def tampered(name, part, old, new):
    with zipfile.ZipFile(HERE / name) as sound, zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as made:
        assert old in sound.read(part)
        for it in sound.namelist():
            made.writestr(it, sound.read(it).replace(old, new, 1) if it == part else sound.read(it))
    return Path(name)


def ods_row(rows, cell):
    return b'<table:table-row table:number-rows-repeated="%d">%s</table:table-row>' % (rows, cell) + ROW


COSTLY = {
    "a zip bomb": ("slips.xlsx", TAB, b"<sheetData>", b"<sheetData>" + b" " * 9_000_000, "file-too-large"),
    "many cells": ("slips.xlsx", TAB, b"</row>", b"<c><v>1</v></c>" * 50_000 + b"</row>", "too-many-values"),
    "a far cell": ("slips.xlsx", TAB, b'r="A2"', b'r="XFD1048576"', "too-many-values"),
    "empty cells": ("slips.xlsx", TAB, b"</row>", b"<c/>" * 400_000 + b"</row>", "too-many-values"),
    "one text many times": ("river.xlsx", TEXTS, b">bird<", b">" + b"a" * 700_000 + b"<", "file-too-large"),
    "entities": ("slips.xlsx", TAB, b"<worksheet", LAUGHS + b"<worksheet", "bad-sheet"),
    "broken XML": ("slips.xlsx", TAB, b"</sheetData>", b"", "bad-sheet"),
    "repeated cells": ("slips.ods", CONTENT, ROW, ods_row(10**6, CELL % 16_000), "too-many-values"),
    "fewer repeated cells": ("slips.ods", CONTENT, ROW, ods_row(1000, CELL % 100), "too-many-values"),
    "repeated spaces": (
        "slips.ods",
        CONTENT,
        b"<text:p>id",
        b'<text:p><text:s text:c="2000000000"/>',
        "file-too-large",
    ),
}


@pytest.mark.parametrize("way", COSTLY)
def test_a_costly_workbook_is_refused(way, refusal):
    *change, code = COSTLY[way]
    assert f"error[{code}]" in refusal(tampered(*change))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old XLS"),
        (b"", "No column is headed 'id'"),
        (b"id,cost\n" + b"a,1\n" * 30_000, "40,000 filled cells"),
    ],
    ids=["damaged", "old", "empty", "long"],
)
def test_other_files_are_refused_with_the_cause(content, cause, refusal):
    Path("cards.xlsx").write_bytes(content)
    assert cause in refusal(Path("cards.xlsx"))
