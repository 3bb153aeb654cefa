"""Windows and macOS, as far as they can be imitated here."""

import csv
import multiprocessing
import os
import signal
import subprocess
import sys
from multiprocessing import connection

import pytest

from lab.lab_helpers import STALL, study_of
from zasady.lab import processes, running
from zasady.lab.estimates import Sums, rate

# A spawned worker imports the main file first, so this one is interrupted before any of our code runs in it.
EARLY_CTRL_C = """
import multiprocessing, os, signal, sys
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method(sys.argv.pop(1))
    from zasady.cli import main
    sys.exit(main())
else:
    os.kill(os.getpid(), signal.SIGINT)
"""


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_spawned_workers_play_the_same_and_do_not_hear_an_early_ctrl_c(method, lab, tmp_path):
    (tmp_path / "main.py").write_text(EARLY_CTRL_C)
    words = ["simulate", STALL, "--bots", "random", "--seed", "1", "-n", "20", "--jobs", "2", "--json"]
    done = subprocess.run([sys.executable, tmp_path / "main.py", method, *words], capture_output=True, text=True)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", lab("simulate", "-n", 20, "--json").out)


@pytest.mark.skipif(multiprocessing.get_all_start_methods()[0] != "fork", reason="too slow without fork")
def test_no_wait_has_more_handles_than_windows_allows(monkeypatch):
    sizes = []
    monkeypatch.setattr(
        processes, "wait", lambda pipes, timeout: sizes.append(len(pipes)) or connection.wait(pipes, timeout)
    )
    study = study_of(n=70)
    assert running.run(study, processes.Processes(study, 70)).tally.tried == 70
    assert (sum(sizes[:2]), max(sizes) <= 63) == (70, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix terminal")
def test_a_study_whose_terminal_is_closed_writes_its_files(tmp_path):
    ours, theirs = os.openpty()
    code = "import signal; signal.signal(1, signal.SIG_DFL); from zasady.cli import main; main()"
    words = ["simulate", STALL, "--bots", "random", "--seed", "1", "-n", "100000000", "--jobs", "1"]
    command = [sys.executable, "-c", code, *words, "--csv", tmp_path / "a.csv"]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"}) as study:
        try:
            os.close(theirs)
            shown = b""
            while shown.count(b"games") < 6:
                shown += os.read(ours, 1000)
            os.close(ours)
            study.send_signal(signal.SIGHUP)
            study.wait(60)
        finally:
            study.kill()
    assert "apple" in (tmp_path / "a.csv").read_text(encoding="utf-8")


def test_the_table_for_polish_excel_has_the_same_cells(lab, tmp_path):
    lab("simulate", "-n", 20, "--lang", "pl", "--csv", tmp_path / "a.csv")
    lab("simulate", "-n", 20, "--lang", "pl", "--csv", tmp_path / "b.csv", "--decimal-comma")
    plain, polish = (
        list(csv.reader((tmp_path / name).read_text(encoding="utf-8-sig").splitlines(), delimiter=mark))
        for name, mark in (("a.csv", ","), ("b.csv", ";"))
    )
    assert polish != plain
    assert polish == [[*row[:3], *(cell.replace(".", ",") for cell in row[3:])] for row in plain]
    assert lab("simulate", "--decimal-comma").status == 2


def test_an_interval_holds_its_own_value():
    for games in range(1, 300):
        none, every = rate(Sums(games, 0, games, 0, 0, games)), rate(Sums(*[games] * 6))
        assert (none.low, every.high) == (0, 1)
