import csv
import re

import pytest
from pytest import approx

import zasady
from lab.lab_helpers import STALL, expansion, results_of
from zasady.game import loaded_of
from zasady.lab.sweep import Sweep


def changes(data, index=0):
    return {(it["measure"], it["of"]): it["difference"] for it in data["comparisons"][index]["changes"]}


def test_a_head_start_is_measured_exactly_on_paired_seeds(lab):
    words = ("compare", "--set", "head_start=2", "-n", 100)
    found = changes(lab(*words, "--json").data)
    assert [found["lead", 0][key] for key in ("change", "low", "high")] == [2, 2, 2]
    assert (found["score", None]["change"], found["wins", 0]["clear"], found["turns", None]["identical"]) == (
        1,
        True,
        True,
    )
    assert "Seat 1's lead in points: up by 2.00" in lab(*words).prose


def test_a_change_that_does_nothing_is_called_that(lab):
    assert "made no difference to any figure in 50 games" in lab("compare", "--set", "unused=that", "-n", 50).prose


def test_too_few_games_say_how_many_would_do(lab):
    words = ("compare", "--set", "head_start=1", "--other-seeds")
    lead = changes(lab(*words, "-n", 30, "--json").data)["lead", 0]
    assert (lead["clear"], lead["games_needed"] > 30) == (False, True)
    assert "can't tell; about" in lab(*words, "-n", 30).out


def test_a_game_against_itself_on_other_seeds_rarely_raises_an_alarm():
    game, alarms, naive = zasady.load(STALL), 0, 0
    for seed in range(120):
        found = [it.difference for it in results_of(game, game, n=50, seed=seed, own_seeds=True).comparisons[0].changes]
        alarms += any(it.clear for it in found)
        naive += any(it.p < 0.05 for it in found)
    assert alarms <= 6
    # The games do differ: without the allowance for many figures, alarms would be common.
    assert naive > 30


def test_a_new_card_that_is_too_strong_ranks_first(lab, tmp_path):
    planted = expansion(tmp_path, add={"wares": {"truffle": {"copies": 2, "worth": 7}}}, remove={"wares": ["rumour"]})
    said = lab("compare", "--with", planted, "-n", 200, "--csv", tmp_path / "a.csv")
    for words in (
        "truffle is new.",
        "for 7.00 points a copy",
        "puts it in place 1 among 5 cards",
        "Average score: up",
        "Removed: rumour.",
    ):
        assert words in said.prose
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        rows = {(row["what"], row["id"]): row for row in csv.DictReader(file)}
    assert (rows["points", "truffle"]["after"], rows["score", ""]["verdict"]) == ("7", "more than noise")


def test_every_new_card_has_its_figures(lab, tmp_path):
    wares = {f"nut{worth}": {"copies": 2, "worth": worth} for worth in range(1, 8)}
    prose = lab("compare", "--with", expansion(tmp_path, add={"wares": wares}), "-n", 200).prose
    assert prose.count("Also new:") == 2
    for worth in range(1, 8):
        assert re.search(rf"nut{worth}( is new. It is|,) played in [\d.]+% of games, (for )?{worth}.00 points", prose)


def test_a_strengthened_card_leads_the_cards_changes(lab, tmp_path):
    data = lab("compare", "--with", expansion(tmp_path, patch={"wares": {"apple": {"worth": 6}}}), "--json").data
    cards = [it for it in data["comparisons"][0]["changes"] if not it["main"]]
    assert {(it["measure"], it["of"]) for it in cards[:2]} == {("points", "apple"), ("top_owner_wins", "apple")}
    assert data["versions"][1]["cards"][0]["id"] == "apple"


def test_base_flags_hold_on_both_sides(lab):
    words = ("--base-set", "rounds=2", "--base-set", "head_start=1", "--set", "head_start=5")
    found = changes(lab("compare", *words, "-n", 20, "--json").data)
    assert (found["turns", None]["before"], found["turns", None]["after"], found["lead", 0]["change"]) == (4, 4, 4)


def test_a_pair_counts_only_if_both_its_games_finished(lab, tmp_path):
    breaks = expansion(tmp_path, patch={"wares": {"quince": {"worth": "2 + 0 / (2 - count(quince in sold))"}}})
    data = lab("compare", "--with", breaks, "--json").data
    assert data["versions"][0]["games"] == 200 > data["comparisons"][0]["pairs"] == 200 - data["failed"]
    assert all(found["identical"] for found in changes(data).values())


def test_a_sweep_of_an_option(lab):
    data = lab("compare", "--sweep", "rounds=1..4", "-n", 30, "--json").data
    assert [data["versions"][place]["turns"]["value"] for place in data["sweep"]["versions"]] == [2, 4, 6, 8]
    assert [it["label"] for it in data["versions"]] == ["rounds=3 (as written)", "rounds=1", "rounds=2", "rounds=4"]


@pytest.mark.parametrize(
    ("sweep", "points", "places"),
    [
        ("quince.weight=0..2", [0, 2, 4], [1, 0, 2]),
        ("truffle.worth=1..9:4", [1, 5, 9], [1, 2, 3]),
        ("truffle.worth=max(1, 2),7", [2, 7], [1, 0]),
    ],
)
def test_a_sweep_of_a_cards_field(lab, tmp_path, sweep, points, places):
    own = expansion(tmp_path, "sweep", add={"wares": {"truffle": {"copies": 2, "worth": 7}}})
    data = lab("compare", "--with", own, "--sweep", sweep, "-n", 30, "--json").data
    assert data["sweep"]["versions"] == places
    cards = [{card["id"]: card for card in data["versions"][place]["cards"]} for place in places]
    assert [it[sweep.partition(".")[0]]["points"]["value"] for it in cards] == approx(points)


def test_a_sweep_says_how_the_card_stands_at_each_value(lab, tmp_path):
    own = expansion(tmp_path, "sweep", add={"wares": {"truffle": {"copies": 2, "worth": 7}}})
    text = " ".join(lab("compare", "--with", own, "--sweep", "truffle.worth=7,9", "-n", 30).out.split())
    assert re.search(r"At this value: truffle, played in \S+ of games, 9(\.0+)? points a copy", text)


def test_a_sweep_of_one_resource_keeps_the_rest_of_the_price():
    # The rulebook's bank costs 2 of each.
    versions, places = Sweep.parse("bank.cost.gold=2,5").versions(zasady.load("pingwiny"))
    prices = [
        next(kind.values["cost"] for kind in loaded_of(it.game).rules.kinds if kind.id == "bank") for it in versions
    ]
    assert (prices, places) == ([(2, 2, 2), (2, 2, 5)], [0, 1])


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "nothing to compare"),
        (["--sweep", "rounds"], "OPTION=VALUES"),
        (["--sweep", "rounds=4..1"], "is empty"),
        (["--sweep", "rounds=1..999999999999"], "at most 30 values"),
        (["--sweep", "rounds=3"], "has this value already"),
        (["--sweep", "rounds=1..9"], "from 1 up to 4"),
        (["--sweep", "round=1,2"], "Did you mean 'rounds'"),
        (["--sweep", "aple.worth=1,2"], "Did you mean 'apple'"),
        (["--sweep", "apple.wroth=1,2"], "Did you mean 'worth'"),
        (["--sweep", 'apple.weight=1"}}}\nremove: [score]'], "whole number"),
        (["--sweep", "rounds=1,2", "--sweep", "head_start=1,2"], "one thing at a time"),
    ],
)
def test_a_wrong_comparison_is_explained(lab, words, complaint):
    said = lab("compare", *words)
    assert (said.status, complaint in said.err) == (2, True), said.err
