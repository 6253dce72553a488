"""The parser, the solver, the counter and the enumerator, against truth tables and sympy."""

from unittest.mock import patch

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import arglogic
from arglogic import Argument, parse, verify
from arglogic.logic.counting import Classes
from arglogic.logic.counting.antichains import count_up_sets
from arglogic.logic.counting.intervals import count_by_intervals
from arglogic.logic.language import AND, atom, connect, implies, substitute_by_name
from arglogic.logic.solving import Budget
from arglogic.testing.strategies import contingent, reworded
from property_tests import oracle
from property_tests.strategies import arguments, formulas, formulas_over

_NAME_PARTS = [
    "p",
    "or",
    "NOT",
    "é",
    "e\u0301",
    "雨",
    "(",
    ")",
    ", ",
    ",",
    " ",
    '"',
    "\\",
    "3",
    ".",
    "all",
    "#",
    "∧",
]
names = (st.text(min_size=1) | st.lists(st.sampled_from(_NAME_PARTS), min_size=1).map("".join)).map(
    lambda name: name if name.strip() else "blank"
)
small = formulas("pqr") | contingent("pqr") | formulas("pqrs", 5)


@pytest.fixture(scope="module", params=["truth table", "SAT solver"])
def either_engine(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "SAT solver":
            patch.setattr("arglogic.logic.solving.truth_table.MOST_ATOMS", -1)
        yield


@settings(max_examples=300)
@given(formulas_over(names.map(atom) | formulas()))
def test_print_then_parse(formula):
    assert parse(str(formula)) == formula


@settings(max_examples=400)
@given(arguments("pqrs", premises=6))
def test_verdict_and_its_evidence(either_engine, argument):
    verdict = verify(argument)
    assert verdict.status == oracle.status(argument)
    if verdict.status == "invalid":
        assert all(oracle.holds(premise, verdict.countermodel) for premise in argument.premises)
        assert not oracle.holds(argument.conclusion, verdict.countermodel)
    elif verdict.status == "inconsistent":
        assert verdict.conflict in conflicts(argument)
    else:
        assert verdict.support in supports(argument)
        assert verdict.redundant == oracle.dispensable(argument)


def conflicts(argument):
    def contradictory(subset):
        return not oracle.joint_models([argument.premises[p] for p in subset], argument.atoms)

    return oracle.minimal_subsets(len(argument.premises), contradictory)


def supports(argument):
    def sufficient(subset):
        models = oracle.joint_models([argument.premises[p] for p in subset], argument.atoms)
        return models and models <= oracle.models(argument.conclusion, argument.atoms)

    return oracle.minimal_subsets(len(argument.premises), sufficient)


@given(arguments("pqr", premises=7))
def test_all_minimal_subsets(either_engine, argument):
    assert sorted(arglogic.minimal_conflicts(argument)) == conflicts(argument)
    assert sorted(arglogic.minimal_supports(argument)) == supports(argument)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=6), st.randoms(use_true_random=False))
def test_long_arguments_agree_with_dropping_each_premise(shortcuts, random):
    """Long enough for model rotation. The short cuts make stretches of the chain dispensable."""
    steps = [(n, n + 1) for n in range(30)] + [(a, min(30, a + b % 3)) for a, b in shortcuts]
    premises = [atom("p0")] + [implies(atom(f"p{a}"), atom(f"p{b}")) for a, b in steps]
    random.shuffle(premises)

    def suffice(positions):
        return arglogic.equivalent(connect(AND, [*(premises[p] for p in positions), ~atom("p30")]), "false")

    verdict, everything = verify(Argument(premises, "p30")), set(range(len(premises)))
    assert set(verdict.redundant) == {p for p in everything if suffice(everything - {p})}
    assert suffice(verdict.support)
    assert not any(suffice(set(verdict.support) - {p}) for p in verdict.support)


