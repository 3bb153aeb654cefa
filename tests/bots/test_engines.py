"""The built-in bots make the same moves in native code as in Python."""

import pickle
from pathlib import Path

import pytest

import zasady
from bots.small_games import bundled
from fuzz.bots import check, moves_of, native_calls
from zasady.bots import decide, make_bots
from zasady.cli import main

PAIR = ["mcts:12", "greedy"]


@pytest.mark.parametrize("name", ["picnic", "tic_tac_toe", Path(__file__).parent / "secrets" / "guess.yaml"])
def test_both_engines_make_the_same_moves(name):
    check(bundled(name), range(2), 40)


def test_moves_may_be_taken_back_and_a_bot_may_be_pickled():
    def story(engine):
        state, bots, moves = bundled("picnic").new(2, 3), make_bots(PAIR, 3, engine), []
        for number in range(16):
            if number == 3:
                earlier = state.clone()
            if number == 8:
                state = earlier
            if number == 12:
                bots = pickle.loads(pickle.dumps(bots))
            moves.append(decide(bots[state.player], state))
            state.apply(moves[-1])
        return moves

    with native_calls() as outcomes:
        assert story("native") == story("python")
    assert len(outcomes) > 12 and not any(outcomes)


def test_a_bot_that_changes_engines_keeps_its_mind(monkeypatch):
    expected = moves_of(bundled("picnic"), PAIR, 5, "python", 20)
    monkeypatch.setattr("zasady.bots.seated.COMPILING_SECONDS", 0)
    with native_calls() as outcomes:
        assert moves_of(zasady.load("picnic"), PAIR, 5, None, 20) == expected
    assert outcomes and not any(outcomes)


def test_the_flag_chooses_the_engine(capsys):
    outputs = []
    for engine in ("python", "native"):
        with native_calls() as outcomes:
            assert main(["run", "tic_tac_toe", "--seed", "1", "--engine", engine]) == 0
        assert bool(outcomes) == (engine == "native")
        outputs.append(capsys.readouterr())
    assert outputs[0] == outputs[1]


def test_a_wrong_engine_is_named():
    with pytest.raises(zasady.UsageError, match="'python' or 'native'"):
        make_bots(["greedy"], 0, "rust")
