"""Seeded rulebooks with tables, lists and rounding: the evaluator against the solver, and writing against reading."""

import random
from itertools import product

import pytest

from arglogic import read_policy
from arglogic.logic.language import atom
from arglogic.policies import Evaluator, decide, given, rulebook_text, unrolled

VARIABLES = """@policy 2
member = "you are a member"
tier: one of low < mid < high
age: integer
bags: list
weight(bags): number kg
fee(bags): number USD
odd(bags) = "a bag is odd"
allowed = "you are allowed"
boxes: integer
total: number USD
"""
CELLS = {
    "member": ["", "yes", "no"],
    "tier": ["", "low", ">= mid", "low, high", "!= mid"],
    "age": ["", "< 2", ">= 2", "1..2", "0, 3"],
    "position(b)": ["", "1", ">= 2"],
    "weight(b)": ["", "<= 1500 g", "> 1.5 kg", "> 1 kg & <= 2 kg"],
}
FEES = ["$0", "$5", "round(weight(b) * 1.25 USD/kg)", "if member then $1 else $2"]
CONDITIONS = ["member", "~member | age > 1", "tier > low", "count(bags) > age", "∃b in bags (odd(b))", "true"]
TOTALS = ["sum(fee(b) for b in bags)", "max(fee(b) for b in bags if odd(b))", "ceil(age * $1.40, $0.50)", "boxes * $2"]
VALUES = {"member": [False, True], "tier": ["low", "mid", "high"], "age": [0, 1, 2, 3]}
WEIGHTS = [1, 1.5, 2, 2.5]
QUESTIONS = ["total", "boxes", atom("allowed")]


def random_rulebook(rng):
    columns = rng.sample(list(CELLS), 3)
    lines = ["fees: each b in bags: table", f"| {' | '.join(columns)} | fee(b) |"]
    for _ in range(rng.randint(1, 3)):
        lines.append(f"| {' | '.join(rng.choice(CELLS[column]) for column in columns)} | {rng.choice(FEES)} |")
    if rng.random() < 0.7:
        lines += ["  @overrides usual", "usual: each b in bags: |- fee(b) = $3"]
    lines += [
        f"o: each b in bags: weight(b) {rng.choice(['>', '=', '!='])} 1.5 kg |- odd(b)",
        f"a1: {rng.choice(CONDITIONS)} |- {rng.choice(['', '~'])}allowed",
        f"a2: each b in bags: odd(b), {rng.choice(CONDITIONS)} |- ~allowed",
        *(["  @overrides a1"] if rng.random() < 0.6 else []),
        f"b: |- boxes = {rng.choice(['age / 2', 'floor(age / 2)', 'count(b in bags if odd(b))'])}",
        f"t1: {rng.choice(CONDITIONS)} |- total = {rng.choice(TOTALS)}",
        f"t2: ~allowed |- total = {rng.choice(TOTALS)}",
        *(["  @overrides t1"] if rng.random() < 0.6 else []),
    ]
    return VARIABLES + "\n".join(lines)


def domains(length):
    return VALUES | {f"bags_{position}_weight": WEIGHTS for position in range(1, length + 1)}


@pytest.mark.parametrize("seed", range(40))
def test_a_full_case_gets_the_solvers_decision(seed):
    rng = random.Random(seed)
    written, evaluated = read_policy(random_rulebook(rng)).rulebook, 0
    for length in range(3):
        rulebook = unrolled(written, {"bags": length})
        evaluator = Evaluator(rulebook)
        for _, question in product(range(4), QUESTIONS):
            facts = [given(rulebook, name, rng.choice(values)) for name, values in domains(length).items()]
            if decision := evaluator.decide(question, facts):
                assert decision == decide(rulebook, question, facts)
                evaluated += 1
    assert evaluated >= 9


@pytest.mark.parametrize("seed", range(40))
def test_a_verdict_on_some_facts_holds_for_every_way_to_complete_them(seed):
    rng = random.Random(seed)
    policy = read_policy(random_rulebook(rng))
    for question, length in product(["total", "boxes", "allowed"], [None, 1, 2]):
        some = {name: rng.choice(values) for name, values in domains(length or 0).items() if rng.random() < 0.7}
        ruling = policy.ask(question, some | {"bags": length})
        if ruling.answer == "unknown":
            continue
        for _ in range(12):
            full_length = rng.randrange(3) if length is None else length
            case = {name: rng.choice(values) for name, values in domains(full_length).items()}
            full = policy.ask(question, case | some | {"bags": full_length})
            assert (full.answer, full.value) == (ruling.answer, ruling.value)


@pytest.mark.parametrize("seed", range(40))
def test_writing_a_rulebook_and_reading_it_back_loses_nothing(seed):
    rulebook = read_policy(random_rulebook(random.Random(seed))).rulebook
    again = read_policy(rulebook_text(rulebook)).rulebook
    assert (again.rules, again.list_of, again.declarations) == (rulebook.rules, rulebook.list_of, rulebook.declarations)
    assert rulebook_text(again) == rulebook_text(rulebook)
