import json
from collections import namedtuple

import pytest

from lab.lab_helpers import STALL
from zasady.cli import main


class Said(namedtuple("Said", "status out err")):
    @property
    def data(self):
        return json.loads(self.out)

    @property
    def prose(self):
        return " ".join(self.out.split())


@pytest.fixture
def lab(capsys):
    """Runs `simulate` or `compare` on the small game, with random bots and one job unless told otherwise."""

    def run(command, *words, game=STALL):
        jobs = [] if "--scheduler" in words else ["--jobs", "1"]
        status = main([command, str(game), "--bots", "random", "--seed", "1", *jobs, *map(str, words)])
        return Said(status, *capsys.readouterr())

    return run
