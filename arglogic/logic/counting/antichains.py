"""Count the up-sets of a region of the Boolean cube. For the whole cube this is Dedekind's problem."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from math import prod
from typing import TypeAlias

from arglogic.errors import LimitError
from arglogic.logic.solving import Budget

_FEW_POINTS = 80  # of the 7-cube's 128; with these, branching is the cheaper way


Estimate: TypeAlias = Callable[[list[int]], int]
"""A bound on the up-sets of some points."""


def count_up_sets(generators: Collection[int], dimensions: int, budget: Budget) -> int:
    """How many up-sets lie within the region above the `generators`. A point is a bitmask."""
    region = _region(generators, dimensions, budget)
    if dimensions == 7 and len(region) > _FEW_POINTS:
        from arglogic.logic.counting.intervals import count_by_intervals

        return count_by_intervals(region, budget)
    return _branch(region, *_order(region, dimensions, budget), budget, None)


def bound_up_sets(generators: Collection[int], dimensions: int, set_up: Budget, work_limit: int) -> tuple[int, int]:
    """Branch as far as the limit allows, and bound each part that is left from below and from above."""
    with suppress(LimitError):
        count = count_up_sets(generators, dimensions, Budget(work_limit=work_limit))
        return count, count
    region = _region(generators, dimensions, set_up)
    order = _order(region, dimensions, set_up)
    low, high = (
        _branch(region, *order, Budget(work_limit=1 + work_limit // 8), bound) for bound in (_at_least, _at_most)
    )
    return low, high


def _at_least(points: list[int]) -> int:
    """The points of one rank are an antichain, and each subset of it generates another up-set."""
    return 1 + sum((1 << width) - 1 for width in Counter(point.bit_count() for point in points).values())


def _at_most(points: list[int]) -> int:
    """An up-set is fixed by where it starts in each chain of a partition."""
    chains: list[list[int]] = []
    for point in sorted(points, key=int.bit_count):
        below = (chain for chain in chains if chain[-1] & point == chain[-1])
        if chain := max(below, key=len, default=None):
            chain.append(point)
        else:
            chains.append([point])
    return prod(len(chain) + 1 for chain in chains)


def _branch(points: list[int], above: list[int], below: list[int], budget: Budget, estimate: Estimate | None) -> int:
    """An up-set either holds a pivot and all above it, or lacks the pivot and all below it."""
    comparable = [up | down for up, down in zip(above, below, strict=True)]
    cost = 1 + len(above) // 512  # sets of points are bitmasks too, and long ones are slower
    counts: dict[int, int] = {}
    splits: dict[int, tuple[list[int], list[int]]] = {}
    whole = _components((1 << len(above)) - 1, comparable)
    stack = list(whole)
    while stack:
        part = stack[-1]
        if part in counts:
            stack.pop()
        elif part in splits:
            counts[part] = sum(prod(counts[piece] for piece in side) for side in splits.pop(part))
        elif estimate and not budget.allows(cost * part.bit_count()):
            counts[part] = estimate([points[member] for member in _members(part)])
        else:
            budget.spend(cost * part.bit_count())
            pivot = max(_members(part), key=lambda p: (above[p] & part).bit_count() * (below[p] & part).bit_count())
            holding = _components(part & ~above[pivot], comparable)
            lacking = _components(part & ~below[pivot], comparable)
            splits[part] = holding, lacking
            stack += holding + lacking
    return prod(counts[part] for part in whole)


def _region(generators: Collection[int], dimensions: int, budget: Budget) -> list[int]:
    """The points above some generator, built upwards so that a small region of a large cube is cheap."""
    points = set(generators)
    for dimension in range(dimensions):
        budget.spend(len(points) * 2)
        points |= {point | 1 << dimension for point in points}
    return sorted(points)


def _order(points: list[int], dimensions: int, budget: Budget) -> tuple[list[int], list[int]]:
    """For each point, the sets of points above and below it, itself included."""
    budget.spend(len(points) * (dimensions + len(points) // 64))
    index = {point: position for position, point in enumerate(points)}
    steps_up = [
        (position, index[point | 1 << dimension])
        for position, point in enumerate(points)
        for dimension in range(dimensions)
        if not point >> dimension & 1
    ]
    above = [1 << position for position in range(len(points))]
    below = above.copy()
    for lower, upper in steps_up:
        below[upper] |= below[lower]
    for lower, upper in reversed(steps_up):
        above[lower] |= above[upper]
    return above, below


def _components(points: int, comparable: list[int]) -> list[int]:
    components = []
    while points:
        rest = points
        frontier = points & -points
        rest ^= frontier
        while frontier and rest:
            last = frontier.bit_length() - 1
            reached = comparable[last] & rest
            rest ^= reached
            frontier ^= reached | 1 << last
        components.append(points ^ rest)
        points = rest
    return components


def _members(points: int) -> Iterator[int]:
    while points:
        last = points.bit_length() - 1
        yield last
        points ^= 1 << last
