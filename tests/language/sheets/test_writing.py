"""`zasady sheet` writes cards that read back the same, with users' text as text."""

import csv
import json
import re
import zipfile
from pathlib import Path

import pytest

import zasady
from zasady.authoring.sheet import as_csv, as_xlsx, sheet_of
from zasady.authoring.show.lines import plain
from zasady.errors import Report
from zasady.files import bundled
from zasady.game import loaded_of
from zasady.language.merge import gather, merge

GAMES = [(it,) for it in bundled.game_ids()] + [("lesne", "alpine", "woodland_edge"), ("pingwiny", "walruses")]
TEXTS = ["=1+1", "+x", "-x", "@x", "a;=1", "a, =1", "'=1", "a\n=1", '"=1', "-", "007", "1/2", "<r>x</r>", "_x000D_"]


@pytest.mark.parametrize("names", GAMES, ids="+".join)
def test_reading_back_changes_nothing(names):
    loaded = loaded_of(zasady.load(names[0], names[1:]))
    sheet = sheet_of(loaded)
    kinds = loaded.rules.kinds
    dealt = {kinds[face.kind] for it in loaded.rules.designs for face in it.faces}
    assert {it.id for it in dealt if it.catalogue in loaded.rules.catalogues} <= {row[0] for row in sheet.rows}
    for name, content in (("cards.csv", as_csv(sheet)), ("cards.xlsx", as_xlsx(sheet))):
        Path(name).write_bytes(content)
        files = gather(names[0], [*names[1:], name], report := Report())
        assert plain(merge(files, report)) == plain(loaded.merged)
        assert (files[-1].news.added, files[-1].news.changed, files[-1].news.notes, report.findings) == ((), (), (), [])


@pytest.mark.parametrize("game", ["lesne", "pingwiny", "spell_duel", "ferries"])
def test_the_sheet_holds_all_that_the_cards_say(game):
    """With the tables taken out of the rule file, the sheet alone gives the same cards."""
    loaded = loaded_of(zasady.load(game))
    sheet, text = sheet_of(loaded), loaded.files[0].source.text
    Path("cards.xlsx").write_bytes(as_xlsx(sheet))
    for name in {it.catalogue for it in loaded.rules.kinds if it.id in {row[0] for row in sheet.rows}}:
        text = re.sub(rf"^{name}:.*\n(?:(?:[ #].*)?\n)*", f"{name}: cards.xlsx\n", text, flags=re.MULTILINE)
    Path("game.yaml").write_text(text, encoding="utf-8")

    def cards(rules):
        kinds = [(it.id, it.name, it.text, it.tags, it.values, it.code, it.display) for it in rules.kinds]
        return kinds, [(it.faces, it.copies, it.home.id) for it in rules.designs]

    assert "cards.xlsx" in text
    assert cards(loaded_of(zasady.load("game.yaml")).rules) == cards(loaded.rules)


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_users_text_stays_text(name, command, load, grove):
    kinds = "".join(f"  k{at}: {{name: {json.dumps(text)}, cost: -1}}\n" for at, text in enumerate(TEXTS))
    Path("odd.yaml").write_text(grove.replace("  moss: {}\n", f"  moss: {{}}\n{kinds}"), encoding="utf-8")
    assert command("sheet", "odd.yaml", "-o", name)[0] == 0
    if name.endswith(".csv"):
        for mark in ",;":
            with Path(name).open(encoding="utf-8-sig", newline="") as file:
                cells = {cell.lstrip(' "') for row in csv.reader(file, delimiter=mark) for cell in row}
            assert {it for it in cells if it.startswith(tuple("=+-@"))} <= {"-1"}
    else:
        assert b"<f" not in zipfile.ZipFile(name).read("xl/worksheets/sheet1.xml")
    assert load(Path(name), "odd.yaml").files[-1].news.changed == ()
    read = {it.id: it.title("en") for it in load(Path(name)).rules.kinds}
    assert [read[f"k{at}"] for at, text in enumerate(TEXTS) if text != "-"] == [it for it in TEXTS if it != "-"]
