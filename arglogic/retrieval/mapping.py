"""The best admissible mapping of one graph onto another, by A* (Bergmann and Gil 2014).

A mapping is one-to-one and may leave nodes out. It scores each mapped node's similarity, and for each
edge that it keeps, the mean of its ends' similarities. A graph is its adjacency matrix here.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import linear_sum_assignment, milp

from arglogic.kernel.matrices import Indices, Matrix
from arglogic.logic.solving import Budget

UNMAPPED = -1
_ROUNDING = 1e-9

Mask = NDArray[np.bool_]


class Problem(NamedTuple):
    query: Matrix
    case: Matrix
    nodes: Matrix
    """The similarity of each query node to each case node. It is negative where they are of different types."""

    def similarity(self, images: Sequence[int]) -> float:
        """Of a mapping, as a share of the query's nodes and edges."""
        ours = [node for node, image in enumerate(images) if image != UNMAPPED]
        theirs = [images[node] for node in ours]
        kept = self.query[ours][:, ours] * self.case[theirs][:, theirs]
        return float(self.nodes[ours, theirs] @ (1 + (kept.sum(axis=0) + kept.sum(axis=1)) / 2)) / size_of(self.query)


class Mapped(NamedTuple):
    similarity: float
    images: tuple[int, ...]


def size_of(graph: Matrix) -> float:
    """Its nodes and edges."""
    return len(graph) + float(graph.sum())


def ceilings(query: Matrix, nodes: Matrix, into: Matrix, out_of: Matrix) -> Matrix:
    """The most that each pair of nodes can add, if the case's have so many edges into them and out of them."""
    edges = np.minimum.outer(query.sum(axis=0), into) + np.minimum.outer(query.sum(axis=1), out_of)
    most: Matrix = nodes * (1 + edges / 2)
    return most


def assignment(gains: Matrix) -> tuple[float, list[int]]:
    """The most that a one-to-one choice of pairs can gain, and each row's column."""
    images, total = [UNMAPPED] * len(gains), 0.0
    for row, column in zip(*linear_sum_assignment(gains.clip(0), maximize=True), strict=True):
        if (gain := gains[row, column]) >= 0:
            images[row], total = int(column), total + gain
    return float(total), images


def best_mapping(problem: Problem, budget: Budget, floor: float = 0) -> Mapped:
    """The best mapping if it reaches the floor, and otherwise some mapping below the floor.

    A state is the set of pairs of nodes that are still allowed. Its estimate is that of `_relaxed`, which is so
    tight that most searches end at their first state.
    """
    query, case, nodes = problem
    budget.spend(100 + nodes.size // 4)
    most, images = assignment(ceilings(query, nodes, case.sum(axis=0), case.sum(axis=1)))
    best = Mapped(problem.similarity(images), tuple(images))
    order = count()
    frontier = [(-most / size_of(query), next(order), nodes >= 0)]
    while frontier and -frontier[0][0] > max(best.similarity + _ROUNDING, floor - _ROUNDING):
        *_, allowed = heapq.heappop(frontier)
        estimate, shares = _relaxed(problem, allowed, budget)
        _, images = assignment(np.where(nodes >= 0, shares, -1))
        best = max(best, Mapped(problem.similarity(images), tuple(images)))
        for narrower in _branches(allowed, shares):
            heapq.heappush(frontier, (-estimate, -next(order), narrower))
    return best


def _branches(allowed: Mask, shares: Matrix) -> Iterator[Mask]:
    """Rule out the most contested pair, or else its rivals. With no contest, the shares are a mapping already."""
    rivals = shares.sum(axis=0) + shares.sum(axis=1, keepdims=True) - 2 * shares
    contest = np.minimum(shares, rivals)
    if contest.max() > _ROUNDING:
        node, image = np.unravel_index(contest.argmax(), contest.shape)
        without, alone = allowed.copy(), allowed.copy()
        without[node, image] = alone[node] = alone[:, image] = False
        alone[node, image] = True
        yield from (without, alone)


def _relaxed(problem: Problem, allowed: Mask, budget: Budget) -> tuple[float, Matrix]:
    """The best score if a node may be shared out among images, and those shares: a linear program (Klau 2009).

    There is a variable for each pair of nodes, and for each pair of edges. Of the latter, those that have one edge
    and one pair of ends in common get no more than that pair's share.
    """
    query, case, nodes = problem
    budget.spend(int(query.sum() * case.sum()) // 10)
    ours, theirs = np.argwhere(query), np.argwhere(case)
    a, b = np.nonzero(allowed[np.ix_(ours[:, 0], theirs[:, 0])] & allowed[np.ix_(ours[:, 1], theirs[:, 1])])
    node, image = np.nonzero(allowed)
    pairs, width = np.arange(len(node)), len(node) + len(a)
    budget.spend(2000 + 20 * width + width**2 // 200)
    ends = np.cumsum(allowed).reshape(allowed.shape)[ours[a], theirs[b]] - 1
    gains = np.concatenate([nodes[allowed], nodes[allowed][ends].mean(axis=1)])

    def sums(groups: Indices, variables: Indices, size: int) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(groups)), (groups, variables)), shape=(size, width))

    one_to_one = [sums(node, pairs, len(query)), sums(image, pairs, len(case))]
    with_ends = []
    for edge, end in product((a, b), ends.T):
        keys, groups = np.unique(edge * width + end, return_inverse=True)
        kept = sums(groups, np.arange(len(node), width), len(keys))
        with_ends.append(kept - sums(np.arange(len(keys)), keys % width, len(keys)))
    sides = sparse.vstack(one_to_one + with_ends)
    solution = milp(-gains, constraints=(sides, -np.inf, np.arange(sides.shape[0]) < len(query) + len(case)))
    shares: Matrix = np.zeros(nodes.shape)
    shares[allowed] = solution.x[pairs]
    return -solution.fun / size_of(query), shares
