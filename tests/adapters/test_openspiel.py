import gc
import os
import pickle
import random

import pytest

import zasady
from adapters.bundled_cases import CASES

pyspiel = pytest.importorskip("pyspiel")

import numpy as np  # noqa: E402
from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import get_all_states, ismcts, mcts  # noqa: E402

from zasady.adapters import openspiel  # noqa: E402

Type = pyspiel.GameType


def play(game, *keys):
    state = game.new_initial_state()
    for key in keys:
        state.apply_action(state.string_to_action(key))
    return state


def wander(state, decisions, luck):
    while not state.is_terminal() and (decisions > 0 or state.is_chance_node()):
        decisions -= not state.is_chance_node()
        state.apply_action(luck.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize("case", CASES)
def test_random_sim_test(case):
    """It asks for every seat's whole log at every step, so long games are played to the end only with ZASADY_SLOW=1."""
    limit = 100_000 if os.environ.get("ZASADY_SLOW") else 12 if case["game"] in ("lesne", "pingwiny") else 60
    pyspiel.random_sim_test(openspiel.load(**case, max_decisions=limit), 1, serialize=True, verbose=False)


def test_kuhn_poker_has_the_bounds_of_openspiels_own():
    ours, theirs = openspiel.load("kuhn_poker"), pyspiel.load_game("kuhn_poker")
    for bound in ("num_distinct_actions", "max_chance_outcomes", "min_utility", "max_utility", "max_game_length"):
        assert getattr(ours, bound)() == getattr(theirs, bound)()


@pytest.mark.parametrize("name", ["tic_tac_toe", "connect_four", "kuhn_poker", "pig", "hearts"])
def test_a_classic_has_the_type_of_openspiels_own(name):
    ours, theirs = openspiel.load(name).get_type(), pyspiel.load_game(name).get_type()
    assert (ours.chance_mode, ours.information, ours.utility) == (
        theirs.chance_mode,
        theirs.information,
        theirs.utility,
    )


def test_kuhn_poker_has_the_information_sets_of_openspiels_own():
    def partition(game):
        sets = {}
        for state in get_all_states.get_all_states(game, include_terminals=False).values():
            moves = [state.action_to_string(step.player, step.action).lower() for step in state.full_history()[2:]]
            sets.setdefault(state.information_state_string(), []).append(moves)
        return sorted(sets.values())

    assert partition(openspiel.load("kuhn_poker")) == partition(pyspiel.load_game("kuhn_poker"))


def test_a_seat_recalls_what_it_saw_even_if_the_log_is_silent(write):
    game = openspiel.load(
        write("""
            dice: {coin: [1..2]}
            counters: {hint: {quiet: true, resets: turn}}
            phases:
              turn:
                each: player
                repeat: 2
                do: |
                  if turn is 1:
                    as after(you):
                      secretly roll coin as side
                      hint = side
                actions: {wait: {}}
        """)
    )
    heads, tails = (play(game, f"roll {side}", "wait", "wait") for side in (1, 2))
    assert heads.zasady_state().log(0) == tails.zasady_state().log(0)
    assert heads.observation_string(0) == tails.observation_string(0)
    assert heads.information_state_string(0) != tails.information_state_string(0)


def test_an_information_string_does_not_depend_on_when_it_was_asked_for():
    game, luck = openspiel.load("picnic", players=3), random.Random(1)
    asked, silent = game.new_initial_state(), game.new_initial_state()
    while not asked.is_terminal():
        [asked.information_state_string(seat) for seat in range(3)]
        action = luck.choice(asked.legal_actions())
        asked.apply_action(action)
        silent.apply_action(action)
    assert all(asked.information_state_string(seat) == silent.information_state_string(seat) for seat in range(3))


def test_nothing_that_a_seat_is_given_tells_the_other_card():
    game = openspiel.load("kuhn_poker")
    one, other = (play(game, "deal queen", f"deal {card}", "pass", "bet") for card in ("jack", "king"))
    for told in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(one, told)(0) == getattr(other, told)(0)
        assert getattr(one, told)(1) != getattr(other, told)(1)
    samples = [state.resample_from_infostate(0, lambda: 0.25) for state in (one, other)]
    assert samples[0].information_state_string(1) == samples[1].information_state_string(1)
    public = pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE)
    onlooker = observation.make_observation(game, public)
    assert onlooker.string_from(one, 1) == onlooker.string_from(other, 1)


@pytest.mark.parametrize("name", ["kuhn_poker", "hearts", "picnic", "lesne"])
def test_resampling_keeps_the_information_state_and_redraws_the_rest(name):
    game, luck = openspiel.load(name), random.Random(1)
    state = wander(game.new_initial_state(), 1, luck)
    seat = state.current_player()
    samples = [state.resample_from_infostate(seat, luck.random) for _ in range(10)]
    assert {sample.information_state_string(seat) for sample in samples} == {state.information_state_string(seat)}
    assert len({sample.observation_string((seat + 1) % game.num_players()) for sample in samples}) > 1
    played = wander(samples[0], 1, luck)
    _, read = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, played))
    assert (str(read), read.information_state_string(seat)) == (str(played), played.information_state_string(seat))


