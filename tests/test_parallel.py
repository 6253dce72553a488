"""Several processes, and a real Dask cluster on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import psutil
import pytest
from distributed import Client

from arglogic import BackendError, LocalJudge, gram, verify, verify_all
from arglogic.formats.files.output import replacing
from arglogic.parallel import on_cluster, spread, using
from tests.conftest import SMALL_MODEL
from tests.test_verification import pigeonhole

CORPUS = [f"p{n}, p{n} -> q{n % 7} |- q{n % 5} & (r | p{n % 3})" for n in range(60)]


def test_jobs_change_nothing(cli, write):
    assert verify_all(CORPUS, n_jobs=2) == list(map(verify, CORPUS))
    assert np.array_equal(gram(CORPUS, n_jobs=2), gram(CORPUS))
    path = write("a.arg", "\n".join([*CORPUS, "p ^ q |- p"]))
    assert cli("verify", path, "--jobs", 2) == cli("verify", path)
    assert cli("embed", path, "--skip-bad", "--jobs", 2) == cli("embed", path, "--skip-bad")
    assert cli("verify", path, "--jobs", 0).status == 2


def test_judging_in_other_processes():
    pairs = [("A dog runs.", "An animal runs."), ("It rains.", "It is dry.")]
    with using(2):
        found = LocalJudge(SMALL_MODEL, cache="other.db").judge(pairs)
    assert found == LocalJudge(SMALL_MODEL).judge(pairs)


@contextmanager
def started(module, *arguments, **streams):
    with subprocess.Popen([sys.executable, "-u", "-m", module, *map(str, arguments)], **streams) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def cluster(size):
    """Its address, a client, and its workers, each with one thread."""
    local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", "s.json"
    with ExitStack() as stack:
        stack.enter_context(started("dask", "scheduler", "--port", 0, *local, stderr=subprocess.DEVNULL))
        worker = "dask", "worker", "--no-nanny", "--nthreads", 1, *local
        workers = [stack.enter_context(started(*worker, stderr=subprocess.DEVNULL)) for _ in range(size)]
        with Client(scheduler_file="s.json", timeout=60) as client:
            client.wait_for_workers(size, timeout=60)
            yield json.loads(Path("s.json").read_text())["address"], client, workers


def test_a_killed_worker_loses_and_doubles_nothing(write):
    path = write("a.arg", f"{pigeonhole(6)}\n" * 150)
    with (
        cluster(2) as (address, client, workers),
        started("arglogic", "verify", path, "--json", "--scheduler", address, stdout=subprocess.PIPE) as run,
    ):
        first = run.stdout.readline()
        while not any(client.processing().values()):  # so that there is work in hand
            assert run.poll() is None
            time.sleep(0.01)
        workers[0].kill()
        verdicts = [json.loads(line) for line in (first, *run.stdout)]
        assert run.wait() == 1
    assert [(v["id"], v["status"]) for v in verdicts] == [(str(n), "inconsistent") for n in range(1, 151)]


def test_one_thread_does_the_work_and_its_death_ends_the_run():
    with cluster(1) as (address, _, (worker,)), on_cluster(address):
        assert set(spread(lambda _: os.getpid(), range(5))) == {worker.pid}
        with pytest.raises(BackendError, match="no worker left"):
            list(spread(os._exit, [1]))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_their_command(write, stop):
    path = write("a.arg", "p |- p\n" + f"{pigeonhole(14)}\n" * 4)
    with started(
        "arglogic", "verify", path, "--json", "--jobs", 2, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as run:
        run.stdout.readline()
        workers = [child for child in psutil.Process(run.pid).children() if "popen_loky" in " ".join(child.cmdline())]
        run.send_signal(stop)
        _, alive = psutil.wait_procs(workers, timeout=30)
    assert (len(workers), [worker for worker in alive if worker.status() != "zombie"]) == (2, [])


def test_no_draft_is_there_while_the_work_goes_on():
    with replacing("a.csv", "vectors") as draft:
        assert list(Path().iterdir()) == []
        draft.write_text("done")
    assert sorted(path.name for path in Path().iterdir()) == [".arglogic", "a.csv"]
