"""First use, the cache, `zasady train`, and files that cannot be used."""

import io
import json
import shutil
import sys
from pathlib import Path

import pytest

from zasady.bots.learning import library
from zasady.cli import main

SAMPLES = Path(__file__).parents[2] / "compatibility" / "learner_1"


@pytest.fixture
def zasady(tmp_path, monkeypatch, capsys, caplog):
    """Each call is like a new process. It gives the status, the output, and all that was said beside it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ZASADY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(library, "FIRST_BUDGET", 0.0004)
    shutil.copy(SAMPLES / "orchard.yaml", tmp_path)
    shutil.copy(SAMPLES / "orchard.json", tmp_path)

    def run(line, typed=""):
        monkeypatch.setattr(library, "_in_use", {})
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        caplog.clear()
        status, (out, err) = main(line.split()), capsys.readouterr()
        return status, out, err + caplog.text

    return run


def test_it_trains_once_names_its_file_and_catches_up_after_an_edit(zasady):
    study = "simulate orchard.yaml -n 4 --bots learner,random --seed 1 --json --engine python --jobs"
    _, first, said = zasady(f"{study} 1")
    (file,) = Path("cache/learner").iterdir()
    assert "teaching itself" in said and json.loads(first)["learned"] == {"learner": file.name}
    assert zasady(f"{study} 2 --csv cards.csv") == (0, first, "Wrote cards.csv\n")
    assert f"learned,learner,{file.name}" in Path("cards.csv").read_text()

    Path("orchard.yaml").write_text(Path("orchard.yaml").read_text().replace("worth: 3", "worth: 4"))
    _, out, said = zasady("run orchard.yaml --bots learner --seed 1 --record game.json --engine python")
    (newer,) = set(Path("cache/learner").iterdir()) - {file}
    assert "catching up" in said and newer.name in out and newer.name in zasady("replay game.json")[1]
    assert json.loads(newer.read_text())["games"] > json.loads(file.read_text())["games"]
    assert file.name in zasady(f"run orchard.yaml --bots learner:{file.name} --seed 1 --engine python")[1]


def test_train_goes_on_from_a_file_and_later_games_use_the_result(zasady):
    status, out, _ = zasady("train orchard.yaml --from orchard.json --minutes 0.0004 -o more.json --json")
    told, before = json.loads(out), json.loads(Path("orchard.json").read_text())["games"]
    assert status == 0 and json.loads(Path("more.json").read_text())["games"] == before + told["games"] > before
    _, out, said = zasady("run orchard.yaml --bots learner --seed 1 --json --engine python")
    assert (json.loads(out)["learned"], said) == ({"learner": told["name"]}, "")


def test_a_damaged_file_in_the_cache_is_passed_over(zasady):
    weights = library.keep(library.read_weights(Path("orchard.json")))
    (library.folder() / weights.file_name).write_text(weights.text[:500])
    status, _, said = zasady("run orchard.yaml --bots learner --seed 1 --engine python")
    assert status == 0 and "passed over" in said and "teaching itself" in said


def test_it_gives_hints_and_a_save_cannot_name_a_file(zasady):
    """The first tree bears seven fruits, and a pear is worth three points."""
    _, out, _ = zasady("play orchard.yaml --hints learner:orchard.json --seed 1 --save game.json", "hint\n")
    assert "tree" in out.split("Hint")[1].splitlines()[0].lower() and "--hints learner:orchard.json" in out
    library.keep(library.read_weights(Path("orchard.json")))
    saved = json.loads(Path("game.json").read_text()) | {"bots": ["human", "learner:missing.json"]}
    Path("game.json").write_text(json.dumps(saved))
    status, _, said = zasady("play --resume game.json", "1\n")
    assert status == 0 and "without the file" in said


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"learner": 2}, "it has format 2"),
        ({"game": "pig"}, "trained on 'pig'"),
        ({"unit": -1}, "'unit' is not a whole number"),
        ({"outputs": [1.5] * 20}, "'outputs' are not 20 whole numbers"),
        ({"rows": {"x": [1, 2]}}, "its row 'x'"),
        ({"rows": {"x": [1] + [10**30] * 20}}, "its row 'x'"),
        ({"rules": "../../x"}, "not a fingerprint"),
    ],
)
def test_a_wrong_file_is_explained(zasady, change, message):
    Path("bad.json").write_text(json.dumps(json.loads(Path("orchard.json").read_text()) | change))
    status, _, said = zasady("run orchard.yaml --bots learner:bad.json --seed 1")
    assert status == 2 and "Cannot use bad.json" in said and message in said


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run orchard.yaml --bots learner:0", "from 1 to 100,000"),
        ("run orchard.yaml --bots learner:nothing.json", "no such file"),
        ("run orchard.yaml --bots learner:orchard.yaml", "not a whole file from 'zasady train'"),
        ("train orchard.yaml --minutes 0", "above 0"),
        ("train orchard.yaml --minutes nan", "above 0"),
        ("train orchard.yaml -o orchard.yaml", "it is a rule file"),
        ("train orchard.yaml --players 3", "2 players"),
        ("play orchard.yaml --hints lerner", "Did you mean 'learner'"),
    ],
)
def test_a_wrong_call_is_explained(zasady, line, message):
    status, _, said = zasady(line)
    assert status == 2 and message in said
