"""Saves and records of bundled games, as the first release wrote them. Never regenerate or edit them."""

import json
from pathlib import Path

import pytest

import zasady
from zasady.cli import main

HERE = Path(__file__).parent / "edition_1"
RESULTS = json.loads((HERE / "results.json").read_text(encoding="utf-8"))


def stored(name, what):
    return (HERE / f"{name}.{what}.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", RESULTS)
def test_a_record_replays_to_its_result(name, capsys):
    assert main(["replay", str(HERE / f"{name}.record.json"), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["scores"], result["winners"]) == (RESULTS[name]["scores"], RESULTS[name]["winners"])


@pytest.mark.parametrize("name", RESULTS)
def test_a_save_goes_on_to_its_result(name):
    record = json.loads(stored(name, "record"))
    game, *expansions = (HERE / file["name"] if "text" in file else file["name"] for file in record["files"])
    state = zasady.load(game, expansions, record["options"]).restore(stored(name, "save"))
    for move in record["moves"][RESULTS[name]["saved_after"] :]:
        state.apply(move)
    assert (state.scores(), state.winners) == (RESULTS[name]["scores"], RESULTS[name]["winners"])
