import signal
import subprocess
import sys
from functools import partial
from itertools import combinations, islice

import pytest

from arglogic import (
    Argument,
    Formula,
    InputError,
    LimitError,
    ParseError,
    Passage,
    ask,
    load,
    minimal_conflicts,
    minimal_supports,
    parse,
    save,
    verify,
    verify_all,
)
from arglogic.logic.solving import Budget, Solver


def pigeonhole(holes):
    pigeons = range(holes + 1)
    somewhere = [" | ".join(f"in({p}, {h})" for h in range(holes)) for p in pigeons]
    apart = [f"~(in({p}, {h}) & in({q}, {h}))" for h in range(holes) for p, q in combinations(pigeons, 2)]
    return ", ".join(somewhere + apart) + " |- false"


@pytest.mark.parametrize(
    ("sequent", "status", "evidence"),
    [
        ("a | b, ~a |- b", "valid", {"support": (0, 1)}),
        ("|- a -> a", "valid", {"support": ()}),
        ("a -> b, ~a |- ~b", "invalid", {"countermodel": {"a": False, "b": True}}),
        ("|- false", "invalid", {"countermodel": {}}),
        ("c, a & b |- a", "redundant", {"redundant": (0,), "support": (1,)}),
        ("a, a |- a", "redundant", {"redundant": (0, 1), "support": (0,)}),
        ("a |- true", "redundant", {"redundant": (0,), "support": ()}),
        ("a, c, a -> b, ~b |- c", "inconsistent", {"conflict": (0, 2, 3), "countermodel": None}),
        ("a, false |- a", "inconsistent", {"conflict": (1,)}),
    ],
)
def test_verdicts(sequent, status, evidence):
    verdict = verify(sequent)
    assert verdict.status == status
    assert {name: getattr(verdict, name) for name in evidence} == evidence


def test_ask():
    answers = [ask(["p -> q", "~q"], statement).answer for statement in ("~p", "p", "r")]
    assert answers == ["yes", "no", "unknown"]
    assert ask(["p", "~p"], "p").answer == "inconsistent"
    assert ask("p, p -> q |- q").support == (0, 1)


def test_english_is_refused():
    with pytest.raises(InputError, match=r"read\(\)"):
        verify(Passage("It rains. So it rains."))


def test_a_chain_of_ten_thousand_premises():
    chain = ["p0", *(f"p{n} -> p{n + 1}" for n in range(9_999))]
    assert verify(Argument(chain, "p9999")).status == "valid"
    assert verify(Argument(["c", *(step.replace(" ->", " & c ->") for step in chain)], "p9999")).status == "valid"
    assert verify(Argument(chain, "p9000")).redundant == tuple(range(9_001, 10_000))
    assert len(verify(Argument([*chain, "~p9999"], "q")).conflict) == 10_001


def test_no_blow_up():
    cases = " | ".join(f"a{n} & b{n}" for n in range(200))
    assert verify(Argument([cases], " | ".join(f"a{n}" for n in range(200)))).status == "valid"
    assert verify("~" * 5_000 + "p |- p").status == "valid"


def test_minimal_subsets_come_lazily():
    routes = [route for n in range(40) for route in (f"p{n} -> p{n + 1}", f"~p{n} | p{n + 1}")]
    assert len(set(islice(minimal_supports(Argument(["p0", *routes], "p40")), 5))) == 5  # of 2**40
    assert len(set(islice(minimal_conflicts(["p0", *routes, "~p40"]), 5))) == 5


def test_timeout(cli):
    with pytest.raises(LimitError, match=r"within 0\.05 s"):
        verify(pigeonhole(14), timeout=0.05)
    outcome = cli("verify", pigeonhole(14), "p |- q", "--timeout", 0.05, "--json")
    assert [verdict["status"] for verdict in outcome.objects] == ["undecided", "invalid"]
    assert outcome.status == 3


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), "1"])
def test_bad_timeout(timeout):
    with pytest.raises(InputError):
        verify("p |- p", timeout=timeout)


def test_ctrl_c_stops_the_solver(write):
    path = write("hard.arg", f"p |- p\n{pigeonhole(14)}")
    command = [sys.executable, "-u", "-m", "arglogic", "verify", "--json", path]
    # A background job inherits an ignored SIGINT, and would pass that on.
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, preexec_fn=as_in_a_terminal) as process:
        try:
            process.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(1)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()
        assert process.stderr.read() == "Interrupted.\n"


def test_a_result_is_true_only_if_it_is_good():
    assert list(map(bool, verify_all(["p |- p", "p, q |- p", "p |- q", "p, ~p |- q"]))) == [True, True, False, False]
    assert [bool(ask(f"{context} |- p")) for context in ("p", "~p", "q", "q, ~q")] == [True, False, False, False]


def test_a_string_is_one_item_and_a_bad_item_is_named():
    save("p |- p", "a.arg")
    assert (len(verify_all("p |- p")), len(load("a.arg"))) == (1, 1)
    assert Argument(["p"], "p", caveats="abc").caveats == ("abc",)
    with pytest.raises(ParseError, match=r"^item 1"):
        verify_all(["p |- p", "p |-"])
    with pytest.raises(InputError, match="columns must map"):
        load("a.arg", columns=["text"])


def test_the_solver_refuses_a_step_that_it_does_not_know():
    with pytest.raises(TypeError, match="cannot encode"):
        Solver(Budget()).encode(Formula((*parse("p").postfix, *parse("q").postfix, 9)))
