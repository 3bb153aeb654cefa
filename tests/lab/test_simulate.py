import csv
import json
import shlex
import sys
from pathlib import Path

import pytest
from pytest import approx

import zasady
from lab.lab_helpers import STALL, expansion, results_of, study_of
from zasady.bots import make_bots, play_out
from zasady.cli import main
from zasady.lab.study import Study

BREAKS_ON_TWO_QUINCES = {"wares": {"quince": {"worth": "2 / (2 - count(quince in sold))"}}}


def test_the_figures_are_those_of_the_games_played_one_by_one(lab):
    data, study = lab("simulate", "-n", 60, "--json").data, study_of()
    game, scores, plums = study.versions[0].game, [], []
    for number in range(60):
        seed, moves = study.seed_of(number, 0), []
        state = game.new(2, seed)
        play_out(state, make_bots(["random"] * 2, seed), moves)
        scores.append(state.scores())
        plums.append([moves[seat::2].count("sell plum") for seat in (0, 1)])
    won = [[one > other, other > one] for one, other in scores]
    assert (data["games"], data["draws"]) == (60, won.count([False, False]))
    for seat, side in enumerate(data["seats"]):
        assert side["wins"] == sum(it[seat] for it in won)
        assert side["mean_score"] == approx(sum(it[seat] for it in scores) / 60)
    assert data["bots"]["random"]["wins"] == 60 - data["draws"]
    assert (data["turns"]["value"], data["margin"]["value"]) == (6, approx(sum(abs(a - b) for a, b in scores) / 60))
    plum = next(card for card in data["cards"] if card["id"] == "plum")
    owners = [wins[seat] for counts, wins in zip(plums, won, strict=True) for seat in (0, 1) if counts[seat]]
    tops = [wins[b > a] for (a, b), wins in zip(plums, won, strict=True) if a != b]
    assert [plum[name]["value"] for name in ("played", "copies", "points", "owner_wins", "top_owner_wins")] == approx(
        [sum(map(any, plums)) / 60, sum(map(sum, plums)) / 60, 3, sum(owners) / len(owners), sum(tops) / len(tops)]
    )


def test_random_tic_tac_toe_has_its_known_odds(lab):
    # By walking the whole tree: 737, 363 and 160 in 1,260.
    data = lab("simulate", "-n", 1000, "--json", game="tic_tac_toe").data
    rates = [*(seat["win_rate"] for seat in data["seats"]), data["draw_rate"]]
    assert [rate["value"] for rate in rates] == approx([737 / 1260, 363 / 1260, 160 / 1260], abs=0.04)
    assert data["seat_advantage"]["clear"]
    assert data["cards"][0]["id"] == "b2"


def test_a_planted_card_comes_out_on_top(lab, tmp_path):
    planted = expansion(tmp_path, add={"wares": {"truffle": {"copies": 2, "worth": 7}}})
    said = lab("simulate", "--with", planted, "-n", 300)
    assert "goes with winning: truffle" in said.prose
    assert "Never played: rumour." in said.prose
    assert "correlations" in said.prose


def test_among_equal_cards_one_rarely_stands_out(tmp_path):
    # The points come from dice, so no card has anything to do with winning.
    same = {"wares": {name: {"worth": 0} for name in ("apple", "pear", "plum", "quince")}}
    dice = {"dice": {"die": [1, 2, 3, 4, 5, 6]}, "counters": {"pips": {"per": "player"}}, "score": {"luck": "pips"}}
    rolls = {"phases": {"turn": {"do": "roll 2 die as rolled; pips += sum(rolled)"}}}
    game = zasady.load(STALL, [expansion(tmp_path, patch=same | rolls, add=dice)])
    summaries = [results_of(game, n=60, seed=seed).summaries[0] for seed in range(40)]
    assert sum(any(card.stands_out for card in summary.cards) for summary in summaries) <= 3
    assert sum(summary.seat_advantage.clear for summary in summaries) <= 3


def test_bots_change_seats_unless_told_not_to(lab):
    words = ("simulate", "--set", "head_start=99", "--bots", "greedy,random", "-n", 10, "--json")
    moving, fixed = lab(*words).data, lab(*words, "--fixed-seats").data
    assert [moving["bots"][name]["wins"] for name in ("greedy", "random")] == [5, 5]
    assert [fixed["bots"][name]["wins"] for name in ("greedy", "random")] == [10, 0]
    assert (moving["seat_advantage"]["clear"], fixed["seat_advantage"]) == (True, None)


def test_neighbouring_seeds_share_no_games():
    studies = study_of(seed=1), study_of(seed=2)
    assert len({study.seed_of(number, 0) for study in studies for number in range(500)}) == 1000


