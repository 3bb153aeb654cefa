import re
from pathlib import Path

import pytest

from zasady.authoring.validation import validate
from zasady.cli import main

TINY = """\
format: 1
game: tiny
players: 2
catalogues:
  plans: {one: plan, home: deck, fields: {cost: {type: number, default: 0}, effect: effect}}
plans:
  hut: {copies: 3}
zones: [deck]
counters:
  gold: {per: player}
phases:
  turn: {each: player, do: gold += 1}
"""


def _with_sections(base, text):
    keys = set(re.findall(r"^\w+", text, re.MULTILINE))
    kept = [part[0] for part in re.finditer(r"^(\w+).*\n(?: .*\n)*", base, re.MULTILINE) if part[1] not in keys]
    return text.rstrip("\n") + "\n" + "".join(kept)


@pytest.fixture
def with_sections():
    """A text, and after it the sections of a base file that the text lacks."""
    return _with_sections


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves tiny.yaml with the given sections first, or an expansion of it, in the working folder."""
    monkeypatch.chdir(tmp_path)

    def write(text="", name="tiny"):
        base = TINY if name == "tiny" else f"format: 1\nexpansion: {name}\nextends: tiny\n"
        path = Path(f"{name}.yaml")
        path.write_text(_with_sections(base, text), encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def findings(write):
    return lambda text, **settings: validate(write(text), **settings).findings


@pytest.fixture
def command(capsys):
    """Runs `zasady validate`, and gives its status, output and error output."""
    return lambda *words: (main(["validate", *words]), *capsys.readouterr())
