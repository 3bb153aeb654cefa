"""Seeded random games, played move for move in OpenSpiel's own C++ games and in our rule files."""

import os
import random
from collections.abc import Callable
from functools import partial

import pytest
from attrs import frozen

import zasady

pyspiel = pytest.importorskip("pyspiel")

SCALE = 50 if os.environ.get("ZASADY_SLOW") else 1
RANKS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]


def wins(state):
    losers = state.players - 1
    if len(state.winners) != 1:
        return [0] * state.players
    return [1 if seat in state.winners else -1 / losers for seat in range(state.players)]


def card(action):
    return f"{RANKS[action // 4]} {SUITS[action % 4]}"


@frozen
class Pair:
    ours: str
    theirs: str
    games: int
    move: Callable
    outcome: Callable | None = None
    returns: Callable = wins
    options: dict | None = None
    players: int | None = None


def pig(games, target, players=2, limit=1000):
    return Pair(
        "pig",
        f"pig(winscore={target},players={players},horizon={limit})",
        games,
        ["roll", "stop"].__getitem__,
        lambda action: f"roll {action + 1}",
        options={"target": target, "move_limit": limit},
        players=players,
    )


def hexes(games, size):
    """Their first row is our bottom one."""
    return Pair(
        "hex",
        f"hex(board_size={size})",
        games,
        lambda action: f"place {chr(ord('a') + action % size)}{action // size + 1}",
        options={"size": size},
    )


PAIRS = [
    hexes(10, size=11),
    hexes(100, size=4),
    Pair("tic_tac_toe", "tic_tac_toe", 300, lambda action: f"mark {'abc'[action % 3]}{action // 3 + 1}"),
    Pair("connect_four", "connect_four", 300, lambda action: f"drop {action + 1}"),
    Pair(
        "kuhn_poker",
        "kuhn_poker",
        300,
        ["pass", "bet"].__getitem__,
        lambda action: f"deal {['jack', 'queen', 'king'][action]}",
        zasady.State.scores,
    ),
    pig(20, target=100),
    pig(100, target=20),
    pig(50, target=15, players=3),
    pig(200, target=6, limit=5),
]


def assert_same_decision(ours, theirs, move):
    assert not ours.over
    assert ours.player == theirs.current_player()
    assert sorted(legal.key for legal in ours.legal()) == sorted(map(move, theirs.legal_actions()))


def play_on(ours, theirs, luck, move, outcome=None):
    while not theirs.is_terminal():
        if theirs.is_chance_node():
            assert ours.player == zasady.CHANCE
            odds = {outcome(action): chance for action, chance in theirs.chance_outcomes()}
            assert {legal.key: float(chance) for legal, chance in ours.chances()} == pytest.approx(odds)
        else:
            assert_same_decision(ours, theirs, move)
        action = luck.choice(theirs.legal_actions())
        ours.apply((outcome if theirs.is_chance_node() else move)(action))
        theirs.apply_action(action)
    assert ours.over


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair.theirs)
def test_same_moves_odds_and_results(pair):
    game, peer, luck = zasady.load(pair.ours, options=pair.options), pyspiel.load_game(pair.theirs), random.Random(1)
    for _ in range(pair.games * SCALE):
        ours, theirs = game.new(pair.players, chance="explicit"), peer.new_initial_state()
        play_on(ours, theirs, luck, pair.move, pair.outcome)
        assert pair.returns(ours) == pytest.approx(theirs.returns())


def play_hearts(game, pack, luck):
    """OpenSpiel deals round the table and we deal thirteen at a time, so each gets the pack in its own order."""
    ours, theirs = game.new(chance="explicit"), pyspiel.load_game("hearts(pass_cards=false)").new_initial_state()
    theirs.apply_action(0)  # No passing.
    for action in pack:
        theirs.apply_action(action)
    hands = [action for seat in range(4) for action in pack[seat::4]]
    for dealt, action in enumerate(hands):
        if ours.player == zasady.CHANCE:
            left = hands[dealt:]
            assert {move.key: 1 / odds for move, odds in ours.chances()} == {
                f"deal {card(it)}": len(left) for it in left
            }
            ours.apply(f"deal {card(action)}")
    play_on(ours, theirs, luck, lambda action: f"play {card(action)}")
    assert [26 - points for points in ours.scores()] == theirs.returns()
    return ours.scores()


def test_hearts():
    game, luck = zasady.load("hearts"), random.Random(1)
    for _ in range(40 * SCALE):
        play_hearts(game, luck.sample(range(52), 52), luck)


def test_hearts_with_lopsided_hands():
    """Random deals hardly ever give a hand of nothing but penalty cards, and seldom a moon shot."""
    game, luck, results = zasady.load("hearts"), random.Random(2), []
    penalties = [action for action in range(52) if card(action).endswith("hearts") or card(action) == "queen spades"]
    for _ in range(40 * SCALE):
        hand = luck.sample(penalties, luck.choice([11, 12, 13]))
        rest = [action for action in range(52) if action not in hand]
        luck.shuffle(rest)
        dealt = hand + rest
        results.append(play_hearts(game, [dealt[seat * 13 + nth] for nth in range(13) for seat in range(4)], luck))
    assert any(sum(scores) == 78 for scores in results)


def euchre_card(action):
    return card(action + 4 * RANKS.index("nine"))


def euchre_move(theirs, action):
    bids = ["pass", *(f"name {suit}" for suit in SUITS), "alone", "together"]
    if action >= 24:
        return bids[action - 24]
    return f"{'discard' if theirs.current_phase() == pyspiel.euchre.Phase.DISCARD else 'play'} {euchre_card(action)}"


def test_euchre():
    game, peer, luck, results = zasady.load("euchre"), pyspiel.load_game("euchre"), random.Random(1), set()
    for _ in range(300 * SCALE):
        ours, theirs = game.new(chance="explicit"), peer.new_initial_state()
        play_on(
            ours,
            theirs,
            luck,
            partial(euchre_move, theirs),
            lambda action, at=theirs: f"deal {euchre_card(action)}" if at.history() else f"roll p{action + 1}",
        )
        scores = ours.scores()
        assert [scores[seat] - scores[seat - 1] for seat in range(4)] == theirs.returns()
        assert ours.results() == ["win" if it > 0 else "loss" for it in theirs.returns()]
        results.add(max(scores))
    assert results == {1, 2, 4}
