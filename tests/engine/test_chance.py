"""Explicit chance gives exact fractions, and seeded luck comes close to them."""

from collections import Counter
from fractions import Fraction

import pytest

import zasady


def gold(state):
    return state.view(0)["players"][0]["gold"]


def exact(state, weight=Fraction(1)):
    if state.player != zasady.CHANCE:
        return Counter({gold(state): weight})
    assert [move for move, _ in state.chances()] == state.legal()
    found = Counter()
    for move, chance in state.chances():
        branch = state.clone()
        branch.apply(move)
        found += exact(branch, weight * chance)
    return found


def out_of(total, ways):
    return {value: Fraction(count, total) for value, count in ways.items()}


CASES = [
    ("roll 2 die as dice; gold = sum(dice)", out_of(36, {n: 6 - abs(n - 7) for n in range(2, 13)})),
    ("roll 7 die as dice; gold = 1 if 6 in dice", out_of(6**7, {0: 5**7, 1: 6**7 - 5**7})),
    ("roll loaded as pips; gold = pips", out_of(3, {1: 1, 2: 2})),
    ("roll gold + 2 loaded as dice; gold = sum(dice)", out_of(9, {2: 1, 3: 4, 4: 4})),
    ("shuffle deck; gold = (top of deck).price", out_of(6, {1: 3, 2: 2, 5: 1})),
    ("shuffle deck; deal 2 from deck to hand; gold = sum(hand.price)", out_of(15, {2: 3, 3: 6, 4: 1, 6: 3, 7: 2})),
    ("shuffle deck; gold = first(deck).price", out_of(6, {1: 3, 2: 2, 5: 1})),
    ("deal 1 from deck to market; shuffle deck; move market to deck; gold = (top of deck).price", {5: 1}),
    ("pick from deck at random as one_; gold = one_.price", out_of(6, {1: 3, 2: 2, 5: 1})),
]


@pytest.mark.parametrize(("steps", "odds"), CASES)
def test_odds(tiny, steps, odds):
    game, games = tiny(f"dice: {{die: [1..6], loaded: [1, 2, 2]}}\nsetup: {steps}"), 1500
    assert exact(game.new(2, chance="explicit")) == odds
    counts = Counter(gold(game.new(2, seed)) for seed in range(games))
    assert counts.keys() == odds.keys()
    for value, chance in odds.items():
        assert abs(counts[value] - games * chance) <= 4 * (games * chance * (1 - chance)) ** 0.5


def test_cards_are_decided_only_when_dealt_and_copies_are_one_outcome(tiny):
    game = tiny("setup: shuffle deck; deal 1 from deck to hand")
    state = game.restore(game.new(2, chance="explicit").save())
    assert state.chances() == [
        ("deal salt", Fraction(1, 2)),
        ("deal silk", Fraction(1, 3)),
        ("deal gem", Fraction(1, 6)),
    ]
    state.apply("deal silk")
    assert state.player == 0
