"""A learner plays fairly and repeatably, whatever its weights are."""

import pickle
import random

import pytest

import zasady
from bots.small_games import SIGNS, after, bundled, load, random_states, script
from fuzz.bots import moves_of, native_calls
from zasady.bots import bots_knowing, decide, play_out
from zasady.bots.learning.features import Features
from zasady.bots.learning.vectors import WIDTH
from zasady.bots.learning.weights import SCALE, Weights
from zasady.game import loaded_of

NAMES = ["learner", "learner:4"]


def any_weights(game):
    """Every feature counts, so whatever it saw would sway it."""
    loaded, players, luck = loaded_of(game), game.players.start, random.Random(1)
    engine = loaded.playable_engine(players, "seeded")

    def row(most):
        return tuple(luck.randint(-most, most) for _ in range(WIDTH))

    rows = {name: (1, *row(SCALE // 200)) for name in engine.derived(Features).names}
    return Weights(game.id, players, "0" * 16, 1, 20 if engine.program.parts else 0, row(SCALE), rows)


def learner(name, weights):
    return bots_knowing([name], 0, "python", {name: weights})[0]


@pytest.mark.parametrize(
    ("game", "step", "name"),
    [("lesne", 40, "learner"), ("pingwiny", 60, "learner"), ("lanterns", 0, "learner")]
    + [(game, step, name) for game, step in (("hearts", 9), ("picnic", 3), ("lanterns", 2)) for name in NAMES],
)
def test_the_choice_is_the_same_in_states_that_look_alike(game, step, name):
    game = bundled(game)
    states, weights = random_states(game, game.players.start, 2), any_weights(game)
    state = next(state for number, state in enumerate(states) if number >= step and len(state.legal()) > 1)
    twins = [state.sample(state.player, seed) for seed in range(3)]
    assert twins[0].save() != twins[1].save()
    assert len({decide(learner(name, weights), it) for it in (state, *twins)}) == 1


@pytest.mark.parametrize("name", NAMES)
def test_it_does_not_see_a_secret_choice_or_the_next_roll(name):
    table = SIGNS + "dice: {die: [1..3]}"
    guessing = script(
        "secretly choose n from 1..3\nas after(you):\n  choose guess from 1..3\n  win if guess is n\nwin", table
    )
    weights = any_weights(load(guessing))
    assert len({decide(learner(name, weights), after(guessing, f"n {n}")) for n in (1, 2, 3)}) == 1
    betting = script("choose guess from 1..3\nroll die as pips\nwin if guess is pips\nas after(you): win", table)
    weights = any_weights(load(betting))
    assert len({decide(learner(name, weights), after(betting, seed=seed)) for seed in range(6)}) == 1


@pytest.mark.parametrize(("game", "most"), [("picnic", 12), ("pingwiny", 16)])
def test_both_engines_make_the_same_moves(game, most, tmp_path):
    file = tmp_path / "weights.json"
    file.write_text(any_weights(bundled(game)).text)
    names = [f"{name}:{file}" for name in NAMES]
    with native_calls() as outcomes:
        moves = moves_of(bundled(game), names, 1, "native", most)
    assert outcomes and not any(outcomes)
    assert moves == moves_of(bundled(game), names, 1, "python", most)


def test_a_pickled_learner_goes_on_as_it_would_have():
    game = bundled("picnic")
    state, bots = game.new(2, 1), bots_knowing(["learner"] * 2, 1, "python", {"learner": any_weights(game)})
    for _ in range(4):
        state.apply(decide(bots[state.player], state))
    copies, ours, theirs = pickle.loads(pickle.dumps(bots)), [], []
    play_out(state.clone(), bots, ours)
    play_out(state.clone(), copies, theirs)
    assert ours == theirs
    with pytest.raises(zasady.UsageError, match="under other rules"):
        decide(copies[0], bundled("tic_tac_toe").new(2, 0))


def test_it_weighs_the_odds_of_explicit_chance():
    betting = script(
        "choose guess from 1..2\nroll die as pips\nwin if guess is pips\nas after(you): win",
        "dice: {die: [1, 2, 2, 2, 2, 2, 2, 2]}",
    )
    assert decide(learner("learner", any_weights(load(betting))), load(betting).new(2, 0, "explicit")) == "guess 2"
