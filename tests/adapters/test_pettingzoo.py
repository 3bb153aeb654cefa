import copy
import pickle
import random

import pytest

import zasady
from adapters.bundled_cases import CASES

pytest.importorskip("pettingzoo")

import numpy as np
from pettingzoo.test import api_test, seed_test

from zasady.adapters import pettingzoo


def start(*arguments, seed=1, **settings):
    env = pettingzoo.env(*arguments, **settings)
    env.reset(seed=seed)
    return env


def play(env, *keys):
    for key in keys:
        env.step(env.moves.index(key))
    return env


def pieces(env, agent="player_0"):
    return env.split(env.observe(agent)["observation"])


# api_test warns about every Dict observation but those of PettingZoo's own games, which it knows by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent")
@pytest.mark.parametrize("case", CASES)
def test_api_test_and_seed_test(case):
    api_test(pettingzoo.env(**case), num_cycles=20)
    seed_test(lambda: pettingzoo.env(**case), num_cycles=20)


def test_it_plays_the_same_game_as_the_api():
    env, state, luck = start("picnic", players=3, seed=5), zasady.load("picnic").new(3, seed=5), random.Random(1)
    while not state.over:
        assert env.agent_selection == f"player_{state.player}"
        for seat, agent in enumerate(env.agents):
            offered = {env.moves[action] for action in np.flatnonzero(env.observe(agent)["action_mask"])}
            assert offered == set(state.legal() if seat == state.player else ())
        move = luck.choice(state.legal())
        state.apply(move)
        play(env, move)
    assert list(env.rewards.values()) == state.scores()
    assert all(env.terminations.values())


def test_games_after_a_seeded_one_follow_from_it():
    envs = [start("hearts", seed=3) for _ in range(2)]
    first = envs[0].zasady_state().save()
    for env in envs:
        env.reset()
    assert envs[0].zasady_state().save() == envs[1].zasady_state().save() != first


def test_a_board_is_a_row_for_each_space():
    marks = pieces(play(start("tic_tac_toe"), "mark b1", "mark a2"))["counter.mark"]
    first, second, free = [1, 0, 0], [0, 1, 0], [0, 0, 1]
    assert marks.tolist() == [free, first, free, second, free, free, free, free, free]


def test_hidden_cards_are_only_counted():
    hands = pieces(start("hearts"), "player_1")["zone.hand"]
    assert hands[:, :-1].sum(axis=1).tolist() == [0, 13, 0, 0]
    assert hands[:, -1].tolist() == [13, 0, 13, 13]


def test_hidden_counters_lists_and_picks(write):
    path = write("""
        counters:
          bid: {per: player, seen_by: owner, min: 0, max: 9}
          cup: {per: player, type: numbers, seen_by: owner, min: 1, max: 3}
        setup: "for each player: bid = 7; cup = [1, 3, 3]"
        phases:
          round: {do: choose 2 digits from 1..4}
    """)
    seen = pieces(play(start(path), "digits 2"))
    assert seen["counter.bid"].tolist() == [[7, 0], [0, 1]]
    assert seen["counter.cup"].tolist() == [[1, 0, 2, 0], [0, 0, 0, 3]]
    assert seen["question.picked"].tolist() == [0, 1, 0, 0, 0]


def test_every_card_of_a_forest_is_counted_once():
    env, luck = start("lesne"), random.Random(1)
    for _ in range(150):
        play(env, luck.choice(env.zasady_state().legal()))
    seen, forests = pieces(env), [table["forest"] for table in env.zasady_state().view(0)["players"]]
    dwellers = [sum(len(slot) for tree in forest for slot in tree.get("slot", {}).values()) for forest in forests]
    assert seen["zone.forest"].sum(axis=1).tolist() == list(map(len, forests))
    assert seen["zone.forest.slot"].sum(axis=(1, 2)).tolist() == dwellers
    assert sum(dwellers) > 0
    assert seen["zone.forest"][:, -1].sum() == seen["zone.forest.slot"][..., -1].sum() == 0


def test_pawns_are_told_apart_by_owner():
    env, luck = start("pingwiny"), random.Random(1)
    for _ in range(60):
        play(env, luck.choice(env.zasady_state().legal()))
    spaces = env.zasady_state().view(0)["spaces"].values()
    pawns = [[sum(pawn["owner"] == seat for pawn in space["pawns"]) for seat in (0, 1, None)] for space in spaces]
    assert pieces(env)["zone.pawns.owner"].sum(axis=1).tolist() == pawns
    assert np.any(pawns)


def test_a_long_game_is_truncated():
    env = play(start("connect_four", max_decisions=2), "drop 1", "drop 1")
    observation, reward, terminated, truncated, _ = env.last()
    assert (observation["action_mask"].sum(), reward, terminated, truncated) == (0, 0, False, True)


@pytest.mark.parametrize("action", [0, 9, -1, None, 1.0, "mark a2"])
def test_an_illegal_action_changes_nothing(action):
    env = play(start("tic_tac_toe"), "mark a1")
    before = env.zasady_state().save()
    with pytest.raises(zasady.IllegalMoveError):
        env.step(action)
    assert (env.zasady_state().save(), env.agent_selection) == (before, "player_1")


def test_rendering_shows_what_an_onlooker_sees(capsys):
    text = play(start("kuhn_poker", render_mode="ansi"), "bet").render()
    assert "bet" in text
    assert not any(card in text for card in ("Jack", "Queen", "King"))
    play(start("kuhn_poker", render_mode="human"), "bet")
    assert capsys.readouterr().out == text + "\n"


def test_a_game_without_a_choice_is_refused(write):
    with pytest.raises(zasady.UsageError, match="before anybody had a choice"):
        start(write("phases: {round: {do: win}}"))


def test_earlier_rolls_and_choices_are_observed(write):
    turn = "phases: {round: {do: 'roll 2 die as pips; choose size from 3..4; choose face from 1..2'}}"
    seen = pieces(play(start(write("dice: {die: [6, 6]}\n" + turn)), "size 4"))
    assert seen["question.so_far.pips"].tolist() == [2, 0, 12]
    assert seen["question.so_far.size"].tolist() == [1, 4]


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_plays_on_as_the_original_does(copied):
    def play(table, steps):
        seen = []
        for _ in range(steps):
            observed = table.last()[0]
            seen.append((table.agent_selection, observed["observation"].tolist(), table.render()))
            table.step(observed["action_mask"].argmax())
        return seen

    original = copied(pettingzoo.env("hearts", render_mode="ansi"))
    original.reset()
    play(original, 3)
    twin = copied(original)
    assert play(twin, 5) == play(original, 5)
    twin.reset()
    original.reset()
    assert play(twin, 1) == play(original, 1)
