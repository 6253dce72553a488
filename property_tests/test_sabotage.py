"""Break the measure on purpose, and see that the tests of the laws notice."""

from fractions import Fraction

import pytest

from arglogic import similarity
from arglogic.kernel.measure import Overlap
from arglogic.logic.counting import Classes, Consequences
from arglogic.testing import check_laws
from arglogic.testing.laws import LAWS


def dice(overlap):
    return Fraction(2 * overlap.shared, overlap.total + overlap.shared)


def share_of_the_left(overlap):
    return Fraction(min(overlap.shared, len(overlap.left)), len(overlap.left))


def all_or_nothing(overlap):
    return Fraction(overlap.shared == overlap.total)


def keeps(law, monkeypatch):
    monkeypatch.setattr("arglogic.testing.checking.LAWS", {law: LAWS[law]})
    return check_laws(similarity)[law].holds


@pytest.mark.parametrize(
    ("term", "law"),
    [
        (dice, "triangle inequality"),
        (share_of_the_left, "symmetry"),
        (all_or_nothing, "non-zero"),
        (all_or_nothing, "dominance"),
    ],
)
def test_another_overlap_than_jaccards(term, law, monkeypatch):
    monkeypatch.setattr(Overlap, "jaccard", property(term))
    assert not keeps(law, monkeypatch)


def test_premises_matched_by_spelling(monkeypatch):
    monkeypatch.setattr(Classes, "_confirm", lambda classes, formula, key: None)
    assert not keeps("faithfulness", monkeypatch)


def test_every_consequence_taken_as_shared(monkeypatch):
    monkeypatch.setattr(Consequences, "shared_with", lambda ours, theirs, work_limit: ours)
    assert not keeps("minimality", monkeypatch)
