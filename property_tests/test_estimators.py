"""The NLI estimators keep their laws whatever the judge says."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arglogic import NLIMeasure, Passage, gram, similarity
from arglogic.kernel.partition import bounded_classes
from arglogic.kernel.similarity import weigh
from property_tests.strategies import sigmas
from tests.scripted import AsGiven, Scripted

CLAUSES = list("abcdef")
judges = st.sets(st.sampled_from(list(permutations(CLAUSES, 2))), max_size=30).map(lambda pairs: Scripted(*pairs))
clauses = st.lists(st.sampled_from(CLAUSES), max_size=3)
passages = st.builds(
    lambda n, p, c: Passage(f"text {n}", premises=p, claim=";".join(c)), st.integers(0, 2), clauses, clauses
)
corpora = st.lists(passages, min_size=3, max_size=7)
every_estimator = pytest.mark.parametrize("estimator", ["closure", "global", "pairwise"])


@pytest.fixture(scope="module", autouse=True)
def small_classes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("arglogic.nl.debate.estimators.CLASS_LIMIT", 2)  # so that components do get cut
        yield


@every_estimator
@given(judges, corpora, sigmas)
def test_symmetry_and_maximality(estimator, judge, corpus, sigma):
    measure = NLIMeasure(estimator, judge, AsGiven())
    matrix = gram(corpus, sigma, measure)
    assert np.array_equal(matrix, matrix.T)
    np.testing.assert_allclose(matrix.diagonal(), 1)
    a, b, *_ = corpus
    assert similarity(a, b, sigma, measure).score == similarity(b, a, sigma, measure).score
    assert similarity(a, a, sigma, measure).score == 1


@pytest.mark.parametrize("estimator", ["closure", "global"])
@given(judges, corpora, sigmas)
def test_psd_and_the_triangle_inequality(estimator, judge, corpus, sigma):
    matrix = gram(corpus, sigma, NLIMeasure(estimator, judge, AsGiven()))
    assert np.linalg.eigvalsh(matrix).min() > -1e-12
    assert (1 + matrix[:, None, :] >= matrix[:, :, None] + matrix[None, :, :] - 1e-12).all()


@every_estimator
@given(judges, corpora, corpora, sigmas)
def test_traces_and_placing_agree_with_the_matrix(estimator, judge, corpus, unseen, sigma):
    fitted = NLIMeasure(estimator, judge, AsGiven()).fit(corpus)
    matrix = weigh(fitted, sigma)
    for factored, term in zip(fitted.factors() or (), fitted.terms(), strict=False):
        np.testing.assert_allclose([factored @ unit for unit in np.eye(len(corpus))], term, atol=1e-13)
    premises, conclusions = fitted.compare(0, 1)
    assert matrix[0, 1] == pytest.approx(float(sigma * premises.jaccard + (1 - sigma) * conclusions.jaccard))
    np.testing.assert_allclose(weigh(fitted, sigma, [*corpus, *unseen])[: len(corpus)], matrix)
    np.testing.assert_allclose(weigh(fitted, sigma, [unseen[0], *corpus])[0], weigh(fitted, sigma, unseen[:1])[0])


@given(st.sets(st.tuples(st.integers(0, 24), st.integers(0, 24)), min_size=10, max_size=80), st.integers(1, 6))
def test_bounded_classes_are_a_partition(edges, limit):
    neighbours = {n: {m for a, b in edges for m in (a, b) if n in (a, b) and m != n} for n in range(25)}
    classes = list(bounded_classes(range(25), neighbours, limit))
    assert sorted(node for members in classes for node in members) == list(range(25))
    assert max(map(len, classes)) <= limit
