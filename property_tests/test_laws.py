"""The laws of the similarity, for valid arguments and 0 < σ < 1 (docs/theory.md)."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arglogic import Argument, LogicalEmbedding, gram, similarity, verify
from arglogic.logic.language import AND, atom, connect
from property_tests import oracle
from property_tests.strategies import contingent, rewordings, sigmas, supporting, valid_arguments

both_measures = pytest.mark.parametrize("measure", ["exact", "prime"])

# Over two atoms, arguments often share premises or conclusions; over three they vary more.
valid = valid_arguments("pq") | valid_arguments("pqr")


def conjunction(tokens):
    return connect(AND, map(atom, sorted(tokens)))


def score(a, b, sigma, measure="exact"):
    assert verify(a).status == verify(b).status == "valid"
    return similarity(a, b, sigma, measure).score


@both_measures
@given(valid, sigmas)
def test_maximality(measure, a, sigma):
    assert score(a, a, sigma, measure) == 1


@both_measures
@given(valid, valid, sigmas)
def test_symmetry(measure, a, b, sigma):
    assert score(a, b, sigma, measure) == score(b, a, sigma, measure)


@st.composite
def bridged(draw):
    """Two conjunctions and their union, which brings the triangle close to equality."""
    a, c = draw(st.sets(st.sampled_from("pq"), min_size=1)), draw(st.sets(st.sampled_from("qr"), min_size=1))
    return [Argument(sorted(atoms), conjunction(atoms)) for atoms in (a, a | c, c)]


@both_measures
@given(st.lists(valid, min_size=3, max_size=3) | bridged(), sigmas)
def test_triangle_inequality(measure, three, sigma):
    sides = sorted(score(a, b, sigma, measure) for a, b in combinations(three, 2))
    assert 1 + sides[0] >= sides[1] + sides[2]


@both_measures
@given(st.lists(valid, min_size=3, max_size=10), sigmas)
def test_positive_semi_definite(measure, corpus, sigma):
    assert np.linalg.eigvalsh(gram(corpus, sigma, measure)).min() > -1e-12


@both_measures
@given(st.data(), valid, valid, sigmas)
def test_faithfulness(measure, data, a, b, sigma):
    assert score(a, data.draw(rewordings(a)), sigma, measure) == 1
    assert (score(a, b, sigma, measure) == 1) == oracle.equivalent_arguments(a, b)


@both_measures
@given(st.data(), valid, valid, sigmas)
def test_substitution(measure, data, a, c, sigma):
    b = data.draw(rewordings(a))
    assert score(a, b, sigma, measure) == 1
    assert score(a, c, sigma, measure) == score(b, c, sigma, measure)


@both_measures
@given(valid, valid_arguments("xyz"), sigmas)
def test_minimality(measure, a, b, sigma):
    assert score(a, b, sigma, measure) == 0


@both_measures
@given(st.sets(st.sampled_from("bcd")), st.sets(st.sampled_from("efg")), contingent(), contingent("xy"), sigmas)
def test_non_zero(measure, ours, theirs, first, second, sigma):
    assert score(supporting({"a", *ours}, first), supporting({"a", *theirs}, second), sigma, measure) > 0


def subsets(pool):
    return st.sets(st.sampled_from(sorted(pool))) if pool else st.just(set())


def proper_subsets(pool):
    return st.sets(st.sampled_from(sorted(pool)), max_size=len(pool) - 1)


@st.composite
def nested(draw, strict):
    """Sets A, B and C with A∩C ⊆ A∩B (condition 2) and B∖A ⊆ C∖A (condition 3)."""
    a = draw(st.sets(st.sampled_from("abc"), min_size=1, max_size=2))
    a_and_b = draw(st.sets(st.sampled_from(sorted(a)), min_size=1))
    a_and_c = draw((proper_subsets if strict == "2" else subsets)(a_and_b))
    c_only = draw(st.sets(st.sampled_from("de"), min_size=1))
    b_only = draw((proper_subsets if strict == "3" else subsets)(c_only))
    if strict == "3":
        a_and_c = a_and_c | {min(a_and_b)}
    return a, a_and_b | b_only, a_and_c | c_only


def assert_ordered(closer, further, strict):
    assert closer > further if strict else closer >= further


@both_measures
@pytest.mark.parametrize("strict", [None, "2", "3"])
@given(st.data(), sigmas)
def test_monotony_where_a_and_b_conclude_the_same(measure, strict, data, sigma):
    a, b, c = data.draw(nested(strict))
    # Two minimal supports of one conclusion cannot nest, so a and b each get a premise that the other lacks.
    a, b, c = a | {"f"}, b | {"g"}, c | {"g"}
    either = conjunction(a) | conjunction(b)
    a, b, c = Argument(sorted(a), either), Argument(sorted(b), ~~either), supporting(c, atom("y"))
    assert_ordered(score(a, b, sigma, measure), score(a, c, sigma, measure), strict)


@both_measures
@pytest.mark.parametrize("strict", [None, "2", "3"])
@given(st.data(), sigmas)
def test_monotony_where_a_and_c_conclude_nothing_in_common(measure, strict, data, sigma):
    a, b, c = data.draw(nested(strict))
    # a and c each need all their premises to reach an atom of their own; b concludes its conjunction.
    a, c = supporting(a, atom("x")), supporting(c, atom("y"))
    b = Argument(sorted(b), conjunction(b))
    assert_ordered(score(a, b, sigma, measure), score(a, c, sigma, measure), strict)


@st.composite
def dominating_conclusions(draw, strict):
    """Conclusions whose consequences nest as in conditions 2 and 3, and premises that b and c both need."""
    if strict == "2":
        # b concludes w, over a's atoms; c concludes a disjunction that a's literals cannot write.
        w, extra = draw(contingent("pq")), draw(contingent("x"))
        return w & extra, w, w | atom("y"), [w]
    # c strengthens b by an atom that a lacks.
    b, extra = draw(contingent("pq")), draw(contingent("x"))
    a = b & extra if strict else draw(contingent("pqx"))
    return a, b, b & atom("y"), [b & atom("y")]


@pytest.mark.parametrize("strict", [None, "2", "3"])
@given(st.data(), st.sets(st.sampled_from("ab")), sigmas)
def test_dominance(strict, data, tokens, sigma):
    *conclusions, premises = data.draw(dominating_conclusions(strict))
    of_a, of_b, of_c = (oracle.consequences(conclusion, tuple("pqxy")) for conclusion in conclusions)
    assert of_a & of_c <= of_a & of_b and of_b - of_a <= of_c - of_a
    assert strict != "2" or of_a & of_c < of_a & of_b
    assert strict != "3" or (of_b - of_a < of_c - of_a and of_a & of_c)
    a = supporting(tokens, conclusions[0])
    b, c = (Argument(premises, conclusion) for conclusion in conclusions[1:])
    assert_ordered(score(a, b, sigma), score(a, c, sigma), strict)


@both_measures
@given(st.data(), st.lists(valid, min_size=2, max_size=6), sigmas)
def test_no_loss(measure, data, corpus, sigma):
    corpus = [*corpus, data.draw(rewordings(corpus[0]))]
    vectors = LogicalEmbedding(None, sigma, measure).fit_transform(corpus)
    for (a, u), (b, v) in combinations(zip(corpus, vectors, strict=True), 2):
        assert (np.linalg.norm(u - v) < 1e-6) == oracle.equivalent_arguments(a, b)


@given(st.lists(valid, min_size=2, max_size=6), valid_arguments("xy"), valid_arguments("uv"), sigmas)
def test_strangers_land_on_one_point(corpus, a, b, sigma):
    u, v = LogicalEmbedding(None, sigma).fit(corpus).transform([a, b])
    assert np.allclose(u, v)
