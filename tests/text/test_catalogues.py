"""The interpreter's own wording: one catalogue for each language."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import zasady
from zasady.files.bundled import game_path
from zasady.text.wording import LANGUAGES, say

PACKAGE = Path(zasady.__file__).parent


def blanks(lang):
    """Each key in order, so that one written twice shows too."""
    pairs = json.loads((PACKAGE / "text" / "languages" / f"{lang}.json").read_bytes(), object_pairs_hook=list)
    return [
        (key, text.count("{}"), text.count("{") - text.count("}"), set(re.findall(r"\{(\d)", text)))
        for key, text in pairs
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_catalogue_has_the_same_keys_and_blanks(lang):
    english = {key: (n, numbered) for key, n, _, numbered in blanks("en")}
    assert blanks(lang) == [(key, n, 0, numbered) for key, (n, numbered) in english.items()]


def test_an_unknown_language_is_told_in_english():
    assert [say("player", lang, 2) for lang in ("pl", "xx", "../languages/pl")] == ["Gracz 2", "Player 2", "Player 2"]


def test_a_third_language_is_one_more_file(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "zasady")
    (tmp_path / "zasady/text/languages/de.json").write_text('{"player": "Spieler {}"}')
    command = [sys.executable, "-c", "import zasady.cli; zasady.cli.main()", "run", game_path("tic_tac_toe")]
    command += ["--lang", "de", "--seed", "1", "--bots", "random"]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.stdout.splitlines()[-1].startswith(("Winner: Spieler", "Draw between: Spieler")), done.stderr
