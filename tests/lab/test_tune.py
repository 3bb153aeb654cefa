"""`zasady tune` on a game in which the fair numbers are known."""

import json
from pathlib import Path

import pytest

import zasady
from lab.lab_helpers import STALL, expansion
from zasady.game import loaded_of
from zasady.lab.tuning import expansion as written
from zasady.lab.tuning.knobs import Knob, knobs_for
from zasady.lab.tuning.search import Search

QUICK = ("--set", "rounds=4", "-n", 600, "--engine", "python", "--json")


def kinds_of(*names):
    return {kind.id: kind for kind in loaded_of(zasady.load(*names)).rules.kinds}


def test_a_sheets_cards_are_mended_and_the_fair_one_is_left(lab, tmp_path):
    (tmp_path / "stall.yaml").write_text(Path(STALL).read_text())
    sheet, out = tmp_path / "my fruit.csv", tmp_path / "2 tuned.yaml"
    sheet.write_text("id,worth,copies\nmelon,14,1\nrot,-9,1\nfig,2,1\nhoard,count(sold) * 5,1\n")
    words = ("tune", "--with", sheet, "-o", out, *QUICK, "--progress", tmp_path / "notes")
    said = lab(*words, game=tmp_path / "stall.yaml")
    assert said.status == 0, said.err
    changes = {it["name"]: it["after"] for it in said.data["changes"]}
    # The game's own wares score 1 to 3, and each change stops at the near edge of their range.
    assert changes.keys() == {"melon.worth", "rot.worth"} and 2 <= changes["melon.worth"] <= 4
    assert 0 <= changes["rot.worth"] <= 2
    assert [it["id"] for it in said.data["unmended"]] == ["hoard"]
    text = out.read_text()
    assert "requires: [my fruit.csv]" in text and "# melon: strong." in text and "# hoard: strong." in text
    assert kinds_of(out)["melon"].code["worth"] == str(changes["melon.worth"])
    again = lab(*words, game=tmp_path / "stall.yaml")
    assert (again.out, out.read_text(), "Going on from" in again.err) == (said.out, text, True)


def test_an_option_is_tuned_and_a_number_that_cannot_help_is_named(lab, tmp_path):
    melon = {"melon": {"copies": 1, "worth": "prize"}}
    more = expansion(tmp_path, add={"wares": melon, "options": {"prize": {"default": 12}}})
    words = ("tune", "--with", more, "-o", tmp_path / "out.yaml", *QUICK)
    (change,) = lab(*words, "--vary", "prize").data["changes"]
    assert change["name"] == "prize" and 2 <= change["after"] <= 4
    assert zasady.load(STALL, [more, tmp_path / "out.yaml"]).options["prize"] == change["after"]
    said = lab(*words, "--vary", "weight=0..3")
    assert (
        not said.data["changes"] and "No number mends it within melon.weight=0..3" in said.data["unmended"][0]["reason"]
    )
    assert zasady.load(STALL, [more, tmp_path / "out.yaml"]).options["prize"] == 12


@pytest.mark.parametrize("fair", [range(0, 3), range(7, 12), range(18, 20), range(0)])
def test_the_search_finds_the_nearest_fair_value(fair):
    search, trials = Search([Knob(("card", "points"), 20, 0, 40, helps=1)], -1), 0
    while change := search.next(7 - trials):
        value, trials = 20 + change[0], trials + 1
        search.note(change, "fair" if value in fair else "over" if value < fair.start else "short")
    assert search.best == ((fair[-1] - 20,) if fair else None) and trials <= 5


def test_trials_that_go_from_short_to_over_leave_one_guess_to_check():
    search = Search([Knob(("card", "points"), 20, 0, 40, helps=1)], -1)
    search.note((-11,), "short")
    search.note((-15,), "over")
    search.note((-12,), "over")
    search.guess()
    assert search.best == (-12,)
    search.note((-12,), "over")
    search.guess()
    assert search.best is None


def test_two_numbers_change_only_where_one_is_not_enough():
    knobs = [Knob(("card", "cost"), 1, 0, 5, 1, helps=-1), Knob(("card", "points"), 20, 0, 40, 4, helps=1)]
    for excess, changed in ((6, 1), (26, 2)):
        search = Search(knobs, -1)
        for left in range(7, 0, -1):
            if change := search.next(left):
                search.note(change, "fair" if excess - 3 * change[0] + change[1] <= 0 else "short")
        assert len(search.values(search.best)) == changed


def test_the_usual_knobs_of_the_base_games():
    lesne = loaded_of(zasady.load("lesne"))
    knobs = knobs_for(lesne, ["wolf", "chanterelle", "fireflies"], [])
    assert {".".join(it.path): it.written(it.value) for it in knobs} == {
        "wolf.cost": 3,
        "wolf.score": "5 per deer in forest",
        "chanterelle.cost": 2,
        "chanterelle.score": 0,
        "fireflies.cost": 0,
    }
    pingwiny = loaded_of(zasady.load("pingwiny"))
    (price,) = knobs_for(pingwiny, ["cement_works"], [])
    doubled = written.changed(pingwiny, {price: 8}).rules
    assert next(kind for kind in doubled.kinds if kind.id == "cement_works").values["cost"] == (4, 2, 2)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "no new or changed card"),
        (["plum", "--vary", "wieght"], "Did you mean 'weight'?"),
        (["plum", "--vary", "plom.worth"], "Did you mean 'plum'?"),
        (["plum", "--vary", "worth=5..1"], "is empty"),
        (["plum", "--vary", "worth=a"], "--vary takes"),
        (["plum", "--vary", "unused"], "not a number"),
        (["plum", "--vary", "rounds=1..9"], "Cannot try rounds=9"),
        (["plum", "--vary", "rounds", "--set", "rounds=2"], "--set fixes"),
        (["plum", "-o", "mine.yaml"], "it is a rule file"),
        (["plum", "-o", "out.csv"], "ends in .yaml"),
    ],
)
def test_refusals(lab, tmp_path, monkeypatch, words, complaint):
    monkeypatch.chdir(tmp_path)
    Path("mine.yaml").write_text(mine := json.dumps({"format": 1}))
    said = lab("tune", "-o", "out.yaml", *words)
    assert (said.status, said.out, complaint in said.err) == (2, "", True), said.err
    assert Path("mine.yaml").read_text() == mine and not Path("out.yaml").exists()
