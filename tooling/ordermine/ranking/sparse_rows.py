"""Enough of a sparse matrix to score queries. Importing SciPy takes longer than one query does."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ordermine.core.arrays import Floats

if TYPE_CHECKING:
    from scipy import sparse

type AnyRows = SparseRows | sparse.csr_array


@dataclass(frozen=True)
class SparseRows:
    """The fields are those of SciPy's `csr_array`, so code that only reads them takes either."""

    data: NDArray[Any]
    indices: NDArray[np.integer]
    indptr: NDArray[np.integer]
    shape: tuple[int, int]

    @staticmethod
    def of_cells(
        values: NDArray[Any], rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]
    ) -> SparseRows:
        """`rows` is sorted."""
        return SparseRows(values, columns, np.searchsorted(rows, np.arange(shape[0] + 1)), shape)

    def __matmul__(self, other: NDArray[Any]) -> Floats:
        if self.shape[0] != 1:
            return np.asarray(as_scipy(self) @ other)
        # BLAS could round two equal columns differently, and so break their tie.
        return np.asarray((other[self.indices].T * self.data).T.sum(axis=0, keepdims=True))


def as_scipy(matrix: AnyRows) -> sparse.csr_array:
    from scipy import sparse

    return sparse.csr_array((matrix.data, matrix.indices, matrix.indptr), shape=matrix.shape)


def cell_rows(matrix: AnyRows) -> NDArray[np.intp]:
    """The row of each stored value, as `indices` has its column."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
