"""Seeded rulebooks, against an evaluator that shares no code with the real one."""

import operator
import random
from itertools import product

import pytest

from arglogic import read_policy

TRUTHS, AGES = "abc", (0, 1, 2, 3, 4)
CASES = [dict(zip((*TRUTHS, "n"), values, strict=True)) for values in product(*[(False, True)] * 3, AGES)]
TESTS = {"<": operator.lt, ">=": operator.ge}


def random_rules(rng):
    """Each is its literals, its threshold, whether it grants, and the earlier rules that it overrides."""
    return [
        (
            {name: rng.random() < 0.5 for name in rng.sample(TRUTHS, rng.randint(0, 2))},
            (rng.choice(list(TESTS)), rng.randint(1, 4)),
            rng.random() < 0.6,
            [other for other in range(number) if rng.random() < 0.4],
        )
        for number in range(rng.randint(1, 5))
    ]


def policy_of(rules):
    lines = ["@policy 1", "n: integer", *(f'{name} = "{name}"' for name in (*TRUTHS, "goal"))]
    for number, (literals, (relation, bound), grants, overrides) in enumerate(rules):
        conditions = [f"n {relation} {bound}", *(name if value else f"~{name}" for name, value in literals.items())]
        lines.append(f"r{number}: {', '.join(conditions)} |- {'goal' if grants else '~goal'}")
        lines += [f"  @overrides r{other}" for other in overrides]
    return read_policy("\n".join(lines))


def expected(rules, case):
    def holds(number):
        literals, (relation, bound), _, _ = rules[number]
        return TESTS[relation](case["n"], bound) and all(case[name] == value for name, value in literals.items())

    def is_overridden(number):
        return any(number in rule[3] and (holds(other) or is_overridden(other)) for other, rule in enumerate(rules))

    results = {rule[2] for number, rule in enumerate(rules) if holds(number) and not is_overridden(number)}
    if len(results) == 2:
        return "unknown"
    return "yes" if results == {True} or not (results or any(rule[2] for rule in rules)) else "no"


@pytest.mark.parametrize("seed", range(40))
def test_priorities_completion_and_next_questions(seed):
    rng = random.Random(seed)
    policy = policy_of(rules := random_rules(rng))
    for case in CASES:
        assert policy.ask("goal", case).answer == expected(rules, case)
    assert bool(policy.review.conflicts) == any(expected(rules, case) == "unknown" for case in CASES)
    for case in rng.sample(CASES, 4):
        some = {name: value for name, value in case.items() if rng.random() < 0.4}
        possible = {expected(rules, each) for each in CASES if some.items() <= each.items()}
        ruling = policy.ask("goal", some)
        assert ruling.answer == (min(possible) if len(possible) == 1 else "unknown")
        asked = {name: case[name] for name in case if any(f" {name}?" in question for question in ruling.ask_next)}
        assert policy.ask("goal", some | asked).answer == expected(rules, case)


@pytest.mark.parametrize("seed", range(40))
def test_a_difference_is_reported_just_if_there_is_one(seed):
    rng = random.Random(seed)
    old_rules = random_rules(rng)
    new_rules = [*old_rules, *random_rules(rng)[:1]]
    old, new = policy_of(old_rules), policy_of(new_rules)
    found = new.differences(old)
    assert bool(found) == any(expected(old_rules, case) != expected(new_rules, case) for case in CASES)
    for difference in found:
        assert old.ask("goal", difference.case).answer != new.ask("goal", difference.case).answer
