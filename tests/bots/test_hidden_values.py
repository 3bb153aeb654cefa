"""Hidden counters and waiting locals: bots cannot read them, and samples keep the links among them."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

import zasady
from bots.small_games import CARDS, load, random_states, script
from zasady.authoring.validation import validate
from zasady.bots import decide, make_bots, play_out
from zasady.engine.save import _checksum

CASES = Path(__file__).with_name("secrets")
VILLAGE = """
catalogues: {ranks: {one: rank, home: deck}, roles: role}
roles: [wolf, sheep]
ranks: {ace: {copies: 8}, two: {copies: 8}, three: {copies: 8}}
zones: {deck: {order: stack, seen_by: nobody}, hand: {per: player, seen_by: owner}, table: {}}
dice: {die: [1..6]}
counters: {gold: {per: player}, side: {per: player, type: role, seen_by: owner}}
setup: |
  shuffle deck
  for each player: deal 2 from deck to hand; side = sheep
  secretly pick from players at random as chosen
  chosen.side = wolf
phases:
  turn:
    each: player
    repeat: 60
    actions:
      play:
        for: card from hand
        do: |
          move card to table
          roll 3 die as dice
          gold += sum(dice)
          if deck is empty: move table to deck; shuffle deck
          deal 1 from deck to hand
