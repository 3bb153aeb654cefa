import json
from pathlib import Path

import pytest

import zasady
from authoring.starters.starter_support import command, expansion, printed
from zasady.authoring.show.lines import plain
from zasady.game import loaded_of

SHOP = """\
format: 1
game: shop
players: 2
options: {rounds: 2, quick: false}
catalogues:
  wares: {one: ware, home: shelf, fields: {price: number, weight: {type: number, default: 9}, worth: number formula}}
tags: [food, fresh]
wares:
  bread:
    name: {en: Rye Bread, pl: Chleb żytni}
    text: {en: Worth 3., pl: Wart 3.}
    tags: [food]
    price: 1
    worth: 3
    copies: 2
  salt: {price: 0, worth: 0}
zones: [shelf]
phases: {turn: {each: player, repeat: rounds, actions: {wait: rest 1}}}
verbs:
  rest (n): |
    shuffle shelf

    shuffle shelf  # again
"""
BAKERY = """\
add:
  wares:
    bun: {like: bread, tags: [fresh], copies: 1}
    crumb: {like: bun, price: 0}
patch:
  wares:
    bread: {worth: 5}
remove:
  wares: [salt]
"""


@pytest.fixture(autouse=True)
def _files(_in_an_empty_folder):
    Path("shop.yaml").write_text(SHOP, encoding="utf-8")
    expansion("bakery", "shop", BAKERY)


def rows(*words):
    return [" ".join(line.split()) for line in printed("show", *words).splitlines()]


def test_the_overview_tells_what_an_expansion_changes():
    shown = rows("shop.yaml", "--with", "bakery.yaml", "--set", "quick=true")
    assert "quick = true" in shown
    assert "wares (3): bread, bun, crumb" in shown
    assert shown[shown.index("Added") : -2] == [
        *("Added", "wares (2): bun, crumb", ""),
        *("Changed", "options (1): quick", "wares (1): bread", ""),
        *("Removed", "wares (1): salt"),
    ]


def test_each_field_has_its_origin_through_expansions_and_like():
    assert rows("bakery.yaml", "crumb") == [
        *("┌ crumb", "│ food, fresh", "│ price: 0", "│ weight: 9", "│ Worth: 5.", "└", ""),
        "wares",
        "bakery.yaml:7 crumb:",
        "bakery.yaml:7 like: bun",
        "bakery.yaml:7 price: 0",
        "bakery.yaml:6 (like bun) tags:",
        "shop.yaml:12 (like bread) - food",
        "bakery.yaml:6 (like bun) - fresh",
        "bakery.yaml:10 (like bread) worth: 5",
        "shop.yaml:6 (default) weight: 9",
    ]


def test_json_gives_the_same_origins():
    (entry,) = json.loads(printed("show", "bakery.yaml", "bun", "--json"))["entries"]
    origins = {it["value"]: (it["field"], it["path"], it["line"], it["through"]) for it in entry["origins"]}
    assert origins["5"] == (["worth"], "bakery.yaml", 10, "like bread")
    assert origins["fresh"] == (["tags"], "bakery.yaml", 6, None)
    assert (entry["address"], entry["card"]["copies"]) == ("wares.bun", 1)
    whole = json.loads(printed("show", "bakery.yaml", "--json"))
    assert (whole["removed"], whole["rules"]["wares"]["bread"]["worth"]) == (["wares.salt"], "5")


@pytest.mark.parametrize("name", [["bread"], ["rye", "BREAD"], ["chleb zytni"], ["wares.bread"]])
def test_a_card_is_found_by_any_name_also_after_a_flag(name):
    shown = rows("shop.yaml", "--lang", "pl", *name)
    assert shown[0] == "┌ Chleb żytni"
    assert "│ Wart 3." in shown


def test_a_text_that_a_patch_left_behind_gives_way_to_the_rules():
    assert "│ Worth 3." in rows("shop.yaml", "bread")
    patched = rows("bakery.yaml", "bread")
    assert "│ Worth 3." not in patched and any(row.startswith("│ Worth: ") for row in patched)


@pytest.mark.parametrize(
    ("words", "row"),
    [
        (["rest"], "shop.yaml:23 shuffle shelf # again"),
        (["rest (n)"], "shop.yaml:20 rest (n): |"),
        (["wait"], "phases.turn.actions"),
        (["shelf"], "shop.yaml:17 shelf:"),
        (["rounds", "--set", "rounds=7"], "--set default: 7"),
        (["wares"], "bread shop.yaml:9 Rye Bread"),
    ],
)
def test_other_entries(words, row):
    assert row in rows("shop.yaml", *words)


def test_an_entry_as_yaml_can_go_under_replace():
    text = printed("show", "shop.yaml", "bread", "--yaml").replace("price: 1", "price: 4")
    file = expansion("dear", "shop", "replace:\n" + "".join(f"  {line}\n" for line in text.splitlines()))
    assert "│ price: 4" in rows(file, "bread")


@pytest.mark.parametrize(
    ("name", "advice"), [("bred", "mean 'bread'?"), ("żytni", "mean 'Chleb żytni'?"), ("\x1b[2J", "all the ids")]
)
def test_an_unknown_name(name, advice):
    status, said = command("show", "shop.yaml", name)
    assert status == 2
    assert advice in said
    assert "\x1b" not in said


def test_a_path_cannot_steer_the_terminal():
    Path("shop.yaml").rename("a\x1b[2J.yaml")
    assert "a\\x1b[2J.yaml:9" in printed("show", "a\x1b[2J.yaml", "bread")


def test_a_split_card_lists_the_things_that_it_is_on():
    (entry,) = json.loads(printed("show", "lesne", "lynx", "--json"))["entries"]
    assert (entry["card"]["copies"], entry["things"]) == (6, ["83", "91", "101", "107", "108", "110"])


@pytest.mark.parametrize(
    ("game", "expansions", "options"),
    [
        ("lesne", ["alpine", "woodland_edge", "house_rules"], {"hand_limit": 8}),
        ("pingwiny", ["walruses"], {"base_tie": "falls"}),
        ("hearts", [], {}),
        ("shop.yaml", ["bakery.yaml"], {"quick": True}),
    ],
)
def test_the_whole_yaml_is_the_same_game(game, expansions, options):
    flags = [f"--with={name}" for name in expansions] + [f"--set={key}={value}" for key, value in options.items()]
    Path("whole.yaml").write_text(printed("show", game, *flags, "--yaml"), encoding="utf-8")
    whole, stacked = zasady.load("whole.yaml"), zasady.load(game, expansions, options)
    assert whole.options == stacked.options
    assert plain(loaded_of(whole).merged) | {"options": 0} == plain(loaded_of(stacked).merged) | {"options": 0}


@pytest.mark.parametrize(
    "written", ['"a: b # c"', "'it''s'", '"two\\nlines "', ">-\n  folded\n\n  twice", "|+\n  kept\n", '""', "a, [b]"]
)
def test_any_text_survives_the_whole_yaml(written):
    Path("shop.yaml").write_text(f"about: {written}\n{SHOP}", encoding="utf-8")
    Path("whole.yaml").write_text(printed("show", "shop.yaml", "--yaml"), encoding="utf-8")
    assert plain(loaded_of(zasady.load("whole.yaml")).merged) == plain(loaded_of(zasady.load("shop.yaml")).merged)
