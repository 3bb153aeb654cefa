import pytest
import yaml

from zasady.errors import Report
from zasady.language.merge import gather_carried, merge
from zasady.language.read import Mapping, Sequence

GAME = """\
format: 1
game: town
name: Town
players: 2
options:
  limit: 10
  mode: {choices: [short, long]}
catalogues:
  cards:
    one: card
    fields: {cost: number}
  goods: good
tags: [small, large]
goods: [wood, stone]
cards:
  mill:
    name: {en: Mill, pl: Młyn}
    tags: [small]
    cost: 2
    price: {wood: 1, stone: 2}
    when:
      built large: draw 1
  well: {name: Well, cost: 1}
  hut:
things:
  1: mill
zones:
  hand: {per: player}
counters:
  stock: {per: [player, good], max: 6}
dice:
  die: [wood, wood, stone]
board:
  spaces: [gate, square, yard]
  links:
    road:
      name: Road
      between:
        square: [gate, yard]
setup: shuffle deck
phases:
  turn: {each: player, phases: [build, rest]}
  build:
    actions:
      buy: {if: stock > 0, do: draw 1}
      wait: {do: stop}
  rest: {do: draw 1}
score:
  cards: count(hand)
values:
  removed: 30
  tally (sort): {about: How many., is: count(sort)}
events:
  built (card):
verbs:
  draw (n): deal n from deck to hand
  pay (n) for (card): stock -= n
words:
  buy: {en: buy, pl: kup}
"""


def plain(node):
    if isinstance(node, Mapping):
        return {key: plain(entry.value) for key, entry in node.entries.items()}
    return [plain(item) for item in node.items] if isinstance(node, Sequence) else node.text


class Merged:
    def __init__(self, files, report):
        self.files = files
        self.tree = files and merge(files, report)
        self.data = self.tree and plain(self.tree)
        self.findings = report.findings
        self.codes = [finding.code for finding in self.findings]

    def at(self, path):
        """The merged value under a dotted path, in a game without findings."""
        assert not self.findings
        value = self.data
        for key in path.split("."):
            value = value.get(key)
        return value

    def holds(self, path, expected):
        return self.at(path) == yaml.load(expected, yaml.BaseLoader)


@pytest.fixture
def carry():
    """Merges whole files, given by name, into the game above."""

    def run(**texts):
        report = Report()
        files = [("town.yaml", GAME), *((f"{name}.yaml", text) for name, text in texts.items())]
        return Merged(gather_carried(files, report), report)

    return run


@pytest.fixture
def stack(carry):
    """The same, with the first three lines of each expansion supplied."""
    return lambda **bodies: carry(
        **{name: f"format: 1\nexpansion: {name}\nextends: town\n{body}\n" for name, body in bodies.items()}
    )
