"""Centred kernel PCA (Schölkopf, Smola and Müller 1998)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh
from scipy.sparse.linalg import LinearOperator, eigsh

from arglogic.kernel.matrices import Matrix

_TOLERANCE = 1e-11


@dataclass(frozen=True)
class Components:
    eigenvalues: Matrix
    """Positive, the largest first."""
    eigenvectors: Matrix
    column_means: Matrix
    negative_share: float
    """The part of the spectrum's weight that is negative, and so is dropped. It is 0 for a PSD kernel."""

    @property
    def coordinates(self) -> Matrix:
        return self.eigenvectors * np.sqrt(self.eigenvalues)

    def project(self, similarities: Matrix) -> Matrix:
        """Coordinates for new items, from a row each of similarities to the fitted ones."""
        centred = similarities - self.column_means
        centred -= centred.mean(axis=1, keepdims=True)
        coordinates: Matrix = centred @ (self.eigenvectors / np.sqrt(self.eigenvalues))
        return coordinates


def principal_components(gram: Matrix, n_components: int | None) -> Components:
    """The leading components, or fewer where the rank is lower. Overwrites `gram`."""
    column_means = gram.mean(axis=0)
    gram -= column_means
    gram -= gram.mean(axis=1, keepdims=True)
    # Logical corpora repeat eigenvalues many times, and drivers that find only a few can miss copies.
    values, vectors = eigh(gram.T, driver="evd", overwrite_a=True, check_finite=False)
    values[np.abs(values) <= _noise(len(values), values[-1])] = 0
    kept = np.flatnonzero(values > 0)[::-1][:n_components]
    negative_share = float(np.abs(values[values < 0]).sum() / (np.abs(values).sum() or 1))
    return Components(values[kept], _fix_signs(vectors[:, kept]), column_means, negative_share)


def leading_components(multiply: Callable[[Matrix], Matrix], size: int, n_components: int) -> Components:
    """The same for a PSD matrix that is known only by its products with vectors.

    Lanczos can miss copies of a repeated eigenvalue. So the search goes on beside the vectors found,
    until nothing there beats the least of them.
    """
    random = np.random.default_rng(0)
    values, vectors = np.zeros(0), np.zeros((size, 0), order="F")

    def beside(vector: Matrix) -> Matrix:
        vector = vector - vector.mean()
        remainder: Matrix = vector - vectors @ (vector @ vectors)
        return remainder

    # The shift keeps the operator from vanishing where the rank runs out, and leaves the vectors as they are.
    operator = LinearOperator((size, size), lambda v: beside(multiply(beside(v.ravel()))) + v.ravel(), dtype=float)
    wanted = n_components
    while True:
        found, directions = eigsh(
            operator, wanted, which="LA", v0=random.standard_normal(size), tol=_TOLERANCE, rng=random
        )
        found -= 1
        floor = values[-1] if len(values) == n_components else 0
        better = found > floor + 100 * _TOLERANCE * (1 + floor) + _noise(size, max(found.max(), values.max(initial=0)))
        if not better.any():
            break
        wanted = 1 if not len(values) else min(n_components, 4 * int(better.sum()))
        values, vectors = np.append(values, found[better]), np.hstack([vectors, directions[:, better]])
        kept = np.argsort(-values, kind="stable")[:n_components]
        values, vectors = values[kept], np.asfortranarray(vectors[:, kept])
    return Components(values, _fix_signs(vectors), multiply(np.full(size, 1 / size)), 0.0)


def _noise(size: int, largest: float) -> float:
    return float(10 * size * np.finfo(float).eps * max(1.0, largest))


def _fix_signs(vectors: Matrix) -> Matrix:
    """Make each column's largest entry positive. Rounding lets the first of several equal ones decide."""
    largest = np.abs(vectors).round(9).argmax(axis=0)
    signed: Matrix = vectors * np.sign(vectors[largest, np.arange(vectors.shape[1])])
    return signed
