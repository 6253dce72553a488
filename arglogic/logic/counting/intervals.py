"""Count the up-sets of a large region of the 7-cube by interval sums, where branching would take hours.

Split on two of the dimensions. An up-set is then four up-sets of the 5-cube, with U00 ⊆ U01, U10 ⊆ U11.
Given the middle two, the outer two range over independent intervals (Wiedemann 1991 did so for the 8-cube).
"""

from collections.abc import Collection
from functools import cache

import numpy as np
from numpy.typing import NDArray

from arglogic.logic.solving import Budget

Masks = NDArray[np.uint32]


def count_by_intervals(region: Collection[int], budget: Budget) -> int:
    low, left, right, high = (sum(1 << (p & 31) for p in region if p >> 5 == quarter) for quarter in range(4))
    up_sets = _up_sets(5)
    lefts, rights, highs = (up_sets[up_sets & np.uint32(bound) == up_sets] for bound in (left, right, high))
    budget.spend(100_000 + len(lefts) * len(rights) // 50)

    # An up-set of the 5-cube is two of the 4-cube, of which there are just 168. So tables can be indexed by halves.
    halves = _up_sets(4)
    meet, join = (np.searchsorted(halves, both.outer(halves, halves)) for both in (np.bitwise_and, np.bitwise_or))

    def indices(masks: Masks) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        return np.searchsorted(halves, masks >> 16), np.searchsorted(halves, masks & 0xFFFF)

    lows = up_sets[up_sets & np.uint32(low) == up_sets]
    below, above = np.zeros((2, len(halves), len(halves)), np.int64)
    below[indices(up_sets)] = [np.count_nonzero(lows & mask == lows) for mask in up_sets]
    above[indices(up_sets)] = [np.count_nonzero(highs & mask == mask) for mask in up_sets]

    upper, lower = indices(rights)
    meets = meet[:, upper] * len(halves), meet[:, lower]
    joins = join[:, upper] * len(halves), join[:, lower]
    return sum(
        int(below.take(meets[0][a] + meets[1][b]) @ above.take(joins[0][a] + joins[1][b]))
        for a, b in zip(*indices(lefts), strict=True)
    )


@cache
def _up_sets(dimensions: int) -> Masks:
    """Every up-set of the cube as a mask of its points, in ascending order."""
    if not dimensions:
        return np.array([0, 1], np.uint32)
    smaller = _up_sets(dimensions - 1)
    upper, lower = np.meshgrid(smaller, smaller, indexing="ij")
    return np.asarray((upper << (1 << dimensions - 1) | lower)[upper & lower == lower], np.uint32)
