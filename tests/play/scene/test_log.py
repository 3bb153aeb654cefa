import itertools

import pytest

from play.scene.scene_helpers import SPIES, forest_game, load, play, random_moments
from zasady.files.bundled import game_ids

JAY_AND_FERNS = {
    "faces": [{"kind": "eurasian_jay", "symbol": "birch"}, {"kind": "tree_ferns", "symbol": "horse_chestnut"}]
}
SECRET_ACTS = ("hide", "bluff", "peek", "whisper")


def texts(state, seat, lang="en"):
    return [line.text for line in state.log(seat, lang)]


def spy_game(seed, first, second, signal):
    state = load(SPIES).new(seed=seed)
    for act in (first, second):
        play(state, act, *([f"send {signal}"] if act == "whisper" else []))
    return state


@pytest.mark.parametrize(("first", "second"), list(itertools.product((*SECRET_ACTS, "confide"), SECRET_ACTS)))
def test_games_that_differ_only_in_secrets_read_the_same(first, second):
    games = [spy_game(seed, first, second, signal) for seed in range(8) for signal in ("kilo", "lima")]
    for lang in ("en", "pl"):
        assert len({tuple(texts(game, None, lang)) for game in games}) == 1
        own_cards = [game.view(2)["players"][2]["hand"][0]["kind"] for game in games]
        told = {"\n".join(texts(game, 2, lang)).replace(own, "own") for game, own in zip(games, own_cards, strict=True)}
        assert len(told) == 1
    assert len({tuple(texts(game, 0)) for game in games}) > 1


def test_a_secret_is_told_to_those_who_see_it():
    state = play(spy_game(1, "whisper", "peek", "lima"), "peek", "confide")
    top = state.view(1)["shared"]["deck"][0]["kind"]
    assert f"shown to Player 2: {top}" in texts(state, 1)
    assert top not in "".join(texts(state, 0))
    assert "send lima" in texts(state, 0)
    assert texts(state, 1)[-1] == "shown to Player 2: code (Player 1) – lima"
    assert "lima" not in "".join(texts(state, 2))


def test_a_card_that_stays_in_a_rivals_hand_is_never_named():
    *_, state = random_moments("hearts", 4, most=30)
    suits = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
    held = [f"{card['kind'].title()} {suits[card['suit']]}" for card in state.view(1)["players"][1]["hand"]]
    assert len(held) >= 5
    assert all(card in "".join(texts(state, 1)) for card in held)
    assert not any(card in "".join(texts(state, reader)) for card in held for reader in (0, 2, 3, None))


def test_a_card_and_its_place_and_payment_take_a_line_each():
    state = play(
        forest_game([JAY_AND_FERNS, "oak", "beech"], ["linden", "birch"]), "play eurasian_jay", "host linden", "pay oak"
    )
    for seat in (0, 1):
        assert texts(state, seat) == [
            "Player 1: turn 1",
            "plays Eurasian Jay ◆ → Linden (top)",
            "pays with Oak → clearing",
        ]
    assert texts(state, 1, "pl")[1] == "zagrywa: Sójka zwyczajna ◆ → Lipa (góra)"


def test_picks_share_a_line_with_those_that_had_one_answer():
    state = play(forest_game(["oak", "birch", "beech", "linden"]), "play oak", "pay birch", "pay beech")
    assert "pays with Birch, Beech → clearing" in texts(state, 1)
    state = load("pingwiny").position(
        {"spaces": {"bank@1": {"pawns": [{"kind": "clone", "owner": 0}] * 3}}, "phase": "move"}
    )
    play(state, "from bank@1", "go factory@1", "send clone", "done")
    assert "Player 1 – sends 2 clones" in texts(state, 1)


def test_only_the_player_learns_what_they_declined():
    state = play(forest_game(["birch"]), "play birch", "skip")
    assert texts(state, 0)[-1] == "skip (use the effect…)"
    assert not any("skip" in text for text in texts(state, 1))


def test_changes_to_one_counter_share_a_line():
    state = load("pingwiny").position(
        {"players": [{"store": {"aluminium": 2, "cement": 3, "gold": 2}}, {}], "phase": "build"}
    )
    assert texts(play(state, "build bank@1"), 1)[1:3] == [
        "Player 1 – builds Bank (island 1)",
        "store (Player 1): aluminium 2 → 0, cement 3 → 1, gold 2 → 0",
    ]


@pytest.mark.parametrize("game_id", game_ids())
def test_every_game_reads_cleanly_in_both_languages(game_id):
    *_, state = random_moments(game_id, 2)
    english, polish = state.log(0, "en"), state.log(0, "pl")
    assert [(line.role, line.moves) for line in english] == [(line.role, line.moves) for line in polish]
    assert [line.moves for line in english] == sorted(line.moves for line in english)
    for line in (*english, *polish):
        assert line.text
        assert not any(slip in line.text for slip in ("::", "{", "_", "  ", "None")), line.text
