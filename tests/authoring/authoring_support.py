from functools import cache
from pathlib import Path

import pytest

import zasady
from zasady import positions
from zasady.errors import Report
from zasady.game import loaded_of

ROOT = Path(__file__).parents[2]
HARBOUR = str(Path(__file__).with_name("harbour.yaml"))


@cache
def game(name):
    return zasady.load(HARBOUR if name == "harbour" else name)


def forest(*things):
    return {"players": {"p1": {"forest": list(things)}}}


def errors(name, data):
    with pytest.raises(zasady.RulesError) as caught:
        game(name).position(data)
    return caught.value.findings


def warnings(name, data):
    report = Report()
    positions.load(loaded_of(game(name)), data, report)
    return [(finding.code, finding.message) for finding in report.findings]
