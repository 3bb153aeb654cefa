import shlex
import sys
from pathlib import Path

import pytest

from zasady.text import shell

NAMES = [
    "my cards.yaml",
    "Ola's & (2).yaml",
    "a;b",
    "$5 deal",
    "a$b",
    'say "no"',
    "a\\b",
    "wow!",
    "`x`",
    "",
    "żubr",
    "@x",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_unix_shell_reads_each_word_back(name, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(shell.command("zasady", name)) == ["zasady", name]


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_everyday_commands_are_the_same_for_all_shells(platform, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    words = ["run", "Ola's cards.yaml", "--bots", "greedy,random", "--seed", "-5", "--set", "a=b&c", Path("-x.yaml")]
    assert shell.command(*words) == 'run "Ola\'s cards.yaml" --bots greedy,random --seed -5 --set "a=b&c" ./-x.yaml'


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\gry\żubr.yaml", r"C:\gry\żubr.yaml"),
        (r"C:\My Games\a.yaml", r'"C:\My Games\a.yaml"'),
        ("My Games\\", r'"My Games\\"'),
        ("@x", '"@x"'),
        ("a,", '"a,"'),
        ("50% off", '"50% off"'),
        ("my deal$b", 'my" "deal"$"b'),
        ("a%PATH%", 'a"%"PATH"%"'),
        ("Ola's „las”", "'Ola''s „las”'"),
    ],
)
def test_windows_shells_find_no_variable_or_separator_in_a_word(word, written, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell.command(word) == written


def test_nothing_else_quotes_commands():
    sources = Path(shell.__file__).parents[1].rglob("*.py")
    assert [it.name for it in sources if "import shlex" in it.read_text(encoding="utf-8")] == ["shell.py"]
