"""A real Dask cluster, which listens only on 127.0.0.1."""

import os
import pickle
import signal
import socket

import pytest

import zasady
from lab.lab_helpers import expansion, study_of
from zasady.lab import cluster, running

distributed = pytest.importorskip("distributed")


@pytest.fixture
def local(tmp_path):
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path),
    ) as started:
        yield started


def test_a_cluster_gives_the_same_results_and_outlives_a_worker(lab, local, tmp_path):
    address = local.scheduler_address
    breaks = expansion(tmp_path, patch={"wares": {"quince": {"worth": "2 / (2 - count(quince in sold))"}}})
    words = ("compare", "--with", breaks, "--sweep", "apple.worth=1,4", "-n", 150, "--json")
    assert lab(*words, "--scheduler", address, "--engine", "python").out == lab(*words).out

    words = ("simulate", "-n", 150, "--json", "--engine")
    assert lab(*words, "native", "--scheduler", address) == lab(*words, "python")

    words = ("worth", "-n", 100, "--json", "--engine", "python")
    assert lab(*words, "--scheduler", address) == lab(*words)

    study, alive = study_of(n=2000), [worker.pid for worker in local.workers.values()]
    at_the_kill = []

    def kill_one(tally):
        if tally.tried > 100 and not at_the_kill:
            os.kill(alive[0], signal.SIGKILL)
            at_the_kill.append(tally.tried)

    outcome = running.run(study, cluster.Cluster(study, address), kill_one)
    assert (at_the_kill[0] < 1500, outcome.stopped_by) == (True, None)
    assert outcome.tally == study.play(range(2000)).tally

    endless = study_of(n=10**8)
    outcome = running.run(endless, cluster.Cluster(endless, address), lambda tally: tally.tried > 10 and local.close())
    assert outcome.tally.tried > 10
    assert f"The cluster at {address} failed" in str(outcome.stopped_by)


def test_a_scheduler_that_does_not_answer_is_named(lab, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        said = lab("simulate", "--scheduler", address)
    assert (said.status, f"No Dask scheduler answers at {address}" in said.err) == (2, True)


def test_a_worker_with_another_version_refuses():
    with pytest.raises(zasady.Error, match=r"at 0\.0 here"):
        cluster.play_batch(pickle.dumps(study_of(seed=77)), "0.0", range(1))
