"""PageRank and spectral clustering, against SciPy and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
import scipy.linalg
import sympy
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csgraph
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import kneighbors_graph

from matrixbook.algorithms.graphs import (
    k_means,
    laplacian,
    neighbour_graph,
    pagerank,
    spectral_embedding,
)
from matrixbook.datasets import load_iris


@pytest.mark.parametrize("damping", [0, 0.5, 0.85, 0.99])
def test_pagerank_is_the_steady_state_with_repeats_loops_and_dangling_nodes(damping):
    edges = np.random.default_rng(0).integers([9, 11], size=(40, 2))
    A = np.zeros((12, 12))
    np.add.at(A, tuple(edges.T), 1)
    A[~A.any(axis=1)] = 1
    G = damping * A.T / A.sum(axis=1) + (1 - damping) / 12
    steady = scipy.linalg.null_space(G - np.eye(12), rcond=1e-10)[:, 0]
    assert_allclose(pagerank(edges, 12, damping), steady / steady.sum())


@pytest.mark.parametrize("damping", [0.998, 1 - 1e-6, 1 - 1e-12])
@pytest.mark.parametrize(
    "targets", [[1, 0, 0], [1, 2, 0, 4, 3, 0, 0]], ids=["one cycle", "two cycles"]
)
def test_pagerank_near_a_damping_of_one_is_exact(targets, damping):
    n, alpha = len(targets), sympy.Rational(damping)
    M = sympy.Matrix(n, n, lambda i, j: int(targets[j] == i))
    exact = (sympy.eye(n) - alpha * M).solve(sympy.ones(n, 1) * (1 - alpha) / n)
    found = pagerank(list(enumerate(targets)), n, damping)
    assert_allclose(found, np.array(exact, float).ravel(), rtol=1e-7)


def test_pagerank_of_a_large_graph_with_a_closed_cycle():
    n, alpha = 3000, 0.998
    found = pagerank([(0, 1)] + [(i, 0) for i in range(1, n)], n, alpha)
    jump = (1 - alpha) / n
    assert_allclose(found[0], jump * (1 + alpha * (n - 1)) / (1 - alpha**2))
    assert_allclose(found[2:], jump)


def test_pagerank_without_edges_is_even():
    assert_allclose(pagerank([], 4), 0.25)


def test_pagerank_of_a_star_too_large_to_store_densely():
    n, alpha = 200_000, 0.5
    edges = np.column_stack([np.arange(1, n), np.zeros(n - 1, int)])
    hub = 1 + alpha * (n - 1)  # as a multiple of any other node's score
    assert_allclose(pagerank(edges, n, alpha)[0], hub / (hub + n - 1))


def test_laplacian_and_embedding_match_scipy():
    W = np.triu(np.random.default_rng(1).random((9, 9)), 1)
    W += W.T
    assert_allclose(laplacian(W), csgraph.laplacian(W))
    V = scipy.linalg.eigh(csgraph.laplacian(W), np.diag(W.sum(axis=1)))[1][:, :3]
    E = spectral_embedding(W, 3)
    assert_allclose(E * np.sign(E[0] * V[0]), V)


@pytest.mark.parametrize("far", [8, 12, 16, 25])
def test_a_nearly_isolated_node_gives_the_same_groups_in_any_order(far):
    rng = np.random.default_rng(0)
    blobs = 0.3 * rng.normal(size=(40, 2)) + np.repeat([[0, 0], [4, 0]], 20, axis=0)
    W = rbf_kernel(np.vstack([blobs, [far, 0]]), gamma=1)
    np.fill_diagonal(W, 0)
    for order in (rng.permutation(41) for _ in range(8)):
        groups = k_means(spectral_embedding(W[order][:, order], 2), 2)
        assert adjusted_rand_score(groups, order >= 20) == 1


@pytest.mark.parametrize("weak", [1e-12, 1e-30, 1e-200])
def test_the_weakest_of_two_very_weak_bridges_is_cut(weak):
    W = np.kron(np.eye(3), np.ones((4, 4)) - np.eye(4))
    W[3, 4] = W[4, 3] = weak
    W[7, 8] = W[8, 7] = weak * 1e-6
    for order in (np.random.default_rng(seed).permutation(12) for seed in range(5)):
        groups = k_means(spectral_embedding(W[order][:, order], 2), 2)
        assert adjusted_rand_score(groups, order >= 8) == 1


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_clustering_follows_a_change_of_units(size):
    X = np.random.default_rng(3).normal(size=(40, 2))
    W = neighbour_graph(X)
    assert_array_equal(neighbour_graph(X * size), W)
    assert_array_equal(k_means(X * size, 3), k_means(X, 3))
    assert_allclose(laplacian(W * size) / size, csgraph.laplacian(W))
    found = spectral_embedding(W * size, 3) * np.sqrt(size)
    assert_allclose(found, spectral_embedding(W, 3), atol=1e-10)


def test_neighbour_graph_matches_scikit_learn():
    X = np.random.default_rng(2).normal(size=(40, 3))
    near = kneighbors_graph(X, 4).toarray()
    assert_array_equal(neighbour_graph(X, 4), np.maximum(near, near.T))


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_neighbour_graph_keeps_all_of_a_tie(kind):
    W = neighbour_graph((0.1 * np.arange(30)).astype(kind), 1)
    assert_array_equal(W, np.eye(30, k=1) + np.eye(30, k=-1))


def test_k_means_matches_scikit_learn():
    X = load_iris().X
    theirs = KMeans(3, n_init=10, random_state=0).fit_predict(X)
    assert adjusted_rand_score(k_means(X, 3), theirs) == 1


@pytest.mark.parametrize("seed", range(3))
def test_k_means_finds_thirty_planted_groups(seed):
    X, planted = make_blobs(1200, 10, centers=30, random_state=2)
    groups = k_means(X, 30, seed=seed)
    squares = sum(X[groups == j].var(axis=0).sum() * 40 for j in range(30))
    assert round(squares) == 11_650
    assert adjusted_rand_score(groups, planted) == 1


@pytest.mark.parametrize("width", [1, 6])
def test_one_far_row_does_not_blur_the_other_groups(width):
    X = np.outer([0, 0.1, 1, 1.1, 1e12], np.ones(width))
    assert_array_equal(k_means(X, 3), [0, 0, 1, 1, 2])


@pytest.mark.parametrize("seed", range(3))
def test_k_means_numbers_groups_by_first_appearance(seed):
    assert_array_equal(k_means([9, 0, 9, 5, 0], 3, seed=seed), [0, 1, 0, 2, 1])


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (pagerank, ([[0, 3]], 3), "names node 3"),
        (pagerank, ([[0, -1]], 3), "names node -1"),
        (pagerank, ([[0, 1.5]], 3), "whole node numbers"),
        (pagerank, (np.eye(3, dtype=int), 3), r"\(m, 2\)"),
        (pagerank, ([[0, 1]], 2, 1), "below 1"),
        (laplacian, ([[0, 1], [0, 0]],), "symmetric"),
        (laplacian, ([[0, -1], [-1, 0]],), "negative weight"),
        (spectral_embedding, ([[0, 1, 0], [1, 0, 0], [0, 0, 0]], 2), "node 2 has no"),
        (spectral_embedding, (np.kron(np.eye(3), 1 - np.eye(2)), 2), "3 separate"),
        (spectral_embedding, (1 - np.eye(4), 2), "eigenvalues 2 and 3 .* are equal"),
        (laplacian, (pd.DataFrame(np.eye(2), [1, 0]),), "differ in order"),
        (pagerank, (pd.DataFrame({"to": [0], "from": [1]}), 2), "put 'from' first"),
        (neighbour_graph, (np.eye(3), 3), "only 2 other"),
        (k_means, ([1, 1, 2], 3), "only 2 different"),
    ],
)
def test_refuses(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