def test_ismcts_calls_with_the_king():
    game, luck = openspiel.load("kuhn_poker"), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, luck), 2.0, 50, random_state=luck)
    state = play(game, "deal jack", "deal king", "bet")
    assert game.moves[bot.step(state)] == "bet"


def test_mcts_takes_a_win():
    game, luck = openspiel.load("tic_tac_toe"), np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 100, mcts.RandomRolloutEvaluator(1, luck), random_state=luck)
    assert game.moves[bot.step(play(game, "mark a1", "mark b1", "mark a2", "mark b2"))] == "mark a3"


def test_the_environment_for_learning_agents_runs():
    env = rl_environment.Environment(openspiel.load("picnic", payoff="win"))
    step = env.reset()
    while not step.last():
        step = env.step([step.observations["legal_actions"][step.current_player()][0]])
    assert sorted(step.rewards) in ([-1, 1], [0, 0])


def test_returns_are_negated_where_the_lowest_score_wins():
    game = openspiel.load("hearts", score_range=(0, 26))
    state = wander(game.new_initial_state(), 52, random.Random(1))
    assert (game.min_utility(), game.max_utility()) == (-26, 0)
    assert state.returns() == [-points for points in state.zasady_state().scores()]
    with pytest.raises(zasady.UsageError, match="outside 'score_range'"):
        wander(openspiel.load("hearts", score_range=(0, 5)).new_initial_state(), 52, random.Random(1)).returns()


@pytest.mark.parametrize(
    ("ending", "returns", "utility"),
    [
        ("win", [1, -1 / 3, -1 / 3, -1 / 3], Type.Utility.ZERO_SUM),
        ("declare [you, after(you)] winners", [1 / 3, 1 / 3, -1 / 3, -1 / 3], Type.Utility.ZERO_SUM),
        ("declare a draw", [0, 0, 0, 0], Type.Utility.ZERO_SUM),
        ("declare (players if turn is 1 else []) winners", [1, 1, 1, 1], Type.Utility.GENERAL_SUM),
        ("declare [] winners", [-1, -1, -1, -1], Type.Utility.GENERAL_SUM),
    ],
)
def test_the_payoff_of_winning(write, ending, returns, utility):
    game = openspiel.load(write(f'phases: {{turn: {{each: player, actions: {{go: "{ending}"}}}}}}', players=4))
    assert play(game, "go").returns() == pytest.approx(returns)
    assert game.get_type().utility == utility


def test_a_long_game_is_cut_short_with_no_winner():
    game = openspiel.load("connect_four", max_decisions=2)
    state = play(game, "drop 1", "drop 1")
    assert (game.max_game_length(), state.is_terminal(), state.returns()) == (2, True, [0, 0])


def test_a_game_string_carries_an_awkward_path_and_sees_edits(write):
    body = "options: {{hard: false}}\nphases: {{turn: {{each: player, actions: {{{}: {{if: hard}}}}}}}}"
    path = write(body.format("go"), "moja gra (ż), a=b+c.yaml")
    game = openspiel.load(path, options={"hard": True})
    assert pyspiel.load_game(str(game)).moves == pickle.loads(pickle.dumps(game)).moves == ("go",)
    write(body.format("wait"), path.name)
    assert pyspiel.load_game(str(game)).moves == ("wait",)


def test_a_state_outlives_the_name_of_its_game():
    state = pyspiel.load_game("zasady(game=pig,players=3,options=target:7)").new_initial_state()
    gc.collect()
    assert sorted(wander(state.clone(), 1000, random.Random(1)).returns()) == [-0.5, -0.5, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 3}, "exactly 2 players"),
        ({"payoff": "points"}, "'score' or 'win'"),
        ({"numbers": (5, 1)}, "lowest, highest"),
        ({"numbers": (0, 10**9)}, "at most"),
        ({"score_range": 26}, "lowest, highest"),
        ({"max_decisions": 0}, "whole number from 1"),
        ({"options": {"target": 1}}, "no option 'target'"),
    ],
)
def test_wrong_arguments(arguments, message):
    with pytest.raises(zasady.UsageError, match=message):
        openspiel.load("kuhn_poker", **arguments)


@pytest.mark.parametrize("action", [0, 9, -2])
def test_an_illegal_action_changes_nothing(action):
    state = play(openspiel.load("tic_tac_toe"), "mark a1")
    with pytest.raises(zasady.IllegalMoveError):
        state.apply_action(action)
    assert (str(state), state.history()) == ("mark a1", [0])
