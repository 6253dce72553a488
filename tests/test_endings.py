"""How a command ends when it is cut short, or given too much."""

import signal
import subprocess
import sys
from pathlib import Path

from arglogic.formats.files.output import replacing

WRITING = """
import signal, sys, time
from arglogic.cli.app import _terminate
from arglogic.formats.files.output import replacing
signal.signal(signal.SIGTERM, _terminate)
with replacing("a.csv", "vectors") as draft:
    draft.write_text("half")
    print(flush=True)
    time.sleep(60)
"""


def writing():
    run = subprocess.Popen([sys.executable, "-c", WRITING], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    run.stdout.readline()
    return run


def write_another():
    with replacing("b.csv", "vectors") as draft:
        draft.write_text("whole")
    return [path.name for path in Path().iterdir() if path.name not in ("b.csv", ".arglogic")]


def test_a_terminated_run_says_nothing_and_leaves_nothing():
    with writing() as run:
        run.send_signal(signal.SIGTERM)
        assert (run.wait(), run.stderr.read(), list(Path().iterdir())) == (143, b"", [])


def test_a_draft_is_cleared_once_its_run_is_dead():
    with writing() as run:
        assert len(write_another()) == 1
        run.kill()
    assert write_another() == []


def test_a_closed_pipe_is_no_verdict(write):
    command = [sys.executable, "-m", "arglogic", "verify", write("a.arg", "p |- p\n" * 5000)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.wait(), run.stderr.read()) == (141, b"")


def test_too_many_arguments_are_refused_before_the_rest_is_read(cli, write, monkeypatch):
    monkeypatch.setattr("arglogic.cli.corpus.MAX_DENSE", 2)
    path = write("a.jsonl", b'{"premises": ["p"], "conclusion": "p"}\n' * 3 + b"\0")
    for command in ("matrix", path, "--out", "m.csv"), ("report", path):
        outcome = cli(*command)
        assert (outcome.status, "limit of 2" in outcome.err) == (3, True)


def test_a_framework_past_the_limit_is_told_so(cli, write):
    outcome = cli("accept", write("a.af", "p af 3000000\n"))
    assert (outcome.status, "past the limit of 2,000,000" in outcome.err) == (2, True)
