"""`zasady worth` on small games whose cards' worth is known by arithmetic."""

import csv
import json
import signal
import time
from pathlib import Path

import pytest

import zasady
from lab.lab_helpers import STALL, expansion, start
from zasady.game import loaded_of
from zasady.lab.estimates import Estimate
from zasady.lab.worth.cards import news
from zasady.lab.worth.evidence import Effect
from zasady.lab.worth.families import families_of
from zasady.lab.worth.verdicts import Reading, rule, usual_among

HERE = Path(__file__).parent
ALL_SOLD = ("--set", "rounds=4")
"""Every ware that is dealt then scores, whoever plays."""
IN_PYTHON = ("--engine", "python")


def by_id(said):
    assert said.status == 0, said.err
    return {card["id"]: card for card in said.data["cards"]}


def covers(interval, value):
    return interval["low"] <= value <= interval["high"]


def wares(folder, **worths):
    return expansion(folder, add={"wares": {name: {"copies": 1, "worth": it} for name, it in worths.items()}})


def test_a_dealt_card_is_worth_its_points_less_the_average(lab, tmp_path):
    more = wares(tmp_path, melon=12, rot=-8, other_pear=2)
    cards = by_id(lab("worth", "--with", more, *ALL_SOLD, "-n", 2000, "--json"))
    average = (1 + 2 + 3 + 2) / 4
    assert {name: it["verdict"] for name, it in cards.items()} == {
        "melon": "strong",
        "rot": "weak",
        "other_pear": "fair",
    }
    for name, points in (("melon", 12), ("rot", -8), ("other_pear", 2)):
        worth = cards[name]["worth"]
        assert covers(worth, points - average) and worth["high"] - worth["low"] < 4
    assert [(cards[name]["rank"], cards[name]["ranked"]) for name in ("melon", "rot")] == [(1, 5), (5, 5)]
    assert cards["melon"]["played"]["value"] == 1


def test_a_part_that_is_chosen_is_worth_the_wins_that_it_brings(lab, tmp_path):
    parts = {"turbo": {"speed": 5}, "other_axle": {"like": "axle"}}
    more = tmp_path / "more.json"
    more.write_text(json.dumps({"format": 1, "expansion": "more", "extends": "race", "add": {"parts": parts}}))
    said = lab("worth", "--with", more, "-n", 6000, "--json", game=HERE / "race.yaml")
    turbo, copy = by_id(said)["turbo"], by_id(said)["other_axle"]
    races = [(one + 4 > other) + (one + 4 >= other) for one in range(20) for other in range(20)]
    # Random bots fit it in a third of the games, so only urging shows what it can do.
    assert covers(turbo["worth"], sum(races) / 800 - 1 / 2) and covers(turbo["played"], 1 / 3)
    assert (turbo["verdict"], turbo["underrated"], copy["verdict"]) == ("strong", True, "fair")
    assert said.data["unit"] == "chance of winning"


def test_a_gain_that_comes_later_is_strong_and_a_bad_bargain_weak(lab):
    words = ("herald", "ruin", "other_potter", "--with", HERE / "balance" / "planted.yaml", "--bots", "greedy")
    cards = by_id(lab("worth", *words, "-n", 1500, "--json", game=HERE / "fair.yaml"))
    assert {name: it["verdict"] for name, it in cards.items()} == {
        "herald": "strong",
        "ruin": "weak",
        "other_potter": "fair",
    }


@pytest.mark.parametrize("fillers", [0, 4], ids=["tried blindly", "met by chance"])
def test_only_the_planted_pair_is_named(lab, tmp_path, fillers):
    more = wares(tmp_path, lock=2, key="2 + (20 if lock in sold else 0)", **{f"fig_{it}": 2 for it in range(fillers)})
    said = lab("worth", "--with", more, *ALL_SOLD, "-n", 12_000, "--json")
    assert [pair["ids"] for pair in said.data["pairs"]] == [["lock", "key"]]


