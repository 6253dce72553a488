"""Seeded formulas with ranges, against Python's own `all`, `any`, `sum`, `min` and `max`."""

import random
from fractions import Fraction
from itertools import permutations
from math import ceil, floor

import numpy as np
import pytest

from arglogic import Argument, ask, load, save, similarity, verify
from arglogic.logic.syntax import as_argument

MEMBERS = ["ann", "bob", "cy"]
SORTS = {"kids": "list of ann, bob, cy", "age(kids)": "integer"}
RANGES = {"kids": MEMBERS, "{ann, cy}": ["ann", "cy"], "{bob}": ["bob"]}
RELATIONS = {"=": Fraction.__eq__, "!=": Fraction.__ne__, "<": Fraction.__lt__, ">=": Fraction.__ge__}
ROUNDINGS = {"floor": floor, "ceil": ceil, "round": lambda x: floor(abs(x) + Fraction(1, 2)) * (1 if x > 0 else -1)}


def random_term(rng, variables, depth):
    """Its text, and its value as a function of a world, which has the ages, the tall ones and the variables."""
    who = rng.choice([*variables, *variables, *MEMBERS])
    kind = rng.choice(["age", "number", "position", *(["count", "aggregate", "if", "round"] * 2 if depth else [])])
    if kind == "age":
        return f"age({who})", lambda world: world["age"][world.get(who, who)]
    if kind == "position" and who in MEMBERS:
        return f"position({who})", lambda _: MEMBERS.index(who) + 1
    if kind in ("number", "position"):
        number = rng.randint(0, 3)
        return str(number), lambda _: number
    if kind == "round":
        name, (text, value) = rng.choice(list(ROUNDINGS)), random_term(rng, variables, depth - 1)
        return f"{name}({text} / 2)", lambda world: ROUNDINGS[name](Fraction(value(world), 2))
    if kind == "if":
        test, holds = random_formula(rng, variables, depth - 1)
        (first, then), (second, otherwise) = (random_term(rng, variables, depth - 1) for _ in range(2))
        return f"(if {test} then {first} else {second})", lambda w: then(w) if holds(w) else otherwise(w)
    variable, members = "xyz"[len(variables)], rng.choice(list(RANGES))
    test, holds = random_formula(rng, [*variables, variable], depth - 1)

    def worlds(world):
        return list(filter(holds, ({**world, variable: member} for member in RANGES[members])))

    if kind == "count":
        return f"count({variable} in {members} if {test})", lambda world: len(worlds(world))
    function, (text, value) = rng.choice([sum, min, max]), random_term(rng, [*variables, variable], depth - 1)
    written = f"{function.__name__}({text} for {variable} in {members} if {test})"
    return written, lambda world: function([value(each) for each in worlds(world)] or [0])


def random_formula(rng, variables=(), depth=2):
    kind = rng.choice(["tall", "compare", "compare", "in", *(["quantifier", "quantifier", "or"] if depth else [])])
    if kind == "tall":
        who = rng.choice([*variables, *variables, *MEMBERS])
        return f"Tall({who})", lambda world: world.get(who, who) in world["tall"]
    if kind == "or":
        (first, left), (second, right) = (random_formula(rng, variables, depth - 1) for _ in range(2))
        return f"(~({first}) | {second})", lambda world: not left(world) or right(world)
    if kind == "quantifier":
        variable, members, sign = "xyz"[len(variables)], rng.choice(list(RANGES)), rng.choice("∀∃")
        text, holds = random_formula(rng, [*variables, variable], depth - 1)
        combine = all if sign == "∀" else any
        written = f"{sign}{variable} in {members} ({text})"
        return written, lambda world: combine(holds({**world, variable: member}) for member in RANGES[members])
    first, left = random_term(rng, variables, depth)
    if kind == "in":
        return f"{first} in 1..2", lambda world: left(world) in (1, 2)
    relation, (second, right) = rng.choice(list(RELATIONS)), random_term(rng, variables, depth)
    return f"{first} {relation} {second}", lambda world: RELATIONS[relation](Fraction(left(world)), right(world))


@pytest.mark.parametrize("seed", range(150))
def test_an_expansion_has_the_value_of_direct_evaluation(seed):
    rng = random.Random(seed)
    text, holds = random_formula(rng)
    world = {"age": {name: rng.randint(-3, 3) for name in MEMBERS}, "tall": rng.sample(MEMBERS, rng.randrange(4))}
    facts = [f"age({name}) = {age}" for name, age in world["age"].items()]
    facts += [f"{'' if name in world['tall'] else '~'}Tall({name})" for name in MEMBERS]
    assert ask(Argument(facts, text, sorts=SORTS)).answer == ("yes" if holds(world) else "no")


@pytest.mark.parametrize("seed", range(40))
def test_ranges_are_written_and_read_back_as_they_were(seed, tmp_path):
    rng = random.Random(seed)
    argument = Argument([random_formula(rng)[0]], random_formula(rng)[0], sorts=SORTS)
    save([argument], tmp_path / "a.arg")
    for again in as_argument(str(argument)), *load(tmp_path / "a.arg"):
        assert (again, str(again)) == (argument, str(argument))


@pytest.mark.parametrize("seed", range(6))
def test_the_kernels_laws_hold_with_ranges(seed):
    rng = random.Random(seed)
    pool, arguments = [random_formula(rng, depth=1)[0] for _ in range(9)], []
    for first, second in permutations(pool, 2):
        argument = Argument([first, second], f"({first}) & ({second})", sorts=SORTS)
        if len(arguments) < 5 and rng.random() < 0.6 and verify(argument).status == "valid":
            arguments.append(argument)
    scores = [[similarity(a, b).score for b in arguments] for a in arguments]
    assert len(arguments) >= 3 and all(row[n] == 1 for n, row in enumerate(scores))
    for a, b, c in permutations(range(len(arguments)), 3):
        assert scores[a][b] == scores[b][a] and 1 + scores[a][c] >= scores[a][b] + scores[b][c]
    assert np.linalg.eigvalsh(np.array(scores, dtype=float)).min() > -1e-9
