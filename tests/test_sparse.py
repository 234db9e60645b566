"""Sparse input, against dense LAPACK and against graphs whose modes are known."""

import subprocess
import sys

import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.metrics.pairwise import euclidean_distances

from matrixbook import randomized_svd
from matrixbook.algorithms import graphs, laplacian_modes
from matrixbook.algorithms.graphs import laplacian, neighbour_graph, spectral_embedding
from matrixbook.datasets import load_cuisines, load_karate_club, load_word_counts

FORMATS = [sparse.csr_array, sparse.csc_matrix, sparse.coo_array, sparse.lil_array]


@pytest.fixture(autouse=True)
def small_graphs_take_the_sparse_route(monkeypatch):
    monkeypatch.setattr(graphs, "DENSE_NODES", 0)


@pytest.fixture(params=["factors", "products"])
def either_solver(request, monkeypatch):
    if request.param == "products":
        monkeypatch.setattr(laplacian_modes, "_has_small_factors", lambda N: False)


def chain(n):
    return sparse.diags_array([np.ones(n - 1)] * 2, offsets=[-1, 1]).tocsr()


def cloud(n, seed=0):
    return neighbour_graph(np.random.default_rng(seed).normal(size=(n, 2)))


def test_the_library_does_not_import_scipy_for_dense_input():
    code = (
        "import sys, matrixbook; from matrixbook.algorithms import graphs\n"
        "W = [[0, 1], [1, 0]]\n"
        "matrixbook.randomized_svd(W, 1); graphs.spectral_embedding(W, 1)\n"
        "graphs.laplacian(W); assert 'scipy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("store", FORMATS)
@pytest.mark.parametrize("shape", [(300, 120), (120, 300), (200, 7)])
def test_svd_of_any_format_and_shape_leaves_its_input_alone(store, shape):
    rng = np.random.default_rng(0)
    A = rng.integers(200, size=shape) * (rng.random(shape) < 0.05) * 1.0
    stored = store(A)
    U, s, Vt = randomized_svd(stored, 5)
    assert_allclose(s, scipy.linalg.svdvals(A)[:5], rtol=1e-3)
    assert_allclose(U.T @ A @ Vt.T, np.diag(s), atol=1e-9)
    assert_array_equal(stored.toarray(), A)


@pytest.mark.parametrize("rank", [0, 2])
def test_svd_of_a_matrix_too_large_to_fill_in(rank):
    place = 7 * np.arange(rank)
    A = sparse.coo_array(
        (3.0 - np.arange(rank), (place, place)), shape=(60_000, 50_000)
    )
    U, s, Vt = randomized_svd(A, 3)
    assert_allclose(s, [3, 2, 0] if rank else 0, atol=1e-12)
    assert_allclose([U.T @ U, Vt @ Vt.T], [np.eye(3)] * 2, atol=1e-12)


def test_svd_finds_every_copy_of_a_value_in_a_level_spectrum():
    block = np.random.default_rng(0).normal(size=(90, 80))
    s = randomized_svd(sparse.block_diag([block] * 6), 12)[1]
    assert_allclose(s, np.repeat(scipy.linalg.svdvals(block)[:2], 6), rtol=1e-3)


def test_repeated_entries_of_a_narrow_type_do_not_overflow():
    A = sparse.coo_array((np.uint8([200, 100]), ([0, 0], [0, 0])))
    assert randomized_svd(A, 1)[1] == pytest.approx([300])


@pytest.mark.parametrize("store", FORMATS)
def test_laplacian_stays_sparse(store):
    W = cloud(40) + np.eye(40)
    assert_array_equal(laplacian(store(W)).toarray(), np.diag(W.sum(axis=1)) - W)


def weighted():
    W = cloud(300) * np.exp(2 * np.random.default_rng(1).normal(size=(300, 300)))
    return W + W.T + np.eye(300)


def with_light_nodes():
    W = cloud(300)
    W[:3] *= 1e-30
    W[:, :3] *= 1e-30
    return W


def barely_joined():
    W = scipy.linalg.block_diag(cloud(150), cloud(120, 1))
    W[0, -1] = W[-1, 0] = 1e-40
    return W


GRAPHS = {
    "cloud": lambda: cloud(300),
    "tiny weights": lambda: 1e-200 * cloud(300),
    "uneven weights and loops": weighted,
    "light nodes": with_light_nodes,
    "barely joined": barely_joined,
    "two pieces": lambda: scipy.linalg.block_diag(cloud(150), cloud(120, 1)),
    "three equal pieces": lambda: scipy.linalg.block_diag(*[cloud(90)] * 3),
}


@pytest.mark.parametrize("make", GRAPHS.values(), ids=GRAPHS)
@pytest.mark.parametrize("k", [3, 6])
def test_embedding_gives_the_dense_distances(make, k, either_solver):
    W = make()
    ours, dense = (
        euclidean_distances(spectral_embedding(form, k), squared=True)
        for form in (sparse.csr_array(W), W)
    )
    assert_allclose(ours, dense, atol=1e-5 * dense.max())


def test_embedding_finds_every_copy_of_a_repeated_eigenvalue(either_solver):
    """A cube's lowest mode comes three times: a half wave along each side."""
    W = sparse.csr_array(sparse.kronsum(sparse.kronsum(chain(8), chain(8)), chain(8)))
    L, D = laplacian(W).toarray(), np.diag(W.sum(axis=1))
    X = spectral_embedding(W, 4)
    assert_allclose(X.T @ L @ X, np.diag(scipy.linalg.eigvalsh(L, D)[:4]), atol=1e-9)
    with pytest.raises(ValueError, match="eigenvalues 3 and 4 .* equal"):
        spectral_embedding(W, 3)


def test_a_social_network_is_not_factorised(monkeypatch):
    monkeypatch.delattr("scipy.sparse.linalg.splu")  # its factors would be dense
    rng, n = np.random.default_rng(0), 6_000
    i = np.repeat(np.arange(n), 8)
    j = 2 * rng.integers(n // 2, size=len(i)) + (i + (rng.random(len(i)) < 0.05)) % 2
    W = sparse.csr_array((np.ones(len(i)), (i, j)), shape=(n, n))
    side = spectral_embedding(W + W.T, 2)[:, 1] > 0
    assert_array_equal(side != side[0], np.arange(n) % 2)


def test_a_long_chain_gives_cosines():
    n = 5_000
    X = spectral_embedding(chain(n), 3)
    waves = np.cos(np.pi * np.outer(np.arange(n), range(3)) / (n - 1))
    assert_allclose(X / X[0], waves, atol=1e-5)


def cut_by_a_stored_zero():
    W = chain(60)
    W[29, 30] = W[30, 29] = 0
    return W


@pytest.mark.parametrize(
    ("W", "k", "message"),
    [
        (sparse.kronsum(chain(20), chain(20)), 2, "eigenvalues 2 and 3 .* equal"),
        (sparse.csr_array(1 - np.eye(50)), 2, "eigenvalues 2 and 3 .* equal"),
        (cut_by_a_stored_zero(), 1, "2 separate pieces"),
        (sparse.block_diag([chain(30), [[0]]]), 2, "node 30 has no edges"),
        (sparse.triu(chain(30)), 2, "square and symmetric"),
        (chain(30)[:20], 2, "square and symmetric"),
        (-chain(30), 2, "negative weight"),
        (np.nan * chain(30), 2, "NaN. at row 0, column 1"),
    ],
)
def test_embedding_refuses(W, k, message, either_solver):
    with pytest.raises(ValueError, match=message):
        spectral_embedding(W, k)


def test_the_sparse_and_gappy_data_sets_have_their_published_sizes():
    X, club, words = load_cuisines().X, load_karate_club(), load_word_counts()
    assert X.shape == (1276, 40) and np.isin(X, range(1, 6)).sum() == 23_943
    assert club.friends.shape == (78, 2) and club.side.sum() == 17
    A = sparse.csr_array((words.counts, words.cols, words.starts))
    assert A.shape == (len(words.names), len(words.words))
    assert A[words.names.index("heapq"), words.words.index("heap")] > 50
