"""What `show` and `schema` write, wherever it goes."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest

import zasady
from zasady.cli import main

ROOT = Path(__file__).parents[2]


def test_redirected_output_is_utf8_under_a_windows_code_page():
    command = [sys.executable, "-c", "from zasady.cli import main; main()", "show", "lesne", "--yaml"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)
    assert "Leśne rozdanie" in done.stdout.decode("utf-8")


@pytest.mark.parametrize(("words", "name"), [(["show", "pig", "--yaml"], "a.yaml"), (["schema", "pig"], "a.json")])
def test_a_file_gets_what_would_be_printed_also_a_second_time(words, name, tmp_path, capsys):
    main(words)
    printed = capsys.readouterr().out
    assert [main([*words, "-o", str(tmp_path / name)]) for _ in range(2)] == [0, 0]
    assert (capsys.readouterr().out, (tmp_path / name).read_text(encoding="utf-8")) == ("", printed)


def test_no_rule_file_is_written_over(tmp_path):
    whole, mine = tmp_path / "whole.yaml", tmp_path / "mine.yaml"
    main(["show", "pig", "--yaml", "-o", str(whole)])
    mine.write_text("format: 1\nexpansion: mine\n")
    assert [main(["show", str(whole), "--yaml", "-o", str(path)]) for path in (whole, mine)] == [2, 2]
    assert mine.read_text() == "format: 1\nexpansion: mine\n"


@pytest.mark.parametrize("word", [True, "yes", "No", "ON", "off", "true", "maybe", "yesterday"])
def test_the_schemas_take_the_flags_that_the_reader_takes(word):
    files = {
        "game": {"format": 1, "game": "g", "players": 2, "zones": {"z": {"display": {"hide": word}}}},
        "position": {"shared": {}, "spaces": {"a1": [{"kind": "x", "face_down": word}]}},
        "rule-tests": {"format": 1, "game": "g", "tests": {"t": {"then": {"over": word}}}},
    }
    for name, data in files.items():
        schema = json.loads((ROOT / f"schemas/{name}.schema.json").read_text(encoding="utf-8"))
        errors = [it for it in jsonschema.Draft7Validator(schema).iter_errors(data) if it.validator != "required"]
        assert bool(errors) == (word in ("maybe", "yesterday")), name


def test_a_designers_install_has_no_adapters():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["optional-dependencies"]
    assert extras["designer"] == ["zasady[web,lsp,lab,print]"]
    assert not [it for name in ("web", "lsp", "lab") for it in extras[name] if "spiel" in it]


def test_positions_may_still_use_the_earlier_polish_names():
    lesne, pingwiny = zasady.load("lesne"), zasady.load("pingwiny")
    assert len({lesne.position({"shared": {name: ["oak"]}}).save() for name in ("deck", "stos", "talia")}) == 1
    assert len({pingwiny.position({"phase": name}).save() for name in ("turn", "kolejka", "tura")}) == 1
