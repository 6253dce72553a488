"""`python -m tests.threaded JOB THREADS` does a job in a new process, where nothing is loaded or built yet.

Each thread does all the job's calls, and starts at another one. It prints each thread's results, as JSON.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Barrier
from uuid import uuid4

import arglogic
from arglogic.nl import feedback

FORMULAS = ["∀x (Man(x) → Mortal(x))", "∃y ∀x Loves(x, y)", "age(ann) + 1 >= 18", "(x)(Fx ⊃ Gx)", "p ∧ (q ∨"]
PROPOSITIONAL = [
    "p, p → q ⊢ q",
    "q, p -> q |- p",
    # With more than 12 atoms, these go to MiniSat.
    "a0, " + ", ".join(f"a{n} -> a{n + 1}" for n in range(20)) + " |- a20",
    "a20, " + ", ".join(f"a{n} -> a{n + 1}" for n in range(20)) + " |- a0",
]
FIRST_ORDER = ["∀x (M(x) → D(x)), M(s) ⊢ D(s)", "∀x ∃y L(x, y) ⊢ ∃y ∀x L(x, y)", "a = b, F(a) ⊢ F(b)"]
ARITHMETIC = ["n > 3, n < 5 ⊢ n = 4", "a * a = 4, a > 0 ⊢ a = 2", "∀x (age(x) >= 18) ⊢ age(ann) > 17"]
AMOUNTS = ["price = 240 USD, fee = 15% * price ⊢ what is fee?", "n >= 2, n <= 7 ⊢ what is n?"]
TEXTS = [
    "If it rains, the street is wet. The street is wet. So it rains.",
    "All men are mortal. Socrates is a man. Therefore Socrates is mortal.",
    "Ann is older than Bob. Bob is older than Cy. So Ann is older than Cy.",
    "Either the buses were late or the children walked. The children did not walk. So the buses were late.",
]
POLICY = "You can vote if you are {} or over."
CORPUS = ["p |- p", "p, q |- p & q", "q |- q"]


def parsed(text):
    try:
        return str(arglogic.parse(text))
    except arglogic.ParseError as error:
        return error.cause


def solved(sequent):
    return arglogic.verify(sequent).as_dict() | {"answer": arglogic.ask(sequent).answer}


def amount(question):
    values = arglogic.ask(question).as_dict()["values"]
    return values["low"], values["high"]


def explained(text):
    (argument,) = arglogic.read(text)
    verdict = arglogic.verify(argument)
    read_back = [feedback.in_english(formula, argument.meanings) for formula in argument.formulas]
    return {"status": verdict.status, "read back": read_back, "explanation": str(arglogic.explain(verdict))}


def decided(age):
    policy = arglogic.read_policy(POLICY.format(18))
    changes = policy.differences(arglogic.read_policy(POLICY.format(21)))
    return [policy.ask("Can I vote?", {"age": age}).answer, len(policy.review.conflicts), len(changes)]


def from_tptp():
    return str(arglogic.load(Path("a.p"))[0])


def embedded():
    return arglogic.LogicalEmbedding().fit_transform(CORPUS).shape


def stored():
    return arglogic.load_embedding(Path(__file__).parent / "stored/exact-1.npz").transform(CORPUS).shape


def similarities():
    return arglogic.gram(CORPUS).tolist()


def searched():
    with arglogic.Index(":memory:") as index:
        index.add(CORPUS)
        return str(index.similar("q |- q")[0].argument)


def judged(premise):
    from tests.conftest import SMALL_MODEL

    # With a cache of its own, each thread has to run the model.
    judge = arglogic.LocalJudge(SMALL_MODEL, cache=f"{uuid4()}.db")
    return judge.judge([(premise, "An animal runs.")])[0].entails


JOBS = {
    "parse": [partial(parsed, text) for text in FORMULAS],
    "solve": [
        *(partial(solved, sequent) for sequent in (*PROPOSITIONAL, *FIRST_ORDER, *ARITHMETIC)),
        *(partial(amount, question) for question in AMOUNTS),
    ],
    "english": [*(partial(explained, text) for text in TEXTS), partial(decided, 17), partial(decided, 30)],
    "libraries": [embedded, stored, similarities, searched, from_tptp],
    "judge": [partial(judged, "A dog runs."), partial(judged, "The shop on the corner of the street is shut.")],
}


def main(job, threads):
    calls, barrier = JOBS[job], Barrier(threads)

    def results_from(first):
        barrier.wait()
        order = [(first + step) % len(calls) for step in range(len(calls))]
        results = {position: calls[position]() for position in order}
        return [results[position] for position in range(len(calls))]

    sys.setswitchinterval(1e-5)  # a race then shows in most runs, and not in a few
    with ThreadPoolExecutor(threads) as pool:
        print(json.dumps(list(pool.map(results_from, range(threads))), default=str))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
