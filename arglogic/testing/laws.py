"""Each law of docs/theory.md, as the cases that meet its conditions and a test of one case."""

from collections.abc import Callable, Sequence
from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from arglogic.kernel.matrices import Matrix
from arglogic.kernel.pca import principal_components
from arglogic.logic.solving import equivalent
from arglogic.logic.syntax import Argument
from arglogic.testing.orders import Ordered, by_consequences, by_premises
from arglogic.testing.strategies import (
    contingent,
    equivalent_pairs,
    over_few_atoms,
    pairs,
    reworded,
    supporting,
    triples,
    valid_arguments,
)

Score = Callable[[Argument, Argument], float]
Case = Sequence[Argument]

_ROUNDING = 1e-9  # two scores that are this close are the same
_SAME_POINT = 1e-6


class Law(NamedTuple):
    cases: SearchStrategy[Any]
    fault: Callable[[Score, Any], str | None]
    """What is wrong with the scores of a case, whose arguments it calls a, b, c and so on."""


def _maximality(sim: Score, case: Case) -> str | None:
    score = sim(case[0], case[0])
    return None if _is_close(score, 1) else f"sim(a, a) = {score:g}"


def _symmetry(sim: Score, case: Case) -> str | None:
    a, b = case
    return None if _is_close(sim(a, b), sim(b, a)) else f"sim(a, b) = {sim(a, b):g}, and sim(b, a) = {sim(b, a):g}"


def _triangle(sim: Score, case: Case) -> str | None:
    for (x, first), (y, between), (z, last) in permutations(zip("abc", case, strict=True)):
        direct, around = 1 + sim(first, last), sim(first, between) + sim(between, last)
        if direct < around - _ROUNDING:
            return f"1 + sim({x}, {z}) = {direct:g}, and sim({x}, {y}) + sim({y}, {z}) = {around:g}"
    return None


def _positive_semi_definite(sim: Score, case: Case) -> str | None:
    least = np.linalg.eigvalsh(_gram(sim, case)).min()
    return None if least > -_ROUNDING else f"their Gram matrix has the eigenvalue {least:.3g}"


def _faithfulness(sim: Score, case: Case) -> str | None:
    a, b = case
    if _is_close(sim(a, b), 1) == _are_equivalent(a, b):
        return None
    return f"sim(a, b) = {sim(a, b):g}, and they are {'' if _are_equivalent(a, b) else 'not '}equivalent"


def _substitution(sim: Score, case: Case) -> str | None:
    a, b, c = case
    if not _is_close(sim(a, b), 1) or _is_close(sim(a, c), sim(b, c)):
        return None
    return f"sim(a, b) = 1, but sim(a, c) = {sim(a, c):g} and sim(b, c) = {sim(b, c):g}"


def _minimality(sim: Score, case: Case) -> str | None:
    return None if _is_close(sim(*case), 0) else f"sim(a, b) = {sim(*case):g}, and they share no atom"


def _non_zero(sim: Score, case: Case) -> str | None:
    return None if sim(*case) > _ROUNDING else f"sim(a, b) = {sim(*case):g}, and they share a class of premises"


def _order(sim: Score, case: Ordered) -> str | None:
    closer, further = sim(case.a, case.b), sim(case.a, case.c)
    if closer > further + _ROUNDING or (_is_close(closer, further) and not case.is_strict):
        return None
    return f"sim(a, b) = {closer:g} should be {'above' if case.is_strict else 'at least'} sim(a, c) = {further:g}"


def _no_loss(sim: Score, case: Case) -> str | None:
    vectors = principal_components(_gram(sim, case), None).coordinates
    for i, j in combinations(range(len(case)), 2):
        coincide = np.linalg.norm(vectors[i] - vectors[j]) < _SAME_POINT
        if coincide != _are_equivalent(case[i], case[j]):
            what = "get one vector, and are not equivalent" if coincide else "are equivalent, and get two vectors"
            return f"{letter(i)} and {letter(j)} {what}"
    return None


def letter(position: int) -> str:
    return chr(ord("a") + position)


def _is_close(first: float, second: float) -> bool:
    return abs(first - second) <= _ROUNDING


def _gram(sim: Score, corpus: Case) -> Matrix:
    """Its symmetric part, which is all that a quadratic form sees."""
    matrix = np.array([[sim(a, b) for b in corpus] for a in corpus])
    symmetric: Matrix = (matrix + matrix.T) / 2
    return symmetric


def _are_equivalent(a: Argument, b: Argument) -> bool:
    def has_all_of(one: Argument, other: Argument) -> bool:
        return all(any(equivalent(theirs, ours) for ours in one.premises) for theirs in other.premises)

    return equivalent(a.conclusion, b.conclusion) and has_all_of(a, b) and has_all_of(b, a)


@st.composite
def _sharing_a_premise(draw: DrawFn) -> Case:
    ours, theirs = draw(st.sets(st.sampled_from("bcd"))), draw(st.sets(st.sampled_from("efg")))
    a, b = supporting({"a", *ours}, draw(contingent())), supporting({"a", *theirs}, draw(contingent("xy")))
    return a, Argument(map(reworded, b.premises), b.conclusion) if draw(st.booleans()) else b


@st.composite
def _with_others(draw: DrawFn, fewest: int, most: int) -> Case:
    """Two arguments that may well score 1, and then some more."""
    return *draw(equivalent_pairs() | pairs()), *draw(st.lists(over_few_atoms(), min_size=fewest, max_size=most))


LAWS = {
    "maximality": Law(st.tuples(over_few_atoms()), _maximality),
    "symmetry": Law(pairs(), _symmetry),
    "triangle inequality": Law(triples(), _triangle),
    "PSD": Law(triples() | st.lists(over_few_atoms(), min_size=3, max_size=10), _positive_semi_definite),
    "faithfulness": Law(equivalent_pairs() | pairs(), _faithfulness),
    "substitution": Law(_with_others(1, 1), _substitution),
    "minimality": Law(st.tuples(over_few_atoms(), valid_arguments("xyz")), _minimality),
    "non-zero": Law(_sharing_a_premise(), _non_zero),
    "monotony": Law(by_premises(), _order),
    "dominance": Law(by_consequences(), _order),
    "no loss": Law(_with_others(0, 4), _no_loss),
}
