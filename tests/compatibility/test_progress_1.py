"""The notes of a run of `worth`, and the game that it measured. Never regenerate or edit them."""

import json
import shutil
from pathlib import Path

from zasady.cli import main
from zasady.lab.worth.rounds import Round

HERE = Path(__file__).parent / "progress_1"


def test_every_noted_game_counts_and_none_is_played_again(tmp_path, capsys, monkeypatch):
    played = []
    monkeypatch.setattr(Round, "play", lambda _, numbers: played.append(numbers))
    notes = shutil.copy(HERE / "progress.jsonl", tmp_path)
    flags = ["--set", "rounds=4", "--bots", "random", "-n", "200", "--jobs", "1", "--json", "--progress", notes]
    assert main(["worth", str(HERE / "stall.yaml"), *flags]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["seed"], found["games"], played) == (5, 112, [])
    points, average = {"apple": 1, "pear": 2, "plum": 3, "quince": 2}, 2
    assert len(found["cards"]) == len(points)
    for card in found["cards"]:
        assert card["worth"]["low"] <= points[card["id"]] - average <= card["worth"]["high"]
