import json
from pathlib import Path

import pytest

from fuzz.target import rule_files


@pytest.mark.parametrize("path", rule_files(), ids=lambda path: path.stem)
def test_shipped_files_have_no_findings(path, command):
    assert command(str(path), "--strict") == (0, f"{path}: OK\n", "")


def test_bundled_ids(command):
    assert command("tic_tac_toe", "kuhn_poker") == (0, "tic_tac_toe: OK\nkuhn_poker: OK\n", "")


def test_a_finding_shows_its_line_with_the_spot_marked(write, command):
    status, out, err = command(write("setup: glod += 1"))
    assert (status, err) == (1, "1 error\n")
    assert out.splitlines() == [
        "tiny.yaml:1:8: error[unknown-name]: Nothing is called 'glod'. Did you mean 'gold'?",
        "    setup: glod += 1",
        "           ^^^^",
    ]


def test_json(write, command):
    status, out, _ = command(write("setup: glod += 1"), "--json")
    [found] = json.loads(out)
    expected = {"path": "tiny.yaml", "line": 1, "column": 8, "end_column": 12, "severity": "error", "fix": "gold"}
    assert (status, {key: found[key] for key in expected}) == (1, expected)


def test_warnings_fail_only_when_strict(write, command):
    path = write("tags: [spare]")
    assert [command(path)[0], command(path, "--strict")[0]] == [0, 1]


@pytest.mark.parametrize("name", ["absent.yaml", "folder.yaml", "no_such_id"])
def test_an_unreadable_file_fails_and_hides_nothing(name, write, command):
    path = write("setup: glod += 1")
    Path("folder.yaml").mkdir()
    status, out, err = command(name, path)
    assert (status, "glod" in out, name in err, "OK" in out) == (2, True, True, False)
    assert [found["code"] for found in json.loads(command(name, path, "--json")[1])] == ["not-checked", "unknown-name"]


def test_a_mistake_in_the_game_is_listed_once_and_fails_each_expansion(write, command):
    write("setup: glod += 1")
    status, out, _ = command(write(name="day"), write(name="night"))
    assert (status, out.count("error["), "OK" in out) == (1, 1, False)


def test_options_are_checked_as_set(write, command):
    path = write("options: {shares: 1}\nsetup: gold = 6 / shares")
    assert [command(path, "--set", f"shares={value}")[0] for value in ("2", "0", "x")] == [0, 1, 2]


def test_lang_asks_for_a_language(write, command):
    path = write("name: Tiny")
    assert [command(path, "--strict", *words)[0] for words in ([], ["--lang", "en"], ["--lang", "pl"])] == [0, 0, 1]


def test_control_characters_never_reach_the_terminal(write, command):
    assert "\x1b" not in "".join(command(write("name: \x1b[2J"), "\x1b[2J.yaml")[1:])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1250"])
def test_files_as_people_save_them(encoding, write, command):
    folder = Path("Moje gry żółć")
    folder.mkdir()
    for name, text in [("tiny", "zones: [deck, stół]"), ("day", "add:\n  setup: shuffle stół; żle += 1")]:
        saved = Path(write(text, name)).read_text(encoding="utf-8").replace("\n", "  \r\n")
        (folder / f"{name}.yml").write_bytes(saved.encode(encoding))
    [found] = json.loads(command(str(folder / "day.yml"), "--json")[1])
    assert (found["line"], found["column"], "'żle'" in found["message"]) == (2, 24, True)
