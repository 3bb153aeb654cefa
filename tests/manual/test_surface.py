"""The pages list the commands, flags, members and keys that there are, and no others."""

import inspect
import json
import re
from pathlib import Path

import pytest

import zasady
from manual import page_runner
from manual.page_runner import parser_of, read_page
from zasady.cli import COMMANDS


def table(page, heading):
    """The rows of the first table after a heading."""
    lines = re.search(r"(^\|.*\n)+", read_page(page).partition(f"# {heading}\n")[2], re.MULTILINE)[0].splitlines()
    return [line.strip("| ").split(" | ") for line in lines[2:]]


def quoted(page, heading):
    return {word for row in table(page, heading) for word in re.findall(r"`(\w+)", row[0])}


def test_commands():
    assert quoted("commands.md", "Commands") == set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_flags(command):
    listed = {
        flag
        for flags, commands, _ in table("commands.md", "Flags")
        if (command in re.findall(r"\w+", commands)) != commands.startswith("all but")
        for flag in re.findall(r"`(-[\w-]+)", flags)
    }
    openings = re.findall(r"^  (-.*?)(?:  |$)", parser_of(command).format_help(), re.MULTILINE)
    assert listed == {flag for opening in openings for flag in re.findall(r"(?:^|, )(-[\w-]+)", opening)}


def test_exported_names():
    page = read_page("api.md")
    assert [name for name in zasady.__all__ if not re.search(rf"`(zasady\.)?{name}[`(]", page)] == []


@pytest.mark.parametrize(
    ("word", "sort"), [("game", zasady.Game), ("state", zasady.State), ("move", zasady.Move), ("line", zasady.LogLine)]
)
def test_members(word, sort):
    listed = dict(re.findall(rf"`{word}\.(\w+)(\(.*?\))?`", read_page("api.md")))
    assert set(listed) == {name for name in vars(sort) if not name.startswith("_")}
    for name, arguments in listed.items():
        member = getattr(sort, name)
        wanted = list(inspect.signature(member).parameters)[1:] if callable(member) else []
        assert re.findall(r"[( ](\w+)", arguments) == wanted, name


def test_keys_of_a_view():
    assert quoted("api.md", "Views") == set(zasady.load("lanterns").new().view(0))


def test_keys_of_a_save():
    state = zasady.load(Path(__file__).parents[1] / "compatibility" / "additions_1" / "camp.yaml").new()
    for move in ("lock", "number 4", "feast"):
        state.apply(move)
    assert quoted("formats.md", "Saves") == set(json.loads(state.save()))


def test_keys_of_a_record():
    page_runner.zasady("run", "tic_tac_toe", "--bots", "random", "--seed", "1", "--record", "game.json")
    assert quoted("formats.md", "Records") == set(json.loads(Path("game.json").read_text(encoding="utf-8")))
