"""The forms that a term of the Gram matrix takes. Importing this loads neither numpy nor scipy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from scipy import sparse

Matrix: TypeAlias = "np.ndarray[Any, np.dtype[np.float64]]"
Indices: TypeAlias = "np.ndarray[Any, np.dtype[np.intp]]"


@dataclass(frozen=True)
class Factored:
    """Z·W·Zᵀ + rest over the distinct items, where `which` gives each item's row."""

    which: Indices
    z: sparse.csr_array
    w: sparse.csr_array
    rest: sparse.csr_array

    def __matmul__(self, vector: Matrix) -> Matrix:
        import numpy as np

        summed = np.bincount(self.which, vector, self.z.shape[0])
        product: Matrix = self.z @ (self.w @ (self.z.T @ summed)) + self.rest @ summed
        return product[self.which]

    def rows(self, items: slice) -> Matrix:
        chosen = self.which[items]
        block: Matrix = ((self.z[chosen] @ self.w) @ self.z.T + self.rest[chosen]).toarray()
        return block.take(self.which, axis=1)
