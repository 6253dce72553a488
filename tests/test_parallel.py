"""Several processes, and a real Dask cluster on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from distributed import Client

from arglogic import LocalJudge, gram, verify, verify_all
from arglogic.parallel import using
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
        spread = LocalJudge(SMALL_MODEL, cache="other.db").judge(pairs)
    assert spread == LocalJudge(SMALL_MODEL).judge(pairs)


def test_a_killed_worker_loses_and_doubles_nothing(write):
    path = write("a.arg", f"{pigeonhole(6)}\n" * 150)
    with ExitStack() as stack:

        def start(module, *arguments, **streams):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-u", "-m", module, *arguments], **streams))
            stack.callback(process.kill)
            return process

        local = (
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            "s.json",
        )
        start("dask", "scheduler", "--port", "0", *local, stderr=subprocess.DEVNULL)
        workers = [
            start("dask", "worker", "--no-nanny", "--nthreads", "1", *local, stderr=subprocess.DEVNULL) for _ in "ab"
        ]
        with Client(scheduler_file="s.json", timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = json.loads(Path("s.json").read_text())["address"]
            run = start("arglogic", "verify", path, "--json", "--scheduler", address, stdout=subprocess.PIPE)
            first = run.stdout.readline()
            while not any(client.processing().values()):  # so that there is work in hand
                assert run.poll() is None
                time.sleep(0.01)
        workers[0].kill()
        verdicts = [json.loads(line) for line in (first, *run.stdout)]
        assert run.wait() == 1
    assert [(v["id"], v["status"]) for v in verdicts] == [(str(n), "inconsistent") for n in range(1, 151)]
