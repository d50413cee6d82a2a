"""A single query is scored without SciPy, and as SciPy would score it."""

import sys

import numpy as np
import pytest

from ordermine.ranking.sparse_rows import SparseRows
from support import call


@pytest.mark.parametrize("rows", [0, 1, 3])
@pytest.mark.parametrize("density", [0, 0.5])
@pytest.mark.parametrize("shape", [(20,), (20, 7)])
def test_a_product_equals_the_dense_one(rows, density, shape):
    rng = np.random.default_rng(0)
    dense, other = rng.random((rows, 20)) * (rng.random((rows, 20)) < density), rng.random(shape)
    product = SparseRows.of_cells(dense[dense > 0], *dense.nonzero(), dense.shape) @ other
    np.testing.assert_allclose(product, dense @ other, strict=True)


def test_recommend_loads_without_scipy():
    loaded = call(sys.executable, "-c", "import sys, ordermine.cli; ordermine.recommend; print(*sys.modules)").split()
    assert "ordermine.ranking.recommending" in loaded
    assert "scipy" not in loaded
