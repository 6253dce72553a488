"""Where the arguments go on the page's two maps, which pairs it keeps, and which groups it shows."""

import numpy as np
from sklearn.manifold import TSNE

from arglogic.kernel.matrices import Indices, Matrix

_SLIDER = np.arange(101) / 100
LIKE = 0.5
"""The least similarity of an argument to the first of its group."""


def most_neighbours(size: int) -> int:
    return size if size <= 40 else 10 if size <= 1500 else 5


def kept_pairs(premises: Matrix, conclusions: Matrix, sigma: float) -> list[tuple[int, int]]:
    """Each pair in which one is among the other's nearest, at this σ or at any that the slider can take.

    The page ranks as this does: by the score from the rounded terms, and then by position.
    """
    most, pairs = most_neighbours(len(premises)), set()
    weights = np.append(_SLIDER, sigma)[:, None]
    for row in range(len(premises)):
        first, second = premises[row].round(6), conclusions[row].round(6)
        first[row] = second[row] = 0
        others = _contenders(first, second, most)
        scores = weights * first[others] + (1 - weights) * second[others]
        nearest = np.argsort(-scores, axis=1, kind="stable")[:, :most]
        kept = others[np.unique(nearest[np.take_along_axis(scores, nearest, axis=1) > 0])]
        pairs |= {(min(row, other), max(row, other)) for other in kept.tolist()}
    return sorted(pairs)


def _contenders(first: Matrix, second: Matrix, most: int) -> Indices:
    """Of those with the same two terms, only the first few can be among the nearest."""
    others = np.flatnonzero(first + second)
    values = first[others] * 1e7 + second[others]
    order = np.argsort(values, kind="stable")
    rank = np.arange(len(order)) - np.searchsorted(values[order], values[order])
    return np.sort(others[order[rank < most]])


def like_groups(similarities: Matrix) -> dict[int, int]:
    """For each argument in a group, the group's first: of those in no group yet, the one that most are like."""
    near = similarities >= LIKE - 1e-9
    firsts: dict[int, int] = {}
    for _ in range(8):
        counts = near.sum(axis=1)
        if counts.max() < 2:
            break
        members = np.flatnonzero(near[counts.argmax()])
        firsts |= dict.fromkeys(members.tolist(), int(counts.argmax()))
        near[members] = near[:, members] = False
    return firsts


def equivalence_groups(premises: Matrix, conclusions: Matrix) -> list[int]:
    """For each argument, the first that scores 1 with it at every σ."""
    return [int(((ours == 1) & (theirs == 1)).argmax()) for ours, theirs in zip(premises, conclusions, strict=True)]


def positions(vectors: Matrix) -> tuple[Matrix, Matrix]:
    """The first two components, and a t-SNE of all of them, which keeps neighbours together. Both within 0 to 1."""
    padded = np.pad(vectors, ((0, 0), (0, max(0, 2 - vectors.shape[1]))))
    points, which = np.unique(padded.round(9), axis=0, return_inverse=True)
    spread = points[:, :2]
    if len(points) > 4:
        perplexity = min(30, (len(points) - 1) / 2)
        spread = TSNE(perplexity=perplexity, max_iter=500, init="random", random_state=0).fit_transform(points)
    return _unit_square(padded[:, :2]), _unit_square(spread[which])


def _unit_square(points: Matrix) -> Matrix:
    low, high = points.min(axis=0), points.max(axis=0)
    scaled: Matrix = (points - (low + high) / 2) / np.where(high - low > 1e-9, high - low, 1) + 0.5
    return scaled.astype(float).round(4)
