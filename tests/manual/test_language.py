"""The examples of the language reference, each added to the game that the page has built so far."""

import re
import textwrap
from pathlib import Path

import pytest

import zasady
from fuzz.engines import compare
from manual.page_runner import blocks, read_page, run_block, updated
from zasady.bots import make_bots, play_out
from zasady.language.check.context import ALWAYS_MEANS
from zasady.language.parse import RESERVED

PAGE = read_page("language.md")
BLOCKS = blocks("language.md")


def load_with(text):
    Path("trial.yaml").write_text(updated(Path("bazaar.yaml").read_text(encoding="utf-8"), text), encoding="utf-8")
    return zasady.load("trial.yaml")


def as_setup(steps):
    return "setup: |\n" + textwrap.indent(steps, "  ") + "\n"


def write_game(upto=None):
    for block in BLOCKS[:upto]:
        if block.words != ["effect"]:
            run_block(block)


def rows(head):
    table = PAGE.partition(f"\n{head}\n")[2].partition("\n\n")[0]
    return re.findall(r"^\| `(.*)` \| `(.*)` \|$", table, re.MULTILINE)


@pytest.mark.parametrize("number", range(len(BLOCKS)), ids=[block.place for block in BLOCKS])
def test_example_plays(number):
    write_game(number + 1)
    block = BLOCKS[number]
    game = load_with(as_setup("deal 5 from deck to hand\n" + block.text) if block.words == ["effect"] else "")
    state = game.new(3, seed=number)
    play_out(state, make_bots(["random"] * 3, number), [])
    assert state.winners
    if number == len(BLOCKS) - 1:
        compare(game, 3)


@pytest.mark.parametrize("head", ["| Formula | Gives |", "| Written | Means |"])
def test_both_sides_of_a_table_agree(head):
    write_game()
    pairs = rows(head)
    steps = [
        "move hand to deck; after(you).gold = 7; dye(blue) = 1",
        *(f"move first({kind} in deck) to hand" for kind in ("rug", "rug", "silk")),
        *(f"tray += {n} if ({left}) is ({right})" for n, (left, right) in enumerate(pairs)),
    ]
    agreed = load_with(as_setup("\n".join(steps))).new(3).view(0)["shared"]["tray"]
    assert pairs
    assert [pairs[n] for n in agreed] == pairs


def test_the_reserved_words_are_listed():
    listed = PAGE.partition("These words cannot be ids:")[2].partition("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", listed)) == RESERVED | ALWAYS_MEANS
