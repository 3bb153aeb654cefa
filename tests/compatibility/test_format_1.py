"""Files as users stored them with format 1. Never regenerate or edit them: a new format gets a folder of its own."""

import json
from pathlib import Path

import pytest

import zasady
from zasady.cli import main
from zasady.loading.records import read_record

HERE = Path(__file__).parent / "format_1"


@pytest.fixture(scope="module")
def game():
    return zasady.load(HERE / "town.yaml", [HERE / "fair.yaml"], {"mode": "long"})


@pytest.mark.parametrize("name", ["town.yaml", "fair.yaml", "town.tests.yaml", "position.yaml"])
def test_what_users_write_is_valid(name):
    assert main(["validate", str(HERE / name)]) == 0


def test_the_rule_tests_pass(capsys):
    assert main(["test", str(HERE / "town.yaml"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["passed"] == 2


def test_the_position_scores(game):
    hut, mill, villa, booth, tax = 1, 1, 2 * 2, 1, -2
    assert game.position(HERE / "position.yaml").scores() == [hut + mill + villa + booth + tax, mill + tax]


def test_the_record_plays_to_its_end():
    record = read_record(HERE / "record.json")
    *_, state = record.states()
    assert state.over and not record.rules_changed


@pytest.mark.parametrize("made", [12, 14, 23])
def test_a_save_is_the_recorded_game_at_that_move_and_ends_as_it_does(game, made):
    record, path = read_record(HERE / "record.json"), HERE / f"save_{made}.json"
    saved, replayed = game.restore(path.read_text(encoding="utf-8")), game.new(record.players, record.seed)
    for move in record.moves[:made]:
        replayed.apply(move)
    for move in record.moves[made:]:
        assert [saved.view(seat) for seat in range(3)] == [replayed.view(seat) for seat in range(3)]
        saved.apply(move), replayed.apply(move)
    assert saved.over and saved.scores() == replayed.scores()
