"""The tutorial, and what the page on expansions says, on the real games."""

from pathlib import Path

import pytest

import zasady
from authoring.starters.starter_support import expansion, printed
from manual.page_runner import blocks, run_page


def test_the_tutorial_goes_as_written():
    run_page("first-expansion.md")


@pytest.mark.parametrize("block", blocks("expansions.md"), ids=lambda block: block.place)
def test_each_example_on_the_page_loads(block):
    body = block.text.partition("extends: lesne\n")[2] or block.text
    assert zasady.load(expansion("example", "lesne", body)).expansions == ["example"]


def test_cards_of_four_expansions_play_together():
    cheap = """\
requires: [alpine]
patch:
  species: {oak: {cost: 0, copies: 10}, stone_pine: {cost: 3}}
  score: {cave: 2 * count(cave)}
replace:
  things: {83: {faces: lynx oak left / wolf oak right, copies: 3}}
remove:
  things: [91]
  phases: {turn: {actions: [sapling]}}
with:
  heirs: {patch: {species: {red_oak: {score: 7}}}}
"""
    heirs = "add: {species: {red_oak: {like: oak, copies: 3, tags: [plant]}}}"
    files = [expansion("cheap", "lesne", cheap), expansion("heirs", "lesne", heirs)]
    Path("both.tests.yaml").write_text(f"""\
format: 1
game: lesne
with: [{", ".join(files)}, beaver]
tests:
  all holds:
    given: {{players: {{p1: {{forest: [red_oak], cave: [2 birch], hand: [beech]}}}}}}
    then:
      scores: [11, 0]
      illegal: sapling
      check:
        - red_oak.cost is 0 and stone_pine.cost is 3
        - count(oak in deck) is 10 and count(lynx in deck) is 7
        - count(oak in forest) is 0 and count(tree in forest) is 1 and count(plant in forest) is 1
""")
    assert printed("test", "both.tests.yaml") == "1 passed, 0 failed\n"


def test_dice_prices_board_and_phases_change_in_play():
    body = """\
add:
  dice: {luck: [2, 2]}
  phases: {gift: {after: harvest, do: roll luck as n; gain n cement}}
patch:
  dice: {die: [gold, blank]}
  values: {store_limit: 9}
  counters: {store: {start: 3}}
  buildings: {bank: {cost: {gold: 0}}}
remove:
  buildings: [laboratory]
  board:
    spaces: [laboratory]
    links: {road: {between: {base: [laboratory], bank: [laboratory], aluminium_works: [laboratory]}}}
"""
    Path("rich.tests.yaml").write_text(f"""\
format: 1
game: {expansion("rich", "pingwiny", body)}
tests:
  four golds and the gift, and then a bank:
    given: {{phase: harvest, dice: [gold, gold, gold, gold]}}
    when: [build bank]
    then:
      players: {{p1: {{aluminium: 1, cement: 3, gold: 7}}}}
      check: count(spaces) is 33
""")
    assert printed("test", "rich.yaml") == "1 passed, 0 failed\n"
    four_coins = zasady.load("rich.yaml").new(chance="explicit").chances()
    assert [16 * odds for _, odds in four_coins] == [1, 4, 6, 4, 1]
