"""Break the measure on purpose, and see that the tests of the laws notice."""

from fractions import Fraction

import pytest

from arglogic.kernel.measure import Overlap
from arglogic.logic.counting import Classes, Consequences
from property_tests import test_laws as laws


def dice(overlap):
    return Fraction(2 * overlap.shared, overlap.total + overlap.shared)


def share_of_the_left(overlap):
    return Fraction(min(overlap.shared, len(overlap.left)), len(overlap.left))


def all_or_nothing(overlap):
    return Fraction(overlap.shared == overlap.total)


@pytest.mark.parametrize(
    ("term", "law", "settings"),
    [
        (dice, laws.test_triangle_inequality, ["exact"]),
        (share_of_the_left, laws.test_symmetry, ["exact"]),
        (all_or_nothing, laws.test_non_zero, ["exact"]),
        (all_or_nothing, laws.test_dominance, ["3"]),
    ],
)
def test_another_overlap_than_jaccards(term, law, settings, monkeypatch):
    monkeypatch.setattr(Overlap, "jaccard", property(term))
    with pytest.raises(AssertionError):
        law(*settings)


def test_premises_matched_by_spelling(monkeypatch):
    monkeypatch.setattr(Classes, "_confirm", lambda classes, formula, key: None)
    with pytest.raises(AssertionError):
        laws.test_faithfulness("exact")


def test_every_consequence_taken_as_shared(monkeypatch):
    monkeypatch.setattr(Consequences, "shared_with", lambda ours, theirs, work_limit: ours)
    with pytest.raises(AssertionError):
        laws.test_minimality("exact")
