"""The page of built-ins is current, and each example on it runs."""

from pathlib import Path

import pytest

import zasady
from fuzz.engines import compare
from manual.built_ins_page import ALL_FUNCTIONS, PAGE, page
from zasady.language.check.verbs import VERBS

GAME = """\
format: 1
game: examples
players: 3
catalogues:
  designs: {{one: design, home: deck, fields: {{effect: effect}}}}
designs:
  token: {{copies: 12, effect: shuffle deck, made_in_play: 2, when: {{played until end of turn: shuffle deck}}{edges}}}
zones:
  deck: {{order: stack, seen_by: nobody}}
  hand: {{per: player, seen_by: owner}}
counters:
  reached: {{type: flag}}
dice:
  die: [1..6]
events:
  played (card): {{}}
board:
  {shape}
  regions: 1
  links:
    road: {{one_way: true, between: {{{road}}}}}
    tunnel: {{made_in_play: true}}
setup: |
  for each player: deal 2 from deck to hand
verbs:
  try: |
    reached = true
    {step}
phases:
  turn: {{each: player, until: reached, do: try}}
  last: {{each: player, actions: {{wait: {{do: "{action}"}}}}}}
"""
GRID = {
    "shape": "grid: {map: [TXX, XXX, TXX], legend: {T: token}, edges: true}\n  tiles: {of: designs}",
    "road": "a1: [b1]",
    "edges": ", edges: [token, token, token, token]",
}
TRACK = {"shape": "track: 5", "road": "s1: [s3]", "edges": ""}


def play(step):
    steps = {"step": "", "action": step} if step.startswith("illegal") else {"step": step, "action": "shuffle deck"}
    Path("examples.yaml").write_text(GAME.format(**steps, **(TRACK if "ahead" in step else GRID)), encoding="utf-8")
    state = zasady.load("examples.yaml").new(seed=1)
    while not state.over:
        state.apply(state.legal()[0])
    return state.view(None)["shared"]["reached"]


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python tests/manual/built_ins_page.py"


@pytest.mark.parametrize("example", [function.example for function in ALL_FUNCTIONS])
def test_function(example):
    # Returning it keeps the compiler from leaving the formula out.
    assert play(f"return ({example})")


@pytest.mark.parametrize("example", dict.fromkeys(verb.example for verb in VERBS))
def test_verb(example):
    assert play(example)


@pytest.mark.parametrize("board", [GRID, TRACK])
def test_native_functions_give_the_same(board):
    examples = [it.example for it in ALL_FUNCTIONS if ("ahead" in it.example) == (board is TRACK)]
    # A question keeps each value in its frame, where the engines can be compared.
    steps = [f"let found{n} = {example}" for n, example in enumerate(examples)]
    steps += ["choose last_step from [1, 2]", *(f"reached = found{n} is found{n}" for n in range(len(examples)))]
    text = GAME.format(step="\n    ".join(steps), action="shuffle deck", **board)
    Path("examples.yaml").write_text(text, encoding="utf-8")
    for _, _, has_fault in compare(zasady.load("examples.yaml"), decisions=0):
        assert not has_fault
