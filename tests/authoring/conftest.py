import shutil
from pathlib import Path

import pytest

from authoring.authoring_support import HARBOUR
from zasady.cli import main


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Saves a file in a working folder that has harbour.yaml."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(HARBOUR, tmp_path)

    def save(name, text):
        Path(name).write_text(text, encoding="utf-8")
        return name

    return save


@pytest.fixture
def command(capsys):
    return lambda *words: (main(list(map(str, words))), *capsys.readouterr())
