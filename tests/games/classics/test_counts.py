"""Whole game trees and random play, against the figures in reference.json. ZASADY_SLOW=1 adds the long runs."""

import json
import math
import os
import random
import statistics
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path

import pytest

import zasady

REFERENCE = json.loads((Path(__file__).parent / "reference.json").read_text())["games"]
SLOW = bool(os.environ.get("ZASADY_SLOW"))


def after(state, move):
    child = state.clone()
    child.apply(move)
    return child


def perft(state, depth):
    counts = [0] * depth

    def count(state, level):
        moves = state.legal()
        counts[level] += len(moves)
        for move in moves if level + 1 < depth else ():
            count(after(state, move), level + 1)

    count(state, 0)
    return counts


@pytest.mark.parametrize(("game", "depth"), [("tic_tac_toe", 9 if SLOW else 7), ("connect_four", 8 if SLOW else 6)])
def test_sequences_of_each_length(game, depth):
    assert perft(zasady.load(game).new(), depth) == REFERENCE[game]["perft"][:depth]


def outcome(state):
    return {(0,): "first_wins", (1,): "second_wins"}.get(tuple(state.winners), "draw")


def tally(state, known, key):
    """The counts below a state, and the odds under uniform play. States with one key are worked out once."""
    name = key(state)
    if name not in known:
        counts, odds = Counter(), Counter()
        if state.over:
            counts.update([outcome(state), "histories", state.scores()[0]])
            odds.update({outcome(state): 1, "first_score": state.scores()[0]})
        is_decision = state.player >= 0
        counts["decisions"] = odds["decisions"] = int(is_decision)
        moves = state.legal()
        branches = state.chances() if state.player == zasady.CHANCE else [(it, Fraction(1, len(moves))) for it in moves]
        for move, chance in branches:
            below, odds_below = tally(after(state, move), known, key)
            counts.update(below)
            odds.update({what: chance * value for what, value in odds_below.items()})
        known[name] = counts, odds
    return known[name]


def assert_whole_tree(reference, counts, odds):
    assert counts["histories"] == reference["terminal_histories"]
    assert counts["decisions"] == reference["decision_nodes"]
    by_outcome, exact = reference["terminal_histories_by_outcome"], reference["uniform_exact"]
    assert {name: counts[name] for name in by_outcome} == by_outcome
    assert odds["first_wins"] == Fraction(exact["first_wins"]["exact"])
    assert odds["draw"] == Fraction(exact["draw"]["exact"])
    assert odds["decisions"] == Fraction(exact["mean_decisions"]["exact"])


def test_the_whole_tree_of_tic_tac_toe():
    reference, known = REFERENCE["tic_tac_toe"], {}
    counts, odds = tally(zasady.load("tic_tac_toe").new(), known, lambda state: str(state.view(None)["spaces"]))
    assert_whole_tree(reference, counts, odds)
    assert len(known) == reference["distinct_positions"]


def test_the_whole_tree_of_kuhn_poker():
    reference, states = REFERENCE["kuhn_poker"], {}
    counts, odds = tally(zasady.load("kuhn_poker").new(chance="explicit"), states, lambda state: state)
    assert_whole_tree(reference, counts, odds)
    assert {str(chips): counts[chips] for chips in (-2, -1, 1, 2)} == reference["terminal_histories_by_first_return"]
    assert odds["first_score"] == Fraction(reference["uniform_exact"]["expected_return"][0]["exact"])
    views = [{str(state.view(seat)) for state in states if state.player == seat} for seat in (0, 1)]
    assert list(map(len, views)) == reference["information_states_per_player"]


def random_game(game, luck):
    state, widths = game.new(seed=luck.getrandbits(32)), []
    opener = state.player
    while not state.over:
        moves = state.legal()
        widths.append(len(moves))
        state.apply(luck.choice(moves))
    scores = state.scores()
    return {
        "decisions": len(widths),
        "forced_decisions": widths.count(1),
        "branching_per_game": sum(widths) / len(widths),
        "first_wins": state.winners == [0],
        "draw": len(state.winners) != 1,
        "first_seat_points": scores[0],
        "first_seat_wins_alone": state.winners == [0],
        "first_seat_wins_or_ties": 0 in state.winners,
        "opening_leader_points": scores[opener],
        "moon_shot": sum(scores) == 78,
    }


@pytest.mark.parametrize(
    ("name", "options", "games"), [("connect_four", {}, 2000), ("pig", {"target": 20}, 4000), ("hearts", {}, 1000)]
)
def test_random_play(name, options, games):
    reference, game, luck = REFERENCE[name]["uniform_sampled"], zasady.load(name, options=options), random.Random(1)
    games, samples = reference["games"] if SLOW else games, defaultdict(list)
    for _ in range(games):
        for measure, value in random_game(game, luck).items():
            samples[measure].append(value)
    expected = {measure: figures for measure, figures in reference.items() if isinstance(figures, dict)}
    for measure, figures in expected.items():
        error = math.hypot(figures["se"], figures["sd"] / math.sqrt(games))
        assert statistics.fmean(samples[measure]) == pytest.approx(figures["mean"], abs=4 * error), measure
