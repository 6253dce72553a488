"""Texts as unit vectors: an encoder's, or else their terms weighed by rarity."""

from collections import Counter
from collections.abc import Sequence
from math import hypot, log
from typing import Any

import numpy as np
from scipy import sparse

from arglogic.kernel.matrices import Matrix
from arglogic.nl.models import Encoder
from arglogic.nl.text import terms


class Space:
    """`vectors` has a row for each text, and is sparse where there is no encoder.

    What the texts have in common with a `background`, such as the claim that they all argue, does not count.
    """

    def __init__(self, texts: Sequence[str], encoder: Encoder | None, background: str = "") -> None:
        self._encoder, self._size, self._background = encoder, len(texts), background
        self._documents = Counter(() if encoder else (term for text in texts for term in dict.fromkeys(terms(text))))
        self._columns = {term: column for column, term in enumerate(self._documents)}
        self.vectors = self.place(texts)

    def place(self, texts: Sequence[str]) -> Any:
        if self._encoder:
            vectors = self._encoder.encode(texts)
            for direction in self._encoder.encode([self._background] if self._background else []):
                vectors -= np.outer(vectors @ direction, direction)
            return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
        common = set(terms(self._background))
        values, columns, starts = [], [], [0]
        for text in texts:
            weights = {
                term: log((self._size + 2) / (self._documents[term] + 1)) for term in terms(text) if term not in common
            }
            length = hypot(*weights.values())  # unknown terms count here, and so lower every cosine
            values += [weight / length for term, weight in weights.items() if term in self._columns]
            columns += [self._columns[term] for term in weights if term in self._columns]
            starts.append(len(columns))
        return sparse.csr_array((values, np.array(columns, int), starts), (len(texts), len(self._columns) or 1), float)


def cosines(rows: Any, columns: Any) -> Matrix:
    """From 0 to 1."""
    products = (columns @ rows.T).T
    clipped: Matrix = (products.toarray() if sparse.issparse(products) else products).astype(float).clip(0, 1)
    return clipped
