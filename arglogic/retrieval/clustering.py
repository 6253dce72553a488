"""Agglomerative clustering with a dynamic tree cut (after Langfelder, Zhang and Horvath 2008)."""

import warnings
from collections.abc import Iterator
from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from arglogic.kernel.matrices import Indices, Matrix
from arglogic.retrieval.space import cosines

BLOCK = 2000
"""The most items whose distances are held at once."""


class Cut(NamedTuple):
    height: float
    """Branches never join above this distance."""
    gap: float
    """Below it, a branch stays a cluster of its own if it joins another this far above the scatter of its core."""


def tree(distances: Matrix) -> Matrix:
    """The dendrogram by average linkage."""
    merges: Matrix = linkage(squareform(distances, checks=False), "average")
    return merges


def dynamic_cut(distances: Matrix, cut: Cut) -> list[list[int]]:
    """Go up the dendrogram, and keep apart the branches whose shape marks them as clusters."""
    # A branch is its clusters so far. Each lists its members as they joined, so that its core comes first.
    branches = {item: [[item]] for item in range(len(distances))}

    def is_distinct(branch: list[list[int]], height: float) -> bool:
        if len(branch) > 1 or len(branch[0]) < 2:
            return len(branch) > 1
        core = branch[0][: 2 + isqrt(len(branch[0]) - 2)]
        scatter = distances[np.ix_(core, core)][np.triu_indices(len(core), 1)].mean()
        return bool(height - scatter >= cut.gap)

    for number, (left, right, height, _) in enumerate(tree(distances) if branches.keys() - {0} else (), len(distances)):
        if height > cut.height:
            break
        pair = branches.pop(int(left)), branches.pop(int(right))
        small, large = sorted(pair, key=lambda branch: (len(branch), len(branch[0])))
        if is_distinct(small, height) and is_distinct(large, height):
            large += small
        else:
            min(large, key=lambda members: distances[np.ix_(members, small[0])].mean()).extend(small[0])
        branches[number] = large
    return sorted(sorted(members) for branch in branches.values() for members in branch)


def cluster(vectors: Any, cut: Cut) -> list[list[int]]:
    """Clusters of rows by cosine distance. Many rows are first split into blocks, which no cluster spans."""
    clusters = []
    for block in _blocks(vectors, np.arange(vectors.shape[0])):
        distances = 1 - cosines(vectors[block], vectors[block])
        clusters += [block[members].tolist() for members in dynamic_cut(distances, cut)]
    return sorted(clusters)


def _blocks(vectors: Any, rows: Indices) -> Iterator[Indices]:
    if len(rows) <= BLOCK:
        yield rows
        return
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.random_projection import SparseRandomProjection

    points = vectors[rows]
    with warnings.catch_warnings(action="ignore"):  # of few terms, and of repeated rows
        if sparse.issparse(points):  # k-means puts nearly all sparse rows in one part
            points = SparseRandomProjection(128, density=1 / 3, dense_output=True, random_state=0).fit_transform(points)
        parts = MiniBatchKMeans(min(16, 2 * len(rows) // BLOCK), n_init=1, random_state=0).fit_predict(points)
    if np.bincount(parts).max() > 0.9 * len(rows):
        parts = np.arange(len(rows)) * 2 // len(rows)
    for part in np.unique(parts):
        yield from _blocks(vectors, rows[parts == part])
