import pickle
import signal
import subprocess
import sys
import time

import pytest

import zasady
from fuzz.bots import native_calls
from zasady.bots import make_bots, play_out
from zasady.game import load_carried
from zasady.lab.study import Study, Version

GAME = """\
format: 1
game: tiny
players: 2
counters: {gold: {}}
dice: {die: [1..50]}
phases:
  turn:
    each: player
    repeat: %s
    actions:
      go: |
        roll die as pips
        %s
      stay: {}
score: {all: gold}
"""


def tiny(step, repeat=1):
    return load_carried([("tiny.yaml", GAME % (repeat, step))], {})


def played(game, names, seed):
    state, moves = game.new(len(names), seed), []
    play_out(state, make_bots(names, seed), moves)
    return state.scores(), state.winners, len(moves)


@pytest.mark.parametrize(("name", "bots"), [("hearts", ["random"] * 4), ("pig", ["greedy", "random"])])
def test_they_are_the_games_of_a_study(name, bots, caplog):
    game = zasady.load(name)
    with native_calls() as outcomes:
        study, results = Study((Version("", game),), tuple(bots), 3, 7), game.playouts(3, seed=7, bots=bots)
    assert outcomes == [None]
    assert [it.seed for it in results] == [study.seed_of(number, 0) for number in range(3)]
    assert [(it.scores, it.winners, it.decisions) for it in results] == [played(game, bots, it.seed) for it in results]
    assert results[-1] == results[1:][1] == pickle.loads(pickle.dumps(results))[2]
    assert not caplog.records


def test_a_rare_fault_gives_its_finding():
    with pytest.raises(zasady.PlayError) as raised:
        tiny("gold = 1 / (pips - 50)").playouts(2000)
    assert [(it.code, it.line) for it in raised.value.findings] == [("division-by-zero", 13)]


def test_a_game_that_never_ends_says_so():
    with pytest.raises(zasady.PlayError, match="never-ends"):
        tiny("gold = pips", "forever").playouts(1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"n": -1}, "number of games"),
        ({"n": 1.5}, "number of games"),
        ({"n": 1, "bots": ["random"] * 3, "players": 2}, "3 bots for 2"),
        ({"n": 1, "bots": None}, "one name"),
        ({"n": 0, "bots": "randon"}, "Did you mean"),
        ({"n": 1, "players": 9}, "players"),
        ({"n": 1, "seed": "a"}, "seed"),
    ],
)
def test_wrong_arguments_are_named(arguments, words):
    with pytest.raises(zasady.UsageError, match=words):
        tiny("gold = pips").playouts(**arguments)


def test_without_wasmtime_python_plays_the_same_and_one_line_says_so():
    script = "import sys, zasady; sys.modules['wasmtime'] = None; print(list(zasady.load('pig').playouts(3)))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == f"{list(zasady.load('pig').playouts(3))}\n"
    assert done.stderr.count("\n") == 1 and "Python engine plays" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_stops_a_batch_that_would_take_hours():
    text = GAME % (20_000, "repeat 100000: gold = (gold + pips) % 7")
    script = f"""
import signal
from zasady.game import load_carried
signal.signal(signal.SIGINT, signal.default_int_handler)
game = load_carried([("tiny.yaml", {text!r})], {{}})
game.playouts(0), print(flush=True), game.playouts(4000)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            time.sleep(1)
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=20)[1]
        finally:
            child.kill()
