"""The largest eigenvalues of a centred PSD matrix, by block Lanczos with thick restarts (Zhou and Saad 2008).

At a million items the time goes to reading the basis from memory. A block of vectors shares each such reading.
"""

import os
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from threading import Lock

import numpy as np
from scipy.linalg import eigh, qr
from threadpoolctl import threadpool_limits

from arglogic.kernel.matrices import Matrix

_BLOCK = 4
_SPARE = 64  # vectors in the basis, beyond those wanted
_FEWER_SPARE = 36  # past `_LARGE` items, where the basis is the peak of memory
_LARGE = 500_000
_TOLERANCE = 1e-10  # of a residual, relative to its eigenvalue
_EQUAL = 1e-6  # eigenvalues this close may be copies of one
_WELL_APART = 1e-3  # a block whose vectors are less independent than this takes the slow way to be made orthogonal
_COLUMNS = 8192  # of the basis, that a thread takes at a time
_MOST_THREADS = 4

_limiting = Lock()  # BLAS's limit is the whole process's, and two searches at once would restore it wrongly


def noise(size: int, largest: float) -> float:
    """An eigenvalue below this may be 0."""
    return float(10 * size * np.finfo(float).eps * max(1.0, largest))


def largest_eigenpairs(multiply: Callable[[Matrix], Matrix], size: int, count: int) -> tuple[Matrix, Matrix]:
    """The values from the largest down, and a row for each vector. `multiply` takes a matrix of columns.

    A block finds no more copies of an eigenvalue than it has vectors. Where it may have missed some, the search starts
    again beside the vectors found, until that brings nothing better.
    """
    # On such thin products, BLAS's own threads mostly wait for each other, above all if the cores have other work.
    with (
        _limiting,
        threadpool_limits(1, "blas"),
        ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as threads,
    ):
        search = _Search(multiply, size, count, threads)
        values = search.converged(count)[:count]
        while _may_lack_copies(values):
            search.start_beside(count)
            values, before = search.converged(count + 1)[:count], values
            if np.allclose(values, before, rtol=100 * _TOLERANCE, atol=noise(size, values[0])):
                break
    search.basis.resize((count, size), refcheck=False)  # in place, since a copy would be the peak of memory
    return values, search.basis


def _may_lack_copies(values: Matrix) -> bool:
    """More copies of the last value would change nothing."""
    first, last = values[: max(0, len(values) - _BLOCK + 1)], values[_BLOCK - 1 :]
    return bool(np.any((first - last <= _EQUAL * first) & (last > values[-1] * (1 + 100 * _TOLERANCE))))


class _Search:
    """The first `used` rows of `basis` have been multiplied, and the block after them is next."""

    def __init__(self, multiply: Callable[[Matrix], Matrix], size: int, count: int, threads: Executor) -> None:
        self._threads, self._parts = threads, [slice(start, start + _COLUMNS) for start in range(0, size, _COLUMNS)]
        spare = min(max(_SPARE if size <= _LARGE else _FEWER_SPARE, count // 3), (size - count) // 2)
        self._multiply, self._random, self._kept = multiply, np.random.default_rng(0), count + spare // 4
        self.basis = np.empty((count + spare + _BLOCK, size))
        self._projected = np.zeros((count + spare, count + spare))  # the matrix within the basis, as its upper half
        self.start_beside(0)

    def start_beside(self, used: int) -> None:
        self._used = used
        self._projected[:, used:] = 0
        self._append_slowly(np.zeros((_BLOCK, self.basis.shape[1])), least=1)

    def converged(self, count: int) -> Matrix:
        while True:
            coupling = self._extend(0)
            while self._used + _BLOCK <= len(self._projected):
                coupling = self._extend(self._used - _BLOCK)
            values, rotation = eigh(self._projected[: self._used, : self._used], lower=False, driver="evd")
            values, rotation = values[::-1][: self._kept], rotation[:, ::-1][:, : self._kept]
            residuals = np.linalg.norm(coupling @ rotation[-_BLOCK:, :count], axis=0)
            self._restart(values, rotation)
            if np.all(residuals <= _TOLERANCE * np.abs(values[:count]) + noise(10, values[0])):
                return np.array(values)

    def _extend(self, coupled_from: int) -> Matrix:
        """Multiply the next block, and make the product's new part the block after it. Returns that part's weights."""
        start, end = self._used, self._used + _BLOCK
        block = np.ascontiguousarray(self._multiply(np.ascontiguousarray(self.basis[start:end].T)).T)
        block -= block.mean(axis=1, keepdims=True)
        scale = float(np.linalg.norm(block))
        self._used = end
        # In exact arithmetic the first pass would do. The second removes what rounding has let in.
        self._projected[coupled_from:end, start:end] = self._remove(block, self.basis[coupled_from:end]).T
        self._projected[:end, start:end] += (rounding := self._remove(block, self.basis[:end])).T
        block -= block.mean(axis=1, keepdims=True)
        squares, axes = np.linalg.eigh(block @ block.T)
        least = max(_WELL_APART**2 * squares[-1], np.square(rounding).sum(), noise(10, scale) ** 2)
        following = self.basis[end : end + _BLOCK]
        if squares[0] > least:
            nearly = (axes / np.sqrt(squares)).T @ block
            np.matmul(np.linalg.inv(np.linalg.cholesky(nearly @ nearly.T)), nearly, out=following)
        else:
            self._append_slowly(block, noise(10, scale))
        coupling: Matrix = following @ block.T
        return coupling

    def _append_slowly(self, block: Matrix, least: float) -> None:
        """A direction in which the block is smaller than `least` is replaced by a random one."""
        _, sizes, directions = np.linalg.svd(block, full_matrices=False)
        directions[sizes < least] = self._random.standard_normal(directions[sizes < least].shape)
        for _ in range(2):
            directions -= directions.mean(axis=1, keepdims=True)
            self._remove(directions, self.basis[: self._used])
            directions = qr(directions.T, mode="economic")[0].T
        self.basis[self._used : self._used + _BLOCK] = directions

    def _restart(self, values: Matrix, rotation: Matrix) -> None:
        """Keep the best vectors, and the next block."""
        used, kept, turned = self._used, len(values), np.ascontiguousarray(rotation.T)

        def rotate(part: slice) -> None:
            self.basis[:kept, part] = turned @ self.basis[:used, part]

        list(self._threads.map(rotate, self._parts))
        self.basis[kept : kept + _BLOCK] = self.basis[used : used + _BLOCK]
        self._projected[:] = 0
        self._projected[:kept, :kept] = np.diag(values)
        self._used = kept

    def _remove(self, block: Matrix, rows: Matrix) -> Matrix:
        """Take from the block what lies along the orthonormal rows, and return how much that was."""
        weights: Matrix = np.sum(list(self._threads.map(lambda p: block[:, p] @ rows[:, p].T, self._parts)), axis=0)

        def subtract(part: slice) -> None:
            block[:, part] -= weights @ rows[:, part]

        list(self._threads.map(subtract, self._parts))
        return weights