"""


def case(name):
    return zasady.load(CASES / f"{name}.yaml")


def wolves(state):
    return tuple(seat for seat in range(state.players) if state.view(seat)["players"][seat]["side"] == "wolf")


def test_greedy_guesses_a_hidden_digit_no_better_than_chance():
    game, right = case("guess"), 0
    for seed in range(6):
        state = game.new(2, seed)
        play_out(state, make_bots(["greedy", "random"], seed), [])
        right += state.scores()[0]
    # Of 60 guesses 10 are right on average, with a standard deviation of 2.9.
    assert right < 22


def test_a_sum_of_a_hand_is_that_of_the_hand_in_the_sample():
    state, outs = case("hand_sum").new(2, 0), set()
    for seed in range(40):
        sample = state.sample(1, seed)
        [card] = sample.view(0)["players"][0]["hand"]
        sample.apply("guess 1")
        outs.add((card["kind"], sample.view(1)["shared"]["out"]))
    # Seat 1 holds no card, so all four are open to it.
    assert outs == {("a", 1), ("b", 2), ("c", 3), ("d", 4)}


def test_one_number_of_very_many_is_kept_once_it_is_shown():
    table = "counters: {total: {}, code: {min: 0, max: 5000, seen_by: nobody}}"
    state = load(script("secretly choose n from 1..5000\ncode = n\nreveal code\nwait\ntotal = n", table)).new(2, 0)
    state.apply("n 4321")
    sample = state.sample(1, 0)
    sample.apply("wait 1")
    assert sample.view(1)["shared"]["total"] == 4321


def test_a_sum_counts_a_card_that_was_played_since():
    steps = """
        shuffle deck
        deal 2 from deck to hand
        let strength = sum(hand.worth)
        choose card from hand
        move card to table
        wait
        total = strength - sum(hand.worth) - sum(table.worth) + 100"""
    state = load(script(steps, CARDS + "counters: {total: {}}")).new(2, 0)
    state.apply(state.legal()[0])
    for seed in range(30):
        sample = state.sample(1, seed)
        sample.apply("wait 1")
        assert sample.view(1)["shared"]["total"] == 100


@pytest.mark.parametrize("card", ["alpha", "bravo"])
def test_the_log_names_a_marked_card_if_the_view_does(card):
    state = case("mark").new(2, 0)
    state.apply("poison")
    state.apply(f"card {card}")
    assert [it["kind"] for it in state.view(1)["players"][0]["hand"] if it.get("poisoned")] == [card]
    assert f"poisoned ({card}): yes" in map(str, state.log(1))


def test_masks_offer_the_same_moves_whatever_they_hide():
    found = {}
    for seed in range(20):
        state = case("masks").new(2, seed)
        hand = tuple(it["kind"] for it in state.view(0)["players"][0]["hand"])
        for move in (f"hide {hand[0]}", "pass", f"hide {hand[1]}"):
            state.apply(move)
        found[hand] = [move for move in state.legal() if move.key.startswith("hit")]
        assert state.sample(1, seed).view(1) == state.view(1)
    assert len(found) == 4
    assert all(moves == ["hit mask", "hit mask@2"] for moves in found.values())


def test_a_hidden_counter_does_not_tell_copies_apart():
    table = "catalogues: {chips: {one: chip, home: table}}\nchips: {chip_a: {copies: 2}}\nzones: [table]\n"
    steps = "secretly may curse: first(table).cursed = true\nas after(you): choose piece from table to take\nwait"
    game = load(script(steps, table + "counters: {cursed: {per: thing, type: flag, seen_by: nobody}}"))
    for answer in ("curse", "skip"):
        state = game.new(2, 0)
        state.apply(answer)
        assert state.legal() == ["take chip_a", "take chip_a@2"]


@pytest.mark.parametrize(("name", "count"), [("guess", 0), ("hand_sum", 0), ("wolf", 0), ("mark", 1), ("masks", 1)])
def test_validate_warns_where_the_rules_give_a_secret_away(name, count):
    assert [finding.code for finding in validate(CASES / f"{name}.yaml").findings].count("telltale") == count


@pytest.mark.parametrize("chance", ["seeded", "explicit"])
def test_one_wolf_stays_one_wolf(chance):
    game = case("wolf")
    for state in random_states(game, 3, 1, chance):
        if state.player >= 0:
            places = {(1,)} if wolves(state) == (1,) else {(0,), (2,)}
            for twin in (state, game.restore(state.save()), state.sample(1, 9)):
                assert {wolves(twin.sample(1, seed)) for seed in range(16)} == places


def test_one_wolf_stays_one_wolf_through_cards_dice_and_reshuffles():
    game = load(VILLAGE, 4)
    states = list(random_states(game, 4, 2))
    seat = next(seat for seat in (1, 2) if (seat,) != wolves(states[0]))
    for state in (states[3], states[30], states[-2]):
        for twin in (state, game.restore(state.save()), state.sample(seat, 99)):
            samples = [twin.sample(seat, seed) for seed in range(14)]
            assert set(map(wolves, samples)) == {(other,) for other in range(4) if other != seat}
            assert samples[0].view(seat) == state.view(seat)


def test_only_a_save_with_hidden_values_has_a_past_and_a_wrong_one_does_no_harm():
    assert "past" not in json.loads(zasady.load("kuhn_poker").new(2, 0).save())
    game = case("wolf")
    state = game.new(3, 0)
    state.apply("work")
    data = json.loads(state.save())
    assert data["past"]["moves"] == ["work"] and game.restore(state.save()).save() == state.save()
    del data["checksum"]
    data["past"]["moves"] = ["dance"]
    assert game.restore(json.dumps(data | {"checksum": _checksum(data)})).sample(1, 0).view(1) == state.view(1)
    data["past"]["moves"] = [7]
    with pytest.raises(zasady.Error, match="damaged"):
        game.restore(json.dumps(data | {"checksum": _checksum(data)}))


def test_a_phase_with_hundreds_of_actions_is_analysed():
    actions = "".join(f"      set_{n}: code = {n}\n" for n in range(300))
    counters = "counters: {code: {per: player, min: 0, max: 299, seen_by: owner}}"
    state = load(f"{counters}\nphases:\n  turn:\n    each: player\n    actions:\n{actions}").new(2, 0)
    state.apply("set_7")
    assert state.sample(1, 0).view(0)["players"][0]["code"] == 7


class Hasty:
    def __init__(self):
        self.luck = random.Random(0)

    def choose(self, decision):
        decision.sample(self.luck.getrandbits(32)).scores()
        return decision.legal()[0]


@pytest.mark.parametrize("name", ["greedy", "mcts:8", "own"])
def test_a_fault_in_an_imagined_state_does_not_stop_the_game(name):
    """A position has no past, so its samples draw each side by itself, and some have no wolf."""
    seats = [{"side": side} for side in ("sheep", "sheep", "wolf")]
    state = case("wolf").position({"players": seats})
    assert Counter(len(wolves(state.sample(0, seed))) for seed in range(20))[0]
    bots = [Hasty()] * 3 if name == "own" else make_bots([name] * 3, 0)
    while not state.over:
        state.apply(decide(bots[state.player], state))
    assert state.winners
