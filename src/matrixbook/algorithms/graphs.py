"""PageRank, and the steps of spectral clustering."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.algorithms.broadcasting import rounded_distances, squared_distances
from matrixbook.algorithms.decompositions import fix_signs
from matrixbook.algorithms.laplacian_modes import laplacian_of, lowest_modes
from matrixbook.arrays import Array, Indices, as_matrix, in_range, precision
from matrixbook.arrays.arguments import as_count, as_number
from matrixbook.arrays.labels import column_names
from matrixbook.arrays.sparse import Sparse, as_sparse, is_sparse

DENSE_NODES = 2_000  # up to here, a dense n × n matrix is affordable
MOST_STEPS = 100_000


def pagerank(edges: ArrayLike, n: int, damping: float = 0.85) -> Array:
    """Score nodes 0 to n - 1, where a row (i, j) of edges is an arrow from i to j.

    The scores add up to 1. An arrow that is listed twice counts twice.
    """
    n = as_count(n, "n", 0)
    source, target = _as_arrows(edges, n)
    damping = as_number(damping, "damping", least=0, below=1)
    if n == 0:
        return np.zeros(0)
    degree = np.bincount(source, minlength=n)
    share = damping / degree[source]
    jump = np.where(degree > 0, 1 - damping, 1) / n  # from each node to every other

    # The error is at most the last change over 1 - damping. Too near 1, rounding
    # hides the change, and no number of steps can vouch for the scores.
    steps = 0 if damping > 1 - 1e-7 else 1_000 if n <= DENSE_NODES else MOST_STEPS
    x = np.full(n, 1 / n)
    for step in range(steps):
        new = np.bincount(target, weights=share * x[source], minlength=n) + jump @ x
        new /= new.sum()
        change = np.abs(new - x)
        if change.sum() <= 1e-8 * (1 - damping) and (change <= 1e-11 * new).all():
            return new
        # Half steps calm a crowd that swings round a closed cycle.
        x = new if step < 200 else (x + new) / 2
    if n > DENSE_NODES:
        raise np.linalg.LinAlgError(
            f"PageRank cannot settle on this graph of {n} nodes: damping {damping} is "
            "too close to 1"
        )
    G = np.repeat(jump[:, None], n, axis=1)
    np.add.at(G, (source, target), share)
    # Each squaring doubles the steps, and with no subtraction rare moves keep their
    # digits. The start is forgotten after about 40 / (1 - damping) of them.
    for _ in range(int(np.log2(80 / (1 - damping)))):
        G = G @ G
        G /= G.sum(axis=1, keepdims=True)
    return G[0].copy()


def laplacian(W: ArrayLike | Sparse) -> Array | Sparse:
    """Return D - W, for a symmetric matrix W of nonnegative weights.

    A SciPy sparse W gives a `csr_array`.
    """
    return laplacian_of(_as_weights(W)[0])


def neighbour_graph(X: ArrayLike, neighbours: int = 10) -> Array:
    """Return weights of 1 where either row is among the other's nearest, else 0.

    Rows that tie for the last place, to the precision of X, are all neighbours.
    """
    table = as_matrix(X, empty=True)
    most = len(table) - 1 if len(table) else np.inf
    why = f"each row has only {most} other(s)"
    last = as_count(neighbours, "neighbours", 1, most, why) - 1
    if not len(table):
        return np.zeros((0, 0))
    points = _rescaled(table)
    gaps = np.sqrt(squared_distances(points, points))
    np.fill_diagonal(gaps, np.inf)  # a row is not its own neighbour
    reach = np.partition(gaps, last, axis=1)[:, last]
    rounding = 2 * np.linalg.norm(points * precision(X), axis=1)
    near = gaps <= (reach + np.clip(rounding, 5e-10 * reach, 1e-3 * reach))[:, None]
    return (near | near.T).astype(float)


def spectral_embedding(W: ArrayLike | Sparse, k: int) -> Array:
    """Return k coordinates for each node: the lowest solutions of Lx = λDx.

    Distances between its rows do not depend on the order of the nodes. Where they
    would, because eigenvalues k and k + 1 are equal, k is refused. A large SciPy
    sparse W takes memory in proportion to its edges, and to k for each node.
    """
    links, degree = _as_weights(W)
    n = len(degree)
    k = as_count(k, "k", 1, n, f"the graph has only {n} node(s)")
    if not degree.all():
        raise ValueError(f"node {degree.argmin()} has no edges: leave it out")
    if is_sparse(links) and n <= max(DENSE_NODES, 5 * k):
        links = links.toarray()
    X = lowest_modes(links, degree, k, precision(W).max())
    size = np.abs(X).max(axis=0)
    return fix_signs((X / size).T).T * size


def k_means(X: ArrayLike, k: int, *, seed: int = 0) -> Indices:
    """Return each row's group, numbered in order of first appearance.

    There are exactly k groups: the best that scikit-learn finds from ten starts.
    """
    from scipy.cluster.vq import kmeans2
    from sklearn.cluster import KMeans

    points = _rescaled(as_matrix(X))
    distinct = len(np.unique(points, axis=0))
    k = as_count(k, "k", 1, distinct, f"X has only {distinct} different row(s)")
    rng = np.random.default_rng(as_count(seed, "seed", 0))
    points -= np.median(points, axis=0)
    means = KMeans(
        k, n_init=10, tol=0, max_iter=1_000, random_state=rng.integers(2**32)
    )
    with warnings.catch_warnings(action="ignore"):  # the result is checked instead
        best = means.fit_predict(points)
        if _cost(points, best, k) == np.inf:
            # It measures from the mean, which one far row can drag from all the rest.
            runs = (kmeans2(points, k, 100, minit="++", rng=rng)[1] for _ in range(10))
            best = min(runs, key=lambda groups: _cost(points, groups, k))
    if _cost(points, best, k) == np.inf:
        raise ValueError(
            f"the distances in X differ too much in size for float64 to find {k} "
            "groups: rescale its columns, or leave out its largest rows"
        )
    _, first, groups = np.unique(best, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[groups]


def _cost(X: Array, groups: Indices, k: int) -> float:
    """Return the sum of squares, or infinity unless these are k settled groups."""
    if len(np.unique(groups)) < k:
        return np.inf
    gaps = rounded_distances(X, np.array([X[groups == j].mean(0) for j in range(k)]))
    own = gaps[np.arange(len(X)), groups]
    return own.sum() if np.all(own <= 1.001 * gaps.min(axis=1)) else np.inf


def _as_arrows(edges: ArrayLike, n: int) -> tuple[Indices, Indices]:
    pairs = as_matrix(edges, "edges", empty=True)
    is_mask = np.asarray(edges).dtype == bool
    whole = not is_mask and (pairs == pairs.round()).all()
    if len(pairs) and not (pairs.shape[1] == 2 and whole):
        raise ValueError("edges must be an (m, 2) array of whole node numbers")
    if (stray := pairs[(pairs < 0) | (pairs >= n)]).size:
        raise ValueError(
            f"edges names node {stray[0]:.15g}, but they run from 0 to {n - 1}"
        )
    names = [str(name).lower() for name in column_names(edges, "edges") or ()]
    if names in (["target", "source"], ["to", "from"]):
        raise ValueError(f"edges has the columns {names}: put {names[1]!r} first")
    source, target = np.ascontiguousarray(pairs.reshape(-1, 2).T, dtype=np.intp)
    return source, target


def _as_weights(W: ArrayLike | Sparse) -> tuple[Sparse, Array]:
    """Return the weights between different nodes, and the degrees, loops included."""
    A: Sparse = (as_sparse if is_sparse(W) else as_matrix)(W, "W", empty=True)
    if not A.shape[0]:
        return A[:, :0], np.zeros(0)
    columns, rows = column_names(W, "W"), tuple(getattr(W, "axes", [()])[0])
    if columns and rows != columns and set(rows) == set(columns):
        raise ValueError("W's rows and columns differ in order: pass W.loc[W.columns]")
    slack = max(1e-5, 4 * precision(W).max(initial=0))
    if A.shape != A.T.shape or (abs(A - A.T) - slack * abs(A)).max() > 2.0**-1022:
        raise ValueError("W must be square and symmetric: for arrows, pass W + W.T")
    if A.min() < 0:
        raise ValueError(f"W has a negative weight, {A.min():g}")
    with np.errstate(over="ignore"):
        links = (A + A.T) / 2
        degree = in_range(links.sum(axis=1), "a degree of W")
    # A loop cancels in D - W, and would take the digits of the weak edges with it.
    loops = np.flatnonzero(links.diagonal())
    links[loops, loops] = 0
    return links, degree


def _rescaled(X: Array) -> Array:
    """Scale exactly, so that squared distances have the widest range to fall in."""
    X = np.where((X[0] == X).all(axis=0), 0, X)  # a constant column adds no distance
    return np.ldexp(X, 480 - np.frexp(np.abs(X).max())[1])
