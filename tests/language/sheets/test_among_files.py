"""A sheet beside other files: as a rule file's table, among expansions, and in records."""

import pickle
from pathlib import Path

import pytest

import zasady
from zasady.authoring.show.lines import plain
from zasady.game import loaded_of

TABLE = "id,tags,symbol,side,copies,score\noak,tree,oak,,2,1\nowl,bird,,top,1,2\nmoss,,,bottom,1,3\n"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def expansion(name, body):
    return f"format: 1\nexpansion: {name}\nextends: grove\n{body}\n"


@pytest.fixture
def master(grove):
    head, tail = grove.partition("\nspecies:")[0], grove.partition("\nzones:")[2]
    return lambda name: f"{head}\nspecies: {name}\nzones:{tail}"


def test_a_game_takes_a_catalogue_from_a_sheet(master, command):
    write({"own/game.yaml": master("cards.csv"), "own/cards.csv": TABLE})
    game = zasady.load("own/game.yaml")
    assert plain(loaded_of(game).merged.get("things")) == {"cards_1": "owl oak top / moss oak bottom"}
    assert [it.copies for it in loaded_of(game).rules.designs] == [2, 1]
    assert command("show", "own/game.yaml", "--yaml", "-o", "whole.yaml")[0] == 0
    assert loaded_of(zasady.load("whole.yaml")).identity == loaded_of(game).identity


def test_an_expansion_does_too():
    write({"pond.yaml": expansion("pond", "add: {species: pond.csv}"), "pond.csv": "id,like,copies\nfir,oak,2"})
    assert loaded_of(zasady.load("pond.yaml")).rules.kinds[6].values["cost"] == 2


@pytest.mark.parametrize("name", ["../cards.csv", "link.csv", "/cards.csv", "'C:\\cards.csv'"])
def test_a_rule_file_reaches_no_sheet_outside_its_folder(name, master):
    write({"own/game.yaml": master(name), "cards.csv": TABLE})
    Path("own/link.csv").symlink_to("../cards.csv")
    with pytest.raises(zasady.RulesError, match="outside-folder"):
        zasady.load("own/game.yaml")


def test_a_record_carries_its_sheets(master, command):
    write({"game.yaml": master("cards.csv"), "cards.csv": TABLE, "more.csv": "id,score\noak,50\nowl,50\nmoss,50"})
    played = command("run", "game.yaml", "--with", "more.csv", "--seed", "1", "--json", "--record", "game.json")
    game = zasady.load("game.yaml", ["more.csv"])
    for name in ("game.yaml", "cards.csv", "more.csv"):
        Path(name).unlink()
    assert command("replay", "game.json", "--json")[:2] == played[:2]
    assert pickle.loads(pickle.dumps(game)).new(seed=1).scores() == game.new(seed=1).scores()
    assert list(game.new(seed=1).scores()) == [50, 50]


def test_a_sheet_builds_on_expansions_and_earlier_sheets_and_can_be_required():
    write(
        {
            "zoo.yaml": expansion("zoo", "add: {species: {yak: {cost: 1, copies: 1}}}"),
            "zoo.csv": "id,cost,copies\nyak,2,\ngnu,1,1",
            "b.csv": "id,cost\ngnu,3",
            "a.yaml": expansion("a", "requires: [zoo.csv]\npatch: {species: {yak: {cost: 4}}}"),
        }
    )

    def costs(*names):
        return [it.values["cost"] for it in loaded_of(zasady.load("grove.yaml", names)).rules.kinds[6:8]]

    assert costs("zoo.csv", "zoo.yaml") == [2, 1]
    assert costs("zoo.csv", "b.csv", "zoo.yaml") == [2, 3]
    assert costs("a.yaml", "zoo.yaml") == [4, 1]
    assert costs("b.csv", "a.yaml", "zoo.yaml") == [4, 3]
    write({"b.csv": "id,cost\nyak,5"})
    assert costs("b.csv", "a.yaml", "zoo.yaml") == [5, 1]


def test_no_command_writes_over_a_sheet_in_use(master, command):
    write({"game.yaml": master("cards.csv"), "cards.csv": TABLE})
    assert command("sheet", "game.yaml", "-o", "cards.csv", "--force")[0] == 2
    assert command("sheet", "grove.yaml", "-o", "cards.csv")[0] == 2
    assert Path("cards.csv").read_text(encoding="utf-8") == TABLE
