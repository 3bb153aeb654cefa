"""Questions that depend on a secret, in logs, samples and saves."""

import pytest

REACTIONS = """
catalogues: {goods: {one: good, home: deck, abilities: {live: hand, optional: true}, fields: {effect: effect}}}
goods:
  salt: {copies: 6}
  gem: {copies: 2, effect: gold += 1, when: {rang: gold += 1}}
events: {rang: {}}
phases:
  turn: {each: player, actions: {ring: announce rang, try: "for each card in hand: may run card.effect"}}
"""


@pytest.mark.parametrize(("action", "answer"), [("ring", "use"), ("try", "effect")])
def test_a_hidden_card_that_acts_stays_hidden(tiny, action, answer):
    state = tiny(REACTIONS).position({"players": [{"hand": ["gem"]}, {}]})
    state.apply(action)
    assert {tuple(state.sample(1, seed).legal()) for seed in range(10)} == {(f"{answer} gem", "skip")}
    state.apply(f"{answer} gem")
    assert f"{answer} gem" in map(str, state.log(0))
    assert f"{answer} (hidden)" in map(str, state.log(1))
    assert "gem" not in "".join(map(str, state.log(1)))


def test_a_sample_asks_the_player_whom_a_secret_picked(tiny):
    state = tiny("""
        counters: {bid: {per: player, seen_by: owner, min: 0, max: 3}}
        setup: |
          for each player: secretly choose n from 0..3; bid = n
          as worst(players, bid): choose prize from 1..2
    """).new(2, 0)
    state.apply("n 2")
    state.apply("n 3")
    samples = [state.sample(0, seed) for seed in range(30)]
    assert all(sample.view(0) == state.view(0) for sample in samples)
    assert {sample.view(1)["players"][1]["bid"] for sample in samples} == {2, 3}


@pytest.mark.parametrize(("then", "guesses"), [("do nothing", {"gem", "silk"}), ("reveal card", {"gem"})])
def test_a_save_keeps_which_pick_was_seen(tiny, then, guesses):
    game = tiny(f"setup: deal 2 from deck to hand; reveal hand; choose card from hand; {then}; choose n from 1..2")
    state = game.new(2, 0)
    state.apply("card gem")
    for twin in (state, game.restore(state.save())):
        assert {twin.sample(1, seed).view(0)["question"]["so_far"]["card"]["kind"] for seed in range(20)} == guesses
        assert twin.save() == state.save()