def test_in_a_draft_a_bad_card_is_weak_though_it_can_be_passed_on(lab, tmp_path):
    (sheet := tmp_path / "more.csv").write_text("id,worth,copies\ncrumb,-6,3\n")
    assert (
        by_id(lab("worth", "--with", sheet, "-n", 600, "--json", *IN_PYTHON, game="picnic"))["crumb"]["verdict"]
        == "weak"
    )


def test_few_games_give_no_verdict_but_the_games_that_would(lab):
    cards = by_id(lab("worth", "plum", "rumour", "-n", 20, "--json", *IN_PYTHON))
    assert (cards["plum"]["verdict"], cards["plum"]["worth"]["low"]) == ("unknown", None)
    assert cards["plum"]["games_needed"] > 20
    assert cards["rumour"]["worth"] == {"value": None, "low": None, "high": None}
    assert (
        "no player is dealt them or can take them: rumour" in lab("worth", "plum", "rumour", "-n", 20, *IN_PYTHON).prose
    )


def test_the_engine_and_the_cores_change_nothing(lab):
    words = ("worth", "--bots", "learner", "-n", 200, "--json")
    said = lab(*words, "--jobs", 2)
    assert said.out == lab(*words, *IN_PYTHON).out == lab(*words, *IN_PYTHON, "--jobs", 2).out
    assert said.data["bots"][0].startswith("learner:stall-2p-")


def test_a_stopped_run_goes_on_to_the_same_end(lab, tmp_path, monkeypatch):
    monkeypatch.setenv("ZASADY_CACHE", str(tmp_path))
    words = ("worth", STALL, "--bots", "random", "-n", 1200, "--jobs", 1, "--json", *IN_PYTHON)
    with start(*words, "--seed", 1) as process:
        while not any(path.stat().st_size > 1000 for path in tmp_path.glob("progress/*.jsonl")):
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(signal.SIGTERM)
        out, err = process.communicate()
    assert (process.returncode, json.loads(out)["complete"], "same command again" in err) == (143, False, True)
    assert "Stopped again" not in err
    # Without --seed, it takes that of the notes.
    resumed, err = start(*words).communicate()
    assert "Going on from" in err and not list(tmp_path.glob("progress/*"))
    assert resumed == lab(words[0], *words[2:]).out


def test_damaged_notes_are_played_again_and_other_files_are_left_alone(lab, tmp_path):
    path = tmp_path / "notes"
    words = ("worth", "-n", 200, "--json", "--progress", path, *IN_PYTHON)
    whole, lines = lab(*words).out, path.read_text().split("\n")
    lines[2] = lines[2].replace("[[[", '[[["x",')
    path.write_text("\n".join([*lines[:-6], "[]", lines[-6][:30]]))
    assert lab(*words).out == whole
    for text, flags, complaint in [
        ("my notes", (), "not a progress file"),
        (lines[0].replace('"progress": 1', '"progress": 2'), (), "format 2"),
        (lines[0], ALL_SOLD, "other rules"),
        (lines[0], ("--seed", 2), "begun with --seed 1"),
    ]:
        path.write_text(text)
        said = lab(*words, *flags)
        assert (said.status, complaint in said.err, path.read_text()) == (2, True, text)


def test_games_that_fail_are_counted_and_the_cause_is_shown(lab, tmp_path):
    breaks = expansion(tmp_path, patch={"wares": {"quince": {"worth": "2 / (2 - count(quince in sold))"}}})
    said = lab("worth", "--with", breaks, "-n", 200, "--json", *IN_PYTHON)
    assert (said.status, said.data["failed"] > 0, "change.yaml" in said.err) == (1, True, True)
    always = expansion(tmp_path, patch={"score": {"start": "1 / (count(sold) - 3)"}})
    assert "Most games fail" in lab("worth", "--with", always, "-n", 200, *IN_PYTHON).err


