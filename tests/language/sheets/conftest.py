from pathlib import Path

import pytest

import zasady
from zasady.authoring.show.lines import plain
from zasady.cli import main
from zasady.game import loaded_of

GROVE = """\
format: 1
game: grove
players: 2
tags: {tree: {en: tree, pl: drzewo}, bird: {en: bird, pl: ptak}, big_game: big game}
catalogues:
  species:
    one: species
    home: deck
    fields:
      cost: {type: number, default: 0, name: {en: cost, pl: koszt}}
      symbol: {type: species, default: none}
      side: {type: side, default: none}
      rare: {type: flag, default: false}
      feed: {type: amounts of food, default: {}}
      steps: {type: list of number, default: []}
      effect: effect
      score: {type: number formula, default: 0}
    printed: [symbol, side]
    real_cards: {side: [none, top / bottom], symbol: [tree, none]}
    abilities: {live: forest}
  sides: side
  foods: food
sides: [top, bottom]
foods: [nut, berry]
species:
  oak: {name: {en: Oak, pl: Dąb}, tags: [tree], symbol: oak, copies: 3, cost: 2, effect: gold += 1}
  elm: {tags: [tree], symbol: elm, copies: 2}
  ash: {tags: [tree], symbol: ash, copies: 1}
  owl: {tags: [bird], cost: 1}
  jay: {tags: [bird]}
  moss: {}
things:
  a: owl oak top / moss elm bottom
  b: {faces: jay elm top / moss ash bottom, copies: 2}
zones: {deck: {order: stack}, forest: {per: player}}
counters: {gold: {per: player}}
events:
  dawn: {}
phases:
  turn: {each: player, do: deal 1 from deck to forest; announce dawn}
score:
  cards: {each: forest, points: score}
"""


@pytest.fixture(autouse=True)
def grove(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("grove.yaml").write_text(GROVE, encoding="utf-8")
    return GROVE


@pytest.fixture
def load():
    """The game with a sheet, which is a file's name or what to save as cards.csv."""

    def load(sheet, game="grove.yaml"):
        if not isinstance(sheet, Path):
            Path("cards.csv").write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
        return loaded_of(zasady.load(game, [sheet if isinstance(sheet, Path) else "cards.csv"]))

    return load


@pytest.fixture
def kinds(load):
    return lambda sheet: plain(load(sheet).merged.get("species"))


@pytest.fixture
def refusal(load):
    """The one finding of a sheet that does not load, as it is printed."""

    def refusal(sheet):
        with pytest.raises(zasady.RulesError) as caught:
            load(sheet)
        (finding,) = caught.value.findings
        return str(finding)

    return refusal


@pytest.fixture
def command(capsys):
    return lambda *words: (main(words), *capsys.readouterr())
