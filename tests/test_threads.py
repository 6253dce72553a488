"""Threads that start together in a new process get what one thread gets."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import z3

from arglogic import ask, verify

THREADS = 8


def results_of(job):
    """What one thread gets, once it is seen that each of several gets the same."""

    def run(threads):
        command = [sys.executable, "-m", "tests.threaded", job, str(threads)]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
        process = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
        assert (process.returncode, process.stderr) == (0, "")
        return json.loads(process.stdout)

    (alone,) = run(1)
    assert run(THREADS) == [alone] * THREADS
    return alone


def test_parsing():
    assert results_of("parse") == [
        "∀x (Man(x) -> Mortal(x))",
        "∃y ∀x Loves(x, y)",
        "age(ann) + 1 >= 18",
        "∀x (F(x) -> G(x))",
        "unexpected end",
    ]


def test_solving():
    *verdicts, fee, span = results_of("solve")
    valid, invalid = ("valid", "yes"), ("invalid", "unknown")
    assert [(verdict["status"], verdict["answer"]) for verdict in verdicts] == [
        *(valid, invalid, valid, invalid),
        *(valid, invalid, valid),
        *(invalid, valid, valid),
    ]
    assert (fee, span) == (["36 USD", "36 USD"], ["2", "7"])


def test_reading_and_explaining_english():
    *arguments, at_17, at_30 = results_of("english")
    assert [argument["status"] for argument in arguments] == ["invalid", "valid", "valid", "valid"]
    assert arguments[0]["read back"][0] == "if it rains, then the street is wet"
    assert "affirming the consequent" in arguments[0]["explanation"]
    assert (at_17, at_30) == (["no", 0, 1], ["yes", 0, 1])


def test_loading_the_heavy_libraries(write):
    write("a.p", "fof(a, axiom, p). fof(c, conjecture, p | q).")
    gram = [[1, 0.375, 0], [0.375, 1, 0.375], [0, 0.375, 1]]
    assert results_of("libraries") == [[3, 2], [3, 3], gram, "q |- q", "p |- p | q"]


def test_judging_with_a_local_model():
    assert results_of("judge") == [True, False]


def test_no_question_uses_the_context_that_z3_shares(monkeypatch):
    """A context is for one thread at a time."""
    monkeypatch.setattr(z3.z3, "_main_ctx", None)

    def solve(number):
        status = verify(f"∀x ∃y (y > x + {number}), a > 0 |- a > {number + 1}").status
        return status, ask(f"n >= {number}, n <= {number} |- what is n?").value

    with ThreadPoolExecutor(THREADS) as pool:
        assert list(pool.map(solve, range(24))) == [("invalid", str(number)) for number in range(24)]
    assert z3.z3._main_ctx is None
