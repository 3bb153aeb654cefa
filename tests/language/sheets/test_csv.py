"""Sheets as people save them read like a clean one, or are refused with the cause."""

import json
from pathlib import Path

import pytest

from zasady.authoring.validation import validate

CLEAN = 'id,name,tags,cost,score,copies\nyew,Cis żółty,"tree, bird",2,1 per tree in forest,1\n'
YEW = {"name": "Cis żółty", "tags": ["tree", "bird"], "cost": "2", "score": "1 per tree in forest"}
SAVED = {
    "clean": CLEAN,
    "Polish Excel": "id;name;tags;cost;score;copies\r\nyew;Cis żółty;tree, bird;2,0;1 per tree in forest;1\r\n".encode(
        "cp1250"
    ),
    "Unicode text": CLEAN.replace(",", "\t").replace("\t ", ", ").encode("utf-16"),
    "a hint": "\ufeffsep=,\n" + CLEAN,
    "a title": "My cards; draft 2\n,,,\n\n" + CLEAN + ",,,,,\n\n",
    "headers": CLEAN.replace("id,name,tags,cost", " ID ,Name (EN),TAGS,Koszt"),
    "decimals": CLEAN.replace(",2,", ",2.0,").replace(",1\n", ",1.00\n"),
    "an exponent": CLEAN.replace(",2,", ",0.2E+01,"),
    "notes": CLEAN.replace("copies", "copies,Notes,# efect,").replace(",1\n", ",1,2026-01-02,#REF!,x\n"),
    "an empty column": "," + CLEAN.replace("\n", "\n,"),
    "captions": CLEAN.replace("\n", "\nTrees\n# not yet,Fir\n", 1) + "id,name\nTotal,,,2,,1\n",
    "tags by name": CLEAN.replace('"tree, bird"', "Drzewo; Bird"),
    "spaces": CLEAN.replace(",", ", ").replace("2, ", "2\xa0, "),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_as_people_save_it(way, kinds):
    found = kinds(SAVED[way])
    assert list(found)[6:] == ["yew"]
    assert found["yew"] == YEW


@pytest.mark.parametrize(
    ("sheet", "start", "cause"),
    [
        ("id,efect\noak,gold += 1", "B1: error[sheet-header]", "Did you mean 'effect'?"),
        ("id,Qty\noak,1", "B1: error[sheet-header]", "Did you mean 'copies'?"),
        ("id,cost,Koszt\noak,1,2", "C1: error[sheet-header]", "B1 are both 'cost'"),
        ("Cards\nname,cost\nOak,1", "A2: error[sheet-header]", "'id'"),
        ("id,score\noak,2026-03-02", "B2: error[sheet-cell]", "date"),
        ("id;score\noak;02.mar", "B2: error[sheet-cell]", "date"),
        ("id,name\noak,#NAME?", "B2: error[sheet-cell]", "failed"),
        ("id,cost\noak,=1+1", "B2: error[sheet-cell]", "without its result"),
        ("id,cost\noak,1.000", "B2: error[sheet-cell]", "1 or 1000"),
        ("id,cost\noak,2.5", "B2: error[wrong-value]", "whole number"),
        ("id,cost\noak,1\nOak,2", "A3: error[duplicate-key]", "also in A2"),
        ("id,cost\n,1\noak,1", "B2: error[sheet-row]", "no id"),
        ("id,cost\n,1", "B2: error[sheet-row]", "no id"),
        ("id,cost\nSilver Fir,1", "A2: error[bad-id]", "silver_fir"),
        ('id,tags\noak,"tree, brid"', "B2:7: error[unknown-name]", "Did you mean 'bird'?"),
        ("id,tags\noak,tree,bird", "1:1: error[bad-sheet]", "C2"),
        ('id,name\noak,"Oak\nelm,Elm', "1:1: error[bad-sheet]", "row 2"),
        ("\n\nid,cost,effect\noak,1,gold += glod", "C4:9: error[unknown-name]", "Did you mean 'gold'?"),
        ('id,effect\nelm,"gold += 1\ngold += 2"\noak,"gold += 1\nglod += 2"', "B3:2:1: error[unknown-name]", "glod"),
        ("id,when\noak,dawn: gold += glod", "B2:15: error[unknown-name]", "glod"),
        ('id,feed\noak,"1 nut, 2 bery"', "B2:10: error[unknown-name]", "Did you mean 'berry'?"),
        ("id,side,copies\nwren,tpo,1", "B2: error[unknown-name]", "Did you mean 'top'?"),
        ("id,side\nwren,top", "B2: error[wrong-value]", "needs its 'copies'"),
        ("id,side,copies\nwren,top,99999999", "C2: error[wrong-value]", "10,000"),
    ],
)
def test_what_is_wrong_or_ambiguous_names_its_cell(sheet, start, cause, refusal):
    said = refusal(sheet)
    assert said.startswith(f"cards.csv:{start}")
    assert cause in said


def test_moving_a_column_keeps_saves_valid(load):
    assert load("id,cost,score\nyew,1,2").identity == load("score,cost,id\n2,1,yew").identity


def test_each_sort_of_cell(kinds):
    sheet = "id,name_pl,rare,feed,steps,when,color,tags\n"
    sheet += 'yew,Cis,PRAWDA,"2 Nut, berry: 1","1, 4",dawn: gold += 1,red,new fish'
    assert kinds(sheet)["yew"] == {
        "name": {"pl": "Cis"},
        "rare": "true",
        "feed": {"nut": "2", "berry": "1"},
        "steps": ["1", "4"],
        "when": {"dawn": "gold += 1"},
        "display": {"color": "red"},
        "tags": ["fish"],
    }


def test_a_known_id_changes_only_the_cells_that_are_filled(kinds):
    oak = kinds("id,name,cost,score,effect\nOak,Old oak,,4,-")["oak"]
    same = {"tags": ["tree"], "symbol": "oak", "copies": "3", "cost": "2"}
    assert oak == {"name": {"en": "Old oak", "pl": "Dąb"}, "score": "4", **same}


@pytest.mark.parametrize(
    "words",
    [["validate"], ["show"], ["run", "--seed", "1"], ["compare", "-n", "2", "--jobs", "1", "--bots", "random"]],
)
def test_a_line_counts_the_cards(words, command):
    Path("cards.csv").write_text("id,cost,copies,artist\nyew,1,1,Ann\noak,3,,\nelm,0,2,\n", encoding="utf-8")
    status, _, err = command(words[0], "grove.yaml", "--with", "cards.csv", *words[1:])
    assert status == 0
    assert err.count("cards.csv: 1 card added, 1 changed; passed over as notes: artist\n") == 1


def test_programs_are_told_the_cell(command):
    Path("cards.csv").write_text("id,cost,effect\noak,1,gold += glod", encoding="utf-8")
    (finding,) = json.loads(command("validate", "grove.yaml", "--with", "cards.csv", "--json")[1])
    assert [finding[key] for key in ("cell", "line", "column", "end_column", "fix")] == ["C2", 2, 9, 13, "gold"]


def test_letters_lost_in_saving_do_not_rename_a_card(kinds):
    assert kinds("id,name_pl\noak,D?b")["oak"]["name"]["pl"] == "Dąb"
    assert [(it.code, it.span.cell) for it in validate("grove.yaml", ["cards.csv"]).findings if it.span.cell] == [
        ("encoding", "B2")
    ]


def test_a_new_card_without_copies_draws_a_warning():
    Path("cards.csv").write_text("id,cost\nyew,1", encoding="utf-8")
    assert [(it.code, it.span.cell) for it in validate("grove.yaml", ["cards.csv"]).findings if it.span.cell] == [
        ("unused", "A2")
    ]
