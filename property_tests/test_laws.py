"""The laws of the similarity (docs/theory.md), and that `check_laws` catches a measure that breaks one."""

from fractions import Fraction
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arglogic import Argument, InputError, LogicalEmbedding, gram, similarity, verify
from arglogic.testing import check_laws, equivalent_pairs, valid_arguments
from arglogic.testing.laws import LAWS
from arglogic.testing.orders import by_consequences
from arglogic.testing.strategies import over_few_atoms
from property_tests import oracle
from property_tests.strategies import sigmas

corpora = st.lists(over_few_atoms(), min_size=2, max_size=6)


def broken(function, cases=100):
    return {law for law, result in check_laws(function, cases=cases).items() if not result.holds}


@pytest.mark.parametrize("sigma", [Fraction(1, 100), Fraction(1, 2), Fraction(9, 10)])
def test_the_exact_measure_keeps_every_law(sigma):
    results = check_laws(partial(similarity, sigma=sigma), seed=sigma.denominator)
    assert {str(result) for result in results.values()} == {"holds on 100 cases"}


def test_the_prime_measure_keeps_all_but_dominance():
    assert broken(partial(similarity, measure="prime")) == {"dominance"}


def exact(a, b):
    return float(similarity(a, b).score)


def by_spelling(a, b):
    return exact(a, b) if str(a) == str(b) else exact(a, b) / 2


WRONG = {
    "maximality": lambda a, b: 0.9 * exact(a, b),
    "symmetry": lambda a, b: exact(a, b) ** len(a.premises),
    "triangle inequality": lambda a, b: exact(a, b) ** 0.2,
    "PSD": lambda a, b: float(exact(a, b) > 0),
    "faithfulness": by_spelling,
    "substitution": lambda a, b: float(similarity(a, b).premises > 0 or exact(a, b)),
    "minimality": lambda a, b: 0.1 + 0.9 * exact(a, b),
    "non-zero": partial(similarity, sigma=0),
    "monotony": partial(similarity, sigma=0),
    "dominance": partial(similarity, sigma=1),
    "no loss": by_spelling,
}


@pytest.mark.parametrize("law", LAWS)
def test_a_measure_that_breaks_a_law_is_caught(law, monkeypatch):
    monkeypatch.setattr("arglogic.testing.checking.LAWS", {law: LAWS[law]})
    assert broken(WRONG[law]) == {law}


def test_a_counterexample_is_shrunk_and_named():
    found = check_laws(lambda a, b: float(a == b), cases=20)["faithfulness"]
    assert str(found) == "fails: sim(a, b) = 0, and they are equivalent\n  a: " + "\n  b: ".join(
        map(str, found.counterexample)
    )
    assert len(found.counterexample[0].premises) == 1


@pytest.mark.parametrize("value", [None, "1", float("nan")])
def test_a_score_must_be_a_number(value):
    with pytest.raises(InputError, match="finite number"):
        check_laws(lambda a, b: value)


@pytest.mark.parametrize("law", LAWS)
@given(st.data())
def test_every_case_has_only_valid_arguments(law, data):
    case = data.draw(LAWS[law].cases)
    assert {verify(each).status for each in case if isinstance(each, Argument)} == {"valid"}


@given(equivalent_pairs())
def test_equivalent_pairs_differ_only_in_shape(pair):
    assert oracle.equivalent_arguments(*pair) and pair[0] != pair[1]


@given(by_consequences())
def test_the_cases_of_dominance_meet_its_conditions(case):
    a, b, c = (oracle.consequences(argument.conclusion, tuple("pqxy")) for argument in case[:3])
    assert case.b.premises == case.c.premises and a & c <= a & b and b - a <= c - a
    assert not case.is_strict or a & c < a & b or (b - a < c - a and a & c)


@pytest.mark.parametrize("measure", ["exact", "prime"])
@given(corpora, equivalent_pairs(), sigmas)
def test_the_embedding_itself_loses_nothing(measure, corpus, pair, sigma):
    corpus = [*corpus, *pair]
    assert np.linalg.eigvalsh(gram(corpus, sigma=sigma, measure=measure)).min() > -1e-12
    vectors = LogicalEmbedding(None, sigma, measure).fit_transform(corpus)
    for (a, u), (b, v) in combinations(zip(corpus, vectors, strict=True), 2):
        assert (np.linalg.norm(u - v) < 1e-6) == oracle.equivalent_arguments(a, b)


@given(corpora, valid_arguments("xy"), valid_arguments("uv"), sigmas)
def test_strangers_land_on_one_point(corpus, a, b, sigma):
    u, v = LogicalEmbedding(None, sigma).fit(corpus).transform([a, b])
    assert np.allclose(u, v)


@given(corpora, corpora)
def test_a_function_and_two_lists_give_the_same_matrix(rows, columns):
    whole = gram([*rows, *columns])[: len(rows), len(rows) :]
    assert np.allclose(gram(rows, columns), whole) and np.allclose(gram(rows, columns, similarity), whole)
