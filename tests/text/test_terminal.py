"""Tables and wrapped lines keep users' text as it is."""

import subprocess
import sys

import pytest

from zasady.text.terminal import show, table

TYPED = "[bold]x[/] [/red] :smile: https://a.example 12 \\[b]"


def test_a_table_interprets_nothing_and_cuts_nothing(monkeypatch):
    monkeypatch.setenv("COLUMNS", "10")
    monkeypatch.setenv("FORCE_COLOR", "1")
    long = "word " * 500 + "end"
    assert table([[TYPED, long]]) == [f"{TYPED}  {long}"]
    assert table([["a\x1b[2J\r\x07", "b\nc"]]) == ["a\\x1b[2J\\r\\x07  b c"]


def test_columns_line_up_by_the_room_that_letters_take():
    rows = [["", "Points", "Why"], ["  森林", "7", ""], ["oak", "12", "x"]]
    assert table(rows, right=range(1, 2)) == ["        Points  Why", "  森林       7", "oak         12  x"]


@pytest.mark.parametrize(
    ("is_terminal", "rows"),
    [(False, [f"  {TYPED}"]), (True, ["  [bold]x[/] [/red] :smile:", "      https://a.example 12 \\[b]"])],
)
def test_only_a_terminal_gets_lines_wrapped(monkeypatch, capsys, is_terminal, rows):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    monkeypatch.setenv("COLUMNS", "34")
    monkeypatch.setenv("TERM", "xterm")
    show([f"  {TYPED}", ""])
    assert capsys.readouterr().out.splitlines() == [*rows, ""]


def test_importing_the_package_and_its_command_leaves_rich_alone():
    code = "import sys, zasady.cli; zasady.load('pig').new(); sys.exit('rich' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
