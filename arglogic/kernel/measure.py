"""What the kernel asks of a measure: how far two items' premises and conclusions overlap."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol, runtime_checkable

from arglogic.kernel.matrices import Factored, Matrix


@dataclass(frozen=True)
class Match:
    """Statements of two items that count as one.

    Attributes:
        left: Their positions in the one.
        right: Those in the other.

    Example:
        >>> similarity("p, q |- q", "q |- q").matched
        (Match(left=(1,), right=(0,)),)
    """

    left: tuple[int, ...]
    right: tuple[int, ...]


@dataclass(frozen=True)
class Link:
    """A judge's finding that one statement entails another."""

    premise: str
    hypothesis: str
    probability: float
    reason: str = ""


@dataclass(frozen=True)
class Overlap:
    """One term of a similarity: `shared` of `total` classes, and the statements behind them.

    Attributes:
        shared: How many classes both items have.
        total: How many either has. If none, the term is 1.
        left: The one item's statements.
        right: The other's.
        matches: Which of them count as one.

    Example:
        >>> Overlap(1, 2, ("p", "q"), ("q",), (Match((1,), (0,)),)).unmatched
        ((0,), ())
    """

    shared: int
    total: int
    left: tuple[str, ...]
    right: tuple[str, ...]
    matches: tuple[Match, ...] = ()
    examples: tuple[str, ...] = ()
    """The first few shared classes, where these are consequences and not the statements themselves."""
    links: tuple[Link, ...] = ()
    """Where a judge decides: the entailments that it found between the two sides."""
    inferred: tuple[tuple[int, ...], ...] = ((), ())
    """For each side, the positions of statements that its text leaves unsaid."""
    exact: bool = True
    """If not, `shared` is a lower bound and `total` an upper one, and their ratio is within the tolerance."""
    weights: tuple[int, ...] = ()
    """Where classes are weighted: each match's part of `shared`. Then `examples` are texts that both are near."""
    sides: tuple[float | None, ...] = ()
    """Where the sides of a debate are weighted: for each of the two, the probability that it is for its topic."""

    @property
    def jaccard(self) -> Fraction:
        return Fraction(self.shared, self.total) if self.total else Fraction(1)

    @property
    def unmatched(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The positions on each side that are in no match."""
        left = set(range(len(self.left))).difference(*(match.left for match in self.matches))
        right = set(range(len(self.right))).difference(*(match.right for match in self.matches))
        return tuple(sorted(left)), tuple(sorted(right))


class Corpus(Protocol):
    """Items that a `Measure` has prepared, as its `fit` returns them.

    Example:
        >>> ExactMeasure().fit(["p |- p", "p, q |- q"]).terms()[0].tolist()
        [[1.0, 0.5], [0.5, 1.0]]
    """

    def terms(self, others: Sequence[Any] | None = None) -> tuple[Matrix, Matrix]:
        """Two new arrays of floats, for the premises and the conclusions, with a column for each item.

        Args:
            others: The items for the rows, which by default are the corpus's own. The corpus does not change.
        """

    def factors(self) -> tuple[Factored, Factored] | None:
        """The two terms in a form that multiplies in linear time. A measure of your own returns None."""

    def compare(self, left: int, right: int) -> tuple[Overlap, Overlap]:
        """The overlaps behind one entry of each term.

        Args:
            left: An item's position.
            right: Another's.
        """


@runtime_checkable
class Measure(Protocol):
    """What decides which statements are the same. Write these two methods to use a measure of your own.

    Example:
        >>> isinstance(PrimeMeasure(), Measure)
        True
    """

    def compare(self, left: Any, right: Any) -> tuple[Overlap, Overlap]:
        """The overlap of two items' premises, and that of their conclusions.

        Args:
            left: An item of the kind that the measure takes.
            right: Another.
        """

    def fit(self, items: Sequence[Any]) -> Corpus:
        """Prepare the items for comparing all with all.

        Args:
            items: The corpus.

        Returns:
            What gives their two terms as matrices, and the trace of any pair.
        """
