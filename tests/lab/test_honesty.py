"""A report claims no more than it knows, and hides nothing that it shows elsewhere."""

import csv
import json
import re
from collections import Counter

import pytest

from lab.lab_helpers import STALL, expansion
from zasady.cli import main


def rows_of(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def dud(tmp_path):
    """A ware that `greedy` keeps as its fourth card."""
    return expansion(tmp_path, add={"wares": {"thistle": {"copies": 1, "worth": -5}}})


@pytest.mark.parametrize("command", ["simulate", "compare"])
def test_a_card_that_is_held_and_never_played_is_not_judged(lab, dud, command):
    prose = lab(command, "--with", dud, "-n", 100, "--bots", "greedy").prose
    assert re.search(r"cannot judge .*thistle \(held in \d\d\.\d% of games, played in 0\.0%\)", prose)
    assert f"zasady worth {STALL} --with {dud}" in prose


def test_cards_that_are_played_draw_no_such_warning(lab):
    assert "cannot judge" not in lab("simulate", "-n", 100).prose


def test_a_swept_card_that_comes_later_is_a_change(lab, tmp_path):
    # Greedy sells its dearest ware first: a plum that is worth 0 comes last.
    said = lab("compare", "--sweep", "plum.worth=0,3", "-n", 200, "--bots", "greedy", "--csv", tmp_path / "a.csv")
    assert "plum: first turn: up" in said.prose
    turns = [row for row in rows_of(tmp_path / "a.csv") if (row["what"], row["id"]) == ("first_turn", "plum")]
    assert Counter(row["verdict"] for row in turns) == {"more than noise": 1, "swept card": 2}


def test_a_change_in_a_rate_stays_within_what_is_possible(lab):
    for seed in range(5):
        data = lab("compare", "--set", "head_start=3", "--other-seeds", "-n", 12, "--seed", seed, "--json").data
        rates = [it["difference"] for it in data["comparisons"][0]["changes"] if it["measure"].endswith("wins")]
        ends = [it[end] for it in rates for end in ("low", "high") if it[end] is not None]
        assert ends
        assert all(-1 <= end <= 1 for end in ends)


def test_two_cards_of_one_name_are_told_apart(lab, tmp_path):
    twin = expansion(tmp_path, add={"wares": {"crab": {"name": "Apple", "copies": 3, "worth": 4}}})
    names = {card["name"] for card in lab("simulate", "--with", twin, "-n", 30, "--json").data["cards"]}
    assert {"Apple (apple)", "Apple (crab)"} <= names


@pytest.mark.parametrize("engine", ["python", "native"])
def test_each_game_has_a_row_that_plays_it_again(lab, tmp_path, capsys, engine):
    words = ("-n", 30, "--bots", "random,greedy", "--engine", engine, "--games-csv", tmp_path / "g.csv", "--json")
    data, rows = lab("simulate", *words).data, rows_of(tmp_path / "g.csv")
    assert [int(row["game"]) for row in rows] == list(range(1, 31))
    assert Counter(row[f"score_{seat}"] for row in rows for seat in (1, 2)) == data["score_counts"]
    assert sum(row["result"] == "draw" for row in rows) == data["draws"]
    for row in rows[:4]:
        main(["run", STALL, "--seed", row["seed"], "--bots", f"{row['bot_1']},{row['bot_2']}", "--json"])
        assert json.loads(capsys.readouterr().out)["scores"] == [int(row["score_1"]), int(row["score_2"])]


def test_too_many_games_to_list_are_refused(lab, tmp_path):
    said = lab("simulate", "-n", 1_000_001, "--games-csv", tmp_path / "g.csv")
    assert (said.status, "at most 1,000,000 games" in said.err) == (2, True)


def test_the_histogram_holds_every_score(lab):
    shares = re.findall(r"(\d+\.\d)% +█", lab("simulate", "-n", 100).out)
    assert sum(map(float, shares)) == pytest.approx(100, abs=0.5)


@pytest.mark.parametrize("words", [("simulate",), ("compare",), ("compare", "--sweep", "head_start=0..2")])
def test_the_lab_speaks_polish(lab, dud, tmp_path, words):
    said = lab(*words, "--with", dud, "-n", 60, "--bots", "greedy", "--lang", "pl", "--report", tmp_path / "r.html")
    page = re.sub(r"(?s)<(style|script|metadata).*?</\1>|<[^>]*>", " ", (tmp_path / "r.html").read_text("utf-8"))
    english = r"(?<![-\w])(the|and|of|wins?|games?|seat|played|score|more|points|turns?|card)\b"
    assert "2 graczy" in said.prose
    assert re.findall(english, (said.out + page).replace(str(tmp_path), ""), re.IGNORECASE) == []
