import gc
import json
import os
import pickle
import signal
import time
import tracemalloc

import pytest

import zasady
from lab.lab_helpers import STALL, expansion, start, study_of
from zasady.lab import running

MARKS = """
import os
from pathlib import Path

class Bot:
    '''Leaves a mark for each game, named after its process.'''
    def __init__(self):
        with Path(__file__).with_name(f"{os.getpid()}.mark").open("a") as file:
            file.write(".")
    def choose(self, decision):
        return decision.legal()[0]
"""
DIES = """
import os

class Bot:
    def choose(self, decision):
        if sorted(decision.legal()) == ["sell quince"]:
            os._exit(1)
        return decision.legal()[0]
"""


def wait_for(condition):
    """The timeout that every test has ends a wait in vain."""
    while not condition():
        time.sleep(0.01)


def start_marking(folder, *words):
    """A study that has played some games, and the processes that played them."""
    (folder / "bot.py").write_text(MARKS)
    study = start("simulate", STALL, "--bots", f"{folder}/bot.py:Bot", "--seed", 1, "--json", *words, process_group=0)
    wait_for(lambda: any(mark.stat().st_size > 60 for mark in folder.glob("*.mark")))
    return study, [int(mark.stem) for mark in folder.glob("*.mark") if int(mark.stem) != study.pid]


def test_any_number_of_jobs_gives_the_same_results(lab, tmp_path):
    breaks = expansion(tmp_path, patch={"wares": {"quince": {"worth": "2 / (2 - count(quince in sold))"}}})
    words = (
        "compare",
        "--with",
        breaks,
        "--sweep",
        "apple.worth=1,4",
        "-n",
        300,
        "--json",
        "--engine",
        "python",
        "--jobs",
    )
    alone = lab(*words, 1)
    assert alone.data["failed"] > 0
    assert lab(*words, 2) == lab(*words, 5) == alone


def test_a_study_travels_with_its_rules(tmp_path):
    path = expansion(tmp_path, patch={"wares": {"apple": {"worth": 6}}})
    study = study_of(zasady.load(STALL, [path], {"rounds": 2}))
    parcel = pickle.dumps(study)
    (tmp_path / "change.yaml").unlink()
    assert pickle.loads(parcel).play(range(20)).tally == study.play(range(20)).tally


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_reports_the_games_so_far(tmp_path, jobs, name, status):
    study, workers = start_marking(tmp_path, "-n", 10**8, "--jobs", jobs, "--csv", tmp_path / "a.csv")
    os.killpg(study.pid, getattr(signal, name))
    out, err = study.communicate(timeout=60)
    data = json.loads(out)
    assert (study.returncode, data["complete"], "Traceback" in err) == (status, False, False)
    assert 0 < data["games"] == data["draws"] + sum(seat["wins"] for seat in data["seats"])
    assert "apple" in (tmp_path / "a.csv").read_text()
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)


def test_workers_end_when_their_parent_is_killed(tmp_path):
    study, workers = start_marking(tmp_path, "-n", 10**8, "--jobs", 2, "--engine", "python")
    study.kill()
    # The workers hold the pipes too, so this returns only when they have gone.
    assert study.communicate(timeout=60) == ("", "")
    assert workers


def test_a_killed_process_loses_no_game(lab, tmp_path):
    study, workers = start_marking(tmp_path, "-n", 1500, "--jobs", 2)
    os.kill(workers[0], signal.SIGKILL)
    out, _ = study.communicate(timeout=60)
    assert out == lab("simulate", "--bots", f"{tmp_path}/bot.py:Bot", "-n", 1500, "--json").out


def test_a_game_that_kills_its_process_is_one_failure(lab, tmp_path):
    (tmp_path / "dies.py").write_text(DIES)
    data = lab(
        "simulate", "--bots", f"{tmp_path}/dies.py:Bot", "--set", "rounds=4", "-n", 12, "--jobs", 2, "--json"
    ).data
    assert (data["games"] + data["failed"], data["games"] > 0) == (12, True)
    assert "died" in data["failures"][0]["message"]


def test_memory_does_not_grow_with_the_games():
    game = study_of().versions[0].game

    def held(games):
        study = study_of(game, n=games)
        tracemalloc.start()
        outcome = running.run(study, running.ThisProcess(study))
        gc.collect()
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        assert outcome.tally.tried == games
        return size

    held(20)
    # Keeping even one new number for each game would take more than this.
    assert held(700) - held(100) < 600 * 32
