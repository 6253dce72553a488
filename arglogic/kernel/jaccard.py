"""Jaccard overlaps of all rows with all columns."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np
from scipy import sparse

from arglogic.errors import LimitError
from arglogic.kernel.counting import Counted, Counting
from arglogic.kernel.matrices import Indices, Matrix
from arglogic.logic.counting import Bounds, Consequences, Literal

_FEW_LITERALS = 3

T = TypeVar("T", bound=Hashable)


class LooseBoundsError(LimitError):
    def __init__(self, culprits: Collection[Counted] = ()) -> None:
        super().__init__("the bounds on an overlap of its conclusion are further apart than the tolerance")
        self.culprits = culprits


def set_jaccard(rows: Sequence[Collection[Hashable]], columns: Sequence[Collection[Hashable]]) -> Matrix:
    """J for sets that are listed in full."""
    members = incidence([*rows, *columns])
    sizes = np.diff(members.indptr)
    row_sizes, column_sizes = sizes[: len(rows)], sizes[len(rows) :]
    overlaps: Matrix = (members[: len(rows)] @ members[len(rows) :].T).toarray()
    for shared, size in zip(overlaps, row_sizes, strict=True):
        shared[:] = shared / (size + column_sizes - shared) if size else column_sizes == 0
    return overlaps


def incidence(sets: Sequence[Collection[Hashable]]) -> sparse.csr_array:
    """A row for each set, and a column for each member."""
    members, columns = distinct(member for members in sets for member in members)
    starts = np.cumsum([0, *map(len, sets)])
    return sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(sets), len(members)))


def consequence_jaccard(rows: Sequence[Counted], columns: Sequence[Counted], counting: Counting) -> Matrix:
    """J for sets of consequences, which are counted and never listed.

    Two conclusions meet only within the literals they share. So each set of shared literals gives one
    block of the matrix, in which conclusions with the same projection and count are treated once.
    Larger sets are written later, which leaves each pair with the value for all that it shares.
    """
    rows, row_of = distinct(rows)
    columns, column_of = distinct(columns)
    left, right = _Projections(rows), _Projections(columns)
    overlaps: Matrix = np.zeros((len(rows), len(columns)))
    for literals in sorted(left.intersections(right), key=len):
        ours, theirs = left.onto(literals), right.onto(literals)
        for projection, (row_indices, row_counts, row_kinds) in ours.items():
            for other, (column_indices, column_counts, column_kinds) in theirs.items():
                shared = counting.shared(projection, other).size
                block = np.array([[counting.jaccard(shared, a, b) for b in column_counts] for a in row_counts])
                overlaps[np.ix_(row_indices, column_indices)] = block[np.ix_(row_kinds, column_kinds)]
    position = {conclusion: index for index, conclusion in enumerate(columns)}
    for row, conclusion in zip(overlaps, rows, strict=True):
        if conclusion in position:
            row[position[conclusion]] = 1
    if counting.tolerance is not None and np.isnan(overlaps).any():
        pairs = ((rows[row], columns[column]) for row, column in np.argwhere(np.isnan(overlaps)))
        raise LooseBoundsError(
            {max(pair, key=lambda conclusion: conclusion.size.high - conclusion.size.low) for pair in pairs}
        )
    return overlaps.take(row_of, axis=0).take(column_of, axis=1)


class _Projections:
    def __init__(self, counted: Sequence[Counted]) -> None:
        self._conclusions = conclusions = [conclusion.consequences for conclusion in counted]
        self._counts = [conclusion.size for conclusion in counted]
        self._having: defaultdict[Literal, set[int]] = defaultdict(set)
        for index, conclusion in enumerate(conclusions):
            for literal in conclusion.literals:
                self._having[literal].add(index)

    def intersections(self, other: "_Projections") -> set[frozenset[Literal]]:
        """Sets of literals that include all that any two different conclusions share, if that holds a consequence."""
        found: set[frozenset[Literal]] = set()
        for conclusion in self._conclusions:
            if len(conclusion.literals) <= _FEW_LITERALS:
                # Trying each subset is cheaper than visiting all who have a common literal.
                literals = conclusion.literals
                subsets = {frozenset(s) for n in range(len(literals)) for s in combinations(literals, n + 1)} - found
                found.update(s for s in subsets if conclusion.within(s).implicates and other._has_rival(s, conclusion))
                continue
            partners = set().union(*(other._having[literal] for literal in conclusion.literals))
            shared = {conclusion.literals & other._conclusions[index].literals for index in partners}
            found.update(s for s in shared - found if any(map(s.issuperset, conclusion.implicates)))
        return found

    def _has_rival(self, literals: frozenset[Literal], conclusion: Consequences) -> bool:
        """Whether any other conclusion depends on all these literals."""
        fewest = min((self._having[literal] for literal in literals), key=len)
        others = (self._conclusions[index] for index in fewest)
        return any(literals <= other.literals and other != conclusion for other in others)

    def onto(self, literals: frozenset[Literal]) -> dict[Consequences, tuple[list[int], list[Bounds], Indices]]:
        """By projection: the conclusions that have it, their distinct counts, and which count is whose."""
        postings = sorted((self._having[literal] for literal in literals), key=len)
        groups = defaultdict(list)
        for index in set.intersection(*postings):
            projection = self._conclusions[index].within(literals)
            if projection.implicates:
                groups[projection].append(index)
        return {
            projection: (indices, *distinct(self._counts[index] for index in indices))
            for projection, indices in groups.items()
        }


def distinct(values: Iterable[T]) -> tuple[list[T], Indices]:
    """The distinct values, and each value's position among them."""
    numbers: dict[T, int] = {}
    positions = np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.intp)
    return list(numbers), positions
