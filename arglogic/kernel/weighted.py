"""Jaccard for weighted sets: Σ min / Σ max. With whole weights it is plain Jaccard on copies of the members, so PSD."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
from scipy import sparse

from arglogic.kernel.jaccard import distinct
from arglogic.kernel.matrices import Factored, Indices, Matrix

Weights: TypeAlias = Mapping[Hashable, int]

_BLOCK = 256  # rows at a time


def weighted_jaccard(rows: Sequence[Weights], columns: Sequence[Weights]) -> Matrix:
    """No set may be empty."""
    (rows, row_of), (columns, column_of) = _distinct(rows), _distinct(columns)
    overlaps: Matrix = _overlaps(rows, columns).toarray()
    return overlaps.take(row_of, axis=0).take(column_of, axis=1)


def factor_weights(sets: Sequence[Weights]) -> Factored:
    """Only the pairs that share a member are kept."""
    unique, which = _distinct(sets)
    return Factored(which, sparse.csr_array((len(unique), 0)), sparse.csr_array((0, 0)), _overlaps(unique, unique))


def _distinct(sets: Sequence[Weights]) -> tuple[list[Weights], Indices]:
    unique, which = distinct(tuple(weights.items()) for weights in sets)
    return list(map(dict, unique)), which


def _overlaps(rows: Sequence[Weights], columns: Sequence[Weights]) -> sparse.csr_array:
    sets = [*rows, *columns]
    members, places = distinct(member for weights in sets for member in weights)
    values = np.array([weight for weights in sets for weight in weights.values()], dtype=float)
    table = sparse.csr_array((values, places, np.cumsum([0, *map(len, sets)])), shape=(len(sets), len(members)))
    ours, holders, totals = table[: len(rows)], table[len(rows) :].T.tocsr(), table.sum(axis=1)
    blocks = [sparse.csr_array((0, len(columns)))]
    for start in range(0, len(rows), _BLOCK):
        block = ours[start : start + _BLOCK].tocoo()
        met = holders[block.col].tocoo()  # for each weight of a row, the columns' weights on that member
        least = np.minimum(block.data[met.row], met.data)
        shared = sparse.csr_array((least, (block.row[met.row], met.col)), (block.shape[0], len(columns))).tocoo()
        shared.data /= totals[start + shared.row] + totals[len(rows) + shared.col] - shared.data
        blocks.append(shared.tocsr())
    return sparse.vstack(blocks, format="csr")
