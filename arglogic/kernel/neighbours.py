"""Each argument's nearest others, without the whole matrix."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from arglogic.errors import as_count
from arglogic.kernel.matrices import Indices, Matrix
from arglogic.kernel.similarity import AnyMeasure, as_items, as_measure, as_sigma, weigh
from arglogic.parallel import using

_BLOCK = 5_000_000  # similarities held at once


def nearest(
    arguments: Iterable[Any],
    k: int = 10,
    sigma: float | Fraction = 0.5,
    measure: AnyMeasure = "exact",
    *,
    tolerance: float | None = None,
    n_jobs: int | None = None,
) -> tuple[Indices, Matrix]:
    """Find each argument's most similar others. Memory is linear in their number, and time quadratic.

    Args:
        arguments: Each as for `similarity`.
        k: How many to find for each.
        sigma: As in `gram`.
        measure: Likewise.
        tolerance: Likewise.
        n_jobs: Likewise.

    Returns:
        Two n × k arrays: positions, and similarities to 12 places. The nearest comes first, and ties go to the earlier
        argument.

    Raises:
        InputError: If an argument or an option cannot be used.
        CorpusLimitError: If some arguments are past the work limit.

    Example:
        >>> nearest(["p |- p", "r |- r", "p |- q"], k=1)[0][0].tolist()
        [2]
    """
    items, weight = as_items(arguments), as_sigma(sigma)
    k = max(0, min(as_count(k, "k"), len(items) - 1))
    positions, scores = np.zeros((len(items), k), np.intp), np.zeros((len(items), k))
    if not k:
        return positions, scores
    with using(n_jobs):
        corpus = as_measure(measure, tolerance).fit(items)
        factors = corpus.factors()
    step = max(1, _BLOCK // len(items))
    for start in range(0, len(items), step):
        rows = slice(start, start + step)
        if factors:
            block = float(weight) * factors[0].rows(rows) + float(1 - weight) * factors[1].rows(rows)
        else:
            block = weigh(corpus, weight, items[rows])
        for own, row in enumerate(block.round(12), start):
            row[own] = -1
            least = np.partition(row, -k)[-k]
            best = np.concatenate([np.flatnonzero(row > least), np.flatnonzero(row == least)[:k]])[:k]
            positions[own] = best[np.argsort(-row[best], kind="stable")]
            scores[own] = row[positions[own]]
    return positions, scores