@given(arguments())
def test_ask(either_engine, argument):
    premises, statement, atoms = argument.premises, argument.conclusion, argument.atoms
    yes, no = (oracle.entails(premises, formula, atoms) for formula in (statement, ~statement))
    answer = arglogic.ask(premises, statement)
    assert answer.answer == ("inconsistent" if yes and no else "yes" if yes else "no" if no else "unknown")
    if answer.answer == "unknown":
        assert oracle.holds(connect(AND, [*premises, statement]), answer.model)
        assert oracle.holds(connect(AND, [*premises, ~statement]), answer.countermodel)
    elif answer.answer != "inconsistent":
        assert answer.support in supports(Argument(premises, statement if yes else ~statement))


@given(arguments("pqrs"))
def test_sympy_agrees(either_engine, argument):
    premises = sympy.And(*map(arglogic.to_sympy, argument.premises))
    countermodel = sympy.satisfiable(premises & ~arglogic.to_sympy(argument.conclusion), algorithm="dpll2")
    assert (verify(argument).status == "invalid") == bool(countermodel)


@given(formulas("pqrs"))
def test_sympy_round_trip(formula):
    back = arglogic.from_sympy(arglogic.to_sympy(formula))
    assert oracle.models(back, formula.atoms) == oracle.models(formula, formula.atoms)


@given(small)
def test_dependent_literals(formula):
    expected = {atom(name) if value else ~atom(name) for name, value in oracle.dependent_literals(formula)}
    assert arglogic.dependent_literals(formula) == expected


@given(formulas("pqrs", 12) | contingent("pqrs"))
def test_prime_implicates(formula):
    found = [oracle.models(clause, formula.atoms) for clause in arglogic.prime_implicates(formula)]
    assert len(set(found)) == len(found)
    assert set(found) == oracle.prime_implicates(formula, formula.atoms)


@settings(max_examples=200)
@given(small)
def test_count_and_list_consequences(formula):
    expected = oracle.consequences(formula, formula.atoms)
    assert arglogic.count_consequences(formula) == len(expected)
    listed = [oracle.models(consequence, formula.atoms) for consequence in arglogic.consequences(formula)]
    assert len(listed) == len(expected)
    assert set(listed) == expected


@settings(max_examples=8)
@given(st.sets(st.integers(0, 127).filter(lambda point: point.bit_count() >= 2), min_size=2, max_size=5))
def test_interval_sums_agree_with_branching(generators):
    region = [point for point in range(128) if any(point & low == low for low in generators)]
    with patch("arglogic.logic.counting.antichains._FEW_POINTS", 128):
        assert count_by_intervals(region, Budget()) == count_up_sets(generators, 7, Budget())


@given(st.lists(formulas("pq", 4), min_size=8, max_size=20), st.booleans())
def test_classes_are_the_equivalence_classes(cores, crowded):
    # Behind a long conjunction, every formula has the same values under random assignments.
    guard = connect(AND, (atom(f"g{n}") for n in range(20 if crowded else 0)))
    classes = Classes(10**6)
    numbers = [classes.add(guard & core) for core in (*cores, *map(reworded, cores))]
    tables = [oracle.models(core, ("p", "q")) for core in cores * 2]
    assert len(set(numbers)) == len(set(tables)) == len(set(zip(numbers, tables, strict=True)))


@given(st.data(), arguments(), arguments(), st.permutations("pqrxyz"))
def test_renaming_and_reordering_change_nothing(data, a, b, new_names):
    renaming = dict(zip("pqr", map(atom, new_names), strict=False))

    def disguised(argument):
        premises = data.draw(st.permutations([substitute_by_name(premise, renaming) for premise in argument.premises]))
        return Argument(premises, substitute_by_name(argument.conclusion, renaming))

    assert verify(disguised(a)).status == verify(a).status
    assert arglogic.similarity(disguised(a), disguised(b)).score == arglogic.similarity(a, b).score
