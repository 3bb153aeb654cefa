"""What training teaches, and that it is repeatable."""

import functools
from pathlib import Path
from statistics import mean

import pytest

import zasady
from zasady.bots.learning.training import train
from zasady.game import load_carried, loaded_of

ORCHARD = Path(__file__).parents[2] / "compatibility" / "learner_1" / "orchard.yaml"
VINE = """format: 1
expansion: vine
extends: orchard
add:
  goods:
    vine: {copies: 16, when: {watered: fruit += 4}}
  events: {watered: {}}
patch:
  catalogues: {goods: {abilities: garden}}
after:
  phases: {turn: {do: announce watered}}
"""


@functools.cache
def orchard():
    return zasady.load(ORCHARD)


@functools.cache
def trained():
    return train(loaded_of(orchard()), 2, budget=0.02, jobs=1)


@pytest.fixture
def mean_score(tmp_path):
    def played(game, weights, games=20):
        (tmp_path / "weights.json").write_text(weights.text)
        results = game.playouts(games, players=2, bots=f"learner:{tmp_path / 'weights.json'}", engine="python")
        return mean(result.scores[0] for result in results)

    return played


def test_it_finds_the_worth_of_what_pays_later(mean_score):
    """Pears alone make 24. The best is four trees, which bear 7 + 6 + 5 + 4 fruits, and then four pears."""
    assert 33 <= mean_score(orchard(), trained()) <= 34 + 1


def test_after_an_edit_it_takes_up_a_card_whose_effect_no_field_tells(mean_score):
    """Seven vines and a pear make 4 * (7 + 6 + ... + 1) + 3."""
    game = load_carried([("orchard.yaml", ORCHARD.read_text()), ("vine.yaml", VINE)], {})
    further = train(loaded_of(game), 2, budget=0.005, start=trained(), jobs=1)
    assert mean_score(game, trained(), 4) < 80 and mean_score(game, further, 4) >= 110
    assert further.games > trained().games


def test_the_weights_follow_from_the_seed_and_not_from_the_cores_or_evaluate():
    misled = load_carried([("orchard.yaml", ORCHARD.read_text() + "evaluate: count(stone in garden)")], {})
    cases = (orchard(), 1, 1), (misled, 1, 3), (orchard(), 2, 1)
    ids = [train(loaded_of(game), 2, budget=0.001, seed=seed, jobs=jobs).id for game, seed, jobs in cases]
    assert ids[0] == ids[1] != ids[2]


def test_a_training_that_is_ended_early_gives_what_it_has():
    shares = []
    weights = train(loaded_of(orchard()), 2, budget=0.01, jobs=1, watch=lambda share: shares.append(share) or share > 0)
    assert len(shares) == 2 and weights.games > 0 and weights.rows


def test_partners_outscore_random_play(mean_score):
    game = zasady.load("lanterns")
    at_random = mean(result.scores[0] for result in game.playouts(100, players=2, engine="python"))
    assert mean_score(game, train(loaded_of(game), 2, budget=0.012, jobs=1), 30) > 2 * at_random