def test_the_command_in_the_result_reproduces_it(capsys):
    main(["simulate", STALL, "-n", "9", "--bots", "random", "--players", "3", "--lang", "pl", "--jobs", "1", "--json"])
    first = capsys.readouterr().out
    command = json.loads(first)["command"]
    main([*shlex.split(command)[1:], "--jobs", "1", "--json"])
    assert capsys.readouterr().out == first


def test_a_game_that_faults_is_reported_with_its_seed(lab, tmp_path, capsys):
    said = lab("simulate", "--with", expansion(tmp_path, patch=BREAKS_ON_TWO_QUINCES), "-n", 200, "--json")
    data, failure = said.data, said.data["failures"][0]
    assert (said.status, data["games"] + data["failed"], data["complete"]) == (1, 200, True)
    assert 0 < data["failed"] < 30
    assert str(failure["seed"]) in said.err
    assert failure["message"].startswith("change.yaml:1:")
    assert main(shlex.split(failure["command"])[1:]) == 1
    assert "divides by zero" in capsys.readouterr().err


@pytest.mark.parametrize(
    "words", [["simulate"], ["compare", "--set", "rounds=2"], ["compare", "--sweep", "rounds=1,2"]]
)
def test_a_study_in_which_every_game_faults_still_reports(lab, tmp_path, words):
    broken = expansion(tmp_path, patch={"score": {"start": "1 / count(rumour in sold)"}})
    flag = "--with" if words == ["simulate"] else "--base-with"
    said = lab(*words, flag, broken, "-n", 30, "--csv", tmp_path / "a.csv", "--report", tmp_path / "a.html")
    assert (said.status, "games failed" in said.out, "more games failed" in said.err) == (1, True, True)
    assert "divides by zero" in (tmp_path / "a.html").read_text()


def test_names_stay_text_in_a_spreadsheet(lab, tmp_path):
    names = {"apple": "=1+1", "pear": "@SUM(A1);+2", "plum": 'Śliwka, "żółta"\n-x', "quince": "-q"}
    renamed = expansion(
        tmp_path, replace={"wares": {key: {"name": name, "copies": 4, "worth": -1} for key, name in names.items()}}
    )
    lab("simulate", "--with", renamed, "-n", 20, "--csv", tmp_path / "cards.csv")
    with (tmp_path / "cards.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    assert [rows[key]["name"] for key in names] == ["'=1+1", "'@SUM(A1);'+2", 'Śliwka, "żółta" -x', "'-q"]
    assert rows["apple"]["points"] == "-1"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--report", "no/such/folder.html"], "its folder does not exist"),
        (["--csv", "."], "it is a folder"),
        (["--csv", "same", "--report", "same"], "it is the file for --report"),
        (["--csv", "stall.yaml"], "it is a rule file"),
        (["--bots", "gredy"], "Did you mean 'greedy'"),
        (["--players", "4"], "2 to 3 players"),
        (["-n", "0"], "at least 1"),
        (["-n", "9" * 30], "at most 1,000,000,000"),
        (["--jobs", "99999"], "at most 1,024"),
        (["--scheduler", " "], "takes the address"),
        (["--scheduler", "tcp://127.0.0.1:1", "--jobs", "2"], "not allowed with"),
    ],
)
def test_a_wrong_call_is_refused_before_the_first_game(lab, tmp_path, monkeypatch, words, complaint):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Study, "play", lambda *_: pytest.fail("a game was played"))
    Path("stall.yaml").write_text(Path(STALL).read_text())
    said = lab("simulate", *words, game="stall.yaml")
    assert (said.status, said.out, complaint in said.err) == (2, "", True), said.err


def test_only_the_report_and_the_cluster_need_extras(lab, tmp_path, monkeypatch):
    for module in ("matplotlib", "jinja2", "distributed", "numpy"):
        monkeypatch.setitem(sys.modules, module, None)
    assert lab("simulate", "-n", 5, "--csv", tmp_path / "a.csv", "--json").data["games"] == 5
    monkeypatch.setattr(Study, "play", lambda *_: pytest.fail("a game was played"))
    assert 'pip install ".[lab]"' in lab("simulate", "--report", tmp_path / "a.html").err
    assert 'pip install ".[dask]"' in lab("simulate", "--scheduler", "tcp://127.0.0.1:1").err


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_progress_bar_counts_the_games_on_a_terminal(lab, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    said = lab("compare", "--set", "head_start=2", "-n", 10)
    assert ("20/20 games" in said.err, "left" in said.err, bool(said.err)) == (is_terminal,) * 3
