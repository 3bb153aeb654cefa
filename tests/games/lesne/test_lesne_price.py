"""One value gives a card's price, so that a card which lowers costs is just a card."""

import pytest

import zasady

ROWAN = """
format: 1
expansion: rowan
extends: lesne
add:
  species:
    rowan: {tags: [tree], copies: 1, changes: {price: value - 2 if card is bird}}
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("price") / "rowan.yaml"
    path.write_text(ROWAN, encoding="utf-8")
    return zasady.load("lesne", [path])


def play(state, *words):
    for word in words:
        state.apply(next(move for move in state.legal() if move.key.startswith(word)))
    return state


def test_an_owl_is_free_and_so_earns_no_bonus(game):
    state = play(game.position({"players": [{"forest": ["rowan"], "hand": ["tawny_owl"]}, {}]}), "play tawny", "skip")
    assert state.player == 1


def test_the_price_holds_under_a_mole_too(game):
    table = {"players": [{"forest": ["rowan"], "hand": ["mole", "oak", "oak", "goshawk"]}, {}]}
    state = play(game.position(table), "play mole", "pay oak", "pay oak", "effect")
    assert any(move.key.startswith("play goshawk") for move in state.legal())