@pytest.mark.parametrize(
    ("game", "words", "complaint"),
    [
        (STALL, ["plom"], "Did you mean 'plum'?"),
        (STALL, ["rumour"], "cannot be measured"),
        (STALL, ["--bots", "mine.py:Bot"], "built-in bots"),
        (STALL, ["-n", 10**7], "at most"),
        (STALL, ["--progress", "a", "--csv", "a"], "it is the file for --csv"),
        ("pig", [], "nothing to measure"),
    ],
)
def test_refusals(lab, tmp_path, monkeypatch, game, words, complaint):
    monkeypatch.chdir(tmp_path)
    said = lab("worth", *words, game=game)
    assert (said.status, said.out, complaint in said.err) == (2, "", True), said.err


def test_the_report_and_the_table_keep_names_as_text_and_speak_polish(lab, tmp_path):
    pytest.importorskip("matplotlib")
    name = "=<img src=x>$\\frac{"
    more = expansion(tmp_path, add={"wares": {"melon": {"name": name, "copies": 1, "worth": 12}}})
    files = ("--report", tmp_path / "a.html", "--csv", tmp_path / "a.csv")
    said = lab("worth", "--with", more, "-n", 400, "--lang", "pl", *files, *IN_PYTHON)
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    chart = page[page.index("<svg") : page.index("</svg>")]
    assert "karta mocna" in said.out and "karta mocna" in page and "<img" not in page
    assert "&lt;img src=x&gt;" in chart and "Jabłko" in chart
    first, *others = csv.DictReader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (first["name"], first["verdict"], len(others)) == (f"'{name}", "strong", 4)


def test_the_base_games_cards_are_found_and_only_new_ones_are_new():
    base = loaded_of(zasady.load("lesne"))
    changed = loaded_of(zasady.load("lesne", [HERE / "balance" / it for it in ("river.yaml", "broken_engine.yaml")]))
    new = news(base.rules, changed.rules)
    assert len(new) == 13 and {"magic_cap", "otter", "marsh_frog"} < set(new)
    found = {it.catalogue: it for it in families_of(loaded_of(zasady.load("pingwiny")).playable_engine(2, "seeded"))}
    assert (len(found["buildings"].kinds), found["buildings"].is_dealt) == (7, False)


def test_noise_does_not_widen_the_usual_range_nor_one_broken_card():
    def readings(values, error):
        return [Reading(Effect(value, error), None) for value in values]

    spread = [value / 5 for value in range(-25, 26)]
    exact, noisy = usual_among(readings([*spread, 80], 0.01), 1), usual_among(readings(spread, 2.8), 1)
    assert 5 < exact.high < 9 and noisy.high < 3 < noisy.widest[1]
    verdicts = [rule(Reading(Effect(*it), None), exact).verdict for it in ((12, 1), (12, 3), (4, 1), (-12, 1))]
    assert verdicts == ["strong", "unknown", "fair", "weak"]


def test_a_card_that_is_never_played_is_weak_unless_it_works_from_the_hand():
    def reading(worth, played):
        use = Estimate(played, max(0, played - 0.01), played + 0.01, 1000)
        return Reading(Effect(worth, 0.1), use, Effect(worth, 0.1), Effect(0, 0.1))

    usual = usual_among([reading(worth, 0.8) for worth in (-2, -1, 0, 1, 2)], 1)
    assert [rule(reading(worth, 0), usual).verdict for worth in (-2, 1)] == ["weak", "fair"]


def test_where_many_cards_lie_idle_a_copy_of_one_is_fair_and_only_a_worse_one_weak():
    def reading(worth, played, urged):
        use = Estimate(played, max(0, played - 0.01), played + 0.01, 1000)
        return Reading(Effect(worth, 0.3), use, Effect(urged, 0.3), Effect(urged - worth, 0.3))

    used = [reading(worth, 0.9, worth) for worth in (0, 1, 2, 3)]
    usual = usual_among([*used, *(reading(-1, 0, urged) for urged in range(-11, -4))], 1)
    assert usual.idle == -8
    assert [rule(reading(-1, 0, urged), usual).verdict for urged in (-8, -16)] == ["fair", "weak"]
