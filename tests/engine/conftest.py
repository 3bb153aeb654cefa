import re
from textwrap import dedent

import pytest

from zasady.game import load_carried

BASE = """\
format: 1
game: tiny
players: {min: 2, max: 3}
catalogues:
  goods: {one: good, home: deck, fields: {price: {type: number, default: 0}, effect: effect}}
goods:
  salt: {copies: 3, price: 1}
  silk: {copies: 2, price: 2}
  gem: {copies: 1, price: 5}
zones:
  deck: {order: stack, seen_by: nobody}
  market: {}
  hand: {per: player, seen_by: owner}
counters:
  gold: {per: player}
phases:
  turn: {each: player, actions: {rest: {}}}
"""


@pytest.fixture
def tiny():
    """Loads a small game in which the given sections replace those of BASE."""

    def load(text="", **options):
        text = dedent(text).strip("\n") + "\n"
        keys = set(re.findall(r"^\w+", text, re.MULTILINE))
        kept = [part[0] for part in re.finditer(r"^(\w+).*\n(?: .*\n)*", BASE, re.MULTILINE) if part[1] not in keys]
        return load_carried([("tiny.yaml", text + "".join(kept))], options)

    return load
