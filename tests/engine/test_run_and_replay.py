import json
import shutil
from unittest import mock

import pytest
from jsonschema import Draft202012Validator as Validator

from zasady import UsageError, load
from zasady.cli import COMMANDS, main
from zasady.files import bundled
from zasady.model import limits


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
        ({"game": "lesne"}, "do not fit"),
        ({"expansions": ["alpine"]}, "do not fit"),
    ],
)
def test_a_damaged_record_gets_one_line(zasady, record, changes, words):
    edit(record, **changes)
    status, out, err = zasady("replay game.json")
    assert (status, out, err.count("\n")) == (1, "", 1) and words in err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run nonesuch", "lesne, pingwiny"),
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


def endless(folder, ending=""):
    (folder / "loop.yaml").write_text(
        "format: 1\ngame: loop\nplayers: 2\ncounters: {n: {}}\nphases:\n"
        f"  turn: {{each: player, repeat: forever, actions: {{up: n += 1, on: n += 2{ending}}}}}\n"
    )


@pytest.mark.parametrize(("ending", "decisions"), [("", 200), ("; win if n < 0", 300)])
def test_a_game_that_never_ends_is_the_same_fault_in_every_command(zasady, tmp_path, monkeypatch, ending, decisions):
    monkeypatch.setattr(limits, "DECISIONS", 300)
    endless(tmp_path, ending)
    status, log, fault = zasady("run loop.yaml --bots random --seed 1 --record game.json")
    assert fault.startswith(f"loop.yaml:6:3: error[never-ends]: The game has not ended after {decisions} decisions.")
    assert (status, log.count("    up\n") + log.count("    on\n")) == (1, 200)
    assert zasady("replay game.json")[::2] == (1, fault)
    assert fault in zasady("validate loop.yaml --play 1 --records new/folder")[1]
    assert len(list((tmp_path / "new/folder").iterdir())) == 1
    assert fault.splitlines()[0] in "".join(zasady("simulate loop.yaml -n 1 --bots random --jobs 1")[1:])


@pytest.mark.parametrize(
    "step", ["win", "lose", "end game", "declare a draw", "declare you winner", "eliminate players"]
)
def test_a_long_game_that_a_step_ends_is_played_out(zasady, tmp_path, step):
    endless(tmp_path, f"; {step} if n > 500")
    status, out, _ = zasady("run loop.yaml --bots random --seed 1 --json")
    assert (status, json.loads(out)["decisions"] > 250) == (0, True)


@pytest.mark.parametrize(
    ("unit", "count", "words", "parsed"),
    [
        ("[],", 6_600_000, "too large", 0),
        ('"",', 400_000, "'bots' cannot be read", 1),
        ("9" * 4000 + ",", 4_900, "not valid JSON", 1),
    ],
    ids=["values", "bots", "long numbers"],
)
def test_a_record_that_is_costly_to_read_is_refused_before_the_costly_step(zasady, record, unit, count, words, parsed):
    record.write_text(record.read_text(encoding="utf-8").replace('"bots": [', '"bots": [' + unit * count))
    checking = mock.patch.object(Validator, "descend", autospec=True, side_effect=Validator.descend)
    with mock.patch("json.loads", wraps=json.loads) as loads, checking as checked:
        status, out, err = zasady("replay game.json")
    assert (status, out) == (1, "") and words in err
    assert sum(len(call.args[0]) > count for call in loads.call_args_list) == parsed and checked.call_count < 100


@pytest.mark.parametrize(
    "call",
    [
        lambda huge: load("pig").new(players=huge),
        lambda huge: load("pig").new(players=[huge]),
        lambda huge: load("pig").new(chance=huge),
        lambda huge: load(huge),
        lambda huge: load("pig", huge),
        lambda huge: load("pig", options={"target": huge}),
        lambda huge: load("pig", options={huge: 1}),
    ],
)
def test_a_number_too_long_to_write_out_is_refused_in_words(call):
    with pytest.raises(UsageError, match="a huge number"):
        call(10**5000)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_examples(zasady, capsys, command):
    with pytest.raises(SystemExit) as exit_:
        zasady(f"{command} --help")
    assert exit_.value.code == 0 and f"zasady {command}" in capsys.readouterr().out.partition("examples:")[2]


@pytest.mark.parametrize("target", ["mine.yaml", "other.yml"])
def test_a_record_never_replaces_a_rule_file(zasady, tmp_path, target):
    for name in ("mine.yaml", "other.yml"):
        shutil.copy(bundled.game_path("pig"), name)
    status, _, err = zasady(f"run mine.yaml --bots random --record {target}")
    assert (status, "it is a rule file" in err) == (2, True)
    assert (tmp_path / target).read_bytes() == bundled.game_path("pig").read_bytes()
