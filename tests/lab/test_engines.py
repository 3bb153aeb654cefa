"""A study gives the same figures and findings in native code as in Python."""

import subprocess
import threading

import zasady
from fuzz.bots import native_calls
from lab.lab_helpers import STALL, expansion, start, study_of
from lab.test_usage import TOWN
from zasady.game import load_carried
from zasady.lab import running
from zasady.lab.threads import Threads
from zasady.wasm.native import Native


def test_figures_and_faults_are_the_same_and_each_version_is_compiled_once(lab, tmp_path, monkeypatch):
    breaks = expansion(tmp_path, patch={"wares": {"quince": {"worth": "2 / (2 - count(quince in sold))"}}})
    words = ("compare", "--with", breaks, "--bots", "random", "-n", 60, "--json", "--engine")
    expected, made, make = lab(*words, "python"), [], Native.__init__
    monkeypatch.setattr(Native, "__init__", lambda *args, **keys: made.append(1) or make(*args, **keys))
    with native_calls() as outcomes:
        assert lab(*words, "native", "--jobs", 3) == expected
    assert "division-by-zero" in expected.err
    assert outcomes and not any(outcomes) and len(made) <= 2


def test_what_was_played_or_built_is_the_same():
    town = load_carried([("town.yaml", TOWN)], {})
    with native_calls() as outcomes:
        tally = study_of(town, engine="native").play(range(100)).tally
    assert outcomes == [None]
    assert tally == study_of(town).play(range(100)).tally


def test_scores_whose_squares_pass_64_bits_stay_exact():
    game = zasady.load(STALL, options={"head_start": 10**11})
    tally = study_of(game, engine="native").play(range(10)).tally
    assert tally == study_of(game).play(range(10)).tally
    assert tally.versions[0].sums["seat_score", 0].yy > 10**23


def test_ctrl_c_stops_threads_in_the_middle_of_games_that_would_take_hours(monkeypatch):
    study, begun, call = study_of(bots=("mcts:1000000",) * 2, n=10**6, engine="native"), [], Native.call
    monkeypatch.setattr(Native, "call", lambda *args: begun.append(threading.current_thread()) or call(*args))
    monkeypatch.setattr("zasady.lab.threads._PARTING_SECONDS", 60)

    def press(tally):
        if len(begun) == 2:
            raise KeyboardInterrupt

    outcome = running.run(study, Threads(study, 2), press)
    assert isinstance(outcome.stopped_by, KeyboardInterrupt)
    assert (outcome.tally.tried, [thread.is_alive() for thread in begun]) == (0, [False, False])


def test_one_line_says_that_python_plays_for_a_users_bot(tmp_path):
    (tmp_path / "bot.py").write_text("class First:\n    choose = lambda self, decision: decision.legal()[0]\n")
    words = ("simulate", STALL, "--bots", "bot.py:First", "--seed", 1, "-n", 4, "--jobs", 2)
    with start(*words, cwd=tmp_path, stdout=subprocess.DEVNULL) as study:
        assert study.stderr.read() == "The slower Python engine plays, since bot.py:First is a Python bot.\n"
