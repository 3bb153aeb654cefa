import copy
import json
import pickle
import random

import pytest

import zasady


def played(state, count, seed=0):
    rng = random.Random(seed)
    for _ in range(count):
        if not state.over:
            state.apply(rng.choice(state.legal()))
    return state


@pytest.fixture(scope="module")
def forest():
    return zasady.load("lesne", options={"hand_limit": 8})


def test_a_move_is_its_key_and_reads_as_text():
    move = zasady.load("tic_tac_toe").new(seed=0).legal()[4]
    assert (move.key, str(move), f"{move}", move.text("pl")) == ("mark b2", "mark b2", "mark b2", "zaznacz b2")
    assert type(move.key) is str and json.dumps(move) == '"mark b2"'
    thawed = pickle.loads(pickle.dumps(move))
    assert thawed == move and hash(thawed) == hash(move) and thawed.text("pl") == "zaznacz b2"


@pytest.mark.parametrize("move", ["mark b2", "dance", "", None, 3, ["mark a1"]])
def test_an_illegal_move_changes_nothing_and_lists_the_legal_ones(move):
    state = zasady.load("tic_tac_toe").new(seed=0)
    state.apply("mark b2")
    before = state.save()
    with pytest.raises(zasady.IllegalMoveError, match="mark a1, mark b1"):
        state.apply(move)
    assert state.save() == before


def test_a_finished_game_has_winners_and_no_moves():
    state = zasady.load("tic_tac_toe").new(seed=0)
    for cell in ["a1", "a2", "b1", "b2"]:
        state.apply(f"mark {cell}")
    assert (state.over, state.winners, state.player) == (False, [], 0)
    state.apply("mark c1")
    assert (state.over, state.winners, state.scores(), state.legal()) == (True, [0], [1, 0], [])
    with pytest.raises(zasady.IllegalMoveError, match="over"):
        state.apply("mark c3")


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))])
def test_copies_are_independent_and_have_the_same_future(forest, duplicate):
    state = played(forest.new(3, 5), 40)
    before, twin = state.save(), duplicate(state)
    played(twin, 1000, seed=1)
    assert state.save() == before
    assert twin.over and played(state, 1000, seed=1).save() == twin.save()


def test_seeds_of_any_size_give_different_games(forest):
    seeds = [0, 1, -1, 2**64, 2**64 + 1, 2**200]
    assert len({json.dumps(forest.new(2, seed).view(0)) for seed in seeds}) == len(seeds)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda game: game.new(6), "2 to 5 players, not 6"),
        (lambda game: game.new("3"), "2 to 5 players"),
        (lambda game: game.new([2]), "2 to 5 players"),
        (lambda game: game.new(2, seed="x"), "whole number"),
        (lambda game: game.new(2, chance="dice"), "'seeded' or 'explicit'"),
        (lambda game: game.new(2).view(2), "seats are 0 to 1"),
        (lambda game: game.new(2).sample(-1, 0), "seats are 0 to 1"),
        (lambda game: game.new(2).log(lang="de"), "en, pl"),
        (lambda game: game.new(2).chances(), "explicit"),
        (lambda game: zasady.load("lesnee"), "Did you mean 'lesne'"),
        (lambda game: zasady.load(7), "bundled id or a path"),
        (lambda game: zasady.load("lesne", options={"hand": 3}), "hand_limit"),
        (lambda game: zasady.load("lesne", options={"hand_limit": "many"}), "whole number"),
    ],
)
def test_a_wrong_call_names_the_valid_choices(forest, call, words):
    with pytest.raises(zasady.UsageError, match=words):
        call(forest)


def test_the_lowest_score_can_win_and_ties_are_shared(tiny):
    game = tiny("""
        wins: lowest
        setup: "for each player: gold = 5 if seat is 2 else 1"
        score: {gold: gold}
        phases: {turn: {do: end game}}
    """)
    state = game.new(3, 0)
    assert (state.scores(), state.winners, state.evaluate(1)) == ([1, 5, 1], [0, 2], -5)


@pytest.mark.parametrize(
    ("steps", "moves", "known"),
    [
        ("choose size from 1..3; choose face from 4..6", ["size 2"], {"size": 2}),
        ("roll 2 die as pips; roll die as pip; choose n from 1..2", [], {"pips": [7, 7], "pip": 7}),
        ("choose 2 sizes from 1..3; haggle", ["sizes 3", "sizes 1"], {"sizes": [3, 1]}),
        ("choose size from 1..3\nas after(you): haggle", ["size 2"], {"size": 2}),
        ("secretly choose size from 1..3; haggle", ["size 2"], {"size": 2}),
        ("secretly choose size from 1..3\nas after(you): haggle", ["size 2"], {}),
        ("secretly roll die as pip\nas after(you): haggle", [], {}),
        ("choose size from 1..3; size = count(salt in deck); haggle", ["size 2"], {}),
        ("deal 3 from deck to hand; choose card from hand; haggle", ["card gem"], {"card": {"kind": "gem"}}),
        ("deal 3 from deck to hand; reveal hand; choose card from hand\nas after(you): haggle", ["card gem"], {}),
        ("pick from deck at random as card; haggle", [], {}),
    ],
)
def test_a_question_has_the_choices_and_rolls_before_it(tiny, steps, moves, known):
    lines = steps.replace("\n", "\n  ")
    game = tiny(f"dice: {{die: [7, 7]}}\nverbs: {{haggle: choose n from 1..2}}\nsetup: |\n  {lines}")
    state = game.new(2, 0)
    for move in moves:
        state.apply(move)
    for twin in (state, game.restore(state.save()), state.sample(state.player, 1)):
        assert twin.view(twin.player)["question"]["so_far"] == known


@pytest.mark.parametrize("method", ["apply", "view", "evaluate", "log"])
def test_a_huge_number_is_refused_like_any_other(tiny, method):
    with pytest.raises(zasady.Error, match="a huge number"):
        getattr(tiny().new(2, 0), method)(10**5000)
