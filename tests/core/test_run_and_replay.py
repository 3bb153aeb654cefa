import json
import shutil

import pytest

from zasady import bundled
from zasady.cli import COMMANDS, main


@pytest.fixture
def zasady(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(line.split()), *capsys.readouterr())


@pytest.fixture
def record(zasady, tmp_path):
    assert zasady("run pig --set target=20 --bots random --seed 3 --record game.json")[0] == 0
    return tmp_path / "game.json"


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text(encoding="utf-8")) | changes))


@pytest.mark.parametrize("flags", ["", "--json", "--lang pl"])
def test_a_replay_prints_what_the_run_printed(zasady, flags):
    played = zasady(f"run lesne --with alpine --set hand_limit=8 --bots random --seed 4 --record game.json {flags}")
    assert played[0] == 0 and played[2] == "" and zasady(f"replay game.json {flags}") == played


def test_the_table_adds_up_to_the_scores(zasady):
    scores = json.loads(zasady("run lesne --players 3 --bots random --seed 2 --json")[1])["scores"]
    table = zasady("run lesne --players 3 --bots random --seed 2")[1].split("\n\n")[-2].splitlines()[1:]
    *parts, total = [[int(word) for word in line.split()[-3:]] for line in table]
    assert total == scores == [sum(column) for column in zip(*parts, strict=True)]


def test_a_seed_drawn_at_random_is_printed_and_gives_the_game_again(zasady):
    _, out, err = zasady("run pig --bots random --json")
    assert err == f"seed: {json.loads(out)['seed']}\n"
    assert zasady(f"run pig --bots random --json --seed {err.split()[1]}")[1] == out


def test_a_record_carries_a_file_that_is_not_bundled(zasady, tmp_path):
    shutil.copy(bundled.game_path("kuhn_poker"), "mine.yaml")
    played = zasady("run mine.yaml --seed 1 --bots random --record game.json")
    (tmp_path / "mine.yaml").unlink()
    assert zasady("replay game.json") == played and str(tmp_path) not in (tmp_path / "game.json").read_text("utf-8")


def test_replay_says_when_the_rules_have_changed(zasady, record):
    edit(record, rules="0" * 16)
    status, _, err = zasady("replay game.json")
    assert status == 0 and "rules have changed" in err
    edit(record, moves=["fly"])
    status, _, err = zasady("replay game.json")
    assert status == 1 and "rules have changed" in err and "Move 1 of 1" in err and err.count("\n") == 1


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"record": 2}, "format 2"),
        ({"moves": ["fly"]}, "damaged. Move 1 of 1: 'fly' is not a legal move"),
        ({"moves": [[]]}, "'moves'"),
        ({"seed": "x"}, "'seed'"),
        ({"players": 99}, "players, not 99"),
        ({"options": {"colour": 1}}, "no option 'colour'"),
        ({"files": [{"name": "/etc/passwd"}]}, "no game"),
        ({"files": []}, "'files'"),
    ],
)
def test_a_damaged_record_gets_one_line(zasady, record, changes, words):
    edit(record, **changes)
    status, out, err = zasady("replay game.json")
    assert (status, out, err.count("\n")) == (1, "", 1) and words in err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run chess", "lesne, pingwiny"),
        ("run nowhere.yaml", "no such file"),
        ("run lesne --players 9", "2 to 5"),
        ("run lesne --set hand=3", "hand_limit"),
        ("run lesne --set hand_limit", "OPTION=VALUE"),
        ("run lesne --with alps", "alpine"),
        ("run lesne --bots clever", "greedy"),
        ("run lesne --players 3 --bots random,random", "2 bots for 3 players"),
        ("run lesne --seed soon", "whole number"),
        ("run lesne --record no/folder.json", "folder does not exist"),
        ("replay nothing.json", "no such file"),
        ("rum lesne", "Did you mean 'run'"),
    ],
)
def test_a_wrong_call_gets_one_line_with_the_choices(zasady, line, words):
    status, out, err = zasady(line)
    assert (status, out, err.count("\n")) == (2, "", 1) and words in err


def test_a_game_that_fails_leaves_a_record_that_fails_alike(zasady, tmp_path):
    (tmp_path / "bad.yaml").write_text(
        "format: 1\ngame: bad\nplayers: 1\ncounters: {n: {start: 2}}\n"
        "phases: {turn: {repeat: forever, actions: {go: n -= 1; n = n * n / n}}}\n"
    )
    played = zasady("run bad.yaml --bots random --seed 1 --record game.json")
    assert played[0] == 1 and played[2].startswith("bad.yaml:5:56: error[division-by-zero]")
    assert zasady("replay game.json") == played


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_examples(zasady, capsys, command):
    with pytest.raises(SystemExit) as exit_:
        zasady(f"{command} --help")
    assert exit_.value.code == 0 and f"zasady {command}" in capsys.readouterr().out.partition("examples:")[2]
