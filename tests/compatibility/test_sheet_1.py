"""A record that carries two sheets, and the files that it was played with. Never regenerate or edit them."""

from pathlib import Path

import zasady
from zasady.game import loaded_of
from zasady.loading.records import read_record

HERE = Path(__file__).parent / "sheet_1"


def test_the_record_plays_to_its_end():
    record = read_record(HERE / "record.json")
    *_, state = record.states()
    lion, snake, balloon, goat, teddy = 10, 4, 1, 3, 5
    assert state.over and not record.rules_changed
    assert state.scores() == [lion + balloon + teddy, snake + goat + balloon]


def test_the_sheets_still_give_the_same_cards():
    game = zasady.load(HERE / "fair.yaml", [HERE / "more.xlsx"])
    assert loaded_of(game).identity == read_record(HERE / "record.json").loaded.identity
